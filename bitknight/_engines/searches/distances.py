"""Distance maps: what a BFS leaves behind, and the walks that can be read from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches import dense_kernel
from bitknight._engines.searches.query import Walk
from bitknight._engines.searches.trace_kernel import Beeline
from bitknight._values.bool_squares import is_bool_array
from bitknight._values.legs import Leg
from bitknight._values.square import Point, Window
from bitknight._values.work import lazy, spans

_WORK = 1 << 17  # moves traced in one kernel call


class DistanceMap(ABC):
    """The depth of each square. With two parities, its first even depth and its first odd one.

    Each BFS has its own subclass: `DenseMap`, `tiles.distance_map.TiledMap` and `queue.Bfs`.
    """

    grid: Grid

    @abstractmethod
    def depth(self, point: Point, parity: int = 0) -> int | None: ...

    @abstractmethod
    def table(self, parity: int = 0) -> NDArray[np.int32]:
        """A `[rank, file]` array of depths, with -1 for squares not reached."""

    @abstractmethod
    def _tracer(self) -> tuple[Callable[..., None], Any]:
        """This subclass's `trace_back` kernel, and the map in the form that it takes."""

    def part(self, window: Window) -> NDArray[np.int32]:
        """A window of the table."""
        return self._whole_table[window.cells]

    @lazy
    def _whole_table(self) -> NDArray[np.int32]:
        return self.table()

    def trace(self, point: Point, depth: int, line: Beeline) -> NDArray[np.int64]:
        """The (file, rank) rows of a walk from a start to `point`, which was reached at `depth`."""
        kernel, distances = self._tracer()
        points = np.empty((depth + 1, 2), np.int64)
        points[depth] = point
        for first, last in reversed(list(spans(0, depth, _WORK))):
            kernel(distances, self.grid.rules, line, points[first : last + 1], first)
        return points

    def walk_to(self, starts: Points, targets: Points, parity: int, trace: bool) -> Walk | None:
        """A shortest walk to the nearest target. Ties go to the lowest rank, then file."""
        depths = ((self.depth(target, parity), target) for target in targets)
        found = [(depth, target[::-1]) for depth, target in depths if depth is not None]
        if not found:
            return None
        moves, (rank, file) = min(found)
        if not trace:
            return Walk(moves, [])
        line = Beeline(*closest((file, rank), starts), file, rank)
        return Walk(moves, [Leg(self.trace((file, rank), moves, line))])


def closest(point: Point, others: Points) -> Point:
    """The nearest of `others` by Euclidean distance. Ties go to the lowest rank, then file."""
    if is_bool_array(others):  # its rows are sorted, so `argmin` breaks ties in the same way
        return others[int(np.square(others.rows - point).sum(axis=1).argmin())]  # type: ignore[no-any-return]
    file, rank = point
    _, y, x = min([((x - file) * (x - file) + (y - rank) * (y - rank), y, x) for x, y in others])
    return x, y


class DenseMap(DistanceMap):
    """A plain table of depths for a window of the board, which may be all of it."""

    def __init__(self, grid: Grid, rows: NDArray[np.int32], window: Window) -> None:
        self.grid = grid
        self._table = dense_kernel.DepthTable(rows, window.file, window.rank, window.height)

    def depth(self, point: Point, parity: int = 0) -> int | None:
        depth = dense_kernel.depth_at(self._table, *point, parity)
        return depth if depth >= 0 else None

    def table(self, parity: int = 0) -> NDArray[np.int32]:
        """The map must cover the whole board, and have one parity."""
        return np.asarray(self._table.rows)

    def _tracer(self) -> tuple[Callable[..., None], Any]:
        return dense_kernel.trace, self._table
