"""The fallback for corridors. A layer of a few squares cannot fill words, so a queue is faster."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches import dense_kernel
from bitknight._engines.searches.distances import DenseMap
from bitknight._values.bool_squares import rows_of
from bitknight._values.limits import INFINITY

_NARROW_LAYERS = 100
_SET_UP_PER_LAYER = 8192  # setting up this many squares costs what tiles lose on a narrow layer
_MAX_SQUARES = 2**26  # the queue takes five bytes a square, wherever the search goes
_WORK = 1 << 15  # the queue's first capacity, which also bounds a kernel call


def threshold(grid: Grid, parities: int) -> int:
    """The `narrow_score` past which a tiled BFS should restart as this queue BFS.

    The score roughly counts narrow layers. The threshold grows with the queue's cost of set-up.
    """
    ranks, files = _padded_shape(grid)
    has_room = grid.width * grid.height <= _MAX_SQUARES and ranks * files <= 2 * _MAX_SQUARES
    is_plain = parities == 1 and not grid.geometry.via and len(grid.steps) <= dense_kernel.STEPS
    can_queue = has_room and is_plain
    return _NARROW_LAYERS + ranks * files // _SET_UP_PER_LAYER if can_queue else INFINITY


def flood(grid: Grid, starts: Points, max_depth: int, targets: Points = ()) -> DenseMap:
    """The distance map. It may stop past `max_depth`, or once it has reached one of `targets`."""
    unvisited, a1 = _padded_free_squares(grid)
    stride = _padded_shape(grid)[1]
    table = np.empty((grid.height, grid.width), np.int32)
    table.view(np.int8).fill(-1)  # a fill of bytes is a memset
    depths = table.reshape(-1)

    def packed(file: Any, rank: Any) -> Any:
        """An index into `depths` and one into `unvisited`, as the kernel takes them."""
        return ((rank * grid.width + file) << 32) + rank * stride + file

    steps = np.zeros(dense_kernel.STEPS, np.int64)
    steps[: len(grid.steps)] = [packed(*step) for step in grid.steps]
    waiting = packed(*rows_of(starts).T) + a1
    unvisited[waiting % 2**32] = 0
    depths[waiting >> 32] = 0

    queue = np.empty(_WORK, np.int64)
    while len(waiting) and depths[waiting[0] >> 32] < max_depth:
        if any(table[rank, file] >= 0 for file, rank in targets):
            break
        if len(queue) < 4 * len(waiting) + dense_kernel.STEPS:
            queue = np.empty(8 * len(waiting) + dense_kernel.STEPS, np.int64)
        queue[: len(waiting)] = waiting
        head, tail = dense_kernel.run(steps, unvisited, depths, queue, len(waiting))
        waiting = queue[head:tail]
    return DenseMap(grid, table, grid.whole)


def _padded_shape(grid: Grid) -> tuple[int, int]:
    """The (ranks, files) with a border, rounded up to 8. Adjacent ranks share a side border."""
    files, ranks = grid.geometry.longest_step
    return (grid.height + 2 * ranks + 9) // 8 * 8, (grid.width + files + 7) // 8 * 8


def _padded_free_squares(grid: Grid) -> tuple[NDArray[np.uint8], int]:
    """A byte a square, and the index of a1."""
    ranks, stride = _padded_shape(grid)
    border = grid.geometry.longest_step[1] + 1
    bits = np.zeros((ranks, stride // 8), np.uint8)
    grid.write_free_bits(bits[border:])
    free = np.empty(ranks * stride, np.uint8)
    dense_kernel.unpack(bits.reshape(-1).view(np.uint64), free)
    return free, border * stride
