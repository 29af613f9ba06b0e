"""One shortest walk, by a tiled BFS from each end."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid
from bitknight._engines.searches.distances import closest
from bitknight._engines.searches.query import Query, Walk
from bitknight._engines.searches.tiles import corridors
from bitknight._engines.searches.tiles.bfs import TiledBfs
from bitknight._engines.searches.trace_kernel import Beeline, straying
from bitknight._values.legs import Leg
from bitknight._values.square import Point

_FIRST_TURN = 64  # tiles; turns start small, so that a search which ends early wastes little
_MAX_TURN = 1 << 21


class Outcome(NamedTuple):
    """The walk, and the region searched, from which `windows` tells if it holds beyond a window."""

    walk: Walk | None
    corners: Callable[[], list[Point]]  # the bounding box of the squares that were searched
    is_forward_only: bool = False  # whether the answer depends only on the BFS from the start


def search(grid: Grid, query: Query) -> Outcome:
    """Alternate a BFS from each end. When they first meet, their depths sum to the distance."""
    parity = (query.parity or 0) % query.parities
    forward = TiledBfs(grid, [query.start], query.parities, stores_depths=query.trace)
    backward = TiledBfs(
        grid, query.targets, query.parities, stores_depths=query.trace, backward=True
    )
    threshold = corridors.threshold(grid, query.parities)

    # Forward goes first: a blocked start is a square that the backward BFS never enters.
    bfs, other = forward, backward
    work = _FIRST_TURN
    while (moves_left := query.max_moves - forward.depth - backward.depth) > 0:
        both_are_narrow = min(forward.narrow_score, backward.narrow_score) > threshold
        if both_are_narrow and moves_left > threshold:  # or a restart would not pay off
            return _by_queue(grid, query)
        turn = max(work, bfs.layer_size)
        if bfs.run(bfs.depth + moves_left, turn, other=other, parity=parity):
            walk = Walk(forward.depth + backward.depth, [])
            if query.trace:
                walk = _joined(query, forward, backward, bfs.meeting_points(other))
            return Outcome(walk, partial(_tile_corners, grid, forward, backward))
        if bfs.layer_size == 0:
            return Outcome(None, partial(_tile_corners, grid, bfs), bfs is forward)
        bfs, other = other, bfs
        work = min(work + 1 + work // 8, _MAX_TURN)
    return Outcome(None, partial(_tile_corners, grid, forward, backward))


def _by_queue(grid: Grid, query: Query) -> Outcome:
    distances = corridors.flood(grid, [query.start], query.max_moves, query.targets)
    walk = distances.walk_to([query.start], query.targets, 0, query.trace)
    return Outcome(walk, lambda: _corners(distances.table() >= 0), is_forward_only=True)


def _joined(query: Query, forward: TiledBfs, backward: TiledBfs, meetings: list[Point]) -> Walk:
    """The walk through the meeting square that is nearest the straight line."""
    assert forward.distances and backward.distances
    line = Beeline(*query.start, *closest(query.start, query.targets))
    middle = min(meetings, key=lambda point: (straying(line, *point), point[::-1]))
    head = forward.distances.trace(middle, forward.depth, line)
    tail = backward.distances.trace(middle, backward.depth, line)
    return Walk(forward.depth + backward.depth, [Leg(np.concatenate([head, tail[-2::-1]]))])


def _corners(cells: NDArray[np.bool_]) -> list[Point]:
    """The lowest and the highest (column, row) of the rectangle that holds the true cells."""
    columns = np.flatnonzero(cells.any(axis=0)).tolist()
    rows = np.flatnonzero(cells.any(axis=1)).tolist()
    return [(columns[0], rows[0]), (columns[-1], rows[-1])]


def _tile_corners(grid: Grid, *searches: TiledBfs) -> list[Point]:
    first, last = _corners(np.logical_or.reduce([bfs.touched_tiles() for bfs in searches]))
    highest = min(8 * last[0] + 7, grid.width - 1), min(8 * last[1] + 7, grid.height - 1)
    return [(8 * first[0], 8 * first[1]), highest]
