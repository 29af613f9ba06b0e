"""The questions: one at a time of a Board, and any number about one start of a Reach."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight import _stored
from bitknight._boards import wording
from bitknight._boards.pictured import Pictured, View
from bitknight._boards.route import Route
from bitknight._boards.terrain import Terrain
from bitknight._engines.engine import Engine, up_to
from bitknight._engines.grid import Points
from bitknight._engines.reasons import reason
from bitknight._engines.word import Capturing
from bitknight._pictures.scene import Scene
from bitknight._values import checks
from bitknight._values.errors import show
from bitknight._values.legs import Leg
from bitknight._values.piece import Piece
from bitknight._values.public import public
from bitknight._values.square import Point, Square, SquareLike, Window, locate_all, square_at
from bitknight._values.squares import Squares
from bitknight._values.work import lazy


@public
class Board(Terrain):
    """An immutable board. A piece may jump over a blocked square, but never land on one.

    A start need not be free: it can then be left, but not entered again.

    >>> bk.Board(6, 4, blocked="c2 d3").distance("a1", "f4")
    4
    """

    def moves(self, square: SquareLike) -> list[Square]:
        """The free squares one move from `square`, in order. `in` takes any spelling of a square.

        >>> "b3" in bk.Board(8).moves("a1")
        True
        """
        moves = Squares(self._engine.squares_from(self._locate(square)))
        moves.size = self._size
        return moves

    def can_reach(self, start: SquareLike, target: SquareLike, k: SupportsIndex) -> bool:
        """Whether the piece can stand on `target` after exactly `k` moves.

        `k` is any integer from 0 up. Like `distance`, `path` and `explain`, this costs about the
        area explored before the answer is known, and constant time for a knight on 8x8, or on an
        open board with both sides at least 5.

        >>> bk.Board(8).can_reach("a1", "h8", 10**18)
        True
        """
        starts, end = (self._locate(start, "start"),), self._locate(target, "target")
        return self._engine.can_reach(starts, end, checks.integer(k, "k", 0))

    def distance(self, start: SquareLike, target: SquareLike) -> int | None:
        """The fewest moves from `start` to `target`, or None if there is no route.

        >>> bk.Board(8).distance("a1", "b2")
        4
        """
        starts = (self._locate(start, "start"),)
        return self._engine.distance(starts, self._locate(target, "target"))

    def path(
        self, start: SquareLike, target: SquareLike, k: SupportsIndex | None = None
    ) -> Route | None:
        """A shortest route, or one of exactly `k` moves; None if there is none.

        >>> bk.Board(8, blocked="c2").path("a1", "c1")
        <Route a1 b3 c1, 2 moves>
        """
        return self._path(self._engine, (self._locate(start, "start"),), target, k)

    def explain(self, start: SquareLike, target: SquareLike, k: SupportsIndex | None = None) -> str:
        """Why `path` finds no route.

        The text opens with "blocked", "cannot move", "cut off", "too far" or "wrong parity", or
        with "reachable" if there is a route after all. For a piece whose moves cannot be reversed,
        it may also open with "wrong length".

        >>> bk.Board(3).explain("a1", "b2")
        'cut off: no route leads from a1 to b2'
        """
        return self._explain(self._engine, (self._locate(start, "start"),), target, k, None)

    def nearest(self, start: SquareLike, targets: Iterable[SquareLike] | Square) -> Route | None:
        """A shortest route to the nearest of `targets`, in one search; None if there is none.

        >>> bk.Board(8).nearest("a1", "h8 b2 c2")
        <Route a1 c2, 1 move>
        """
        origin = self._locate(start, "start")
        ends = dict.fromkeys(locate_all(targets, self.width, self.height, "targets"))
        if origin in ends:
            return Route._along(self, [Leg([origin])])
        free = list(filter(self._engine.may_end_on, ends))
        walk = self._engine.search((origin,), free, None, True) if free else None
        return walk and Route._along(self, walk.legs())

    def within(self, start: SquareLike, k: SupportsIndex) -> list[Square]:
        """The squares at most `k` moves from `start`, which is one of them, in order.

        This costs the area reached, on a board of any size.

        >>> [str(square) for square in bk.Board(10**9).within("a1", 1)]
        ['a1', 'c2', 'b3']
        """
        origin = self._locate(start, "start")
        return self._listed(self._engine.within(origin, checks.integer(k, "k", 0)))

    def frontier(self, start: SquareLike, k: SupportsIndex) -> list[Square]:
        """The squares on which the piece can stand after exactly `k` moves, as in `within`.

        >>> [str(square) for square in bk.Board(3).frontier("a1", 2)]
        ['a1', 'c1', 'a3']
        """
        origin = self._locate(start, "start")
        return self._listed(self._engine.frontier(origin, checks.integer(k, "k", 0)))

    def flood(self, start: SquareLike, *more_starts: SquareLike) -> "Reach":
        """Search once, for any number of questions. Routes lead from the nearest start.

        The board may have up to 2**30 squares, counted in whole 8x8 tiles. Time is linear in the
        area.

        >>> bk.Board(8).flood("a1", "g6").distance("h8")
        1
        """
        starts = (self._locate(square, "start") for square in (start, *more_starts))
        return Reach._load(self, tuple(dict.fromkeys(starts)))

    def _with_piece(self, piece: Piece) -> "Board":
        return Board._load(self.width, self.height, piece, self._grid.walls)

    def _answer_queries(self, start: Point, queries: NDArray[np.int64]) -> bytes | bytearray:
        return self._engine.answer(start, queries)

    def _path(
        self, engine: Engine, starts: Points, target: SquareLike, k: SupportsIndex | None
    ) -> Route | None:
        end = self._locate(target, "target")
        legs = engine.legs(starts, end, None if k is None else checks.integer(k, "k", 0))
        return Route._along(self, legs) if legs else None

    def _explain(
        self,
        engine: Engine,
        starts: Points,
        target: SquareLike,
        k: SupportsIndex | None,
        may_capture: bool | None,
    ) -> str:
        end, k = self._locate(target, "target"), None if k is None else checks.integer(k, "k", 0)
        obstacle = wording.obstacle(self._overlay, starts[0], end, may_capture)
        return wording.worded(reason(engine, starts, end, k), starts, end, k, obstacle)

    def __reduce__(self) -> tuple[Any, ...]:
        fields = self.width, self.height, self.piece, self._grid.walls, *self._overlay
        return _stored.reduced(Board, *fields)


def checked_start(board: Board, start: SquareLike) -> Point:
    """For a function whose first two arguments are these."""
    if not isinstance(board, Board):
        advice = "; a Position gives one with .board(square)" if hasattr(board, "board") else ""
        raise TypeError(f"board must be a Board, got {show(board)}{advice}")
    return board._locate(start, "start")


@public
class Reach(Pictured):
    """Where a piece can go from its starts.

    >>> print(bk.Board(4, 2).flood("a1"))
    2 . . 1 .
    1 0 . . .
      a b c d
    """

    _board: Board
    _starts: Points
    _capturable: int | None  # None if captures were not asked for
    _engine: Engine

    def __init__(self, *_: object) -> None:
        raise TypeError("make a Reach with Board.flood or Position.flood")

    @classmethod
    def _load(cls, board: Board, starts: Points, capturable: int | None = None) -> "Reach":
        reach = cls.__new__(cls)
        reach._board, reach._starts, reach._capturable = board, starts, capturable
        reach._engine = (
            Capturing(board._grid, capturable) if capturable else board._engine.flooded(starts)
        )
        return reach

    @classmethod
    def _of(cls, board: Board, start: Point, capturable: int) -> "Reach":
        """For pickles of format 1."""
        return cls._load(board, (start,), capturable or None)

    @property
    def board(self) -> Board:
        """The board of quiet moves: on it, a square that could be captured is blocked.

        >>> bk.Board(8).flood("a1").board
        <Board 8x8, open, KNIGHT>
        """
        return self._board

    @property
    def start(self) -> Square:
        return Square(*self._starts[0])

    @property
    def starts(self) -> list[Square]:
        """Each start once, in the order given. `start` is the first.

        >>> [str(square) for square in bk.Board(8).flood("h8", "a1").starts]
        ['h8', 'a1']
        """
        return self._board._listed(map(square_at, self._starts))

    @property
    def distances(self) -> NDArray[np.int32]:
        """The fewest moves to each square, or -1, as a read-only `[rank, file]` array.

        >>> bk.Board(3, 2).flood("a1").distances.tolist()
        [[0, -1, -1], [-1, -1, 1]]
        """
        return self._table.view()

    @lazy
    def _table(self) -> NDArray[np.int32]:
        table = self._engine.table(self._starts)
        table.flags.writeable = False
        return table

    def can_reach(self, target: SquareLike, k: SupportsIndex) -> bool:
        """Whether the piece can stand on `target` after exactly `k` moves.

        >>> bk.Board(8).flood("a1").can_reach("h8", 7)
        False
        """
        end = self._board._locate(target, "target")
        return self._engine.can_reach(self._starts, end, checks.integer(k, "k", 0))

    def distance(self, target: SquareLike) -> int | None:
        """The fewest moves to `target`, or None if there is no route.

        >>> bk.Board(8).flood("a1").distance("b2")
        4
        """
        return self._engine.distance(self._starts, self._board._locate(target, "target"))

    def path(self, target: SquareLike, k: SupportsIndex | None = None) -> Route | None:
        """A shortest route to `target`, or one of exactly `k` moves; None if there is none.

        >>> bk.Board(2, 3).flood("a1").path("b3", 3)
        <Route a1 b3 a1 b3, 3 moves>
        """
        return self._board._path(self._engine, self._starts, target, k)

    def explain(self, target: SquareLike, k: SupportsIndex | None = None) -> str:
        """Why `path` finds no route, in the words of `Board.explain`.

        >>> bk.Board(8).flood("a1").explain("h8", 4)
        'too far: it takes 6 moves to get from a1 to h8, more than 4'
        """
        may_capture = self._capturable is not None
        return self._board._explain(self._engine, self._starts, target, k, may_capture)

    def within(self, k: SupportsIndex) -> NDArray[np.bool_]:
        """Where the piece can stand after at most `k` moves, as `[rank, file]`.

        >>> int(bk.Board(8).flood("a1").within(1).sum())
        3
        """
        k = checks.integer(k, "k", 0)
        return up_to(self._table, k)

    def frontier(self, k: SupportsIndex) -> NDArray[np.bool_]:
        """Where the piece can stand after exactly `k` moves, as `[rank, file]`.

        >>> int(bk.Board(8).flood("a1").frontier(10**18).sum())
        32
        """
        return self._engine.frontier_table(self._starts, checks.integer(k, "k", 0))

    def _first_moves(self) -> list[Square]:
        return list(map(square_at, self._engine.moves(self._starts[0])))

    def _window(self) -> Window:
        return self._board._window()

    def _scene(self, view: View) -> Scene:
        levels = view.greatest(lambda window: self._engine.part(self._starts, window))
        return self._board._scene(view)._replace(starts=self._starts, depths=levels)

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Reach, self._board, self._starts, self._capturable)

    def __repr__(self) -> str:
        more = f" and {len(self._starts) - 1} more" if len(self._starts) > 1 else ""
        return f"<Reach from {self.start}{more} on {self._board!r}>"
