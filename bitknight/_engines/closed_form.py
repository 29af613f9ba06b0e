"""The knight's closed forms, for the infinite board and for open boards with sides of 5 or more."""

import itertools

from bitknight._engines.distances import INFINITY
from bitknight._engines.engine import Engine, Walk
from bitknight._engines.grid import Grid, Points
from bitknight._engines.tiles import Tiles
from bitknight._values.legs import Leg
from bitknight._values.square import Point


def formula(dx: int, dy: int) -> int:
    """A move covers at most 2 along an axis and 3 along both, and changes colour.

    Only (1, 0) and (2, 2) need more moves than those bounds ask.
    """
    x, y = abs(dx), abs(dy)
    if x < y:
        x, y = y, x
    moves = (x + 1) // 2 if x >= 2 * y else (x + y + 2) // 3
    return x + 2 if x < 3 and (x, y) in ((1, 0), (2, 2)) else moves + ((moves ^ x ^ y) & 1)


class OpenBoard(Tiles):
    def search(self, starts: Points, targets: Points, k: int | None, trace: bool) -> Walk | None:
        pairs = itertools.product(starts, targets)
        moves, start, target = min((_distance(self.grid, *pair), *pair) for pair in pairs)
        return Walk(moves, lambda: _route(self.grid, start, target))

    def flooded(self, starts: Points, deepest: int = INFINITY) -> Engine:
        return self if deepest < INFINITY else super().flooded(starts)


def _distance(grid: Grid, start: Point, target: Point) -> int:
    x, y = abs(start[0] - target[0]), abs(start[1] - target[1])
    if x == y == 1 and any(
        file in (0, grid.width - 1) and rank in (0, grid.height - 1)
        for file, rank in (start, target)
    ):
        return 4  # both two-move ways between a corner and its diagonal neighbour leave the board
    return formula(x, y)


def _route(grid: Grid, start: Point, target: Point) -> list[Leg]:
    """A shortest route, in a few legs however long it is."""
    legs = [Leg.of(start)]
    here = start
    while (left := _distance(grid, here, target)) > 0:
        nearer = [p for p in grid.around(here) if _distance(grid, p, target) < left]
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
    left = _distance(grid, here, target)

    def holds(repeats: int) -> bool:
        first, second = leg.at(2 * repeats - 2), leg.at(2 * repeats - 1)
        on_board = grid.contains(first) and grid.contains(second)
        return on_board and _distance(grid, second, target) == left - 2 * repeats

    repeats = 0
    for bit in reversed(range(left.bit_length() if holds(1) else 0)):
        if holds(repeats | 1 << bit):
            repeats |= 1 << bit
    return leg._replace(repeats=repeats)
