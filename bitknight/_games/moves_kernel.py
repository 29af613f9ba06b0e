"""Playing one move, if it is legal.

No list of moves is made. The pieces that could make the move are found by looking back from its
target, and each is then tested for leaving its king attacked.
"""

import numpy as np
from numba import int64, uint64

from bitknight._core.knight_kernel import FILE_A, attacks
from bitknight._jit.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._jit.jit import OutWords, Word, inline, subroutine
from bitknight._jit.simd import where
from bitknight._positions.sliders_kernel import (
    BISHOPS,
    BLACK,
    COLUMNS,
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

# A state is a position's eight masks, and then the other fields of its FEN. TURN is WHITE or BLACK.
# CASTLING is the mask of the rooks that may castle, which serves Chess960 too. EN_PASSANT is the
# mask of the square that a pawn has just passed.
TURN, CASTLING, EN_PASSANT, CLOCK, MOVE_NUMBER, STATE_WORDS = range(len(COLUMNS), len(COLUMNS) + 6)

# A move is packed into an integer, a byte for each field. These constants are the fields' shifts.
# A written move holds what the notation says. A file or a rank counts from 1, a piece is its index
# in COLUMNS, and 0 means that the notation does not give it.
TARGET, FROM_FILE, FROM_RANK, PIECE, PROMOTION = 0, 8, 16, 24, 32
# A played move has a TARGET, an ORIGIN and a PROMOTION. Castling is the king's move, and also has
# the square that its rook left, counted from 1.
ORIGIN, CASTLED_ROOK = 8, 16
# These codes can stand in place of a packed move, which is never negative.
NO_MOVE, NULL_MOVE, SHORT_CASTLING, LONG_CASTLING, AMBIGUOUS = range(-1, -6, -1)

RANK_1 = np.uint64(0xFF)
RANK_8 = RANK_1 << np.uint64(56)
_RANKS_1_TO_4 = FULL >> np.uint64(32)
_FILE_C, _FILE_D, _FILE_E, _FILE_F, _FILE_G = (FILE_A << np.uint64(file) for file in range(2, 7))


@inline
def field(move: int, shift: int) -> int:
    return move >> shift & 0xFF


@inline
def play(state: OutWords, written: int) -> int:
    """Make a written move, and return it as a played one. Or else return NO_MOVE or AMBIGUOUS."""
    if written == NULL_MOVE:
        _end_turn(state, EMPTY, False)
        return NULL_MOVE
    rook = _castling_rook(state, written)
    if rook:
        return _castle(state, rook)
    if written < 0:
        return NO_MOVE
    origins = legal_origins(state, _candidates(state, written), _target(written))
    if not origins or origins & (origins - ONE):
        return AMBIGUOUS if origins else NO_MOVE
    return _move(state, origins, _target(written), field(written, PROMOTION))


@inline
def _target(written: int) -> Word:
    return ONE << uint64(field(written, TARGET))


@inline
def _friends(state: OutWords) -> Word:
    return state[state[TURN]]


@inline
def _enemies(state: OutWords) -> Word:
    return state[state[TURN] ^ ONE]


@inline
def _behind(state: OutWords, squares: Word) -> Word:
    """The squares shifted one rank toward the back rank of the side to move."""
    return where(state[TURN] == WHITE, squares >> 8, squares << 8)


@inline
def _back_rank(state: OutWords) -> Word:
    return where(state[TURN] == WHITE, RANK_1, RANK_8)


@inline
def _named_origins(written: int) -> Word:
    file = field(written, FROM_FILE)
    rank = field(written, FROM_RANK)
    files = FILE_A << uint64(file - 1) if file else FULL
    ranks = RANK_1 << uint64(8 * rank - 8) if rank else FULL
    return files & ranks


@subroutine
def _attackers(state: OutWords, squares: Word, empty: Word) -> Word:
    """The pieces of either colour, pawns apart, that attack one of `squares`."""
    found = attacks(squares) & state[KNIGHTS] | king_moves(squares) & state[KINGS]
    found |= rook_moves(squares, empty) & (state[ROOKS] | state[QUEENS])
    return found | bishop_moves(squares, empty) & (state[BISHOPS] | state[QUEENS])


@inline
def _is_attacked(state: OutWords, squares: Word, enemies: Word, empty: Word) -> bool:
    pawns = pawn_attacks(squares, state[TURN] == WHITE) & state[PAWNS]
    return bool((pawns | _attackers(state, squares, empty)) & enemies)


@inline
def _candidates(state: OutWords, written: int) -> Word:
    """The pieces that fit the written move, and could make it if none were pinned."""
    target = _target(written)
    empty = ~(state[WHITE] | state[BLACK])
    named = _named_origins(written) & _friends(state)
    piece = field(written, PIECE)
    if target & _friends(state):
        return EMPTY
    if piece:
        return _attackers(state, target, empty) & state[piece] & named
    if field(written, FROM_FILE) and field(written, FROM_RANK) and named & ~state[PAWNS]:
        return _attackers(state, target, empty) & named  # as in g1f3, which names no piece

    pawns = EMPTY
    if field(written, FROM_FILE) and target & (_enemies(state) | state[EN_PASSANT]):
        pawns = pawn_attacks(target, state[TURN] != WHITE)
    step = _behind(state, target & empty)
    own_half = where(state[TURN] == WHITE, _RANKS_1_TO_4, ~_RANKS_1_TO_4)
    pawns |= step | _behind(state, _behind(state, target & empty & own_half) & empty)
    return pawns & state[PAWNS] & named


@inline
def _victim(state: OutWords, origin: Word, target: Word) -> Word:
    """The square of the piece that the move takes, if it takes one."""
    is_en_passant = origin & state[PAWNS] != EMPTY and target == state[EN_PASSANT]
    return where(is_en_passant, _behind(state, target), target) & _enemies(state)


@inline
def legal_origins(state: OutWords, candidates: Word, target: Word) -> Word:
    """Those of the candidates whose move to `target` leaves no king of their own attacked."""
    legal = EMPTY
    while candidates:
        origin = ONE << lowest_bit(candidates)
        candidates ^= origin
        victim = _victim(state, origin, target)
        kings = state[KINGS] & _friends(state)
        kings ^= where(kings & origin != EMPTY, origin | target, EMPTY)
        empty = (~(state[WHITE] | state[BLACK]) | origin | victim) & ~target
        if not _is_attacked(state, kings, _enemies(state) & ~victim, empty):
            legal |= origin
    return legal


@inline
def _move(state: OutWords, origin: Word, target: Word, promotion: int) -> int:
    is_pawn = origin & state[PAWNS] != EMPTY
    promotes = is_pawn and target & (RANK_1 | RANK_8) != EMPTY
    if promotes != (promotion != 0) or promotion == KINGS:
        return NO_MOVE
    victim = _victim(state, origin, target)

    lost_rights = origin | target
    lost_rights |= where(origin & state[KINGS] != EMPTY, _back_rank(state), EMPTY)
    lost_rights |= where(victim & state[KINGS] != EMPTY, ~_back_rank(state), EMPTY)
    state[CASTLING] &= ~lost_rights

    for column in range(KINGS + 1):
        mask = state[column] & ~victim
        state[column] = mask ^ where(mask & origin != EMPTY, origin | target, EMPTY)
    if promotes:
        state[PAWNS] ^= target
        state[promotion] |= target

    passed = _behind(state, target)
    is_double_step = is_pawn and _behind(state, passed) & origin & ~_back_rank(state) != EMPTY
    _end_turn(state, where(is_double_step, passed, EMPTY), is_pawn or victim != EMPTY)
    return _played(origin, target) | promotion << PROMOTION


@inline
def _played(origin: Word, target: Word) -> int:
    move: int = int64(lowest_bit(origin)) << ORIGIN | int64(lowest_bit(target)) << TARGET
    return move


@inline
def _end_turn(state: OutWords, en_passant: Word, resets_clock: bool) -> None:
    state[EN_PASSANT] = en_passant
    state[CLOCK] = where(resets_clock, EMPTY, state[CLOCK] + ONE)
    state[MOVE_NUMBER] += state[TURN]  # BLACK is 1
    state[TURN] ^= ONE


@inline
def _castling_rook(state: OutWords, written: int) -> Word:
    """The rook with which this move would castle, if it is castling and the right remains."""
    rooks = state[CASTLING] & _back_rank(state)
    king = state[KINGS] & _friends(state)
    short = rooks & ~(king - ONE)
    if written < 0:
        return where(written == SHORT_CASTLING, short, rooks ^ short)
    if field(written, PIECE) or field(written, PROMOTION) or _named_origins(written) != king:
        return EMPTY
    # In coordinates, the king takes its own rook, or moves two files from its usual square.
    target = _target(written) & _back_rank(state)
    if king & _FILE_E and target & (_FILE_C | _FILE_G):
        return where(target & _FILE_G != EMPTY, short, rooks ^ short)
    return target & rooks


@inline
def _span(one: Word, other: Word) -> Word:
    """Two squares of a rank, and those between them."""
    return one | other | where(one < other, other - one, one - other)


@inline
def _castle(state: OutWords, rook: Word) -> int:
    king = state[KINGS] & _friends(state)
    king_target = _back_rank(state) & where(rook > king, _FILE_G, _FILE_C)
    rook_target = _back_rank(state) & where(rook > king, _FILE_F, _FILE_D)
    king_path = _span(king, king_target)
    # The rook is lifted off too, since in Chess960 it may shield the king's target.
    empty = ~(state[WHITE] | state[BLACK]) | king | rook
    if (king_path | _span(rook, rook_target)) & ~empty:
        return NO_MOVE
    if _is_attacked(state, king_path, _enemies(state), empty):
        return NO_MOVE
    state[KINGS] ^= king ^ king_target
    state[ROOKS] ^= rook ^ rook_target
    state[state[TURN]] ^= king ^ king_target ^ rook ^ rook_target
    state[CASTLING] &= ~_back_rank(state)
    _end_turn(state, EMPTY, False)
    return _played(king, king_target) | int(int64(lowest_bit(rook)) + 1) << CASTLED_ROOK
