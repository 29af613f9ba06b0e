"""Part of a board as an explicit graph, for work that needs a number on every square."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import wave
from bitknight._engines.grid import Grid, Steps
from bitknight._engines.region import Region
from bitknight._kernels import graphs
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.square import Point
from bitknight._values.work import spans

_WORK = 1 << 22  # squares or links in one kernel call


def region_of(grid: Grid, moves: int, start: Point, target: Point | None = None) -> Region:
    region = Region(grid, moves, start, target)
    _require_small(region.width * region.height, grid)
    return region


def _require_small(squares: int, grid: Grid) -> None:
    if squares * max(8, len(grid.steps)) > limits.GRAPH_LINKS:
        raise LimitError(
            f"the routes range over {squares:,} squares, past the limit of "
            f"{limits.GRAPH_LINKS // max(8, len(grid.steps)):,} for this piece; "
            "use a smaller board, or fewer moves"
        )


def levels_from(grid: Grid, start: Point, *, backward: bool = False) -> NDArray[np.int32]:
    _require_small(grid.width * grid.height, grid)
    return wave.flood(grid, start, backward=backward).table()


def level_sizes(levels: NDArray[np.int32]) -> NDArray[np.int64]:
    """How many squares each level has."""
    return np.bincount(levels.ravel() + 1)[1:]


def empty_table(grid: Grid, dtype: type) -> NDArray[Any]:
    if grid.width * grid.height > limits.LISTED_SQUARES:
        raise LimitError(
            f"a table for a {grid.width}x{grid.height} board is past the limit of "
            f"{limits.LISTED_SQUARES:,} squares; ask for the count to one target instead"
        )
    return np.zeros((grid.height, grid.width), dtype)


class Graph:
    """The squares that have a level, up to `deepest`, numbered by level. So node 0 is the start.

    In `nodes` and in tables of links, the number `size` stands for "no square".
    """

    def __init__(self, grid: Grid, levels: NDArray[np.int32], deepest: int = 2**31) -> None:
        sizes = level_sizes(levels)[: deepest + 1]
        self.grid = grid
        self.size = int(sizes.sum())
        self.levels = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self.points = np.empty((self.size, 2), np.int32)  # (file, rank)
        self.nodes = np.empty_like(levels)
        following = sizes.cumsum() - sizes
        for span in spans(0, levels.size, _WORK):
            graphs.number(
                levels.ravel(), grid.width, following, self.nodes.ravel(), self.points, *span
            )
        self._start = tuple(self.points[0].tolist())

    def exits(self) -> NDArray[np.int32]:
        """`[node, step]`: where each move from a node lands."""
        exits = self._links(self.grid.steps)
        if not self.grid.is_free(self._start):
            exits[exits == 0] = self.size
        return exits

    def entries(self) -> NDArray[np.int32]:
        """`[node, step]`: where each move to a node comes from."""
        entries = self._links(self.grid.backward_steps)
        if not self.grid.is_free(self._start):
            entries[0] = self.size
        return entries

    def fill(self, table: NDArray[Any], values: NDArray[Any]) -> None:
        """Put each node's value on its square of a `[rank, file]` table."""
        for first, last in spans(0, self.size, _WORK // 8):
            files, ranks = self.points[first:last].T
            table[ranks, files] = values[first:last]

    def _links(self, steps: Steps) -> NDArray[np.int32]:
        links = np.empty((self.size, len(steps)), np.int32)
        offsets = np.array(steps, np.int64).reshape(-1, 2)
        for span in spans(0, self.size, _WORK // (len(steps) + 1)):
            graphs.link(self.points, self.nodes, offsets, links, *span)
        return links
