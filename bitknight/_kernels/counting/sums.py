"""Counting: sums over a table of links, and matrix products."""

import numpy as np
from numba import uint32, uint64

from bitknight._kernels.runtime.bits import EMPTY, ONE
from bitknight._kernels.runtime.jit import (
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

LIMB_BYTES = 7  # which leaves a word room for the sum of 256 limbs and a carry
_LIMB_BITS = np.uint64(8 * LIMB_BYTES)
_LIMB = (ONE << _LIMB_BITS) - ONE
_HALF = np.uint64(32)
_LOW_HALF = (ONE << _HALF) - ONE


BIT = 256  # logarithms are kept in fixed point, rounded down
_CARRIES = (BIT * np.log2(1 + 2 ** (-np.arange(9 * BIT) / BIT))).astype(np.int64)


@kernel
def keep_steps_down(
    links: OutInt32Table, levels: Int32s, logs: OutInts, first: int, last: int
) -> None:
    """Cut each link that does not lead to the level before, and add up the rest in logarithms."""
    for node in range(first, last):
        total = -_CARRIES.size
        for step in range(links.shape[1]):
            other = links[node, step]
            if other < len(links) and levels[other] == levels[node] - 1:
                gap = min(abs(total - logs[other]), _CARRIES.size - 1)
                total = max(total, logs[other]) + _CARRIES[gap]
            else:
                links[node, step] = len(links)
        logs[node] = max(total, 0)


@kernel
def keep_ways_to_last(links: OutInt32Table, none: int, numbers: OutInt32s) -> int:
    """Close up the nodes that the last one's links lead down to, and return how many there are.

    `numbers` is scratch space for `none + 1` zeros.
    """
    numbers[len(links) - 1], count = 1, 0
    for node in range(len(links) - 1, -1, -1):
        if numbers[node]:
            count += 1
            for other in links[node]:
                numbers[other] = 1
    numbers[none], kept = count, 0
    for node in range(len(links)):
        if numbers[node]:
            for step in range(links.shape[1]):
                links[kept, step] = numbers[links[node, step]]
            numbers[node] = kept
            kept += 1
    return count


@kernel
def add_exact(links: Int32Table, old: WordTable, new: OutWordTable, first: int, last: int) -> int:
    """`new[node]` becomes the sum of `old` over the node's links, in limbs, lowest first.

    Returns `last`, or the first node whose sum needs another limb. `old` may be `new`.
    """
    for node in range(first, last):
        carry = EMPTY
        for limb in range(old.shape[1]):
            for step in range(links.shape[1]):
                carry += old[uint32(links[uint64(node), step]), limb]
            new[uint64(node), limb] = carry & _LIMB
            carry >>= _LIMB_BITS
        if carry:
            return node
    return last


@kernel
def add_modulo(
    links: Int32Table, old: WordTable, new: OutWordTable, first: int, last: int, mod: Word
) -> None:
    """The same in one word a node, for a modulus up to 2**63."""
    for node in range(first, last):
        total = EMPTY
        for step in range(links.shape[1]):
            total += old[uint32(links[uint64(node), step]), 0]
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
