"""`visit`. The folder's docstring has the method."""

import itertools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._engines import strategy
from bitknight._engines.grids.grid import Grid
from bitknight._engines.grids.walls import fits
from bitknight._engines.searches.bounds import window_for
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.limits import INFINITY
from bitknight._values.public import public
from bitknight._values.square import Point, Square, SquareLike, locate_all, refuse_unordered
from bitknight._values.work import spans
from bitknight._visits import held_karp_kernel

_WORK = 1 << 16  # sets of targets in one kernel call


@public
def visit(
    board: Board,
    start: SquareLike,
    targets: Iterable[SquareLike] | Square,
    *,
    ordered: bool = False,
    closed: bool = False,
) -> Route | None:
    """A shortest route that lands on every target, or None. A closed one ends on `start`.

    A target on which the piece already stands is visited. With `ordered`, any number of targets
    are taken in the order given. Otherwise the order is the best one, for up to 20 targets besides
    the start, in time that doubles with each.

    >>> bk.visit(bk.Board(8), "b1", "c3 d4 e2 f3 f7 g5 h8").move_count
    7
    """
    origin = checked_start(board, start)
    grid = board._grid
    points = locate_all(targets, board.width, board.height, "targets")
    ordered = checks.flag(ordered, "ordered")
    closed = checks.flag(closed, "closed")
    if ordered:
        refuse_unordered(targets, "targets")
    stops = list(points) if ordered else _best_order(grid, origin, points, closed)
    if stops is None:
        return None
    if closed:
        stops.append(origin)
    legs = [Leg([origin])]
    for here, there in itertools.pairwise([origin, *stops]):
        walk = strategy.shortest_walk(grid, [here], [there], trace=True)
        if walk is None:
            return None
        first, *rest = walk.legs
        legs += [Leg(first.points[1:]), *rest]
    return Route._of(board, [leg for leg in legs if leg.length])


def _best_order(
    grid: Grid, start: Point, points: Iterable[Point], closed: bool
) -> list[Point] | None:
    """The targets in the order that takes the fewest moves."""
    targets = _distinct(start, points)
    if len(targets) < 2:
        return targets
    moves = _distance_table(grid, start, targets, closed)
    if moves is None:
        return None

    best = np.empty((1 << len(targets), len(targets) + 1), np.uint64)
    best[0] = moves[-1] if closed else 0
    for first, last in spans(1, len(best), _WORK):
        held_karp_kernel.fill(moves, best, first, last)

    # Read the order off the table, from the start with every target left.
    left = len(best) - 1
    here = len(targets)
    if best[left, here] == held_karp_kernel.NO_ROUTE:
        return None
    stops = []
    while left:
        options = (target for target in range(len(targets)) if left >> target & 1)
        _, here = min((moves[to, here] + best[left ^ 1 << to, to], to) for to in options)
        left ^= 1 << here
        stops.append(targets[here])
    return stops


def _distinct(start: Point, points: Iterable[Point]) -> list[Point]:
    distinct: set[Point] = set()
    for point in points:
        distinct |= {point} - {start}
        if len(distinct) > limits.VISIT_TARGETS:
            raise LimitError(
                f"the best order is found for at most {limits.VISIT_TARGETS} targets; for more, "
                "choose an order and pass ordered=True (--ordered)"
            )
    return sorted(distinct, key=lambda point: point[::-1])


def _distance_table(
    grid: Grid, start: Point, targets: list[Point], closed: bool
) -> NDArray[np.uint64] | None:
    """The distances, as `[to, from]`. None if the start cannot reach some target.

    The start is the last column, and if `closed` the last row too.
    """
    ends = [*targets, start] if closed else targets
    from_start = []
    for end in ends:
        walk = strategy.shortest_walk(grid, [start], [end])
        if walk is None:
            return None
        from_start.append(walk.moves)
    columns = [_distances(grid, point, ends, 2 * max(from_start)) for point in targets]
    return np.array([*columns, from_start], np.uint64).T.copy()


def _distances(grid: Grid, start: Point, targets: list[Point], likely_depth: int) -> list[int]:
    """The distance to each target. A flood, if one is used, goes `likely_depth` moves deep."""
    window = window_for(grid, likely_depth, [start])
    is_most_of_board = 2 * window.width * window.height > grid.width * grid.height
    flood = None
    if is_most_of_board and fits(grid.width, grid.height):  # cheaper than a search for each
        flood = strategy.flood(grid, [start], min(likely_depth, INFINITY - 1))
    distances = []
    for target in targets:
        walk = strategy.shortest_walk(grid, [start], [target], flood=flood)
        if walk is None and flood:
            walk = strategy.shortest_walk(grid, [start], [target])
        distances.append(int(held_karp_kernel.NO_ROUTE) if walk is None else walk.moves)
    return distances
