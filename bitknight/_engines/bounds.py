"""The part of a board that walks of a given length can use."""

from bitknight._engines.grid import Grid, Points
from bitknight._values.square import Window


def region(grid: Grid, moves: int, starts: Points, targets: Points = ()) -> Window:
    """A rectangle that holds the ends, and every walk of `moves` moves from `starts` to `targets`.

    With no targets, the walks may end anywhere. It also holds what their steps need free.
    """
    low, size = [], []
    for axis, side in enumerate((grid.width, grid.height)):
        origins, ends = [start[axis] for start in starts], [target[axis] for target in targets]
        radius = moves * grid.longest_step[axis]
        first, last = min(origins) - radius, max(origins) + radius
        if ends:  # a walk that strays must come back
            first = min((first + min(ends)) // 2, *origins, *ends)
            last = max((last + max(ends)) // 2, *origins, *ends)
        low.append(max(0, first - grid.margin))
        size.append(min(side, last + grid.margin + 1) - low[-1])
    return Window(low[0], low[1], size[0], size[1])
