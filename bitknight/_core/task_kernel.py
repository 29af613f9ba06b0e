"""The whole task in one call: read the board, write out its frontiers, and look each query up."""

from numba import uint64

from bitknight._core.knight_kernel import MOST_FRONTIERS, row_of, write_frontiers
from bitknight._core.queries_kernel import OTHER, read_query
from bitknight._jit.bits import EMPTY, ONE, count_bits
from bitknight._jit.jit import Buffer, Text, Word, inline, kernel
from bitknight._jit.memory import scratch
from bitknight._jit.simd import where

YES, NO, UNRESOLVED = b"YN?"
BAD_BOARD, BAD_LINES = -1, -2

_FREE, _BLOCKED, _KNIGHT = b".xN"
_LINE = 9  # a row of the board, and its line break


@inline
def _read_board(rows: Text) -> tuple[Word, Word]:
    """The free squares, and the knights. There is no knight if the text is not a board."""
    free = knights = EMPTY
    if len(rows) != 8 * _LINE - 1:
        return EMPTY, EMPTY
    for rank in range(8):
        for file in range(8):
            symbol = rows[_LINE * (7 - rank) + file]
            square = ONE << uint64(8 * rank + file)
            if (symbol != _FREE) & (symbol != _BLOCKED) & (symbol != _KNIGHT):
                return EMPTY, EMPTY
            free |= where(symbol != _BLOCKED, square, EMPTY)
            knights |= where(symbol == _KNIGHT, square, EMPTY)
    return free, knights


@kernel
def answer(rows: Text, queries: Text, out: Buffer) -> int:
    """Write a letter for each line of `queries`: YES, NO, or UNRESOLVED if it is not a plain one.

    Returns the number unresolved, or BAD_BOARD, or BAD_LINES if `out` is too short for them.
    """
    free, start = _read_board(rows)
    if count_bits(start) != 1:
        return BAD_BOARD

    frontiers = scratch(MOST_FRONTIERS)
    settled = write_frontiers(free, start, frontiers, 1)

    at = unresolved = 0
    for query in range(len(out)):
        file, rank, k, end = read_query(queries, at)
        if k == OTHER or max(file, rank) >= 8:
            out[query] = UNRESOLVED
            unresolved += 1
        else:
            frontier = frontiers[row_of(uint64(k), settled)]
            out[query] = where((frontier >> uint64(8 * rank + file) & ONE) != EMPTY, YES, NO)
        at = end + 1
    is_all_read = at > len(queries) or len(out) == 0
    return unresolved if is_all_read else BAD_LINES
