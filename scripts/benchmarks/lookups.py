"""Exactly k moves for many queries about one board."""

import functools

import numba
import numpy as np

import bitknight as bk
from benchmarks.harness import RATIO_HEADINGS, c, for_each_width, per_call, race, versus
from bitknight import batch, bitboard

SIDE = 1000
QUERIES = 10**6


def mixed_k(random, shape):
    """A third each of up to 20, up to 1,000 and up to 10^9."""
    return random.integers(1, random.choice([20, 1000, 10**9], shape), dtype=np.int64)


def queried_boards(boards, queries, seed=1):
    random = np.random.default_rng(seed)
    free = np.packbits(random.random((boards, 64)) >= 0.3, axis=1).view(np.uint64)
    starts = batch.masks(random.integers(64, size=(boards, 1)))
    targets = batch.masks(random.integers(64, size=(boards, queries)))
    return free | starts, starts, targets, mixed_k(random, targets.shape).view(np.uint64)


@numba.njit
def jitted_table(free, starts, targets, k):
    """For each board, write out its frontiers until they repeat. Then one look-up a query."""
    answers = np.empty(k.shape, np.bool_)
    frontiers = np.empty(130, np.uint64)
    for board in range(len(free)):
        frontiers[0] = starts[board, 0]
        last = 0
        while True:
            ahead = bitboard.attacks(frontiers[last]) & free[board, 0]
            if last > 1 and ahead == frontiers[last - 1]:
                break
            last += 1
            frontiers[last] = ahead
        settled = np.uint64(last - 1)
        goals, moves, out = targets[board], k[board], answers[board]
        for query in range(len(goals)):
            step = min(moves[query], settled + (moves[query] - settled & np.uint64(1)))
            out[query] = frontiers[step] & goals[query] != 0
    return answers


def in_c(name, *columns):
    out = np.empty(columns[-1].shape, bool)
    c(name, *out.shape, *columns, out)
    return out


def table_rows(work, columns, against_c):
    ours = functools.partial(batch.can_reach, *columns)
    peers = {"a table in plain numba": functools.partial(jitted_table, *columns)}
    if against_c:
        peers["a table in C"] = functools.partial(in_c, "table_look_up", *columns)
    our_time, *times = race(ours, *peers.values())
    for peer, time in zip(peers, times, strict=True):
        yield versus(work, our_time / QUERIES, peer, time / QUERIES)
    if against_c:
        our_time, floor = race(ours, lambda: in_c("stream_queries", *columns), same=None)
        peer = "the floor: C that only streams the queries"
        yield versus(work, our_time / QUERIES, peer, floor / QUERIES)


def few_rows():
    inputs = []
    for seed in range(300):
        columns = [column.ravel() for column in queried_boards(8, 1, seed)]
        inputs.append((columns, list(zip(*(column.tolist() for column in columns), strict=True))))
    return per_call(
        "`batch.can_reach`, 8 rows",
        lambda columns, _: batch.can_reach(*columns),
        "8 calls of `bitboard.can_reach`",
        lambda _, rows: [bitboard.can_reach(*row) for row in rows],
        inputs,
        np.array_equal,
    )


@for_each_width
def batch_lookups():
    yield RATIO_HEADINGS
    *masks, k = one_board = queried_boards(1, QUERIES)
    yield from table_rows("`batch.can_reach`, 1 board, 10^6 queries", one_board, True)
    yield from table_rows("1 board, every K under 8", (*masks, k % np.uint64(8)), False)
    yield from table_rows("20,000 boards, 50 queries each", queried_boards(20_000, 50), True)
    yield from table_rows("250,000 boards, 4 queries each", queried_boards(250_000, 4), False)
    yield few_rows()


def flood_lookups():
    random = np.random.default_rng(1)
    walls = random.random((SIDE, SIDE)) < 0.2
    walls[497:504, 497:504] = False  # so that every square that is reached has a bounce
    board = bk.Board.from_array(walls)
    reach = board.flood((500, 500))
    distances = reach.distances

    def in_python(target, k):
        moves = distances[target[1], target[0]]
        return 0 <= moves <= k and (k - moves) % 2 == 0

    def in_numpy(files, ranks, k):
        moves = distances[ranks, files]
        return (moves >= 0) & (moves <= k) & ((k - moves) & 1 == 0)

    yield RATIO_HEADINGS
    rows = random.integers([0, 0, 1], [SIDE, SIDE, 2000], (3000, 3)).tolist()
    inputs = [((file, rank), k) for file, rank, k in rows]
    work = "`reach.can_reach`, 1000x1000"
    yield per_call(work, reach.can_reach, "Python, reading `distances`", in_python, inputs)

    inputs = [(*random.integers(SIDE, size=(2, QUERIES)), mixed_k(random, QUERIES))]
    work = "`reach.can_reach_each`, 10^6 queries"
    peer = "NumPy, reading `distances`"
    yield per_call(work, reach.can_reach_each, peer, in_numpy, inputs, np.array_equal)

    starts = random.random((SIDE, SIDE)) < 0.5
    many, one = race(lambda: board.flood(starts=starts), lambda: board.flood((500, 500)), same=None)
    yield versus("`flood(starts=array)`, 500,000 starts", many, "a flood from one start", one)
