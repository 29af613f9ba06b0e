"""The 8x8 functions over columns of boards, LANES boards at a time.

An input column has either a value for every row, or one value that all rows share.
"""

from typing import Any

from numba import uint64

from bitknight._core import knight_kernel
from bitknight._jit.bits import EMPTY, FULL, count_bits
from bitknight._jit.jit import OutBytes, OutWords, Words, inline, kernel
from bitknight._jit.memory import load, store
from bitknight._jit.simd import LANES, any_of, flags_of, lane, splat, where

_MAP_LANES = LANES // 2  # more would spill from the registers, beside the six bit planes


@inline
def take(column: Words, row: int, lanes: int = LANES) -> Any:
    """The lanes of a column from `row` on."""
    return splat(column[0], lanes) if column.size == 1 else load(column, row, lanes)


@kernel
def attacks(knights: Words, out: OutWords) -> None:
    for row in range(0, out.size, LANES):
        store(out, row, knight_kernel.attacks(take(knights, row)))


@inline
def has_top_bit(bits_of_k: Any) -> bool:
    """Whether the OR of all k has its top bit set. That saves the caller a scan for negatives."""
    return bool(any_of(bits_of_k >> 63 != EMPTY))


@kernel
def frontier(free: Words, starts: Words, k: Words, out: OutWords) -> bool:
    bits_of_k = splat(EMPTY, LANES)
    for row in range(0, out.size, LANES):
        bits_of_k |= take(k, row)
        store(out, row, knight_kernel.frontier(take(free, row), take(starts, row), take(k, row)))
    return has_top_bit(bits_of_k)


@kernel
def within(free: Words, starts: Words, k: Words, out: OutWords) -> bool:
    bits_of_k = splat(EMPTY, LANES)
    for row in range(0, out.size, LANES):
        bits_of_k |= take(k, row)
        store(out, row, knight_kernel.within(take(free, row), take(starts, row), take(k, row)))
    return has_top_bit(bits_of_k)


@kernel
def can_reach(free: Words, starts: Words, targets: Words, k: Words, out: OutBytes) -> bool:
    bits_of_k = splat(EMPTY, LANES)
    for row in range(0, out.size, LANES):
        bits_of_k |= take(k, row)
        answers = knight_kernel.can_reach(
            take(free, row), take(starts, row), take(targets, row), take(k, row)
        )
        store(out, row, answers)
    return has_top_bit(bits_of_k)


@kernel
def distance(free: Words, starts: Words, targets: Words, out: OutBytes) -> None:
    for row in range(0, out.size, LANES):
        store(
            out, row, knight_kernel.distance(take(free, row), take(starts, row), take(targets, row))
        )


@kernel
def count_squares(masks: Words, out: OutBytes) -> None:
    for row in range(out.size):
        out[row] = count_bits(masks[row])


@inline
def _unpack(plane: Any, index: int, weight: int) -> Any:
    """One board of a plane as 64 numbers: `weight` on its squares, and 0 elsewhere."""
    return where(flags_of(lane(plane, index)), weight, EMPTY)


@kernel
def distance_maps(free: Words, starts: Words, out: OutBytes) -> None:
    """64 bytes a row. Distances are bit-sliced: plane p has the squares where bit p is set."""
    rows = out.size // 64
    for row in range(0, rows, _MAP_LANES):
        layer = take(starts, row, _MAP_LANES)
        board = take(free, row, _MAP_LANES)
        unvisited = ~layer
        p0 = p1 = p2 = p3 = p4 = p5 = splat(EMPTY, _MAP_LANES)
        depth = 0
        while any_of(layer != EMPTY):
            layer = knight_kernel.attacks(layer) & board & unvisited
            unvisited ^= layer
            depth += 1
            p0 |= layer & uint64(-(depth & 1))
            p1 |= layer & uint64(-(depth >> 1 & 1))
            p2 |= layer & uint64(-(depth >> 2 & 1))
            p3 |= layer & uint64(-(depth >> 3 & 1))
            p4 |= layer & uint64(-(depth >> 4 & 1))
            p5 |= layer & uint64(-(depth >> 5 & 1))
        for i in range(min(_MAP_LANES, rows - row)):
            low = _unpack(p0, i, 1) | _unpack(p1, i, 2) | _unpack(p2, i, 4)
            high = _unpack(p3, i, 8) | _unpack(p4, i, 16) | _unpack(p5, i, 32)
            store(out, (row + i) * 64, where(flags_of(lane(unvisited, i)), FULL, low | high))
