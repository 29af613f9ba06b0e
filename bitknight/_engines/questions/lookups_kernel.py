"""Exactly k moves for many squares, read from a table of the fewest moves with the parity of k."""

from typing import Any

from numba import int64, uint64

from bitknight._engines.grids.grid_kernel import Rules, is_clear, is_free
from bitknight._jit.bits import EMPTY, ONE
from bitknight._jit.jit import Int32Table, OutBytes, Word, Words, inline, kernel, subroutine
from bitknight._jit.memory import item, prefetch
from bitknight._jit.simd import where

_PREFETCH_ROWS = 64  # the look-ups are scattered, so most miss the cache


@inline
def stretches(moves: Any, k: Any, can_bounce: Any) -> Any:
    """Whether bounces stretch a walk of `moves` moves to exactly `k`. It takes arrays too."""
    has_parity = ((moves ^ k) & 1) == 0
    return (moves == k) | ((moves < k) & has_parity & can_bounce)


@subroutine
def _has_bounce(rules: Rules, file: int, rank: int) -> bool:
    """Whether the piece can leave this square, and come straight back: `exact_k.bounce`, jitted."""
    steps = rules.steps
    for out in range(len(steps)):
        x = file + steps[out, 0]
        y = rank + steps[out, 1]
        is_on_board = 0 <= x < rules.width and 0 <= y < rules.height
        if is_on_board and is_free(rules, x, y) and is_clear(rules, file, rank, out):
            for back in range(len(steps)):
                is_back = x + steps[back, 0] == file and y + steps[back, 1] == rank
                if is_back and is_clear(rules, x, y, back):
                    return is_free(rules, file, rank)
    return False


@inline
def _holds(rules: Rules, sure_bounce: int, file: int, rank: int, depth: int, k: Word) -> Any:
    """Whether F(k) holds a square. From depth `sure_bounce` on, a bounce is assumed."""
    moves = uint64(int64(depth))
    can_bounce = moves >= uint64(sure_bounce) or _has_bounce(rules, file, rank)
    return (depth >= 0) & stretches(moves, k, can_bounce)


@kernel
def each_query(
    rules: Rules,
    sure_bounce: int,
    even: Int32Table,
    odd: Int32Table,
    files: Words,
    ranks: Words,
    k: Words,
    out: OutBytes,
) -> None:
    """`even` and `odd` are the depths for even and odd k. The squares must be on the board."""
    for row in range(len(out)):
        ahead = min(row + _PREFETCH_ROWS, len(out) - 1)
        table = odd if item(k, ahead) & ONE else even
        prefetch(table, item(ranks, ahead) * uint64(rules.width) + item(files, ahead))

        file = item(files, row)
        rank = item(ranks, row)
        moves = item(k, row)
        depth = int64(where(moves & ONE != EMPTY, odd[rank, file], even[rank, file]))
        out[uint64(row)] = _holds(rules, sure_bounce, int64(file), int64(rank), depth, moves)


@kernel
def each_square(
    rules: Rules, sure_bounce: int, depths: Int32Table, low: int, k: Word, out: OutBytes
) -> None:
    """`depths` and `out` hold some ranks of the board, from rank `low` up."""
    height, width = depths.shape
    for rank in range(height):
        row = depths[rank]
        answers = out[rank * width :]
        for file in range(width):  # assume every bounce first, so that this loop vectorises
            answers[file] = _holds(rules, 0, file, low + rank, row[file], k)
        for file in range(width):
            if uint64(int64(row[file])) < uint64(sure_bounce):
                answers[file] = _holds(rules, sure_bounce, file, low + rank, row[file], k)
