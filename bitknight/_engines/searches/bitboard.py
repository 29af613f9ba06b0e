"""The knight on 8x8, where a set of squares is one word: one kernel call a question."""

import numpy as np
from numpy.typing import NDArray

from bitknight._core import knight_kernel
from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches import bitboard_kernel
from bitknight._engines.searches.query import Walk
from bitknight._values.checks import ALL_SQUARES, bounded
from bitknight._values.legs import Leg
from bitknight._values.square import BITS, POINTS, Point, Square, square_at

_DARK = int(knight_kernel.DARK)


def mask(points: Points) -> int:
    return BITS[points[0]] if len(points) == 1 else sum({BITS[point] for point in points})


def distance(free: int, start: Point, target: Point) -> int | None:
    moves: int = knight_kernel.distance_of_word(free, BITS[start], BITS[target])
    return moves if moves < 64 else None


def search(free: int, starts: Points, targets: Points, k: int | None, trace: bool) -> Walk | None:
    origins = BITS[starts[0]] if len(starts) == 1 else _with_parity(starts, targets[0], k)
    goal = BITS[targets[0]] if len(targets) == 1 else mask(targets)
    if not trace:
        moves = knight_kernel.distance_of_word(free, origins, goal)
        return Walk(moves, []) if moves < 64 else None
    squares = bytearray(bitboard_kernel.MOST_SQUARES)
    moves = bitboard_kernel.route_of_word(free, origins, goal, squares)
    return None if moves < 0 else Walk(moves, [Leg([POINTS[at] for at in squares[: moves + 1]])])


def _with_parity(starts: Points, target: Point, k: int | None) -> int:
    """The starts whose routes to the target have the parity of `k`: those of one colour."""
    if k is None:
        return mask(starts)
    is_dark = (sum(target) + k) % 2 == 0
    return mask(starts) & (_DARK if is_dark else ~_DARK)


def distances(free: int, starts: Points) -> NDArray[np.int32]:
    table = bytearray(b"\xff" * 64)
    bitboard_kernel.distances_of_word(free, mask(starts), table)
    return np.frombuffer(table, np.int8).reshape(8, 8).astype(np.int32)


def can_reach(free: int, starts: Points, target: Point, k: int) -> bool:
    return bool(knight_kernel.can_reach_of_word(free, mask(starts), BITS[target], bounded(k)))


def within(free: int, starts: Points, k: int) -> int:
    return int(knight_kernel.within_of_word(free, mask(starts), bounded(k)))


def frontier(free: int, starts: Points, k: int) -> int:
    return int(knight_kernel.frontier_of_word(free, mask(starts), bounded(k)))


def count_shortest(free: int, start: Point, target: Point) -> int:
    return bitboard_kernel.count_of_word(free, BITS[start], BITS[target])


def as_table(squares: int) -> NDArray[np.bool_]:
    """A word as `[rank, file]`."""
    ranks = np.frombuffer(squares.to_bytes(8, "little"), np.uint8)
    return np.unpackbits(ranks, bitorder="little").view(np.bool_).reshape(8, 8)


class _MoveTable(dict[Point, tuple[int, dict[int, tuple[Square, ...]]]]):
    """For each square, the mask of a knight's attacks, and the squares of each of its subsets."""

    def __missing__(self, point: Point) -> tuple[int, dict[int, tuple[Square, ...]]]:
        subsets: dict[int, tuple[Square, ...]] = {0: ()}
        for to in Grid.from_word(ALL_SQUARES).attacks(point):
            subsets |= {some | BITS[to]: (*those, square_at(to)) for some, those in subsets.items()}
        return self.setdefault(point, (max(subsets), subsets))


MOVES = _MoveTable()
