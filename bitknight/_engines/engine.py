"""What every engine answers, and the rules that turn shortest walks into answers about k moves."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.cycles import Frontiers
from bitknight._engines.distances import INFINITY, Levels
from bitknight._engines.grid import Grid, Points
from bitknight._engines.queue import Bfs
from bitknight._kernels.scan.queries import NO, YES
from bitknight._values.legs import Leg
from bitknight._values.square import Point, Square, Window, square_at
from bitknight._values.squares import squares_of
from bitknight._values.work import spans


class Walk(NamedTuple):
    moves: int
    legs: Callable[[], list[Leg]]  # only if the search was asked to trace it


class Engine(ABC):
    """Answers questions about one grid. An engine supplies `search`; the rest follows from that."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    @abstractmethod
    def search(self, starts: Points, targets: Points, k: int | None, trace: bool) -> Walk | None:
        """A shortest walk to the nearest of some squares that may be ended on.

        With `k`, it has the parity of k where there is a choice, and the search may give up after
        k moves.
        """

    @abstractmethod
    def flooded(self, starts: Points, deepest: int = INFINITY) -> "Engine":
        """The engine for many questions about these starts, none past `deepest` moves."""

    def may_end_on(self, point: Point) -> bool:
        return self.grid.is_free(point)

    def moves(self, point: Point) -> list[Point]:
        return list(filter(self.may_end_on, self.grid.around(point)))

    def squares_from(self, point: Point) -> Iterable[Square]:
        return map(square_at, self.moves(point))

    def layers(self, starts: Points, k: int | None) -> int:
        """2 if a square may be reached in both an even and an odd number of moves, and k cares."""
        return 1 if k is None or (len(starts) == 1 and self.grid.alternates) else 2

    def distance(self, starts: Points, target: Point, k: int | None = None) -> int | None:
        """The length of a shortest walk; with `k`, of one that is k less an even number."""
        walk = self._shortest(starts, target, k, trace=False)
        return walk and walk.moves

    def can_reach(self, starts: Points, target: Point, k: int) -> bool:
        """A walk grows two moves at a time, by bouncing off a free neighbour of one of its squares.

        If moves can be reversed, a target with no such neighbour can only be a start, or one move
        from a blocked start. Its shortest walk is then its only one.
        """
        moves = self.distance(starts, target, k)
        if moves is None or moves == k or self.grid.bounce(target):
            return moves is not None
        if self.grid.piece.is_reversible:
            return False
        walk = self._shortest(starts, target, k, trace=True)
        assert walk
        return bool(self._bouncing(walk, k) or self._by_cycle(starts, target, k))

    def legs(self, starts: Points, target: Point, k: int | None = None) -> list[Leg] | None:
        """A shortest route, or one of exactly `k` moves."""
        walk = self._shortest(starts, target, k, trace=True)
        if walk is None or k is None or k == walk.moves:
            return walk and walk.legs()
        if bounce := self.grid.bounce(target):
            return [*walk.legs(), Leg([bounce, target], (k - walk.moves) // 2)]
        if self.grid.piece.is_reversible:
            return None
        if legs := self._bouncing(walk, k):
            return legs
        trace = self._by_cycle(starts, target, k)
        return trace and trace()

    def _bouncing(self, walk: Walk, k: int) -> list[Leg] | None:
        """The walk, stretched to k moves at the first of its squares that has a bounce."""
        (leg,), backward = walk.legs(), set(self.grid.backward.steps)
        for index, point in enumerate(leg.walk() if backward & set(self.grid.steps) else [], 1):
            if bounce := self.grid.bounce(point):
                pair = Leg([bounce, point], (k - walk.moves) // 2)
                return [Leg(leg.points[:index]), pair, Leg(leg.points[index:])]
        return None

    def _by_cycle(self, starts: Points, target: Point, k: int) -> Callable[[], list[Leg]] | None:
        most = max(self.grid.most_moves(start, target, k % 2) for start in starts)
        if most < min(k, INFINITY):
            return None
        frontiers = Frontiers(self.grid, starts, k, [target])
        node = frontiers.graph.node(target) or 0
        return (lambda: [Leg(frontiers.walk(node))]) if node in frontiers.last() else None

    def within(self, start: Point, k: int) -> Iterable[Square]:
        return _in_order(Bfs(self.grid, [start]).run(k).points)

    def frontier(self, start: Point, k: int) -> Iterable[Square]:
        if not self.grid.piece.is_reversible:
            return _in_order(self._frontier_by_cycle([start], k))
        graph = Bfs(self.grid, [start], self.layers([start], k)).run(k)
        levels = graph.depths
        is_kept = levels & 1 == k & 1
        for node in np.flatnonzero(levels[: len(self.grid.steps) + 1] < min(k, 2)).tolist():
            is_kept[node] &= self.grid.bounce(tuple(graph.points[node].tolist())) is not None
        return _in_order(graph.points[is_kept])

    def _frontier_by_cycle(self, starts: Points, k: int) -> NDArray[np.int64]:
        frontiers = Frontiers(self.grid, starts, k)
        return frontiers.graph.points[frontiers.last()]

    def _shortest(self, starts: Points, target: Point, k: int | None, trace: bool) -> Walk | None:
        if target in starts and not (k or 0) % 2:
            return Walk(0, lambda: [Leg([target])])
        bounded = k and min(k, INFINITY + k % 2)
        walk = self.search(starts, (target,), bounded, trace) if self.may_end_on(target) else None
        return (
            walk
            if walk and (k is None or (k >= walk.moves and (k - walk.moves) % 2 == 0))
            else None
        )

    def count(self, start: Point, target: Point) -> int | None:
        """The number of shortest routes, if this engine has a quick way to it."""
        return None

    def table(self, starts: Points) -> NDArray[np.int32]:
        """The fewest moves to each square, or -1."""
        return self.flooded(starts).table(starts)

    def part(self, starts: Points, window: Window) -> NDArray[np.int32]:
        """A rectangle of `table`. A flood makes it without the rest."""
        return self.table(starts)[window.cells]

    def frontier_table(self, starts: Points, k: int) -> NDArray[np.bool_]:
        return self.flooded(starts).frontier_table(starts, k)

    def answer(self, start: Point, queries: NDArray[np.int64]) -> bytes | bytearray:
        """`can_reach` as Y or N, for a knight on a free start and rows of file, rank and k."""
        files, ranks, k = queries.T[:3]
        moves = self.table((start,))[ranks, files]
        spare = k - moves
        may_wait = (spare > 0) & (spare & 1 == 0) & bool(self.moves(start))
        return np.where((moves >= 0) & (may_wait | (spare == 0)), YES, NO).astype("u1").tobytes()


def _in_order(points: NDArray[np.int64]) -> Iterator[Square]:
    points = points[np.lexsort(points.T)]
    parts = (
        squares_of(*points[slice(*span)].T.tolist()) for span in spans(0, len(points), 1 << 16)
    )
    return itertools.chain.from_iterable(parts)


def nearest(levels: Levels, targets: Points, layer: int) -> Walk | None:
    found = [(moves, t) for t in targets if (moves := levels.level(t, layer)) is not None]
    if not found:
        return None
    moves, target = min(found)
    return Walk(moves, lambda: [Leg(levels.trace(target, moves))])


def up_to(levels: NDArray[np.int32], k: int) -> NDArray[np.bool_]:
    return levels.view(np.uint32) <= min(k, 2**31 - 1)  # -1 reads as the largest value


class Flood(Engine):
    """Looks its answers up in a search from fixed starts. `fill(layers)` runs that search."""

    def __init__(self, grid: Grid, fill: Callable[[int], Levels]) -> None:
        super().__init__(grid)
        self._fill = fill
        self._levels = {1: fill(1)}
        self._tables: dict[tuple[int, int], NDArray[np.int32]] = {}

    def flooded(self, starts: Points, deepest: int = INFINITY) -> "Flood":
        return self

    def _levels_in(self, layers: int) -> Levels:
        if layers not in self._levels:
            self._levels[layers] = self._fill(layers)
        return self._levels[layers]

    def search(self, starts: Points, targets: Points, k: int | None, trace: bool) -> Walk | None:
        layers = self.layers(starts, k)
        return nearest(self._levels_in(layers), targets, (k or 0) % layers)

    def table(self, starts: Points, k: int | None = None) -> NDArray[np.int32]:
        layers = self.layers(starts, k)
        key = layers, (k or 0) % layers
        if key not in self._tables:
            self._tables[key] = self._levels_in(layers).table(key[1])
        return self._tables[key]

    def part(self, starts: Points, window: Window) -> NDArray[np.int32]:
        return self._levels[1].part(window)

    def frontier_table(self, starts: Points, k: int) -> NDArray[np.bool_]:
        frontier = np.zeros((self.grid.height, self.grid.width), np.bool_)
        if not self.grid.piece.is_reversible:
            files, ranks = self._frontier_by_cycle(starts, k).T
            frontier[ranks, files] = True
            return frontier
        levels = self.table(starts, k)
        for span in spans(0, levels.size, 1 << 18):
            part = levels.reshape(-1)[slice(*span)]
            frontier.reshape(-1)[slice(*span)] = up_to(part, k) & (part & 1 == k & 1)
        for start in starts:  # any other square was entered from a free one, so it has a bounce
            for point in start, *self.moves(start):
                if self.grid.bounce(point) is None:
                    frontier[point[::-1]] = levels[point[::-1]] == k
        return frontier
