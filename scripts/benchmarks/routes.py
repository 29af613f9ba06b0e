"""Counts, visits and tours."""

import itertools
from random import Random

import numpy as np

import bitknight as bk
from benchmarks.harness import RATIO_HEADINGS, extra_memory, race, versus
from fuzzing.oracle import KNIGHT, Oracle

CHESSBOARD = Oracle(8, 8)


def held_karp(start, targets):
    moves = [list(map(CHESSBOARD.distances([a]).get, targets)) for a in [*targets, start]]
    count = len(targets)
    best = [[0] * (count + 1)]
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
    ways = (sum(np.roll(free, step) for step in steps) * free).tolist()
    ranks, files = np.indices((width, width)) - (width - 1) / 2
    inward = (-(ranks**2) - files**2).ravel().tolist()
    free = free.tolist()
    here, tour = 2 * width + 2, []
    while here:
        tour.append(here)
        free[here], fewest, choice = 0, 9, 0
        for step in steps:
            there = here + step
            if free[there]:
                left = ways[there] = ways[there] - 1
                if left < fewest or (left == fewest and inward[there] < inward[choice]):
                    fewest, choice = left, there
        here = choice
    return len(tour)


def routes():
    yield RATIO_HEADINGS
    board, mod = bk.Board(8), 10**9 + 7
    ours, theirs = race(
        lambda: bk.count_walks(board, "a1", "h8", 10**18, mod=mod),
        lambda: CHESSBOARD.walk_counts_modulo((0, 0), 10**18, mod)[7, 7],
    )
    yield versus("`count_walks`, 8x8, K = 10^18", ours, "matrix power on object arrays", theirs)

    start, *targets = Random(1).sample(list(itertools.product(range(8), repeat=2)), 17)
    ours, theirs = race(
        lambda: bk.visit(board, start, targets).move_count, lambda: held_karp(start, targets)
    )
    yield versus("`visit`, 16 targets", ours, "the same programme in Python", theirs)

    ours, theirs = race(lambda: len(bk.find_tour(bk.Board(1000), "a1")), lambda: warnsdorff(1000))
    yield versus("`find_tour`, 1000x1000", ours, "Warnsdorff's rule in Python", theirs)


def memory():
    used = extra_memory("bk.find_tour(bk.Board(12), 0)", "bk.find_tour(bk.Board(1000), 0)")
    yield "`find_tour`, 1000x1000, the route included", f"{used / 10**6:.1f} bytes a square"
