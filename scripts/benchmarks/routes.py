"""Landing costs, counts, visits and tours."""

import functools
import itertools
import subprocess
import sys
from random import Random

import numpy as np
import tcod

import bitknight as bk
from benchmarks.boards import LEAPS, same_map, scattered
from benchmarks.harness import RATIO_HEADINGS, duration, extra_memory, race, ratio, versus
from fuzzing.oracle import KNIGHT, Oracle
from fuzzing.solvers import walks_up_to_modulo

CHESSBOARD = Oracle(8, 8)
CENTRE = 500, 500


def held_karp(start, targets, closed):
    moves = [list(map(CHESSBOARD.distances([a]).get, targets)) for a in [*targets, start]]
    count = len(targets)
    best = [[CHESSBOARD.distances([a])[start] if closed else 0 for a in [*targets, start]]]
    for left in range(1, 1 << count):
        onward = [(j, best[left ^ 1 << j][j]) for j in range(count) if left >> j & 1]
        best.append(
            [
                0 if left >> i & 1 else min([row[j] + rest for j, rest in onward])
                for i, row in enumerate(moves)
            ]
        )
    return best[-1][count]


def warnsdorff(size):
    """The squares that Warnsdorff's rule lands on before it ends or stalls; ties go outward."""
    width = size + 4
    steps = [ranks * width + files for files, ranks in KNIGHT]
    free = np.pad(np.ones((size, size), int), 2).ravel()
    degrees = (sum(np.roll(free, step) for step in steps) * free).tolist()
    ranks, files = np.indices((width, width)) - (width - 1) / 2
    inward = (-(ranks**2) - files**2).ravel().tolist()
    free = free.tolist()
    here = 2 * width + 2
    tour = []
    while here:
        tour.append(here)
        free[here] = 0
        fewest = 9
        choice = 0
        for step in steps:
            there = here + step
            if free[there]:
                left = degrees[there] = degrees[there] - 1
                if left < fewest or (left == fewest and inward[there] < inward[choice]):
                    fewest = left
                    choice = there
        here = choice
    return len(tour)


def at_most_rows(board, mod):
    """Against a user's own sum, and then against our count for exactly K, which is less work."""
    ours, theirs = race(
        lambda: bk.count_walks(board, "a1", "h8", 10**9, mod=mod, at_most=True),
        lambda: walks_up_to_modulo(CHESSBOARD, (0, 0), 10**9, mod)[7, 7],
    )
    work = "`count_walks`, 8x8, at most K = 10^9"
    yield versus(work, ours, "a geometric series on object arrays", theirs)

    for side, k, name in (8, 10**9, "10^9"), (100, 500, "500"):
        count = functools.partial(bk.walk_counts, bk.Board(side), "a1", k, mod=mod)
        ours, theirs = race(functools.partial(count, at_most=True), count, same=None)
        yield versus(f"`walk_counts`, {side}x{side}, at most K = {name}", ours, "exactly K", theirs)


def visit_row(board, *, closed):
    start, *targets = Random(1).sample(list(itertools.product(range(8), repeat=2)), 17)
    ours, theirs = race(
        lambda: bk.visit(board, start, targets, closed=closed).move_count,
        lambda: held_karp(start, targets, closed),
    )
    work = "`visit`, 16 targets" + (", closed" if closed else "")
    return versus(work, ours, "the same programme in Python", theirs)


def routes():
    yield RATIO_HEADINGS
    board = bk.Board(8)
    mod = 10**9 + 7
    ours, theirs = race(
        lambda: bk.count_walks(board, "a1", "h8", 10**18, mod=mod),
        lambda: CHESSBOARD.walk_counts_modulo((0, 0), 10**18, mod)[7, 7],
    )
    yield versus("`count_walks`, 8x8, K = 10^18", ours, "matrix power on object arrays", theirs)

    yield from at_most_rows(board, mod)
    yield visit_row(board, closed=False)
    yield visit_row(board, closed=True)

    ours, theirs = race(lambda: len(bk.find_tour(bk.Board(1000), "a1")), lambda: warnsdorff(1000))
    yield versus("`find_tour`, 1000x1000", ours, "Warnsdorff's rule in Python", theirs)


def random_costs(size, greatest):
    return np.random.default_rng(1).integers(1, greatest + 1, (size, size))


def cost_map_row(greatest, dtype):
    """tcod gets the narrowest type that holds the costs, and bitknight gets int64."""
    blocked = scattered(1000, 0.2)
    board = bk.Board.from_array(blocked)
    table = random_costs(1000, greatest)
    tcod_table = np.where(blocked, 0, table).astype(dtype)

    def with_tcod():
        totals = tcod.path.maxarray(blocked.shape)
        totals[CENTRE] = 0
        return tcod.path.dijkstra2d(totals, tcod_table, edge_map=LEAPS, out=totals)

    ours, theirs = race(lambda: bk.cheapest_costs(board, CENTRE, table), with_tcod, same=same_map)
    work = f"`cheapest_costs`, 1000x1000, costs 1 to {greatest:,}"
    return versus(work, ours, "tcod `dijkstra2d`", theirs)


def limit_rows(dtype):
    """No move costs less than 1, so 8 points go at most 16 squares from the start."""
    blocked = scattered(500, 0.2)
    board = bk.Board.from_array(blocked)
    table = random_costs(500, 9).astype(dtype)
    window = np.s_[234:267, 234:267]

    def limited():
        return bk.cheapest_costs(board, (250, 250), table, limit=8)

    def whole():
        return bk.cheapest_costs(board, (250, 250), table)

    def same(ours, theirs):
        return np.array_equal(ours, np.where(theirs <= 8, theirs, -1))

    def cropped():
        part = bk.Board.from_array(blocked[window])
        totals = np.full(table.shape, -1)
        totals[window] = bk.cheapest_costs(part, (16, 16), table[window])
        return totals

    ours, *peers = race(limited, whole, cropped, same=same)
    work = f"`cheapest_costs`, 500x500 of {table.dtype}, `limit=8`"
    for peer, theirs in zip(["the whole map", "a board cropped by hand"], peers, strict=True):
        yield versus(work, ours, peer, theirs)


def costs():
    yield RATIO_HEADINGS
    yield cost_map_row(9, np.int8)
    yield cost_map_row(10**5, np.int32)
    yield from limit_rows(np.int64)
    yield from limit_rows(np.float64)

    board = bk.Board(2000)
    table = random_costs(2000, 9)
    ours, theirs = race(
        lambda: bk.cheapest_path(board, "a1", "b3", table).move_count == 1,
        lambda: table.min() >= 0 and table.max() < 2**31,
    )
    yield versus("`cheapest_path` of one move, 2000x2000", ours, "only checking the costs", theirs)


def refusals():
    """Commands that are past a limit, against one that has almost nothing to do."""

    def command(line, status):
        def run():
            arguments = [sys.executable, "-m", "bitknight", *line.split()]
            assert subprocess.run(arguments, capture_output=True).returncode == status

        return run

    statuses = {"tour a1": 0, "tour a1 --size 8000": 2, "count a1 --table --size 4000": 2}
    times = race(*itertools.starmap(command, statuses.items()), seconds=0, same=None)
    yield "Whole process", "Time", "Against the first (range)"
    for (line, status), time in zip(statuses.items(), times, strict=True):
        name = f"`bitknight {line}`" + (", refused" if status else "")
        yield name, duration(time), ratio(time, times[0])


def memory():
    setup = (
        "from benchmarks.routes import random_costs, scattered\n"
        "board = bk.Board.from_array(scattered(1000, 0.2)); costs = random_costs(1000, 9)\n"
        "bk.cheapest_costs(bk.Board(9), 0, random_costs(9, 9))"
    )
    used = extra_memory(setup, "bk.cheapest_costs(board, (500, 500), costs)")
    yield "`cheapest_costs`, 1000x1000", f"{used / 10**6:.1f} bytes a square"

    used = extra_memory("bk.find_tour(bk.Board(22), 0)", "bk.find_tour(bk.Board(1000), 0)")
    yield "`find_tour`, 1000x1000, the route included", f"{used / 10**6:.1f} bytes a square"
