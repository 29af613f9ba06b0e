"""A rectangle with blocked squares, and the piece that travels on it."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight import _stored
from bitknight._boards.pictured import Pictured, View
from bitknight._boards.questions import Questions
from bitknight._boards.reach import Reach
from bitknight._boards.route import Route
from bitknight._engines.grid import Grid
from bitknight._engines.searcher import Searcher
from bitknight._pictures.scene import Scene, Scenery, Window
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, show
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.public import public
from bitknight._values.square import Point, Square, SquareLike, locate, locate_all


@public
class Board(Pictured):
    """An immutable board. A piece may jump over a blocked square, but never land on one.

    A start need not be free: it can then be left, but not entered again.
    """

    _grid: Grid
    _scenery = Scenery()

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
        walls = locate_all(blocked, width, height, "blocked")
        self._grid = Grid.from_points(width, height, piece, walls)

    @classmethod
    def from_array(cls, blocked: ArrayLike, *, piece: Piece = KNIGHT) -> "Board":
        """The board for a bool array, `[rank, file]`, in which True is blocked."""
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
    def from_mask(cls, free: SupportsIndex) -> "Board":
        """The knight's 8x8 board whose free squares are the mask `free`."""
        walls = checks.mask(free, "free", signed=True) ^ checks.ALL_SQUARES
        return cls._of(Grid(8, 8, KNIGHT, walls.to_bytes(8, "little") if walls else frozenset()))

    @classmethod
    def _of(cls, grid: Grid, scenery: Scenery = _scenery) -> "Board":
        board = cls.__new__(cls)
        board._grid, board._scenery = grid, scenery
        return board

    @classmethod
    def _load(cls, width: int, height: int, piece: Piece, walls: Any, *scenery: Any) -> "Board":
        return cls._of(Grid(width, height, piece, walls), Scenery(*scenery))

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
        """A new bool array, `[rank, file]`, in which True is blocked."""
        return self._grid.blocked(*self._window())

    def to_mask(self) -> int:
        """The free squares of an 8x8 board."""
        self._require_8x8("a mask")
        return self._grid.free_word

    def is_free(self, square: SquareLike) -> bool:
        return self._grid.is_free(self._locate(square))

    def moves(self, square: SquareLike) -> list[Square]:
        """The free squares one move from `square`, in order."""
        return [Square(*point) for point in self._grid.moves(self._locate(square))]

    def can_reach(self, start: SquareLike, target: SquareLike, k: SupportsIndex) -> bool:
        """Whether the piece can stand on `target` after exactly `k` moves.

        `k` is any integer from 0 up, and the piece must be reversible. Like `distance`, `path` and
        `explain`, this costs about the area explored before the answer is known, and constant
        time for a knight on an open board with both sides at least 5.
        """
        return self._from(start).can_reach(target, k)

    def distance(self, start: SquareLike, target: SquareLike) -> int | None:
        """The fewest moves from `start` to `target`, or None if there is no route."""
        return self._from(start).distance(target)

    def path(
        self, start: SquareLike, target: SquareLike, k: SupportsIndex | None = None
    ) -> Route | None:
        """A shortest route, or one of exactly `k` moves; None if there is none."""
        return self._from(start).path(target, k)

    def explain(self, start: SquareLike, target: SquareLike, k: SupportsIndex | None = None) -> str:
        """Why `path` finds no route, in the words of `Reach.explain`."""
        return self._from(start).explain(target, k)

    def flood(self, start: SquareLike) -> Reach:
        """Search once from `start`, for any number of questions.

        The board may have up to 2**30 squares, counted in whole 8x8 tiles. Time is linear in the
        area.
        """
        return Reach._of(self, self._locate(start, "start"))

    def _from(self, start: SquareLike) -> Questions:
        return Questions(self, Searcher(self._grid, self._locate(start, "start")))

    def _locate(self, square: SquareLike, name: str = "square") -> Point:
        return locate(square, self._grid.width, self._grid.height, name)

    def _require_8x8(self, what: str) -> None:
        if (self.width, self.height) != (8, 8):
            raise ValueError(f"{what} needs an 8x8 board, got {self.width}x{self.height}")

    def _window(self) -> Window:
        return Window(0, 0, self.width, self.height)

    def _scene(self, view: View) -> Scene:
        return Scene(view.window, view.blocked(self._grid), self._scenery)

    def __str__(self) -> str:
        """A diagram that `parse_diagram` reads back, so chess pieces show as blocked squares."""
        return Pictured.__str__(Board._of(self._grid))

    def __eq__(self, other: object) -> bool:
        return self._grid == other._grid if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._grid)

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(
            Board, self.width, self.height, self.piece, self._grid.walls, *self._scenery
        )

    def __repr__(self) -> str:
        walls = f"{self._grid.wall_count} blocked" if self._grid.walls else "open"
        return f"<Board {self.width}x{self.height}, {walls}, {self.piece!r}>"


def checked_start(board: Board, start: SquareLike) -> Point:
    """For a function whose first two arguments are these."""
    if not isinstance(board, Board):
        advice = "; a Position gives one with .board(square)" if hasattr(board, "board") else ""
        raise TypeError(f"board must be a Board, got {show(board)}{advice}")
    return board._locate(start, "start")


def _side(value: int, name: str) -> int:
    side = checks.integer(value, name, 1)
    if side > limits.SIDE:
        raise LimitError(f"{name} may be at most {limits.SIDE:,}, got {show(side)}")
    return side
