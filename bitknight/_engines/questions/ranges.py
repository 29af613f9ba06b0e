"""Sets of squares: those one move away, those within k moves, and the frontier after exactly k."""

import itertools
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import exact_k
from bitknight._engines.grids.geometry import Geometry
from bitknight._engines.grids.grid import Grid
from bitknight._engines.questions.lookups_kernel import stretches
from bitknight._engines.searches import bitboard, near_kernel, queue
from bitknight._engines.searches.bounds import window_for
from bitknight._engines.searches.periods import cycles
from bitknight._engines.searches.query import parity_count
from bitknight._engines.searches.tiles import bfs as tiled_bfs, windows
from bitknight._values import limits
from bitknight._values.checks import bounded
from bitknight._values.limits import INFINITY
from bitknight._values.square import KEPT_SIDE, Point, Square, bit_points, square_at
from bitknight._values.squares import squares_of
from bitknight._values.work import spans

_WORK = 1 << 16  # squares in one call of NumPy
_UNCOUNTED_NODES = 1 << 17  # past this many nodes, a BFS on tiles first counts the squares
_COUNTED_AREA = 6144**2  # half exceeds GRAPH_SQUARES, so a one-colour piece can be refused too


def moves(grid: Grid, point: Point) -> Iterable[Square]:
    if grid.is_bitboard:
        attacks, subsets = bitboard.MOVES[point]
        return subsets[grid.free_word & attacks]
    if not grid.geometry.piece_code:
        return map(square_at, grid.moves(point))
    file, rank = point
    steps = _steps_in(grid.geometry, _open_steps(grid, file, rank))
    return [square_at((file + x, rank + y)) for x, y in steps]


def _open_steps(grid: Grid, file: int, rank: int) -> int:
    walls = grid.walls
    code = grid.geometry.piece_code
    steps: int = near_kernel.open_steps(
        grid.width, grid.height, walls.packed, walls.sparse, walls.recent, code, file, rank
    )
    return steps


@lru_cache(maxsize=4096)
def _steps_in(geometry: Geometry, mask: int) -> list[Point]:
    return [step for bit, step in enumerate(geometry.steps) if mask >> bit & 1]


# Lists of squares from one start. Their cost is the area reached, not that of the board.


def within(grid: Grid, start: Point, k: int) -> Iterable[Square]:
    if grid.is_bitboard:
        return map(square_at, bit_points(bitboard.within(grid.free_word, [start], k)))
    return _in_order(grid, _bfs(grid, start, k, 1).points)


def frontier(grid: Grid, start: Point, k: int) -> Iterable[Square]:
    if grid.is_bitboard:
        return map(square_at, bit_points(bitboard.frontier(grid.free_word, [start], k)))
    if not grid.piece.is_reversible:
        return _in_order(grid, _stepped_frontier(grid, start, k))
    bfs = _bfs(grid, start, k, parity_count(grid, [start], k))
    can_bounce = bfs.depths >= exact_k.SURE_BOUNCE
    for node in np.flatnonzero(~can_bounce).tolist():
        can_bounce[node] = exact_k.bounce(grid, tuple(bfs.points[node].tolist())) is not None
    return _in_order(grid, bfs.points[stretches(bfs.depths, np.int64(bounded(k)), can_bounce)])


def _stepped_frontier(grid: Grid, start: Point, k: int) -> NDArray[np.int64]:
    frontiers = cycles.on_still_board(grid, [start], k, window_for(grid, k, [start]))
    string = frontiers.at(k)
    if int.from_bytes(string.data).bit_count() > limits.GRAPH_SQUARES:
        raise queue.too_many_squares()
    return frontiers.stepper.listed(string)


def _bfs(grid: Grid, start: Point, k: int, parities: int) -> queue.Bfs:
    """A queue BFS to depth `k`. A faster count on tiles refuses an oversized one early."""
    bfs = queue.Bfs(grid, [start], parities).run(k, _UNCOUNTED_NODES)
    if bfs.complete_depth >= min(k, INFINITY):
        return bfs
    window = window_for(grid, k, [start])
    if window.width * window.height > limits.GRAPH_SQUARES and tiled_bfs.can_tile(grid):
        at_least = windows.count_near(grid, start, k, _COUNTED_AREA)
        if at_least > limits.GRAPH_SQUARES + len(grid.steps):  # the queue's spare rows
            raise queue.too_many_squares()
    return bfs.run(k)


def _in_order(grid: Grid, points: NDArray[np.int64]) -> Iterator[Square]:
    points = points[np.lexsort(points.T)]
    if max(grid.width, grid.height) <= KEPT_SIDE:
        return map(square_at, zip(*points.T.tolist(), strict=True))
    parts = (points[first:last].T.tolist() for first, last in spans(0, len(points), _WORK))
    return itertools.chain.from_iterable(itertools.starmap(squares_of, parts))
