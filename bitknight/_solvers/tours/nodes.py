"""What a tour search works on: the free squares as nodes, and the order in which to try them.

There may be 2**24 of them, so the slower NumPy calls take a slice at a time, and Ctrl-C is heard.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.distances import INFINITY
from bitknight._engines.grid import Grid
from bitknight._kernels.tours import warnsdorff
from bitknight._solvers.regions import graph_of
from bitknight._values.square import Point
from bitknight._values.work import spans

Int32s: TypeAlias = NDArray[np.int32]

_ROWS = 1 << 16  # nodes in one slice
_SORTED = 1 << 10  # more nodes than any block of an open board has

# How far chance may move a square in the order by distance. A knight's move covers about 2 squares,
# so that much shuffles a square with its neighbours, and four moves' worth shuffles a region. Four
# times the greatest distance all but drowns the order. Open boards' tours depend on all three.
_ONE_MOVE, _FOUR_MOVES, _DROWNING = 2, 8, 4


@dataclass(frozen=True)
class Nodes:
    """Node 0 is the start. `ways` and `may_end` have one more entry, for "no node"."""

    points: Int32s
    exits: Int32s
    ways: Int32s  # how many moves lead to each
    may_end: NDArray[np.bool_]
    far: NDArray[np.float32]  # from where the tour should end: by its start, or in the middle
    draws: NDArray[np.intp] | slice  # which random number each takes

    @classmethod
    def of(cls, grid: Grid, start: Point, ends: list[Point] | None) -> "Nodes | None":
        """None if counting rules a tour out. The graph goes, as the search needs its memory."""
        graph = graph_of(grid, INFINITY, start)
        size = graph.size
        if size != grid.width * grid.height - grid.wall_count + (not grid.is_free(start)):
            return None
        may_end = np.full(size + 1, ends is None)
        for end in ends or []:
            may_end[graph.node(end)] = True
        if grid.alternates:  # then the colours must alternate, from the start's on
            is_odd = graph.depths & 1 == 1
            if is_odd.sum() != size // 2:
                return None
            may_end[:-1] &= is_odd == (size % 2 == 0)

        exits, ways = graph.successors(), np.zeros(size + 1, np.int32)
        points, far = np.empty((size, 2), np.int32), np.empty(size, np.float32)
        centre = start if ends else [axis.mean() for axis in graph.points.T]
        for rows in _slices(size):
            points[rows] = graph.points[rows]
            far[rows] = np.hypot(*(points[rows] - centre).astype(np.float32).T)
            for column in exits[rows].T:  # one step leads to each node at most once
                ways[column] += 1
        # Chance goes by level, rank and file where sorting is cheap, so that the tour of a block
        # does not depend on how the graph numbers a level.
        draws = np.lexsort((*points.T, graph.depths)).argsort() if size <= _SORTED else slice(None)
        return cls(points, exits, ways, may_end, far, draws)

    def ties(self, seed: int) -> Iterator[Int32s]:
        """Ever new tie-breaks, lowest first, in one array. Far squares lead, as they get stranded.

        The first of seed 0 leaves nothing to chance.
        """
        random, farthest = np.random.default_rng(seed), self.far.max()
        noises = _ONE_MOVE, _FOUR_MOVES, _DROWNING * farthest
        ties = np.zeros(len(self.ways), np.int32)
        for turn in itertools.count(seed):
            noise = noises[turn % len(noises)] if turn else 0
            score = noise * random.random(len(self.far), np.float32)[self.draws]
            score += farthest - self.far
            ties[:-1] = score * ((warnsdorff.TIES - 1) / max(1, score.max()))
            del score  # or it would be held throughout the attempt
            yield ties

    def along(self, path: Int32s) -> Int32s:
        """The (file, rank) rows of a path through every node."""
        points = np.empty_like(self.points)
        for rows in _slices(len(points)):
            points[rows] = self.points[path[rows]]
        return points


def _slices(count: int) -> Iterator[slice]:
    return (slice(*span) for span in spans(0, count, _ROWS))
