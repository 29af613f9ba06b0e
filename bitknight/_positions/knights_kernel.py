"""Listing the knights of a table of positions, and their pins, threats, forks and outposts."""

import numpy as np

from bitknight._core.knight_kernel import attacks
from bitknight._jit.bits import EMPTY, ONE, count_bits, lowest_bit
from bitknight._jit.jit import (
    Bytes,
    Ints,
    OutBytes,
    OutInts,
    OutWords,
    OutWordTable,
    Words,
    WordTable,
    kernel,
)
from bitknight._positions import exchange_kernel
from bitknight._positions.avoid_kernel import knight_view
from bitknight._positions.sliders_kernel import BLACK, KNIGHTS, WHITE, is_pinned, pawn_attacks

STARTS, FREE, CAPTURABLE = range(3)  # the rows of `masks` in `list_knights`
_RANKS_3_TO_5 = np.uint64(0xFFFFFF << 16)
_RANKS_4_TO_6 = np.uint64(0xFFFFFF << 24)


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
    """Append the knights of positions `first` to `last`, from index `count`. Returns the total."""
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
def pins(table: WordTable, rows: Ints, colours: Bytes, starts: Words, flags: OutBytes) -> None:
    for knight in range(rows.size):
        flags[knight] = is_pinned(table[:, rows[knight]], starts[knight], colours[knight] != 0)


@kernel
def drop_losing(
    table: WordTable, rows: Ints, colours: Bytes, starts: Words, squares: OutWords
) -> None:
    """Clear from each knight's `squares` those where it would lose material by the exchange."""
    for knight in range(rows.size):
        masks = table[:, rows[knight]]
        occupied = (masks[WHITE] | masks[BLACK]) ^ starts[knight]
        enemy = masks[BLACK if colours[knight] else WHITE]
        squares[knight] ^= exchange_kernel.losing(
            masks, squares[knight], occupied, enemy, KNIGHTS, enemy
        )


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


@kernel
def outposts(pawns: OutWords, enemy_pawns: Words, colours: Bytes) -> None:
    """Replace each mask of a side's pawns by that of its outposts."""
    for row in range(pawns.size):
        is_white = colours[row] != 0
        # A square is contested if an enemy pawn attacks it now, or would after advancing.
        contested = pawn_attacks(enemy_pawns[row], not is_white)
        for span in (8, 16, 32):
            contested |= contested >> span if is_white else contested << span
        ranks = _RANKS_4_TO_6 if is_white else _RANKS_3_TO_5
        pawns[row] = pawn_attacks(pawns[row], is_white) & ranks & ~contested
