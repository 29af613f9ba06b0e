"""Dijkstra's search, where a cost is paid on landing, so a square's first total is final.

A square is the index `rank * width + file`.
"""

from typing import NamedTuple

from numba import int64, uint32, uint64

from bitknight._costs import radix_heap_kernel
from bitknight._costs.radix_heap_kernel import Heap
from bitknight._engines.grids.grid_kernel import Rules, is_clear
from bitknight._engines.searches.trace_kernel import Beeline, trace_back
from bitknight._jit.bits import EMPTY, ONE, lowest_bit
from bitknight._jit.jit import (
    Bytes,
    OutBytes,
    OutInt32s,
    OutInts,
    OutIntTable,
    Word,
    inline,
    kernel,
)
from bitknight._jit.memory import prefetch

NO_TARGET = -1

_STEPS_AHEAD = 3  # prefetch this many steps ahead, since the search moves outwards


class Dijkstra(NamedTuple):
    costs: Bytes  # the caller's integers as they lie in memory, little-endian
    cost_bytes: int
    limit: int  # a square whose total is greater is not queued
    unvisited: OutBytes  # a bit for each free square not yet found, in a border of zeros
    first_bit: int  # the bit of a1 in `unvisited`
    rank_bits: int
    step_bits: OutInts  # each step, as a difference of bits
    totals: OutInts  # for each square that has been queued
    lengths: OutInt32s  # each square's route length in squares, or 0. Empty with no target


@inline
def _cost(search: Dijkstra, square: int) -> int:
    costs = search.costs
    at = uint64(square * search.cost_bytes)
    cost = int64(costs[at])
    if search.cost_bytes > 1:
        cost |= int64(costs[at + ONE]) << 8
    if search.cost_bytes > 2:
        cost |= int64(costs[at + uint64(2)]) << 16 | int64(costs[at + uint64(3)]) << 24
    return cost  # type: ignore[no-any-return]


@inline
def _steps_to_unvisited(search: Dijkstra, bit: int, first: int) -> Word:
    """A bit for each of the 64 steps from `first` on, gathered with no branch to mispredict."""
    last = first + 64 if first + 64 < search.step_bits.size else search.step_bits.size
    found = EMPTY
    for step in range(last - 1, first - 1, -1):
        landing = uint64(bit + search.step_bits[uint64(step)])
        found += found + (search.unvisited[landing >> uint64(3)] >> (landing & uint64(7)) & ONE)
    return found


@inline
def _visit(search: Dijkstra, heap: Heap, square: int, bit: int, total: int, moves: int) -> bool:
    """Queue a square, given the total and the moves of its predecessor. False if past the limit."""
    search.unvisited[uint64(bit >> 3)] ^= 1 << (bit & 7)
    total += _cost(search, square)
    if total > search.limit:
        return False
    search.totals[uint64(square)] = total
    if search.lengths.size:
        moves += 1
        search.lengths[uint64(square)] = moves + 1
    radix_heap_kernel.push(heap, total, moves, square)
    return True


@inline
def _prefetch(search: Dijkstra, square: int) -> None:
    prefetch(search.costs, square * search.cost_bytes)
    prefetch(search.totals, square)
    prefetch(search.lengths, square)


@inline
def _expand(rules: Rules, search: Dijkstra, heap: Heap) -> int:
    """Pop the cheapest square, and queue its unvisited successors. Returns how many it queued."""
    total, moves, square = radix_heap_kernel.pop(heap)
    rank = int64(uint32(square) // uint32(rules.width))
    file = square - rank * rules.width
    bit = search.first_bit + rank * search.rank_bits + file
    queued = 0
    for first in range(0, len(rules.steps), 64):
        found = _steps_to_unvisited(search, bit, first)
        while found:
            step = first + int64(lowest_bit(found))
            found &= found - ONE
            if is_clear(rules, file, rank, step):
                offset = rules.steps[uint64(step), 1] * rules.width + rules.steps[uint64(step), 0]
                landing_bit = bit + search.step_bits[uint64(step)]
                queued += _visit(search, heap, square + offset, landing_bit, total, moves)
                _prefetch(search, square + _STEPS_AHEAD * offset)
    return queued


@kernel
def advance(
    rules: Rules, search: Dijkstra, heap: Heap, target: int, unused: int, max_squares: int
) -> int:
    """Expand the cheapest squares. Returns how many of the heap's entries are `unused` now.

    It stops early if the heap is empty or might overflow, or if `target` has been queued.
    """
    for _ in range(max_squares):
        has_arrived = target != NO_TARGET and search.lengths[uint64(target)] != 0
        if has_arrived or radix_heap_kernel.is_empty(heap) or unused < len(rules.steps):
            break
        unused += 1 - _expand(rules, search, heap)
    return unused


@inline
def _depth_at_total(view: tuple[Dijkstra, int, int], file: int, rank: int, _: int) -> int:
    """The moves to a square if it has the wanted total, and else -1."""
    search, width, total = view
    square = uint64(rank * width + file)
    return search.lengths[square] - 1 if search.totals[square] == total else -1


@kernel
def trace(
    rules: Rules, search: Dijkstra, line: Beeline, points: OutIntTable, first: int, last: int
) -> None:
    """Fill the (file, rank) rows `points[first:last]` of a best route, back from `points[last]`."""
    for depth in range(last - 1, first - 1, -1):
        square = points[depth + 1, 1] * rules.width + points[depth + 1, 0]
        view = search, rules.width, search.totals[square] - _cost(search, square)
        trace_back(_depth_at_total, view, rules, line, points[depth : depth + 2], depth)
