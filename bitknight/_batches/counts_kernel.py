"""The number of shortest routes, over columns of boards.

Every walk of the least length is a shortest route. So given a board's distance, this counts the
walks of that length, with a byte for each square. A count that passes a byte is done again in
whole words.
"""

from typing import Any

import numpy as np
from numba import int64

from bitknight._kernels.bitboard import byte_boards, paths
from bitknight._kernels.bitboard.byte_boards import add, shift_ranks
from bitknight._kernels.runtime.bits import FULL
from bitknight._kernels.runtime.jit import Bytes, OutWords, Word, Words, inline, kernel
from bitknight._kernels.runtime.memory import item
from bitknight._kernels.runtime.simd import flags_of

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
    is_free = byte_boards.from_flags(flags_of(free))
    counts = byte_boards.from_flags(flags_of(starts)) & _ONES
    for _ in range(moves):
        counts = _step_counts(counts) & is_free
    return byte_boards.total(counts & byte_boards.from_flags(flags_of(targets)))  # type: ignore[no-any-return]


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
            count = paths.count(board, row_starts, row_targets)
        out[row] = count
