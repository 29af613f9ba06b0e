"""The rules that turn shortest walks into answers about exactly k moves, routes and reasons."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import meeting, open_board, wave
from bitknight._engines.depths import Levels
from bitknight._engines.grid import Grid
from bitknight._values.errors import count_moves
from bitknight._values.legs import Leg
from bitknight._values.square import Point, Square
from bitknight._values.work import lazy

_LONGER_THAN_ANY_ROUTE = 2**62


def bounded_k(k: int) -> int:
    """A k of at most 63 bits that has the same frontier, on any board."""
    return min(k, _LONGER_THAN_ANY_ROUTE + k % 2)


class Searcher:
    """Questions about one start. Each runs a search of its own, which stops when it is answered."""

    def __init__(self, grid: Grid, start: Point) -> None:
        self.grid = grid
        self.start = start

    def may_end_on(self, point: Point) -> bool:
        return self.grid.is_free(point)

    def moves(self) -> list[Point]:
        return list(filter(self.may_end_on, self.grid.around(self.start)))

    def distance(self, target: Point, k: int | None = None) -> int | None:
        """The length of a shortest walk; with `k`, of one that is k less an even number."""
        if target == self.start and not (k or 0) % 2:
            return 0
        moves = self._search(target, k) if self._is_worth_searching(target) else None
        return moves if moves is not None and _suits(moves, k) else None

    def can_reach(self, target: Point, k: int) -> bool:
        """A walk grows two moves at a time, by bouncing off a free neighbour of its last square.

        A square with no such neighbour can only be the start, or one move from a blocked start.
        Its shortest walk is then its only one.
        """
        moves = self.distance(target, k)
        return moves is not None and (moves == k or self._bounce(target) is not None)

    def legs(self, target: Point, k: int | None = None) -> list[Leg] | None:
        legs = None
        if target == self.start and not (k or 0) % 2:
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

    def explain(self, target: Point, k: int | None = None) -> str:
        end = Square(*target)
        between = f"from {Square(*self.start)} to {end}"
        fewest = self.distance(target)
        if fewest is not None and (k is None or self.can_reach(target, k)):
            return (
                f"reachable: a route of {count_moves(fewest if k is None else k)} leads {between}"
            )
        if not self.may_end_on(target):
            return f"blocked: {end} is not a free square"
        if not self.moves():
            return f"cannot move: there is no move from {Square(*self.start)}"
        if fewest is None or k is None:
            return f"cut off: no route leads {between}"
        if k < fewest:
            return f"too far: it takes {count_moves(fewest)} to get {between}, more than {k}"
        parity = "odd" if k % 2 else "even"
        moves = self.distance(target, _LONGER_THAN_ANY_ROUTE + k % 2)
        if moves is None:
            return f"wrong parity: no route {between} has an {parity} number of moves"
        if k < moves:
            return f"wrong parity: the shortest {parity} route {between} has {moves} moves"
        if self.can_reach(target, _LONGER_THAN_ANY_ROUTE + k % 2):  # a capture, from two sides
            return f"too far: {end} is taken in {count_moves(moves)}, or else in more than {k}"
        return f"cannot move: {end} is reached in {count_moves(moves)}, with no way to use up more"

    def _bounce(self, target: Point) -> Point | None:
        neighbours = self.grid.moves(target) if self.grid.is_free(target) else []
        return neighbours[0] if neighbours else None

    def _is_worth_searching(self, target: Point) -> bool:
        has_odd_return = not self.grid.alternates
        return self.may_end_on(target) and (target != self.start or has_odd_return)

    # How the shortest walk to a free target is found. With `k`, it has the parity of k where the
    # piece has a choice, and the search may give up after k moves.

    def _search(self, target: Point, k: int | None) -> int | None:
        if self.grid.is_open_knight:
            return open_board.distance(self.grid, self.start, target)
        walk = meeting.shortest_walk(
            self.grid, self.start, target, k and bounded_k(k), record=False
        )
        return walk.moves if walk else None

    def _trace(self, target: Point, k: int | None) -> list[Leg] | None:
        if self.grid.is_open_knight:
            return open_board.route(self.grid, self.start, target)
        walk = meeting.shortest_walk(self.grid, self.start, target, k and bounded_k(k), record=True)
        return [Leg(walk.points())] if walk else None


def _suits(moves: int, k: int | None) -> bool:
    return k is None or (moves <= k and (k - moves) % 2 == 0)


class Flood(Searcher):
    """The same questions, and whole tables, answered from one search of the whole board."""

    def __init__(self, grid: Grid, start: Point) -> None:
        super().__init__(grid, start)
        self._depths = wave.flood(grid, start)

    def distances(self) -> NDArray[np.int32]:
        return self._table.view()

    @lazy
    def _table(self) -> NDArray[np.int32]:
        table = self._depths.table()
        table.flags.writeable = False
        return table

    def within(self, k: int) -> NDArray[np.bool_]:
        return _up_to(self.distances(), k)

    def frontier(self, k: int) -> NDArray[np.bool_]:
        depths, layer = self._record(k)
        levels = depths.table(layer)
        frontier: NDArray[np.bool_] = _up_to(levels, k) & (levels & 1 == k & 1)
        for file, rank in self._doubtful():
            frontier[rank, file] = self.can_reach((file, rank), k)
        return frontier

    def _doubtful(self) -> list[Point]:
        """Squares that may lack a bounce. Any other was entered from a free neighbour."""
        return [self.start, *self.moves()]

    @lazy
    def _depths_by_parity(self) -> Levels:
        return wave.flood(self.grid, self.start, layers=2)

    def _record(self, k: int | None) -> tuple[Levels, int]:
        """The search, and its layer, that holds the shortest walks with the parity of `k`."""
        if k is None or self.grid.alternates:
            return self._depths, 0
        return self._depths_by_parity, k & 1

    def _search(self, target: Point, k: int | None) -> int | None:
        depths, layer = self._record(k)
        return depths.level(target, layer)

    def _trace(self, target: Point, k: int | None) -> list[Leg] | None:
        depths, layer = self._record(k)
        moves = depths.level(target, layer)
        return None if moves is None else [Leg(depths.trace(target, moves))]


def _up_to(levels: NDArray[np.int32], k: int) -> NDArray[np.bool_]:
    return levels.view(np.uint32) <= min(k, 2**31 - 1)  # -1 reads as the largest value
