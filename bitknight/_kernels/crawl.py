"""The search of `tiles`, a square at a time, for a frontier too thin to fill words: a corridor.

It serves pieces that leap at most REACH squares. All their moves from one square lie in an 8x8
window over four tiles. With each square left on its own bit, that window is one word, so one AND
finds every new square.
"""

from numba import int64, uint64

from bitknight._kernels.depths import record_square
from bitknight._kernels.frontier import FILE_A, FULL, ONE
from bitknight._kernels.jit import (
    OutBytes,
    OutInt32s,
    OutInts,
    OutWords,
    Word,
    Words,
    inline,
    kernel,
)
from bitknight._kernels.lanes import lowest_bit
from bitknight._kernels.tiles import (
    AT_LEVEL,
    EXHAUSTED,
    FRONT,
    LEVEL,
    MET,
    MET_BIT,
    MET_TILE,
    THIN,
    THIN_SQUARES,
)

REACH = 3
RING = 2048  # holds a level of 2 * THIN_SQUARES squares, and the 48 moves of each


@inline
def _unseen_pair(free: Words, marks: OutWords, tile: int, left_files: Word) -> Word:
    left = free[uint64(tile)] & ~marks[uint64(tile)]
    right = free[uint64(tile + 1)] & ~marks[uint64(tile + 1)]
    return left & left_files | right & ~left_files


@kernel
def advance(
    hops: Words,
    free: Words,
    stride: int,
    a1_tile: int,
    width: int,
    all_marks: OutWords,
    goal_marks: Words,
    goal_parity: int,
    tiles: OutInts,
    words: OutWords,
    ring: OutInts,
    born: OutInt32s,
    ages: OutBytes,
    late: OutInt32s,
    state: OutInts,
    last_level: int,
    work: int,
) -> int:
    """As `tiles.advance`, by whole levels. `hops[bit]` has that bit's moves, wrapped round a tile.

    The queue `ring` holds rank << 32 | file.
    """
    size = free.size
    odd = all_marks.size // (2 * size) - 1
    level = state[LEVEL]
    head = tail = 0
    for index in range(state[FRONT]):
        row, column = divmod(tiles[index] - a1_tile, stride)
        word = words[index]
        while word:
            bit = int64(lowest_bit(word))
            ring[tail] = (8 * row + (bit >> 3)) << 32 | (8 * column + (bit & 7))
            tail += 1
            word &= word - ONE

    while 0 < tail - head <= 2 * THIN_SQUARES and level != last_level and head < work:
        layer = 2 * size * ((level + 1) & odd)
        level_end = tail
        while head < level_end:
            rank, file = ring[head & (RING - 1)] >> 32, ring[head & (RING - 1)] & 0xFFFFFFFF
            head += 1
            if born.size:
                record_square(born, ages, late, stride, a1_tile, width, odd, level, file, rank)
            left, low = file - REACH, rank - REACH
            corner = a1_tile + (low >> 3) * stride + (left >> 3)
            left_files = FILE_A * uint64(0xFF << (left & 7) & 0xFF)
            low_ranks = FULL << uint64(8 * (low & 7))
            marks = all_marks[uint64(layer) :]
            below = _unseen_pair(free, marks, corner, left_files)
            above = _unseen_pair(free, marks, corner + stride, left_files)
            word = hops[(rank & 7) * 8 + (file & 7)] & (below & low_ranks | above & ~low_ranks)
            while word:
                bit = int64(lowest_bit(word))
                square = ONE << uint64(bit)
                word ^= square
                file, rank = left + ((bit - left) & 7), low + (((bit >> 3) - low) & 7)
                tile = a1_tile + (rank >> 3) * stride + (file >> 3)
                marks[uint64(tile)] |= square
                marks[uint64(size + tile)] |= square
                ring[tail & (RING - 1)] = rank << 32 | file
                tail += 1
                if goal_marks.size:
                    goal = 2 * size * ((level + 1 + goal_parity) & odd) + size
                    if goal_marks[uint64(goal + tile)] & square:
                        state[LEVEL], state[MET_TILE], state[MET_BIT] = level + 1, tile, bit
                        return MET
        level += 1

    for index in range(tail - head):
        rank, file = divmod(ring[(head + index) & (RING - 1)], 1 << 32)
        tiles[index] = a1_tile + (rank >> 3) * stride + (file >> 3)
        words[index] = ONE << uint64((rank & 7) * 8 + (file & 7))
    state[LEVEL], state[FRONT] = level, tail - head
    return EXHAUSTED if head == tail else THIN if tail - head <= 2 * THIN_SQUARES else AT_LEVEL
