"""The step at which a search reached each square, kept at about one byte a square.

A *slot* is a tile of a layer. `born[slot]` is one more than the first level at which the search
entered it, or 0. Each of its 64 `ages` is then 0 for "not reached", or one more than the levels
since. One blend records a whole frontier word in one cache line, where a `[rank, file]` table would
take eight. A square reached too long after its tile's birth has the age LATE, and its level is in
a page of 64 that only such tiles are given.
"""

from typing import NamedTuple

from numba import int64, uint64

from bitknight._kernels.bfs.hashed import Rules, trace_back
from bitknight._kernels.runtime.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._kernels.runtime.jit import (
    Int32Table,
    OutBytes,
    OutInt32s,
    OutInt32Table,
    OutIntTable,
    Word,
    inline,
    kernel,
)
from bitknight._kernels.runtime.memory import load_whole, prefetch, store, store_whole
from bitknight._kernels.runtime.simd import flags_of, where, widen

LATE = 255


class Record(NamedTuple):
    born: OutInt32s
    ages: OutBytes
    pages: OutInt32s  # for each slot, its page of `late`, or 0
    late: OutInt32s  # page 0 holds only the number of the last page in use
    stride: int
    a1_tile: int
    second_layer: int  # its first slot, or 0 if the even and the odd levels share one


@inline
def fetch(record: Record, level: int, tile: int) -> None:
    """Start on the memory that `note` will need."""
    slot = tile + (level & 1) * record.second_layer
    prefetch(record.ages, 64 * slot)
    prefetch(record.born, slot)


@inline
def note(record: Record, level: int, tile: int, squares: Word) -> bool:
    """Record that `squares` of a tile have this level. False if that needs a longer `late`."""
    slot = uint64(tile + (level & 1) * record.second_layer)
    birth = int64(record.born[slot])
    keep = where(birth != 0, FULL, EMPTY)  # ages start out uninitialised
    birth = int64(where(birth != 0, birth, level + 1))
    record.born[slot] = birth
    age = level + 2 - birth
    if age >= LATE:
        age, late = LATE, record.late
        if not record.pages[slot]:
            if 64 * (late[0] + 1) == late.size:
                return False
            record.pages[slot] = late[0] = late[0] + 1
        rest = squares
        while rest:
            late[64 * int64(record.pages[slot]) + int64(lowest_bit(rest))] = level
            rest &= rest - ONE
    at = 64 * int64(slot)
    store_whole(
        record.ages, at, where(flags_of(squares), age, load_whole(record.ages, at, 64) & keep)
    )
    return True


@kernel
def unpack(record: Record, layer: int, out: OutInt32Table, first: int, last: int) -> None:
    """Write a layer's levels, or -1, for the board's tiles from `first` to `last` in row order."""
    height, width = out.shape
    columns = (width + 7) // 8
    row, column = divmod(first, columns)
    for _ in range(first, last):
        slot = layer * record.second_layer + record.a1_tile + row * record.stride + column
        birth, page = int64(record.born[slot]), int64(record.pages[slot])
        for rank in range(min(8, height - 8 * row)):
            age = widen(
                load_whole(record.ages, 64 * slot + 8 * rank, 8) & where(birth != 0, FULL, EMPTY)
            )
            levels = where(age == EMPTY, FULL, age + (birth - 2))
            if page:
                levels = where(
                    age == LATE, load_whole(record.late, 64 * page + 8 * rank, 8), levels
                )
            store(out[uint64(8 * row + rank)], 8 * column, levels)
        column += 1
        if column == columns:
            row, column = row + 1, 0


@inline
def _in_record(record: Record, file: int, rank: int, layer: int) -> int:
    slot = layer * record.second_layer + record.a1_tile + (rank >> 3) * record.stride + (file >> 3)
    bit = (rank & 7) * 8 + (file & 7)
    age = int64(record.ages[64 * slot + bit]) if record.born[slot] else 0
    if age == LATE:
        return int(record.late[64 * int64(record.pages[slot]) + bit])
    return int(record.born[slot] + age - 2) if age else -1


@inline
def _in_table(table: Int32Table, file: int, rank: int, _: int) -> int:
    return int(table[rank, file])


level_at = kernel(_in_record)


@kernel
def trace_record(record: Record, rules: Rules, points: OutIntTable, first: int, last: int) -> None:
    trace_back(_in_record, record, rules, points, first, last)


@kernel
def trace_table(
    table: Int32Table, rules: Rules, points: OutIntTable, first: int, last: int
) -> None:
    trace_back(_in_table, table, rules, points, first, last)
