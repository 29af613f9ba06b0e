"""The part of a board that walks of a given length can use."""

from bitknight._engines.grid import Grid
from bitknight._values.square import Point
from bitknight._values.work import lazy


class Region:
    """A rectangle that holds every walk of `moves` moves from `start`, to `target` if given."""

    def __init__(self, grid: Grid, moves: int, start: Point, target: Point | None = None) -> None:
        low, size = [], []
        for axis, side in enumerate((grid.width, grid.height)):
            centre, radius = start[axis], moves * grid.longest_step[axis]
            if target:  # a walk that strays must come back
                centre, radius = (centre + target[axis]) // 2, radius // 2 + 1
            low.append(max(0, centre - radius))
            size.append(min(side, centre + radius + 1) - low[-1])
        self._whole = grid
        self.corner = low[0], low[1]
        self.width, self.height = size

    @lazy
    def grid(self) -> Grid:
        return self._whole.crop(self.corner, self.width, self.height)

    def local(self, point: Point) -> Point:
        return point[0] - self.corner[0], point[1] - self.corner[1]
