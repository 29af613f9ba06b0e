"""Routes that may end in a capture: captures(k) = attacks(F(k - 1)) & capturable."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._board import Board
from bitknight._legs import Leg
from bitknight._reach import Reach
from bitknight._square import Point, bit_points


class CapturingReach(Reach):
    """A question about a capturable square is one about the squares a move before it."""

    def __init__(self, board: Board, start: Point, capturable: int) -> None:
        super().__init__(board, start)
        self._mask = capturable
        self._capturable = frozenset(bit_points(capturable))

    @cached_property
    def _quiet(self) -> Reach:
        return Reach(self._board, self._start)

    @property
    def distances(self) -> NDArray[np.int32]:
        table = super().distances.copy()
        for file, rank in self._capturable:
            table[rank, file] = self._fewest((file, rank), None) or -1
        table.flags.writeable = False
        return table

    def _last_stop(self, target: Point, k: int | None) -> Point | None:
        """The square from which to take on `target`: on move `k`, or as soon as possible."""
        stops = self._grid.around(target)
        if k is not None:
            return next((s for s in stops if k > 0 and self._quiet._reaches(s, k - 1)), None)
        reached = [(moves, s) for s in stops if (moves := self._quiet._fewest(s, None)) is not None]
        return min(reached)[1] if reached else None

    def _may_end_on(self, point: Point) -> bool:
        return point in self._capturable or super()._may_end_on(point)

    def _doubtful(self) -> list[Point]:
        return [*super()._doubtful(), *self._capturable]

    def _reaches(self, target: Point, k: int) -> bool:
        if target not in self._capturable:
            return super()._reaches(target, k)
        return self._last_stop(target, k) is not None

    def _is_worth_searching(self, target: Point) -> bool:
        return target in self._capturable or super()._is_worth_searching(target)

    def _search(self, target: Point, k: int | None) -> int | None:
        if target not in self._capturable:
            return super()._search(target, k)
        stop = self._last_stop(target, None)
        return stop and int(self._quiet.distances[stop[::-1]]) + 1

    def _legs(self, target: Point, k: int | None) -> list[Leg] | None:
        if target not in self._capturable:
            return super()._legs(target, k)
        stop = self._last_stop(target, k)
        legs = stop and self._quiet._legs(stop, k and k - 1)
        return legs and [*legs, Leg.of(target)]

    def __reduce__(self) -> tuple[Any, ...]:
        return CapturingReach, (self._board, self._start, self._mask)
