"""The scanner for a FEN's first field, the piece placement."""

from typing import Any

import numpy as np
from numba import int64, uint64

from bitknight._jit.bits import EMPTY, ONE
from bitknight._jit.jit import Bytes, Ints, OutInts, OutWords, OutWordTable, Text, inline, kernel
from bitknight._jit.memory import scratch
from bitknight._positions.sliders_kernel import Masks

PIECES = "PNBRQKpnbrqk"  # their kinds are 0 to 11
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
    """Add the pieces to 16 `boards`, by kind. Returns VALID, or the index of the fault.

    Pieces, digits and slashes come in no order that a processor can predict, so they all take one
    path: digits and slashes go to boards that nobody reads.
    """
    while at < end and (text[uint64(at)] <= 32 or text[uint64(at)] == _UNDERSCORE):
        at += 1
    filled = 0  # squares so far, from a8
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
    """From a board for each of the twelve pieces, to one for each colour and each kind."""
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
    """FEN i is `text[ends[i - 1]:ends[i]]`. `faults[i]` gets VALID or an offset into it."""
    start = 0
    for row in range(ends.size):
        boards = scratch(16)
        fault = _scan_one(text, start, ends[row], boards)
        faults[row] = VALID if fault == VALID else fault - start
        for column, mask in enumerate(_masks(boards)):
            table[column, row] = mask
        start = ends[row]
