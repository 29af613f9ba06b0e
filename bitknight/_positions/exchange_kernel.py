"""Static exchange evaluation, by the swap algorithm of chess engines.

The mover stands on a square, and the enemy is to move. The sides capture there in turn, each with
its cheapest attacker, and each may stop. Pins and promotions play no part. `losing` plays that out
square by square. `triage` first settles all but about two squares of a real position at once.

`masks` is a position, and `kind` is the mover's. `occupied` leaves out the square that the mover
came from. If the mover takes one of `victims`, that piece counts in its favour.
"""

from typing import Any

import numpy as np
from numba import uint64

from bitknight._core.knight_kernel import attacks
from bitknight._jit.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._jit.jit import Word, inline
from bitknight._jit.memory import load_whole, scratch
from bitknight._jit.simd import lane, splat, where
from bitknight._positions.sliders_kernel import (
    BISHOPS,
    BLACK,
    KINGS,
    KNIGHTS,
    PAWNS,
    QUEENS,
    ROOKS,
    WHITE,
    bishop_moves,
    king_moves,
    pawn_attacks,
    rook_moves,
)

# Indexed by kind of piece. A king is worth more than a board full of queens.
WORTH = np.array([0] * PAWNS + [1, 3, 3, 5, 9, 1000], np.int64)

_SQUARES = ONE << np.arange(64, dtype=np.uint64)
_KNIGHT_MOVES = attacks(_SQUARES)
_KING_MOVES = king_moves(_SQUARES)


def _lines(file_step: int, rank_step: int) -> Any:
    """For each square, the mask of the other squares on its line in that direction."""
    rank, file = np.divmod(np.arange(64, dtype=np.int64), 8)
    line = rank * file_step - file * rank_step
    return np.bitwise_or.reduce(_SQUARES * (line[:, None] == line), axis=1) ^ _SQUARES


_LINES = _lines(1, 0), _lines(0, 1), _lines(1, 1), _lines(1, -1)
_ROOK_LINES = _LINES[0] | _LINES[1]
_BISHOP_LINES = _LINES[2] | _LINES[3]
# For two squares, those between them: the part of their shared line that lies between their bits.
_BETWEEN = np.bitwise_or.reduce([line[:, None] & line for line in _LINES])
_BETWEEN &= (_SQUARES[:, None] - ONE) ^ (_SQUARES - ONE)


@inline
def _next_capturer(masks: Any, square: Word, pieces: Word, occupied: Word) -> tuple[Word, int]:
    """The cheapest of `pieces` with a clear line to the square, or EMPTY; and its worth.

    A knight goes before a bishop, and of two like pieces the one on the lower square goes first.
    """
    pieces &= occupied
    for kind in range(PAWNS, KINGS + 1):
        alike = masks[kind] & pieces
        while alike:
            if not _BETWEEN[lowest_bit(square), lowest_bit(alike)] & occupied:
                return ONE << lowest_bit(alike), WORTH[kind]
            alike &= alike - ONE
    return EMPTY, 0


@inline
def _worth_on(masks: Any, square: Word) -> Any:
    kind = PAWNS
    while not masks[kind] & square:
        kind += 1
    return WORTH[kind]


@inline
def _loses(masks: Any, square: Word, occupied: Word, enemy: Word, kind: int, victims: Word) -> bool:
    """Whether the enemy wins material on the square, so that the mover's balance ends below 0."""
    at = lowest_bit(square)
    pawns = pawn_attacks(square, False) & masks[WHITE] | pawn_attacks(square, True) & masks[BLACK]
    aimed = pawns & masks[PAWNS]  # the pieces that would attack the square on an empty board
    aimed |= _KNIGHT_MOVES[at] & masks[KNIGHTS] | _KING_MOVES[at] & masks[KINGS]
    aimed |= _BISHOP_LINES[at] & (masks[BISHOPS] | masks[QUEENS])
    aimed |= _ROOK_LINES[at] & (masks[ROOKS] | masks[QUEENS])
    balance = _worth_on(masks, square) if square & victims else 0
    at_stake = WORTH[uint64(kind)]
    side = enemy  # the side to capture. It loses the exchange if it cannot, or if that is no help
    while True:
        is_enemy = side == enemy
        balance += -at_stake if is_enemy else at_stake
        is_futile = balance >= 0 if is_enemy else balance < 0  # even if nothing takes back
        if is_futile:
            return not is_enemy
        capturer, worth = _next_capturer(masks, square, aimed & side, occupied)
        if not capturer:
            return not is_enemy
        if at_stake == WORTH[KINGS]:  # nothing makes up for a king, not even the other king
            return bool(is_enemy)
        at_stake = worth
        occupied ^= capturer
        side = ~side


@inline
def losing(
    masks: Any, squares: Word, occupied: Word, enemy: Word, kind: int, victims: Word
) -> Word:
    """Those of `squares` on which the enemy wins material."""
    found = EMPTY
    while squares:
        square = squares & ~(squares - ONE)
        squares ^= square
        if _loses(masks, square, occupied, enemy, kind, victims):
            found |= square
    return found


@inline
def _x_rays(
    sliders: Word, enemy: Word, occupied: Word, is_diagonal: bool
) -> tuple[Word, Word, Word]:
    """What the enemy's sliders attack, what two of them may attack, and what the friendly ones do.

    A ray passes through the other sliders, since they capture before it does. One vector fill has a
    lane for each of the first two enemies, one for the other enemies, and one for the friends.
    """
    groups = scratch(4)
    others = sliders & enemy
    for group in range(2):
        groups[group] = others & ~(others - ONE)
        others &= others - ONE
    groups[2] = others
    groups[3] = sliders & ~enemy
    pieces = load_whole(groups, 0, 4)
    passable = splat(~occupied | sliders, 4)
    hit = bishop_moves(pieces, passable) if is_diagonal else rook_moves(pieces, passable)
    first, second, third = lane(hit, 0), lane(hit, 1), lane(hit, 2)
    twice = first & second | third & where(others & others - ONE != EMPTY, FULL, first | second)
    return first | second | third, twice, lane(hit, 3)


@inline
def triage(masks: Any, occupied: Word, enemy: Word, is_white: bool) -> tuple[Word, Word]:
    """The squares that are attacked and not defended, and those that only a swap can settle.

    Any other square has no attacker, or only one and a friend that takes back. So the mover is safe
    there unless that attacker is cheaper. The caller handles those, so pawns are left out.
    """
    friends = occupied & ~enemy
    bishops = (masks[BISHOPS] | masks[QUEENS]) & occupied
    rooks = (masks[ROOKS] | masks[QUEENS]) & occupied
    diagonal, twice, defended = _x_rays(bishops, enemy, occupied, True)
    straight, straight_twice, straight_defended = _x_rays(rooks, enemy, occupied, False)
    attacked = diagonal | straight
    twice |= straight_twice | diagonal & straight
    knights = masks[KNIGHTS] & enemy
    while knights:
        hit = _KNIGHT_MOVES[lowest_bit(knights)]
        knights &= knights - ONE
        twice |= attacked & hit
        attacked |= hit
    kings = masks[KINGS]
    by_king = king_moves(kings & enemy)
    twice |= attacked & by_king
    attacked |= by_king

    pawns = masks[PAWNS] & friends
    defended |= straight_defended | attacks(masks[KNIGHTS] & friends)
    defended |= pawn_attacks(pawns, is_white) | king_moves(kings & friends)

    # A friendly pawn that takes back uncovers an enemy diagonal that hits it from behind.
    from_behind = diagonal & pawn_attacks(diagonal | bishops & enemy, is_white)
    twice |= pawn_attacks(pawns & from_behind, is_white)
    # A slider may attack through a king in check, so that king's neighbours need a swap.
    near_kings = king_moves(kings & (friends & attacked | enemy & defended))
    doubtful = attacked & (twice & defended | near_kings)
    return attacked & ~defended & ~doubtful, doubtful
