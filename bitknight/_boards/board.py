"""Board: the value, and the questions that it answers one at a time."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight import _stored
from bitknight._boards import arguments, wording
from bitknight._boards.pictured import MarkedPicture, Pictured, View
from bitknight._boards.reach import Reach
from bitknight._boards.route import Route
from bitknight._engines import exact_k, strategy
from bitknight._engines.grids.grid import Grid
from bitknight._engines.grids.walls import Walls
from bitknight._engines.questions import ranges
from bitknight._engines.questions.reasons import reason
from bitknight._engines.searches import bitboard
from bitknight._pictures.scene import ChessOverlay, Scene
from bitknight._values import checks
from bitknight._values.bool_squares import distinct, is_bool_array, table_of
from bitknight._values.columns import bool_array
from bitknight._values.errors import show
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.public import public
from bitknight._values.square import (
    Locator,
    Point,
    Square,
    SquareLike,
    Window,
    locate_all,
    mask_of_names,
)
from bitknight._values.squares import Squares
from bitknight._values.work import lazy

_FEW_TARGETS = 64  # past this many in a bool array, `nearest` is faster by a flood


@public
class Board(Pictured, Locator):
    """An immutable board. A piece may jump over a blocked square, but never land on one.

    A start need not be free: it can then be left, but not entered again.

    >>> bk.Board(6, 4, blocked="c2 d3").distance("a1", "f4")
    4
    """

    _Squares = Squares  # the name under which lists of squares are pickled
    _make_overlay: Callable[[], ChessOverlay] = ChessOverlay

    # Making a board.

    def __init__(
        self,
        width: SupportsIndex,
        height: SupportsIndex | None = None,
        *,
        blocked: Iterable[SquareLike] | Square = (),
        piece: Piece = KNIGHT,
    ) -> None:
        width = arguments.side(width, "width")
        height = width if height is None else arguments.side(height, "height")
        if piece is not KNIGHT:
            checks.instance(piece, Piece, "piece")
        if width == height == 8 and (mask := mask_of_names(blocked)) is not None:
            self._set_grid(Grid.from_word(mask ^ checks.ALL_SQUARES, piece))
        else:
            walls = locate_all(blocked, width, height, "blocked")
            self._set_grid(Grid.from_points(width, height, piece, walls))

    def _set_grid(self, grid: Grid) -> None:
        self._grid = grid
        Locator.__init__(self, grid.width, grid.height)

    @classmethod
    def from_array(cls, blocked: ArrayLike, *, piece: Piece = KNIGHT) -> Self:
        """The board for a bool array, `[rank, file]`, in which True is blocked.

        >>> bk.Board.from_array(np.eye(3, dtype=bool))
        <Board 3x3, 3 blocked, KNIGHT>
        """
        checks.instance(piece, Piece, "piece")
        array = bool_array(blocked, "blocked", "[rank, file]")
        return cls._of(Grid.from_array(piece, array))

    @classmethod
    def from_mask(cls, free: SupportsIndex) -> Self:
        """The knight's 8x8 board whose free squares are the mask `free`.

        >>> bk.Board.from_mask(~bitboard.mask("b3")).is_free("b3")
        False
        """
        return cls._of(Grid.from_word(checks.mask(free, "free", signed=True)))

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
        blocked = arguments.set_of(self, block, "block")
        freed = arguments.set_of(self, free, "free")
        if isinstance(blocked, set) and isinstance(freed, set):
            if not blocked.isdisjoint(freed):
                raise _in_both(min(blocked & freed))
            return self._of(self._grid.changed(blocked, freed))
        to_block, to_free = table_of(blocked, *self._size), table_of(freed, *self._size)
        if (both := to_block & to_free).any():
            raise _in_both(np.argwhere(both.T)[0].tolist())
        return self.from_array(self.to_array() & ~to_free | to_block, piece=self.piece)

    def _with_piece(self, piece: Piece) -> Self:
        return self._of(Grid(piece, self._grid.walls))

    @classmethod
    def _of(cls, grid: Grid, make_overlay: Callable[[], ChessOverlay] = ChessOverlay) -> Self:
        """`make_overlay` is called only for a picture, a reason or a pickle."""
        board = cls.__new__(cls)
        board._set_grid(grid)
        board._make_overlay = make_overlay
        return board

    @classmethod
    def _load(cls, width: int, height: int, piece: Piece, walls: Any, *overlay: Any) -> Self:
        grid = Grid(piece, Walls.from_stored(width, height, walls))
        return cls._of(grid, partial(ChessOverlay, *overlay))

    # What it holds.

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
        return self._grid.walls.word() ^ checks.ALL_SQUARES

    def is_free(self, square: SquareLike) -> bool:
        """Whether the piece may land on `square`.

        >>> bk.Board(8, blocked="b3").is_free((1, 2))
        False
        """
        return self._grid.is_free(self._locate(square))

    # Questions.

    def moves(self, square: SquareLike) -> Squares:
        """The free squares one move from `square`, in order. `in` takes any spelling of a square.

        >>> "b3" in bk.Board(8).moves("a1")
        True
        """
        moves = Squares(ranges.moves(self._grid, self._locate(square)))
        moves.board_size = self._size
        return moves

    def can_reach(self, start: SquareLike, target: SquareLike, k: SupportsIndex) -> bool:
        """Whether the piece can stand on `target` after exactly `k` moves.

        `k` is any integer from 0 up. Like `distance`, `path` and `explain`, this costs about the
        area explored before the answer is known, and raises LimitError if that is too large. For a
        knight it takes constant time on 8x8, and on an open board with both sides at least 5.

        >>> bk.Board(8).can_reach("a1", "h8", 10**18)
        True
        """
        starts = (self._locate(start, "start"),)
        end = self._locate(target, "target")
        return exact_k.can_reach(self._grid, starts, end, checks.integer(k, "k", 0))

    def distance(self, start: SquareLike, target: SquareLike) -> int | None:
        """The fewest moves from `start` to `target`, or None if there is no route.

        >>> bk.Board(8).distance("a1", "b2")
        4
        """
        grid = self._grid
        origin = self._locate(start, "start")
        end = self._locate(target, "target")
        if grid.is_bitboard:  # through `strategy` this takes 1.8 times as long
            return bitboard.distance(grid.free_word, origin, end)
        walk = strategy.shortest_walk(grid, (origin,), (end,))
        return None if walk is None else walk.moves

    def path(
        self, start: SquareLike, target: SquareLike, k: SupportsIndex | None = None
    ) -> Route | None:
        """A shortest route, or one of exactly `k` moves; None if there is none.

        >>> bk.Board(8, blocked="c2").path("a1", "c1")
        <Route a1 b3 c1, 2 moves>
        """
        starts = (self._locate(start, "start"),)
        end = self._locate(target, "target")
        if k is None:
            walk = strategy.shortest_walk(self._grid, starts, (end,), None, True)
            return None if walk is None else Route._of(self, walk.legs)
        legs = exact_k.legs(self._grid, starts, end, checks.integer(k, "k", 0))
        return None if legs is None else Route._of(self, legs)

    def explain(self, start: SquareLike, target: SquareLike, k: SupportsIndex | None = None) -> str:
        """Why `path` finds no route.

        The text opens with "blocked", "cannot move", "cut off", "too far" or "wrong parity", or
        with "reachable" if there is a route after all. For a piece whose moves cannot be reversed,
        it may also open with "wrong length".

        >>> bk.Board(3).explain("a1", "b2")
        'cut off: no route leads from a1 to b2'
        """
        starts = (self._locate(start, "start"),)
        end = self._locate(target, "target")
        k = None if k is None else checks.integer(k, "k", 0)
        obstacle = wording.obstacle(self._overlay, starts[0], end, may_capture=None)
        return wording.worded(reason(self._grid, starts, end, k), starts, end, k, obstacle)

    def nearest(self, start: SquareLike, targets: Iterable[SquareLike] | Square) -> Route | None:
        """A shortest route to the nearest of `targets`, in one search; None if there is none.

        >>> bk.Board(8).nearest("a1", "h8 b2 c2")
        <Route a1 c2, 1 move>
        """
        origin = self._locate(start, "start")
        ends = locate_all(targets, self.width, self.height, "targets")
        if is_bool_array(ends) and len(ends) > _FEW_TARGETS:
            return self.flood(origin)._path_to_nearest(table_of(ends, *self._size))
        walk = strategy.nearest_walk(self._grid, origin, list(ends))
        return None if walk is None else Route._of(self, walk.legs)

    def within(self, start: SquareLike, k: SupportsIndex) -> Squares:
        """The squares at most `k` moves from `start`, which is one of them, in order.

        This costs the area reached, on a board of any size.

        >>> [str(square) for square in bk.Board(10**9).within("a1", 1)]
        ['a1', 'c2', 'b3']
        """
        origin = self._locate(start, "start")
        return self._listed(ranges.within(self._grid, origin, checks.integer(k, "k", 0)))

    def frontier(self, start: SquareLike, k: SupportsIndex) -> Squares:
        """The squares on which the piece can stand after exactly `k` moves, as in `within`.

        >>> [str(square) for square in bk.Board(3).frontier("a1", 2)]
        ['a1', 'c1', 'a3']
        """
        origin = self._locate(start, "start")
        return self._listed(ranges.frontier(self._grid, origin, checks.integer(k, "k", 0)))

    def flood(
        self,
        start: SquareLike | None = None,
        *more_starts: SquareLike,
        starts: Iterable[SquareLike] | Square | None = None,
    ) -> Reach:
        """Search once, for any number of questions. Routes lead from the nearest start.

        Give the starts one by one, or as the collection `starts`. The board may have up to 2**30
        squares, counted in whole 8x8 tiles. Time is linear in the area.

        >>> bk.Board(8).flood("a1", "g6").distance("h8")
        1
        >>> bk.Board(8).flood(starts=np.eye(8, dtype=bool)).distance("a8")
        3
        """
        return Reach._load(self, arguments.starts(self, start, more_starts, starts))

    # Arguments and results.

    def _listed(self, squares: Iterable[Square]) -> Squares:
        return Squares._of(self._size, squares)

    def _require_8x8(self, what: str) -> None:
        if (self.width, self.height) != (8, 8):
            raise ValueError(f"{what} needs an 8x8 board, got {self.width}x{self.height}")

    # Pictures, and the board as a value.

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
        goals = locate_all(targets, self.width, self.height, "targets")
        return MarkedPicture(under or self, starts, distinct(goals))

    @lazy
    def _overlay(self) -> ChessOverlay:
        return self._make_overlay()

    def _window(self) -> Window:
        return self._grid.whole

    def _scene(self, view: View) -> Scene:
        return Scene(view.window, view.blocked(self._grid), self._overlay, repr(self.piece))

    def __str__(self) -> str:
        """A diagram that `parse_diagram` reads back, so chess pieces show as blocked squares."""
        return Pictured.__str__(Board._of(self._grid))

    def _fields(self) -> tuple[Any, ...]:
        return self.width, self.height, self.piece, self._grid.walls.stored

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Board, *self._fields(), *self._overlay)

    def __repr__(self) -> str:
        walls = f"{self._grid.wall_count} blocked" if self._grid.walls else "open"
        return f"<Board {self.width}x{self.height}, {walls}, {self.piece!r}>"


def _in_both(point: Iterable[int]) -> ValueError:
    return ValueError(f"{Square(*point)} is in both block and free")


def checked_start(board: Board, start: SquareLike) -> Point:
    """Check the `board` and `start` arguments of a public function, and locate the start."""
    if not isinstance(board, Board):
        advice = "; a Position gives one with .board(square)" if hasattr(board, "board") else ""
        raise TypeError(f"board must be a Board, got {show(board)}{advice}")
    return board._locate(start, "start")
