"""One search from a start, kept so that it answers any number of questions."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight import _checks
from bitknight._legs import Leg
from bitknight._picture import Pictured, View
from bitknight._questions import Questions
from bitknight._render.scene import Scene, Window
from bitknight._search import wave
from bitknight._search.depths import Depths
from bitknight._square import Point, Square

if TYPE_CHECKING:
    from bitknight._board import Board

_NEVER = 2**31 - 1  # above every level of a flood


class Reach(Questions, Pictured):
    """Where a piece can go from one start. `Board.flood` and `Position.flood` make it."""

    def __init__(self, board: "Board", start: Point) -> None:
        super().__init__(board, start)
        self._depths = wave.flood(self._grid, start)

    @property
    def board(self) -> "Board":
        return self._board

    @property
    def start(self) -> Square:
        return Square(*self._start)

    @property
    def distances(self) -> NDArray[np.int32]:
        """The fewest moves to each square, or -1, as a read-only `[rank, file]` array."""
        return self._depths.table()

    def within(self, k: SupportsIndex) -> NDArray[np.bool_]:
        """Where the piece can stand after at most `k` moves, as `[rank, file]`."""
        return _up_to(self.distances, _checks.integer(k, "k", 0))

    def frontier(self, k: SupportsIndex) -> NDArray[np.bool_]:
        """Where the piece can stand after exactly `k` moves, as `[rank, file]`."""
        k = self._exact(k)
        depths, layer = self._record(k)
        levels = depths.table(layer)
        frontier: NDArray[np.bool_] = _up_to(levels, k) & (levels & 1 == k & 1)
        for file, rank in self._doubtful():
            frontier[rank, file] = self._reaches((file, rank), k)
        return frontier

    def _doubtful(self) -> list[Point]:
        """Squares that may lack a bounce. Any other was entered from a free neighbour."""
        return [self._start, *self._grid.moves(self._start)]

    @cached_property
    def _depths_by_parity(self) -> Depths:
        return wave.flood(self._grid, self._start, layers=2)

    def _record(self, k: int | None) -> tuple[Depths, int]:
        """The search, and its layer, that holds the shortest walks with the parity of `k`."""
        if k is None or self._grid.piece._alternates:
            return self._depths, 0
        return self._depths_by_parity, k & 1

    def _search(self, target: Point, k: int | None) -> int | None:
        depths, layer = self._record(k)
        return depths.level(target, layer)

    def _trace(self, target: Point, k: int | None) -> list[Leg] | None:
        depths, layer = self._record(k)
        points = depths.route(target, layer)
        return None if points is None else [Leg(points)]

    def _window(self) -> Window:
        return self._board._window()

    def _scene(self, view: View) -> Scene:
        levels = view.levels(self.distances)
        return Scene(view.window, view.blocked(self._grid), levels, scenery=self._board._scenery)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._board.flood, (self._start,)

    def __repr__(self) -> str:
        return f"<Reach from {self.start} on {self._board!r}>"


def _up_to(levels: NDArray[np.int32], k: int) -> NDArray[np.bool_]:
    return levels.view(np.uint32) <= min(k, _NEVER)  # -1 reads as the largest value
