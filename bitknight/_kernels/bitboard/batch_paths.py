"""Shortest routes and their number, over columns of boards."""

from typing import Any

from numba import uint64

from bitknight._kernels.bitboard.batch import take
from bitknight._kernels.bitboard.knight import attacks
from bitknight._kernels.bitboard.paths import MOST_SQUARES, count
from bitknight._kernels.runtime.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._kernels.runtime.jit import OutBytes, OutWords, Words, inline, kernel
from bitknight._kernels.runtime.memory import load, scratch, store
from bitknight._kernels.runtime.simd import any_of, splat, where

_LANES = 8
_RING_WORDS = MOST_SQUARES * _LANES


@kernel
def count_rows(free: Words, starts: Words, targets: Words, out: OutWords) -> None:
    """A column has a value for every row, or one that all rows share."""
    for row in range(out.size):
        board, origins = free[min(row, free.size - 1)], starts[min(row, starts.size - 1)]
        out[row] = count(board, origins, targets[min(row, targets.size - 1)])


@inline
def _routes(free: Any, starts: Any, targets: Any, rings: OutWords) -> int:
    """A shortest route in each lane. Each ring keeps one square or none. Returns the rings used."""
    ring, unseen, moves, used = starts, free & ~starts, splat(FULL, _LANES), 0
    while used < MOST_SQUARES and any_of(ring != EMPTY):
        store(rings, used * _LANES, ring)
        moves = where(ring & targets != EMPTY, used, moves)
        ring = where(moves == FULL, attacks(ring) & unseen, EMPTY)
        unseen ^= ring
        used += 1
    square = splat(EMPTY, _LANES)
    for move in range(used - 1, -1, -1):
        square = where(moves == move, targets, attacks(square)) & load(rings, move * _LANES, _LANES)
        square &= ~(square - ONE)
        store(rings, move * _LANES, square)
    return used


@kernel
def route_rows(free: Words, starts: Words, targets: Words, out: OutBytes) -> None:
    """MOST_SQUARES bytes a row: the route, and then 255, which reads as -1."""
    rings, rows = scratch(_RING_WORDS), out.size // MOST_SQUARES
    for row in range(0, rows, _LANES):
        board, origins = take(free, row, _LANES), take(starts, row, _LANES)
        used = _routes(board, origins, take(targets, row, _LANES), rings)
        for i in range(min(_LANES, rows - row)):
            at = (row + i) * MOST_SQUARES
            store(out, at, splat(FULL, MOST_SQUARES))
            for move in range(used):
                square = rings[uint64(move * _LANES + i)]
                out[uint64(at + move)] = where(square != EMPTY, lowest_bit(square), FULL)
