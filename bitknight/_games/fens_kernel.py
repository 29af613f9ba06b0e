"""Writing states as FENs, with castling rights in X-FEN and only legal en passant squares."""

import numpy as np
from numba import int64, uint64

from bitknight._games.moves_kernel import (
    CASTLING,
    CLOCK,
    EN_PASSANT,
    MOVE_NUMBER,
    RANK_1,
    RANK_8,
    STATE_WORDS,
    TURN,
    legal_origins,
)
from bitknight._jit.bits import EMPTY, ONE, highest_bit, lowest_bit
from bitknight._jit.jit import Ints, OutBytes, OutWords, WordTable, inline, kernel
from bitknight._jit.memory import scratch
from bitknight._positions.files.writing_kernel import put, put_number, put_square
from bitknight._positions.sliders_kernel import BLACK, KINGS, PAWNS, ROOKS, WHITE, pawn_attacks

MOST_BYTES = 128  # in one FEN with its newline

_LETTERS = np.frombuffer(b"PNBRQKpnbrqk", np.uint8)
_SPACE, _SLASH, _DASH, _NEWLINE, _ZERO, _A, _B, _K, _Q, _W = b" /-\n0abkqw"
_TO_UPPER_CASE = ord("A") - ord("a")


@kernel
def write(table: WordTable, rows: Ints, text: OutBytes) -> int:
    """Write a FEN line for each position `table[:, row]`. Returns the number of bytes."""
    state = scratch(STATE_WORDS)
    at = 0
    for row in rows:
        for word in range(STATE_WORDS):
            state[word] = table[word, row]
        at = _placement(state, text, at)
        at = put(text, at, _W if state[TURN] == WHITE else _B)
        at = _castling(state, text, put(text, at, _SPACE))
        at = _en_passant(state, text, put(text, at, _SPACE))
        at = put_number(text, put(text, at, _SPACE), int64(state[CLOCK]))
        at = put_number(text, put(text, at, _SPACE), int64(state[MOVE_NUMBER]))
        at = put(text, at, _NEWLINE)
    return at


@inline
def _gap(text: OutBytes, at: int, squares: int) -> int:
    """Write the digit for a run of empty squares. To save a branch, 0 is written but not kept."""
    put(text, at, _ZERO + squares)
    return at + (squares != 0)


@inline
def _placement(state: OutWords, text: OutBytes, at: int) -> int:
    """Write the piece placement, and the space after it."""
    for rank in range(7, -1, -1):
        pieces = (state[WHITE] | state[BLACK]) & RANK_1 << uint64(8 * rank)
        next_square = 8 * rank
        while pieces:
            square = lowest_bit(pieces)
            pieces &= pieces - ONE
            letter = uint64(6) * (state[BLACK] >> square & ONE)
            for kind in range(1, 6):
                letter += uint64(kind) * (state[PAWNS + kind] >> square & ONE)
            at = _gap(text, at, int64(square) - next_square)
            at = put(text, at, int64(_LETTERS[letter]))
            next_square = int64(square) + 1
        at = _gap(text, at, 8 * rank + 8 - next_square)
        at = put(text, at, _SLASH if rank else _SPACE)
    return at


@inline
def _castling(state: OutWords, text: OutBytes, at: int) -> int:
    """Write the rights: K or Q for the outermost rook on each wing, and the file for any other."""
    if not state[CASTLING]:
        return put(text, at, _DASH)
    for side in range(2):
        back_rank = RANK_1 if side == WHITE else RANK_8
        rights = state[CASTLING] & back_rank
        while rights:
            square = highest_bit(rights)
            rook = ONE << square
            rights ^= rook
            is_short = rook > state[KINGS] & state[side]
            beyond = ~(rook - ONE) ^ rook if is_short else rook - ONE
            letter = _K if is_short else _Q
            if state[ROOKS] & state[side] & back_rank & beyond:
                letter = _A + int64(square) % 8
            at = put(text, at, letter + _TO_UPPER_CASE if side == WHITE else letter)
    return at


@inline
def _en_passant(state: OutWords, text: OutBytes, at: int) -> int:
    target = state[EN_PASSANT]
    pawns = pawn_attacks(target, state[TURN] != WHITE) & state[PAWNS] & state[state[TURN]]
    if legal_origins(state, pawns, target) == EMPTY:
        return put(text, at, _DASH)
    return put_square(text, at, int64(lowest_bit(target)))
