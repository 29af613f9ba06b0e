"""`cheapest_costs` and `cheapest_path`. The folder's docstring has the method."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._costs import dijkstra_kernel, radix_heap_kernel
from bitknight._engines.grids.grid import Grid
from bitknight._engines.searches.trace_kernel import Beeline
from bitknight._values import checks, columns
from bitknight._values.bool_squares import rows_of
from bitknight._values.errors import show
from bitknight._values.legs import Leg
from bitknight._values.limits import INFINITY
from bitknight._values.public import public
from bitknight._values.square import Point, Square, SquareLike, locate_all
from bitknight._values.work import spans

_Costs: TypeAlias = ArrayLike | Sequence[Sequence[Any]]

_MAX_COST = 2**31 - 1
_STEPS_PER_CALL = 1 << 18
_EXTRA_ENTRIES = 256  # the heap doubles when it is full, and gains this many more


@public
def cheapest_costs(
    board: Board,
    start: SquareLike,
    costs: _Costs,
    *,
    more_starts: Iterable[SquareLike] | Square = (),
    limit: SupportsIndex | None = None,
) -> NDArray[np.int64]:
    """The least total cost of getting to each square from any start, or -1, as `[rank, file]`.

    `costs` is a `[rank, file]` table of whole numbers from 0 to 2**31 - 1, each paid on landing. A
    start costs nothing, and a blocked square may hold anything. Time is linear in the area. A total
    above `limit` is -1, and the search stops there.

    >>> bk.cheapest_costs(bk.Board(3, 1, piece=bk.WAZIR), "a1", [[9, 2, 5]]).tolist()
    [[0, 2, 7]]
    >>> bk.cheapest_costs(bk.Board(3, 1, piece=bk.WAZIR), "a1", [[9, 2, 5]], limit=6).tolist()
    [[0, 2, -1]]
    """
    origin = checked_start(board, start)
    others = locate_all(more_starts, board.width, board.height, "more_starts")
    starts = np.concatenate([[origin], rows_of(others)])
    limit = INFINITY if limit is None else min(checks.integer(limit, "limit", 0), INFINITY)
    totals: NDArray[np.int64] = _search(board._grid, starts, costs, limit=limit).totals
    return totals.reshape(board.height, board.width)


@public
def cheapest_path(
    board: Board, start: SquareLike, target: SquareLike, costs: _Costs
) -> Route | None:
    """A route of the least total cost and then the fewest moves, or None. See `cheapest_costs`.

    >>> bk.cheapest_path(bk.Board(2, piece=bk.WAZIR), "a1", "b2", [[0, 7], [1, 1]])
    <Route a1 a2 b2, 2 moves>
    """
    origin = checked_start(board, start)
    end = board._locate(target, "target")
    grid = board._grid
    search = _search(grid, [origin], costs, target=_index(grid, end))
    length = int(search.lengths[_index(grid, end)])
    if length == 0:
        return None

    points = np.empty((length, 2), np.int64)
    points[-1] = end
    line = Beeline(*origin, *end)
    for first, last in reversed(list(spans(0, length - 1, _squares_per_call(grid)))):
        dijkstra_kernel.trace(grid.rules, search, line, points, first, last)
    return Route._of(board, [Leg(points)])


def _search(
    grid: Grid,
    starts: ArrayLike,
    costs: _Costs,
    *,
    target: int = dijkstra_kernel.NO_TARGET,
    limit: int = INFINITY,
) -> dijkstra_kernel.Dijkstra:
    """Run until `target` is reached, or until no square within `limit` is left.

    `starts` has (file, rank) rows. One that is listed twice is merely expanded twice.
    """
    grid.require_floodable()
    files, ranks = np.asarray(starts, np.int64).T
    squares = ranks * grid.width + files
    has_target = target != dijkstra_kernel.NO_TARGET
    search = _new_search(grid, squares, _checked_costs(costs, grid), limit, has_target)
    heap = _new_heap(squares, has_target)
    unused = 0
    while not radix_heap_kernel.is_empty(heap) and not (has_target and search.lengths[target]):
        if unused < len(grid.steps):
            more = len(heap.entries) + _EXTRA_ENTRIES
            heap = _grown(heap, more)
            unused += more
        unused = dijkstra_kernel.advance(
            grid.rules, search, heap, target, unused, _squares_per_call(grid)
        )
    return search


def _new_search(
    grid: Grid, starts: NDArray[np.int64], costs: NDArray[Any], limit: int, has_target: bool
) -> dijkstra_kernel.Dijkstra:
    # With a target, `totals` is left uninitialised, so a short route touches little memory.
    totals = np.empty(costs.size, np.int64) if has_target else np.full(costs.size, -1, np.int64)
    lengths = np.zeros(costs.size if has_target else 0, np.int32)

    # `unvisited` has a border as wide as any step, so the kernel needs no bounds checks.
    border_files = max((abs(files) for files, _ in grid.steps), default=0)
    border_ranks = max((abs(ranks) for _, ranks in grid.steps), default=0) + 1
    rank_bytes = -(-(grid.width + border_files) // 8)
    unvisited = np.zeros((grid.height + 2 * border_ranks, rank_bytes), np.uint8)
    grid.write_free_bits(unvisited[border_ranks:-border_ranks])

    ranks, files = np.divmod(starts, grid.width)
    bits = (1 << (files & 7)).astype(np.uint8)
    np.bitwise_and.at(unvisited, (border_ranks + ranks, files >> 3), ~bits)
    totals[starts] = 0
    if has_target:
        lengths[starts] = 1

    raw_costs = costs.reshape(-1).view(np.uint8)
    raw_costs.flags.writeable = False  # this affects only the view, not the caller's array
    rank_bits = 8 * rank_bytes
    return dijkstra_kernel.Dijkstra(
        costs=raw_costs,
        cost_bytes=costs.itemsize,
        limit=limit,
        unvisited=unvisited.reshape(-1),
        first_bit=border_ranks * rank_bits,
        rank_bits=rank_bits,
        step_bits=np.array([ranks * rank_bits + files for files, ranks in grid.steps], np.int64),
        totals=totals,
        lengths=lengths,
    )


def _new_heap(squares: NDArray[np.int64], counts_moves: bool) -> radix_heap_kernel.Heap:
    """A full heap of these squares. Their keys are 0, so they are all in the first bucket."""
    entries = np.zeros((len(squares) + 1, 4), np.int64)
    entries[1:, radix_heap_kernel.SQUARE] = squares
    entries[1:, radix_heap_kernel.NEXT] = np.arange(len(squares), dtype=np.int64)
    heads = np.zeros(radix_heap_kernel.BUCKETS, np.int32)
    heads[0] = len(squares)
    occupied = np.zeros(radix_heap_kernel.PLACES + 1, np.uint64)
    occupied[0] = occupied[radix_heap_kernel.PLACES] = 1
    return radix_heap_kernel.Heap(
        entries, heads, occupied, radix_heap_kernel.MOVE_PLACES if counts_moves else 0
    )


def _grown(heap: radix_heap_kernel.Heap, more: int) -> radix_heap_kernel.Heap:
    """The same heap, with more entries at the front of the list of unused ones."""
    size = len(heap.entries)
    entries = np.empty((size + more, 4), np.int64)
    entries[:size] = heap.entries
    following = entries[:, radix_heap_kernel.NEXT]
    following[size:-1] = np.arange(size + 1, size + more, dtype=np.int64)
    following[-1] = following[0]
    following[0] = size
    return heap._replace(entries=entries)


def _index(grid: Grid, point: Point) -> int:
    return point[1] * grid.width + point[0]


def _squares_per_call(grid: Grid) -> int:
    return max(1, _STEPS_PER_CALL // (len(grid.steps) + 1))


def _checked_costs(costs: Any, grid: Grid) -> NDArray[np.unsignedinteger[Any]]:
    """A contiguous, little-endian table. It is the caller's own memory where that will do.

    The cost of a blocked square is never paid, so it is not checked.
    """
    table = _as_table(costs, (grid.height, grid.width))
    if np.ma.is_masked(table) or not _are_valid_integers(table):
        table = _whole_numbers(table, grid)
    table = np.ascontiguousarray(table, table.dtype.newbyteorder("<"))
    return table.view(f"<u{table.itemsize}")


def _as_table(costs: Any, shape: tuple[int, int]) -> NDArray[Any]:
    table: NDArray[Any]
    if columns.is_array(costs):
        table = np.asanyarray(costs)
    elif _are_like_arrays(costs):
        table = np.ma.stack(costs)
    else:
        table = np.array(costs, object)  # left to guess, NumPy would make [1, "x"] two strings
    if table.shape != shape:
        is_ragged = table.ndim == 1 and any(hasattr(row, "__len__") for row in table[:9])
        found = "rows of different lengths" if is_ragged else table.shape
        raise ValueError(f"costs must have the shape (height, width), {shape}; got {found}")
    return table


def _are_like_arrays(rows: Any) -> bool:
    """Whether this is a list of arrays of one shape and dtype."""
    if not isinstance(rows, list | tuple) or not all(isinstance(row, np.ndarray) for row in rows):
        return False
    return len({(row.shape, row.dtype) for row in rows}) == 1


def _are_valid_integers(table: NDArray[Any]) -> bool:
    """Whether all items are valid integer costs. An unsigned view catches negatives too."""
    if table.dtype.kind not in "iu":
        return False
    unsigned = np.asarray(table).view(table.dtype.str.replace("i", "u"))
    return int(unsigned.max()) <= min(_MAX_COST, np.iinfo(table.dtype).max)


def _whole_numbers(table: NDArray[Any], grid: Grid) -> NDArray[np.int32]:
    if table.dtype.kind not in "iufO":
        raise TypeError(f"costs must hold integers, got an array of {table.dtype}")
    is_free = ~grid.blocked(0, 0, grid.width, grid.height)
    if np.ma.is_masked(table) and (np.ma.getmask(table) & is_free).any():
        raise ValueError("costs has masked entries on free squares; fill them, or block them")
    table = np.asarray(table)
    if table.dtype.kind == "O":
        table = np.where(is_free, table, 0)
        costs = [_cost_at(table, index) for index in range(table.size)]
        return np.array(costs, np.int32).reshape(table.shape)

    with np.errstate(invalid="ignore"):
        whole = table.astype(np.int32)
    is_wrong = ((whole != table) | (whole < 0)) & is_free
    if is_wrong.any():
        _cost_at(table, int(is_wrong.argmax()))  # this raises the error for that square
    return whole


def _cost_at(table: NDArray[Any], index: int) -> int:
    """One checked cost. An error names its square, which exposes a table given upside down."""
    try:
        return _cost(table.item(index))
    except (TypeError, ValueError) as error:
        rank, file = divmod(index, table.shape[1])
        raise type(error)(f"costs[{rank}][{file}], for {Square(file, rank)}: {error}") from None


def _cost(value: Any) -> int:
    if type(value) is int and 0 <= value <= _MAX_COST:
        return value
    if isinstance(value, float | np.floating):
        if not float(value).is_integer():
            advice = "scale and round the costs" if np.isfinite(value) else "block that square"
            raise TypeError(f"a cost must be an integer, got {value} on a free square; {advice}")
        value = int(value)
    cost = checks.integer(value, "a cost")
    if not 0 <= cost <= _MAX_COST:
        raise ValueError(f"a cost must be from 0 to 2**31 - 1, got {show(cost)} on a free square")
    return cost
