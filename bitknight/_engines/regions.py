"""The part of a board that a count or a tour search ranges over, checked before any work."""

import math

from bitknight._engines.bounds import window_for
from bitknight._engines.grid import Grid, Points
from bitknight._engines.queue import Bfs
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point


def graph_of(grid: Grid, moves: int, start: Point, targets: Points = ()) -> Bfs:
    """Every square of every walk of `moves` moves from `start`, to `targets` if given."""
    window = window_for(grid, moves, [start], targets)
    steps = len(grid.steps)  # with long ones, few squares of the window are sums of them
    squares = min(window.width * window.height, math.comb(min(moves, INFINITY) + steps, steps))
    max_squares = limits.GRAPH_LINKS // max(8, steps)
    if squares > max_squares:
        raise LimitError(
            f"the routes range over {squares:,} squares, past the limit of {max_squares:,} "
            "for this piece; use a smaller board, or fewer moves"
        )
    return Bfs(grid, [start], 1, window).reserve().run(moves)
