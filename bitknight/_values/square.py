"""Squares: the value type, their names, and the ways a caller may write one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import total_ordering
from typing import Any, SupportsIndex, TypeAlias

from bitknight import _stored
from bitknight._values import checks
from bitknight._values.errors import show
from bitknight._values.public import public

Point: TypeAlias = tuple[int, int]  # (file, rank), already checked

_NAME = re.compile(r"([a-zA-Z]{1,14})([1-9][0-9]{0,19})")


@public
@total_ordering
@dataclass(frozen=True)
class Square:
    """A square, by zero-based file and rank. Squares sort as bits do: a1, b1, ..., a2, ..."""

    file: int
    rank: int

    def __post_init__(self) -> None:
        for name, value in (("file", self.file), ("rank", self.rank)):
            if type(value) is not int or value < 0:
                object.__setattr__(self, name, checks.integer(value, name, 0))

    @classmethod
    def from_name(cls, name: str) -> "Square":
        """The square called `name`, such as "e4", "E4" or "aa27"."""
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
        """The index of this square in a `[rank, file]` array."""
        return self.rank, self.file

    def __iter__(self) -> Iterator[int]:
        return iter((self.file, self.rank))

    def __lt__(self, other: "Square") -> bool:
        return self.cell < other.cell if isinstance(other, Square) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(type(self), self.file, self.rank)

    def __str__(self) -> str:
        return f"{file_name(self.file)}{self.rank + 1}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


SquareLike: TypeAlias = Square | str | Sequence[int] | SupportsIndex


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
    return ((bit % 8, bit // 8) for bit in range(64) if mask >> bit & 1)


def locate(square: Any, width: int, height: int, name: str = "square") -> Point:
    """Any spelling of one square, as a (file, rank) that lies on the board."""
    if isinstance(square, str):
        file, rank = Square.from_name(square)
    elif isinstance(square, Square):
        file, rank = square.file, square.rank
    elif isinstance(square, tuple | list) and len(square) == 2 and not isinstance(square[0], str):
        file, rank = (checks.integer(part, f"the file and rank of {name}") for part in square)
    elif isinstance(square, SupportsIndex) and not isinstance(square, Iterable):
        rank, file = divmod(checks.integer(square, name), width)
    else:
        raise TypeError(
            f"{name} must be one square: a name such as 'e4', a Square, a (file, rank) pair "
            f"or an index; got {show(square)}"
        )
    if not (0 <= file < width and 0 <= rank < height):
        raise ValueError(
            f"{name} {show(square)} is off the {width}x{height} board, "
            f"which runs from a1 to {Square(width - 1, height - 1)}"
        )
    return file, rank


def locate_all(squares: Any, width: int, height: int, name: str) -> Iterator[Point]:
    """A collection of squares. One `Square`, or a string of names, also counts as one."""
    if isinstance(squares, str):
        squares = squares.replace(",", " ").split()
    elif isinstance(squares, Square):
        squares = [squares]
    elif hasattr(squares, "__array__"):
        raise TypeError(
            f"{name} must be a collection of squares, got an array; use Board.from_array "
            "for a grid of blocked squares, or .tolist() for square indices"
        )
    elif not isinstance(squares, Iterable) or isinstance(squares, bytes):
        raise TypeError(f"{name} must be a collection of squares, got {show(squares)}")
    elif isinstance(squares, SupportsIndex):  # a chess.SquareSet, whose numbers assume 8 files
        squares = bit_points(squares.__index__())
    elif isinstance(squares, tuple) and [hasattr(s, "__index__") for s in squares] == [True, True]:
        raise TypeError(
            f"{name}={show(squares)} is ambiguous: write [{show(squares)}] for one square, "
            f"or {show(list(squares))} for two indices"
        )
    return (locate(square, width, height, f"{name}: square") for square in squares)
