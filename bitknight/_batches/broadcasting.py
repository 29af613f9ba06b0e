"""Running a kernel over the broadcast shape of its columns, a block of rows at a time.

With `workers=`, the blocks are shared among threads that live for one call, so that a later fork
inherits none.
"""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bitknight._values import checks
from bitknight._values.columns import SIGNED_WORD, WORD, common_shape, refuse_negatives
from bitknight._values.errors import show

# Rows in one kernel call. These bound the wait after Ctrl-C, and the size of any copy.
_ROWS_PER_CALL = 1 << 19
_COPIED_ROWS_PER_CALL = 1 << 16  # if an array is strided, or an input is not of 64 bits
_SHARED_ROWS_PER_CALL = 1 << 17  # if there are several threads, so that each has work

_FEW_ROWS = 2048
_ROWS_PER_BOARD = 4  # with fewer rows a board, `by_board` is no faster than a search for each

_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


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

    A kernel returns True if a k had its top bit set, so might be negative. `for_many` replaces it
    unless the rows are few. `by_board` replaces it if the first two columns, which make a board,
    are broadcast to several rows; it gets each board once, and the other columns board by board.

    `for_many` takes the kernel's place unless the rows are few. `by_board` does if the first two
    columns, which make a board, are broadcast to several rows. It gets each board once, and the
    other columns board by board.
    """
    if out is None and type(workers) is int and workers == 1:
        small = _run_if_small(kernel, columns, dtype, row_shape)
        if small is not None:
            return small

    thread_count = _thread_count(workers)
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
    _share(solve, list(_blocks(shape, rows)), thread_count)
    return out


def _run_if_small(
    kernel: Callable[..., bool | None],
    columns: dict[str, NDArray[Any]],
    dtype: DTypeLike,
    row_shape: tuple[int, ...],
) -> NDArray[Any] | None:
    """The fast path for scalars and small arrays of one shape. None if it does not apply."""
    shape: tuple[int, ...] = ()
    parts = []
    for column in columns.values():
        if (own := column.shape) != shape and own:
            if shape or not 0 < column.size <= _FEW_ROWS:
                return None
            shape = own
        is_flat = len(own) == 1 and column.dtype is WORD and column.flags.carray
        parts.append(column if is_flat else _flat(column))
    out = np.empty(shape + row_shape, dtype)
    parts.append((out if out.ndim == 1 else out.ravel()).view(_UNSIGNED[out.itemsize]))
    if kernel(*parts):
        refuse_negatives(columns)
    return out


def _board_shape(
    free: NDArray[Any], starts: NDArray[Any], shape: tuple[int, ...]
) -> tuple[int, ...]:
    """`shape`, with 1 for the last axes over which the board is constant. () if they are short."""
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
            refuse_negatives(columns)  # check before the kernel overwrites the input
        inputs.append(column.copy() if overlaps and column is not out else column)
    return inputs


def _broadcast(column: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Broadcast a column to `shape`, unless it is one value, which the kernels share."""
    return column if column.size == 1 or column.shape == shape else np.broadcast_to(column, shape)


def _in_full(column: NDArray[Any], shape: tuple[int, ...], out: NDArray[Any]) -> NDArray[Any]:
    """A column with a value for every row, never `out` itself, as a `by_board` kernel needs."""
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


def _flat(part: NDArray[Any]) -> NDArray[np.uint64]:
    """Contiguous, aligned words, copied only if `part` is not that already."""
    if part.dtype is not WORD:
        part = part.view(WORD) if part.dtype == SIGNED_WORD else part.astype(WORD, "C", copy=False)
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


def _thread_count(workers: int) -> int:
    """The number of threads for a `workers=` argument: at most one a core."""
    workers = checks.integer(workers, "workers")
    if workers < 1 and workers != -1:
        raise ValueError(f"workers must be at least 1, or -1 for all cores; got {show(workers)}")
    if workers == 1:
        return 1
    return _cores() if workers == -1 else min(workers, _cores())


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _share(solve: Callable[[Any], None], blocks: Sequence[Any], threads: int) -> None:
    """Solve every block, on this thread and others. All have stopped when this exits."""
    waiting = iter(blocks)

    def work() -> None:
        try:
            for block in waiting:
                solve(block)
        finally:
            list(waiting)  # after an error or Ctrl-C, the others stop at the end of their block

    others = min(threads, len(blocks)) - 1
    if others == 0:
        return work()
    with ThreadPoolExecutor(others) as pool:
        outcomes = [pool.submit(work) for _ in range(others)]
        work()
    for outcome in outcomes:
        outcome.result()
