"""The cheapest routes, where each square has a cost that is paid on landing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._engines.grid import Grid
from bitknight._kernels.bfs import dijkstra as kernels
from bitknight._values import checks, columns
from bitknight._values.errors import show
from bitknight._values.legs import Leg
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike

_WORK = 1 << 18  # steps tried in one kernel call


@public
def cheapest_costs(board: Board, start: SquareLike, costs: ArrayLike) -> NDArray[np.int64]:
    """The least total cost of getting to each square, or -1, as `[rank, file]`.

    `costs` is a `[rank, file]` array of integers from 0 to 2**31 - 1, each paid on landing. The
    start costs nothing. Time is the area times its logarithm.

    >>> bk.cheapest_costs(bk.Board(3, 1, piece=bk.WAZIR), "a1", [[9, 2, 5]]).tolist()
    [[0, 2, 7]]
    """
    origin = checked_start(board, start)
    totals: NDArray[np.int64] = _search(board._grid, origin, None, costs).totals
    return totals.reshape(board.height, board.width)


@public
def cheapest_path(
    board: Board, start: SquareLike, target: SquareLike, costs: ArrayLike
) -> Route | None:
    """A route of the least total cost and then the fewest moves, or None. See `cheapest_costs`.

    >>> bk.cheapest_path(bk.Board(2, piece=bk.WAZIR), "a1", "b2", [[0, 7], [1, 1]])
    <Route a1 a2 b2, 2 moves>
    """
    origin, (file, rank) = checked_start(board, start), board._locate(target, "target")
    grid = board._grid
    search = _search(grid, origin, rank * grid.width + file, costs)
    if search.totals[rank * grid.width + file] < 0:
        return None
    points = [(file, rank)]
    while (file, rank) != origin:
        files, ranks = grid.steps[search.steps[rank * grid.width + file]]
        file, rank = file - files, rank - ranks
        points.append((file, rank))
    return Route._along(board, [Leg(points[::-1])])


def _search(grid: Grid, start: Point, target: int | None, costs: ArrayLike) -> kernels.Search:
    grid.require_floodable()
    table = _checked(costs, (grid.height, grid.width))
    square = start[1] * grid.width + start[0]
    unseen = np.empty((grid.height, -(-grid.width // 8)), np.uint8)
    grid.write_free_bits(unseen)
    unseen[start[1], start[0] >> 3] &= 0xFF ^ 1 << (start[0] & 7)
    search = kernels.Search(
        costs=table,
        totals=np.full(table.size, -1, np.int64),
        steps=np.empty(table.size, np.uint8),
        unseen=unseen.reshape(-1),
        entries=np.array([[0, 0, 0, 0], [0, 0, square, 0]], np.int64),
        heap=np.array([1, 1], np.int32),
        tails=np.zeros((kernels.RUNS, 2), np.int64),
        move=int(target is not None),
    )
    search.totals[square] = spare = 0
    while search.heap[0] and (target is None or search.totals[target] < 0):
        if spare < len(grid.steps):
            search, spare = _longer(search, more := len(search.entries) + 256), spare + more
        spare = kernels.advance(grid.rules, search, spare, _WORK // (len(grid.steps) + 1))
    return search


def _longer(search: kernels.Search, more: int) -> kernels.Search:
    """With more unused entries at the head of their chain."""
    size = len(search.entries)
    entries = np.resize(search.entries, (size + more, 4))
    entries[size:, kernels.NEXT] = np.arange(size + 1, size + more + 1)
    entries[[0, -1], kernels.NEXT] = size, entries[0, kernels.NEXT]
    return search._replace(entries=entries, heap=np.resize(search.heap, size + more))


def _checked(costs: ArrayLike, shape: tuple[int, int]) -> NDArray[np.int32]:
    table = columns.integers(costs, "costs", _cost)
    if table.shape != shape:
        raise ValueError(f"costs must have the shape (height, width), {shape}; got {table.shape}")
    _cost(table.min())
    _cost(table.max())
    flat = np.require(table, np.int32, ["C", "A"]).reshape(-1)
    flat.flags.writeable = False  # of this view alone
    return flat


def _cost(value: Any) -> int:
    cost = checks.integer(value, "a cost")
    if not 0 <= cost < 2**31:
        raise ValueError(f"a cost must be from 0 to 2**31 - 1, got {show(cost)}")
    return cost
