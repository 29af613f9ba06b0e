"""Dijkstra's search, where a cost is paid on landing.

All the ways into a square then cost the same, so the first to be offered is the best, and each
square is queued once. Squares of one cost are also queued in the order of their totals. So they
form a *run*, of which only the first is in the heap: with few different costs, the heap is tiny.
"""

from typing import NamedTuple

from numba import int64, uint32, uint64

from bitknight._kernels.bfs.hashed import Rules, is_clear
from bitknight._kernels.runtime.bits import EMPTY, ONE, lowest_bit
from bitknight._kernels.runtime.jit import (
    Int32s,
    OutBytes,
    OutInt32s,
    OutInts,
    OutIntTable,
    inline,
    kernel,
)

TOTAL, MOVES, SQUARE, NEXT = range(4)  # an entry's row. Row 0 stands for "none"
RUNS = 1024  # costs that are equal modulo this break each other's runs


class Search(NamedTuple):
    costs: Int32s  # these three have an item for each square
    totals: OutInts
    steps: OutBytes  # the step by which it was reached
    unseen: OutBytes  # a bit for each free square not yet queued, each rank padded to whole bytes
    entries: OutIntTable  # the unused ones are chained by NEXT, from row 0
    heap: OutInt32s  # its size, then the first entries of the runs
    tails: OutIntTable  # for each of RUNS, a cost and the last entry of its run
    move: int  # 1 to prefer fewer moves, or 0 if only the totals matter


@inline
def _is_less(entries: OutIntTable, one: int, other: int) -> bool:
    a, b = entries[uint32(one)], entries[uint32(other)]
    return bool(a[TOTAL] < b[TOTAL] + int(a[MOVES] < b[MOVES]))


@inline
def _push(search: Search, entry: int) -> None:
    heap = search.heap
    heap[0] = hole = heap[0] + 1
    while hole > 1 and _is_less(search.entries, entry, heap[uint64(hole >> 1)]):
        heap[uint64(hole)], hole = heap[uint64(hole >> 1)], hole >> 1
    heap[uint64(hole)] = entry


@inline
def _replace_top(search: Search, entry: int) -> None:
    heap, entries, hole = search.heap, search.entries, 1
    while 2 * hole <= heap[0]:
        right = heap[uint64(min(2 * hole + 1, heap[0]))]
        child = 2 * hole + int(_is_less(entries, right, heap[uint64(2 * hole)]))
        if not _is_less(entries, heap[uint64(child)], entry):
            break
        heap[uint64(hole)], hole = heap[uint64(child)], child
    heap[uint64(hole)] = entry


@inline
def _pop(search: Search) -> tuple[int, int, int]:
    heap, entries = search.heap, search.entries
    top = heap[1]
    row = entries[uint32(top)]
    following = row[NEXT]
    if not following:
        following = heap[uint64(heap[0])]
        heap[0] -= 1
        tail = search.tails[search.costs[row[SQUARE]] % RUNS]
        tail[1] *= tail[1] != top
    _replace_top(search, following)
    row[NEXT], entries[0, NEXT] = entries[0, NEXT], top
    return row[TOTAL], row[MOVES], row[SQUARE]


@inline
def _queue(search: Search, total: int, moves: int, square: int) -> None:
    entries, cost = search.entries, search.costs[uint64(square)]
    entry, tail = entries[0, NEXT], search.tails[uint32(cost) % uint32(RUNS)]
    row = entries[uint64(entry)]
    entries[0, NEXT], search.totals[uint64(square)] = row[NEXT], total + cost
    row[TOTAL], row[MOVES], row[SQUARE], row[NEXT] = total + cost, moves, square, 0
    if tail[1] and tail[0] == cost:
        entries[uint64(tail[1]), NEXT] = entry
    else:
        _push(search, entry)
    tail[0], tail[1] = cost, entry


@kernel
def advance(rules: Rules, search: Search, spare: int, work: int) -> int:
    """Leave `work` squares, or fewer if none wait or too few entries are `spare`. Returns those."""
    unseen, steps, width, height = search.unseen, rules.steps, rules.width, rules.height
    stride = width + 7 & -8
    while search.heap[0] and work and spare >= len(steps):
        total, moves, square = _pop(search)
        spare, work = spare + 1, work - 1
        low = int64(uint32(square) // uint32(width))
        left = square - low * width
        for first in range(0, len(steps), 64):
            found = EMPTY  # the steps that land on an unseen square, gathered with no branch
            for step in range(min(first + 64, len(steps)) - 1, first - 1, -1):
                file, rank = left + steps[uint64(step), 0], low + steps[uint64(step), 1]
                is_inside = uint64((uint64(file) < uint64(width)) & (uint64(rank) < uint64(height)))
                bit = uint64(rank * stride + file) * is_inside
                found = found + found + (unseen[bit >> uint64(3)] >> (bit & uint64(7)) & is_inside)
            while found:
                step, found = first + int64(lowest_bit(found)), found & found - ONE
                if is_clear(rules, left, low, step):
                    file, rank = left + steps[uint64(step), 0], low + steps[uint64(step), 1]
                    unseen[uint64(rank * stride + file >> 3)] ^= 1 << (file & 7)
                    search.steps[uint64(rank * width + file)] = step
                    _queue(search, total, moves + search.move, rank * width + file)
                    spare -= 1
    return spare
