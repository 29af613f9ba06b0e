"""One shortest walk, found by a wave from each end."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import corridor
from bitknight._engines.grid import Grid
from bitknight._engines.region import Region
from bitknight._engines.wave import Wave, flood, growing_work
from bitknight._kernels import frontier, tiles
from bitknight._values.square import Point, bit_of

_SMALL_BOARD = 2**20  # squares; setting up a search of all of them takes no time to speak of
_FIRST_MOVES = 32
_SHARE = 16  # a region is worth a try while the board is this many times larger


class Walk(NamedTuple):
    moves: int
    points: Callable[[], NDArray[np.int32]]  # its (file, rank) rows, if it was recorded


def shortest_walk(
    grid: Grid, start: Point, target: Point, k: int | None, *, record: bool
) -> Walk | None:
    """A shortest walk of one move or more to a free `target`.

    With `k`, the walk has the parity of k if the piece has a choice, and the search may give up
    after k moves. A large board is first searched in small regions round the two ends.
    """
    if grid.is_one_word:
        moves = frontier.distance_of_word(grid.free_word, 1 << bit_of(start), 1 << bit_of(target))
        walk = Walk(moves, lambda: flood(grid, start).trace(target, moves))
        return walk if moves < 64 else None
    grid.require_floodable()
    parity = None if k is None or grid.alternates else k % 2
    most = corridor.NEVER if k is None else k
    if not grid.is_in_range(start, target, most):
        return None
    area = grid.width * grid.height
    moves = _FIRST_MOVES + 2 * max(abs(start[0] - target[0]), abs(start[1] - target[1]))
    while area > _SMALL_BOARD:
        region = Region(grid, moves, start, target)
        if _SHARE * region.width * region.height > area:
            break
        ends = region.local(start), region.local(target)
        found = _meet(region.grid, *ends, parity, min(moves, most), record)
        if found and found.moves <= moves:
            return _moved(found, region.corner)
        if most <= moves or moves > area:
            return None
        moves *= 4
    return _meet(grid, start, target, parity, most, record)


def _moved(walk: Walk, corner: Point) -> Walk:
    return Walk(walk.moves, lambda: walk.points() + np.array(corner, np.int32))


def _meet(
    grid: Grid, start: Point, target: Point, parity: int | None, most: int, record: bool
) -> Walk | None:
    """When the waves touch, they were apart one level ago. So their levels add up to the length."""
    layers = 1 if parity is None else 2
    outward = Wave(grid, [start], layers, record=record)
    inward = Wave(grid, [target], layers, record=record, backward=True)
    # The outward wave goes first: a blocked start is a square that the inward one never enters.
    wave, other = outward, inward
    work = growing_work()
    while (left := most - outward.level - inward.level) > 0:
        if min(wave.thinness, other.thinness, left) > wave.patience:
            return _by_queue(grid, start, target, most)
        status = wave.advance(max(next(work), wave.breadth), wave.level + left, other, parity or 0)
        if status == tiles.MET:
            return _joined(outward, inward, wave.meeting_point)
        if status == tiles.EXHAUSTED:
            break
        wave, other = other, wave
    return None


def _joined(outward: Wave, inward: Wave, point: Point) -> Walk:
    def points() -> NDArray[np.int32]:
        first, second = (w.depths.trace(point, w.level) for w in (outward, inward) if w.depths)
        return np.concatenate([first, second[-2::-1]])

    return Walk(outward.level + inward.level, points)


def _by_queue(grid: Grid, start: Point, target: Point, most: int) -> Walk | None:
    depths = corridor.flood(grid, start, until=[target], last_level=most)
    moves = depths.level(target)
    return None if moves is None else Walk(moves, lambda: depths.trace(target, moves))
