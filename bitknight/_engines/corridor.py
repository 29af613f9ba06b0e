"""Starting again with a plain queue, once a search has proved to be mostly corridor."""

import math

import numpy as np

from bitknight._engines.depths import Table
from bitknight._engines.distances import INFINITY
from bitknight._engines.grid import Grid, Points
from bitknight._kernels.bfs import dense as kernels

_PATIENCE = 100
_MOST_SQUARES = 2**26  # the queue takes five bytes a square, wherever the search goes
_WORK = 1 << 15  # the queue's first size, which also bounds a kernel call


def _padded_shape(grid: Grid) -> tuple[int, int]:
    """The board inside a border, in multiples of 8. One border serves both ends of a rank."""
    files, ranks = grid.longest_step
    return (grid.height + 2 * ranks + 9) // 8 * 8, (grid.width + files + 7) // 8 * 8


def patience(grid: Grid, layers: int) -> int:
    """How many thin levels a wave runs before the queue, which sets up the whole board, pays."""
    squares = math.prod(_padded_shape(grid))
    is_small = grid.width * grid.height <= _MOST_SQUARES and squares <= 2 * _MOST_SQUARES
    fits = is_small and layers == 1 and not grid.ways and len(grid.steps) <= kernels.STEPS
    return _PATIENCE + squares // 8192 if fits else INFINITY


def flood(grid: Grid, starts: Points, *, until: Points = (), last_level: int = INFINITY) -> Table:
    """It may stop once it has reached one of `until`, or has passed `last_level`."""
    width, height = grid.width, grid.height
    ranks, stride = _padded_shape(grid)
    low = grid.longest_step[1] + 1
    free = np.zeros((ranks, stride // 8), np.uint8)
    grid.write_free_bits(free[low:])
    unseen = np.empty(ranks * stride, np.uint8)
    kernels.spread(free.reshape(-1).view(np.uint64), unseen)
    levels = np.empty((height, width), np.int32)
    levels.view(np.int8).fill(-1)  # by bytes, this is twice as fast

    def pack(file: int, rank: int) -> int:
        return (rank * width + file << 32) + rank * stride + file

    offsets = np.array([pack(*step) for step in grid.steps] + [0] * kernels.STEPS)
    queue, tail = np.empty(_WORK + len(starts), np.int64), len(starts)
    queue[:tail] = [pack(*start) + low * stride for start in starts]
    unseen[queue[:tail] % 2**32] = levels.reshape(-1)[queue[:tail] >> 32] = 0
    while tail and not (until and any(levels[point[::-1]] >= 0 for point in until)):
        ends = np.array([0, tail])
        kernels.advance(offsets, unseen, levels.reshape(-1), queue, ends)
        waiting = queue[slice(*ends)]
        tail = len(waiting)
        if 4 * tail > len(queue):
            queue = np.empty(4 * tail + kernels.STEPS, np.int64)
        queue[:tail] = waiting
        if tail and levels.flat[queue[0] >> 32] >= last_level:
            break
    return Table(grid, levels)
