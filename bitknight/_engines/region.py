"""The part of a board that walks of a given length can use."""

from bitknight._engines.grid import Grid, Points
from bitknight._values.square import Window


def region(grid: Grid, moves: int, starts: Points, targets: Points = ()) -> Window:
    """A rectangle that holds every walk of `moves` moves from `starts`, to `targets` if given."""
    low, size = [], []
    for axis, side in enumerate((grid.width, grid.height)):
        first, last = (pick(start[axis] for start in starts) for pick in (min, max))
        radius = moves * grid.longest_step[axis]
        if targets:  # a walk that strays must come back
            first = (first + min(target[axis] for target in targets)) // 2
            last = (last + max(target[axis] for target in targets)) // 2
            radius = radius // 2 + 1
        low.append(max(0, first - radius))
        size.append(min(side, last + radius + 1) - low[-1])
    return Window(low[0], low[1], size[0], size[1])
