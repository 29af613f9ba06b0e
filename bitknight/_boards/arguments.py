"""Reading the arguments of Board's methods: sides, starts, and sets of squares."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

from bitknight._values import checks, limits
from bitknight._values.bool_squares import distinct, is_bool_array
from bitknight._values.errors import LimitError, show
from bitknight._values.square import (
    Locator,
    Point,
    advice_on_several,
    locate_all,
    refuse_list,
)


def side(value: SupportsIndex, name: str) -> int:
    if type(value) is int and 0 < value <= limits.SIDE:
        return value
    if isinstance(value, list) or getattr(value, "ndim", 0) == 2:
        raise TypeError(
            f"{name} must be an integer; a board comes from a bool array with Board.from_array, "
            "and from text with parse_diagram"
        )
    number = checks.integer(value, name, 1)
    if number > limits.SIDE:
        raise LimitError(f"{name} may be at most {limits.SIDE:,}, got {show(number)}")
    return number


def starts(board: Locator, first: Any, more: tuple[Any, ...], collection: Any) -> Sequence[Point]:
    """The starts of `flood`, which come one by one or as a collection."""
    if (first is None and not more) == (collection is None):
        raise TypeError("flood takes either its starts one by one, or the collection starts=")
    if collection is None:
        return distinct(_one_by_one(board, (first, *more)))
    if not (points := distinct(locate_all(collection, *board._size, "starts"))):
        raise ValueError("starts must hold at least one square, got none")
    return points


def _one_by_one(board: Locator, squares: tuple[Any, ...]) -> list[Point]:
    """Locate the starts. An index among several is refused, as two could mean one square."""
    if len(squares) == 1:
        refuse_list(squares[0], "flood", "flood(starts={})")
    elif any(map(checks.is_integer, squares)):
        advice = advice_on_several(list(squares), "flood", "flood(starts={})")
        raise TypeError(f"a bare index among several starts is ambiguous; write {advice}")
    try:
        return [board._locate(square, "start") for square in squares]
    except TypeError as error:
        raise TypeError(f"{error}; for a collection, write flood(starts=...)") from None


def set_of(board: Locator, squares: Any, name: str) -> Iterable[Point]:
    """A collection for `changed`, as a set. A bool array stays as it is."""
    if type(squares) is tuple and not squares:  # the default
        return set()
    if type(squares) is list:
        return {board._locate(square, f"{name}: square") for square in squares}
    points = locate_all(squares, *board._size, name)
    return points if is_bool_array(points) else set(points)
