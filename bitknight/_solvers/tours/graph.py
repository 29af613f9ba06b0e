"""What a tour search works on: the free squares as a graph, and the order in which to try them.

There may be 2**24 nodes, so the slower NumPy calls take a slice at a time, and Ctrl-C is heard.
"""

import itertools
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grid import Grid
from bitknight._kernels.tours import warnsdorff
from bitknight._solvers.regions import graph_of
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point
from bitknight._values.work import spans

Int32s: TypeAlias = NDArray[np.int32]

_SLICE_NODES = 1 << 16
_MAX_SORTED_NODES = 1 << 10  # more than any block of an open board has

# How far chance may move a square in the order by distance. A knight's move covers about 2 squares,
# so the first shuffles a square with its neighbours, and the second shuffles a region. The third is
# a multiple of the greatest distance, and leaves the order almost random.
_LOCAL_NOISE = 2
_REGIONAL_NOISE = 8
_GLOBAL_NOISE_FACTOR = 4


class TourGraph:
    """Nodes are numbered by their depth from the start, which is node 0.

    The number `size` stands for "no node", and `degrees` and `may_end` have an item for it.
    """

    def __init__(
        self,
        points: NDArray[Any],
        depths: NDArray[Any],
        successors: Int32s,
        may_end: NDArray[np.bool_],
        *,
        ends_by_start: bool,
    ) -> None:
        self.size = len(points)
        self.successors = successors
        self.may_end = may_end
        self.degrees = np.zeros(self.size + 1, np.int32)  # the moves into each node
        self._points = np.empty((self.size, 2), np.int32)
        self._remoteness = np.empty(self.size, np.float32)  # from where the tour should end

        finish = points[0] if ends_by_start else [axis.mean() for axis in points.T]
        for nodes in _slices(self.size):
            self._points[nodes] = points[nodes]
            offsets = (points[nodes] - finish).astype(np.float32)
            self._remoteness[nodes] = np.hypot(*offsets.T)
            for column in successors[nodes].T:  # one step leads to each node at most once
                self.degrees[column] += 1

        # Random numbers are dealt by depth, rank and file where sorting is cheap, so that a small
        # board's tour does not depend on how a BFS orders one layer.
        self._deal: NDArray[np.intp] | slice = slice(None)
        if self.size <= _MAX_SORTED_NODES:
            self._deal = np.lexsort((*self._points.T, depths)).argsort()

    def tie_breaks(self, seed: int) -> Iterator[Int32s]:
        """Ever new tie-breaks, in one array. The lowest goes first.

        Remote squares lead, as they are the ones that get stranded. The first tie-breaks of seed 0
        leave nothing to chance.
        """
        random = np.random.default_rng(seed)
        farthest = self._remoteness.max()
        noises = _LOCAL_NOISE, _REGIONAL_NOISE, _GLOBAL_NOISE_FACTOR * farthest
        tie_breaks = np.zeros(self.size + 1, np.int32)
        for attempt in itertools.count(seed):
            noise = noises[attempt % len(noises)] if attempt else 0
            scores = noise * random.random(self.size, np.float32)[self._deal]
            scores += farthest - self._remoteness
            tie_breaks[:-1] = scores * ((warnsdorff.TIE_BREAKS - 1) / max(1, scores.max()))
            del scores  # or it would be held throughout the attempt
            yield tie_breaks

    def points_along(self, path: Int32s) -> Int32s:
        """The (file, rank) rows of a path through every node."""
        points = np.empty_like(self._points)
        for moves in _slices(self.size):
            points[moves] = self._points[path[moves]]
        return points


def of_board(grid: Grid, start: Point, ends: list[Point] | None) -> TourGraph | None:
    """The graph for a tour that stops on one of `ends`, or anywhere.

    None if a free square is cut off, or if the colours rule a tour out.
    """
    bfs = graph_of(grid, INFINITY, start)
    square_count = grid.width * grid.height - grid.wall_count + (not grid.is_free(start))
    if bfs.size != square_count:
        return None

    may_end = np.full(bfs.size + 1, ends is None, np.bool_)
    for end in ends or []:
        may_end[bfs.node(end)] = True
    if grid.alternates:
        if np.count_nonzero(bfs.depths & 1) != bfs.size // 2:
            return None
        may_end[:-1] &= _has_last_colour(bfs.depths)
    return TourGraph(bfs.points, bfs.depths, bfs.successors(), may_end, ends_by_start=bool(ends))


def of_block(grid: Grid, start: Point, ends: list[Point] | None) -> TourGraph:
    """The same for a small open board that is known to have a knight's tour.

    Its BFS is plain Python, so that the first tour does not wait for the BFS kernels to compile.
    """
    depth_of = {start: 0}
    queue = [start]
    for file, rank in queue:
        for files, ranks in grid.steps:
            landing = file + files, rank + ranks
            if landing not in depth_of and grid.contains(landing):
                depth_of[landing] = depth_of[file, rank] + 1
                queue.append(landing)
    points = np.array(queue, np.int32)
    depths = np.array(list(depth_of.values()), np.int32)

    # A knight's step off the board lands in these two spare files or ranks, from either side.
    node_at = np.full((grid.width + 2, grid.height + 2), len(queue), np.int32)
    node_at[points[:, 0], points[:, 1]] = np.arange(len(queue), dtype=np.int32)
    landings = points[:, None] + np.array(grid.steps, np.int32)
    successors = np.ascontiguousarray(node_at[landings[..., 0], landings[..., 1]])

    may_end = np.full(len(queue) + 1, ends is None, np.bool_)
    for end in ends or []:
        may_end[node_at[end]] = True
    may_end[:-1] &= _has_last_colour(depths)
    return TourGraph(points, depths, successors, may_end, ends_by_start=bool(ends))


def _has_last_colour(depths: NDArray[Any]) -> NDArray[np.bool_]:
    """Which nodes have the colour of a tour's last square, if every move changes colour."""
    return np.asarray(depths & 1 == len(depths) - 1 & 1)


def _slices(count: int) -> Iterator[slice]:
    return (slice(*span) for span in spans(0, count, _SLICE_NODES))
