"""The knight's closed form, for the infinite board and for open boards with sides of 5 or more."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches.query import Walk
from bitknight._engines.searches.trace_kernel import Beeline, straying
from bitknight._values.legs import Leg
from bitknight._values.square import Point

_LISTED_MOVES = 32  # the last moves of a route are listed; those before repeat in pairs


def applies(grid: Grid) -> bool:
    return grid.is_open and grid.is_knight and grid.width >= 5 and grid.height >= 5


def formula(dx: int, dy: int) -> int:
    """The knight's distance on the infinite board.

    A move covers at most 2 along one axis and 3 along both, and changes colour. The distance is the
    least number that those three facts allow, except for (1, 0) and (2, 2).
    """
    x, y = abs(dx), abs(dy)
    if x < y:
        x, y = y, x
    if x < 3 and (x, y) in ((1, 0), (2, 2)):
        return x + 2
    moves = (x + 1) // 2 if x >= 2 * y else (x + y + 2) // 3
    return moves + ((moves ^ x ^ y) & 1)


def formula_of_arrays(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """`formula` for offsets that are not negative. No intermediate value overflows 64 bits."""
    along_one = (np.maximum(x, y) + 1) // 2
    along_both = x // 3 + y // 3 + (x % 3 + y % 3 + 2) // 3
    moves = np.maximum(along_one, along_both)
    is_exception = ((x | y) == 1) & (x != y) | (x == 2) & (y == 2)
    return np.asarray(moves + ((moves ^ x ^ y) & 1) + is_exception + is_exception)


def search(grid: Grid, start: Point, targets: Points, trace: bool) -> Walk:
    moves, (rank, file) = min((_distance(grid, start, to), to[::-1]) for to in targets)
    return Walk(moves, _route(grid, start, (file, rank)) if trace else [])


def _distance(grid: Grid, start: Point, target: Point) -> int:
    x = abs(start[0] - target[0])
    y = abs(start[1] - target[1])
    if x == y == 1 and (_is_corner(grid, start) or _is_corner(grid, target)):
        return 4  # both two-move routes between a corner and its diagonal neighbour leave the board
    return formula(x, y)


def _is_corner(grid: Grid, point: Point) -> bool:
    return point[0] in (0, grid.width - 1) and point[1] in (0, grid.height - 1)


def _route(grid: Grid, start: Point, target: Point) -> list[Leg]:
    """A shortest route, in a few legs however long it is."""
    legs = [Leg([start])]
    here = start
    while _distance(grid, here, target) >= _LISTED_MOVES:
        pairs = (
            (first, second)
            for first in _nearer(grid, here, target)
            for second in _nearer(grid, first, target)
        )
        runs = (_longest_run(grid, here, pair, target) for pair in pairs)
        legs.append(max(runs, key=lambda leg: leg.repeats))
        here = legs[-1].at(legs[-1].length - 1)
    last_part = _traced_back(grid, here, target)
    return [*legs, Leg(last_part)] if last_part else legs


def _nearer(grid: Grid, here: Point, target: Point) -> list[Point]:
    """The moves from `here` that are on a shortest route to `target`."""
    moves = _distance(grid, here, target)
    return [to for to in grid.attacks(here) if _distance(grid, to, target) < moves]


def _traced_back(grid: Grid, start: Point, target: Point) -> list[Point]:
    """The squares after `start`, chosen as `trace_back` would choose them."""
    line = Beeline(*start, *target)
    points = [target]
    while points[-1] != start:
        points.append(min(_nearer(grid, points[-1], start), key=lambda to: straying(line, *to)))
    return points[-2::-1]


def _longest_run(grid: Grid, here: Point, pair: tuple[Point, Point], target: Point) -> Leg:
    """A pair of moves, repeated for as long as it stays on the board and on a shortest route."""
    leg = Leg(list(pair), 0, (pair[1][0] - here[0], pair[1][1] - here[1]))
    moves = _distance(grid, here, target)

    def holds(repeats: int) -> bool:
        first = leg.at(2 * repeats - 2)
        second = leg.at(2 * repeats - 1)
        is_on_board = grid.contains(first) and grid.contains(second)
        return is_on_board and _distance(grid, second, target) == moves - 2 * repeats

    repeats = 0
    for bit in reversed(range(moves.bit_length())):
        if holds(repeats | 1 << bit):
            repeats |= 1 << bit
    return leg._replace(repeats=repeats)
