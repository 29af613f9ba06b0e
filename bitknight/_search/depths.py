"""What a search leaves behind: the level of each square, as a lookup, a table or a way back."""

import numpy as np
from numpy.typing import NDArray

from bitknight._kernels import depths as kernels
from bitknight._search.grid import Grid, Steps
from bitknight._square import Point

_WORK = 1 << 17  # tiles or moves in one kernel call, so that Ctrl-C is heard


class Depths:
    """With two layers, layer 0 has each square's first even level and layer 1 its first odd one."""

    def __init__(self, grid: Grid, steps: Steps, layers: int) -> None:
        self.grid = grid
        self.steps = steps
        self.tiling = grid.tiling
        self.layers = layers
        self.born = np.zeros(layers * self.tiling.free.size, np.int32)
        self.ages = np.empty(self.born.size * 64, np.uint8)
        self.late = np.empty(layers * grid.height * grid.width, np.int32)
        self._tables: dict[int, NDArray[np.int32]] = {}

    @classmethod
    def of_word(cls, grid: Grid, start: Point) -> "Depths":
        """The knight's whole search on 8x8, by the one-word kernel."""
        depths = cls(grid, grid.steps, 1)
        tile, bit = depths.tiling.place(start)
        ages = depths.ages[64 * tile :][:64]
        ages[:], depths.born[tile] = 0, 1
        kernels.flood_word(grid.free_word, 1 << bit, ages)
        return depths

    def level(self, point: Point, layer: int = 0) -> int | None:
        slot = self.tiling.place(point)[0] + layer * self.tiling.free.size
        late = self.late[layer * self.grid.width * self.grid.height :]
        level = kernels.level_at(self.born, self.ages, late, self.grid.width, slot, *point)
        return level if level >= 0 else None

    def table(self, layer: int = 0) -> NDArray[np.int32]:
        """A read-only `[rank, file]` array of levels, with -1 for squares not reached."""
        if layer not in self._tables:
            tiling = self.tiling
            table = self.late.reshape(self.layers, self.grid.height, self.grid.width)[layer]
            layout = tiling.stride, tiling.origin + layer * tiling.free.size
            tiles = tiling.rows * tiling.columns
            for first in range(0, tiles, _WORK):
                kernels.unpack(
                    self.born, self.ages, table, *layout, first, min(first + _WORK, tiles)
                )
            table.flags.writeable = False
            self._tables[layer] = table
        return self._tables[layer]

    def route(self, point: Point, layer: int = 0) -> NDArray[np.int32] | None:
        level = self.level(point, layer)
        return None if level is None else self.trace(point, level)

    def trace(self, point: Point, level: int) -> NDArray[np.int32]:
        """(file, rank) rows from the search's start to `point`, which it reached at `level`."""
        points = np.empty((level + 1, 2), np.int32)
        points[level] = point
        stored = self.born, self.ages, self.late
        layout = self.tiling.stride, self.tiling.origin, self.grid.width, self.grid.height
        offsets = np.array(self.steps, np.int64).reshape(-1, 2)
        for last in range(level, 0, -_WORK):
            kernels.trace(*stored, *layout, offsets, points, max(0, last - _WORK), last)
        return points
