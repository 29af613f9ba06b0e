"""Counting: sums over the predecessors of each node, and matrix products.

`predecessors[node, step]` is the node from which that step leads to `node`. The number of nodes
stands for "no node", whose count is 0.
"""

import numpy as np
from numba import uint32, uint64

from bitknight._jit.bits import EMPTY, ONE
from bitknight._jit.jit import (
    Int32s,
    Int32Table,
    OutInt32s,
    OutInt32Table,
    OutInts,
    OutWords,
    OutWordTable,
    Word,
    WordTable,
    kernel,
)

LIMB_BYTES = 7  # so 256 limbs, plus a carry or a waiting node's 1, sum within one word
LIMB_BITS = 8 * LIMB_BYTES
_LIMB = np.uint64(2**LIMB_BITS - 1)
_HALF = np.uint64(32)
_LOW_HALF = (ONE << _HALF) - ONE

# Logarithms to base 2 are kept in fixed point, rounded down. The log of a sum is the larger log
# plus an amount that depends only on their difference.
BIT = 256
_LOG_GAINS = (BIT * np.log2(1 + 2 ** (-np.arange(9 * BIT, dtype=np.int64) / BIT))).astype(np.int64)


@kernel
def keep_shortest_moves(
    predecessors: OutInt32Table, depths: Int32s, logs: OutInts, first: int, last: int
) -> None:
    """Drop each predecessor that is not in the layer before, and find the log of each count."""
    no_node = len(predecessors)
    for node in range(first, last):
        log = -_LOG_GAINS.size  # so low that it adds nothing
        for step in range(predecessors.shape[1]):
            other = predecessors[node, step]
            if other < no_node and depths[other] == depths[node] - 1:
                difference = min(abs(log - logs[other]), _LOG_GAINS.size - 1)
                log = max(log, logs[other]) + _LOG_GAINS[difference]
            else:
                predecessors[node, step] = no_node
        logs[node] = max(log, 0)


@kernel
def keep_ancestors(predecessors: OutInt32Table, no_node: int, numbers: OutInt32s) -> int:
    """Keep only the last node and its ancestors, in the first rows. Returns how many there are.

    `numbers` is scratch space for `no_node + 1` zeros.
    """
    # Mark them. A node comes after its predecessors, so one pass from the back finds all.
    numbers[len(predecessors) - 1] = 1
    count = 0
    for node in range(len(predecessors) - 1, -1, -1):
        if numbers[node]:
            count += 1
            for other in predecessors[node]:
                numbers[other] = 1

    # Renumber them.
    numbers[no_node] = count
    kept = 0
    for node in range(len(predecessors)):
        if numbers[node]:
            for step in range(predecessors.shape[1]):
                predecessors[kept, step] = numbers[predecessors[node, step]]
            numbers[node] = kept
            kept += 1
    return count


@kernel
def add_exact(
    predecessors: Int32Table, old: WordTable, new: OutWordTable, first: int, last: int
) -> int:
    """`new[node]` becomes the sum of `old` over its predecessors, in limbs, lowest first.

    Returns `last`, or the first node whose sum needs another limb. `old` may be `new`.
    """
    for node in range(first, last):
        carry = EMPTY
        for limb in range(old.shape[1]):
            for step in range(predecessors.shape[1]):
                carry += old[uint32(predecessors[uint64(node), step]), limb]
            new[uint64(node), limb] = carry & _LIMB
            carry >>= uint64(LIMB_BITS)
        if carry:
            return node
    return last


@kernel
def add_modulo(
    predecessors: Int32Table, old: WordTable, new: OutWordTable, first: int, last: int, mod: Word
) -> None:
    """As `add_exact`, but modulo `mod`, which is at most 2**63, in one word a node."""
    for node in range(first, last):
        total = EMPTY
        for step in range(predecessors.shape[1]):
            total += old[uint32(predecessors[uint64(node), step]), 0]
            total = min(total, total - mod)  # the difference wraps round if it would be negative
        new[uint64(node), 0] = total


@kernel
def multiply(
    left: WordTable, right: WordTable, mod: Word, high: OutWords, out: OutWordTable
) -> None:
    """`left @ right % mod`, for a modulus up to 2**32. `high` is scratch space for one row.

    The halves of the products are summed apart, so the inner loop has no division and vectorises.
    """
    for row in range(left.shape[0]):
        low = out[row]
        for column in range(low.size):
            low[column] = high[column] = EMPTY
        for inner in range(left.shape[1]):
            factor = left[row, inner] & _LOW_HALF
            if factor:
                for column in range(low.size):
                    product = factor * (right[inner, column] & _LOW_HALF)
                    low[column] += product & _LOW_HALF
                    high[column] += product >> _HALF
        for column in range(low.size):
            carried = (high[column] + (low[column] >> _HALF)) % mod
            low[column] = (carried << _HALF | low[column] & _LOW_HALF) % mod
