"""How boards, reaches and routes turn into scenes, and so into text and SVG."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.grids.walls import fits
from bitknight._pictures import svg, text
from bitknight._pictures.canvas import DRAWN_SIDE
from bitknight._pictures.scene import Scene
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.square import Window
from bitknight._values.work import spans

WORK = 1 << 18  # squares in one call of NumPy, which bounds both its memory and a wait for Ctrl-C
_DRAWN_STOPS = 2**12
_PRINTED_STOPS = 2**16


class Pictured(ABC):
    """Prints as a labelled grid, and shows as SVG in a notebook."""

    @abstractmethod
    def _window(self) -> Window: ...

    @abstractmethod
    def _scene(self, view: "View") -> Scene: ...

    def to_svg(self) -> str:
        """A picture as SVG text. A large board is downscaled, so the text's size is bounded.

        >>> bk.Board(8).path("a1", "h8").to_svg()[:4]
        '<svg'
        """
        return svg.picture(self._drawn_scene())

    def _drawn_scene(self) -> Scene:
        return self._scene(View(self._window(), svg.IMAGE_SIDE, _DRAWN_STOPS))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _is_listable(self) -> bool:
        return math.prod(self._window()[2:]) <= limits.LISTED_SQUARES

    def _require_listable(self) -> None:
        if not self._is_listable():
            raise LimitError(
                f"the grid is past the limit of {limits.LISTED_SQUARES:,} squares for text; "
                "ask for a picture with --svg"
            )

    def _lines(self) -> Iterator[str]:
        self._require_listable()
        return text.lines(self._scene(View(self._window(), limits.LISTED_SQUARES, _PRINTED_STOPS)))

    def __str__(self) -> str:
        return "\n".join(self._lines()) if self._is_listable() else repr(self)


class MarkedPicture(Pictured):
    """Another picture, with starts and goals marked on it."""

    def __init__(self, under: Pictured, starts: Points, goals: Points) -> None:
        self._under = under
        self._starts = starts
        self._goals = goals

    def _window(self) -> Window:
        return self._under._window()

    def _scene(self, view: "View") -> Scene:
        return self._under._scene(view)._replace(starts=self._starts, goals=self._goals)


class FrontierPicture(Pictured):
    """A board, with k written on each square of the frontier F(k)."""

    def __init__(self, board: Pictured, k: int, squares: NDArray[np.bool_]) -> None:
        self._board = board
        self._k = k
        self._squares = squares

    def _window(self) -> Window:
        return self._board._window()

    def _scene(self, view: "View") -> Scene:
        holds = view.greatest(lambda part: self._squares[part.cells]) > 0
        depths = np.where(holds, np.int32(1), np.int32(-1))
        labels = np.array([-1, self._k], object).take(holds)
        return self._board._scene(view)._replace(depths=depths, labels=labels)


def window_round(runs: Iterable[NDArray[Any]], board: Window) -> Window:
    """The whole of a small board, else the surroundings of some arrays of (file, rank) rows."""
    if max(board.width, board.height) <= DRAWN_SIDE:
        return board
    ends = np.array([[(axis.min(), axis.max()) for axis in run.T] for run in runs], np.int64)
    low = np.maximum(ends.min(axis=(0, 2)) - 2, 0)
    end = np.minimum(ends.max(axis=(0, 2)) + 3, board[2:])
    return Window(*low.tolist(), *(end - low).tolist())


class View:
    """A window, downscaled to at most `side` cells each way. Memory is used only for the cells.

    A route with more than `stops` squares is shown as a heat map of its move numbers.
    """

    def __init__(self, window: Window, side: int, stops: int) -> None:
        self.window = window
        self.stops = stops
        self.shape = min(window.height, side), min(window.width, side)
        self.is_whole = self.shape == (window.height, window.width)

    def blocked(self, grid: Grid) -> NDArray[Any]:
        """The blocked share of each cell. On a board too large to read whole, it is 0 or 1."""
        if self.is_whole:
            return grid.blocked(*self.window)
        if grid.is_open or not fits(grid.width, grid.height):
            return self.scatter([grid.walls.points]) >= 0
        walls = self._folded(np.add, lambda part: grid.blocked(*part), np.zeros(self.shape, "i4"))
        ranks, files = map(np.diff, self._edges())
        return np.asarray(walls / np.outer(ranks, files))

    def greatest(
        self, read: Callable[[Window], NDArray[Any]], kind: Any = np.int32
    ) -> NDArray[Any]:
        """The greatest value in each cell. `read` gives a table for any part of the window."""
        if self.is_whole:
            return read(self.window)
        return self._folded(np.maximum, read, np.full(self.shape, -1, kind))

    def scatter(self, runs: Iterable[NDArray[Any]]) -> NDArray[np.int32]:
        """For each cell, the index of the first (file, rank) row of `runs` that is in it, or -1."""
        left, low, width, height = self.window
        rows, columns = self.shape
        table = np.full(rows * columns, -1, np.int32)
        first = 0
        for run in runs:
            files = run[:, 0] - np.int64(left)
            ranks = run[:, 1] - np.int64(low)
            is_inside = (files >= 0) & (files < width) & (ranks >= 0) & (ranks < height)
            cells = _cells(ranks, rows, height) * columns + _cells(files, columns, width)
            (fresh,) = (is_inside & (table.take(cells, mode="clip") < 0)).nonzero()
            table[cells[fresh[::-1]]] = first + fresh[::-1]
            first += len(run)
        return table.reshape(self.shape)

    def _folded(
        self, fold: np.ufunc, read: Callable[[Window], NDArray[Any]], out: NDArray[Any]
    ) -> NDArray[Any]:
        """Reduce the squares of each cell into `out` with `fold`, in chunks of bounded size."""
        left, low, width, height = self.window
        ranks, files = self._edges()
        across = min(width, WORK // 8)
        for up, along in itertools.product(
            spans(0, height, WORK // across // 8 * 8), spans(0, width, across)
        ):
            part = read(Window(left + along[0], low + up[0], along[1] - along[0], up[1] - up[0]))
            rows, row_cuts = _cuts(ranks, *up)
            columns, column_cuts = _cuts(files, *along)
            part = fold.reduceat(fold.reduceat(part, column_cuts, 1, out.dtype), row_cuts)
            fold(out[rows, columns], part, out=out[rows, columns])
        return out

    def _edges(self) -> list[NDArray[np.int64]]:
        """The ranks between the rows of cells, and the files between the columns, ends included."""
        sides = self.window.height, self.window.width
        return [
            np.arange(n + 1, dtype=np.int64) * side // n
            for n, side in zip(self.shape, sides, strict=True)
        ]


def _cells(offsets: NDArray[Any], count: int, side: int) -> NDArray[Any]:
    return np.asarray(offsets * (count / side), np.int64).clip(max=count - 1)


def _cuts(edges: NDArray[np.int64], first: int, end: int) -> tuple[slice, NDArray[np.int64]]:
    """The cells that a span of squares meets, and where in the span each of them begins."""
    cells = slice(*(edges.searchsorted([first + 1, end]) - [1, 0]))
    return cells, np.maximum(edges[cells] - first, 0)
