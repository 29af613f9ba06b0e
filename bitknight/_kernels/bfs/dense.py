"""The textbook queue search, for corridors: a frontier of a few squares cannot fill words."""

from numba import uint32, uint64

from bitknight._kernels.runtime.jit import Ints, OutBytes, OutInt32s, OutInts, Words, kernel
from bitknight._kernels.runtime.memory import store
from bitknight._kernels.runtime.simd import flags_of, where

STEPS = 8  # a fixed number, so that they stay in registers; fewer are padded with zeros


@kernel
def spread(bits: Words, out: OutBytes) -> None:
    """A byte for each bit, at several times the speed of `np.unpackbits`."""
    for index in range(bits.size):
        store(out, 64 * index, where(flags_of(bits[index]), 1, 0))


@kernel
def advance(
    steps: Ints, unseen: OutBytes, levels: OutInt32s, queue: OutInts, ends: OutInts
) -> None:
    """Work through the queue until it empties or fills. `ends` holds its head and its tail.

    `unseen` has a blocked border and `levels` has none. So a square, and a step, is an index into
    `levels` shifted up 32 bits, plus an index into `unseen`.
    """
    offsets = steps[0], steps[1], steps[2], steps[3], steps[4], steps[5], steps[6], steps[7]
    head, tail = ends[0], ends[1]
    while head < tail <= queue.size - STEPS:
        here = queue[uint64(head)]
        head += 1
        level = levels[uint64(here) >> 32] + 1
        for offset in offsets:
            there = here + offset
            if unseen[uint32(there)]:
                unseen[uint32(there)] = 0
                levels[uint64(there) >> 32] = level
                queue[uint64(tail)] = there
                tail += 1
    ends[0], ends[1] = head, tail
