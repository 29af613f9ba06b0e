"""Tours: routes that land on every free square once."""

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._engines.grid import Grid
from bitknight._solvers.tours import blocks, search
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike


@public
def find_tour(
    board: Board, start: SquareLike, *, closed: bool = False, budget: int = 50_000_000
) -> Route | None:
    """A route from `start` that lands on every free square once. A closed one ends on `start`.

    None means that there is provably no such tour. For a knight on an open board, closed tours and
    (with both sides at least 5) open ones take time linear in the area. Anything else is searched
    for in two ways, and `LimitError` is raised once each has tried `budget` moves.

    >>> bk.find_tour(bk.Board(8), "a1", closed=True).move_count
    64
    """
    origin = checked_start(board, start)
    closed, budget = checks.flag(closed, "closed"), checks.integer(budget, "budget", 1)
    grid = board._grid
    width, height = grid.width, grid.height
    is_plain = grid.is_knight and not grid.walls
    if is_plain and _is_ruled_out(width, height, origin, closed):
        return None
    if width * height > limits.TOUR_SQUARES:
        raise LimitError(f"a tour may have {limits.TOUR_SQUARES:,} squares, not {width}x{height}")
    points: NDArray[np.int32] | None
    if is_plain and (min(width, height) >= 5 or blocks.has_closed_tour(width, height)):
        points = blocks.build(width, height, origin, closed=closed)
    elif closed:
        points = _search_closed(grid, origin, budget)
    else:
        points = search.find(grid, origin, None, budget)
    return None if points is None else Route._of(board, [Leg(points)])


def _is_ruled_out(width: int, height: int, start: Point, closed: bool) -> bool:
    """What is known of the knight on an open board without searching."""
    if closed:
        return not blocks.has_closed_tour(width, height)
    if width * height % 2 and sum(start) % 2:  # the start must be of the more common colour
        return True
    # Across a side of 4, the outer lines hold half of the squares and lead only to the inner two.
    # A tour from an inner line must then alternate, and would land on outer squares of one colour.
    return any(side == 4 and at in (1, 2) for side, at in zip((width, height), start, strict=True))


def _search_closed(grid: Grid, start: Point, budget: int) -> NDArray[np.int32] | None:
    ends = grid.backward.moves(start)
    points = search.find(grid, start, ends, budget) if ends and grid.is_free(start) else None
    return None if points is None else np.concatenate([points, points[:1]])
