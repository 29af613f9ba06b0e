"""A board as a value: its size, its walls and its piece, and the ways to make and store one."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight._boards.pictured import MarkedPicture, Pictured, View
from bitknight._engines.choice import engine_for
from bitknight._engines.grid import Grid
from bitknight._pictures.scene import ChessOverlay, Scene
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, show
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.square import (
    NAMED_POINTS,
    Point,
    Square,
    SquareLike,
    Window,
    locate,
    locate_all,
    mask_of_names,
)
from bitknight._values.squares import Squares
from bitknight._values.work import lazy


class Terrain(Pictured):
    """All of a `Board` but its questions."""

    _Squares = Squares
    _dress: Callable[[], ChessOverlay] = ChessOverlay

    def __init__(
        self,
        width: int,
        height: int | None = None,
        *,
        blocked: Iterable[SquareLike] | Square = (),
        piece: Piece = KNIGHT,
    ) -> None:
        width = _side(width, "width")
        height = width if height is None else _side(height, "height")
        checks.instance(piece, Piece, "piece")
        if width == height == 8 and (walls := mask_of_names(blocked)):
            self._lay(Grid(8, 8, piece, walls.to_bytes(8, "little")))
        else:
            points = locate_all(blocked, width, height, "blocked")
            self._lay(Grid.from_points(width, height, piece, points))

    def _lay(self, grid: Grid) -> None:
        self._grid, self._engine = grid, engine_for(grid)
        self._size = grid.width, grid.height
        self._names = NAMED_POINTS if grid.width >= 8 <= grid.height else {}

    @classmethod
    def from_array(cls, blocked: ArrayLike, *, piece: Piece = KNIGHT) -> Self:
        """The board for a bool array, `[rank, file]`, in which True is blocked.

        >>> bk.Board.from_array(np.eye(3, dtype=bool))
        <Board 3x3, 3 blocked, KNIGHT>
        """
        checks.instance(piece, Piece, "piece")
        array = np.asarray(blocked)
        if array.ndim != 2 or array.size == 0:
            raise ValueError(f"blocked must be a 2-D array with squares, got shape {array.shape}")
        if array.dtype != np.bool_:
            raise TypeError(
                f"blocked must be a bool array, got {array.dtype}; sources differ on whether 1 "
                "is a wall, so say which: array == 1, or array == 0"
            )
        return cls._of(Grid.from_array(piece, array))

    @classmethod
    def from_mask(cls, free: SupportsIndex) -> Self:
        """The knight's 8x8 board whose free squares are the mask `free`.

        >>> bk.Board.from_mask(~bitboard.mask("b3")).is_free("b3")
        False
        """
        return cls._of(Grid.from_word(checks.mask(free, "free", signed=True)))

    @classmethod
    def _of(cls, grid: Grid, dress: Callable[[], ChessOverlay] = ChessOverlay) -> Self:
        board = cls.__new__(cls)
        board._lay(grid)
        board._dress = dress
        return board

    @classmethod
    def _load(cls, width: int, height: int, piece: Piece, walls: Any, *overlay: Any) -> Self:
        return cls._of(Grid(width, height, piece, walls), partial(ChessOverlay, *overlay))

    @property
    def width(self) -> int:
        return self._grid.width

    @property
    def height(self) -> int:
        return self._grid.height

    @property
    def piece(self) -> Piece:
        return self._grid.piece

    def to_array(self) -> NDArray[np.bool_]:
        """A new bool array, `[rank, file]`, in which True is blocked.

        >>> bk.Board(2, 1, blocked="b1").to_array()
        array([[False,  True]])
        """
        return self._grid.blocked(*self._window())

    def to_mask(self) -> int:
        """The free squares of an 8x8 board.

        >>> hex(bk.Board(8, blocked="a1").to_mask())
        '0xfffffffffffffffe'
        """
        self._require_8x8("a mask")
        return self._grid.free_word

    def is_free(self, square: SquareLike) -> bool:
        """Whether the piece may land on `square`.

        >>> bk.Board(8, blocked="b3").is_free((1, 2))
        False
        """
        return self._engine.may_end_on(self._locate(square))

    def changed(
        self,
        *,
        block: Iterable[SquareLike] | Square = (),
        free: Iterable[SquareLike] | Square = (),
    ) -> Self:
        """A new board, with the squares of `block` blocked and those of `free` free.

        >>> bk.Board(8, blocked="b3").changed(block="c2", free="b3") == bk.Board(8, blocked="c2")
        True
        """
        blocked = set(locate_all(block, self.width, self.height, "block"))
        freed = set(locate_all(free, self.width, self.height, "free"))
        if both := blocked & freed:
            raise ValueError(f"{Square(*min(both))} is in both block and free")
        return self._of(self._grid.changed(blocked, freed))

    def to_svg(
        self, *, start: SquareLike | None = None, targets: Iterable[SquareLike] | Square = ()
    ) -> str:
        """A picture as SVG text, with the piece on `start` and a star on each of `targets`.

        A large board is downscaled, so the text's size is bounded.

        >>> bk.Board(8, blocked="c2").to_svg(start="a1", targets="h8")[:4]
        '<svg'
        """
        return self._marked(start, targets).to_svg()

    def _marked(
        self,
        start: SquareLike | None,
        targets: Iterable[SquareLike] | Square,
        under: Pictured | None = None,
    ) -> MarkedPicture:
        """The squares marked on the board's picture, or on another picture of it."""
        starts = [] if start is None else [self._locate(start, "start")]
        goals = list(locate_all(targets, self.width, self.height, "targets"))
        return MarkedPicture(under or self, starts, goals)

    def _locate(self, square: SquareLike, name: str = "square") -> Point:
        known = type(square) is str and self._names.get(square)
        return known or locate(square, self._grid.width, self._grid.height, name)

    def _listed(self, squares: Iterable[Square]) -> Squares:
        return Squares._of(self._size, squares)

    def _require_8x8(self, what: str) -> None:
        if (self.width, self.height) != (8, 8):
            raise ValueError(f"{what} needs an 8x8 board, got {self.width}x{self.height}")

    @lazy
    def _overlay(self) -> ChessOverlay:
        return self._dress()

    def _window(self) -> Window:
        return Window(0, 0, self.width, self.height)

    def _scene(self, view: View) -> Scene:
        return Scene(view.window, view.blocked(self._grid), self._overlay, repr(self.piece))

    def __str__(self) -> str:
        """A diagram that `parse_diagram` reads back, so chess pieces show as blocked squares."""
        return Pictured.__str__(Terrain._of(self._grid))

    def __eq__(self, other: object) -> bool:
        return self._grid == other._grid if isinstance(other, Terrain) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._grid)

    def __repr__(self) -> str:
        walls = f"{self._grid.wall_count} blocked" if self._grid.walls else "open"
        return f"<Board {self.width}x{self.height}, {walls}, {self.piece!r}>"


def _side(value: int, name: str) -> int:
    side = checks.integer(value, name, 1)
    if side > limits.SIDE:
        raise LimitError(f"{name} may be at most {limits.SIDE:,}, got {show(side)}")
    return side
