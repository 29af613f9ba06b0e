"""The scanner for a FEN's first field, the piece placement."""

from typing import Any

import numpy as np
from numba import int64, uint64

from bitknight._jit.bits import EMPTY, ONE
from bitknight._jit.jit import Bytes, Ints, OutInts, OutWords, OutWordTable, Text, inline, kernel
from bitknight._jit.memory import scratch
from bitknight._positions.sliders_kernel import Masks

# Each byte has a kind. That of a piece is its index here, and four other kinds follow.
PIECES = "PNBRQKpnbrqk"
DIGIT, SLASH, END, UNKNOWN = range(12, 16)
VALID = -1
_UNDERSCORE = ord("_")

KINDS = np.full(256, UNKNOWN, np.uint8)
KINDS[list(PIECES.encode())] = range(12)
KINDS[list(b"12345678")] = DIGIT
KINDS[ord("/")] = SLASH
KINDS[list(b" _\t\r\n\0;")] = END  # a web address has underscores for spaces

_WIDTHS = (KINDS < DIGIT).astype(np.uint8)
_WIDTHS[list(b"12345678")] = range(1, 9)


@inline
def _scan_one(text: Any, at: int, end: int, boards: OutWords) -> int:
    """Scan one placement into `boards`, a bitboard for each kind. Returns VALID or a fault's index.

    The loop does not branch between pieces, digits and slashes, as that branch would be
    mispredicted. So digits and slashes set bits too, in bitboards that are never read.
    """
    while at < end and (text[uint64(at)] <= 32 or text[uint64(at)] == _UNDERSCORE):
        at += 1
    filled = 0  # the squares read so far, in FEN's order from a8
    rank_end = 8
    previous = SLASH
    while at < end:
        byte = text[uint64(at)]
        kind = int64(KINDS[byte])
        if kind >= END:
            if kind == UNKNOWN:
                return at
            break
        boards[uint64(kind)] |= ONE << uint64((filled ^ 56) & 63)
        filled += _WIDTHS[byte]
        is_slash = int64(kind == SLASH)
        ends_badly = is_slash & int64((filled != rank_end) | (rank_end == 64))
        is_second_digit = int64((kind == DIGIT) & (previous == DIGIT))
        if ends_badly | int64(filled > rank_end) | is_second_digit:
            is_last = at + 1 == end or KINDS[text[uint64(at + 1)]] == END
            is_closing_slash = is_slash and filled == 64 and is_last
            return VALID if is_closing_slash else at
        rank_end += 8 * is_slash
        previous = kind
        at += 1
    return VALID if filled == 64 else at


@inline
def _masks(boards: OutWords) -> Masks:
    """Merge the bitboards of the twelve pieces into a position's eight masks."""
    white = black = EMPTY
    for kind in range(6):
        white |= boards[kind]
        black |= boards[6 + kind]
        boards[kind] |= boards[6 + kind]
    return white, black, boards[0], boards[1], boards[2], boards[3], boards[4], boards[5]


@kernel
def read(text: Text) -> tuple[Masks, int]:
    """One FEN's masks, and VALID or the offset of its fault."""
    boards = scratch(16)
    fault = _scan_one(text, 0, len(text), boards)
    return _masks(boards), fault


@kernel
def scan(text: Bytes, ends: Ints, table: OutWordTable, faults: OutInts) -> None:
    """Scan FENs that lie end to end. `faults[i]` gets VALID, or the fault's offset in FEN i."""
    start = 0
    for row in range(ends.size):
        boards = scratch(16)
        fault = _scan_one(text, start, ends[row], boards)
        faults[row] = VALID if fault == VALID else fault - start
        for column, mask in enumerate(_masks(boards)):
            table[column, row] = mask
        start = ends[row]
