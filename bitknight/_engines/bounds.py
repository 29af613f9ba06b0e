"""What arithmetic says of a query before any search: how long its walk is, and where it can go."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grid import Grid, Points
from bitknight._engines.query import Query
from bitknight._values.square import Point, Window


def tightened(grid: Grid, query: Query) -> Query | None:
    """The query less the targets that no walk can reach in time. None if that is all of them."""
    targets = []
    max_moves = 0
    for target in query.targets:
        most = min(query.max_moves, grid.most_moves(query.start, target, query.parity))
        if grid.least_moves([query.start], [target]) <= most:
            targets.append(target)
            max_moves = max(max_moves, most)
    return query._replace(targets=targets, max_moves=max_moves) if targets else None


def least_moves_to_each(grid: Grid, start: Point, targets: NDArray[np.int64]) -> NDArray[np.int64]:
    """`Grid.least_moves` for each (file, rank) row."""
    files, ranks = (max(1, longest) for longest in grid.geometry.longest_step)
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
        first = min(origins) - radius
        last = max(origins) + radius
        if ends:  # a walk that strays must come back, so it gets only half as far
            first = min((first + min(ends)) // 2, *origins, *ends)
            last = max((last + max(ends)) // 2, *origins, *ends)
        corner.append(max(0, first - geometry.via_reach))
        size.append(min(side, last + geometry.via_reach + 1) - corner[-1])
    return Window(corner[0], corner[1], size[0], size[1])
