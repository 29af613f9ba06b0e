"""The 8x8 functions over columns of boards, LANES boards at a time.

An input column has either a value for every row, or one value that all rows share.
"""

from typing import Any

from numba import uint64

from bitknight._kernels.bitboard import knight as word
from bitknight._kernels.runtime.bits import EMPTY, FULL, count_bits
from bitknight._kernels.runtime.jit import OutBytes, OutWords, Words, inline, kernel
from bitknight._kernels.runtime.memory import load, store
from bitknight._kernels.runtime.simd import LANES, any_of, flags_of, lane, splat, where

_MAP_LANES = LANES // 2  # with six planes besides, more would not fit the registers


@inline
def take(column: Words, row: int, lanes: int = LANES) -> Any:
    return splat(column[0], lanes) if column.size == 1 else load(column, row, lanes)


@kernel
def attacks(knights: Words, out: OutWords) -> None:
    for row in range(0, out.size, LANES):
        store(out, row, word.attacks(take(knights, row)))


@inline
def _top_bit(counts: Any) -> bool:
    """Kernels with a k report this, which spares the caller a pass in search of a negative one."""
    return bool(any_of(counts >> 63 != EMPTY))


@kernel
def frontier(free: Words, starts: Words, k: Words, out: OutWords) -> bool:
    counts = splat(EMPTY, LANES)
    for row in range(0, out.size, LANES):
        counts |= take(k, row)
        store(out, row, word.frontier(take(free, row), take(starts, row), take(k, row)))
    return _top_bit(counts)


@kernel
def within(free: Words, starts: Words, k: Words, out: OutWords) -> bool:
    counts = splat(EMPTY, LANES)
    for row in range(0, out.size, LANES):
        counts |= take(k, row)
        store(out, row, word.within(take(free, row), take(starts, row), take(k, row)))
    return _top_bit(counts)


@kernel
def can_reach(free: Words, starts: Words, targets: Words, k: Words, out: OutBytes) -> bool:
    counts = splat(EMPTY, LANES)
    for row in range(0, out.size, LANES):
        counts |= take(k, row)
        board, origins = take(free, row), take(starts, row)
        store(out, row, word.can_reach(board, origins, take(targets, row), take(k, row)))
    return _top_bit(counts)


@kernel
def distance(free: Words, starts: Words, targets: Words, out: OutBytes) -> None:
    for row in range(0, out.size, LANES):
        store(out, row, word.distance(take(free, row), take(starts, row), take(targets, row)))


@kernel
def count_squares(masks: Words, out: OutBytes) -> None:
    for row in range(out.size):
        out[row] = count_bits(masks[row])


@inline
def _weigh(plane: Any, index: int, weight: int) -> Any:
    return where(flags_of(lane(plane, index)), weight, EMPTY)


@kernel
def distance_maps(free: Words, starts: Words, out: OutBytes) -> None:
    """64 bytes a row. Plane p gathers the squares whose distance has bit p set."""
    rows = out.size // 64
    for row in range(0, rows, _MAP_LANES):
        front = take(starts, row, _MAP_LANES)
        board = take(free, row, _MAP_LANES)
        unseen = ~front
        p0 = p1 = p2 = p3 = p4 = p5 = splat(EMPTY, _MAP_LANES)
        step = 0
        while any_of(front != EMPTY):
            front = word.attacks(front) & board & unseen
            unseen ^= front
            step += 1
            p0 |= front & uint64(-(step & 1))
            p1 |= front & uint64(-(step >> 1 & 1))
            p2 |= front & uint64(-(step >> 2 & 1))
            p3 |= front & uint64(-(step >> 3 & 1))
            p4 |= front & uint64(-(step >> 4 & 1))
            p5 |= front & uint64(-(step >> 5 & 1))
        for i in range(min(_MAP_LANES, rows - row)):
            low = _weigh(p0, i, 1) | _weigh(p1, i, 2) | _weigh(p2, i, 4)
            high = _weigh(p3, i, 8) | _weigh(p4, i, 16) | _weigh(p5, i, 32)
            store(out, (row + i) * 64, where(flags_of(lane(unseen, i)), FULL, low | high))
