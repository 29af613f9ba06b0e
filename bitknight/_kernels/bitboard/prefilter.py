"""A first pass over columns of boards, which settles most rows in four hops and with no branch.

A knight's frontier has one colour. If a route is to have an odd length (else hop once first), its
target has the other colour, so one word holds a wave from each end and one hop steps both. They
have met after 2i + 1 moves if hop i + 1 lands on the word of hop i. There is no route once either
colour repeats itself.

The rows that are left, long routes and ends of both colours, are gathered for `rows`. The work is
short loops through memory, whose rounds overlap where one long chain in registers would not.
"""

from typing import Any

from numba import int64, uint64

from bitknight._kernels.bitboard.knight import DARK, LIGHT, attacks
from bitknight._kernels.runtime.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._kernels.runtime.jit import (
    OutBytes,
    OutWords,
    OutWordTable,
    Word,
    Words,
    inline,
    kernel,
)
from bitknight._kernels.runtime.memory import load_whole, scratch, store_whole
from bitknight._kernels.runtime.simd import REGISTER, bits_of, flags_of, where

BLOCK = 64  # rows come in multiples of this; a value that all share is repeated this many times
TOO_MANY = -1  # most rows are being left, so the pass does not pay
SPARE = 128  # the table for the rows that are left must hold half of all rows, and this many more

_WAVES = 4 * BLOCK  # a block's ends, then their three hops


@inline
def _index(column: Words, row: int) -> Word:
    return uint64(row) & where(column.size == BLOCK, BLOCK - 1, FULL)


@inline
def _take(column: Words, row: int) -> Any:
    return load_whole(column, _index(column, row), REGISTER)


@inline
def _append(bits: Word, flags: Any) -> Word:
    return bits >> uint64(REGISTER) | uint64(bits_of(flags)) << uint64(BLOCK - REGISTER)


@inline
def _colour(squares: Word) -> Word:
    return where(squares & DARK == EMPTY, LIGHT, DARK)


@inline
def _ends(free: Word, starts: Word, targets: Word, is_even: Any) -> Word:
    return where(is_even, attacks(starts) & free, starts) | targets & free


@inline
def _hop(free: Words, first: int, waves: OutWords) -> None:
    for at in range(0, _WAVES - BLOCK, REGISTER):
        store_whole(waves, at + BLOCK, attacks(_take(waves, at)) & _take(free, first + at % BLOCK))


@inline
def _meetings(waves: OutWords, at: int) -> tuple[Word, Word, Word, Any]:
    """Where the waves meet after 1, 3 and 5 moves, and whether one of them has stopped growing."""
    first, second = _take(waves, at + BLOCK), _take(waves, at + 2 * BLOCK)
    third = _take(waves, at + 3 * BLOCK)
    has_stopped = ((first ^ third) & DARK == EMPTY) | ((first ^ third) & LIGHT == EMPTY)
    return _take(waves, at) & first, first & second, second & third, has_stopped


@inline
def _gather(columns: Any, first: int, doubts: Word, left: OutWordTable, count: int) -> int:
    """Append to `left` the number and the columns of row `first + i`, for each bit i."""
    while doubts:
        row = first + int64(lowest_bit(doubts))
        doubts &= doubts - ONE
        left[0, uint64(count)] = row
        for index, column in enumerate(columns):
            left[index + 1, uint64(count)] = column[_index(column, row)]
        count += 1
    return count


@kernel
def can_reach(
    free: Words, starts: Words, targets: Words, k: Words, out: OutBytes, left: OutWordTable
) -> int:
    """Returns the number of rows that are left, or TOO_MANY. A k below 1 is left too.

    A meeting after 3 moves or more leaves a free square to bounce off, so it serves any later k.
    One after 1 move does not, as the start may be blocked.
    """
    count, waves = 0, scratch(_WAVES)
    for first in range(0, out.size, BLOCK):
        unusual = misses = open_ended = EMPTY
        for row in range(first, first + BLOCK, REGISTER):
            origins, moves = _take(starts, row), _take(k, row)
            colour, is_even = _colour(origins), moves & ONE == EMPTY
            goal = _take(targets, row) & (colour ^ where(is_even, EMPTY, FULL))
            store_whole(waves, row - first, _ends(_take(free, row), origins, goal, is_even))
            unusual = _append(unusual, (origins & ~colour != EMPTY) | ~(moves > 0))
        _hop(free, first, waves)
        for row in range(first, first + BLOCK, REGISTER):
            one, three, five, has_stopped = _meetings(waves, row - first)
            moves = _take(k, row)
            misses = _append(misses, where(moves > 4, five, where(moves > 2, three, one)) == EMPTY)
            open_ended = _append(open_ended, (moves > 6) & ~has_stopped)
        store_whole(out, first, where(flags_of(misses), 0, 1))
        doubts = misses & open_ended | unusual
        count = _gather((free, starts, targets, k), first, doubts, left, count)
        if 2 * count > first + SPARE:
            return TOO_MANY
    return count


@kernel
def distance(free: Words, starts: Words, targets: Words, out: OutBytes, left: OutWordTable) -> int:
    count, waves, first_moves = 0, scratch(_WAVES), scratch(BLOCK)
    for first in range(0, out.size, BLOCK):
        mixed = far = EMPTY
        for row in range(first, first + BLOCK, REGISTER):
            origins, goal = _take(starts, row), _take(targets, row)
            colour = _colour(origins)
            is_even = goal & ~colour == EMPTY
            store_whole(waves, row - first, _ends(_take(free, row), origins, goal, is_even))
            store_whole(first_moves, row - first, where(is_even, 2, 1))
            strays = origins & ~colour | where(is_even, EMPTY, goal & colour)
            mixed = _append(mixed, strays != EMPTY)
        _hop(free, first, waves)
        for row in range(first, first + BLOCK, REGISTER):
            one, three, five, has_stopped = _meetings(waves, row - first)
            is_missed = one | five == EMPTY
            moves = _take(first_moves, row) + where(one == EMPTY, where(three == EMPTY, 4, 2), 0)
            is_apart = _take(starts, row) & _take(targets, row) == EMPTY
            store_whole(out, row, where(is_apart, where(is_missed, FULL, moves), EMPTY))
            far = _append(far, is_missed & ~has_stopped)
        count = _gather((free, starts, targets), first, mixed | far, left, count)
        if 2 * count > first + SPARE:
            return TOO_MANY
    return count
