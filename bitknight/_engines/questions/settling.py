"""Where the frontiers settle, and their period."""

import bisect
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid
from bitknight._engines.questions.flood import Flood


def cycle(
    grid: Grid, flood: Flood | None, frontier: Callable[[int], NDArray[np.bool_]]
) -> tuple[int, int]:
    """The least i, and then the least p, with F(i + p) == F(i).

    A galloping search finds i, because F(i + p) == F(i) implies the same for every later i.
    """
    period = 2  # a reversible piece's period divides 2, and the last line tests for 1
    low = 0
    if flood and grid.piece.is_reversible:
        # The greatest depth d gives a lower bound: its square is in F(d) but not in F(d - 2).
        low = max(int(flood.table_for(0).max()), int(flood.table_for(1).max()), 1) - 1
    elif flood:
        period = flood.frontiers.period()

    def repeats(i: int, p: int = period) -> bool:
        return np.array_equal(frontier(i), frontier(i + p))

    high = low
    stride = 1
    while not repeats(high):
        low = high + 1
        high += stride
        stride *= 2
    settled = low + bisect.bisect_left(range(low, high), True, key=repeats)
    return settled, 1 if repeats(settled, 1) else period
