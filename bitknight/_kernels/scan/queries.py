"""The KnightAttack task: a table of the frontiers, and a scanner for queries in the plain form.

A plain query is a whole line: a square and up to 18 digits, among spaces, tabs, commas or
semicolons. Anything else is for the careful parser.
"""

import numpy as np
from numba import int64, uint8, uint64

from bitknight._kernels.bitboard.knight import SETTLED, attacks
from bitknight._kernels.runtime.bits import EMPTY, ONE, count_bits
from bitknight._kernels.runtime.jit import (
    Buffer,
    IntTable,
    OutIntTable,
    OutWords,
    Text,
    Word,
    inline,
    kernel,
)
from bitknight._kernels.runtime.memory import scratch

FILE, RANK, K, END = range(4)  # the columns of a table of queries
OTHER = -1  # the K of a line that is not a plain query
YES, NO, UNREAD = b"YN?"
BAD_BOARD, BAD_LINES = -1, -2

_NEWLINE, _ZERO, _A, _CASE, _FREE, _BLOCKED, _KNIGHT = b"\n0a .xN"
_IS_SEPARATOR = np.isin(np.arange(256), list(b" \t,;"))
_FRONTIERS = SETTLED + 2


@inline
def _digits(text: Text, at: int) -> tuple[int, int]:
    """The number that the digits from `at` on make, which wraps round past 18, and their end."""
    number = EMPTY
    while at < len(text) and uint8(text[uint64(at)] - _ZERO) < 10:
        number = number * uint64(10) + uint64(text[uint64(at)] - _ZERO)
        at += 1
    return int64(number), at


@inline
def _skip(text: Text, at: int) -> int:
    while at < len(text) and _IS_SEPARATOR[text[uint64(at)]]:
        at += 1
    return at


@inline
def _query(text: Text, first: int) -> tuple[int, int, int, int]:
    """The file, rank and K of the line that begins at `first`, and the index of its end."""
    file, letters = 0, _skip(text, first)
    at = letters
    while at < len(text) and uint8((text[uint64(at)] | _CASE) - _A) < 26:
        file = 26 * file + int64(text[uint64(at)] | _CASE) - _A + 1
        at += 1
    rank, gap = _digits(text, at)
    if 0 < at - letters < 10 and 0 < gap - at < 19 and text[uint64(at)] != _ZERO:
        digits = _skip(text, gap)
        k, end = _digits(text, digits)
        at = _skip(text, end)
        if 0 < end - digits < 19 and (at == len(text) or text[uint64(at)] == _NEWLINE):
            return file - 1, rank - 1, k, at
    while at < len(text) and text[uint64(at)] != _NEWLINE:
        at += 1
    return 0, 0, OTHER, at


@kernel
def scan(text: Text, table: OutIntTable) -> None:
    """Read as many lines as `table` has rows."""
    at = 0
    for row in range(len(table)):
        table[row, FILE], table[row, RANK], table[row, K], at = _query(text, at)
        table[row, END] = at
        at += 1


@inline
def _settle(free: Word, start: Word, frontiers: OutWords) -> int:
    """Write F(0), F(1), ... up to the last two, which alternate for ever. Returns how many."""
    count, front = 0, start
    while count < 2 or front != frontiers[count - 2]:
        frontiers[count] = front
        count, front = count + 1, attacks(front) & free
    return count


@inline
def _letter(frontiers: OutWords, count: int, file: int, rank: int, k: int) -> int:
    front = frontiers[uint64(min(k, count - 2 + (k - count & 1)))]
    return int(NO + (YES - NO) * int64(front >> uint64(8 * rank + file) & ONE))


@kernel
def look_up(free: Word, start: Word, queries: IntTable, out: Buffer) -> None:
    """A letter for each row of a table of queries."""
    frontiers = scratch(_FRONTIERS)
    count = _settle(free, start, frontiers)
    for row in range(len(out)):
        file, rank, k = queries[row, FILE], queries[row, RANK], queries[row, K]
        out[row] = _letter(frontiers, count, file, rank, k)


@kernel
def answer(rows: Text, queries: Text, out: Buffer) -> int:
    """The whole task, on lines of text: a letter for each query, or UNREAD.

    Returns the number of those, or BAD_BOARD, or BAD_LINES if there are more lines than letters.
    """
    free = start = EMPTY
    if len(rows) != 8 * 9 - 1:
        return BAD_BOARD
    for rank in range(8):
        for file in range(8):
            symbol, square = rows[9 * (7 - rank) + file], ONE << uint64(8 * rank + file)
            if (symbol != _FREE) & (symbol != _BLOCKED) & (symbol != _KNIGHT):
                return BAD_BOARD
            free |= square * uint64(symbol != _BLOCKED)
            start |= square * uint64(symbol == _KNIGHT)
    if count_bits(start) != 1:
        return BAD_BOARD
    frontiers = scratch(_FRONTIERS)
    count = _settle(free, start, frontiers)
    at = unread = 0
    for row in range(len(out)):
        file, rank, k, at = _query(queries, at)
        if k == OTHER or file | rank >= 8:
            out[row] = UNREAD
            unread += 1
        else:
            out[row] = _letter(frontiers, count, file, rank, k)
        at += 1
    return unread if at >= len(queries) + (len(out) > 0) else BAD_LINES
