"""One move of a whole frontier, which is held as one long bit string.

The ranks lie end to end, with a gap after each that is as wide as the piece reaches. So a step is
one shift of the string, and a move off the side lands in a gap, which is never free.

    a 3x2 board, for the king:    margin  a1 b1 c1 _ a2 b2 c2 _  margin

Where a board is too sparse for that, a bit is a node of a graph, and a table gives its successors.

A *span* is a range of words outside which a string is zero. Only the words near it are stepped.
"""

from typing import Any, NamedTuple

from numba import int64, uint64

from bitknight._jit.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._jit.jit import (
    Bytes,
    OutBytes,
    OutInt32Table,
    OutInts,
    OutIntTable,
    OutWords,
    OutWordTable,
    Word,
    inline,
    kernel,
    subroutine,
)
from bitknight._jit.memory import load, load_whole, store, store_whole
from bitknight._jit.simd import any_of, bits_of, flags_of, splat, where

BLOCK = 16  # words that are stepped together. A spare block ends each string, so all are whole
SHIFT, FIRST_VIA, END_VIA = range(3)  # the columns of `Motion.steps`

# Work is counted in units of about a nanosecond.
_WORDS_PER_UNIT = 4
_WORK_PER_STEP = 24  # however small the frontier is
_WORK_PER_BLOCK = 8  # for reading and writing it
_WORK_PER_UNCACHED_BLOCK = 48
_CACHED_WORDS = 1 << 18


class Packing(NamedTuple):
    """Where the squares of a board lie in its bit string."""

    width: int
    height: int
    stride: int  # bits from one rank to the next
    margin: int  # zero words at each end, more than the longest shift


class Motion(NamedTuple):
    """The walls of every frame, and the piece."""

    free: OutWordTable  # a string for each frame
    loop_from: int  # the frame that follows the last
    margin: int
    steps: OutIntTable  # a row for each step: its shift, and its start and stop in `via`
    via: OutInts  # the shifts to the squares that must be free
    successors: OutInt32Table  # `[node, step]`; the node count means none. Empty for shifts


@inline
def next_frame(motion: Motion, frame: int) -> int:
    return frame + 1 if frame + 1 < len(motion.free) else motion.loop_from


@inline
def has_bit(string: OutWords, bit: int) -> bool:
    return bool(string[uint64(bit >> 6)] >> uint64(bit & 63) & ONE)


@inline
def flip_bit(string: OutWords, bit: int) -> None:
    string[uint64(bit >> 6)] ^= ONE << uint64(bit & 63)


@inline
def is_clear(motion: Motion, frame: int, origin: int, step: int) -> bool:
    """Whether the `via` squares of this step from a square are free."""
    for at in range(motion.steps[uint64(step), FIRST_VIA], motion.steps[uint64(step), END_VIA]):
        if not has_bit(motion.free[frame], origin + motion.via[uint64(at)]):
            return False
    return True


@subroutine
def span_of(string: OutWords) -> tuple[int, int]:
    """The smallest span of a string. An empty string's span has `low >= high`."""
    low = 0
    high = len(string)
    while low < high and not string[uint64(low)]:
        low += 1
    while low < high and not string[uint64(high - 1)]:
        high -= 1
    return low, high


@subroutine
def copy_span(string: OutWords, span: tuple[int, int], out: OutWords) -> None:
    for at in range(span[0], span[1]):
        out[uint64(at)] = string[uint64(at)]


@subroutine
def step(
    motion: Motion,
    frame: int,
    allowed: OutWords,
    frontier: OutWords,
    spare: OutWords,
    span: tuple[int, int],
) -> tuple[tuple[int, int], int]:
    """Move `frontier` on to the `allowed` squares of a frame. Returns its span, and the work done.

    `spare` is zero before and after.
    """
    if len(motion.successors):
        touched, work = _attack_by_nodes(motion, frontier, span, spare)
    else:
        touched, work = _attack_by_shifts(motion, frame, frontier, span, spare)

    low = len(frontier)
    high = 0
    for at in range(touched[0], touched[1], BLOCK):
        block = load_whole(spare, at, BLOCK) & load_whole(allowed, at, BLOCK)
        store_whole(frontier, at, block)
        store_whole(spare, at, splat(EMPTY, BLOCK))
        if any_of(block != EMPTY):
            low = low if high else at
            high = at + BLOCK
        work += _WORK_PER_BLOCK if len(frontier) <= _CACHED_WORDS else _WORK_PER_UNCACHED_BLOCK
    return (low, high), work + _WORK_PER_STEP


@inline
def _attack_by_shifts(
    motion: Motion, frame: int, frontier: OutWords, span: tuple[int, int], out: OutWords
) -> tuple[tuple[int, int], int]:
    """Write the squares attacked. Returns a span that holds them and the frontier, and the work."""
    margin = motion.margin
    low = max(span[0] - margin, margin)
    high = min(span[1] + margin, len(frontier) - margin - BLOCK)
    free = motion.free[frame]
    work = 0
    for at in range(low, high, BLOCK):
        attacks = splat(EMPTY, BLOCK)
        for index in range(len(motion.steps)):
            origin = 64 * at - motion.steps[index, SHIFT]
            movers = _block_from(frontier, origin)
            for via in range(motion.steps[index, FIRST_VIA], motion.steps[index, END_VIA]):
                movers &= _block_from(free, origin + motion.via[uint64(via)])
            attacks |= movers
        store_whole(out, at, attacks)
        work += (len(motion.steps) + len(motion.via)) * BLOCK // _WORDS_PER_UNIT
    return (low, high), work


@inline
def _block_from(string: OutWords, bit: int) -> Any:
    """The block that begins at any bit. If that bit is word-aligned, both loads are the same."""
    lower = load_whole(string, bit >> 6, BLOCK) >> (bit & 63)
    upper = load_whole(string, bit + 63 >> 6, BLOCK) << (-bit & 63)
    return lower | upper


@inline
def _attack_by_nodes(
    motion: Motion, frontier: OutWords, span: tuple[int, int], out: OutWords
) -> tuple[tuple[int, int], int]:
    """As `_attack_by_shifts`."""
    none = len(motion.successors)
    low = span[0]
    high = min(span[1], len(frontier) - BLOCK)
    work = 0
    for at in range(low, high):
        word = frontier[uint64(at)]
        while word:
            for node in motion.successors[64 * at + int64(lowest_bit(word))]:
                if node != none:
                    out[uint64(node >> 6)] |= ONE << uint64(node & 63)
                    low = min(low, node >> 6)
                    high = max(high, (node >> 6) + 1)
                work += 2
            word &= word - ONE
    return (low, high), work


# Converting between bool arrays and strings. Rank numbers run on from one string to the next.


@inline
def _first_bit(packing: Packing, rank: int) -> int:
    return 64 * packing.margin + rank * packing.stride


@inline
def _files_mask(count: int) -> Word:
    return FULL >> uint64(64 - min(count, 64))


@kernel
def pack(packing: Packing, blocked: Bytes, first: int, out: OutWordTable) -> None:
    """Set the bit of each zero byte of some whole ranks, from rank number `first` on."""
    row, rank = divmod(first, packing.height)
    for at in range(0, len(blocked), packing.width):
        for file in range(0, packing.width, 64):
            word = uint64(bits_of(load(blocked, at + file, 64) == 0))
            word &= _files_mask(packing.width - file)
            bit = _first_bit(packing, rank) + file
            out[uint64(row), uint64(bit >> 6)] |= word << uint64(bit & 63)
            out[uint64(row), uint64((bit >> 6) + 1)] |= word >> ONE >> uint64(63 - (bit & 63))
        rank += 1
        if rank == packing.height:
            rank = 0
            row += 1


@kernel
def unpack(packing: Packing, table: OutWordTable, first: int, out: OutBytes) -> None:
    """Write a byte for each square of some ranks. Each rank overwrites the last one's overrun."""
    for at in range(0, len(out), packing.width):
        row, rank = divmod(first + at // packing.width, packing.height)
        for file in range(0, packing.width, 64):
            bit = _first_bit(packing, rank) + file
            word = table[row, bit >> 6] >> uint64(bit & 63)
            word |= table[row, bit + 63 >> 6] << uint64(-bit & 63)
            store(out, at + file, where(flags_of(word), 1, 0))
