"""Scanners for queries such as "d3 1000000000": a plain one, and a vector one for 8x8.

A plain query is a whole line: a square and up to 18 digits, among spaces, tabs, commas or
semicolons. Anything else is for `queries.parse`.
"""

import numpy as np
from numba import int64, uint8, uint64

from bitknight._jit.bits import EMPTY, ONE, lowest_bit
from bitknight._jit.jit import OutIntTable, Text, Word, inline, kernel, subroutine
from bitknight._jit.memory import load_whole
from bitknight._jit.simd import bits_of, where

OTHER = -1  # the K of a line that is not a plain query
NEWLINE = ord("\n")

ZERO, _RANK_1, _NINE, _A, _SPACE = b"019a "
_CASE = 0x20  # the bit that makes a letter lower case
_IS_SEPARATOR = np.isin(np.arange(256, dtype=np.uint8), list(b" \t,;"))
_MAX_LETTERS, _MAX_DIGITS = 9, 18  # so that a file, a rank and K each fit in an int64
_K_BEGIN = 3  # in a line such as "d3 5"
_VECTOR = 16  # bytes


@inline
def read_digits(text: Text, at: int) -> tuple[int, int]:
    """The number that the digits from `at` on make, which wraps round past 18, and their end."""
    number = EMPTY
    while at < len(text) and uint8(text[uint64(at)] - ZERO) < 10:
        number = number * uint64(10) + uint64(text[uint64(at)] - ZERO)
        at += 1
    return int64(number), at


@inline
def _letters(text: Text, at: int) -> tuple[int, int]:
    """The 1-based file that the letters from `at` on name, and their end."""
    file = 0
    while at < len(text) and uint8((text[uint64(at)] | _CASE) - _A) < 26:
        file = 26 * file + int64(text[uint64(at)] | _CASE) - _A + 1
        at += 1
    return file, at


@inline
def _skip(text: Text, at: int) -> int:
    while at < len(text) and _IS_SEPARATOR[text[uint64(at)]]:
        at += 1
    return at


@inline
def read_query(text: Text, first: int) -> tuple[int, int, int, int]:
    """The file, rank and K of the line that begins at `first`, and the index of its end."""
    file_begin = _skip(text, first)
    file, rank_begin = _letters(text, file_begin)
    rank, rank_end = read_digits(text, rank_begin)
    at = rank_end
    has_file = 0 < rank_begin - file_begin <= _MAX_LETTERS
    if has_file and 0 < rank_end - rank_begin <= _MAX_DIGITS and text[uint64(rank_begin)] != ZERO:
        k_begin = _skip(text, rank_end)
        k, k_end = read_digits(text, k_begin)
        at = _skip(text, k_end)
        if 0 < k_end - k_begin <= _MAX_DIGITS and (at == len(text) or text[uint64(at)] == NEWLINE):
            return file - 1, rank - 1, k, at
    while at < len(text) and text[uint64(at)] != NEWLINE:
        at += 1
    return 0, 0, OTHER, at


@kernel
def scan(text: Text, at: int, width: int, height: int, table: OutIntTable) -> tuple[int, int, int]:
    """Read a run of plain queries about squares of the board into (file, rank, K) rows.

    Returns where the run ends, its number of lines with the empty ones, and its number of queries.
    """
    lines = count = 0
    while count < len(table):
        file, rank, k, end = read_query(text, at)
        if end == len(text):  # the line may go on in the next block
            break
        if end > at:
            if k == OTHER or file >= width or rank >= height:
                break
            table[count, 0], table[count, 1], table[count, 2] = file, rank, k
            count += 1
        at = end + 1
        lines += 1
    return at, lines, count


@subroutine
def _read_any_8x8(text: Text, first: int) -> tuple[int, int, int]:
    file, rank, k, end = read_query(text, first)
    return 8 * rank + file, k if max(file, rank) < 8 else OTHER, end


@inline
def _byte(text: Text, at: Word) -> Word:
    return uint64(text[uint64(at)])


@inline
def _digit(text: Text, end: Word, place: int) -> Word:
    """The low four bits of the byte that stands `place` before `end`."""
    return _byte(text, end - uint64(place)) & uint64(15)


@inline
def read_query_8x8(text: Text, first: int) -> tuple[int, int, int]:
    """As `read_query`, with the square as a bit number, and any K that has the same frontier.

    The usual line, "d3 " and up to 15 digits, is read with no loop, and so with no mispredicted
    branch. One vector comparison finds its end, and another checks its digits. The table of
    frontiers has under 1,000 rows, so a longer K is read as 1,000 plus its last three digits.
    """
    if first + _K_BEGIN + _VECTOR <= len(text):
        lanes = load_whole(text, first + _K_BEGIN, _VECTOR)
        length = lowest_bit(bits_of(lanes == NEWLINE) | 1 << _VECTOR)
        digits = lowest_bit(~bits_of((lanes > ZERO - 1) & (lanes < _NINE + 1)))
        end = uint64(first + _K_BEGIN) + length

        file = _byte(text, first) - uint64(_A)
        rank = _byte(text, first + 1) - uint64(_RANK_1)
        is_square = ((file | rank) < 8) & (_byte(text, first + 2) == _SPACE)
        is_k = (digits == length) & (length - ONE < _VECTOR - 1)
        if is_square & is_k & (_byte(text, first + _K_BEGIN) != ZERO):
            k = _digit(text, end, 1) + uint64(10) * _digit(text, end, 2)  # the space reads as 0
            k += where(length > 2, uint64(100) * _digit(text, end, 3), 0)
            k += where(length > 3, 1000, 0)
            return int64(uint64(8) * rank + file), int64(k), int64(end)
    return _read_any_8x8(text, first)
