"""The rules that turn shortest walks into answers about exactly k moves, routes and reasons."""

from typing import TYPE_CHECKING, SupportsIndex

from bitknight import _checks
from bitknight._errors import show
from bitknight._legs import Leg
from bitknight._route import Route
from bitknight._search import open_board, wave
from bitknight._square import Point, Square, SquareLike

if TYPE_CHECKING:
    from bitknight._board import Board


class Questions:
    """Questions about one start. Each runs a search of its own, which stops when it is answered."""

    def __init__(self, board: "Board", start: Point) -> None:
        self._board = board
        self._grid = board._grid
        self._start = start

    def can_reach(self, target: SquareLike, k: SupportsIndex) -> bool:
        """Whether the piece can stand on `target` after exactly `k` moves."""
        return self._reaches(self._board._locate(target, "target"), self._exact(k))

    def distance(self, target: SquareLike) -> int | None:
        """The fewest moves to `target`, or None if there is no route."""
        return self._fewest(self._board._locate(target, "target"), None)

    def path(self, target: SquareLike, k: SupportsIndex | None = None) -> Route | None:
        """A shortest route to `target`, or one of exactly `k` moves; None if there is none."""
        point = self._board._locate(target, "target")
        legs = self._legs(point, None if k is None else self._exact(k))
        return Route(self._board, legs) if legs else None

    def explain(self, target: SquareLike, k: SupportsIndex | None = None) -> str:
        """Why `path` finds no route.

        The text opens with "blocked", "cannot move", "cut off", "too far" or "wrong parity", or
        with "reachable" if there is a route after all.
        """
        point = self._board._locate(target, "target")
        moves = None if k is None else self._exact(k)
        start, end = Square(*self._start), Square(*point)
        fewest = self._fewest(point, None)
        if fewest is not None and (moves is None or self._reaches(point, moves)):
            return f"reachable: {start} to {end} in {_count(fewest if moves is None else moves)}"
        if not self._may_end_on(point):
            return f"blocked: {end} is not a free square"
        if not any(map(self._may_end_on, self._grid.around(self._start))):
            return f"cannot move: there is no move from {start}"
        if fewest is None or moves is None:
            return f"cut off: no route leads from {start} to {end}"
        if moves < fewest:
            return f"too far: {end} is {_count(fewest)} from {start}, more than {moves}"
        kind = "odd" if moves % 2 else "even"
        first = self._fewest(point, 2**62 + moves % 2)
        if first is None:
            return f"wrong parity: no route from {start} to {end} has an {kind} number of moves"
        if moves < first:
            return (
                f"wrong parity: the shortest {kind} route from {start} to {end} has {first} moves"
            )
        return f"cannot move: {end} is reached in {_count(first)}, with no way to use up more"

    def _exact(self, k: SupportsIndex) -> int:
        k = _checks.integer(k, "k", 0)
        if not self._grid.piece.is_reversible:
            raise ValueError(
                "questions about exactly k moves need a piece whose moves can be reversed, and "
                f"those of {show(self._grid.piece)} cannot; ask for a distance, a shortest path "
                "or count_walks instead"
            )
        return k

    def _may_end_on(self, point: Point) -> bool:
        return self._grid.is_free(point)

    def _reaches(self, target: Point, k: int) -> bool:
        """A walk grows two moves at a time, by bouncing off a free neighbour of its last square.

        A square with no such neighbour can only be the start, or one move from a blocked start.
        Its shortest walk is then its only one.
        """
        fewest = self._fewest(target, k)
        return fewest is not None and (fewest == k or self._bounce(target) is not None)

    def _bounce(self, target: Point) -> Point | None:
        neighbours = self._grid.moves(target) if self._grid.is_free(target) else []
        return neighbours[0] if neighbours else None

    def _fewest(self, target: Point, k: int | None) -> int | None:
        """The length of a shortest walk; with `k`, of one that is k less an even number."""
        if target == self._start and not (k or 0) % 2:
            return 0
        moves = self._search(target, k) if self._is_worth_searching(target) else None
        return moves if moves is not None and _suits(moves, k) else None

    def _legs(self, target: Point, k: int | None) -> list[Leg] | None:
        legs = None
        if target == self._start and not (k or 0) % 2:
            legs = [Leg.of(target)]
        elif self._is_worth_searching(target):
            legs = self._trace(target, k)
        if legs is None or k is None:
            return legs
        moves = sum(leg.length for leg in legs) - 1
        if moves == k:
            return legs
        bounce = self._bounce(target)
        if bounce is None or not _suits(moves, k):
            return None
        return [*legs, Leg.of([bounce, target], (k - moves) // 2)]

    def _is_worth_searching(self, target: Point) -> bool:
        has_odd_return = not self._grid.piece._alternates
        return self._grid.is_free(target) and (target != self._start or has_odd_return)

    # How the shortest walk to a free target is found. With `k`, it has the parity of k where the
    # piece has a choice, and the search may give up after k moves.

    def _search(self, target: Point, k: int | None) -> int | None:
        if self._grid.is_open_knight:
            return open_board.distance(self._grid, self._start, target)
        return wave.distance(self._grid, self._start, target, k)

    def _trace(self, target: Point, k: int | None) -> list[Leg] | None:
        if self._grid.is_open_knight:
            return open_board.route(self._grid, self._start, target)
        points = wave.route(self._grid, self._start, target, k)
        return None if points is None else [Leg(points)]


def _suits(moves: int, k: int | None) -> bool:
    return k is None or (moves <= k and (k - moves) % 2 == 0)


def _count(moves: int) -> str:
    return f"{show(moves)} move{'s' * (moves != 1)}"
