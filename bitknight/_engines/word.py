"""The knight on 8x8, in one word: one kernel call a question, and no array."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bitknight import batch
from bitknight._engines.distances import INFINITY
from bitknight._engines.engine import Engine, Walk
from bitknight._engines.grid import Grid, Points
from bitknight._kernels.bitboard import knight, paths
from bitknight._kernels.scan.queries import look_up
from bitknight._values.legs import Leg
from bitknight._values.piece import KNIGHT
from bitknight._values.square import BITS, POINTS, Point, Square, bit_points, square_at

_OPEN = Grid(8, 8, KNIGHT, frozenset())


@cache
def _moves_from(point: Point) -> tuple[int, dict[int, tuple[Square, ...]]]:
    """The mask of a knight's moves, and the squares of each of its subsets."""
    subsets: dict[int, tuple[Square, ...]] = {0: ()}
    for to in _OPEN.around(point):
        subsets |= {mask | BITS[to]: (*some, square_at(to)) for mask, some in subsets.items()}
    return max(subsets), subsets


def _mask(points: Points) -> int:
    return BITS[points[0]] if len(points) == 1 else sum({BITS[point] for point in points})


class Word(Engine):
    def __init__(self, grid: Grid, free: int) -> None:
        self.grid, self._free = grid, free

    def flooded(self, starts: Points, deepest: int = INFINITY) -> "Word":
        return self

    def may_end_on(self, point: Point) -> bool:
        return self._free & BITS[point] != 0

    def squares_from(self, point: Point) -> Iterable[Square]:
        hops, subsets = _moves_from(point)
        return subsets[self._free & hops]

    def search(self, starts: Points, targets: Points, k: int | None, trace: bool) -> Walk | None:
        if self.layers(starts, k) == 2:  # only the starts of one colour have the parity of k
            starts = [start for start in starts if (sum(start + targets[0]) + (k or 0)) % 2 == 0]
        points = self._route(starts, targets)
        return Walk(len(points) - 1, lambda: [Leg(points)]) if points else None

    def distance(self, starts: Points, target: Point, k: int | None = None) -> int | None:
        if k is not None:
            return super().distance(starts, target, k)
        moves: int = knight.distance_of_word(self._free, _mask(starts), BITS[target])
        return moves if moves < 64 else None

    def can_reach(self, starts: Points, target: Point, k: int) -> bool:
        k = knight.small_k(k)
        return bool(knight.can_reach_of_word(self._free, _mask(starts), BITS[target], k))

    def legs(self, starts: Points, target: Point, k: int | None = None) -> list[Leg] | None:
        if k is not None:
            return super().legs(starts, target, k)
        points = self._route(starts, (target,))
        return [Leg(points)] if points else None

    def within(self, start: Point, k: int) -> Iterable[Square]:
        mask = knight.within_of_word(self._free, BITS[start], knight.small_k(k))
        return map(square_at, bit_points(mask))

    def frontier(self, start: Point, k: int) -> Iterable[Square]:
        mask = knight.frontier_of_word(self._free, BITS[start], knight.small_k(k))
        return map(square_at, bit_points(mask))

    def count(self, start: Point, target: Point) -> int:
        return paths.count_of_word(self._free, BITS[start], BITS[target])

    def table(self, starts: Points) -> NDArray[np.int32]:
        return batch.distance_maps(self._free, _mask(starts)).astype(np.int32)

    def frontier_table(self, starts: Points, k: int) -> NDArray[np.bool_]:
        word: int = knight.frontier_of_word(self._free, _mask(starts), knight.small_k(k))
        bits = np.unpackbits(np.frombuffer(word.to_bytes(8, "little"), np.uint8), bitorder="little")
        return bits.view(np.bool_).reshape(8, 8)

    def answer(self, start: Point, queries: NDArray[np.int64]) -> bytearray:
        letters = bytearray(len(queries))
        look_up(self._free, BITS[start], queries, letters)
        return letters

    def _route(self, starts: Points, targets: Points) -> list[Point]:
        """From the target back, by the highest square each time."""
        numbers = bytearray(paths.MOST_SQUARES)
        moves = paths.route_of_word(self._free, _mask(starts), _mask(targets), numbers)
        return [POINTS[number] for number in numbers[: moves + 1]]


class OpenWord(Word):
    """With nothing blocked, a route takes the lowest square each time, as on any open board."""

    def flooded(self, starts: Points, deepest: int = INFINITY) -> Word:
        return Word(self.grid, self._free)

    def _route(self, starts: Points, targets: Points) -> list[Point]:
        return _turned(super()._route(_turned(targets), _turned(starts)))


def _turned(points: Points) -> list[Point]:
    return [(7 - file, 7 - rank) for file, rank in reversed(points)]


class Capturing(Word):
    """The last move may capture: captures(k) = attacks(F(k - 1)) & capturable."""

    def __init__(self, grid: Grid, capturable: int) -> None:
        super().__init__(grid, grid.free_word)
        self._capturable = capturable

    def _for(self, target: Point) -> Word:
        """A shortest walk lands on its target once, so for that the target may count as free."""
        return Word(self.grid, self._free | self._capturable & BITS[target])

    def _last_stop(self, starts: Points, target: Point, k: int) -> Point | None:
        """A square from which move `k` can take on `target`."""
        can_reach, stops = super().can_reach, self.grid.around(target)
        return next((stop for stop in stops if k > 0 and can_reach(starts, stop, k - 1)), None)

    def may_end_on(self, point: Point) -> bool:
        return self._for(point).may_end_on(point)

    def distance(self, starts: Points, target: Point, k: int | None = None) -> int | None:
        return self._for(target).distance(starts, target, k)

    def can_reach(self, starts: Points, target: Point, k: int) -> bool:
        if not self._capturable & BITS[target]:
            return super().can_reach(starts, target, k)
        return self._last_stop(starts, target, k) is not None

    def legs(self, starts: Points, target: Point, k: int | None = None) -> list[Leg] | None:
        if k is None or not self._capturable & BITS[target]:
            return self._for(target).legs(starts, target, k)
        stop = self._last_stop(starts, target, k)
        legs = stop and super().legs(starts, stop, k - 1)
        return legs and [*legs, Leg([target])]

    def table(self, starts: Points) -> NDArray[np.int32]:
        table = super().table(starts)
        for target in bit_points(self._capturable):
            table[target[::-1]] = self.distance(starts, target) or -1
        return table

    def frontier_table(self, starts: Points, k: int) -> NDArray[np.bool_]:
        table = super().frontier_table(starts, k)
        for target in bit_points(self._capturable):
            table[target[::-1]] = self.can_reach(starts, target, k)
        return table
