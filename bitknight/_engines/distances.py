"""What a flood leaves behind: the level of each square, as a lookup, a table or a way back."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._values.square import Point, Window
from bitknight._values.work import lazy, spans

INFINITY = 2**62  # more moves than any shortest route has

_WORK = 1 << 17  # moves in one kernel call


class Levels(ABC):
    """With two layers, layer 0 has each square's first even level and layer 1 its first odd one."""

    @abstractmethod
    def level(self, point: Point, layer: int = 0) -> int | None: ...

    @abstractmethod
    def table(self, layer: int = 0) -> NDArray[np.int32]:
        """A `[rank, file]` array of levels, with -1 for squares not reached."""

    def part(self, window: Window) -> NDArray[np.int32]:
        """A rectangle of layer 0's table."""
        return self._whole[window.cells]

    @lazy
    def _whole(self) -> NDArray[np.int32]:
        return self.table()

    @abstractmethod
    def trace(self, point: Point, level: int) -> NDArray[Any]:
        """(file, rank) rows from a start to `point`, which was reached at `level`."""


def traced(
    kernel: Callable[..., None], levels: object, rules: object, point: Point, level: int
) -> NDArray[np.int64]:
    points = np.empty((level + 1, 2), np.int64)
    points[level] = point
    for span in reversed(list(spans(0, level, _WORK))):
        kernel(levels, rules, points, *span)
    return points
