"""The cheapest routes, where each square has a cost that is paid on landing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._engines.grid import Grid
from bitknight._kernels import costs as kernels
from bitknight._values import checks, columns
from bitknight._values.errors import show
from bitknight._values.legs import Leg
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike

_WORK = 1 << 16  # steps tried in one kernel call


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
    if search.totals[rank * grid.width + file] == kernels.UNSEEN:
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
    totals, heap = np.full(table.size, kernels.UNSEEN, np.int64), np.empty((4096, 2), np.int64)
    search = kernels.Search(totals, np.empty(table.size, np.uint8), heap)
    totals[square], heap[1], size = 0, (0, square), 1
    while size and (target is None or totals[target] == kernels.UNSEEN):
        if size + len(grid.steps) >= len(search.heap):
            search = search._replace(heap=np.concatenate([search.heap, np.empty_like(search.heap)]))
        size = kernels.advance(grid.rules, table, search, size, _WORK // (len(grid.steps) + 1))
    return search


def _checked(costs: ArrayLike, shape: tuple[int, int]) -> NDArray[np.int32]:
    table = columns.integers(costs, "costs", _cost)
    if table.shape != shape:
        raise ValueError(f"costs must have the shape (height, width), {shape}; got {table.shape}")
    _cost(table.min())
    _cost(table.max())
    return np.require(table, np.int32, ["C", "A"]).reshape(-1)


def _cost(value: Any) -> int:
    cost = checks.integer(value, "a cost")
    if not 0 <= cost < 2**31:
        raise ValueError(f"a cost must be from 0 to 2**31 - 1, got {show(cost)}")
    return cost
