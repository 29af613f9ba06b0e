"""One shortest walk, found by a wave from each end."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import corridor
from bitknight._engines.engine import Walk, nearest
from bitknight._engines.grid import Grid
from bitknight._engines.linked import Question
from bitknight._engines.wave import Wave
from bitknight._kernels.bfs import tiled
from bitknight._values.legs import Leg
from bitknight._values.square import Point

_FIRST_WORK = 64  # tiles; turns start small, so that a search which ends early wastes little


class Meeting:
    """When the waves touch, they were apart one level ago. So their levels add up to the length."""

    walk: Walk | None = None
    is_one_sided = False  # whether the outcome rests on the search from the starts alone

    def __init__(self, grid: Grid, question: Question, trace: bool) -> None:
        starts, targets, layers, _, most = question
        outward = Wave(grid, starts, layers, record=trace)
        inward = Wave(grid, targets, layers, record=trace, backward=True)
        self._grid, self._queue, self._waves = grid, None, [outward, inward]
        # The outward wave goes first: a blocked start is a square that the inward one never enters.
        wave, other, work = outward, inward, _FIRST_WORK
        while (left := most - outward.level - inward.level) > 0:
            if min(wave.thinness, other.thinness, left) > wave.patience:
                self._queue = corridor.flood(grid, starts, until=targets, last_level=most)
                self.walk, self.is_one_sided = nearest(self._queue, targets, 0), True
                return
            status = wave.advance(max(work, wave.breadth), wave.level + left, other, question.layer)
            if status == tiled.MET:
                self.walk = _joined(outward, inward, wave.meeting_point)
                return
            if status == tiled.EXHAUSTED:
                self._waves, self.is_one_sided = [wave], wave is outward
                return
            wave, other, work = other, wave, min(work + work // 8, 1 << 21)

    def corners(self) -> NDArray[np.int64]:
        """Two corners of a rectangle that holds every square on which the outcome rests."""
        if self._queue:
            size, reached = 1, self._queue.table() >= 0
        else:
            size, reached = 8, np.logical_or.reduce([wave.reached() for wave in self._waves])
        ends = np.array([np.flatnonzero(reached.any(axis))[[0, -1]] for axis in (0, 1)]).T
        last = self._grid.width - 1, self._grid.height - 1
        return np.asarray(np.minimum(size * ends + [[0], [size - 1]], last))


def _joined(outward: Wave, inward: Wave, point: Point) -> Walk:
    def legs() -> list[Leg]:
        first, second = (w.depths.trace(point, w.level) for w in (outward, inward) if w.depths)
        return [Leg(np.concatenate([first, second[-2::-1]]))]

    return Walk(outward.level + inward.level, legs)
