"""What a Reach keeps: its distance maps, and the cycle of its frontiers."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import cycles
from bitknight._engines.distances import DistanceMap
from bitknight._engines.grid import Grid, Points
from bitknight._values.limits import INFINITY


class Flood:
    """A search from fixed starts. Its map with two parities is made only if exact k needs it."""

    def __init__(self, distances: DistanceMap, search: Callable[[int], DistanceMap]) -> None:
        """`search(parities)` runs it again."""
        self._maps = {1: distances}
        self._search = search
        self._tables: dict[tuple[int, int], NDArray[np.int32]] = {}
        self._frontiers: cycles.Frontiers | None = None

    def distances(self, parities: int = 1) -> DistanceMap:
        if parities not in self._maps:
            self._maps[parities] = self._search(parities)
        return self._maps[parities]

    def table(self, parities: int = 1, parity: int = 0) -> NDArray[np.int32]:
        if (parities, parity) not in self._tables:
            self._tables[parities, parity] = self.distances(parities).table(parity)
        return self._tables[parities, parity]

    def frontiers(self, grid: Grid, starts: Points) -> cycles.Frontiers:
        """For a piece that cannot always step back. `grid` and `starts` are the flood's own."""
        if self._frontiers is None:
            self._frontiers = cycles.on_still_board(grid, starts, INFINITY, grid.whole)
        return self._frontiers
