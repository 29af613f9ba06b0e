"""The two ways to hold a frontier as a bit string, and the choice between them."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.geometry import Geometry, Steps
from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.grids.walls import fits
from bitknight._engines.searches import queue
from bitknight._engines.searches.periods import retrace_kernel, steppers_kernel
from bitknight._engines.searches.periods.steppers_kernel import BLOCK, Motion, Packing
from bitknight._engines.searches.trace_kernel import Beeline
from bitknight._values.bool_squares import is_bool_array
from bitknight._values.errors import LimitError
from bitknight._values.limits import INFINITY
from bitknight._values.piece import Piece
from bitknight._values.square import Point, Window
from bitknight._values.work import lazy, spans

String: TypeAlias = NDArray[np.uint64]

_WORK = 1 << 20  # squares packed or unpacked in one call
_TRACE_WORK = 1 << 20  # steps tried in one kernel call
_SMALL_AREA = 1 << 14  # squares; up to here, shifting costs less than setting up a queue BFS
_LARGE_AREA = 1 << 24  # squares; past this, shifting thin frontiers could use up CYCLE_WORK
_SQUARES_PER_NODE = 256  # shifting this many squares takes as long as moving one node

_NO_TABLE = np.empty((0, 0), np.int32)
_NO_POINTS = np.empty((0, 2), np.int64)


def stepper_for(grid: Grid, starts: Points, k: int, window: Window) -> "Stepper":
    """The stepper for walks of up to `k` moves in a window of a board whose walls do not move.

    It is a `ShiftStepper`, unless the window is too large or the frontiers fill little of it.
    """
    area = window.width * window.height
    if not fits(window.width, window.height):
        return GraphStepper(queue.Bfs(grid, starts, 1, window).run(k))

    if area > _SMALL_AREA:
        is_thin = area > _LARGE_AREA and _has_slanting_frontiers(grid.steps)
        bfs = queue.Bfs(grid, starts, 1, window)
        with contextlib.suppress(LimitError):  # too many squares for a graph
            bfs.run(k, INFINITY if is_thin else area // _SQUARES_PER_NODE)
        if bfs.complete_depth >= min(k, INFINITY):
            return GraphStepper(bfs)

    bands = (
        grid.blocked(window.file, window.rank + low, window.width, high - low)
        for low, high in spans(0, window.height, 1 + _WORK // window.width)
    )
    return ShiftStepper(grid.piece, window, bands)


def _has_slanting_frontiers(steps: Steps) -> bool:
    """Whether the steps, and so each frontier of one start, lie on a line that crosses ranks."""
    offsets = [(x - steps[0][0], y - steps[0][1]) for x, y in steps]
    files, ranks = max(offsets, key=lambda offset: offset[1], default=(0, 0))
    return ranks != 0 and all(x * ranks == y * files for x, y in offsets)


class Stepper(ABC):
    """Gives each square a bit, and tells the kernels how the bits move."""

    motion: Motion
    places: retrace_kernel.Places

    @abstractmethod
    def bit(self, point: Point) -> int:
        """The bit of a square, which must be in the window."""

    @abstractmethod
    def points(self, bits: NDArray[np.int64]) -> NDArray[np.int64]:
        """A (file, rank) row for each bit."""

    @abstractmethod
    def fill(self, table: NDArray[np.bool_], string: String) -> None:
        """Mark a string's squares on a blank table. The window must be the whole board."""

    def _in_own_coordinates(self, line: Beeline) -> Beeline:
        return line

    def bits(self, points: NDArray[np.int64]) -> NDArray[np.int64]:
        """`bit` for each (file, rank) row."""
        return np.fromiter(map(self.bit, map(tuple, points.tolist())), np.int64)

    def frame_at(self, time: int) -> int:
        return retrace_kernel.frame_at(len(self.motion.free), self.motion.loop_from, time)

    def string_of(self, points: Points) -> String:
        string = np.zeros(self.motion.free.shape[1], np.uint64)
        if is_bool_array(points):
            bits = self.bits(points.rows)
            np.bitwise_or.at(string.view(np.int64), bits >> 6, 1 << (bits & 63))
            return string
        for point in points:
            bit = self.bit(point)
            string[bit >> 6] = string.item(bit >> 6) | 1 << (bit & 63)
        return string

    def holds(self, string: String, point: Point) -> bool:
        bit = self.bit(point)
        return bool(string.item(bit >> 6) >> (bit & 63) & 1)

    def listed(self, string: String) -> NDArray[np.int64]:
        """A (file, rank) row for each square of a string."""
        (words,) = string.nonzero()
        (places,) = np.unpackbits(string[words].view(np.uint8), bitorder="little").nonzero()
        return self.points(64 * words[places >> 6] + (places & 63))

    def walk_back(
        self, frontiers: NDArray[np.uint64], line: Beeline, point: Point, time: int
    ) -> NDArray[np.int64]:
        """A route to `point` with one square from each of `frontiers`, the first at `time`."""
        bits = np.empty(len(frontiers), np.int64)
        bits[-1] = self.bit(point)
        line = self._in_own_coordinates(line)
        work = 1 + _TRACE_WORK // (len(self.motion.steps) + 1)
        for low, high in reversed(list(spans(0, len(bits) - 1, work))):
            part = bits[low : high + 1]
            retrace_kernel.walk_back(
                self.motion, self.places, frontiers[low:], line, part, time + low
            )
        return self.points(bits)


class ShiftStepper(Stepper):
    """A bit for every square of a window."""

    def __init__(
        self,
        piece: Piece,
        window: Window,
        blocked: Iterable[NDArray[np.bool_]],
        frame_count: int = 1,
        loop_from: int = 0,
        wait: bool = False,
    ) -> None:
        """`blocked` yields the ranks of all the frames in order, in chunks of any size."""
        self._window = window
        self._packing, steps, via = _shifts(piece, window.width, window.height, wait)
        free = self.packed(blocked, frame_count)
        self.motion = Motion(free, loop_from, self._packing.margin, steps, via, _NO_TABLE)
        self.places = retrace_kernel.Places(self._packing.stride, _NO_POINTS, _NO_TABLE)

    def packed(self, blocked: Iterable[NDArray[np.bool_]], count: int) -> NDArray[np.uint64]:
        """The free squares, as `count` strings."""
        width, height, stride, margin = self._packing
        table = np.zeros((count, margin + -(-height * stride // 64) + BLOCK + margin), np.uint64)
        rank = 0
        for array in blocked:
            for band in _bands(array):
                steppers_kernel.pack(self._packing, band.ravel().view(np.uint8), rank, table)
                rank += band.size // width
        return table

    def fill(self, table: NDArray[np.bool_], string: String) -> None:
        for low, high in spans(0, len(table), 1 + _WORK // self._window.width):
            steppers_kernel.unpack(
                self._packing, string[None], low, table[low:high].view(np.uint8).ravel()
            )

    def unpacked(self, strings: NDArray[np.uint64]) -> Iterator[NDArray[np.bool_]]:
        """The inverse of `packed`. Each array but the last has a multiple of 8 ranks."""
        width, height = self._window[2:]
        for low, high in spans(0, len(strings) * height, 8 + _WORK // width // 8 * 8):
            band = np.empty((high - low, width), np.bool_)
            steppers_kernel.unpack(self._packing, strings, low, band.view(np.uint8).ravel())
            yield np.logical_not(band, out=band)

    def bit(self, point: Point) -> int:
        file, rank = self._window.local(point)
        return 64 * self._packing.margin + rank * self._packing.stride + file

    def bits(self, points: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.asarray(self.bit((points[:, 0], points[:, 1])))  # type: ignore[arg-type]

    def points(self, bits: NDArray[np.int64]) -> NDArray[np.int64]:
        points = np.empty((len(bits), 2), np.int64)
        np.divmod(bits - 64 * self._packing.margin, self._packing.stride, *points.T[::-1])
        points += self._window[:2]
        return points

    def _in_own_coordinates(self, line: Beeline) -> Beeline:
        return Beeline(*self._window.local(line[:2]), *self._window.local(line[2:]))


def _bands(array: NDArray[np.bool_]) -> Iterator[NDArray[np.bool_]]:
    """Split an array of frames or ranks into chunks of about `_WORK` squares."""
    each = array.size // len(array)
    if each > _WORK and array.ndim == 3:
        for frame in array:
            yield from _bands(frame)
    else:
        for low, high in spans(0, len(array), 1 + _WORK // each):
            yield array[low:high]


@lru_cache(maxsize=256)
def _shifts(
    piece: Piece, width: int, height: int, wait: bool
) -> tuple[Packing, NDArray[np.int64], NDArray[np.int64]]:
    """The packing for a piece on a board, with `Motion.steps` and `Motion.via`."""
    geometry = Geometry(piece, width, height)
    moves = {step: geometry.via.get(step, ()) for step in geometry.steps}
    moves = {
        step: offsets
        for step, offsets in moves.items()
        if all(abs(x) < width and abs(y) < height for x, y in offsets)
    }
    if wait:
        moves[0, 0] = ()
    gap = max((abs(x) for step in moves for x, _ in (step, *moves[step])), default=0)
    stride = width + gap

    steps = []
    via: list[int] = []
    longest = 0  # from either end of a move to a square that it looks at
    for (files, ranks), offsets in moves.items():
        shift = ranks * stride + files
        between = [y * stride + x for x, y in offsets]
        steps.append((shift, len(via), len(via) + len(between)))
        via += between
        longest = max(longest, abs(shift), *(max(abs(at), abs(at - shift)) for at in between))
    packing = Packing(width, height, stride, margin=longest // 64 + 1)
    return packing, np.array(steps, np.int64).reshape(-1, 3), np.array(via, np.int64)


class GraphStepper(Stepper):
    """A bit for each node of a BFS."""

    def __init__(self, bfs: queue.Bfs) -> None:
        self._bfs = bfs
        successors = bfs.successors()  # legal moves only, so no walls or `via` are needed below
        free = np.full((1, bfs.size // 64 + 1 + BLOCK), 2**64 - 1, np.uint64)
        steps = np.zeros((successors.shape[1], 3), np.int64)
        self.motion = Motion(free, 0, 0, steps, np.empty(0, np.int64), successors)

    @lazy
    def places(self) -> retrace_kernel.Places:
        return retrace_kernel.Places(0, self._bfs.points.copy(), self._bfs.predecessors())

    def bit(self, point: Point) -> int:
        """The squares that the piece never reaches share a bit that is never set."""
        node = self._bfs.node(point)
        return self._bfs.size if node is None else node

    def points(self, bits: NDArray[np.int64]) -> NDArray[np.int64]:
        return self._bfs.points[bits]

    def fill(self, table: NDArray[np.bool_], string: String) -> None:
        self._bfs.fill(table, np.unpackbits(string.view(np.uint8), bitorder="little"))
