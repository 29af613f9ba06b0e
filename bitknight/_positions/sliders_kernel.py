"""What chess pieces attack, by Kogge-Stone fills, and the squares that `avoid` closes."""

from typing import Any, TypeAlias

from bitknight._core.knight_kernel import NOT_A, NOT_H, attacks
from bitknight._jit.bits import EMPTY, FULL
from bitknight._jit.jit import Word, inline, kernel
from bitknight._jit.simd import where

# The masks of a position, in order. Each is a column of `Positions`.
COLUMNS = "white", "black", "pawns", "knights", "bishops", "rooks", "queens", "kings"
WHITE, BLACK, PAWNS, KNIGHTS, BISHOPS, ROOKS, QUEENS, KINGS = range(len(COLUMNS))
Masks: TypeAlias = tuple[Word, Word, Word, Word, Word, Word, Word, Word]  # one position
AVOID = "none", "pawns", "attacks", "hanging"  # pickles hold the index, so add at the end
AVOID_NONE, AVOID_PAWNS, AVOID_ATTACKS, AVOID_HANGING = range(len(AVOID))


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
def _attacked_by(masks: Any, pieces: Word, empty: Word, are_white: bool) -> Word:
    """Every square that one of `pieces` attacks. They are all of one colour."""
    attacked = pawn_attacks(masks[PAWNS] & pieces, are_white)
    attacked |= attacks(masks[KNIGHTS] & pieces) | king_moves(masks[KINGS] & pieces)
    attacked |= rook_moves((masks[ROOKS] | masks[QUEENS]) & pieces, empty)
    return attacked | bishop_moves((masks[BISHOPS] | masks[QUEENS]) & pieces, empty)


@inline
def _cheaper(masks: Any, kind: int) -> Word:
    """The pieces of either colour that are worth less than `kind`, which must not be KINGS."""
    minor_pieces = where(kind >= ROOKS, masks[KNIGHTS] | masks[BISHOPS], EMPTY)
    return masks[PAWNS] | minor_pieces | where(kind == QUEENS, masks[ROOKS], EMPTY)


@inline
def fair_captures(masks: Any, enemy: Word, avoid: int, kind: int) -> Word:
    """The enemies that "hanging" lets the mover take, since they are worth at least as much."""
    return enemy & ~_cheaper(masks, kind) if avoid == AVOID_HANGING and kind != KINGS else EMPTY


@inline
def avoided(masks: Any, enemy: Word, empty: Word, is_white: bool, avoid: int, kind: int) -> Word:
    """The squares that the rule `avoid` closes to a mover of that colour and kind.

    A square hangs if a cheaper enemy attacks it, or if it is attacked and no friend defends it.

    `masks` is indexed by COLUMNS, and `kind` is one of its indices, from KNIGHTS to KINGS. `empty`
    must hold the mover's own square, so that the mover neither shields nor defends anything.
    """
    if avoid == AVOID_NONE:
        return EMPTY
    by_cheaper = pawn_attacks(masks[PAWNS] & enemy, not is_white)
    if avoid == AVOID_PAWNS:
        return by_cheaper
    attacked = _attacked_by(masks, enemy, empty, not is_white)
    if avoid == AVOID_ATTACKS or kind == KINGS:
        return attacked
    if kind >= ROOKS:
        by_cheaper = _attacked_by(masks, _cheaper(masks, kind) & enemy, empty, not is_white)
    friends = where(is_white, masks[WHITE], masks[BLACK]) & ~empty
    hanging = by_cheaper | attacked & ~_attacked_by(masks, friends, empty, is_white)
    return hanging & ~fair_captures(masks, enemy, avoid, kind)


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


@inline
def knight_view(masks: Any, knight: Word, is_white: bool, avoid: int) -> tuple[Word, Word]:
    """The free and the capturable squares. The knight is lifted off, so it shields nothing."""
    empty = ~(masks[WHITE] | masks[BLACK]) | knight
    enemy = where(is_white, masks[BLACK], masks[WHITE])
    safe = ~avoided(masks, enemy, empty, is_white, avoid, KNIGHTS)
    return empty & safe, enemy & ~masks[KINGS] & safe


@kernel
def view(masks: Masks, knight: Word, is_white: bool, avoid: int) -> tuple[Word, Word]:
    """`knight_view` for one position. The knight need not be in it."""
    return knight_view(masks, knight, is_white, avoid)
