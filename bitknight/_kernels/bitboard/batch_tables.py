"""Batches with several queries a board: a table of its frontiers, and then a look-up for each.

`free` and `starts` have a value for each board, and the other columns one for each query, board by
board. Any of them may have a single value. The tables of LANES boards are written together, so the
table of one board is every LANES-th word.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import uint64

from bitknight._kernels.bitboard.batch import has_top_bit, take
from bitknight._kernels.bitboard.knight import MOST_FRONTIERS, row_of, write_frontiers
from bitknight._kernels.runtime.bits import EMPTY, FULL, ONE
from bitknight._kernels.runtime.jit import OutBytes, OutWords, Word, Words, inline, kernel
from bitknight._kernels.runtime.memory import item, scratch
from bitknight._kernels.runtime.simd import LANES, where

_TABLE_WORDS = MOST_FRONTIERS * LANES
_EVERY_SQUARE = np.array([FULL], np.uint64)


@inline
def _look_up(
    answer: Callable[[Word], Word], free: Words, starts: Words, targets: Words, k: Words, out: Any
) -> bool:
    """Write `answer(F(k) & targets)` for each query."""
    tables = scratch(_TABLE_WORDS)
    boards = max(free.size, starts.size)
    queries = out.size // boards
    bits_of_k = EMPTY
    for first in range(0, boards, LANES):
        settled = write_frontiers(take(free, first), take(starts, first), tables, LANES)
        for board in range(first, min(first + LANES, boards)):
            table = tables[board - first :]
            for query in range(board * queries, (board + 1) * queries):
                moves = item(k, query)
                bits_of_k |= moves
                frontier = table[row_of(moves, settled) * uint64(LANES)]
                out[uint64(query)] = answer(frontier & item(targets, query))
    return has_top_bit(bits_of_k)


@inline
def _themselves(squares: Word) -> Word:
    return squares


@inline
def _whether_any(squares: Word) -> Word:
    return where(squares == EMPTY, EMPTY, ONE)


@kernel
def frontier(free: Words, starts: Words, k: Words, out: OutWords) -> bool:
    return _look_up(_themselves, free, starts, _EVERY_SQUARE, k, out)


@kernel
def can_reach(free: Words, starts: Words, targets: Words, k: Words, out: OutBytes) -> bool:
    return _look_up(_whether_any, free, starts, targets, k, out)
