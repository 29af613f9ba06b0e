"""`find_tour`, which chooses between a theorem, splicing blocks and a search."""

from typing import SupportsIndex

import numpy as np

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._engines.grids.grid import Grid
from bitknight._tours import blocks, search
from bitknight._tours.search import Int32s
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.piece import KNIGHT
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike


@public
def find_tour(
    board: Board, start: SquareLike, *, closed: bool = False, budget: SupportsIndex = 50_000_000
) -> Route | None:
    """A route from `start` that lands on every free square once. A closed one ends on `start`.

    None means that there is provably no such tour. For a knight on an open board, closed tours and
    (with both sides at least 5) open ones take time linear in the area. Anything else is searched
    for in two ways, and `LimitError` is raised once each has tried `budget` moves.

    >>> bk.find_tour(bk.Board(8), "a1", closed=True).move_count
    64
    """
    origin = checked_start(board, start)
    closed = checks.flag(closed, "closed")
    budget = checks.integer(budget, "budget", 1)
    grid = board._grid
    width, height = grid.width, grid.height

    if is_ruled_out(grid, origin, closed=closed):
        return None
    if width * height > limits.TOUR_SQUARES:
        raise LimitError(f"a tour may have {limits.TOUR_SQUARES:,} squares, not {width}x{height}")

    points: Int32s | None
    if _is_open_knight(grid) and (min(width, height) >= 5 or blocks.has_closed_tour(width, height)):
        points = blocks.build(width, height, origin, closed=closed)
    elif closed:
        points = _search_closed(grid, origin, budget)
    else:
        points = search.find(grid, origin, None, budget)
    return None if points is None else Route._of(board, [Leg(points)])


def _is_open_knight(grid: Grid) -> bool:
    return grid.piece == KNIGHT and grid.wall_count == 0


def is_ruled_out(grid: Grid, start: Point, *, closed: bool) -> bool:
    """Whether a theorem about the knight on an open board says that there is no such tour."""
    if not _is_open_knight(grid):
        return False
    width, height = grid.width, grid.height
    if closed:
        return not blocks.has_closed_tour(width, height)
    if width * height % 2 and sum(start) % 2:  # the start must be of the more common colour
        return True
    # No tour starts on an inner line of a side of 4. The outer lines hold half the squares and lead
    # only inwards, so such a tour must alternate, and would miss one colour of outer squares.
    file, rank = start
    return (width == 4 and file in (1, 2)) or (height == 4 and rank in (1, 2))


def _search_closed(grid: Grid, start: Point, budget: int) -> Int32s | None:
    predecessors = grid.backward.moves(start)
    if not predecessors or not grid.is_free(start):
        return None
    points = search.find(grid, start, predecessors, budget)
    return None if points is None else np.concatenate([points, points[:1]])
