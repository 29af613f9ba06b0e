"""BFS on pairs of a frame and a square. A layer lies in one frame, so it is one bit string.

A wide layer is moved by the stepper. A narrow one, as in a corridor, cannot fill words, so it is
listed and taken square by square. The choice is made afresh as the layers grow and shrink.
"""

from typing import NamedTuple

from numba import int64, uint64

from bitknight._kernels.bfs.stepper import (
    SHIFT,
    Motion,
    copy_span,
    flip_bit,
    has_bit,
    is_clear,
    next_frame,
    span_of,
    step,
)
from bitknight._kernels.runtime.bits import EMPTY, ONE, count_bits, lowest_bit
from bitknight._kernels.runtime.jit import (
    OutInt32Table,
    OutInts,
    OutIntTable,
    OutWords,
    OutWordTable,
    inline,
    kernel,
)

FOUND, EXHAUSTED, PAUSED = range(3)


class Search(NamedTuple):
    layer: OutWords
    spare: OutWords
    unvisited: OutWordTable  # a string for each frame, filled when the search first gets there
    frame_count: int  # that the search can get to
    lists: OutIntTable  # two rows: the bits of a narrow layer, and of the next
    depths: OutInt32Table  # `[frame, bit]`, or no rows; 0 at the start and where not reached
    start: int
    target: int
    words_per_square: int  # a layer is narrow if it spans more than this for each square
    least_words: int  # a layer counts as this much wider, for what any step by shifts costs
    stretch: int  # wide layers between two counts of squares


class Progress(NamedTuple):
    depth: int
    frame: int
    work: int
    span: tuple[int, int]


@kernel
def run(motion: Motion, search: Search, depth: int, frame: int, max_work: int) -> tuple[int, int]:
    """Go on from the layer at `depth`, which is in `frame`. Returns its depth and an outcome."""
    if depth == 0:
        flip_bit(search.layer, search.start)
        _first_visit(motion, search, 0, frame)
    now = Progress(depth, frame, 0, span_of(search.layer))
    while not has_bit(search.layer, search.target):
        if now.work >= max_work:
            return now.depth, PAUSED
        low, high = now.span
        size = 0
        for at in range(low, high):
            size += count_bits(search.layer[uint64(at)])
        if size == 0:
            return now.depth, EXHAUSTED

        words = high - low + 2 * motion.margin + search.least_words
        capacity = search.lists.shape[1] // (len(motion.steps) + 1)
        narrow_size = min(words // search.words_per_square, capacity)
        if size <= narrow_size:
            max_size = min(2 * size + search.least_words // search.words_per_square, capacity)
            now = _narrow_layers(motion, search, now, max_size, max_work)
        else:
            now = _wide_layers(motion, search, now, max_work)
    return now.depth, FOUND


@inline
def _first_visit(motion: Motion, search: Search, depth: int, frame: int) -> None:
    if depth < search.frame_count:
        copy_span(motion.free[frame], (0, len(search.layer)), search.unvisited[frame])


@inline
def _wide_layers(motion: Motion, search: Search, now: Progress, max_work: int) -> Progress:
    depth, frame, work, span = now
    layer = search.layer
    for _ in range(search.stretch):
        depth += 1
        frame = next_frame(motion, frame)
        _first_visit(motion, search, depth, frame)
        unvisited = search.unvisited[frame]
        span, step_work = step(motion, frame, unvisited, layer, search.spare, span)
        work += step_work
        for at in range(span[0], span[1]):
            unvisited[uint64(at)] ^= layer[uint64(at)]
        if len(search.depths):
            work += _write_depths(search, span, depth, frame)
        if work >= max_work or has_bit(layer, search.target):
            break
    return Progress(depth, frame, work, span)


@inline
def _write_depths(search: Search, span: tuple[int, int], depth: int, frame: int) -> int:
    """Returns the work done."""
    work = 0
    for at in range(span[0], span[1]):
        word = search.layer[uint64(at)]
        while word:
            search.depths[uint64(frame), uint64(64 * at) + lowest_bit(word)] = depth
            word &= word - ONE
            work += 8
    return work


@inline
def _narrow_layers(
    motion: Motion, search: Search, now: Progress, max_size: int, max_work: int
) -> Progress:
    depth, frame, work, span = now
    size = _move_to_list(search.layer, span, search.lists[depth & 1])
    is_found = False
    while 0 < size <= max_size and work < max_work and not is_found:
        depth += 1
        frame = next_frame(motion, frame)
        _first_visit(motion, search, depth, frame)
        work += 4 * size * (len(motion.steps) + len(motion.via))
        size, is_found = _expand(motion, search, size, depth, frame)

    low = len(search.layer)
    high = 0
    for bit in search.lists[depth & 1, :size]:
        flip_bit(search.layer, bit)
        low = min(low, bit >> 6)
        high = max(high, (bit >> 6) + 1)
    return Progress(depth, frame, work + span[1] - span[0], (low, high))


@inline
def _move_to_list(layer: OutWords, span: tuple[int, int], out: OutInts) -> int:
    size = 0
    for at in range(span[0], span[1]):
        word = layer[uint64(at)]
        layer[uint64(at)] = EMPTY
        while word:
            out[uint64(size)] = 64 * at + int64(lowest_bit(word))
            size += 1
            word &= word - ONE
    return size


@inline
def _expand(motion: Motion, search: Search, size: int, depth: int, frame: int) -> tuple[int, bool]:
    """List the layer at `depth`. Returns its size, and whether it holds the target."""
    unvisited = search.unvisited[uint64(frame)]
    before = search.lists[uint64(~depth & 1)]
    layer = search.lists[uint64(depth & 1)]
    count = 0
    is_found = False
    for index in range(len(motion.steps)):
        shift = motion.steps[uint64(index), SHIFT]
        for at in range(size):
            origin = before[uint64(at)]
            to = origin + shift
            if has_bit(unvisited, to) and is_clear(motion, frame, origin, index):
                flip_bit(unvisited, to)
                layer[uint64(count)] = to
                count += 1
                is_found |= to == search.target
                if len(search.depths):
                    search.depths[uint64(frame), uint64(to)] = depth
    return count, is_found
