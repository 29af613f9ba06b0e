"""The knight's closed forms, for the infinite board and for open boards with sides of 5 or more."""

import itertools
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight._engines.grid import Grid
from bitknight._values import checks, columns
from bitknight._values.errors import LimitError, show
from bitknight._values.legs import Leg
from bitknight._values.public import public
from bitknight._values.square import Point


def _formula(x: Any, y: Any, larger: Any) -> Any:
    """The distance to (x, y), both at least 0, for ints or for uint64 arrays.

    A move covers at most 2 along an axis and 3 along both, and changes colour. Only (1, 0) and
    (2, 2) need more moves than those bounds ask.
    """
    moves = larger((larger(x, y) + 1) // 2, x // 3 + y // 3 + (x % 3 + y % 3 + 2) // 3)
    moves = moves + ((moves ^ x ^ y) & 1)
    exception = ((x | y) == 1) & (x != y) | (x == 2) & (y == 2)
    return moves + exception + exception


@overload
def knight_distance(dx: int, dy: int) -> int: ...
@overload
def knight_distance(dx: ArrayLike, dy: ArrayLike) -> Any: ...
@public
def knight_distance(dx: Any, dy: Any) -> Any:
    """The fewest knight moves to go `dx` files and `dy` ranks on the infinite board.

    Integers of any size give an int. Arrays and lists broadcast, must fit int64, and give an int64
    array. The result is exact, in constant time.
    """
    if not any(isinstance(d, list | tuple | range) or columns.is_array(d) for d in (dx, dy)):
        return _formula(abs(checks.integer(dx, "dx")), abs(checks.integer(dy, "dy")), max)
    sizes = {"dx": _magnitudes(dx, "dx"), "dy": _magnitudes(dy, "dy")}
    shape = columns.common_shape(sizes)
    x, y = map(np.atleast_1d, sizes.values())
    return _formula(x, y, np.maximum).view(np.int64).reshape(shape)


def _magnitudes(offsets: Any, name: str) -> NDArray[np.uint64]:
    def fit(value: SupportsIndex) -> int:
        number = checks.integer(value, name)
        if not -(2**63) <= number < 2**63:
            raise LimitError(
                f"{name} must fit int64 in an array, got {show(number)}; pass two ints"
            )
        return number

    array = columns.integers(offsets, name, fit)
    fit(array.max(initial=0))
    return np.asarray(np.abs(array.astype(np.int64))).view(np.uint64)


def distance(grid: Grid, start: Point, target: Point) -> int:
    x, y = abs(start[0] - target[0]), abs(start[1] - target[1])
    if x == y == 1 and any(
        file in (0, grid.width - 1) and rank in (0, grid.height - 1)
        for file, rank in (start, target)
    ):
        return 4  # both two-move ways between a corner and its diagonal neighbour leave the board
    return int(_formula(x, y, max))


def route(grid: Grid, start: Point, target: Point) -> list[Leg]:
    """A shortest route, in a few legs however long it is."""
    legs = [Leg.of(start)]
    here = start
    while (left := distance(grid, here, target)) > 0:
        nearer = [p for p in grid.around(here) if distance(grid, p, target) < left]
        if left < 32:
            legs.append(Leg.of(nearer[0]))
        else:
            pairs = itertools.chain(*(itertools.product([p], grid.around(p)) for p in nearer))
            runs = (_longest_run(grid, here, pair, target) for pair in pairs)
            legs.append(max(runs, key=lambda leg: leg.repeats))
        here = legs[-1].at(legs[-1].length - 1)
    return legs


def _longest_run(grid: Grid, here: Point, pair: tuple[Point, Point], target: Point) -> Leg:
    """A pair of moves, repeated for as long as it stays on the board and on a shortest route."""
    leg = Leg.of(pair, 0, (pair[1][0] - here[0], pair[1][1] - here[1]))
    left = distance(grid, here, target)

    def holds(repeats: int) -> bool:
        first, second = leg.at(2 * repeats - 2), leg.at(2 * repeats - 1)
        on_board = grid.contains(first) and grid.contains(second)
        return on_board and distance(grid, second, target) == left - 2 * repeats

    repeats = 0
    for bit in reversed(range(left.bit_length() if holds(1) else 0)):
        if holds(repeats | 1 << bit):
            repeats |= 1 << bit
    return leg._replace(repeats=repeats)
