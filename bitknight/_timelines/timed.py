"""The shortest walk among walls that move. It visits each pair of a frame and a square once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.searches.periods.steppers import ShiftStepper
from bitknight._engines.searches.query import Walk
from bitknight._engines.searches.trace_kernel import Beeline
from bitknight._timelines import timed_kernel
from bitknight._values.legs import Leg
from bitknight._values.square import Point

_WORK = 1 << 25  # in one kernel call, in the stepper's units
_WORDS_PER_SQUARE = 8  # shifting this many words takes as long as moving one square
_LEAST_WORDS = 64
_STRETCH = 16
_MAX_LISTED = 1 << 20  # squares
_FIRST_TRAIL = 1 << 14  # items that one kernel call may write, at first


class _Stage(NamedTuple):
    """The trail that one kernel call wrote: the layers from depth `first` up to `last`."""

    first: int
    last: int
    trail: NDArray[np.int32]


def shortest_walk(
    stepper: ShiftStepper, start: Point, target: Point, first_frame: int, trace: bool
) -> Walk | None:
    motion = stepper.motion
    frame_count, words = motion.free.shape
    listed = (words + _LEAST_WORDS) * (len(motion.steps) + 1) // _WORDS_PER_SQUARE
    search = timed_kernel.TimedBfs(
        layer=stepper.string_of([start]),
        spare=np.zeros(words, np.uint64),
        unvisited=np.empty((frame_count, words), np.uint64),
        frame_count=frame_count - min(first_frame, motion.loop_from),
        lists=np.empty((2, min(listed, _MAX_LISTED)), np.int64),
        target=stepper.bit(target),
        words_per_square=_WORDS_PER_SQUARE,
        least_words=_LEAST_WORDS,
        stretch=_STRETCH,
    )
    trail = np.empty(_FIRST_TRAIL if trace else 0, np.int32)
    stages = []
    depth = 0
    outcome = timed_kernel.PAUSED
    while outcome == timed_kernel.PAUSED:
        first = depth
        frame = stepper.frame_at(first_frame + depth)
        depth, written, outcome = timed_kernel.run(motion, search, trail, depth, frame, _WORK)
        if written:
            stages.append(_Stage(first, depth, trail[:written].copy()))
        # Grow the trail to the string's size, since each call costs a pass over the string.
        if trace and (written == 0 or len(trail) < words):
            trail = np.empty(2 * len(trail), np.int32)
    if outcome == timed_kernel.EXHAUSTED:
        return None
    if not trace:
        return Walk(depth, [])

    line = Beeline(*start, *target)
    bits = np.full(depth + 1, search.target, np.int64)
    while stages:
        first, last, trail = stages.pop()
        part = bits[first : last + 1]
        timed_kernel.walk_back(
            motion, stepper.places, trail, search.spare, line, part, first_frame + first
        )
    return Walk(depth, [Leg(stepper.points(bits))])
