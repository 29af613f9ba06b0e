"""Array arguments: checking them, and running a row kernel over their broadcast shape."""

import _thread
import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from queue import SimpleQueue
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bitknight import _checks
from bitknight._errors import show

# Rows in one kernel call. This bounds the copies of strided input, and the wait after Ctrl-C.
_WORK = 1 << 16


def masks(value: Any, name: str, *, signed: bool = False) -> NDArray[np.uint64]:
    """One mask, a list of masks or a uint64 array, as an array."""
    if not is_array(value):
        return _from_python(value, name, partial(_checks.mask, name=name, signed=signed), np.uint64)
    array = _as_array(value, name)
    if (array.dtype.kind, array.dtype.itemsize) != ("u", 8):
        raise TypeError(
            f"{name} must be a uint64 array of masks, got {array.dtype}; use batch.masks(...) "
            "if it holds square numbers, or .view(np.uint64) if it holds signed 64-bit masks"
        )
    return array


def integers(value: Any, name: str, check: Callable[[Any], int]) -> NDArray[Any]:
    """An array of any integer type as it is, or Python integers that `check` fits into int64."""
    if not is_array(value):
        return _from_python(value, name, check, np.int64)
    array = _as_array(value, name)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, got an array of {array.dtype}")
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
    shape: list[int] = []
    items = [value]
    while items and isinstance(items[0], list | tuple | range):
        length = len(items[0])
        if len(shape) == 32 or any(
            not isinstance(item, list | tuple | range) or len(item) != length for item in items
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
) -> NDArray[Any]:
    """Fill `out` with the kernel's result, of `row_shape`, for every row of `columns`."""
    shape = common_shape(columns)
    threads = _thread_count(workers)
    inputs = list(columns.values())
    if out is None:
        out = np.empty(shape + row_shape, dtype)
    else:
        _check_out(out, shape + row_shape, np.dtype(dtype))
        inputs = [column.copy() if _clobbers(out, column) else column for column in inputs]
    if out.size == 0:
        return out
    inputs = [c if c.size == 1 or c.shape == shape else np.broadcast_to(c, shape) for c in inputs]
    result = np.asarray(out)

    def solve(block: tuple[Any, ...]) -> None:
        parts = [_flat(c if c.size == 1 else c[block]) for c in inputs]
        target = result[block]
        direct = target.flags.c_contiguous and target.flags.aligned
        buffer = target if direct else np.empty(target.shape, dtype)
        has_top_bit = kernel(*parts, buffer.reshape(-1).view(f"u{buffer.itemsize}"))
        if has_top_bit and columns["k"].dtype.kind == "i":
            _checks.integer(columns["k"].min(), "k", 0)
        if not direct:
            target[...] = buffer

    _share(solve, deque(_blocks(shape, _WORK // (8 if row_shape else 1))), threads)
    return out


def _thread_count(workers: int) -> int:
    workers = _checks.integer(workers, "workers")
    if workers == 1:
        return 1
    if workers < 1 and workers != -1:
        raise ValueError(f"workers must be at least 1, or -1 for all cores; got {show(workers)}")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(workers, cores or 1) if workers > 0 else cores or 1


def _check_out(out: NDArray[Any], shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
    _checks.instance(out, np.ndarray, "out")
    if out.dtype != dtype:
        raise TypeError(f"out must have dtype {dtype}, got {out.dtype}")
    if out.shape != shape:
        raise ValueError(f"out must have shape {shape}, got {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out must be writable, got a read-only array")


def _clobbers(out: NDArray[Any], column: NDArray[Any]) -> bool:
    """Whether writing a row could change an input row that is still to be read."""
    return out is not column and np.may_share_memory(out, column)


def _flat(part: NDArray[Any]) -> NDArray[np.uint64]:
    """Contiguous, aligned words, copied only if `part` is not that already."""
    if part.dtype == np.int64:
        part = part.view(np.uint64)
    part = np.ascontiguousarray(part, np.uint64).reshape(-1)
    return part if part.flags.aligned else part.copy()


def _blocks(shape: tuple[int, ...], limit: int) -> Iterator[tuple[Any, ...]]:
    """Indices that cut an array of `shape` into pieces of at most `limit` rows."""
    if math.prod(shape) <= limit:
        yield (...,)
    elif (inner := math.prod(shape[1:])) <= limit:
        step = limit // inner
        yield from ((slice(first, first + step),) for first in range(0, shape[0], step))
    else:
        yield from ((i, *rest) for i in range(shape[0]) for rest in _blocks(shape[1:], limit))


def _share(solve: Callable[[Any], None], blocks: deque[Any], threads: int) -> None:
    """Solve every block. The threads live for one call, so a later fork inherits none."""
    outcomes: SimpleQueue[BaseException | None] = SimpleQueue()

    def work() -> None:
        try:
            while (block := _next(blocks)) is not None:
                solve(block)
        except BaseException as error:
            blocks.clear()  # so that the others stop too, as after Ctrl-C
            outcomes.put(error)
        else:
            outcomes.put(None)

    threads = min(threads, len(blocks))
    for _ in range(threads - 1):
        _thread.start_new_thread(work, ())  # Thread.start would wait for the other core to wake
    work()
    for error in [outcomes.get() for _ in range(threads)]:
        if error:
            raise error


def _next(blocks: deque[Any]) -> Any:
    try:
        return blocks.popleft()
    except IndexError:
        return None
