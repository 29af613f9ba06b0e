"""Walking a route back through bit strings, with the choices of `trace_kernel`."""

from typing import NamedTuple

from bitknight._engines.searches.periods.steppers_kernel import SHIFT, Motion, has_bit, is_clear
from bitknight._engines.searches.trace_kernel import WORST, Beeline, straying
from bitknight._jit.jit import (
    OutInt32Table,
    OutInts,
    OutIntTable,
    OutWords,
    OutWordTable,
    inline,
    kernel,
)


class Places(NamedTuple):
    """The square of each bit: by `stride` on a board, or from the tables on a graph."""

    stride: int
    points: OutIntTable  # a (file, rank) row for each node
    predecessors: OutInt32Table  # like `Motion.successors`


@inline
def frame_at(frame_count: int, loop_from: int, time: int) -> int:
    if time < frame_count:
        return time
    return loop_from + (time - loop_from) % (frame_count - loop_from)


@kernel
def walk_back(
    motion: Motion, places: Places, frontiers: OutWordTable, line: Beeline, bits: OutInts, time: int
) -> None:
    """Trace `bits` back from its last item. `bits[0]` is in `frontiers[0]`, at time `time`."""
    for moves in range(len(bits) - 1, 0, -1):
        bits[moves - 1] = step_back(
            motion, places, frontiers[moves - 1], line, bits[moves], time + moves
        )


@inline
def step_back(
    motion: Motion, places: Places, before: OutWords, line: Beeline, to: int, time: int
) -> int:
    """The predecessor of `to` in `before` that is nearest the line. The move ends at `time`."""
    frame = frame_at(len(motion.free), motion.loop_from, time)
    best = WORST, 0, 0
    origin = 0
    for step in range(len(motion.steps)):
        bit = _predecessor(motion, places, to, step)
        if has_bit(before, bit) and is_clear(motion, frame, bit, step):
            file, rank = _square(motion, places, bit)
            key = straying(line, file, rank), rank, file
            if key < best:
                best = key
                origin = bit
    return origin


@inline
def _predecessor(motion: Motion, places: Places, bit: int, step: int) -> int:
    if len(places.points):
        return int(places.predecessors[bit, step])
    return int(bit - motion.steps[step, SHIFT])


@inline
def _square(motion: Motion, places: Places, bit: int) -> tuple[int, int]:
    if len(places.points):
        return places.points[bit, 0], places.points[bit, 1]
    rank, file = divmod(bit - 64 * motion.margin, places.stride)
    return file, rank
