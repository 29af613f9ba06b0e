"""Lists of squares, as results."""

import contextlib
from collections import deque
from collections.abc import Iterable
from itertools import repeat
from typing import Any

from bitknight import _stored
from bitknight._values.square import Square, bit_points, locate, square_at


class Squares(list[Square]):
    """A list whose `in` takes any spelling of a square."""

    __module__, __qualname__ = "bitknight", "Board._Squares"  # the name that pickles hold
    __slots__ = ("size",)
    size: tuple[int, int]  # the board's

    @classmethod
    def _of(cls, size: tuple[int, int], squares: Iterable[Square]) -> "Squares":
        listed = cls(squares)
        listed.size = size
        return listed

    @classmethod
    def _in_mask(cls, mask: int) -> "Squares":
        return cls._of((8, 8), map(square_at, bit_points(mask)))

    def __contains__(self, square: Any) -> bool:
        with contextlib.suppress(TypeError, ValueError, AttributeError):  # a copy may have no size
            square = square_at(locate(square, *self.size))
        return super().__contains__(square)

    def __reduce__(self) -> tuple[Any, ...]:
        if not hasattr(self, "size"):
            return list, (list(self),)
        return _stored.reduced(Squares, self.size, list(self))


def squares_of(files: list[int], ranks: list[int]) -> list[Square]:
    """Many checked squares, in a third of the time that their constructor takes."""
    squares = list(map(object.__new__, repeat(Square, len(files))))
    for name, values in ("file", files), ("rank", ranks):
        deque(map(object.__setattr__, squares, repeat(name), values), 0)
    return squares
