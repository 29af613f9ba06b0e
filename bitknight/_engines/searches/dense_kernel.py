"""The textbook queue BFS on a padded byte grid, and distance maps that are plain tables."""

from typing import Any, NamedTuple

from llvmlite import ir
from numba import types, uint32, uint64
from numba.core import cgutils

from bitknight._engines.grids.grid_kernel import Rules
from bitknight._engines.searches.trace_kernel import Beeline, trace_back
from bitknight._jit.jit import (
    Ints,
    OutBytes,
    OutInt32s,
    OutInt32Table,
    OutInts,
    OutIntTable,
    Words,
    inline,
    kernel,
)
from bitknight._jit.memory import store
from bitknight._jit.simd import flags_of, primitive, where

STEPS = 8  # fixed, so that the steps stay in registers; fewer are padded with zeros


@primitive
def _rarely(_: Any, condition: Any) -> Any:
    """`condition`, with a hint to LLVM that it is usually false."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        flag = cgutils.false_bit.type
        signature = ir.FunctionType(flag, [flag, flag])
        expect = cgutils.get_or_insert_function(builder.module, signature, "llvm.expect.i1")
        return builder.call(expect, [values[0], cgutils.false_bit])

    return types.boolean(types.boolean), emit


@kernel
def unpack(bits: Words, out: OutBytes) -> None:
    """A byte for each bit."""
    for index in range(bits.size):
        store(out, 64 * index, where(flags_of(bits[index]), 1, 0))


@kernel
def run(
    steps: Ints, unvisited: OutBytes, depths: OutInt32s, queue: OutInts, tail: int
) -> tuple[int, int]:
    """Expand the queue from its first entry until it empties or fills. Returns head and tail.

    A square or a step packs two indices: one into `depths` in the high 32 bits, and one into
    `unvisited` in the low 32. They differ because only `unvisited` has a blocked border.
    """
    offsets = steps[0], steps[1], steps[2], steps[3], steps[4], steps[5], steps[6], steps[7]
    head = 0
    while head < tail <= queue.size - STEPS:
        here = queue[uint64(head)]
        head += 1
        depth = depths[uint64(here) >> 32] + 1
        for offset in offsets:
            there = here + offset
            if _rarely(unvisited[uint32(there)] != 0):
                unvisited[uint32(there)] = 0
                depths[uint64(there) >> 32] = depth
                queue[uint64(tail)] = there
                tail += 1
    return head, tail


class DepthTable(NamedTuple):
    """The depths of a window of the board, with -1 for a square that was not reached."""

    rows: OutInt32Table  # `height` rows for each parity
    left: int
    low: int
    height: int


@inline
def depth_at(table: DepthTable, file: int, rank: int, parity: int) -> int:
    column = file - table.left
    row = rank - table.low
    if not (0 <= column < table.rows.shape[1] and 0 <= row < table.height):
        return -1
    return int(table.rows[row + parity * (len(table.rows) - table.height), column])


@kernel
def trace(table: DepthTable, rules: Rules, line: Beeline, points: OutIntTable, first: int) -> None:
    trace_back(depth_at, table, rules, line, points, first)
