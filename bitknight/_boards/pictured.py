"""How boards, reaches and routes turn into scenes, and so into text and SVG."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grid import Grid
from bitknight._pictures import svg, text
from bitknight._pictures.scene import Scene
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.square import Window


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
        return svg.picture(self._scene(View(self._window(), svg.IMAGE_SIDE)))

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
        return text.lines(self._scene(View(self._window(), limits.LISTED_SQUARES)))

    def __str__(self) -> str:
        return "\n".join(self._lines()) if self._is_listable() else repr(self)


def window_round(points: NDArray[Any], board: Window) -> Window:
    """The whole of a small board, else the surroundings of some (file, rank) rows."""
    if max(board.width, board.height) <= svg.DRAWN_SIDE:
        return board
    low = np.maximum(points.min(axis=0) - 2, 0)
    end = np.minimum(points.max(axis=0) + 3, board[2:])
    return Window(*low.tolist(), *(end - low).tolist())


class View:
    """A window, cut into at most `side` cells each way."""

    def __init__(self, window: Window, side: int) -> None:
        self.window = window
        self.shape = min(window.height, side), min(window.width, side)
        self.is_whole = self.shape == (window.height, window.width)

    def blocked(self, grid: Grid) -> NDArray[Any]:
        if isinstance(grid.walls, frozenset):
            points = np.array(list(grid.walls), np.int64).reshape(-1, 2)
            return self.scatter(points) >= 0
        left, low, width, height = self.window
        if self.is_whole:
            return grid.blocked(*self.window)
        ranks, files = self._edges()
        bands = itertools.pairwise([*ranks.tolist(), height])
        shares = (grid.blocked(left, low + a, width, b - a).mean(axis=0) for a, b in bands)
        widths = np.diff(files, append=width)
        return np.array([np.add.reduceat(share, files) / widths for share in shares])

    def levels(self, table: NDArray[Any]) -> NDArray[Any]:
        """The greatest value in each cell, for a table of the whole window."""
        ranks, files = self._edges()
        return np.maximum.reduceat(np.maximum.reduceat(table, ranks), files, axis=1)

    def scatter(self, points: NDArray[Any]) -> NDArray[np.int32]:
        """For each cell, the index of the first of `points` that lies in it, or -1."""
        offsets = points - self.window[:2]
        (indices,) = ((offsets >= 0) & (offsets < self.window[2:])).all(axis=1).nonzero()
        cells = offsets[indices]
        if not self.is_whole:
            scaled = cells * (np.array(self.shape[::-1]) / self.window[2:])
            cells = np.minimum(scaled.astype(np.int64), np.array(self.shape[::-1]) - 1)
        table = np.full(self.shape, -1, np.int32)
        table[cells[::-1, 1], cells[::-1, 0]] = indices[::-1]
        return table

    def _edges(self) -> list[NDArray[np.int64]]:
        """The first rank of each row of cells, and the first file of each column."""
        sides = self.window.height, self.window.width
        return [np.arange(n) * side // n for n, side in zip(self.shape, sides, strict=True)]
