"""The scanner for a FEN's first field, the piece placement."""

from typing import Any

import numpy as np
from numba import int64, uint64

from bitknight._kernels.bitboard.sliders import Masks
from bitknight._kernels.runtime.bits import EMPTY, ONE
from bitknight._kernels.runtime.jit import (
    Bytes,
    Ints,
    OutInts,
    OutWords,
    OutWordTable,
    Text,
    inline,
    kernel,
)
from bitknight._kernels.runtime.memory import scratch

PIECES = "PNBRQKpnbrqk"  # their kinds are 0 to 11
DIGIT, SLASH, END, STRANGE = range(12, 16)
SOUND = -1
_UNDERSCORE = ord("_")

KINDS = np.full(256, STRANGE, np.uint8)
KINDS[list(PIECES.encode())] = range(12)
KINDS[list(b"12345678")] = DIGIT
KINDS[ord("/")] = SLASH
KINDS[list(b" _\t\r\n\0;")] = END  # a web address has underscores for spaces

_WIDTHS = (KINDS < DIGIT).astype(np.uint8)
_WIDTHS[list(b"12345678")] = range(1, 9)


@inline
def _scan_one(text: Any, at: int, end: int, boards: OutWords) -> int:
    """Add the pieces to 16 `boards`, by kind. Returns SOUND, or the index of the fault.

    Pieces, digits and slashes come in no order that a processor can predict, so they all take one
    path: digits and slashes go to boards that nobody reads.
    """
    while at < end and (text[uint64(at)] <= 32 or text[uint64(at)] == _UNDERSCORE):
        at += 1
    filled, rank_end, previous = 0, 8, SLASH
    while at < end:
        byte = text[uint64(at)]
        kind = int64(KINDS[byte])
        if kind >= END:
            if kind == STRANGE:
                return at
            break
        boards[uint64(kind)] |= ONE << uint64((filled ^ 56) & 63)
        filled += _WIDTHS[byte]
        is_slash = int64(kind == SLASH)
        ends_badly = is_slash & int64((filled != rank_end) | (rank_end == 64))
        if ends_badly | int64(filled > rank_end) | int64((kind == DIGIT) & (previous == DIGIT)):
            is_last = at + 1 == end or KINDS[text[uint64(at + 1)]] == END
            return SOUND if is_slash and filled == 64 and is_last else at  # a slash may close it
        rank_end += 8 * is_slash
        previous = kind
        at += 1
    return SOUND if filled == 64 else at


@inline
def _masks(boards: OutWords) -> Masks:
    white = black = EMPTY
    for kind in range(6):
        white |= boards[kind]
        black |= boards[6 + kind]
        boards[kind] |= boards[6 + kind]
    return white, black, boards[0], boards[1], boards[2], boards[3], boards[4], boards[5]


@kernel
def read(text: Text) -> tuple[Masks, int]:
    """One FEN's masks, and SOUND or the offset of its fault."""
    boards = scratch(16)
    fault = _scan_one(text, 0, len(text), boards)
    return _masks(boards), fault


@kernel
def scan(text: Bytes, ends: Ints, table: OutWordTable, faults: OutInts) -> None:
    """FEN i is `text[ends[i - 1]:ends[i]]`. `faults[i]` gets SOUND or an offset into it."""
    start = 0
    for row in range(ends.size):
        boards = scratch(16)
        fault = _scan_one(text, start, ends[row], boards)
        faults[row] = SOUND if fault == SOUND else fault - start
        for column, mask in enumerate(_masks(boards)):
            table[column, row] = mask
        start = ends[row]
