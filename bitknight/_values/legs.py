"""The compact form in which routes are stored."""

import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._values.square import Point

LISTED_REPEATS = 50_000  # a leg with more is never written out in full


class Leg(NamedTuple):
    """A part of a route: `points`, walked `repeats` times, and moved by `shift` each time.

    `points` is a list or an array of rows. A leg with a shift has two points.
    """

    points: list[Point] | NDArray[Any]
    repeats: int = 1
    shift: Point = (0, 0)

    @property
    def length(self) -> int:
        return len(self.points) * self.repeats

    def at(self, index: int) -> Point:
        repeat, row = divmod(index, len(self.points))
        file, rank = map(int, self.points[row])
        return file + repeat * self.shift[0], rank + repeat * self.shift[1]

    def run(self, index: int, count: int) -> NDArray[Any]:
        """Up to `count` points from `index` on; just one if the leg repeats."""
        points = self.points[index : index + count] if self.repeats == 1 else [self.at(index)]
        return np.asarray(points, np.int64)

    def walk(self) -> Iterable[Point]:
        if self.repeats > 1:
            return map(self.at, range(self.length))
        points = self.points
        if isinstance(points, list):
            return points
        parts = (points[first : first + 4096].tolist() for first in range(0, len(points), 4096))
        return map(tuple, itertools.chain.from_iterable(parts))

    def visits_any(self, squares: NDArray[np.int64]) -> bool:
        """Whether it lands on any of some (file, rank) rows. Repetition is tested by arithmetic."""
        points = np.asarray(self.points, np.int64).reshape(-1, 2)
        if self.shift == (0, 0):
            return bool((points[:, None] == squares).all(axis=2).any())
        axis = 0 if abs(self.shift[0]) > abs(self.shift[1]) else 1
        for point in points:
            offsets = squares - point
            repeats = offsets[:, axis] // self.shift[axis]
            is_in_line = (offsets == np.outer(repeats, self.shift)).all(axis=1)
            if (is_in_line & (repeats >= 0) & (repeats < self.repeats)).any():
                return True
        return False
