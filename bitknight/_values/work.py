"""Doing work in bounded pieces, and doing it once."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


def spans(first: int, end: int, work: int) -> Iterator[tuple[int, int]]:
    """Cut a range into half-open pieces, as Python handles Ctrl-C only between kernel calls."""
    return ((at, min(at + work, end)) for at in range(first, end, work))


class lazy(Generic[_Value]):
    """`functools.cached_property`, less the lock that Python 3.11 holds for the whole class.

    A child forked while that lock is held would hang. Without it, two threads may compute a value.
    """

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__
        self.__wrapped__ = compute  # for `inspect.getsource`

    def __get__(self, instance: Any, owner: type | None = None) -> _Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value: _Value = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value
