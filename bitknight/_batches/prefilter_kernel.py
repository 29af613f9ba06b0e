"""A first pass over columns of boards, which resolves most rows in four hops and with no branch.

It is a bidirectional BFS in one word, and a *hop* is one move of that word's knights. A frontier
has one colour, and an odd route ends on the other, so one word holds the frontiers of both ends.
For an even route, the start hops once first.

The two sides have met after 2i + 1 moves if hop i + 1 lands on the word of hop i. There is no route
once either colour repeats itself. The unresolved rows, which have long routes or ends of both
colours, are listed for the full search.

Each phase is a short loop over a block of rows, with its results in memory. The processor can
overlap the iterations of such a loop, but not one long dependency chain of hops.
"""

from typing import Any

from numba import int64, uint64

from bitknight._core.knight_kernel import DARK, LIGHT, attacks
from bitknight._jit.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._jit.jit import OutBytes, OutWords, OutWordTable, Word, Words, inline, kernel
from bitknight._jit.memory import load_whole, prefetch, scratch, store_whole
from bitknight._jit.simd import bits_of, flags_of, where

LANES = 8  # two AVX2 registers, which share the cost of a loop's bookkeeping
BLOCK = 64  # a row for each bit of a word. A value that all rows share is repeated this many times
TOO_MANY = -1  # most rows are unresolved, so the pass does not pay
SPARE_ROWS = 2 * BLOCK  # the list of unresolved rows must hold half of all rows, and this many more

FRONTIER_WORDS = 4 * BLOCK  # the ends of a block's rows, and then their three hops
_PREFETCH_ROWS = 2 * BLOCK


@inline
def _index(column: Words, row: int) -> Word:
    return uint64(row) & where(column.size == BLOCK, BLOCK - 1, FULL)


@inline
def take(column: Words, row: int) -> Any:
    return load_whole(column, _index(column, row), LANES)


@inline
def append_flags(bits: Word, flags: Any) -> Word:
    """Shift LANES flags into the top of `bits`. After a whole block, bit i is for row i."""
    return bits >> uint64(LANES) | uint64(bits_of(flags)) << uint64(BLOCK - LANES)


@inline
def colour_of(squares: Word) -> Word:
    """All the squares of the colour of `squares`; the dark ones if it has both colours."""
    return where(squares & DARK == EMPTY, LIGHT, DARK)


@inline
def both_ends(free: Word, starts: Word, targets: Word, is_even: Any) -> Word:
    return where(is_even, attacks(starts) & free, starts) | targets & free


@inline
def hop_three_times(columns: Any, first: int, frontiers: OutWords) -> None:
    """Write the three frontiers that follow the ends, and prefetch a later block's input."""
    free = columns[0]
    for at in range(0, BLOCK, LANES):
        for column in columns:
            prefetch(column, first + _PREFETCH_ROWS + at)
        landings = attacks(load_whole(frontiers, at, LANES))
        store_whole(frontiers, at + BLOCK, landings & take(free, first + at))
    for at in range(BLOCK, 3 * BLOCK, LANES):
        landings = attacks(load_whole(frontiers, at, LANES))
        store_whole(frontiers, at + BLOCK, landings & take(free, first + at % BLOCK))


@inline
def meetings(frontiers: OutWords, at: int) -> tuple[Word, Word, Word, Any]:
    """Where the sides meet after 1, 3 and 5 moves, and whether either has stopped growing."""
    ends = load_whole(frontiers, at, LANES)
    first = load_whole(frontiers, at + BLOCK, LANES)
    second = load_whole(frontiers, at + 2 * BLOCK, LANES)
    third = load_whole(frontiers, at + 3 * BLOCK, LANES)
    growth = first ^ third
    has_stopped = (growth & DARK == EMPTY) | (growth & LIGHT == EMPTY)
    return ends & first, first & second, second & third, has_stopped


@inline
def list_rows(columns: Any, first: int, rows: Word, unresolved: OutWordTable, count: int) -> int:
    """For each bit i of `rows`, list the number and the arguments of row `first + i`."""
    while rows:
        row = first + int64(lowest_bit(rows))
        rows &= rows - ONE
        unresolved[0, uint64(count)] = row
        for index, column in enumerate(columns):
            unresolved[index + 1, uint64(count)] = column[_index(column, row)]
        count += 1
    return count


@kernel
def can_reach(
    free: Words, starts: Words, targets: Words, k: Words, out: OutBytes, unresolved: OutWordTable
) -> int:
    """Returns the number of unresolved rows, or TOO_MANY. A k below 1 is unresolved too.

    A meeting after 3 or more moves answers every later k of its parity, because the route has a
    bounce. A meeting after 1 move does not, as the start may be blocked.
    """
    columns = free, starts, targets, k
    frontiers = scratch(FRONTIER_WORDS)
    count = 0
    for first in range(0, out.size, BLOCK):
        # Put both ends in one word, less the targets of the wrong colour.
        unsuited = EMPTY
        for row in range(first, first + BLOCK, LANES):
            origins = take(starts, row)
            moves = take(k, row)
            colour = colour_of(origins)
            is_even = moves & ONE == EMPTY
            goal = take(targets, row) & (colour ^ where(is_even, EMPTY, FULL))
            ends = both_ends(take(free, row), origins, goal, is_even)
            store_whole(frontiers, row - first, ends)
            unsuited = append_flags(unsuited, (origins & ~colour != EMPTY) | ~(moves > 0))

        hop_three_times(columns, first, frontiers)

        # Take the latest meeting that k allows.
        missed = may_meet_later = EMPTY
        for row in range(first, first + BLOCK, LANES):
            one, three, five, has_stopped = meetings(frontiers, row - first)
            moves = take(k, row)
            missed = append_flags(
                missed, where(moves > 4, five, where(moves > 2, three, one)) == EMPTY
            )
            may_meet_later = append_flags(may_meet_later, (moves > 6) & ~has_stopped)
        store_whole(out, first, where(flags_of(missed), 0, 1))

        count = list_rows(columns, first, missed & may_meet_later | unsuited, unresolved, count)
        if 2 * count > first + SPARE_ROWS:
            return TOO_MANY
    return count


@kernel
def distance(
    free: Words, starts: Words, targets: Words, out: OutBytes, unresolved: OutWordTable
) -> int:
    """Returns the number of unresolved rows, or TOO_MANY."""
    columns = free, starts, targets
    frontiers = scratch(FRONTIER_WORDS)
    least_moves = scratch(BLOCK)
    count = 0
    for first in range(0, out.size, BLOCK):
        # Put both ends in one word. Their colours say whether the distance is even.
        unsuited = EMPTY
        for row in range(first, first + BLOCK, LANES):
            origins = take(starts, row)
            goal = take(targets, row)
            colour = colour_of(origins)
            is_even = goal & ~colour == EMPTY
            ends = both_ends(take(free, row), origins, goal, is_even)
            store_whole(frontiers, row - first, ends)
            store_whole(least_moves, row - first, where(is_even, 2, 1))
            off_colour = origins & ~colour | where(is_even, EMPTY, goal & colour)
            unsuited = append_flags(unsuited, off_colour != EMPTY)

        hop_three_times(columns, first, frontiers)

        # Take the earliest meeting.
        may_meet_later = EMPTY
        for row in range(first, first + BLOCK, LANES):
            one, three, five, has_stopped = meetings(frontiers, row - first)
            is_missed = one | five == EMPTY
            more_moves = where(one == EMPTY, where(three == EMPTY, 4, 2), 0)
            moves = load_whole(least_moves, row - first, LANES) + more_moves
            is_apart = take(starts, row) & take(targets, row) == EMPTY
            store_whole(out, row, where(is_apart, where(is_missed, FULL, moves), EMPTY))
            may_meet_later = append_flags(may_meet_later, is_missed & ~has_stopped)

        count = list_rows(columns, first, unsuited | may_meet_later, unresolved, count)
        if 2 * count > first + SPARE_ROWS:
            return TOO_MANY
    return count
