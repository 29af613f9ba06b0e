"""Route: the squares of a walk, stored as legs."""

import importlib
import itertools
from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from bitknight import _stored
from bitknight._boards.pictured import WORK, Pictured, View, window_round
from bitknight._pictures.scene import LISTED_VISITS, Scene
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, count_moves, digits, show
from bitknight._values.legs import LISTED_REPEATS, Leg
from bitknight._values.public import public
from bitknight._values.square import Point, Square, SquareLike, Window, bit_of, square_at
from bitknight._values.work import lazy, spans

if TYPE_CHECKING:
    import chess

    from bitknight._boards.board import Board

_PRINTED_GRID = 2**16  # a route that spans more squares prints without its grid


@public
class Route(Pictured):
    """The squares of a walk, from start to target.

    Repetition is stored once, so a route of 10**18 moves can be indexed and printed. Use
    `move_count`, which unlike `len` has no upper bound. Routes are equal if their squares are.

    >>> route = bk.Board(2, 3).path("a1", "b3", 10**18 + 1)
    >>> route.move_count, str(route[10**17]), "b3" in route
    (1000000000000000001, 'a1', True)
    """

    _board: "Board"
    _legs: list[Leg]

    def __init__(self, *_: object) -> None:
        raise TypeError("routes come from searches, such as Board.path")

    @classmethod
    def _of(cls, board: "Board", legs: list[Any]) -> "Route":
        """No leg may be empty. Pickles hold each as a plain tuple."""
        route = cls.__new__(cls)
        route._board = board
        route._legs = legs if type(legs[0]) is Leg else list(map(Leg._make, legs))
        return route

    @lazy
    def _offsets(self) -> list[int]:
        """The index at which each leg begins, then the length."""
        return [0, *itertools.accumulate(leg.length for leg in self._legs)]

    @property
    def move_count(self) -> int:
        return self._offsets[-1] - 1

    @property
    def start(self) -> Square:
        return self[0]

    @property
    def target(self) -> Square:
        return self[-1]

    @overload
    def __getitem__(self, index: SupportsIndex) -> Square: ...
    @overload
    def __getitem__(self, index: slice) -> list[Square]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Square | list[Square]:
        positions = range(self._offsets[-1])
        if isinstance(index, slice):
            if positions[index][limits.LISTED_SQUARES :]:
                raise LimitError(f"a slice may hold at most {limits.LISTED_SQUARES:,} squares")
            return [self[position] for position in positions[index]]
        index = checks.integer(index, "index")
        if not -self.move_count - 1 <= index <= self.move_count:
            raise IndexError(
                f"index {show(index)} is past a route of {show(self.move_count)} moves"
            )
        return Square(*self._run(positions[index], 1)[0].tolist())

    def _run(self, first: int, count: int) -> NDArray[Any]:
        """Up to `count` points from index `first` on: fewer if their leg ends or repeats."""
        index = bisect_right(self._offsets, first) - 1
        return self._legs[index].run(first - self._offsets[index], count)

    def __iter__(self) -> Iterator[Square]:
        legs = self._legs
        points = legs[0].walk() if len(legs) == 1 else itertools.chain(*map(Leg.walk, legs))
        return map(square_at, points)

    def __reversed__(self) -> Iterator[Square]:
        return (self[index] for index in range(self.move_count, -1, -1))

    def __contains__(self, square: SquareLike) -> bool:
        point = self._board._locate(square)
        return any(leg.visits_any(np.array([point], np.int64)) for leg in self._legs)

    def __len__(self) -> int:
        return self._offsets[-1]

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        if self.move_count != other.move_count:
            return False
        # Within a leg, two repetitions determine the rest, so only those are compared.
        rounds = 2 * max(len(leg.points) for leg in self._legs + other._legs)
        for first, end in itertools.pairwise(sorted({*self._offsets, *other._offsets})):
            end = min(end, first + rounds)
            while first < end:
                mine = self._run(first, end - first)
                theirs = other._run(first, end - first)
                count = min(len(mine), len(theirs))
                if not np.array_equal(mine[:count], theirs[:count]):
                    return False
                first += count
        return True

    def __hash__(self) -> int:
        return hash((self.start, self.target, self.move_count))

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Route, self._board, list(map(tuple, self._legs)))

    def to_chess_moves(self) -> list["chess.Move"]:
        """The moves as `chess.Move` objects. Needs an 8x8 board and the `chess` extra.

        >>> bk.Board(8).path("g1", "f3").to_chess_moves()
        [Move.from_uci('g1f3')]
        """
        move = _python_chess().Move
        return [move(tail, head) for tail, head in self._chess_pairs()]

    def to_chess_arrows(self) -> list[Any]:
        """The moves as arrows for `chess.svg.board`. Needs an 8x8 board and the `chess` extra.

        >>> [(arrow.tail, arrow.head) for arrow in bk.Board(8).path("g1", "f3").to_chess_arrows()]
        [(6, 21)]
        """
        # python-chess 2.0 moved the class from chess.svg to chess.pgn.
        arrow = getattr(_python_chess("svg"), "Arrow", None) or _python_chess("pgn").Arrow
        return [arrow(tail, head) for tail, head in self._chess_pairs()]

    def _chess_pairs(self) -> Iterator[tuple[int, int]]:
        self._board._require_8x8("a python-chess move")
        if self.move_count > limits.LISTED_MOVES:
            raise LimitError(
                f"a route of {show(self.move_count)} moves is past the limit of "
                f"{limits.LISTED_MOVES:,} for python-chess objects; index or slice it instead"
            )
        return itertools.pairwise(bit_of(point) for leg in self._legs for point in leg.walk())

    def __repr__(self) -> str:
        squares = self[:] if self.move_count < 12 else [*self[:6], "...", *self[-3:]]
        return f"<Route {' '.join(map(str, squares))}, {count_moves(self.move_count)}>"

    def __str__(self) -> str:
        """The squares on one line, then a grid of move numbers if that is not too large."""
        window = self._window()
        grid = self._lines() if window.width * window.height <= _PRINTED_GRID else []
        return "\n".join([" ".join(map(_describe, self._legs)), *grid])

    def _outline(self) -> Iterator[tuple[int, NDArray[Any]]]:
        """Short runs of points, each with its first move number. Long repetition is left out."""
        for first, leg in zip(self._offsets, self._legs, strict=False):
            if leg.repeats == 1:
                for at, end in spans(0, leg.length, WORK):
                    yield first + at, np.asarray(leg.points[at:end])
                continue
            rounds = min(leg.repeats, LISTED_REPEATS if any(leg.shift) else LISTED_VISITS)
            shown = 1 if any(leg.shift) and rounds < leg.repeats else rounds
            yield first, np.array(list(leg._replace(repeats=shown).walk()), np.int64)
            if shown < leg.repeats:
                last = leg.length - 2
                yield first + last, np.array([leg.at(last), leg.at(last + 1)], np.int64)

    def _window(self) -> Window:
        return window_round((run for _, run in self._outline()), self._board._window())

    def _scene(self, view: View) -> Scene:
        runs = list(self._outline())
        scene = self._board._scene(view)._replace(starts=[self._legs[0].at(0)])
        if sum(len(run) for _, run in runs) > view.stops:
            return scene._replace(depths=view.scatter(run for _, run in runs))
        stops: list[tuple[int, Point]] = []
        for first, run in runs:
            stops += enumerate(map(tuple, run.tolist()), first)
        is_tour = view.is_whole and _is_tour(self._board, [point for _, point in stops])
        return scene._replace(stops=stops, is_tour=is_tour)


def _is_tour(board: "Board", points: list[Point]) -> bool:
    """Whether `points` is a tour. Its start may be blocked, or be repeated at the end."""
    grid = board._grid
    once = points[:-1] if points[0] == points[-1] else points
    return (
        len(set(once)) == len(once) > 2
        and all(map(grid.is_free, points[1:]))
        and sum(map(grid.is_free, once)) == grid.width * grid.height - grid.wall_count
    )


def _describe(leg: Leg) -> str:
    is_long = leg.repeats > (LISTED_REPEATS if any(leg.shift) else 4)
    shown = Leg(leg.points) if is_long else leg
    names = " ".join(str(Square(*point)) for point in shown.walk())
    if not is_long:
        return names
    shift = ", shifted by {},{}".format(*leg.shift) if any(leg.shift) else ""
    return f"({names}{shift})x{digits(leg.repeats)}"


def _python_chess(submodule: str = "") -> Any:
    """python-chess, or one of its submodules."""
    try:
        return importlib.import_module(f"chess.{submodule}".rstrip("."))
    except ModuleNotFoundError as error:
        if error.name != "chess":
            raise
        raise ModuleNotFoundError(
            "this needs python-chess, from bitknight's 'chess' extra: pip install chess",
            name="chess",
        ) from None
