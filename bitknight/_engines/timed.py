"""The shortest walk among walls that move. It visits each pair of a frame and a square once."""

import numpy as np

from bitknight._engines.query import Walk
from bitknight._engines.steppers import NO_STRINGS, NO_TABLE, ShiftStepper
from bitknight._kernels.bfs import timed as kernels
from bitknight._kernels.bfs.retrace import Trail
from bitknight._kernels.bfs.trace import Line
from bitknight._values.legs import Leg
from bitknight._values.square import Point

_WORK = 1 << 25  # moves in one kernel call, as the stepper counts them
_WORDS_PER_SQUARE = 8  # shifting this many words takes as long as moving one square
_LEAST_WORDS = 64
_STRETCH = 16
_MAX_LISTED = 1 << 20  # squares


def shortest_walk(
    stepper: ShiftStepper, start: Point, target: Point, first_frame: int, trace: bool
) -> Walk | None:
    motion = stepper.motion
    frame_count, words = motion.free.shape
    listed = (words + _LEAST_WORDS) * (len(motion.steps) + 1) // _WORDS_PER_SQUARE
    search = kernels.Search(
        layer=np.zeros(words, np.uint64),
        spare=np.zeros(words, np.uint64),
        unvisited=np.empty((frame_count, words), np.uint64),
        frame_count=frame_count - min(first_frame, motion.loop_from),
        lists=np.empty((2, min(listed, _MAX_LISTED)), np.int64),
        depths=np.zeros((frame_count, 64 * words), np.int32) if trace else NO_TABLE,
        start=stepper.bit(start),
        target=stepper.bit(target),
        words_per_square=_WORDS_PER_SQUARE,
        least_words=_LEAST_WORDS,
        stretch=_STRETCH,
    )
    depth = 0
    outcome = kernels.PAUSED
    while outcome == kernels.PAUSED:
        frame = stepper.frame_at(first_frame + depth)
        depth, outcome = kernels.run(motion, search, depth, frame, _WORK)
    if outcome == kernels.EXHAUSTED:
        return None
    if not trace:
        return Walk(depth, [])
    trail = Trail(NO_STRINGS, search.depths, search.start, first_frame)
    return Walk(depth, [Leg(stepper.walk_back(trail, Line(*start, *target), target, 0, depth))])
