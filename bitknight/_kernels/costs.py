"""Dijkstra's search, where a cost is paid on landing.

All the ways into a square then cost the same, so the first to be offered is the best. Each square
enters the heap once, and no key is ever lowered.
"""

from typing import NamedTuple

from numba import int64, uint32, uint64

from bitknight._kernels.graphs import Rules, is_clear, is_free
from bitknight._kernels.jit import Int32s, OutBytes, OutInts, OutIntTable, inline, kernel

UNSEEN = -1
_SQUARE = 2**32 - 1


class Search(NamedTuple):
    """The first two arrays have an item for each square."""

    totals: OutInts
    steps: OutBytes  # the step by which it was reached
    heap: OutIntTable  # from row 1 on: a total, then the moves times 2**32 plus the square


@inline
def _is_less(total: int, rest: int, other_total: int, other_rest: int) -> bool:
    return total < other_total + int(rest < other_rest)


@inline
def _rise(heap: OutIntTable, at: int, total: int, rest: int) -> None:
    """Put an entry in the hole at `at`, or as far above it as it belongs."""
    hole = uint64(at)
    while hole > 1 and _is_less(
        total, rest, heap[hole >> uint64(1), 0], heap[hole >> uint64(1), 1]
    ):
        heap[hole, 0], heap[hole, 1] = heap[hole >> uint64(1), 0], heap[hole >> uint64(1), 1]
        hole >>= uint64(1)
    heap[hole, 0], heap[hole, 1] = total, rest


@inline
def _drop_top(heap: OutIntTable, size: int) -> None:
    """The hole sinks to a leaf with no branch to mispredict; the last entry rises from it."""
    hole, child = uint64(1), uint64(2)
    while child < size:
        other = child + uint64(1)
        child += uint64(_is_less(heap[other, 0], heap[other, 1], heap[child, 0], heap[child, 1]))
        heap[hole, 0], heap[hole, 1] = heap[child, 0], heap[child, 1]
        hole, child = child, child + child
    _rise(heap, hole, heap[size, 0], heap[size, 1])


@kernel
def advance(rules: Rules, costs: Int32s, search: Search, size: int, work: int) -> int:
    """Leave `work` squares, or fewer if the heap empties or fills. Returns its new size."""
    totals, heap, steps, width = search.totals, search.heap, rules.steps, rules.width
    while size and work and size + len(steps) < len(heap):
        total, square, moves = heap[1, 0], heap[1, 1] & _SQUARE, (heap[1, 1] >> 32) + 1
        _drop_top(heap, size)
        size, work = size - 1, work - 1
        low = int64(uint32(square) // uint32(width))
        left = square - low * width
        for step in range(len(steps)):
            file, rank = left + steps[step, 0], low + steps[step, 1]
            if uint64(file) < uint64(width) and uint64(rank) < uint64(rules.height):
                there = uint64(rank * width + file)
                is_new = totals[there] == UNSEEN and is_free(rules, file, rank)
                if is_new and is_clear(rules, left, low, step):
                    totals[there], search.steps[there] = total + costs[there], step
                    size += 1
                    _rise(heap, size, totals[there], moves << 32 | int64(there))
    return size
