"""Lists of squares, as results."""

import sys
from collections import deque
from collections.abc import Container, Iterable
from itertools import repeat
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, overload

from bitknight import _stored
from bitknight._values import limits
from bitknight._values.square import Square, bit_points, locate, square_at

_Other = TypeVar("_Other")

if TYPE_CHECKING:

    class TakesAnySpelling(Container[object]):
        """As a first base class, this stops mypy from calling `"b3" in squares` always false."""

else:

    class TakesAnySpelling:
        __slots__ = ()


class Squares(TakesAnySpelling, list[Square]):
    """A list whose `in`, `count`, `index` and `remove` take any spelling of a square.

    Its copies, slices, sums and multiples are `Squares` too.
    """

    __module__ = "bitknight"
    __qualname__ = "Board._Squares"  # the name that pickles hold
    __slots__ = ("board_size",)  # not `size`, which NumPy would take for the length
    board_size: tuple[int, int]  # its width turns an index into a square

    @classmethod
    def _of(cls, size: tuple[int, int], squares: Iterable[Square]) -> "Squares":
        listed = cls(squares)
        listed.board_size = size
        return listed

    def _like(self, squares: Iterable[Square]) -> "Squares":
        # Libraries that walk containers rebuild one as `type(old)(items)`, which sets no size.
        size = getattr(self, "board_size", None)
        return Squares._of(size, squares) if size else Squares(squares)

    def _item(self, square: Any) -> Any:
        """`square` as a `Square`, or unchanged if it spells none."""
        try:
            if hasattr(square, "__index__"):
                return square_at(locate(square, self.board_size[0], limits.SIDE))
            return square_at(locate(square, limits.SIDE, limits.SIDE))
        except (TypeError, ValueError, AttributeError):
            return square

    def __contains__(self, square: object) -> bool:
        return super().__contains__(self._item(square))

    def count(self, square: object, /) -> int:
        return super().count(self._item(square))

    def index(
        self, square: object, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize, /
    ) -> int:
        return super().index(self._item(square), start, stop)

    def remove(self, square: object, /) -> None:
        del self[self.index(square)]

    def copy(self) -> "Squares":
        return self._like(self)

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Square: ...
    @overload
    def __getitem__(self, index: slice, /) -> "Squares": ...
    def __getitem__(self, index: Any, /) -> Any:
        found = list.__getitem__(self, index)
        return self._like(found) if type(index) is slice else found

    @overload
    def __add__(self, other: list[Square], /) -> "Squares": ...
    @overload
    def __add__(self, other: list[_Other], /) -> list[_Other | Square]: ...
    def __add__(self, other: Any, /) -> Any:
        return self._like([*self, *other]) if isinstance(other, list) else NotImplemented

    def __mul__(self, times: SupportsIndex, /) -> "Squares":
        return self._like(super().__mul__(times))

    __rmul__ = __mul__

    def __reduce__(self) -> tuple[Any, ...]:
        if not hasattr(self, "board_size"):
            return list, (list(self),)
        return _stored.reduced(Squares, self.board_size, list(self))


def squares_of(files: list[int], ranks: list[int]) -> list[Square]:
    """Many squares that are already checked, so the constructor's checks are skipped."""
    squares = list(map(object.__new__, repeat(Square, len(files))))
    for name, values in ("file", files), ("rank", ranks):
        # A deque of length 0 runs an iterator to its end with no loop in Python.
        deque(map(object.__setattr__, squares, repeat(name), values), maxlen=0)
    return squares


def squares_in(mask: int) -> Squares:
    return Squares._of((8, 8), map(square_at, bit_points(mask)))
