"""8x8 boards: batches, single calls and start-up."""

import functools
import tempfile

import chess
import networkx
import numpy as np
from scipy import ndimage

import bitknight as bk
from benchmarks.harness import (
    RATIO_HEADINGS,
    SCRATCH,
    SCRIPTS,
    c,
    child,
    duration,
    extra_memory,
    for_each_width,
    per_call,
    race,
    ratio,
    versus,
)
from benchmarks.positions import played_out_fens
from bitknight import batch, bitboard

ROWS = 2**20


def random_rows(density, rows=ROWS):
    """The start and the target are left free, so that no row is settled by a look at them."""
    random = np.random.default_rng(1)
    starts, targets = batch.masks(random.integers(64, size=(2, rows)))
    free = np.packbits(random.random((rows, 64), np.float32) >= density).view(np.uint64)
    return free | starts | targets, starts, targets, random.integers(1, 10**9 + 1, rows)


def against_c(name, columns, out, peers):
    """Times a row: bitknight's first, then those of the C functions."""
    outs = [np.empty_like(out) for _ in peers]

    def peer(function, into):
        return lambda: (c(function, ROWS, *columns, into), into)[1]

    times = race(lambda: getattr(batch, name)(*columns, out=out), *map(peer, peers, outs))
    return [time / ROWS for time in times]


CAN_REACH_PEERS = {
    "can_reach": "C, one at a time",
    "can_reach_early": "C, one at a time, with our early exits",
    "can_reach_vector": "C, vectorised",
    "can_reach_vector_early": "C, vectorised, with our early exits",
}


def can_reach_rows(density):
    ours, *theirs = against_c(
        "can_reach", random_rows(density), np.empty(ROWS, bool), CAN_REACH_PEERS
    )
    work = f"`can_reach`, {density:.0%} blocked"
    return [
        versus(work, ours, *peer) for peer in zip(CAN_REACH_PEERS.values(), theirs, strict=True)
    ]


def floor_row(columns):
    out = np.empty(ROWS, bool)
    ours, floor = race(
        lambda: batch.can_reach(*columns, out=out),
        lambda: c("stream", ROWS, *columns, out),
        same=None,
    )
    peer = "the floor: C that only streams the inputs"
    return versus("`can_reach`, 30% blocked", ours / ROWS, peer, floor / ROWS)


@for_each_width
def batches():
    yield RATIO_HEADINGS
    for density in 0.3, 0.1, 0.5:
        columns = random_rows(density)
        yield from can_reach_rows(density)
        if density == 0.3:
            yield floor_row(columns)
        for name, count, shape in ("distance", 3, ()), ("distance_maps", 2, (8, 8)):
            ours, theirs = against_c(
                name, columns[:count], np.empty((ROWS, *shape), np.int8), [name]
            )
            yield versus(f"`{name}`, {density:.0%} blocked", ours, "C, one at a time", theirs)


def game_rows():
    knights = bk.Positions.from_fens(played_out_fens()).each_knight()
    _, _, targets, k = random_rows(0)
    return np.resize(knights.free, ROWS), np.resize(knights.starts, ROWS), targets, k


def variations():
    columns = random_rows(0.3)
    out = np.empty(ROWS, bool)
    *masks, k = columns

    def call(*columns):
        return lambda: batch.can_reach(*columns, out=out)

    calls = {
        "30% blocked, K up to 10^9": call(*columns),
        "K up to 12": call(*masks, k % 12 + 1),
        "K = 100": call(*masks, 100),
        "K = 10^18": call(*masks, 10**18),
        "boards from played-out games": call(*game_rows()),
    }
    times = race(*calls.values(), seconds=6, same=None)
    yield "`batch.can_reach`", "Time a row", "Speed against the first"
    for name, time in zip(calls, times, strict=True):
        yield name, duration(time / ROWS), ratio(times[0], time)


def workers():
    yield RATIO_HEADINGS
    for power in 20, 23:
        call = functools.partial(batch.can_reach, *random_rows(0.3, 2**power))
        two, one = race(functools.partial(call, workers=2), call)
        yield versus(f"`workers=2`, 2^{power} rows", two / 2**power, "`workers=1`", one / 2**power)


def hop(b):
    one = b << 1 & 0xFEFEFEFEFEFEFEFE | b >> 1 & 0x7F7F7F7F7F7F7F7F
    two = b << 2 & 0xFCFCFCFCFCFCFCFC | b >> 2 & 0x3F3F3F3F3F3F3F3F
    return one << 16 | one >> 16 | two << 8 | two >> 8


def int_bitboard(free, starts, targets, k):
    frontier = hop(starts) & free if k & 1 else starts
    for _ in range(k >> 1):
        ahead = hop(hop(frontier) & free) & free
        if ahead == frontier:
            break
        frontier = ahead
    return frontier & targets != 0


def int_bitboard_early(free, starts, targets, k):
    """For one start and one target."""
    frontier = hop(starts) & free if k & 1 else starts
    if bool(frontier & chess.BB_DARK_SQUARES) != bool(targets & chess.BB_DARK_SQUARES):
        return False
    for _ in range(k >> 1):
        before = frontier
        frontier = hop(hop(frontier) & free) & free
        if frontier & targets or frontier == before:
            break
    return frontier & targets != 0


def by_distance(moves, free, targets, k):
    """Exact K from a distance, for a free target."""
    can_bounce = chess.BB_KNIGHT_ATTACKS[chess.lsb(targets)] & free != 0
    return moves is not None and moves <= k and (k - moves) % 2 == 0 and (moves == k or can_bounce)


def attack_table_bfs(free, starts, targets, k):
    frontier = starts
    unvisited = free & ~starts
    moves = 0
    while frontier and not frontier & targets:
        ahead = 0
        for square in chess.scan_forward(frontier):
            ahead |= chess.BB_KNIGHT_ATTACKS[square]
        frontier = ahead & unvisited
        unvisited &= ~ahead
        moves += 1
    return by_distance(moves if frontier else None, free, targets, k)


KNIGHT_GRAPH = networkx.Graph(
    (a, b) for a in range(64) for b in chess.scan_forward(chess.BB_KNIGHT_ATTACKS[a])
)


def graph_view(free, starts, targets, k):
    graph = networkx.subgraph_view(KNIGHT_GRAPH, filter_node=lambda square: free >> square & 1)
    try:
        moves = networkx.shortest_path_length(graph, chess.lsb(starts), chess.lsb(targets))
    except networkx.NetworkXNoPath:
        moves = None
    return by_distance(moves, free, targets, k)


LEAPS = np.abs(np.outer(range(-2, 3), range(-2, 3))) == 2


def dilation(free, starts, targets, k):
    bits = np.unpackbits(np.array([free, starts, targets], np.uint64).view(np.uint8))
    free, frontier, targets = bits.view(bool).reshape(3, 8, 8)
    frontier = ndimage.binary_dilation(frontier, LEAPS) & free if k & 1 else frontier
    for _ in range(k >> 1):
        ahead = (
            ndimage.binary_dilation(ndimage.binary_dilation(frontier, LEAPS) & free, LEAPS) & free
        )
        if np.array_equal(ahead, frontier):
            break
        frontier = ahead
    return (frontier & targets).any()


def single_calls():
    rows = list(zip(*(column.tolist() for column in random_rows(0.3, 2000)), strict=True))
    peers = {
        "a bitboard in Python ints": int_bitboard,
        "the same with our early exits": int_bitboard_early,
        "a BFS on python-chess's attack table": attack_table_bfs,
        "networkx, on a view of a ready graph": graph_view,
        "scipy `binary_dilation`": dilation,
    }

    yield RATIO_HEADINGS
    for name, function in peers.items():
        yield per_call("`bitboard.can_reach`", bitboard.can_reach, name, function, rows)


def start_up():
    script = SCRATCH / "bare_numba.py"
    script.write_text("import numba\nprint(numba.njit(cache=True)(lambda x: x + 1)(1))\n")
    hide_scipy = SCRATCH / "hide/scipy.py"  # numba would load it, slowing the script and not us
    hide_scipy.parent.mkdir()
    hide_scipy.write_text("raise ImportError")
    run = functools.partial(child, PYTHONPATH=hide_scipy.parent)
    solve = "-m", "bitknight", "solve", SCRIPTS.parent / "docs/examples/walled-garden.txt"
    call = "-c", "from bitknight import batch; batch.can_reach(1, 1, 1, 1)"

    def warm(arguments):
        return lambda: run(*arguments)

    def cold(arguments):
        return lambda: run(*arguments, BITKNIGHT_CACHE_DIR=tempfile.mkdtemp(dir=SCRATCH))

    runs = {
        "A script that imports numba and calls one cached function": warm([script]),
        "`bitknight solve`, warm cache": warm(solve),
        "`bitknight solve`, cold cache": cold(solve),
        "The first `batch.can_reach`, warm cache": warm(call),
        "The first `batch.can_reach`, cold cache": cold(call),
    }
    times = race(*runs.values(), seconds=20, same=None)
    yield "Whole process", "Time", "Against the first"
    for name, time in zip(runs, times, strict=True):
        yield name, duration(time), ratio(time, times[0])


def memory():
    setup = (
        "from benchmarks.words import random_rows\n"
        "free, starts, targets, k = (np.resize(c, 10**7) for c in random_rows(0.3))\n"
        "out = np.ones(10**7, bool); bk.batch.can_reach(free[:10**4], 1, 1, 1)"
    )
    for label, arguments in (
        ("contiguous", "free, starts, targets, k"),
        (
            "reversed, with a scalar, on 2 workers",
            "free[::-1], starts[::-1], 1, k[::-1], workers=2",
        ),
    ):
        used = extra_memory(setup, f"bk.batch.can_reach({arguments}, out=out)")
        yield f"`batch.can_reach`, 10^7 rows, {label}", f"{used / 1e6:.1f} MB"
