"""Answers that have a picture on the command line only."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board
from bitknight._boards.pictured import Pictured, View, window_round
from bitknight._pictures.scene import Scene
from bitknight._values.square import Square, Window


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
