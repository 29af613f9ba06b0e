"""What a Reach keeps: its distance maps, and the cycle of its frontiers."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches.distances import DistanceMap
from bitknight._engines.searches.periods import cycles
from bitknight._engines.searches.query import parity_count
from bitknight._values.limits import INFINITY
from bitknight._values.work import lazy


class Flood:
    """The distance maps from fixed starts. The one with two parities is made on demand."""

    def __init__(self, grid: Grid, starts: Points, search: Callable[[int], DistanceMap]) -> None:
        """`search(parities)` runs the BFS, and returns its distance map."""
        self._grid = grid
        self._starts = starts
        self._search = search
        self._maps = {1: search(1)}
        self._parities = parity_count(grid, starts, k=0)  # how many exact k needs, for any k
        self._tables: dict[tuple[int, int], NDArray[np.int32]] = {}

    def distances(self, parities: int = 1) -> DistanceMap:
        if parities not in self._maps:
            self._maps[parities] = self._search(parities)
        return self._maps[parities]

    def table(self, parities: int = 1, parity: int = 0) -> NDArray[np.int32]:
        if (parities, parity) not in self._tables:
            self._tables[parities, parity] = self.distances(parities).table(parity)
        return self._tables[parities, parity]

    def table_for(self, k: int) -> NDArray[np.int32]:
        """The fewest moves to each square, in a walk that has the parity of `k` if any has."""
        return self.table(self._parities, k % self._parities)

    @lazy
    def frontiers(self) -> cycles.Frontiers:
        """The stepped frontiers, which exact k needs for an irreversible piece."""
        return cycles.on_still_board(self._grid, self._starts, INFINITY, self._grid.whole)
