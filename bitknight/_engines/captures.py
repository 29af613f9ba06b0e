"""Routes that may end in a capture: captures(k) = attacks(F(k - 1)) & capturable."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grid import Grid
from bitknight._engines.searcher import Flood
from bitknight._values.legs import Leg
from bitknight._values.square import Point, bit_points


class CapturingFlood(Flood):
    """A question about a capturable square is one about the squares a move before it."""

    def __init__(self, grid: Grid, start: Point, capturable: int) -> None:
        super().__init__(grid, start)
        self._capturable = frozenset(bit_points(capturable))
        self._distances = self._depths.table().copy()
        for target in self._capturable:
            stops = map(self._depths.level, grid.around(target))
            moves = (level + 1 for level in stops if level is not None)
            self._distances[target[::-1]] = min(moves, default=-1)
        self._distances.flags.writeable = False

    def distances(self) -> NDArray[np.int32]:
        return self._distances.view()

    def may_end_on(self, point: Point) -> bool:
        return point in self._capturable or super().may_end_on(point)

    def can_reach(self, target: Point, k: int) -> bool:
        if target not in self._capturable:
            return super().can_reach(target, k)
        return self._last_stop(target, k) is not None

    def legs(self, target: Point, k: int | None = None) -> list[Leg] | None:
        if target not in self._capturable:
            return super().legs(target, k)
        k = (self.distance(target) or 0) if k is None else k
        stop = self._last_stop(target, k)
        legs = stop and super().legs(stop, k - 1)
        return legs and [*legs, Leg.of(target)]

    def _last_stop(self, target: Point, k: int) -> Point | None:
        """A square from which move `k` can take on `target`."""
        stops = (stop for stop in self.grid.around(target) if stop not in self._capturable)
        return next((stop for stop in stops if k > 0 and self.can_reach(stop, k - 1)), None)

    def _doubtful(self) -> list[Point]:
        return [*super()._doubtful(), *self._capturable]

    def _search(self, target: Point, k: int | None) -> int | None:
        moves = int(self._distances[target[::-1]])
        return moves if moves >= 0 else None
