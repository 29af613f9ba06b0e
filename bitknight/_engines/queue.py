"""The squares that a piece reaches, as numbered nodes. The cost is that of the nodes alone."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.distances import INFINITY, Levels, traced
from bitknight._engines.grid import Grid, Points
from bitknight._kernels.bfs import hashed
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.square import Point, Window
from bitknight._values.work import spans

_WORK = 1 << 21  # links in one kernel call
_FIRST_ROWS = 1024
_PLAIN_SLOTS = 16  # a slot for every square is worth its room at up to this many a row


class Bfs(Levels):
    """A search that `grow` takes further. Nodes are numbered by level, from the starts on.

    In tables of links, the number `size` stands for "no node".
    """

    def __init__(
        self, grid: Grid, starts: Points, layers: int = 1, window: Window | None = None
    ) -> None:
        self.grid, self._starts = grid, starts
        self._layers, self._window = layers, window or (0, 0, grid.width, grid.height)
        self._most = layers * self._window[2] * self._window[3]
        self._head, self.size = 0, len(starts)
        self._make_room(_FIRST_ROWS + len(starts), [(*start, 0) for start in starts])

    def _make_room(self, count: int, known: Any) -> None:
        rows = np.empty((min(count, self._most) + len(self.grid.steps), 3), np.int64)
        rows[: self.size] = known
        is_hashed = self._most > _PLAIN_SLOTS * len(rows)
        slots = np.zeros(1 << (3 * len(rows) // 2).bit_length() if is_hashed else self._most, "i4")
        self._nodes = hashed.Nodes(rows, slots, is_hashed, self._layers, *self._window)
        self._known = 0

    def run(self, deepest: int = INFINITY, most: int = INFINITY) -> Self:
        """Go on until every node up to level `deepest` is found, or `most` have been left."""
        rules, work = self.grid.rules, _WORK // (len(self.grid.steps) + 1)
        while True:
            last = min(most, self._head + work)
            ends = self._known, self._head, self.size, last, min(deepest, INFINITY)
            self._head, self.size = hashed.grow(rules, self._nodes, *ends)
            self._known, rows = self.size, self._nodes.rows
            if self._head in (self.size, most) or rows[self._head, hashed.LEVEL] >= deepest:
                return self
            if self._head < last:
                if self.size > limits.GRAPH_SQUARES:
                    raise LimitError(
                        f"the search has passed its limit of {limits.GRAPH_SQUARES:,} squares, "
                        "taken one by one; ask about nearer squares, or fewer moves"
                    )
                self._make_room(min(4 * len(rows), limits.GRAPH_SQUARES + 1), rows[: self.size])

    def reserve(self) -> Self:
        """Make room at once for a search that is likely to fill its rectangle."""
        if _FIRST_ROWS < self._most <= limits.GRAPH_SQUARES:
            self._make_room(self._most, self._nodes.rows[: self.size])
        return self

    @property
    def is_complete(self) -> bool:
        return self._head == self.size

    @property
    def deepest(self) -> int:
        """The level up to which every node has been found."""
        return INFINITY if self.is_complete else int(self._nodes.rows[self._head, hashed.LEVEL])

    @property
    def points(self) -> NDArray[np.int64]:
        """A (file, rank) row for each node."""
        return np.asarray(self._nodes.rows[: self.size, : hashed.LEVEL])

    @property
    def depths(self) -> NDArray[np.int64]:
        return np.asarray(self._nodes.rows[: self.size, hashed.LEVEL])

    def node(self, point: Point, layer: int = 0) -> int | None:
        node = hashed.node(self._nodes, *point, layer)
        return None if node == hashed.NONE else node

    def level(self, point: Point, layer: int = 0) -> int | None:
        level = hashed.level(self._nodes, *point, layer)
        return None if level == hashed.NONE else level

    def table(self, layer: int = 0) -> NDArray[np.int32]:
        table = np.full((self.grid.height, self.grid.width), -1, np.int32)
        hashed.spread(self._nodes.rows[: self.size], self._layers, layer, table)
        return table

    def trace(self, point: Point, level: int) -> NDArray[np.int64]:
        return traced(hashed.trace, self._nodes, self.grid.rules, point, level)

    def successors(self) -> NDArray[np.int32]:
        """`[node, step]`: where each move from a node lands. For a graph of one layer."""
        exits, blocked = self._links(self.grid), self._blocked_starts()
        for first, last in spans(0, self.size if blocked else 0, _WORK // 16):
            exits[first:last][np.isin(exits[first:last], blocked)] = self.size
        return exits

    def predecessors(self) -> NDArray[np.int32]:
        """`[node, step]`: where each move to a node comes from."""
        entries = self._links(self.grid.backward)
        entries[self._blocked_starts()] = self.size
        return entries

    def fill(self, table: NDArray[Any], values: Any) -> None:
        """Put each node's value, read in slices, on its square of a `[rank, file]` table."""
        for first, last in spans(0, self.size, _WORK // 16):
            files, ranks = self.points[first:last].T
            table[ranks, files] = values[first:last]

    def _blocked_starts(self) -> list[int]:
        return [node for node, start in enumerate(self._starts) if not self.grid.is_free(start)]

    def _links(self, grid: Grid) -> NDArray[np.int32]:
        links, rows = np.empty((self.size, len(grid.steps)), np.int32), self._nodes.rows
        for first, last in spans(0, self.size, _WORK // (len(grid.steps) + 1)):
            hashed.link(grid.rules, self._nodes, rows[first:last], self.size, links[first:last])
        return links
