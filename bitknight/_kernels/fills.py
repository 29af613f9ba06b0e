"""The squares that a knight may use in a chess position, by branch-free attack fills."""

from bitknight._kernels.frontier import EMPTY, FULL, NOT_A, NOT_H, ONE, attacks
from bitknight._kernels.jit import OutBytes, OutInts, OutWordTable, Word, WordTable, inline, kernel
from bitknight._kernels.lanes import count_bits, where

# The rows of a table of positions, which has a column for each position.
COLUMNS = "white", "black", "pawns", "knights", "bishops", "rooks", "queens", "kings"
WHITE, BLACK, PAWNS, KNIGHTS, BISHOPS, ROOKS, QUEENS, KINGS = range(len(COLUMNS))
AVOID = "none", "pawns", "attacks"
AVOID_NONE, AVOID_PAWNS, AVOID_ATTACKS = range(len(AVOID))


@inline
def _rays(sliders: Word, empty: Word, step: int, up_edge: Word, down_edge: Word) -> Word:
    """Attacks along one line, both ways, up to the first piece. The edge masks stop wrapping."""
    up = down = sliders
    open_up, open_down = empty & up_edge, empty & down_edge
    for doubling in range(3):
        span = step << doubling
        up |= open_up & up << span
        down |= open_down & down >> span
        open_up &= open_up << span
        open_down &= open_down >> span
    return up << step & up_edge | down >> step & down_edge


@inline
def _beside(squares: Word) -> Word:
    return squares << 1 & NOT_A | squares >> 1 & NOT_H


@inline
def _view(
    table: WordTable, row: int, knight: Word, is_white: bool, avoid: int
) -> tuple[Word, Word]:
    """The free and the capturable squares. The knight is lifted off, so it shields nothing."""
    empty = ~(table[WHITE, row] | table[BLACK, row]) | knight
    enemy = where(is_white, table[BLACK, row], table[WHITE, row])
    danger = EMPTY
    if avoid >= AVOID_PAWNS:
        beside_pawns = _beside(table[PAWNS, row] & enemy)
        danger = where(is_white, beside_pawns >> 8, beside_pawns << 8)
    if avoid == AVOID_ATTACKS:
        kings = table[KINGS, row] & enemy
        wide_kings = kings | _beside(kings)
        straight = (table[ROOKS, row] | table[QUEENS, row]) & enemy
        diagonal = (table[BISHOPS, row] | table[QUEENS, row]) & enemy
        danger |= attacks(table[KNIGHTS, row] & enemy)
        danger |= _beside(kings) | wide_kings << 8 | wide_kings >> 8
        danger |= _rays(straight, empty, 1, NOT_A, NOT_H) | _rays(straight, empty, 8, FULL, FULL)
        danger |= _rays(diagonal, empty, 9, NOT_A, NOT_H) | _rays(diagonal, empty, 7, NOT_H, NOT_A)
    return empty & ~danger, enemy & ~table[KINGS, row] & ~danger


@kernel
def view(table: WordTable, knight: Word, is_white: bool, avoid: int, out: OutWordTable) -> None:
    """For the first position, and a knight that need not be in it."""
    out[0, 0], out[1, 0] = _view(table, 0, knight, is_white, avoid)


@kernel
def count_knights(table: WordTable) -> int:
    total = 0
    for row in range(table.shape[1]):
        total += count_bits(table[KNIGHTS, row])
    return total


@kernel
def each_knight(
    table: WordTable,
    avoid: int,
    first: int,
    last: int,
    at: int,
    rows: OutInts,
    colours: OutBytes,
    masks: OutWordTable,
) -> int:
    """Write the knights of positions `first` to `last` from index `at` on. Returns the next index.

    The three rows of `masks` take the starts, the free squares and the capturable ones.
    """
    for row in range(first, last):
        knights = table[KNIGHTS, row]
        while knights:
            knight = knights & ~(knights - ONE)
            knights ^= knight
            is_white = table[WHITE, row] & knight != EMPTY
            rows[at], colours[at], masks[0, at] = row, is_white, knight
            masks[1, at], masks[2, at] = _view(table, row, knight, is_white, avoid)
            at += 1
    return at
