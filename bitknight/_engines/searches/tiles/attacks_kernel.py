"""A piece's attacks from one 8x8 tile into the tiles round it.

A piece with short, symmetric leaps attacks three tiles at a time, in one vector. Any other piece
follows a table of masks and rotations. Both add the attacks to `planes` (see `bfs_kernel`), and
list each tile whose attacked squares have just come to differ from its visited ones.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numba import int64, uint32, uint64
from numpy.typing import NDArray

from bitknight._core.knight_kernel import FILE_A
from bitknight._jit.bits import EMPTY, count_bits
from bitknight._jit.jit import OutInts, OutWords, OutWordTable, Word, inline
from bitknight._jit.memory import load_whole, scratch, store_whole
from bitknight._jit.simd import bits_of, splat

MAX_LEAP = 7  # for `leap_attacks`
MAX_VIA_MASKS = 8  # for `attack_by_shifts`

_LEAP_WORDS = 20
_MOVER_WORDS = MAX_VIA_MASKS + 1
# A compress table: for each 3-bit mask, the lane numbers with those of its set bits first.
_MEMBERS = np.array(
    [sorted(range(4), key=lambda lane: ~lanes >> lane & 1) for lanes in range(8)], np.int64
).ravel()


def leap_table(leaps: Iterable[tuple[int, int]]) -> NDArray[np.uint64]:
    """The table for `leap_attacks`. A leap (files, ranks) stands for all four of its signs.

    A leap has five rows of four lanes. The lanes are for the tile to the left, the same tile and
    the tile to the right; the fourth is unused. The rows are a left shift and its mask, a right
    shift and its mask, and the shift that moves by the leap's ranks.
    """
    rows = []
    for files, ranks in leaps:
        first_files = int(FILE_A) * (0xFF >> 8 - files)
        last_files = int(FILE_A) * (0xFF << 8 - files & 0xFF)
        rows += [
            [8 - files, files, 0, 0],
            [last_files, ~first_files, 0, 0],
            [0, files, 8 - files, 0],
            [0, ~last_files, first_files, 0],
            [8 * ranks] * 4,
        ]
    return np.array([lane % 2**64 for row in rows for lane in row], np.uint64)


KNIGHT_LEAPS = leap_table([(1, 2), (2, 1)])


@inline
def leap_attacks(leaps: OutWords, squares: Word) -> tuple[Any, Any, Any]:
    """The attacks on the 3x3 tiles round a tile: a vector for each row, from the lowest up."""
    below = beside = above = splat(EMPTY, 4)
    for at in range(0, leaps.size, _LEAP_WORDS):
        sideways = squares << load_whole(leaps, at, 4) & load_whole(leaps, at + 4, 4)
        sideways |= squares >> load_whole(leaps, at + 8, 4) & load_whole(leaps, at + 12, 4)
        shift = leaps[uint64(at + 16)]
        beside |= sideways << shift | sideways >> shift
        below |= sideways << (uint64(56) - shift)
        above |= sideways >> (uint64(56) - shift)
    return below << 8, beside, above >> 8  # in two shifts, as one by 64 is undefined


@inline
def attack_three(planes: OutWords, size: int, tile: int, squares: Any) -> int:
    """Add attacks to three tiles in a row. Returns a bit for each that must join `changed`."""
    before = load_whole(planes, tile, 4)
    visited = load_whole(planes, size + tile, 4)
    after = before | squares
    store_whole(planes, tile, after)
    return int(bits_of((before == visited) & (after != visited)))


@inline
def list_nine(changed: OutInts, count: int, left: int, stride: int, flags: int) -> int:
    """List the flagged tiles of a 3x3 block, with no branch. Each row has four bits of `flags`."""
    below = load_whole(_MEMBERS, 4 * (flags & 7), 4) + (left - stride)
    beside = load_whole(_MEMBERS, 4 * (flags >> 4 & 7), 4) + left
    above = load_whole(_MEMBERS, 4 * (flags >> 8), 4) + (left + stride)
    store_whole(changed, count, below)
    store_whole(changed, count + count_bits(flags & 0xF), beside)
    store_whole(changed, count + count_bits(flags & 0xFF), above)
    return int(count + count_bits(flags))


@inline
def attack_by_shifts(
    shifts: OutInts,
    unblocked: OutWordTable,
    planes: OutWords,
    stride: int,
    tile: int,
    squares: Word,
    changed: OutInts,
    count: int,
) -> int:
    """The attacks of any piece. Returns the new length of `changed`.

    `shifts` has a record for each tile in range: its offset in tiles, its offset in columns, pairs
    of a mask and a rotation, and a closing 0. A step with `via` squares starts only from the
    squares of a mask `unblocked[i]`, and its rotation is stored plus 64 * (i + 1).
    """
    size = unblocked.shape[1]
    movers = scratch(_MOVER_WORDS)
    movers[0] = squares
    for mask in range(len(unblocked)):
        movers[mask + 1] = squares & unblocked[mask, uint64(tile)]
    column = int64(uint32(tile) % uint32(stride))
    at = 0
    while at < shifts.size:
        other = uint64(tile + shifts[uint64(at)])
        other_column = uint64(column + shifts[uint64(at + 1)])
        is_on_board = (other < uint64(size)) & (other_column < uint64(stride))
        other *= uint64(is_on_board)  # tile 0 is part of the border
        at += 2
        attacks = EMPTY
        while shifts[uint64(at)]:
            rotation = shifts[uint64(at + 1)]
            part = movers[uint64(rotation) >> uint64(6)] & uint64(shifts[uint64(at)])
            attacks |= part << (rotation & 63) | part >> (-rotation & 63)
            at += 2
        at += 1
        before = planes[other]
        planes[other] = before | attacks
        changed[uint64(count)] = other
        count += int((attacks & ~before != EMPTY) & (before == planes[uint64(size) + other]))
    return count
