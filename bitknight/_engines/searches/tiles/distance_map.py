"""The distance map of a tiled BFS. `distance_map_kernel` describes its form."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid
from bitknight._engines.grids.tiling import Tiling
from bitknight._engines.searches.distances import DistanceMap
from bitknight._engines.searches.tiles import distance_map_kernel
from bitknight._values.square import Point, Window
from bitknight._values.work import spans

_WORK = 1 << 17  # tiles in one kernel call
_MAX_DELTA = distance_map_kernel.OVERFLOW - 1


class TiledMap(DistanceMap):
    def __init__(self, grid: Grid, tiling: Tiling, parities: int) -> None:
        self.grid = grid
        self._tiling = tiling
        self.depths = blank_depths(tiling.free.size, parities, tiling.stride, tiling.a1_tile)

    def enlarge_overflow(self) -> None:
        overflow = self.depths.overflow
        longer = np.concatenate([overflow, np.empty_like(overflow)])
        self.depths = self.depths._replace(overflow=longer)

    def depth(self, point: Point, parity: int = 0) -> int | None:
        depth = distance_map_kernel.depth_at(self.depths, *point, parity)
        return depth if depth >= 0 else None

    def table(self, parity: int = 0) -> NDArray[np.int32]:
        return self.part(self.grid.whole, parity)

    def part(self, window: Window, parity: int = 0) -> NDArray[np.int32]:
        """Unpack only the window's tiles, as a board that begins at its lower left tile."""
        tile, bit = self._tiling.place((window.file, window.rank))
        depths = self.depths._replace(a1_tile=tile)
        extra_ranks, extra_files = divmod(bit, 8)
        table = np.empty((extra_ranks + window.height, extra_files + window.width), np.int32)
        tile_count = -(-table.shape[0] // 8) * -(-table.shape[1] // 8)
        for first, last in spans(0, tile_count, _WORK):
            distance_map_kernel.unpack(depths, parity, table, first, last)
        return table[extra_ranks:, extra_files:]

    def _tracer(self) -> tuple[Callable[..., None], Any]:
        return distance_map_kernel.trace, self.depths


def blank_depths(
    tiles: int, parities: int, stride: int, a1_tile: int
) -> distance_map_kernel.TileDepths:
    slots = parities * tiles
    memory = np.empty(slots * 64 + 63, np.uint8)
    aligned = -memory.ctypes.data % 64  # so that a slot's deltas are one cache line
    return distance_map_kernel.TileDepths(
        bases=np.zeros(slots, np.int32),
        deltas=memory[aligned : aligned + slots * 64],
        pages=np.zeros(slots, np.int32),
        overflow=np.zeros(64, np.int32),
        max_delta=_MAX_DELTA,
        stride=stride,
        a1_tile=a1_tile,
        odd_slots=slots - tiles,
    )
