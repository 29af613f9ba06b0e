"""The levels that a search over tiles records, and those that the queue leaves as a table."""

import math

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.distances import Levels, traced
from bitknight._engines.grid import Grid
from bitknight._engines.tiling import Tiling
from bitknight._kernels.bfs import distances as kernels
from bitknight._values.square import Point, Window
from bitknight._values.work import spans

_WORK = 1 << 17  # tiles in one kernel call


class Depths(Levels):
    """The levels of a search over tiles."""

    def __init__(self, grid: Grid, tiling: Tiling, layers: int) -> None:
        self._grid, self._tiling = grid, tiling
        self.record = blank_record(layers * tiling.free.size)._replace(
            stride=tiling.stride,
            a1_tile=tiling.a1_tile,
            second_layer=(layers - 1) * tiling.free.size,
        )

    def add_pages(self) -> None:
        late = self.record.late
        self.record = self.record._replace(late=np.concatenate([late, np.empty_like(late)]))

    def level(self, point: Point, layer: int = 0) -> int | None:
        level = kernels.level_at(self.record, *point, layer)
        return level if level >= 0 else None

    def table(self, layer: int = 0) -> NDArray[np.int32]:
        return self.part(Window(0, 0, self._grid.width, self._grid.height), layer)

    def part(self, window: Window, layer: int = 0) -> NDArray[np.int32]:
        """The tile of the window's corner stands in for that of a1."""
        tile, bit = self._tiling.place(window[:2])
        record, (ranks, files) = self.record._replace(a1_tile=tile), divmod(bit, 8)
        table = np.empty((ranks + window.height, files + window.width), np.int32)
        for span in spans(0, math.prod(-(-side // 8) for side in table.shape), _WORK):
            kernels.unpack(record, layer, table, *span)
        return table[ranks:, files:]

    def trace(self, point: Point, level: int) -> NDArray[np.int64]:
        return traced(kernels.trace_record, self.record, self._grid.rules, point, level)


def blank_record(slots: int) -> kernels.Record:
    spare = np.empty(slots * 64 + 63, np.uint8)  # so that a tile is one cache line
    ages = spare[-spare.ctypes.data % 64 :][: slots * 64]
    born, pages = np.zeros((2, slots), np.int32)
    return kernels.Record(born, ages, pages, np.zeros(64, np.int32), 0, 0, 0)


class Table(Levels):
    """One layer of levels that are a table already."""

    def __init__(self, grid: Grid, table: NDArray[np.int32]) -> None:
        self._grid, self._table = grid, table

    def level(self, point: Point, layer: int = 0) -> int | None:
        level = int(self._table[point[1], point[0]])
        return level if level >= 0 else None

    def table(self, layer: int = 0) -> NDArray[np.int32]:
        return self._table

    def trace(self, point: Point, level: int) -> NDArray[np.int64]:
        return traced(kernels.trace_table, self._table, self._grid.rules, point, level)
