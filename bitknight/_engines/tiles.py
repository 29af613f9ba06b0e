"""The engine for large boards: a wave from each end for one question, and one wave for a flood."""

from functools import partial

import numpy as np

from bitknight._engines import corridor
from bitknight._engines.engine import Engine, Flood, Walk, nearest
from bitknight._engines.graph import Graph
from bitknight._engines.grid import Grid, Points
from bitknight._engines.levels import NEVER, Levels
from bitknight._engines.region import region
from bitknight._engines.wave import Wave, growing_work
from bitknight._kernels import tiles
from bitknight._values.legs import Leg
from bitknight._values.square import Point, Window

_SMALL_BOARD = 2**20  # squares; setting up a search of all of them takes no time to speak of
_FIRST_MOVES = 32
_SHARE = 16  # a region is worth a try while the board is this many times larger
_FEW_SQUARES = 1024  # a flood of no more is done one by one


class Tiles(Engine):
    def search(self, starts: Points, targets: Points, k: int | None, trace: bool) -> Walk | None:
        """A large board is first searched in small regions round the ends."""
        grid, area = self.grid, self.grid.width * self.grid.height
        grid.require_floodable()
        most = NEVER if k is None else k
        parity = most % 2 if self.layers(starts, k) == 2 else None
        least = min(grid.least_moves(start, target) for start in starts for target in targets)
        if least > most:
            return None
        moves = _FIRST_MOVES + 4 * least
        while area > _SMALL_BOARD:
            window = region(grid, moves, starts, targets)
            if _SHARE * window.width * window.height > area:
                break
            origins, ends = (list(map(window.local, points)) for points in (starts, targets))
            walk = _meet(grid.crop(window), origins, ends, parity, min(moves, most), trace)
            if walk and walk.moves <= moves:
                return _moved(walk, window)
            if most <= moves or moves > area:
                return None
            moves *= 4
        return _meet(grid, starts, targets, parity, most, trace)

    def flooded(self, starts: Points, deepest: int = NEVER) -> Engine:
        return Flood(self.grid, partial(self._fill, starts, deepest))

    def _fill(self, starts: Points, deepest: int, layers: int) -> Levels:
        _, _, width, height = region(self.grid, deepest, starts)
        if width * height <= _FEW_SQUARES:
            return Graph(self.grid, starts, layers).grow(deepest)
        wave = Wave(self.grid, starts, layers, record=True)
        assert wave.depths
        while wave.level < deepest and wave.advance(NEVER, deepest) != tiles.EXHAUSTED:
            if wave.thinness > wave.patience:
                return corridor.flood(self.grid, starts, last_level=deepest)
        return wave.depths


def _moved(walk: Walk, window: Window) -> Walk:
    corner = np.array(window[:2])
    return Walk(walk.moves, lambda: [Leg(leg.points + corner) for leg in walk.legs()])


def _meet(
    grid: Grid, starts: Points, targets: Points, parity: int | None, most: int, trace: bool
) -> Walk | None:
    """When the waves touch, they were apart one level ago. So their levels add up to the length."""
    layers = 1 if parity is None else 2
    outward = Wave(grid, starts, layers, record=trace)
    inward = Wave(grid, targets, layers, record=trace, backward=True)
    # The outward wave goes first: a blocked start is a square that the inward one never enters.
    wave, other = outward, inward
    work = growing_work()
    while (left := most - outward.level - inward.level) > 0:
        if min(wave.thinness, other.thinness, left) > wave.patience:
            return nearest(corridor.flood(grid, starts, until=targets, last_level=most), targets, 0)
        status = wave.advance(max(next(work), wave.breadth), wave.level + left, other, parity or 0)
        if status == tiles.MET:
            return _joined(outward, inward, wave.meeting_point)
        if status == tiles.EXHAUSTED:
            break
        wave, other = other, wave
    return None


def _joined(outward: Wave, inward: Wave, point: Point) -> Walk:
    def legs() -> list[Leg]:
        first, second = (w.depths.trace(point, w.level) for w in (outward, inward) if w.depths)
        return [Leg(np.concatenate([first, second[-2::-1]]))]

    return Walk(outward.level + inward.level, legs)
