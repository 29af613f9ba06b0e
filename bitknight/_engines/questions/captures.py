"""The knight on 8x8, where the last move, and only the last, may take a piece."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import exact_k
from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches import bitboard
from bitknight._values.legs import Leg
from bitknight._values.square import BITS, Point, bit_points


def opened(grid: Grid, capturable: int, target: Point) -> Grid:
    """The grid with a capturable target made free. A shortest walk lands there only once."""
    victim = capturable & BITS[target]
    return Grid.from_word(grid.free_word | victim) if victim else grid


def last_stop(grid: Grid, starts: Points, target: Point, k: int) -> Point | None:
    """A square from which move `k` can capture on `target`."""
    stops = grid.attacks(target) if k > 0 else []
    return next((stop for stop in stops if exact_k.can_reach(grid, starts, stop, k - 1)), None)


def legs(grid: Grid, starts: Points, target: Point, k: int) -> list[Leg] | None:
    """A route that captures on `target` with move `k`."""
    stop = last_stop(grid, starts, target, k)
    before = None if stop is None else exact_k.legs(grid, starts, stop, k - 1)
    return None if before is None else [*before, Leg([target])]


def distances(grid: Grid, starts: Points, capturable: int) -> NDArray[np.int32]:
    table = bitboard.distances(grid.free_word, starts)
    for target in bit_points(capturable):
        walk = bitboard.search(grid.free_word | BITS[target], starts, [target], None, False)
        table[target[::-1]] = walk.moves if walk else -1
    return table


def frontier(grid: Grid, starts: Points, capturable: int, k: int) -> NDArray[np.bool_]:
    table = bitboard.as_table(bitboard.frontier(grid.free_word, starts, k))
    for target in bit_points(capturable):
        table[target[::-1]] = last_stop(grid, starts, target, k) is not None
    return table
