"""The fewest moves that land on several targets."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._engines.bounds import region
from bitknight._engines.distances import INFINITY
from bitknight._engines.grid import fits
from bitknight._kernels.tours import held_karp
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.public import public
from bitknight._values.square import Point, Square, SquareLike, locate_all
from bitknight._values.work import spans

_WORK = 1 << 16  # sets of targets in one kernel call


@public
def visit(
    board: Board,
    start: SquareLike,
    targets: Iterable[SquareLike] | Square,
    *,
    ordered: bool = False,
) -> Route | None:
    """A shortest route that lands on every target, or None if there is none.

    A target on which the piece already stands is visited. With `ordered`, any number of targets
    are taken in the order given. Otherwise the order is the best one, for up to 20 targets besides
    the start, in time that doubles with each.

    >>> bk.visit(bk.Board(8), "b1", "c3 d4 e2 f3 f7 g5 h8").move_count
    7
    """
    origin = checked_start(board, start)
    points = locate_all(targets, board.width, board.height, "targets")
    stops = list(points) if checks.flag(ordered, "ordered") else _best_order(board, origin, points)
    if stops is None:
        return None
    legs = [Leg.of(origin)]
    for here, there in itertools.pairwise([origin, *stops]):
        found = board._engine.legs((here,), there)
        if found is None:
            return None
        legs += [Leg(found[0].points[1:]), *found[1:]]
    return Route._of(board, legs)


def _best_order(board: Board, start: Point, points: Iterator[Point]) -> list[Point] | None:
    distinct: set[Point] = set()
    for point in points:
        distinct |= {point} - {start}
        if len(distinct) > limits.VISIT_TARGETS:
            raise LimitError(
                f"the best order is found for at most {limits.VISIT_TARGETS} targets; for more, "
                "choose an order and pass ordered=True (--ordered)"
            )
    targets = sorted(distinct, key=lambda point: point[::-1])
    if len(targets) < 2:
        return targets
    last_row = []
    for target in targets:
        if (fewest := board._engine.distance((start,), target)) is None:
            return None
        last_row.append(fewest)
    table = [_distances(board, point, targets, 2 * max(last_row)) for point in targets]
    moves = np.array([*table, last_row], np.uint64).T.copy()

    best = np.empty((1 << len(targets), len(targets) + 1), np.uint64)
    best[0] = 0
    for span in spans(1, len(best), _WORK):
        held_karp.fill(moves, best, *span)

    left, here = len(best) - 1, len(targets)
    if best[left, here] == held_karp.NO_ROUTE:
        return None
    stops = []
    while left:
        options = (target for target in range(len(targets)) if left >> target & 1)
        _, here = min((moves[to, here] + best[left ^ 1 << to, to], to) for to in options)
        left ^= 1 << here
        stops.append(targets[here])
    return stops


def _distances(board: Board, start: Point, targets: list[Point], likely: int) -> list[int]:
    """`likely` moves reach them all, if moves can be taken back."""
    grid, starts, near = board._grid, (start,), board._engine
    _, _, width, height = region(grid, likely, starts)
    if 2 * width * height > grid.width * grid.height and fits(grid.width, grid.height):
        near = near.flooded(starts, min(likely, INFINITY - 1))  # cheaper than a search for each
    found = (near.distance(starts, to) or board._engine.distance(starts, to) for to in targets)
    return [int(held_karp.NO_ROUTE) if moves is None else moves for moves in found]
