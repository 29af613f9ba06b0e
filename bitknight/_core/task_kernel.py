"""The whole task in one call: read the board, write out its frontiers, and look each query up."""

from numba import uint64

from bitknight._core.knight_kernel import MOST_FRONTIERS, row_of, write_frontiers
from bitknight._core.queries_kernel import OTHER, read_query_8x8
from bitknight._jit.bits import EMPTY, FULL, ONE, count_bits
from bitknight._jit.jit import Buffer, Text, Word, Words, inline, kernel
from bitknight._jit.memory import load_whole, scratch
from bitknight._jit.simd import bits_of, where

YES, NO, UNRESOLVED = b"YN?"
BAD_BOARD, BAD_LINES = -1, -2
LINE = 9  # a row of the board, and its line break

_FREE, _BLOCKED, _KNIGHT = b".xN"


@inline
def squares_with(symbol: int, text: Text, at: int) -> Word:
    """Which of the 8 bytes from `at` on are `symbol`, as the bits of a rank."""
    return uint64(bits_of(load_whole(text, at, 8) == symbol))


@inline
def read_board(text: Text, at: int) -> tuple[Word, Word]:
    """The free squares and the knight, from 8 rows. There is no knight if they are not a board."""
    empty = blocked = knights = EMPTY
    for row in range(8):  # rank 8 comes first
        empty = empty << 8 | squares_with(_FREE, text, at + LINE * row)
        blocked = blocked << 8 | squares_with(_BLOCKED, text, at + LINE * row)
        knights = knights << 8 | squares_with(_KNIGHT, text, at + LINE * row)
    is_board = empty | blocked | knights == FULL and count_bits(knights) == 1
    return ~blocked, where(is_board, knights, EMPTY)


@inline
def look_up(frontiers: Words, settled: Word, square: int, k: int) -> Word:
    """YES if F(k) holds the square, else NO."""
    frontier = frontiers[row_of(uint64(k), settled)]
    return where((frontier >> uint64(square) & ONE) != EMPTY, YES, NO)


@kernel
def answer(rows: Text, queries: Text, out: Buffer) -> int:
    """Write a letter for each line of `queries`: YES, NO, or UNRESOLVED if it is not a plain one.

    Returns the number unresolved, or BAD_BOARD, or BAD_LINES if `out` is too short for them.
    """
    if len(rows) != 8 * LINE - 1:
        return BAD_BOARD
    free, start = read_board(rows, 0)
    if start == EMPTY:
        return BAD_BOARD

    frontiers = scratch(MOST_FRONTIERS)
    settled = write_frontiers(free, start, frontiers, 1)

    at = unresolved = 0
    for query in range(len(out)):
        square, k, end = read_query_8x8(queries, at)
        if k == OTHER:
            out[query] = UNRESOLVED
            unresolved += 1
        else:
            out[query] = look_up(frontiers, settled, square, k)
        at = end + 1
    is_all_read = at > len(queries) or len(out) == 0
    return unresolved if is_all_read else BAD_LINES
