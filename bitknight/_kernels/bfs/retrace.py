"""Walking a route back through bit strings, with the choices of trace.py."""

from typing import NamedTuple

from bitknight._kernels.bfs.stepper import SHIFT, Motion, has_bit, is_clear
from bitknight._kernels.bfs.trace import WORST, Line, straying
from bitknight._kernels.runtime.jit import (
    OutInt32Table,
    OutInts,
    OutIntTable,
    OutWordTable,
    inline,
    kernel,
)


class Trail(NamedTuple):
    """Where the piece could be after each move. One of the first two has no rows."""

    frontiers: OutWordTable  # a string for each number of moves
    depths: OutInt32Table  # as a BFS in timed.py leaves them
    start: int  # of that BFS
    first_frame: int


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
    motion: Motion, places: Places, trail: Trail, line: Line, bits: OutInts, first: int
) -> None:
    """Fill `bits`, a part of a route from move `first` on, backwards from its last."""
    for index in range(len(bits) - 2, -1, -1):
        moves = first + index
        frame = frame_at(len(motion.free), motion.loop_from, trail.first_frame + moves)
        arrival = frame_at(len(motion.free), motion.loop_from, frame + 1)
        best = WORST, 0, 0
        for step in range(len(motion.steps)):
            bit = _predecessor(motion, places, bits[index + 1], step)
            if not _was_on(trail, moves, frame, bit) or not is_clear(motion, arrival, bit, step):
                continue
            file, rank = _square(motion, places, bit)
            key = straying(line, file, rank), rank, file
            if key < best:
                best = key
                bits[index] = bit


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


@inline
def _was_on(trail: Trail, moves: int, frame: int, bit: int) -> bool:
    if len(trail.frontiers):
        return has_bit(trail.frontiers[moves], bit)
    if moves == 0:
        return bit == trail.start
    return bool(trail.depths[frame, bit] == moves)
