"""Listing the knights of a table of positions, and the squares that each would like to reach."""

from bitknight._kernels.bitboard.knight import attacks
from bitknight._kernels.bitboard.sliders import KNIGHTS, WHITE, knight_view
from bitknight._kernels.runtime.bits import EMPTY, ONE, count_bits, lowest_bit
from bitknight._kernels.runtime.jit import (
    OutBytes,
    OutInts,
    OutWords,
    OutWordTable,
    WordTable,
    kernel,
)

STARTS, FREE, CAPTURABLE = range(3)  # the rows of `masks` in `list_knights`


@kernel
def count_knights(table: WordTable) -> int:
    total = 0
    for row in range(table.shape[1]):
        total += count_bits(table[KNIGHTS, row])
    return total


@kernel
def list_knights(
    table: WordTable,
    avoid: int,
    first: int,
    last: int,
    count: int,
    rows: OutInts,
    colours: OutBytes,
    masks: OutWordTable,
) -> int:
    """Add the knights of positions `first` to `last` to the `count` so far. Returns the total."""
    for row in range(first, last):
        knights = table[KNIGHTS, row]
        while knights:
            knight = ONE << lowest_bit(knights)
            knights ^= knight
            is_white = table[WHITE, row] & knight != EMPTY
            free, capturable = knight_view(table[:, row], knight, is_white, avoid)
            rows[count] = row
            colours[count] = is_white
            masks[STARTS, count] = knight
            masks[FREE, count] = free
            masks[CAPTURABLE, count] = capturable
            count += 1
    return count


@kernel
def forks(masks: OutWords) -> None:
    """Replace each mask by the squares from which a knight attacks two or more of it."""
    for row in range(masks.size):
        once = twice = EMPTY
        victims = masks[row]
        while victims:
            hops = attacks(ONE << lowest_bit(victims))
            victims &= victims - ONE
            twice |= once & hops
            once |= hops
        masks[row] = twice
