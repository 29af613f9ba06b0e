"""Reading one move in algebraic notation, short or long. Whether it is legal is not asked here."""

import numpy as np
from numba import int64, uint64

from bitknight._games.characters_kernel import (
    IN_WORD,
    MARK,
    PLAIN,
    byte_at,
    glossary,
    is_a,
    look_up,
    skip,
    spelling,
)
from bitknight._games.moves_kernel import (
    FROM_FILE,
    FROM_RANK,
    LONG_CASTLING,
    NO_MOVE,
    NULL_MOVE,
    PIECE,
    PROMOTION,
    SHORT_CASTLING,
    TARGET,
)
from bitknight._jit.jit import Bytes, inline
from bitknight._positions.sliders_kernel import KINGS, KNIGHTS

_DOT, _E, _P, _OPEN, _CLOSE = b".ep()"


def _table(letters: bytes, values: range | int) -> Bytes:
    """A table by byte: `values` for these letters and their stand-ins, and 0 for other bytes."""
    table = np.zeros(256, np.uint8)
    table[list(letters)] = values
    return table[PLAIN]


_FILES = _table(b"abcdefgh", range(1, 9))
_RANKS = _table(b"12345678", range(1, 9))
_PIECES = _table(b"NBRQK", range(KNIGHTS, KINGS + 1))
_PROMOTIONS = _PIECES | _table(b"nbrqk", range(KNIGHTS, KINGS + 1))
_CAPTURE = 1
_BEFORE_TARGET = _table(b"x-", range(_CAPTURE, _CAPTURE + 2))
_BEFORE_PROMOTION = _table(b"=/", 1)

_SPECIAL_MOVES = glossary(
    {SHORT_CASTLING: "O-O 0-0", LONG_CASTLING: "O-O-O 0-0-0", NULL_MOVE: "Z0 @@@@"}
)


@inline
def read_move(text: Bytes, start: int, end: int) -> int:
    """The written move that is this word, or NO_MOVE."""
    end = _without_marks(text, start, end)
    end = _without_marks(text, start, _without_en_passant(text, start, end))
    move = _algebraic(text, start, end)
    if move != NO_MOVE:
        return move
    word = spelling(text, start, end, PLAIN)
    return look_up(word, _SPECIAL_MOVES, NO_MOVE)


@inline
def opening_rank(text: Bytes, at: int) -> int:
    """The rank of the square that opens a word, alone or after N. It is 0 if there is none."""
    at += _PIECES[byte_at(text, at)] == KNIGHTS
    rank: int = int64(_RANKS[byte_at(text, at + 1)]) if _FILES[byte_at(text, at)] else 0
    return rank


@inline
def is_first_move(text: Bytes, at: int) -> bool:
    """Whether a word opens with a square on ranks 1 to 4, as only White's first moves do."""
    return 1 <= opening_rank(text, at) <= 4


@inline
def is_bare_square(text: Bytes, at: int) -> bool:
    """Whether a word is a square alone, with any marks."""
    is_square = _FILES[byte_at(text, at)] and _RANKS[byte_at(text, at + 1)]
    return bool(is_square and not is_a(text, skip(text, at + 2, MARK), IN_WORD))


@inline
def _without_marks(text: Bytes, start: int, end: int) -> int:
    while end > start and is_a(text, end - 1, MARK):
        end -= 1
    return end


@inline
def _without_en_passant(text: Bytes, start: int, end: int) -> int:
    """The end of the word, less a final "e.p.", whose dots are optional."""
    at = end - 1
    at -= byte_at(text, at) == _DOT
    if byte_at(text, at) != _P:
        return end
    at -= 1 + (byte_at(text, at - 1) == _DOT)
    return at if at > start and byte_at(text, at) == _E else end


@inline
def _take(text: Bytes, start: int, end: int, table: Bytes) -> tuple[int, int]:
    """Take the word's last byte off, if `table` has it. Returns its value or 0, and the new end."""
    value = int64(table[uint64(byte_at(text, end - 1))]) if end > start else 0
    return value, end - (value != 0)


@inline
def _algebraic(text: Bytes, start: int, end: int) -> int:
    """The written move for a word in algebraic notation, or NO_MOVE.

    The word is read from the right, since the target is always there and the rest is optional.
    """
    promotion = 0
    if not _RANKS[uint64(byte_at(text, end - 1))]:
        has_brackets = byte_at(text, end - 1) == _CLOSE
        promotion, end = _take(text, start, end - has_brackets, _PROMOTIONS)
        _, end = _take(text, start, end - has_brackets, _BEFORE_PROMOTION)
        if not promotion:
            return NO_MOVE
    rank, end = _take(text, start, end, _RANKS)
    file, end = _take(text, start, end, _FILES)
    sign, end = _take(text, start, end, _BEFORE_TARGET)
    from_rank, end = _take(text, start, end, _RANKS)
    from_file, end = _take(text, start, end, _FILES)
    piece, end = _take(text, start, end, _PIECES)
    if end != start or not rank or not file:
        return NO_MOVE
    if sign == _CAPTURE and not piece | from_file:  # "xf3" has lost its first letter
        return NO_MOVE
    move = (8 * (rank - 1) + file - 1) << TARGET | promotion << PROMOTION
    return move | piece << PIECE | from_file << FROM_FILE | from_rank << FROM_RANK


@inline
def with_bracketed_promotion(text: Bytes, end: int) -> int:
    """The end of a word, moved past a promotion such as "(Q)", which is not a variation."""
    if byte_at(text, end) != _OPEN or byte_at(text, end + 2) != _CLOSE:
        return end
    return end + 3 if _PIECES[byte_at(text, end + 1)] else end
