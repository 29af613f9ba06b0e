"""The search for a tour of any board, by any piece."""

import itertools
from collections.abc import Iterator
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid
from bitknight._engines.searches.queue import Bfs, graph_of
from bitknight._tours import rotations_kernel, warnsdorff_kernel
from bitknight._values.errors import LimitError
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point
from bitknight._values.work import spans

Int32s: TypeAlias = NDArray[np.int32]

_STEPS_PER_CALL = 1 << 20

# Backtracking may try this many moves a square, and a fifth more at each restart. That gives many
# short attempts, yet the longest gets a sixth of the budget, which a proof of no tour may need.
_FIRST_ALLOWANCE = 4
_ALLOWANCE_GROWTH = 1.2

_RESTART_COST = 500  # the Python overhead of one run of rotations, in moves
_STALLS_PER_END = 8  # a rotated path changes ends after being stuck on one node this often
_MAX_STALLS = 64  # and is abandoned after this often

_NO_NODE_DEGREE = 2**30  # so large that it counts as visited, however often it is lowered

_SLICE_NODES = 1 << 16
_MAX_SORTED_NODES = 1 << 10  # more than any block of an open board has

# The amplitudes of the noise that is added to a square's distance in the tie-breaks. A knight's
# move covers about 2 squares, so the first shuffles neighbours, and the second a region. The third
# multiplies the greatest distance, and leaves the order almost random.
_LOCAL_NOISE = 2
_REGIONAL_NOISE = 8
_GLOBAL_NOISE_FACTOR = 4


class _Graph:
    """The free squares, numbered by their depth from the start, which is node 0.

    Slow NumPy calls take a slice of the nodes at a time, to bound the wait for Ctrl-C.
    """

    def __init__(self, bfs: Bfs, ends: list[Point] | None) -> None:
        """The tour is to stop on one of `ends`, or anywhere."""
        self.size = bfs.size
        self.is_reversible = bfs.grid.piece.is_reversible
        self.successors = bfs.successors()
        self.may_end = np.full(self.size + 1, ends is None, np.bool_)
        for end in ends or []:
            self.may_end[bfs.node(end)] = True
        if bfs.grid.alternates:  # the number of moves fixes the colour of the last square
            self.may_end[:-1] &= (bfs.depths & 1) == (self.size - 1) % 2
        self.degrees = np.zeros(self.size + 1, np.int32)  # the moves into each node
        self._points = np.empty((self.size, 2), np.int32)
        self._remoteness = np.empty(self.size, np.float32)  # distance from the intended end

        points = bfs.points
        finish = points[0] if ends else [axis.mean() for axis in points.T]
        for nodes in _slices(self.size):
            self._points[nodes] = points[nodes]
            offsets = (points[nodes] - finish).astype(np.float32)
            self._remoteness[nodes] = np.hypot(*offsets.T)
            for column in self.successors[nodes].T:  # one step leads to each node at most once
                self.degrees[column] += 1

        # On a small board, random numbers go to the nodes in order of depth, rank and file, so that
        # the tour does not depend on how the BFS orders a layer.
        self._noise_order: NDArray[np.intp] | slice = slice(None)
        if self.size <= _MAX_SORTED_NODES:
            self._noise_order = np.lexsort((*self._points.T, bfs.depths)).argsort()

    @classmethod
    def _of(cls, grid: Grid, start: Point, ends: list[Point] | None) -> Self | None:
        """The graph, or None if a free square is cut off or the colours rule a tour out."""
        bfs = graph_of(grid, INFINITY, start)
        if bfs.size != grid.width * grid.height - grid.wall_count + (not grid.is_free(start)):
            return None
        if grid.alternates and np.count_nonzero(bfs.depths & 1) != bfs.size // 2:
            return None
        return cls(bfs, ends)

    def tie_breaks(self, seed: int) -> Iterator[Int32s]:
        """Yield new tie-breaks for each attempt, reusing one array. The lowest is tried first.

        Remote squares come first, as they tend to get stranded. Seed 0's first array has no noise.
        """
        random = np.random.default_rng(seed)
        farthest = self._remoteness.max()
        noises = _LOCAL_NOISE, _REGIONAL_NOISE, _GLOBAL_NOISE_FACTOR * farthest
        tie_breaks = np.zeros(self.size + 1, np.int32)
        for attempt in itertools.count(seed):
            noise = noises[attempt % len(noises)] if attempt else 0
            scores = noise * random.random(self.size, np.float32)[self._noise_order]
            scores += farthest - self._remoteness
            tie_breaks[:-1] = scores * ((warnsdorff_kernel.TIE_BREAKS - 1) / max(1, scores.max()))
            del scores  # or it would be held throughout the attempt
            yield tie_breaks

    def points_along(self, path: Int32s) -> Int32s:
        """The (file, rank) rows of a path through every node."""
        points = np.empty_like(self._points)
        for moves in _slices(self.size):
            points[moves] = self._points[path[moves]]
        return points


def _slices(count: int) -> Iterator[slice]:
    return (slice(*span) for span in spans(0, count, _SLICE_NODES))


def find(
    grid: Grid,
    start: Point,
    ends: list[Point] | None,
    budget: int,
    *,
    may_rotate: bool = True,
    seed: int = 0,
) -> Int32s | None:
    """The (file, rank) rows of a tour that stops on one of `ends`, or anywhere.

    None if there is provably none. Each of the two searches has `budget` moves.
    """
    graph = _Graph._of(grid, start, ends)
    if graph is None:
        return None
    backtracking_ties = graph.tie_breaks(seed)
    rotating_ties = graph.tie_breaks(seed)
    backtracked = rotated = 0
    for attempt in itertools.count():
        allowance = int(_FIRST_ALLOWANCE * graph.size * _ALLOWANCE_GROWTH**attempt)
        allowance = min(allowance, budget - backtracked)
        status, path = _backtrack(graph, next(backtracking_ties), allowance)
        if status == warnsdorff_kernel.IMPOSSIBLE:
            return None
        backtracked += allowance

        while path is None and may_rotate and graph.is_reversible and rotated < backtracked:
            spent, path = _rotate(graph, next(rotating_ties), budget - rotated)
            rotated += spent + graph.size + _RESTART_COST

        if path is not None:
            return graph.points_along(path)
        if backtracked == budget:
            break
    raise LimitError(
        f"the search spent its budget of {budget} moves without finding a tour or proving that "
        "there is none; raise budget= (--budget)"
    )


def _backtrack(graph: _Graph, tie_breaks: Int32s, allowance: int) -> tuple[int, Int32s | None]:
    """The kernel's status, and the tour if it found one."""
    through_degree = 2 if graph.is_reversible else 1
    degrees = graph.degrees.copy()
    degrees[0] += warnsdorff_kernel.VISITED
    degrees[graph.size] = _NO_NODE_DEGREE

    is_forced_end = degrees < through_degree
    forced_ends = is_forced_end.sum() + (is_forced_end & ~graph.may_end).sum()
    stack = np.empty((graph.size, 3), np.int32)
    stack[0] = 0, -1, forced_ends
    state = np.array([0, graph.may_end[1:-1].sum()], np.int64)

    may_end = graph.may_end.view(np.uint8)
    status = warnsdorff_kernel.UNFINISHED
    while status == warnsdorff_kernel.UNFINISHED and allowance:
        moves = min(_moves_per_call(graph), allowance)
        status = warnsdorff_kernel.search(
            graph.successors, may_end, through_degree, tie_breaks, degrees, stack, state, moves
        )
        allowance -= moves
    return status, stack[:, warnsdorff_kernel.NODE] if status == warnsdorff_kernel.FOUND else None


def _rotate(graph: _Graph, tie_breaks: Int32s, allowance: int) -> tuple[int, Int32s | None]:
    """The moves spent on one path, and that path if it became a tour."""
    path = _path_at_start(graph)
    leaves = np.flatnonzero(graph.degrees[1:-1] == 1) + 1
    leaf = int(leaves[0]) if len(leaves) else -1

    may_end = graph.may_end.view(np.uint8)
    status = warnsdorff_kernel.UNFINISHED
    spent = 0
    while status == warnsdorff_kernel.UNFINISHED and spent < allowance:
        moves = min(_moves_per_call(graph), allowance - spent)
        status, cost = rotations_kernel.search(
            graph.successors, may_end, leaf, tie_breaks, path, _STALLS_PER_END, _MAX_STALLS, moves
        )
        spent += cost
    return spent, path.nodes[:-1] if status == warnsdorff_kernel.FOUND else None


def _path_at_start(graph: _Graph) -> rotations_kernel.Path:
    nodes, places, stalls = np.zeros((3, graph.size + 1), np.int32)
    places[0] = 1
    degrees = graph.degrees.copy()
    degrees[graph.successors[0]] -= 1
    return rotations_kernel.Path(np.zeros(1, np.int64), nodes, places, degrees, stalls)


def _moves_per_call(graph: _Graph) -> int:
    return max(1, _STEPS_PER_CALL // (int(graph.successors.shape[1]) + 1))
