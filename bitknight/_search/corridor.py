"""Starting again with a plain queue, once a search has proved to be mostly corridor."""

from collections.abc import Sequence

import numpy as np

from bitknight._kernels import queue as kernels
from bitknight._search.depths import Depths
from bitknight._search.grid import Grid
from bitknight._square import Point

NEVER = 2**62

_PATIENCE = 100
_MOST_SQUARES = 2**26  # the queue takes five bytes a square, wherever the search goes
_WORK = 1 << 15  # the queue's first size, which also bounds a kernel call


def patience(grid: Grid, layers: int) -> int:
    """How many thin levels a wave runs before the queue, which sets up the whole board, pays."""
    files, ranks = grid.longest_step
    squares = (grid.width + files) * (grid.height + 2 * ranks)
    fits = layers == 1 and len(grid.steps) <= kernels.STEPS and squares <= _MOST_SQUARES
    return _PATIENCE + squares // 8192 if fits else NEVER


def flood(
    grid: Grid,
    start: Point,
    *,
    backward: bool = False,
    until: Sequence[Point] = (),
    last_level: int = NEVER,
) -> Depths:
    """As `wave.flood`, but it may stop once it has passed `last_level`."""
    width, height = grid.width, grid.height
    side, below = grid.longest_step
    stride = width + side  # one rank's right border is the next rank's left
    free = np.zeros((height + 2 * below + 2, -(-stride // 8)), np.uint8)
    grid.write_free_bits(free[below + 1 :])
    unseen = np.unpackbits(free, 1, stride, "little").reshape(-1)
    levels = np.empty((height, width), np.int32)
    levels.view(np.int8).fill(-1)  # by bytes, this is twice as fast

    def pack(file: int, rank: int) -> int:
        return (rank * width + file << 32) + rank * stride + file

    steps = grid.backward_steps if backward else grid.steps
    offsets = np.array([pack(*step) for step in steps] + [0] * kernels.STEPS)
    queue = np.empty(_WORK, np.int64)
    queue[0], tail = pack(*start) + (below + 1) * stride, 1
    unseen[queue[0] % 2**32] = levels[start[::-1]] = 0
    while tail and not (until and all(levels[point[::-1]] >= 0 for point in until)):
        ends = np.array([0, tail])
        kernels.advance(offsets, unseen, levels.reshape(-1), queue, ends)
        waiting = queue[slice(*ends)]
        tail = len(waiting)
        if 4 * tail > len(queue):
            queue = np.empty(4 * tail + kernels.STEPS, np.int64)
        queue[:tail] = waiting
        if tail and levels.flat[queue[0] >> 32] >= last_level:
            break
    return Depths.of_table(grid, steps, levels)
