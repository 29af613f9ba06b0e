"""Checking array arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bitknight._values import checks
from bitknight._values.errors import show

_MAX_DIMENSIONS = 32  # as in NumPy 1
_NESTED = list, tuple, range

WORD = np.dtype(np.uint64)
SIGNED_WORD = np.dtype(np.int64)


def masks(value: Any, name: str, *, signed: bool = False) -> NDArray[np.uint64]:
    """One mask, a list of masks or a uint64 array, as an array."""
    if type(value) is np.ndarray and value.dtype is WORD:  # the usual case needs no more checks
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
        return "bitboard.mask makes a mask from squares, and board.to_mask() from a board"
    signed = ", or .view(np.uint64) if it holds signed 64-bit masks"
    return "use batch.masks(...) if it holds square numbers" + signed * (dtype == SIGNED_WORD)


def integers(value: Any, name: str, check: Callable[[Any], int]) -> NDArray[Any]:
    """An array of any integer type as it is, or Python integers that `check` fits into int64."""
    if not is_array(value):
        return _from_python(value, name, check, np.int64)
    array = _as_array(value, name)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, got an array of {array.dtype}")
    return array


def below(value: Any, name: str, end: int, extent: str) -> NDArray[Any]:
    """Integers from 0 up to, but not including, `end`. `extent` is for the error message."""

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
    """`k` as an array, for frontiers of period 2. The kernel checks an array for negatives."""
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
    """An array from nested lists, item by item, as NumPy would make [1, 2**63 + 1] float64."""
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


def refuse_negatives(columns: dict[str, NDArray[Any]]) -> None:
    for name, column in columns.items():
        if column.dtype.kind == "i":
            checks.integer(column.min(initial=0), name, 0)
