"""One search from a start, kept so that it answers any number of questions."""

from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight import _stored
from bitknight._boards.pictured import Pictured, View
from bitknight._boards.questions import Questions
from bitknight._engines.captures import CapturingFlood
from bitknight._engines.searcher import Flood
from bitknight._pictures.scene import Scene, Window
from bitknight._values import checks
from bitknight._values.public import public
from bitknight._values.square import Point, Square

if TYPE_CHECKING:
    from bitknight._boards.board import Board


@public
class Reach(Questions, Pictured):
    """Where a piece can go from one start."""

    _searcher: Flood
    _capturable: int

    def __init__(self, *_: object) -> None:
        raise TypeError("make a Reach with Board.flood or Position.flood")

    @classmethod
    def _of(cls, board: "Board", start: Point, capturable: int = 0) -> "Reach":
        grid = board._grid
        flood = CapturingFlood(grid, start, capturable) if capturable else Flood(grid, start)
        reach = cls.__new__(cls)
        reach._board, reach._searcher, reach._capturable = board, flood, capturable
        return reach

    @property
    def board(self) -> "Board":
        """The board of quiet moves: on it, a square that could be captured is blocked."""
        return self._board

    @property
    def start(self) -> Square:
        return Square(*self._searcher.start)

    @property
    def distances(self) -> NDArray[np.int32]:
        """The fewest moves to each square, or -1, as a read-only `[rank, file]` array."""
        return self._searcher.distances()

    def within(self, k: SupportsIndex) -> NDArray[np.bool_]:
        """Where the piece can stand after at most `k` moves, as `[rank, file]`."""
        return self._searcher.within(checks.integer(k, "k", 0))

    def frontier(self, k: SupportsIndex) -> NDArray[np.bool_]:
        """Where the piece can stand after exactly `k` moves, as `[rank, file]`."""
        return self._searcher.frontier(self._exact(k))

    def _window(self) -> Window:
        return self._board._window()

    def _scene(self, view: View) -> Scene:
        return self._board._scene(view)._replace(levels=view.levels(self.distances))

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Reach, self._board, self._searcher.start, self._capturable)

    def __repr__(self) -> str:
        return f"<Reach from {self.start} on {self._board!r}>"
