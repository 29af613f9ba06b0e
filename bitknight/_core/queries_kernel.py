"""A scanner for queries such as "d3 1000000000".

A plain query is a whole line: a square and up to 18 digits, among spaces, tabs, commas or
semicolons. Anything else is for `queries.parse`.
"""

import numpy as np
from numba import int64, uint8, uint64

from bitknight._jit.bits import EMPTY
from bitknight._jit.jit import OutIntTable, Text, inline, kernel

FILE, RANK, K, END = range(4)  # the columns of a table of queries
OTHER = -1  # the K of a line that is not a plain query

_NEWLINE, _ZERO, _A = b"\n0a"
_CASE = 0x20  # the bit that makes a letter lower case
_IS_SEPARATOR = np.isin(np.arange(256, dtype=np.uint8), list(b" \t,;"))
_MAX_LETTERS, _MAX_DIGITS = 9, 18  # so that a file, a rank and K each fit in an int64


@inline
def _digits(text: Text, at: int) -> tuple[int, int]:
    """The number that the digits from `at` on make, which wraps round past 18, and their end."""
    number = EMPTY
    while at < len(text) and uint8(text[uint64(at)] - _ZERO) < 10:
        number = number * uint64(10) + uint64(text[uint64(at)] - _ZERO)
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
    rank, rank_end = _digits(text, rank_begin)
    at = rank_end
    has_file = 0 < rank_begin - file_begin <= _MAX_LETTERS
    if has_file and 0 < rank_end - rank_begin <= _MAX_DIGITS and text[uint64(rank_begin)] != _ZERO:
        k_begin = _skip(text, rank_end)
        k, k_end = _digits(text, k_begin)
        at = _skip(text, k_end)
        if 0 < k_end - k_begin <= _MAX_DIGITS and (at == len(text) or text[uint64(at)] == _NEWLINE):
            return file - 1, rank - 1, k, at
    while at < len(text) and text[uint64(at)] != _NEWLINE:
        at += 1
    return 0, 0, OTHER, at


@kernel
def scan(text: Text, table: OutIntTable) -> None:
    """Read as many lines as `table` has rows."""
    at = 0
    for row in range(len(table)):
        table[row, FILE], table[row, RANK], table[row, K], at = read_query(text, at)
        table[row, END] = at
        at += 1
