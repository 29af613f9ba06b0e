"""The distance map of a tiled BFS, at about one byte a square.

A *slot* is a tile, or with two parities a tile and a parity. A slot has a *base*: one more than the
depth at which the search first entered it, or 0. Each of its 64 squares has a byte, its *delta*: 0
if it was not reached, else its depth + 2 - base. So one vector blend stores a tile's layer in one
cache line, where a `[rank, file]` table would take eight.

A depth that does not fit has the delta OVERFLOW. It is kept in a page of 64 integers, which only
such slots are given.
"""

from typing import NamedTuple

from numba import int64, uint64

from bitknight._engines.grids.grid_kernel import Rules
from bitknight._engines.searches.trace_kernel import Beeline, trace_back
from bitknight._jit.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._jit.jit import OutBytes, OutInt32s, OutInt32Table, OutIntTable, Word, inline, kernel
from bitknight._jit.memory import load_whole, prefetch, store, store_whole
from bitknight._jit.simd import flags_of, where, widen

OVERFLOW = 255


class TileDepths(NamedTuple):
    bases: OutInt32s
    deltas: OutBytes
    pages: OutInt32s  # for each slot, its page of `overflow`, or 0
    overflow: OutInt32s  # page 0 holds only the number of the last page in use
    max_delta: int  # less than OVERFLOW
    stride: int
    a1_tile: int
    odd_slots: int  # the first slot of the odd depths, or 0 if there is one parity


@inline
def prefetch_tile(depths: TileDepths, depth: int, tile: int) -> None:
    """Start loading the memory that `store_depth` will need."""
    slot = tile + (depth & 1) * depths.odd_slots
    prefetch(depths.deltas, 64 * slot)
    prefetch(depths.bases, slot)


@inline
def _store_overflow(depths: TileDepths, depth: int, slot: Word, squares: Word) -> bool:
    overflow = depths.overflow
    if not depths.pages[slot]:
        if 64 * (overflow[0] + 1) == overflow.size:
            return False
        overflow[0] += 1
        depths.pages[slot] = overflow[0]
    while squares:
        overflow[64 * int64(depths.pages[slot]) + int64(lowest_bit(squares))] = depth
        squares &= squares - ONE
    return True


@inline
def store_depth(depths: TileDepths, depth: int, tile: int, squares: Word) -> bool:
    """Give some squares of a tile this depth. False if `overflow` is too short for that."""
    slot = uint64(tile + (depth & 1) * depths.odd_slots)
    base = int64(depths.bases[slot])
    kept = where(base != 0, FULL, EMPTY)  # a slot's deltas are junk until it has a base
    base = int64(where(base != 0, base, depth + 1))
    depths.bases[slot] = base
    delta = depth + 2 - base
    if delta > depths.max_delta:
        delta = OVERFLOW
        if not _store_overflow(depths, depth, slot, squares):
            return False
    at = 64 * int64(slot)
    before = load_whole(depths.deltas, at, 64) & kept
    store_whole(depths.deltas, at, where(flags_of(squares), delta, before))
    return True


@kernel
def unpack(depths: TileDepths, parity: int, out: OutInt32Table, first: int, last: int) -> None:
    """Write a parity's depths, or -1, for the board's tiles from `first` to `last` in row order."""
    height, width = out.shape
    columns = (width + 7) // 8
    row, column = divmod(first, columns)
    for _ in range(first, last):
        slot = parity * depths.odd_slots + depths.a1_tile + row * depths.stride + column
        base = int64(depths.bases[slot])
        page = int64(depths.pages[slot])
        kept = where(base != 0, FULL, EMPTY)
        for rank in range(min(8, height - 8 * row)):
            deltas = widen(load_whole(depths.deltas, 64 * slot + 8 * rank, 8) & kept)
            values = where(deltas == EMPTY, FULL, deltas + (base - 2))
            if page:
                overflowed = load_whole(depths.overflow, 64 * page + 8 * rank, 8)
                values = where(deltas == OVERFLOW, overflowed, values)
            store(out[uint64(8 * row + rank)], 8 * column, values)
        column += 1
        if column == columns:
            row += 1
            column = 0


@inline
def _depth(depths: TileDepths, file: int, rank: int, parity: int) -> int:
    slot = parity * depths.odd_slots + depths.a1_tile + (rank >> 3) * depths.stride + (file >> 3)
    bit = (rank & 7) * 8 + (file & 7)
    delta = int64(depths.deltas[64 * slot + bit]) if depths.bases[slot] else 0
    if delta == OVERFLOW:
        return int(depths.overflow[64 * int64(depths.pages[slot]) + bit])
    return int(depths.bases[slot] + delta - 2) if delta else -1


depth_at = kernel(_depth)


@kernel
def trace(depths: TileDepths, rules: Rules, line: Beeline, points: OutIntTable, first: int) -> None:
    trace_back(_depth, depths, rules, line, points, first)
