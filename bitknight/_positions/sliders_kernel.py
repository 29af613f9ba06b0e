"""What chess pieces attack, by Kogge-Stone fills, and pins."""

from typing import Any, TypeAlias

from bitknight._core.knight_kernel import NOT_A, NOT_H, attacks
from bitknight._jit.bits import EMPTY, FULL
from bitknight._jit.jit import Word, inline
from bitknight._jit.simd import where

# The masks of a position, in order. Each is a column of `Positions`.
COLUMNS = "white", "black", "pawns", "knights", "bishops", "rooks", "queens", "kings"
WHITE, BLACK, PAWNS, KNIGHTS, BISHOPS, ROOKS, QUEENS, KINGS = range(len(COLUMNS))
Masks: TypeAlias = tuple[Word, Word, Word, Word, Word, Word, Word, Word]  # one position


@inline
def _rays(sliders: Word, empty: Word, step: int, up_edge: Word, down_edge: Word) -> Word:
    """Sliding attacks in the directions +step and -step, up to and including the first piece.

    Each edge mask leaves out the file onto which a shift in its direction would wrap.
    """
    up = down = sliders
    open_up = empty & up_edge
    open_down = empty & down_edge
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
def king_moves(kings: Word) -> Word:
    wide = kings | _beside(kings)
    return _beside(kings) | wide << 8 | wide >> 8


@inline
def rook_moves(rooks: Word, empty: Word) -> Word:
    return _rays(rooks, empty, 1, NOT_A, NOT_H) | _rays(rooks, empty, 8, FULL, FULL)


@inline
def bishop_moves(bishops: Word, empty: Word) -> Word:
    return _rays(bishops, empty, 9, NOT_A, NOT_H) | _rays(bishops, empty, 7, NOT_H, NOT_A)


@inline
def pawn_attacks(pawns: Word, are_white: bool) -> Word:
    beside = _beside(pawns)
    return where(are_white, beside << 8, beside >> 8)


@inline
def attacked_by(masks: Any, pieces: Word, empty: Word, are_white: bool) -> Word:
    """Every square that one of `pieces` attacks. They are all of one colour."""
    attacked = pawn_attacks(masks[PAWNS] & pieces, are_white)
    attacked |= attacks(masks[KNIGHTS] & pieces) | king_moves(masks[KINGS] & pieces)
    attacked |= rook_moves((masks[ROOKS] | masks[QUEENS]) & pieces, empty)
    return attacked | bishop_moves((masks[BISHOPS] | masks[QUEENS]) & pieces, empty)


@inline
def is_pinned(masks: Any, piece: Word, is_white: bool) -> bool:
    """Whether the piece is pinned: its rays along one line hit its king and an enemy slider."""
    empty = ~(masks[WHITE] | masks[BLACK])
    enemy = where(is_white, masks[BLACK], masks[WHITE])
    kings = masks[KINGS] & ~enemy
    rooks = (masks[ROOKS] | masks[QUEENS]) & enemy
    bishops = (masks[BISHOPS] | masks[QUEENS]) & enemy
    return bool(
        _meets_both(_rays(piece, empty, 1, NOT_A, NOT_H), kings, rooks)
        | _meets_both(_rays(piece, empty, 8, FULL, FULL), kings, rooks)
        | _meets_both(_rays(piece, empty, 9, NOT_A, NOT_H), kings, bishops)
        | _meets_both(_rays(piece, empty, 7, NOT_H, NOT_A), kings, bishops)
    )


@inline
def _meets_both(line: Word, some: Word, others: Word) -> bool:
    return bool((line & some != EMPTY) & (line & others != EMPTY))
