"""The squares that each rule of `avoid` closes to the mover, which is the one piece that travels.

`masks` is a position, indexed by COLUMNS. `kind` is the mover's, from KNIGHTS to KINGS. `empty`
includes the mover's own square, so that the mover neither shields nor defends anything.

A *trade* is a capture on a square that would otherwise be closed. It is allowed because what it
wins makes up for the loss of the mover.
"""

from typing import Any

from bitknight._jit.bits import EMPTY, FULL
from bitknight._jit.jit import Word, inline, kernel
from bitknight._jit.simd import where
from bitknight._positions import exchange_kernel
from bitknight._positions.sliders_kernel import (
    BISHOPS,
    BLACK,
    KINGS,
    KNIGHTS,
    PAWNS,
    QUEENS,
    ROOKS,
    WHITE,
    Masks,
    attacked_by,
    pawn_attacks,
)

AVOID = "none", "pawns", "attacks", "hanging", "exchange"  # pickles hold the index: add at the end
AVOID_NONE, AVOID_PAWNS, AVOID_ATTACKS, AVOID_HANGING, AVOID_EXCHANGE = range(len(AVOID))


@inline
def _cheaper(masks: Any, kind: int) -> Word:
    """The pieces of either colour that are worth less than `kind`, which must not be KINGS."""
    minor_pieces = where(kind >= ROOKS, masks[KNIGHTS] | masks[BISHOPS], EMPTY)
    return masks[PAWNS] | minor_pieces | where(kind == QUEENS, masks[ROOKS], EMPTY)


@inline
def weighs_material(avoid: int) -> bool:
    """Whether the rule counts defenders and the worth of pieces, and so allows some trades."""
    return avoid in (AVOID_HANGING, AVOID_EXCHANGE)


@inline
def trades(masks: Any, enemy: Word, avoid: int, kind: int) -> Word:
    """The enemies whose capture may be a trade. For "hanging", those worth at least the mover."""
    if not weighs_material(avoid) or kind == KINGS:
        return EMPTY
    return enemy if avoid == AVOID_EXCHANGE else enemy & ~_cheaper(masks, kind)


@inline
def avoided(
    masks: Any, enemy: Word, empty: Word, is_white: bool, avoid: int, kind: int, ends: Word
) -> Word:
    """The squares that the rule `avoid` closes to a mover of that colour and kind.

    `ends` is the squares on which its route would end. "exchange" allows a trade only there.
    """
    if avoid == AVOID_NONE:
        return EMPTY
    by_cheaper = pawn_attacks(masks[PAWNS] & enemy, not is_white)
    if avoid == AVOID_PAWNS:
        return by_cheaper
    if avoid == AVOID_ATTACKS or kind == KINGS:
        return attacked_by(masks, enemy, empty, not is_white)
    cheaper = _cheaper(masks, kind) & enemy
    if kind >= ROOKS:
        by_cheaper = attacked_by(masks, cheaper, empty, not is_white)
    if avoid == AVOID_HANGING:
        attacked = attacked_by(masks, enemy, empty, not is_white)
        defended = attacked_by(masks, ~(empty | enemy), empty, is_white)
        return (by_cheaper | attacked & ~defended) & ~trades(masks, enemy, avoid, kind)
    victims = enemy & ends
    undefended, doubtful = exchange_kernel.triage(masks, ~empty, enemy, is_white)
    doubtful &= ~by_cheaper
    if kind >= ROOKS:  # the victim and the recaptured attacker may repay the mover
        doubtful |= by_cheaper & victims
    fair = victims & ~cheaper  # these pay for the mover, whatever follows
    doubtful &= (empty | enemy) & ~fair
    closed = (by_cheaper | undefended) & ~doubtful & ~fair
    return closed | exchange_kernel.losing(masks, doubtful, ~empty, enemy, kind, victims)


@inline
def knight_view(masks: Any, knight: Word, is_white: bool, avoid: int) -> tuple[Word, Word]:
    """The free and the capturable squares. A knight's route ends with any capture."""
    empty = ~(masks[WHITE] | masks[BLACK]) | knight
    enemy = where(is_white, masks[BLACK], masks[WHITE])
    safe = ~avoided(masks, enemy, empty, is_white, avoid, KNIGHTS, FULL)
    return empty & safe, enemy & ~masks[KINGS] & safe


@kernel
def view(masks: Masks, knight: Word, is_white: bool, avoid: int) -> tuple[Word, Word]:
    """`knight_view` for one position. The knight need not be in it."""
    return knight_view(masks, knight, is_white, avoid)
