"""Squares: the value type, their names, and the ways a caller may write one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import total_ordering
from itertools import repeat
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from bitknight import _stored
from bitknight._values import checks
from bitknight._values.errors import show
from bitknight._values.public import public

Point: TypeAlias = tuple[int, int]  # (file, rank), already checked

KEPT_SIDE = 256  # `square_at` caches the squares of a board this large: 12 MB at most

_NAMES = [[f"{file}{rank}" for file in "abcdefgh"] for rank in range(1, 9)]
_NAME = re.compile(r"([a-zA-Z]{1,14})([1-9][0-9]{0,19})")


@public
@total_ordering
@dataclass(frozen=True, init=False)
class Square:
    """A square, by zero-based file and rank. Squares sort as bits do: a1, b1, ..., a2, ...

    >>> square = bk.Square(4, 1)
    >>> str(square), *square
    ('e2', 4, 1)
    """

    file: int
    rank: int

    def __init__(self, file: SupportsIndex, rank: SupportsIndex) -> None:
        if type(file) is not int or file < 0:
            file = checks.integer(file, "file", 0)
        if type(rank) is not int or rank < 0:
            rank = checks.integer(rank, "rank", 0)
        object.__setattr__(self, "file", file)
        object.__setattr__(self, "rank", rank)

    @classmethod
    def from_name(cls, name: str) -> "Square":
        """The square called `name`, such as "e4", "E4" or "aa27".

        >>> bk.Square.from_name("aa27")
        Square(file=26, rank=26)
        """
        checks.instance(name, str, "name")
        match = _NAME.fullmatch(name.strip())
        if not match:
            raise ValueError(f"{show(name)} is not a square name such as 'e4' or 'aa27'")
        file = 0
        for letter in match[1].lower():
            file = file * 26 + ord(letter) - ord("a") + 1
        return cls(file - 1, int(match[2]) - 1)

    @property
    def cell(self) -> tuple[int, int]:
        """The index of this square in a `[rank, file]` array.

        >>> bk.Square.from_name("e2").cell
        (1, 4)
        """
        return self.rank, self.file

    def __iter__(self) -> Iterator[int]:
        return iter((self.file, self.rank))

    def __lt__(self, other: "Square") -> bool:
        return self.cell < other.cell if isinstance(other, Square) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(type(self), self.file, self.rank)

    def __str__(self) -> str:
        if self.file < 8 and self.rank < 8:
            return _NAMES[self.rank][self.file]
        return f"{file_name(self.file)}{self.rank + 1}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


SquareLike: TypeAlias = Square | str | Sequence[int] | SupportsIndex


class Window(NamedTuple):
    """A rectangle of a board: its lowest file and rank, and its size."""

    file: int
    rank: int
    width: int
    height: int

    @property
    def cells(self) -> tuple[slice, slice]:
        """For indexing a `[rank, file]` array."""
        return slice(self.rank, self.rank + self.height), slice(self.file, self.file + self.width)

    def local(self, point: Point) -> Point:
        return point[0] - self.file, point[1] - self.rank


# The squares of 8x8, ready made: by bit number, and by name.
POINTS = [(bit % 8, bit // 8) for bit in range(64)]
BITS = {point: 1 << bit for bit, point in enumerate(POINTS)}
NAMED_POINTS = {str(Square(*point)): point for point in POINTS}
_NAMED_BITS = {name: BITS[point] for name, point in NAMED_POINTS.items()}


class _SquareTable(dict[Point, Square]):
    """Makes a `Square` on demand, and caches it if it is within KEPT_SIDE of a1."""

    def __missing__(self, point: Point) -> Square:
        file, rank = point
        square = Square(file, rank)
        if file < KEPT_SIDE and rank < KEPT_SIDE:
            self[point] = square
        return square


square_at = _SquareTable().__getitem__


def mask_of_names(squares: Any) -> int | None:
    """The mask of a list of plain names on 8x8. None for the rest, which `locate_all` reads."""
    if type(squares) not in (list, tuple, set):
        return None
    mask = 0
    try:
        for name in squares:
            mask |= _NAMED_BITS[name]
    except (KeyError, TypeError):
        return None
    return mask


def file_name(file: int) -> str:
    """Files are lettered a to z, then aa, ab and so on."""
    name = ""
    while file >= 0:
        file, letter = divmod(file, 26)
        name = chr(ord("a") + letter) + name
        file -= 1
    return name


def bit_of(point: Point) -> int:
    """The bit number of a square of an 8x8 board."""
    return 8 * point[1] + point[0]


def bit_points(mask: int) -> Iterator[Point]:
    """The squares of an 8x8 mask, in bit order."""
    mask &= checks.ALL_SQUARES
    while mask:
        yield POINTS[(mask & -mask).bit_length() - 1]
        mask &= mask - 1


class Locator:
    """Reads squares for a board of one size. Board is one."""

    def __init__(self, width: int, height: int) -> None:
        self._size = width, height
        self._names = NAMED_POINTS if width >= 8 and height >= 8 else {}

    def _locate(self, square: SquareLike, name: str = "square") -> Point:
        """`locate`, with a fast path for a name and for a pair of ints."""
        if type(square) is str and (point := self._names.get(square)):
            return point
        width, height = self._size
        if type(square) is tuple and len(square) == 2:
            file, rank = square
            if type(file) is type(rank) is int and 0 <= file < width and 0 <= rank < height:
                return square
        return locate(square, width, height, name)


def locate(square: Any, width: int, height: int, name: str = "square") -> Point:
    """Any spelling of one square, as a (file, rank) that lies on the board."""
    if isinstance(square, str):
        file, rank = NAMED_POINTS.get(square) or Square.from_name(square)
    elif isinstance(square, Square):
        file, rank = square.file, square.rank
    elif isinstance(square, tuple | list) and len(square) == 2 and not isinstance(square[0], str):
        file = checks.integer(square[0], f"each part of {name}")
        rank = checks.integer(square[1], f"each part of {name}")
    elif checks.is_integer(square) or isinstance(square, bool):
        rank, file = divmod(checks.integer(square, name), width)
    else:
        raise TypeError(
            f"{name} must be one square: a name such as 'e4', a Square, a (file, rank) pair "
            f"or an index; got {show(square)}{_advice_for_array(square)}"
        )
    if not (0 <= file < width and 0 <= rank < height):
        last = width - 1, height - 1
        is_pair = isinstance(square, tuple | list)
        extent = f"(0, 0) to {last}" if is_pair else f"a1 to {Square(*last)}"
        raise ValueError(
            f"{name} {show(square)} is off the {width}x{height} board, which runs from {extent}"
        )
    return file, rank


def refuse_list(only: Any, function: str, many: str) -> None:
    """Raise TypeError if a function that takes squares one by one was given just a list.

    `many` is a template of the right call, with {} for the list.
    """
    if isinstance(only, list):
        advice = advice_on_several(only, function, many)
        raise TypeError(f"{function} takes squares one by one, not a list; write {advice}")


def advice_on_several(squares: list[Any], function: str, many: str) -> str:
    """Advice on how to pass several squares, or one if two numbers may have meant a pair."""
    advice = f"{many.format(show(squares))} for several squares"
    if len(squares) == 2 and all(map(checks.is_integer, squares)):
        return f"{function}({show(tuple(squares))}) for one square, or {advice}"
    return advice


def refuse_unordered(squares: Any, name: str) -> None:
    """Raise TypeError for a 2-D array, where the caller needs the squares in order."""
    if getattr(squares, "ndim", 0) == 2:
        raise TypeError(f"a grid has no order; with ordered=True, give the {name} as a list")


def _advice_for_array(value: Any) -> str:
    if getattr(value, "shape", None) == (2,) and getattr(value.dtype, "kind", "") in ("i", "u"):
        return "; for a (file, rank) array, pass tuple(array)"
    return ""


def locate_all(squares: Any, width: int, height: int, name: str) -> Iterable[Point]:
    """Locate each square of an iterable, a string of names, a bool array or one `Square`."""
    if isinstance(squares, str):
        squares = squares.replace(",", " ").split()
    elif isinstance(squares, Square):
        squares = [squares]
    elif hasattr(squares, "__array__"):
        return _in_array(squares, width, height, name)
    elif not isinstance(squares, Iterable) or isinstance(squares, bytes):
        advice = ""
        if checks.is_integer(squares):
            advice = f"; write [{show(squares)}] for one index, or chess.SquareSet(mask) for a mask"
        raise TypeError(f"{name} must be a collection of squares, got {show(squares)}{advice}")
    elif hasattr(squares, "__index__"):  # a chess.SquareSet, whose numbers assume 8 files
        squares = bit_points(squares.__index__())
    elif isinstance(squares, tuple) and any(getattr(part, "ndim", 0) for part in squares):
        raise TypeError(f"{name} holds arrays, as from np.where; pass the bool array itself")
    elif isinstance(squares, tuple) and [hasattr(s, "__index__") for s in squares] == [True, True]:
        raise TypeError(
            f"{name}={show(squares)} is ambiguous: write [{show(squares)}] for one square, "
            f"or {show(list(squares))} for two indices"
        )
    return _each(squares, width, height, f"{name}: square")


def _in_array(squares: Any, width: int, height: int, name: str) -> Iterable[Point]:
    """The squares of a bool array, or of a row of names or Squares. Numbers are ambiguous."""
    import numpy as np  # here, so that `bitknight --help` does not wait for it

    from bitknight._values.bool_squares import BoolSquares

    array = np.asanyarray(squares)
    if array.dtype == np.bool_ and array.shape != (0,):
        return BoolSquares(array, width, height, name)
    if array.ndim == 1 and (array.dtype.kind in "UTO" or array.size == 0):
        items: list[Any] = array.tolist()
        if not any(map(checks.is_integer, items)):
            return _each(items, width, height, f"{name}: square")
    raise TypeError(
        f"{name} must be a collection of squares, got an array that holds neither bools nor a "
        "row of names; write array == 1 or array == 0 for a grid, or .tolist() for square "
        "indices or (file, rank) rows. np.argwhere gives (rank, file), so pass its bool array"
    )


def _each(squares: Iterable[Any], width: int, height: int, name: str) -> Iterator[Point]:
    return map(Locator(width, height)._locate, squares, repeat(name))
