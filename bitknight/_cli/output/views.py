"""Answers that have a picture on the command line only."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board
from bitknight._boards.pictured import Pictured, View, window_round
from bitknight._boards.reach import Reach
from bitknight._pictures import svg
from bitknight._pictures.scene import Scene
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.square import Square, Window
from bitknight._values.squares import squares_of

_PANELS = 36  # the most in a strip; it holds every frontier of a knight on 8x8
_LINE = 100  # characters
_GAP = 3  # spaces between two grids


class MovesView(Pictured):
    """The squares one move from a start."""

    def __init__(self, board: Board, start: Square, squares: list[Square]) -> None:
        self._board = board
        self.squares = squares
        self._start = start.file, start.rank
        self._points = np.array([tuple(square) for square in (start, *squares)], np.int64)

    def _window(self) -> Window:
        return window_round([self._points], self._board._window())

    def _scene(self, view: View) -> Scene:
        depths = np.minimum(view.scatter([self._points]), 1)
        return self._board._scene(view)._replace(starts=[self._start], depths=depths)


class CountTable(Pictured):
    """A count on every square, shaded by its number of binary digits."""

    def __init__(self, board: Board, counts: NDArray[Any]) -> None:
        self._board = board
        self.counts = counts

    def _window(self) -> Window:
        return self._board._window()

    def _scene(self, view: View) -> Scene:
        greatest = view.greatest(lambda part: self.counts[part.cells], self.counts.dtype)
        counts = greatest.astype(object)
        depths = np.asarray(np.frompyfunc(int.bit_length, 1, 1)(counts), np.int32) - 1
        labels = np.where(depths < 0, -1, counts)
        return self._board._scene(view)._replace(depths=depths, labels=labels)


class FrontierStrip:
    """F(0), F(1) and so on, until they repeat."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self.settled, self.period = reach.cycle()
        self._moves = range(self.settled + self.period)

    def lines(self) -> Iterator[str]:
        """Grids side by side, in as many bands as fit a line; then where the frontiers settle."""
        self._require_listable()
        return itertools.chain(self._bands(), [self._summary()])

    def squares_by_frontier(self) -> Iterator[list[Square]]:
        self._require_listable()
        cells = (self._reach.frontier(k).nonzero() for k in self._moves)
        return (squares_of(files.tolist(), ranks.tolist()) for ranks, files in cells)

    def to_svg(self) -> str:
        """Of many frontiers it draws some, evenly spaced from the first to the last."""
        last = self._moves[-1]
        drawn = sorted({last * panel // (_PANELS - 1) for panel in range(_PANELS)})
        pictures = ((k, self._reach._frontier_picture(k)) for k in drawn)
        return svg.strip((f"F({k})", picture._drawn_scene()) for k, picture in pictures)

    def _bands(self) -> Iterator[str]:
        band: list[list[str]] = []
        for k in self._moves:
            lines = [f"F({k})", *self._reach._frontier_picture(k)._lines()]
            width = max(map(len, lines)) + _GAP
            if band and sum(len(grid[0]) for grid in band) + width - _GAP > _LINE:
                yield from _side_by_side(band)
                band = []
            band.append([line.ljust(width) for line in lines])
        yield from _side_by_side(band)

    def _summary(self) -> str:
        repeat = f"F({len(self._moves)}) = F({self.settled})"
        return f"{repeat}: the frontiers settle at {self.settled}, with period {self.period}"

    def _require_listable(self) -> None:
        board = self._reach.board
        if len(self._moves) * board.width * board.height > limits.LISTED_SQUARES:
            raise LimitError(
                f"{self._summary()}; but together they are past the limit of "
                f"{limits.LISTED_SQUARES:,} squares for text, so ask for a picture with --svg"
            )


def _side_by_side(grids: list[list[str]]) -> list[str]:
    return [*("".join(lines).rstrip() for lines in zip(*grids, strict=True)), ""]
