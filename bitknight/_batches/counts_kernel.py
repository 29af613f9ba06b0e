"""The number of shortest routes, over columns of boards.

Every walk of the least length is a shortest route. So given a board's distance, this counts the
walks of that length, with a byte for each square. A count that saturates its byte is recomputed in
whole words.
"""

from typing import Any

import numpy as np
from numba import int64

from bitknight._batches import byte_boards_kernel
from bitknight._batches.byte_boards_kernel import add, shift_ranks
from bitknight._engines.searches import bitboard_kernel
from bitknight._jit.bits import FULL
from bitknight._jit.jit import Bytes, OutWords, Word, Words, inline, kernel
from bitknight._jit.memory import item
from bitknight._jit.simd import flags_of

_ONES = FULL // np.uint64(0xFF)  # 1 in each byte
_SATURATED = 255


@inline
def _step_counts(counts: Any) -> Any:
    """On each square, the sum of the counts that are a knight's move away."""
    one_file = add(counts << 8, counts >> 8)
    two_files = add(counts << 16, counts >> 16)
    two_ranks = add(shift_ranks(one_file, 2), shift_ranks(one_file, -2))
    one_rank = add(shift_ranks(two_files, 1), shift_ranks(two_files, -1))
    return add(two_ranks, one_rank)


@inline
def _count_walks(free: Word, starts: Word, targets: Word, moves: int) -> int:
    """The walks of exactly `moves` moves. A result of 255 or more means only "at least 255"."""
    is_free = byte_boards_kernel.from_flags(flags_of(free))
    counts = byte_boards_kernel.from_flags(flags_of(starts)) & _ONES
    for _ in range(moves):
        counts = _step_counts(counts) & is_free
    return byte_boards_kernel.total(counts & byte_boards_kernel.from_flags(flags_of(targets)))  # type: ignore[no-any-return]


@kernel
def count_rows(free: Words, starts: Words, targets: Words, distances: Bytes, out: OutWords) -> None:
    """`distances` has 255 where there is no route."""
    for row in range(out.size):
        board = item(free, row)
        row_starts = item(starts, row)
        row_targets = item(targets, row)
        moves = int64(np.int8(distances[row]))  # -1 makes no move, and so counts no walk
        count = _count_walks(board, row_starts, row_targets, moves)
        if count >= _SATURATED:
            count = bitboard_kernel.count(board, row_starts, row_targets)
        out[row] = count
