"""Checking a table of landing costs. What stands on a blocked square is never paid, or checked."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grid import Grid
from bitknight._values import checks, columns
from bitknight._values.errors import show
from bitknight._values.square import Square

_MAX_COST = 2**31 - 1


def checked_costs(costs: Any, grid: Grid) -> NDArray[np.unsignedinteger[Any]]:
    """A contiguous, little-endian table. It is the caller's own memory where that will do."""
    table = _as_table(costs, (grid.height, grid.width))
    if np.ma.is_masked(table) or not _are_valid_integers(table):
        table = _whole_numbers(_zeroed_on_walls(table, grid))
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
    """In one pass: read as unsigned, a negative number is greater than any that its type holds."""
    if table.dtype.kind not in "iu":
        return False
    unsigned = np.asarray(table).view(table.dtype.str.replace("i", "u"))
    return int(unsigned.max()) <= min(_MAX_COST, np.iinfo(table.dtype).max)


def _zeroed_on_walls(table: NDArray[Any], grid: Grid) -> NDArray[Any]:
    if table.dtype.kind not in "iufO":
        raise TypeError(f"costs must hold integers, got an array of {table.dtype}")
    blocked = grid.blocked(0, 0, grid.width, grid.height)
    if np.ma.is_masked(table) and (np.ma.getmask(table) & ~blocked).any():
        raise ValueError("costs has masked entries on free squares; fill them, or block them")
    return np.where(blocked, table.dtype.type(0), np.asarray(table))


def _whole_numbers(table: NDArray[Any]) -> NDArray[np.int32]:
    if table.dtype.kind == "O":
        costs = [_cost_at(table, index) for index in range(table.size)]
        return np.array(costs, np.int32).reshape(table.shape)
    _cost_at(table, int(table.argmin()))
    _cost_at(table, int(table.argmax()))
    whole = table.astype(np.int32)
    if table.dtype.kind == "f" and (fractions := np.flatnonzero(whole != table)).size:
        _cost_at(table, int(fractions[0]))
    return whole


def _cost_at(table: NDArray[Any], index: int) -> int:
    """An error names its square, which shows up a table whose rows were given top first."""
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
