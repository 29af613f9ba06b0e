"""Array arguments: checking them, and running a row kernel over their broadcast shape."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bitknight._values import checks, threads
from bitknight._values.errors import show

# Rows in one kernel call. These bound the wait after Ctrl-C, and the size of any copy.
_ROWS_PER_CALL = 1 << 19
_COPIED_ROWS_PER_CALL = 1 << 16  # if an array is strided, or an input is not of 64 bits
_SHARED_ROWS_PER_CALL = 1 << 17  # if there are several threads, so that each has work

_FEW_ROWS = 2048
_ROWS_PER_BOARD = 4  # for fewer, a search for each row is as fast as a table for each board
_MAX_DIMENSIONS = 32  # as in NumPy 1
_NESTED = list, tuple, range

_WORD = np.dtype(np.uint64)
_SIGNED_WORD = np.dtype(np.int64)
_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


def masks(value: Any, name: str, *, signed: bool = False) -> NDArray[np.uint64]:
    """One mask, a list of masks or a uint64 array, as an array."""
    if type(value) is np.ndarray and value.dtype is _WORD:  # the usual case needs no more checks
        return value
    if not is_array(value):
        return _from_python(value, name, partial(checks.mask, name=name, signed=signed), np.uint64)
    array = _as_array(value, name)
    if (array.dtype.kind, array.dtype.itemsize) != ("u", 8):
        raise TypeError(
            f"{name} must be a uint64 array of masks, got {array.dtype}; {_advice(array.dtype)}"
        )
    return array


def _advice(dtype: np.dtype[Any]) -> str:
    """How to get masks from an array of another type."""
    if dtype.kind == "f":
        return "a float cannot hold 64 bits, so make or read the column again, as uint64"
    if dtype.kind == "O":
        return "if it holds Python integers, pass .tolist()"
    if dtype.kind not in "iu":
        return "bitboard.mask makes a mask from squares"
    signed = ", or .view(np.uint64) if it holds signed 64-bit masks"
    return "use batch.masks(...) if it holds square numbers" + signed * (dtype == _SIGNED_WORD)


def integers(value: Any, name: str, check: Callable[[Any], int]) -> NDArray[Any]:
    """An array of any integer type as it is, or Python integers that `check` fits into int64."""
    if not is_array(value):
        return _from_python(value, name, check, np.int64)
    array = _as_array(value, name)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, got an array of {array.dtype}")
    return array


def below(value: Any, name: str, end: int, extent: str) -> NDArray[Any]:
    """Integers from 0 up to, but not including, `end`. `extent` says what sets that."""

    def check(item: Any) -> int:
        number = checks.integer(item, f"each of {name}")
        if not 0 <= number < end:
            raise ValueError(f"{name} must be from 0 to {end - 1} {extent}, got {show(number)}")
        return number

    array = integers(value, name, check)
    if array.size:
        check(array.min())
        check(array.max())
    return array


def move_counts(k: Any) -> NDArray[Any]:
    """`k` as an array, for frontiers that alternate. `run` refuses a negative one."""
    if type(k) is np.ndarray and k.dtype.kind in "iu":  # the usual case needs no more checks
        return k
    return integers(k, "k", _move_count)


def _move_count(k: Any) -> int:
    return checks.bounded(checks.integer(k, "k", 0))


def bool_array(value: Any, name: str, axes: str) -> NDArray[np.bool_]:
    """`value` as an array with these axes, none of them empty."""
    parts = value if isinstance(value, list | tuple) else [value]
    if any(map(np.ma.is_masked, parts)):
        raise ValueError(
            f"{name} has masked entries; say what they are, with .filled(True) or .filled(False)"
        )
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be an array {axes}, but its rows differ in length") from None
    ndim = len(axes.split())
    if array.ndim != ndim or array.size == 0:
        found = f"shape {array.shape}" if array.ndim else show(value)
        raise ValueError(f"{name} must be an array in {ndim}-D: {axes} with squares, got {found}")
    if array.dtype != np.bool_:
        raise TypeError(
            f"{name} must be a bool array, got {array.dtype}; sources differ on what 1 means, "
            "so say which: array == 1, or array == 0"
        )
    return array


def is_array(value: object) -> bool:
    return hasattr(value, "__array__") and not isinstance(value, np.generic)


def _as_array(value: Any, name: str) -> NDArray[Any]:
    if hasattr(value, "filled") and np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries; fill or drop them first")
    return np.asarray(value)


def _from_python(
    value: Any, name: str, check: Callable[[Any], int], dtype: DTypeLike
) -> NDArray[Any]:
    """Nested lists, item by item: left to guess, NumPy would make [1, 2**63 + 1] float64."""
    if not isinstance(value, _NESTED):
        return np.array(check(value), dtype)
    shape: list[int] = []
    items: list[Any] = [value]
    while items and isinstance(items[0], _NESTED):
        length = len(items[0])
        if len(shape) == _MAX_DIMENSIONS or any(
            not isinstance(item, _NESTED) or len(item) != length for item in items
        ):
            raise ValueError(f"{name} must be a rectangular list, got {show(value)}")
        shape.append(length)
        items = [inner for item in items for inner in item]
    return np.array([check(item) for item in items], dtype).reshape(shape)


def common_shape(columns: dict[str, NDArray[Any]]) -> tuple[int, ...]:
    try:
        return np.broadcast(*columns.values()).shape
    except ValueError:
        shapes = ", ".join(f"{name} {column.shape}" for name, column in columns.items())
        raise ValueError(f"these shapes do not broadcast together: {shapes}") from None


def run(
    kernel: Callable[..., bool | None],
    columns: dict[str, NDArray[Any]],
    dtype: DTypeLike,
    out: NDArray[Any] | None,
    workers: int,
    row_shape: tuple[int, ...] = (),
    for_many: Callable[..., bool | None] | None = None,
    by_board: Callable[..., bool] | None = None,
) -> NDArray[Any]:
    """Fill `out` with the kernel's result, of `row_shape`, for every row of `columns`.

    A kernel returns True if it met a count that would be negative as a signed number.

    `for_many` takes the kernel's place unless the rows are few. `by_board` does if the first two
    columns, which make a board, are broadcast to several rows. It gets each board once, and the
    other columns board by board.
    """
    if out is None and type(workers) is int and workers == 1:
        small = _run_if_small(kernel, columns, dtype, row_shape)
        if small is not None:
            return small

    thread_count = threads.count(workers)
    shape = common_shape(columns)
    if out is None:
        out = np.empty(shape + row_shape, dtype)
        inputs = list(columns.values())
    else:
        _check_out(out, shape + row_shape, np.dtype(dtype))
        inputs = _safe_from(out, columns)
    if out.size == 0:
        return out
    result = np.asarray(out)
    if by_board and (board_shape := _board_shape(inputs[0], inputs[1], shape)):
        kernel = by_board
        boards = [_broadcast(column, board_shape) for column in inputs[:2]]
        inputs = boards + [_in_full(column, shape, out) for column in inputs[2:]]
    else:
        kernel = for_many or kernel
        inputs = [_broadcast(column, shape) for column in inputs]

    def solve(block: tuple[Any, ...]) -> None:
        parts = [_flat(_part(column, block)) for column in inputs]
        target = result[(*block, ...)]
        is_direct = target.flags.c_contiguous and target.flags.aligned
        buffer = target if is_direct else np.empty(target.shape, dtype)
        if kernel(*parts, buffer.ravel().view(_UNSIGNED[buffer.itemsize])):
            refuse_negatives(columns)
        if not is_direct:
            target[...] = buffer

    rows = _rows_per_call(inputs, result, thread_count, row_shape)
    threads.share(solve, list(_blocks(shape, rows)), thread_count)
    return out


def _run_if_small(
    kernel: Callable[..., bool | None],
    columns: dict[str, NDArray[Any]],
    dtype: DTypeLike,
    row_shape: tuple[int, ...],
) -> NDArray[Any] | None:
    """For scalars and arrays of one shape, with so few rows that planning would outlast solving."""
    shape: tuple[int, ...] = ()
    parts = []
    for column in columns.values():
        if (own := column.shape) != shape and own:
            if shape or not 0 < column.size <= _FEW_ROWS:
                return None
            shape = own
        is_flat = len(own) == 1 and column.dtype is _WORD and column.flags.carray
        parts.append(column if is_flat else _flat(column))
    out = np.empty(shape + row_shape, dtype)
    parts.append((out if out.ndim == 1 else out.ravel()).view(_UNSIGNED[out.itemsize]))
    if kernel(*parts):
        refuse_negatives(columns)
    return out


def _board_shape(
    free: NDArray[Any], starts: NDArray[Any], shape: tuple[int, ...]
) -> tuple[int, ...]:
    """`shape` with 1 for its last axes, along which the board is the same; or () if too few."""
    boards = np.broadcast(free, starts).shape
    boards = (1,) * (len(shape) - len(boards)) + boards
    axis = len(shape)
    while axis and boards[axis - 1] == 1:
        axis -= 1
    return shape[:axis] + boards[axis:] if math.prod(shape[axis:]) >= _ROWS_PER_BOARD else ()


def _part(column: NDArray[Any], block: tuple[slice, ...]) -> NDArray[Any]:
    """A block of a column. An axis of length 1 serves every block."""
    cuts: Iterator[Any] = (
        cut if size > 1 else slice(None) for cut, size in zip(block, column.shape, strict=False)
    )
    return column[(*cuts, ...)]


def _safe_from(out: NDArray[Any], columns: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
    """The columns, with a copy of any that overlaps `out`.

    One that is `out` itself needs no copy, as a row is read before it is written.
    """
    inputs = []
    for column in columns.values():
        overlaps = np.may_share_memory(out, column)
        if overlaps:
            refuse_negatives(columns)  # now, while an error leaves the input whole
        inputs.append(column.copy() if overlaps and column is not out else column)
    return inputs


def _broadcast(column: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """A single value stays one, as the kernels share it among the rows."""
    return column if column.size == 1 or column.shape == shape else np.broadcast_to(column, shape)


def _in_full(column: NDArray[Any], shape: tuple[int, ...], out: NDArray[Any]) -> NDArray[Any]:
    """For a `by_board` kernel. It shares no value, and may read a row that it has written."""
    if column is out:
        return column.copy()
    return column if column.shape == shape else np.broadcast_to(column, shape)


def _rows_per_call(
    inputs: list[NDArray[Any]], out: NDArray[Any], thread_count: int, row_shape: tuple[int, ...]
) -> int:
    are_words = all(column.itemsize == 8 and column.dtype.isnative for column in inputs)
    is_direct = all(array.flags.c_contiguous and array.flags.aligned for array in [*inputs, out])
    if are_words and is_direct:
        return _ROWS_PER_CALL if thread_count == 1 else _SHARED_ROWS_PER_CALL
    return max(1, _COPIED_ROWS_PER_CALL // 8) if row_shape else _COPIED_ROWS_PER_CALL


def _check_out(out: NDArray[Any], shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
    checks.instance(out, np.ndarray, "out")
    if out.dtype != dtype:
        raise TypeError(f"out must have dtype {dtype}, got {out.dtype}")
    if out.shape != shape:
        raise ValueError(f"out must have shape {shape}, got {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out must be writable, got a read-only array")


def refuse_negatives(columns: dict[str, NDArray[Any]]) -> None:
    for name, column in columns.items():
        if column.dtype.kind == "i":
            checks.integer(column.min(initial=0), name, 0)


def _flat(part: NDArray[Any]) -> NDArray[np.uint64]:
    """Contiguous, aligned words, copied only if `part` is not that already."""
    if part.dtype is not _WORD:
        part = (
            part.view(_WORD) if part.dtype == _SIGNED_WORD else part.astype(_WORD, "C", copy=False)
        )
    return part.ravel() if part.flags.aligned else part.flatten()


def _blocks(shape: tuple[int, ...], limit: int) -> Iterator[tuple[slice, ...]]:
    """Cuts of the first axes, which divide `shape` into pieces of at most `limit` rows."""
    if math.prod(shape) <= limit:
        yield ()
        return
    step = max(1, limit // math.prod(shape[1:]))
    for first in range(0, shape[0], step):
        for rest in _blocks(shape[1:], limit):
            yield slice(first, first + step), *rest
