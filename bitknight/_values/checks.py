"""Argument checks that the whole package shares."""

import operator
from typing import Any

from bitknight._values.errors import show
from bitknight._values.limits import INFINITY

ALL_SQUARES = 2**64 - 1


def is_integer(value: Any) -> bool:
    """Whether `value` is an integer or a 0-d integer array. A bool or a SquareSet is neither."""
    if hasattr(value, "__iter__"):
        is_scalar = getattr(value, "shape", None) == () and not getattr(value, "mask", False)
        return is_scalar and getattr(value.dtype, "kind", "") in ("i", "u")
    return _has_index(value)


def integer(value: Any, name: str, minimum: int | None = None) -> int:
    """`value` as a built-in int."""
    if type(value) is not int and not is_integer(value):
        raise TypeError(f"{name} must be an integer, got {_describe(value)}")
    number = operator.index(value)
    if minimum is not None and number < minimum:
        raise ValueError(f"{name} must be at least {minimum}, got {show(number)}")
    return number


def bounded(k: int, bound: int = INFINITY) -> int:
    """`k`, clamped to the even `bound` or to `bound + 1`, whichever has the parity of `k`.

    F(k) is unchanged if the frontiers have period 2 by `bound`. The default fits an int64.
    """
    return k if k < bound else bound + (k & 1)


def mask(value: Any, name: str, signed: bool = False) -> int:
    """`value` as a 64-bit set of squares. If `signed` it may be negative, as `~occupied` is."""
    if type(value) is int and 0 <= value <= ALL_SQUARES:
        return value
    if not _has_index(value) or bool(getattr(value, "shape", None)):
        raise TypeError(
            f"{name} must be a 64-bit mask, got {_describe(value)}; "
            'bitboard.mask("g1") makes one from squares, and board.to_mask() from a board; '
            "batch takes one array of many"
        )
    number = operator.index(value)
    if not (~ALL_SQUARES if signed else 0) <= number <= ALL_SQUARES:
        raise ValueError(f"{name} must be a mask from 0 to 2**64 - 1, got {show(number)}")
    return number & ALL_SQUARES


def flag(value: Any, name: str) -> bool:
    """`value` as a built-in bool, so that "no" or a square is not taken for True."""
    if not _is_bool(value):
        raise TypeError(f"{name} must be True or False, got {_describe(value)}")
    return bool(value)


def instance(value: object, kind: type, name: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, got {_describe(value)}")


def _is_bool(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy's too, without importing it


def _has_index(value: object) -> bool:
    return hasattr(value, "__index__") and not _is_bool(value)


def _describe(value: object) -> str:
    return f"{show(value)} ({type(value).__name__})"
