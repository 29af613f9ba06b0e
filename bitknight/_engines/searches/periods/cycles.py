"""The sequence of frontiers from fixed starts: its cycle, and routes traced back through it."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches.distances import closest
from bitknight._engines.searches.periods import cycles_kernel
from bitknight._engines.searches.periods.steppers import Stepper, String, stepper_for
from bitknight._engines.searches.trace_kernel import Beeline
from bitknight._values import limits
from bitknight._values.errors import LimitError, show
from bitknight._values.legs import Leg
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point, Window

_WalkBack: TypeAlias = Callable[[Point, int, int], NDArray[np.int64]]

_WORK = 1 << 25  # in one kernel call, in the stepper's units
_WORK_PER_WORD = 4  # a kernel call's overhead, for each word of the string
_NO_HISTORY = np.empty((0, 0), np.uint64)


def on_still_board(grid: Grid, starts: Points, k: int, window: Window) -> "Frontiers":
    """The frontiers up to F(k) when the walls do not move, for walks that stay in a window."""
    stepper = stepper_for(grid, starts, k, window)
    return Frontiers(stepper, stepper.string_of(starts))


class Snapshot(NamedTuple):
    moves: int
    frontier: String  # never written to


class Repeat(NamedTuple):
    """From `first` on, the frames and the frontiers repeat every `period` moves."""

    first: Snapshot
    period: int


class Frontiers:
    """F(0), F(1) and so on. It caches the latest frontier, and the cycle once that is found.

    Threads may share an instance, because each cached value is replaced in one assignment.
    """

    def __init__(self, stepper: Stepper, starts: String, first_frame: int = 0) -> None:
        self.stepper = stepper
        self._first_frame = first_frame
        self._first = self._latest = Snapshot(0, starts)
        self._cycle: Repeat | None = None

    def at(self, k: int) -> String:
        """F(k), not to be written to."""
        while True:
            known = [self._first, self._latest]
            if cycle := self._cycle:
                known.append(cycle.first)
                k = min(k, cycle.first.moves + (k - cycle.first.moves) % cycle.period)
            earlier = (snapshot for snapshot in known if snapshot.moves <= k)
            nearest = max(earlier, key=lambda snapshot: snapshot.moves)
            if nearest.moves == k:
                return nearest.frontier
            self._advance(nearest, k)

    def period(self) -> int:
        self.at(INFINITY)
        assert self._cycle
        return self._cycle.period

    def holds(self, target: Point, k: int) -> bool:
        return self.stepper.holds(self.at(k), target)

    def holds_each(self, points: NDArray[np.int64], k: NDArray[np.uint64]) -> NDArray[np.bool_]:
        """`holds` for some (file, rank) rows, each with its own k. It steps to each k in turn."""
        self.at(int(k.max()))
        if cycle := self._cycle:
            first, period = np.uint64(cycle.first.moves), np.uint64(cycle.period)
            k = np.where(k < first, k, first + (k - first) % period)
        bits = self.stepper.bits(points)
        answers = np.empty(len(k), np.bool_)
        order = np.argsort(k)
        for rows in np.split(order, np.flatnonzero(np.diff(k[order])) + 1):
            string = self.at(int(k[rows[0]])).view(np.uint8)
            answers[rows] = string[bits[rows] >> 3] >> (bits[rows] & 7) & 1
        return answers

    def _advance(self, start: Snapshot, k: int, history: NDArray[np.uint64] = _NO_HISTORY) -> None:
        """Step on from a known frontier, until F(k) or the cycle is found."""
        strings = np.zeros((3, len(start.frontier)), np.uint64)
        frontier = strings[0]
        frontier[:] = start.frontier
        moves = start.moves
        saved_at = cycles_kernel.NOT_SAVED
        spent = 0
        overhead = _WORK_PER_WORD * len(frontier)
        seen = frontier.copy()  # the union of the frontiers sampled between kernel calls
        while True:
            frame = self.stepper.frame_at(self._first_frame + moves)
            moves, saved_at, has_repeated, work = cycles_kernel.advance(
                self.stepper.motion,
                strings,
                history,
                frame,
                moves,
                saved_at,
                min(k, INFINITY),
                _WORK + overhead,
            )
            if has_repeated:
                self._cycle = Repeat(Snapshot(saved_at, frontier.copy()), moves - saved_at)
                return
            if moves == k:
                self._latest = Snapshot(k, frontier.copy())
                return
            spent += work + overhead
            if spent > limits.CYCLE_WORK and not len(history):
                # New squares count as spreading only until the moves outnumber the string's bits.
                is_spreading = moves < 64 * len(seen) and bool((frontier & ~seen).any())
                raise _no_repeat(moves, is_spreading)
            seen |= frontier

    # Routes.

    def legs(self, starts: Points, target: Point, k: int) -> list[Leg]:
        """A route of `k` moves, for which `holds` must be true. Repetition is stored once."""
        line = Beeline(*closest(target, starts), *target)
        cycle = self._cycle
        if cycle is None or k <= cycle.first.moves + cycle.period:
            return [Leg(self._way_back(line, k, k)(target, 0, k))]

        first = cycle.first.moves
        walk_back = self._way_back(line, first + cycle.period, k)
        ending = walk_back(target, first, first + (k - first) % cycle.period)
        middle = _whole_periods(walk_back, cycle, _first_point(ending), k)
        opening = walk_back(middle[0].at(0), 0, first)[:-1]
        return [Leg(opening), *middle, Leg(ending)]

    def _way_back(self, line: Beeline, moves: int, k: int) -> _WalkBack:
        """A function that traces back through F(0) to F(moves). `k` is only for the error."""
        starts = self._first.frontier
        if (moves + 1) * starts.nbytes > limits.COUNT_BYTES:
            raise _route_too_long(k, f"needs more than {limits.COUNT_BYTES:,} bytes of frontiers")
        history = np.zeros((moves + 1, len(starts)), np.uint64)
        history[0] = starts
        self._advance(self._first, moves, history)

        def walk_back(point: Point, first: int, last: int) -> NDArray[np.int64]:
            """The squares from move `first` to move `last`, which ends on `point`."""
            frontiers = history[first : last + 1]
            return self.stepper.walk_back(frontiers, line, point, self._first_frame + first)

        return walk_back


def _first_point(points: NDArray[np.int64]) -> Point:
    file, rank = points[0].tolist()
    return file, rank


def _whole_periods(walk_back: _WalkBack, cycle: Repeat, point: Point, k: int) -> list[Leg]:
    """The legs for all the whole periods of a route of `k` moves, up to but not including `point`.

    Periods are traced backwards until one ends on a square that a later one ended on.
    """
    first = cycle.first.moves
    count = (k - first) // cycle.period
    periods: list[NDArray[np.int64]] = []  # the latest first
    index_of: dict[Point, int] = {}
    while len(periods) < count and point not in index_of:
        if len(periods) * cycle.period > limits.LISTED_SQUARES:
            raise _route_too_long(k, f"does not repeat in {limits.LISTED_SQUARES:,} moves")
        index_of[point] = len(periods)
        periods.append(walk_back(point, first, first + cycle.period)[:-1])
        point = _first_point(periods[-1])
    return _repeated(periods, index_of.get(point, 0), count)


def _repeated(periods: list[NDArray[np.int64]], loop_from: int, count: int) -> list[Leg]:
    """Legs for `count` periods. `periods` lists the latest first, and cycles from `loop_from`."""
    loop = periods[loop_from:]
    repeats, extra = divmod(count - loop_from, len(loop))
    parts = (loop[:extra], 1), (loop, repeats), (periods[:loop_from], 1)
    return [Leg(np.concatenate(part[::-1]), times) for part, times in parts if part]


def _no_repeat(moves: int, is_spreading: bool) -> LimitError:
    if is_spreading:
        cause = "it is still reaching new squares, as the board is so large"
        other_way = "use a smaller board"
    else:
        cause = "it keeps to the same squares, with a very long period"
        other_way = "about parts of the board that are cut off from each other one at a time"
    return LimitError(
        f"the frontier has not repeated in {moves:,} moves, which is all that the budget allows: "
        f"{cause}; ask about a k of up to {moves:,}, or {other_way}"
    )


def _route_too_long(k: int, cause: str) -> LimitError:
    return LimitError(
        f"a route of {show(k)} moves exists, but walking it back {cause}; ask can_reach, or "
        "for a shortest route"
    )
