"""Part of a board as an explicit graph, for work that needs a number on every square."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bitknight import _limits
from bitknight._errors import LimitError
from bitknight._search import wave
from bitknight._search.grid import Grid, Steps, require_floodable
from bitknight._square import Point


class Region:
    """The smallest rectangle that holds every walk of `moves` moves between some ends."""

    def __init__(self, grid: Grid, ends: Sequence[Point], moves: int | None) -> None:
        low, end = [0, 0], [grid.width, grid.height]
        for axis in (0, 1) if moves is not None else ():
            span = (moves or 0) * max((abs(step[axis]) for step in grid.steps), default=0)
            first, last = ends[0][axis], ends[-1][axis]
            if len(ends) == 2:  # the walk must go out and come back
                first = last = (first + last) // 2
                span = span // 2 + 1
            low[axis], end[axis] = max(0, first - span), min(end[axis], last + span + 1)
        self.corner = low[0], low[1]
        self.grid = _crop(grid, self.corner, end[0] - low[0], end[1] - low[1])

    def local(self, point: Point) -> Point:
        return point[0] - self.corner[0], point[1] - self.corner[1]


def _crop(grid: Grid, corner: Point, width: int, height: int) -> Grid:
    require_floodable(width, height)
    left, low = corner
    if (width, height) == (grid.width, grid.height):
        return grid
    if isinstance(grid.walls, frozenset):
        moved = ((file - left, rank - low) for file, rank in grid.walls)
        inside = (p for p in moved if 0 <= p[0] < width and 0 <= p[1] < height)
        return Grid.from_points(width, height, grid.piece, inside)
    bits = grid.wall_bits()[low : low + height, left // 8 : (left + width + 7) // 8]
    blocked = np.unpackbits(bits, axis=1, bitorder="little")[:, left % 8 :][:, :width]
    return Grid.from_array(grid.piece, blocked.view(np.bool_))


def require_small(squares: int, grid: Grid) -> None:
    if squares * max(8, len(grid.steps)) > _limits.GRAPH_LINKS:
        raise LimitError(
            f"this would link {squares} squares, past the limit of 2**27 squares times steps "
            "(2**24 squares for a knight); use a smaller board, or fewer moves"
        )


def levels_from(grid: Grid, start: Point, *, backward: bool = False) -> NDArray[np.int32]:
    require_small(grid.width * grid.height, grid)
    return wave.flood(grid, start, backward=backward).table()


class Graph:
    """The squares that have a level, numbered by level. So node 0 is the start.

    In a table of links, the number `size` stands for "no square".
    """

    def __init__(self, grid: Grid, levels: NDArray[np.int32]) -> None:
        self.grid = grid
        ranks, files = np.nonzero(levels >= 0)
        found = levels[ranks, files]
        order = np.argsort(found, kind="stable")
        self.ranks, self.files, self.levels = ranks[order], files[order], found[order]
        self.size = len(order)
        self.nodes = np.full((grid.height + 1, grid.width + 1), self.size, np.int32)
        self.nodes[self.ranks, self.files] = np.arange(self.size)
        self._start_is_free = grid.is_free((int(self.files[0]), int(self.ranks[0])))

    def exits(self) -> NDArray[np.int32]:
        """`[node, step]`: where each move from a node lands."""
        exits = self._links(self.grid.steps)
        if not self._start_is_free:
            exits[exits == 0] = self.size
        return exits

    def entries(self) -> NDArray[np.int32]:
        """`[node, step]`: where each move to a node comes from."""
        entries = self._links(tuple((-x, -y) for x, y in self.grid.steps))
        if not self._start_is_free:
            entries[0] = self.size
        return entries

    def _links(self, steps: Steps) -> NDArray[np.int32]:
        links = np.empty((self.size, len(steps)), np.int32)
        for column, (files, ranks) in enumerate(steps):
            # One spare row and column of `nodes` serve both edges, as index -1 and as the last.
            links[:, column] = self.nodes[
                np.clip(self.ranks + ranks, -1, self.grid.height),
                np.clip(self.files + files, -1, self.grid.width),
            ]
        return links
