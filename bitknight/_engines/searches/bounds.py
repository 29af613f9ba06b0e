"""What arithmetic says of a query before any search: how long its walk is, and where it can go."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids import lattice
from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches.query import Query, parity_count
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point, Window


def query_for(
    grid: Grid, start: Point, targets: Points, k: int | None, trace: bool
) -> Query | None:
    """A query for the targets that the bounds do not rule out, or None if none is left."""
    max_moves = INFINITY if k is None else min(k, INFINITY)
    parity = None if k is None else k % 2
    targets = list(filter(grid.is_free, targets))
    if parity is not None or not lattice.reaches_everywhere(grid.steps):
        # `most` is negative for a target that no walk of this parity reaches.
        most = {to: min(max_moves, grid.most_moves(start, to, parity)) for to in targets}
        targets = [to for to in targets if grid.least_moves(start, to) <= most[to]]
        max_moves = max((most[to] for to in targets), default=0)
    if not targets:
        return None
    return Query(
        start=start,
        targets=targets,
        least_moves=min([grid.least_moves(start, to) for to in targets]),
        max_moves=max_moves,
        parity=parity,
        parities=parity_count(grid, [start], k),
        trace=trace,
    )


def least_moves_to_each(grid: Grid, start: Point, targets: NDArray[np.int64]) -> NDArray[np.int64]:
    """A weaker `Grid.least_moves` for each row: along the axes alone, so that it fits int64."""
    files, ranks = grid.geometry.pace
    offsets = np.abs(targets - np.array(start, np.int64))
    return np.asarray(np.maximum(-(-offsets[:, 0] // files), -(-offsets[:, 1] // ranks)))


def window_for(grid: Grid, moves: int, starts: Points, targets: Points = ()) -> Window:
    """A window that holds the ends, and every walk of `moves` moves from `starts` to `targets`.

    With no targets, the walks may end anywhere. It also holds the `via` squares of their steps.
    """
    lowest = []
    highest = []
    for axis, step in enumerate(grid.geometry.longest_step):
        origins = [start[axis] for start in starts]
        ends = [target[axis] for target in targets]
        low = min(origins) - moves * step
        high = max(origins) + moves * step
        if ends:  # a walk that strays must come back, so it gets only half as far
            low = min((low + min(ends)) // 2, *origins, *ends)
            high = max((high + max(ends)) // 2, *origins, *ends)
        lowest.append(low)
        highest.append(high)
    return _on_board(grid, lowest, highest)


def window_between(grid: Grid, moves: int, start: Point, target: Point) -> Window:
    """`window_for` for one start and one target. It is slower, but may be far smaller.

    This is the bounding box of a convex polygon that holds all such walks. A corner is where one
    step has been repeated as often as possible, from the start or up to the target. How often is
    set by the sides of the steps' hull: each has `spare` gain, and each step wastes some of it.
    """
    files, ranks = target[0] - start[0], target[1] - start[1]
    sides = [
        (x, y, most, moves * most - x * files - y * ranks) for x, y, most in grid.geometry.sides
    ]
    corners = [start, target]
    for a, b in grid.steps:
        wastes = [(spare, most - x * a - y * b) for x, y, most, spare in sides]
        times = max(0, min([-(-spare // waste) for spare, waste in wastes if waste]))
        corners.append((start[0] + times * a, start[1] + times * b))
        corners.append((target[0] - times * a, target[1] - times * b))
    axes = list(zip(*corners, strict=True))
    return _on_board(grid, list(map(min, axes)), list(map(max, axes)))


def _on_board(grid: Grid, lowest: list[int], highest: list[int]) -> Window:
    """The window between two corners, with room for `via` squares, cut off at the board's edges."""
    margin = grid.geometry.via_reach
    file = max(0, lowest[0] - margin)
    rank = max(0, lowest[1] - margin)
    width = min(grid.width, highest[0] + margin + 1) - file
    height = min(grid.height, highest[1] + margin + 1) - rank
    return Window(file, rank, width, height)
