"""The queue BFS: slow for each square, but with next to no set-up, for any piece and any board."""

import math
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches import queue_kernel
from bitknight._engines.searches.bounds import window_for
from bitknight._engines.searches.distances import DistanceMap
from bitknight._engines.searches.query import UNSETTLED, Attempt, Query
from bitknight._values import limits
from bitknight._values.bool_squares import rows_of
from bitknight._values.errors import LimitError
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point, Window
from bitknight._values.work import spans

_WORK = 1 << 21  # steps tried in one kernel call
_FIRST_CAPACITY = 1024  # nodes
_DIRECT_SLOTS = 16  # direct indexing replaces hashing at up to this many slots a node
_FIRST_TURN = 64  # nodes that `search` expands before it first looks at the targets


def search(grid: Grid, query: Query, max_nodes: int = INFINITY) -> Attempt:
    """BFS from the start. It is UNSETTLED after `max_nodes` nodes.

    A second BFS, with a quarter of the nodes, runs back from the targets to detect a sealed one.
    """
    parity = (query.parity or 0) % query.parities
    forward = Bfs(grid, [query.start], query.parities)
    backward = Bfs(grid.backward, query.targets, query.parities)
    nodes = _FIRST_TURN  # the total to have expanded by the end of this turn
    while True:
        forward.run(query.max_moves, nodes)
        walk = forward.walk_to([query.start], query.targets, parity, query.trace)
        if walk or forward.complete_depth >= query.max_moves:
            return walk
        if backward.run(query.max_moves, nodes // 4).is_exhausted:
            # The start may be blocked, so ask about the squares one move on.
            successors = grid.moves(query.start)
            other_parity = (parity + 1) % query.parities
            if all(backward.node(point, other_parity) is None for point in successors):
                return None
        if nodes >= max_nodes:
            return UNSETTLED
        # Turns grow fast at first, and then slowly, so that the last does not overshoot by much.
        nodes += min(3 * nodes, nodes // 8 + 64 * _FIRST_TURN)


class Bfs(DistanceMap):
    """A resumable BFS. Its nodes are numbered in order of depth, with the starts first.

    In tables of successors and predecessors, the number `size` stands for "no node".
    """

    def __init__(
        self, grid: Grid, starts: Points, parities: int = 1, window: Window | None = None
    ) -> None:
        self.grid = grid
        self.size = len(starts)
        self._starts = starts
        self._parities = parities
        self._window = window or grid.whole
        self._max_size = parities * self._window.width * self._window.height
        self._head = 0
        rows = np.zeros((len(starts), 3), np.int64)
        rows[:, : queue_kernel.DEPTH] = rows_of(starts)
        self._allocate(_FIRST_CAPACITY + len(starts), rows)

    def _allocate(self, capacity: int, known_rows: Any) -> None:
        rows = np.empty((min(capacity, self._max_size) + len(self.grid.steps), 3), np.int64)
        rows[: self.size] = known_rows
        is_hashed = self._max_size > _DIRECT_SLOTS * len(rows)
        slot_count = 1 << (3 * len(rows) // 2).bit_length() if is_hashed else self._max_size
        slots = np.zeros(slot_count, np.int32)
        self._nodes = queue_kernel.Nodes(rows, slots, is_hashed, self._parities, *self._window)
        self._slotted = 0

    def reserve(self) -> Self:
        """Make room at once for a search that is likely to fill its window."""
        if _FIRST_CAPACITY < self._max_size <= limits.GRAPH_SQUARES:
            self._allocate(self._max_size, self._nodes.rows[: self.size])
        return self

    def run(self, max_depth: int = INFINITY, max_nodes: int = INFINITY) -> Self:
        """Go on until every node up to `max_depth` is found, or `max_nodes` are expanded."""
        max_depth = min(max_depth, INFINITY)
        work = 1 + _WORK // (len(self.grid.steps) + 1)
        while True:
            last = min(max_nodes, self._head + work)
            self._head, self.size = queue_kernel.run(
                self.grid.rules, self._nodes, self._slotted, self._head, self.size, last, max_depth
            )
            self._slotted = self.size
            if self._head >= max_nodes or self.complete_depth >= max_depth:
                return self
            if self._head * len(self.grid.steps) > limits.GRAPH_STEPS and self._is_unbounded():
                raise _too_many_steps(len(self.grid.steps))
            if self._head < last:
                self._enlarge()

    def _is_unbounded(self) -> bool:
        """Whether the window has over GRAPH_SQUARES squares, so that GRAPH_STEPS applies."""
        return self._window.width * self._window.height > limits.GRAPH_SQUARES

    def _enlarge(self) -> None:
        if self.size > limits.GRAPH_SQUARES:
            raise too_many_squares()
        rows = self._nodes.rows
        self._allocate(min(4 * len(rows), limits.GRAPH_SQUARES + 1), rows[: self.size])

    @property
    def is_exhausted(self) -> bool:
        return self._head == self.size

    @property
    def complete_depth(self) -> int:
        """The depth up to which every node has been found."""
        return (
            INFINITY if self.is_exhausted else int(self._nodes.rows[self._head, queue_kernel.DEPTH])
        )

    @property
    def points(self) -> NDArray[np.int64]:
        """A (file, rank) row for each node."""
        return np.asarray(self._nodes.rows[: self.size, : queue_kernel.DEPTH])

    @property
    def depths(self) -> NDArray[np.int64]:
        return np.asarray(self._nodes.rows[: self.size, queue_kernel.DEPTH])

    def node(self, point: Point, parity: int = 0) -> int | None:
        node = queue_kernel.node_at(self._nodes, *point, parity)
        return None if node == queue_kernel.NONE else node

    def depth(self, point: Point, parity: int = 0) -> int | None:
        node = self.node(point, parity)
        return None if node is None else int(self._nodes.rows[node, queue_kernel.DEPTH])

    def table(self, parity: int = 0) -> NDArray[np.int32]:
        table = np.full((self.grid.height, self.grid.width), -1, np.int32)
        queue_kernel.scatter(self._nodes.rows[: self.size], self._parities, parity, table)
        return table

    def _tracer(self) -> tuple[Callable[..., None], Any]:
        return queue_kernel.trace, self._nodes

    # The nodes as a graph, for a BFS with one parity.

    def successors(self) -> NDArray[np.int32]:
        """`[node, step]`: where each move from a node lands."""
        successors = self._adjacency(self.grid)
        if blocked := self._blocked_starts():
            for first, last in spans(0, self.size, 1 + _WORK // 16):
                part = successors[first:last]
                part[np.isin(part, blocked)] = self.size
        return successors

    def predecessors(self) -> NDArray[np.int32]:
        """`[node, step]`: where each move to a node comes from."""
        predecessors = self._adjacency(self.grid.backward)
        predecessors[self._blocked_starts()] = self.size
        return predecessors

    def fill(self, table: NDArray[Any], values: Any) -> None:
        """Put each node's value, read in slices, on its square of a `[rank, file]` table."""
        for first, last in spans(0, self.size, 1 + _WORK // 16):
            files, ranks = self.points[first:last].T
            table[ranks, files] = values[first:last]

    def _blocked_starts(self) -> list[int]:
        return [node for node, start in enumerate(self._starts) if not self.grid.is_free(start)]

    def _adjacency(self, grid: Grid) -> NDArray[np.int32]:
        rows = self._nodes.rows
        out = np.empty((self.size, len(grid.steps)), np.int32)
        for first, last in spans(0, self.size, 1 + _WORK // (len(grid.steps) + 1)):
            queue_kernel.link(grid.rules, self._nodes, rows[first:last], self.size, out[first:last])
        return out


def too_many_squares() -> LimitError:
    return LimitError(
        f"the search has passed its limit of {limits.GRAPH_SQUARES:,} squares, taken one by one; "
        "ask about nearer squares, or fewer moves"
    )


def _too_many_steps(step_count: int) -> LimitError:
    return LimitError(
        f"the search has passed its limit of {limits.GRAPH_STEPS:,} steps tried, which for a piece "
        f"with {step_count} steps is {limits.GRAPH_STEPS // step_count:,} squares; ask about "
        "nearer squares, or fewer moves"
    )


def graph_of(grid: Grid, moves: int, start: Point, targets: Points = ()) -> Bfs:
    """A BFS that covers every walk of `moves` moves from `start`, to `targets` if given.

    Counts and tours use it as their graph. Its size is checked before the search.
    """
    window = window_for(grid, moves, [start], targets)
    steps = len(grid.steps)  # with long steps, their sums give a tighter bound than the window
    squares = min(window.width * window.height, math.comb(min(moves, INFINITY) + steps, steps))
    max_squares = limits.GRAPH_LINKS // max(8, steps)
    if squares > max_squares:
        raise LimitError(
            f"the routes range over {squares:,} squares, past the limit of {max_squares:,} "
            "for this piece; use a smaller board, or fewer moves"
        )
    return Bfs(grid, [start], 1, window).reserve().run(moves)
