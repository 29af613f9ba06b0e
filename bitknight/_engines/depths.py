"""What a search leaves behind: the level of each square, as a lookup, a table or a way back."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grid import Grid, Steps
from bitknight._kernels import depths as kernels
from bitknight._values.square import Point
from bitknight._values.work import spans

_WORK = 1 << 17  # tiles or moves in one kernel call
LAST_EARLY_LEVEL = kernels.LATE - 2


class Depths:
    """With two layers, layer 0 has each square's first even level and layer 1 its first odd one."""

    def __init__(self, grid: Grid, steps: Steps, layers: int, *, by_tile: bool = True) -> None:
        self.grid = grid
        self.steps = steps
        self.tiling = grid.tiling
        self.layers = layers
        self.born = np.zeros(layers * self.tiling.free.size if by_tile else 0, np.int32)
        spare = np.empty(self.born.size * 64 + 63, np.uint8)  # so that a tile is one cache line
        self.ages = spare[-spare.ctypes.data % 64 :][: self.born.size * 64]
        self.late = np.empty(0, np.int32)  # four bytes a square, so not made until needed
        self._tables: dict[int, NDArray[np.int32]] = {}

    @classmethod
    def of_table(cls, grid: Grid, steps: Steps, table: NDArray[np.int32]) -> "Depths":
        depths = cls(grid, steps, 1, by_tile=False)
        table.flags.writeable = False
        depths.late, depths._tables[0] = table.reshape(-1), table
        return depths

    @classmethod
    def of_word(cls, grid: Grid, start: Point) -> "Depths":
        """The knight's whole search on 8x8, by the one-word kernel."""
        depths = cls(grid, grid.steps, 1)
        tile, bit = depths.tiling.place(start)
        ages = depths.ages[64 * tile :][:64]
        ages[:], depths.born[tile] = 0, 1
        kernels.flood_word(grid.free_word, 1 << bit, ages)
        return depths

    def make_late(self) -> None:
        """Call this before a search passes `LAST_EARLY_LEVEL`."""
        if not self.late.size:
            self.late = np.empty(self.layers * self.grid.height * self.grid.width, np.int32)

    def level(self, point: Point, layer: int = 0) -> int | None:
        slot = self.tiling.place(point)[0] + layer * self.tiling.free.size
        late = self.late[layer * self.grid.width * self.grid.height :]
        level = kernels.level_at(self.born, self.ages, late, self.grid.width, slot, *point)
        return level if level >= 0 else None

    def table(self, layer: int = 0) -> NDArray[np.int32]:
        """A read-only `[rank, file]` array of levels, with -1 for squares not reached."""
        if layer not in self._tables:
            self.make_late()
            tiling = self.tiling
            table = self.late.reshape(self.layers, self.grid.height, self.grid.width)[layer]
            layout = tiling.stride, tiling.a1_tile + layer * tiling.free.size
            for span in spans(0, tiling.rows * tiling.columns, _WORK):
                kernels.unpack(self.born, self.ages, table, *layout, *span)
            table.flags.writeable = False
            self._tables[layer] = table
        return self._tables[layer].view()

    def trace(self, point: Point, level: int) -> NDArray[np.int32]:
        """(file, rank) rows from the search's start to `point`, which it reached at `level`."""
        points = np.empty((level + 1, 2), np.int32)
        points[level] = point
        stored = self.born, self.ages, self.late
        layout = (
            self.tiling.stride,
            self.tiling.a1_tile,
            self.grid.width,
            self.grid.height,
            self.layers - 1,
        )
        offsets = np.array(self.steps, np.int64).reshape(-1, 2)
        for span in reversed(list(spans(0, level, _WORK))):
            kernels.trace(*stored, *layout, offsets, points, *span)
        return points
