"""BFS on pairs of a frame and a square. A layer lies in one frame, so it is one bit string.

A wide layer is moved by the stepper. A narrow one, as in a corridor, cannot fill words, so it is
listed and taken square by square. The choice is made afresh as the layers grow and shrink.

To trace a route, each layer is appended to a *trail*: its bit numbers, and then their count. So
only visited pairs take memory. The numbers leave out the margin, so that they fit an int32.
"""

from typing import NamedTuple

from numba import int64, uint64

from bitknight._engines.searches.periods.retrace_kernel import Places, step_back
from bitknight._engines.searches.periods.steppers_kernel import (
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
from bitknight._engines.searches.trace_kernel import Beeline
from bitknight._jit.bits import ONE, count_bits, lowest_bit
from bitknight._jit.jit import (
    OutInt32s,
    OutInts,
    OutIntTable,
    OutWords,
    OutWordTable,
    inline,
    kernel,
)

FOUND, EXHAUSTED, PAUSED = range(3)


class TimedBfs(NamedTuple):
    layer: OutWords
    spare: OutWords
    unvisited: OutWordTable  # a string for each frame, filled when the search first gets there
    frame_count: int  # the number of frames that the search can reach
    lists: OutIntTable  # two rows: the bits of a narrow layer, and of the next
    target: int
    words_per_square: int  # a layer is narrow if it spans at least this many words a square
    least_words: int  # words added to a layer's span, for the fixed cost of a step by shifts
    stretch: int  # wide layers stepped before the layer's size is counted again


class Progress(NamedTuple):
    depth: int
    frame: int
    work: int
    span: tuple[int, int]
    written: int  # items of the trail


@kernel
def run(
    motion: Motion, search: TimedBfs, trail: OutInt32s, depth: int, frame: int, max_work: int
) -> tuple[int, int, int]:
    """Go on from the layer at `depth`, which is in `frame`.

    Unless `trail` is empty, it gets each layer that is expanded, and the search pauses when it is
    full. Returns the depth, the number of items written, and an outcome.
    """
    if depth == 0:
        _first_visit(motion, search, 0, frame)
    now = Progress(depth, frame, 0, span_of(search.layer), 0)
    while not has_bit(search.layer, search.target):
        size = _size(search.layer, now.span)
        if size == 0:
            return now.depth, now.written, EXHAUSTED
        if now.work >= max_work or not _has_room(trail, now.written, size):
            return now.depth, now.written, PAUSED

        low, high = now.span
        words = high - low + 2 * motion.margin + search.least_words
        capacity = search.lists.shape[1] // (len(motion.steps) + 1)
        narrow_size = min(words // search.words_per_square, capacity)
        if size <= narrow_size:
            max_size = min(2 * size + search.least_words // search.words_per_square, capacity)
            now = _narrow_layers(motion, search, trail, now, max_size, max_work)
        else:
            now = _wide_layers(motion, search, trail, now, max_work)
    return now.depth, now.written, FOUND


@inline
def _size(layer: OutWords, span: tuple[int, int]) -> int:
    size = 0
    for at in range(span[0], span[1]):
        size += count_bits(layer[uint64(at)])
    return size


@inline
def _has_room(trail: OutInt32s, written: int, size: int) -> bool:
    return len(trail) == 0 or written + size < len(trail)


@inline
def _first_visit(motion: Motion, search: TimedBfs, depth: int, frame: int) -> None:
    if depth < search.frame_count:
        copy_span(motion.free[frame], (0, len(search.layer)), search.unvisited[frame])


@inline
def _wide_layers(
    motion: Motion, search: TimedBfs, trail: OutInt32s, now: Progress, max_work: int
) -> Progress:
    depth, frame, work, span, written = now
    layer = search.layer
    for _ in range(search.stretch):
        if len(trail):
            size = _size(layer, span)
            if not _has_room(trail, written, size):
                break
            _list_bits(layer, span, 64 * motion.margin, trail[written:])
            trail[written + size] = size
            written += size + 1
            work += 4 * size
        depth += 1
        frame = next_frame(motion, frame)
        _first_visit(motion, search, depth, frame)
        unvisited = search.unvisited[frame]
        span, step_work = step(motion, frame, unvisited, layer, search.spare, span)
        work += step_work
        for at in range(span[0], span[1]):
            unvisited[uint64(at)] ^= layer[uint64(at)]
        if work >= max_work or has_bit(layer, search.target):
            break
    return Progress(depth, frame, work, span, written)


@inline
def _narrow_layers(
    motion: Motion, search: TimedBfs, trail: OutInt32s, now: Progress, max_size: int, max_work: int
) -> Progress:
    depth, frame, work, span, written = now
    size = _list_bits(search.layer, span, 0, search.lists[depth & 1])
    for bit in search.lists[depth & 1, :size]:
        flip_bit(search.layer, bit)
    is_found = False
    while 0 < size <= max_size and work < max_work and not is_found:
        if len(trail):
            if not _has_room(trail, written, size):
                break
            for at in range(size):
                bit = search.lists[uint64(depth & 1), uint64(at)]
                trail[uint64(written + at)] = bit - 64 * motion.margin
            trail[uint64(written + size)] = size
            written += size + 1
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
    return Progress(depth, frame, work + span[1] - span[0], (low, high), written)


@inline
def _list_bits(layer: OutWords, span: tuple[int, int], first: int, out: OutInts | OutInt32s) -> int:
    """Write the layer's bit numbers, less `first`, to `out`. Returns their count."""
    size = 0
    for at in range(span[0], span[1]):
        word = layer[uint64(at)]
        while word:
            out[uint64(size)] = 64 * at + int64(lowest_bit(word)) - first
            size += 1
            word &= word - ONE
    return size


@inline
def _expand(
    motion: Motion, search: TimedBfs, size: int, depth: int, frame: int
) -> tuple[int, bool]:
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
    return count, is_found


@kernel
def walk_back(
    motion: Motion,
    places: Places,
    trail: OutInt32s,
    blank: OutWords,
    line: Beeline,
    bits: OutInts,
    time: int,
) -> None:
    """Trace `bits` back from its last item, through a trail. `bits[0]` is at time `time`.

    `blank` is a scratch string, which is zero before and after.
    """
    margin = 64 * motion.margin
    end = len(trail) - 1
    for moves in range(len(bits) - 1, 0, -1):
        layer = trail[end - trail[end] : end]
        end -= len(layer) + 1
        to = bits[moves]
        for bit in layer:
            if abs(bit + margin - to) <= margin:  # no move is longer
                flip_bit(blank, bit + margin)
        bits[moves - 1] = step_back(motion, places, blank, line, to, time + moves)
        blank[(to - margin) >> 6 : ((to + margin) >> 6) + 1] = 0
