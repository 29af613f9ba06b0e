"""What arithmetic says of a query before any search: how long its walk is, and where it can go."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import lattice
from bitknight._engines.grid import Grid, Points
from bitknight._engines.query import Query, parity_count
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point, Window


def query_for(
    grid: Grid, start: Point, targets: Points, k: int | None, trace: bool
) -> Query | None:
    """The query for the targets that a walk might reach in time. None if there are none."""
    max_moves = INFINITY if k is None else min(k, INFINITY)
    parity = None if k is None else k % 2
    targets = list(filter(grid.is_free, targets))
    if parity is not None or not lattice.reaches_everywhere(grid.steps):
        # `most` is negative for a target that no walk of this parity reaches.
        most = {to: min(max_moves, grid.most_moves(start, to, parity)) for to in targets}
        targets = [to for to in targets if grid.least_moves([start], [to]) <= most[to]]
        max_moves = max((most[to] for to in targets), default=0)
    if not targets:
        return None
    return Query(
        start=start,
        targets=targets,
        least_moves=grid.least_moves([start], targets),
        max_moves=max_moves,
        parity=parity,
        parities=parity_count(grid, [start], k),
        trace=trace,
    )


def least_moves_to_each(grid: Grid, start: Point, targets: NDArray[np.int64]) -> NDArray[np.int64]:
    """`Grid.least_moves` for each (file, rank) row."""
    files, ranks = grid.geometry.pace
    offsets = np.abs(targets - np.array(start, np.int64))
    return np.asarray(np.maximum(-(-offsets[:, 0] // files), -(-offsets[:, 1] // ranks)))


def window_for(grid: Grid, moves: int, starts: Points, targets: Points = ()) -> Window:
    """A window that holds the ends, and every walk of `moves` moves from `starts` to `targets`.

    With no targets, the walks may end anywhere. It also holds the `via` squares of their steps.
    """
    geometry = grid.geometry
    corner = []
    size = []
    for axis, side in enumerate((grid.width, grid.height)):
        origins = [start[axis] for start in starts]
        ends = [target[axis] for target in targets]
        radius = moves * geometry.longest_step[axis]
        lowest = min(origins) - radius
        highest = max(origins) + radius
        if ends:  # a walk that strays must come back, so it gets only half as far
            lowest = min((lowest + min(ends)) // 2, *origins, *ends)
            highest = max((highest + max(ends)) // 2, *origins, *ends)
        corner.append(max(0, lowest - geometry.via_reach))
        size.append(min(side, highest + geometry.via_reach + 1) - corner[-1])
    return Window(corner[0], corner[1], size[0], size[1])
