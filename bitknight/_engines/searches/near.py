"""The near search: BFS in a small window round the start, in one kernel call."""

import struct
from itertools import starmap

import numpy as np

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.searches import near_kernel
from bitknight._engines.searches.distances import DenseMap
from bitknight._engines.searches.query import UNSETTLED, Attempt, Walk
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point, Window

_SIDE = near_kernel.MAX_SIDE
_NO_DEPTHS = bytearray()
_pack = struct.Struct("<qq").pack


def search(grid: Grid, start: Point, targets: Points, k: int | None, trace: bool) -> Attempt:
    """BFS in a window round the start. It is UNSETTLED once a walk could leave the window."""
    geometry = grid.geometry
    if not geometry.piece_code:
        return UNSETTLED
    parities = 1 if k is None or geometry.alternates else 2
    depths = bytearray(b"\xff") * (parities * _SIDE * _SIDE) if trace else _NO_DEPTHS
    walls = grid.walls
    file, rank = start
    moves = near_kernel.search(
        grid.width,
        grid.height,
        walls.packed,
        walls.sparse,
        walls.recent,
        geometry.piece_code,
        file,
        rank,
        _pack(*targets[0]) if len(targets) == 1 else b"".join(starmap(_pack, targets)),
        _SIDE,
        parities,
        INFINITY if k is None else k,
        depths,
    )
    if moves < 0:
        return None if moves == near_kernel.NO_ROUTE else UNSETTLED
    if not trace:
        return Walk(moves, [])
    return _distance_map(grid, start, depths).walk_to([start], targets, moves % parities, trace)


def _distance_map(grid: Grid, start: Point, depths: bytearray) -> DenseMap:
    left = near_kernel.window_start(start[0], grid.width, _SIDE)
    low = near_kernel.window_start(start[1], grid.height, _SIDE)
    rows = np.frombuffer(depths, np.int8).reshape(-1, _SIDE).astype(np.int32)
    rows[start[1] - low, start[0] - left] = 0
    return DenseMap(grid, rows, Window(left, low, _SIDE, _SIDE))
