"""Reach: any number of questions about fixed starts, from one search."""

from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight import _stored
from bitknight._batches import broadcasting
from bitknight._boards import wording
from bitknight._boards.pictured import FrontierPicture, Pictured, View
from bitknight._boards.route import Route
from bitknight._engines import exact_k, strategy
from bitknight._engines.exact_k import SURE_BOUNCE
from bitknight._engines.grids.grid import Points
from bitknight._engines.questions import captures, lookups, settling
from bitknight._engines.questions.flood import Flood
from bitknight._engines.questions.reasons import reason
from bitknight._engines.searches.query import Walk
from bitknight._pictures.scene import Scene
from bitknight._values import checks, columns
from bitknight._values.errors import LimitError, show
from bitknight._values.public import public
from bitknight._values.square import BITS, Point, Square, SquareLike, Window, square_at
from bitknight._values.squares import Squares
from bitknight._values.work import lazy

if TYPE_CHECKING:
    from bitknight._boards.board import Board

_TABLE_AREA = 1 << 22  # squares; on a larger board, `can_reach` makes no table for its look-ups


class Cycle(NamedTuple):
    settled: int
    period: int

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Cycle, *self)


Cycle.__module__, Cycle.__qualname__ = "bitknight", "Reach._Cycle"  # the name that pickles hold


@public
class Reach(Pictured):
    """Where a piece can go from its starts.

    >>> print(bk.Board(4, 2).flood("a1"))
    2 . . 1 .
    1 0 . . .
      a b c d
    """

    _Cycle = Cycle
    _board: "Board"
    _starts: Points
    _capturable: int | None  # a mask, for a chess position; None if captures were not asked for
    _flood: Flood | None  # None for the knight on 8x8, which needs none
    _tables: tuple[memoryview, memoryview] | None  # for even and odd k, once `can_reach` has them

    def __init__(self, *_: object) -> None:
        raise TypeError("make a Reach with Board.flood or Position.flood")

    @classmethod
    def _load(cls, board: "Board", starts: Points, capturable: int | None = None) -> "Reach":
        reach = cls.__new__(cls)
        reach._board = board
        reach._starts = starts
        reach._capturable = capturable
        reach._flood = strategy.flood(board._grid, starts)
        reach._tables = None
        return reach

    @classmethod
    def _of(cls, board: "Board", start: Point, capturable: int) -> "Reach":
        """The constructor that pickles of format 1 call."""
        return cls._load(board, (start,), capturable or None)

    @property
    def board(self) -> "Board":
        """The board of quiet moves: on it, a square that could be captured is blocked.

        >>> bk.Board(8).flood("a1").board
        <Board 8x8, open, KNIGHT>
        """
        return self._board

    @property
    def start(self) -> Square:
        return Square(*self._starts[0])

    @property
    def starts(self) -> Squares:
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
        grid = self._board._grid
        if self._flood:
            table = self._flood.table().view()
        else:
            table = captures.distances(grid, self._starts, self._capturable or 0)
        table.flags.writeable = False
        return table

    def can_reach(self, target: SquareLike, k: SupportsIndex) -> bool:
        """Whether the piece can stand on `target` after exactly `k` moves.

        >>> bk.Board(8).flood("a1").can_reach("h8", 7)
        False
        """
        file, rank = end = self._board._locate(target, "target")
        if type(k) is not int or k < 0:  # the usual case needs no call
            k = checks.integer(k, "k", 0)

        # The exact-k rule's usual cases are inlined, as a call costs about as much as the look-up.
        if tables := self._tables:
            moves = tables[k & 1][rank, file]
            if moves >= SURE_BOUNCE:
                return moves <= k and (k - moves) & 1 == 0
            if moves < 0:
                return False

        grid = self._board._grid
        if self._is_capture(end):
            return captures.last_stop(grid, self._starts, end, k) is not None
        if self._flood and grid.piece.is_reversible and grid.width * grid.height <= _TABLE_AREA:
            self._tables = self._flood.table_for(0).data, self._flood.table_for(1).data
        return exact_k.can_reach(grid, self._starts, end, k, self._flood)

    def can_reach_each(self, files: ArrayLike, ranks: ArrayLike, k: ArrayLike) -> NDArray[np.bool_]:
        """`can_reach` for integers, or arrays of them that broadcast. Each takes one look-up.

        >>> bk.Board(8).flood("a1").can_reach_each([1, 7], [2, 7], [[1], [6]]).tolist()
        [[True, False], [False, True]]
        """
        grid = self._board._grid
        extent = f"on the {grid.width}x{grid.height} board"
        queries = {
            "files": columns.below(files, "files", grid.width, extent),
            "ranks": columns.below(ranks, "ranks", grid.height, extent),
            "k": columns.integers(k, "k", self._move_count),
        }
        columns.refuse_negatives({"k": queries["k"]})
        if self._flood:
            look_up = lookups.in_flood(grid, self._flood)
        else:
            look_up = lookups.on_one_word(grid, self._starts, self._capturable or 0)
        return broadcasting.run(look_up, queries, np.bool_, out=None, workers=1)

    def _move_count(self, k: Any) -> int:
        """Check `k`, and reduce it to an int64 that gives the same answers."""
        moves = checks.integer(k, "k", 0)
        if self._board.piece.is_reversible:
            return checks.bounded(moves)
        if moves >= 2**63:
            raise LimitError(
                "for a piece that cannot always step back, can_reach_each takes a k of less than "
                f"2**63, got {show(moves)}; can_reach takes any"
            )
        return moves

    def distance(self, target: SquareLike) -> int | None:
        """The fewest moves to `target`, or None if there is no route.

        >>> bk.Board(8).flood("a1").distance("b2")
        4
        """
        walk = self._shortest_walk(self._board._locate(target, "target"), trace=False)
        return None if walk is None else walk.moves

    def path(self, target: SquareLike, k: SupportsIndex | None = None) -> Route | None:
        """A shortest route to `target`, or one of exactly `k` moves; None if there is none.

        >>> bk.Board(2, 3).flood("a1").path("b3", 3)
        <Route a1 b3 a1 b3, 3 moves>
        """
        grid = self._board._grid
        end = self._board._locate(target, "target")
        if k is None:
            walk = self._shortest_walk(end, trace=True)
            legs = None if walk is None else walk.legs
        elif self._is_capture(end):
            legs = captures.legs(grid, self._starts, end, checks.integer(k, "k", 0))
        else:
            legs = exact_k.legs(grid, self._starts, end, checks.integer(k, "k", 0), self._flood)
        return None if legs is None else Route._of(self._board, legs)

    def explain(self, target: SquareLike, k: SupportsIndex | None = None) -> str:
        """Why `path` finds no route, in the words of `Board.explain`.

        >>> bk.Board(8).flood("a1").explain("h8", 4)
        'too far: it takes 6 moves to get from a1 to h8, more than 4'
        """
        board = self._board
        end = board._locate(target, "target")
        k = None if k is None else checks.integer(k, "k", 0)
        found = reason(board._grid, self._starts, end, k, self._flood, self._capturable or 0)
        may_capture = self._capturable is not None
        obstacle = wording.obstacle(board._overlay, self._starts[0], end, may_capture)
        return wording.worded(found, self._starts, end, k, obstacle)

    def within(self, k: SupportsIndex) -> NDArray[np.bool_]:
        """Where the piece can stand after at most `k` moves, as `[rank, file]`.

        >>> int(bk.Board(8).flood("a1").within(1).sum())
        3
        """
        k = checks.integer(k, "k", 0)
        return lookups.within(self._table, k)

    def frontier(self, k: SupportsIndex) -> NDArray[np.bool_]:
        """Where the piece can stand after exactly `k` moves, as `[rank, file]`.

        >>> int(bk.Board(8).flood("a1").frontier(10**18).sum())
        32
        """
        grid = self._board._grid
        k = checks.integer(k, "k", 0)
        if self._flood:
            return lookups.frontier(grid, k, self._flood)
        return captures.frontier(grid, self._starts, self._capturable or 0, k)

    def cycle(self) -> Cycle:
        """From F(settled) on, the frontiers repeat every `period` moves. Both are the least.

        >>> bk.Board(8).flood("a1").cycle()
        Cycle(settled=5, period=2)
        """
        return Cycle(*settling.cycle(self._board._grid, self._flood, self.frontier))

    def to_svg(self, *, k: SupportsIndex | None = None) -> str:
        """A heat map of the distances as SVG text, or with `k` a picture of the frontier F(k).

        >>> bk.Board(8).flood("a1").to_svg(k=3)[:4]
        '<svg'
        """
        return super().to_svg() if k is None else self._frontier_picture(k).to_svg()

    def _frontier_picture(self, k: SupportsIndex) -> FrontierPicture:
        k = checks.integer(k, "k", 0)
        return FrontierPicture(self._board, k, self.frontier(k))

    def _is_capture(self, point: Point) -> bool:
        return bool(self._capturable and self._capturable & BITS[point])

    def _shortest_walk(self, target: Point, trace: bool) -> Walk | None:
        grid = self._board._grid
        if self._capturable:
            grid = captures.opened(grid, self._capturable, target)
        return strategy.shortest_walk(grid, self._starts, (target,), None, trace, self._flood)

    def _path_to_nearest(self, targets: NDArray[np.bool_]) -> Route | None:
        """A route to the nearest target, of which there must be one. Ties go to the lowest."""
        indices = np.flatnonzero(targets)
        depths = lookups.unreached_last(self._table.reshape(-1)[indices])
        return self.path(int(indices[depths.argmin()]))

    def _first_moves(self) -> list[Square]:
        """The moves from the first start, with its captures."""
        grid = self._board._grid
        attacks = grid.attacks(self._starts[0])
        return [square_at(to) for to in attacks if grid.is_free(to) or self._is_capture(to)]

    def _window(self) -> Window:
        return self._board._window()

    def _scene(self, view: View) -> Scene:
        def part(window: Window) -> NDArray[np.int32]:
            """The distances in a window, without unpacking the whole table."""
            if self._flood:
                return self._flood.distances().part(window)
            return self._table[window.cells]

        return self._board._scene(view)._replace(starts=self._starts, depths=view.greatest(part))

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Reach, self._board, tuple(self._starts), self._capturable)

    def __repr__(self) -> str:
        more = f" and {len(self._starts) - 1} more" if len(self._starts) > 1 else ""
        return f"<Reach from {self.start}{more} on {self._board!r}>"
