"""A collection of squares that was given as a bool array."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from bitknight._values import limits
from bitknight._values.columns import bool_array
from bitknight._values.errors import LimitError
from bitknight._values.work import lazy, spans

if TYPE_CHECKING:
    from bitknight._values.square import Point

_WORK = 1 << 12  # squares turned into pairs at a time


class BoolSquares(Sequence["Point"]):
    """The squares on which an array is True, from a1 on. They are kept as packed bits."""

    def __init__(self, array: Any, width: int, height: int, name: str) -> None:
        shape = height, width
        if np.shape(array) != shape:
            raise ValueError(
                f"{name} as a bool array must have the board's shape, [rank, file], which is "
                f"{shape}; got {np.shape(array)}"
            )
        if width * height > limits.FLOOD_SQUARES:
            raise LimitError(
                f"{name} as a bool array may have at most {limits.FLOOD_SQUARES:,} squares; "
                "give a list of squares"
            )
        table = bool_array(array, name, "[rank, file]")
        self.bits = np.packbits(table, axis=1, bitorder="little")  # a row of bytes for each rank
        self._width = width
        self._count = int(np.count_nonzero(table))

    @lazy
    def rows(self) -> NDArray[np.int64]:
        """A (file, rank) row for each square."""
        table = table_of(self, self._width, len(self.bits))
        rows = np.empty((self._count, 2), np.int64)
        np.divmod(np.flatnonzero(table), self._width, rows[:, 1], rows[:, 0])
        return rows

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return tuple(self.rows[index].tolist())

    def __iter__(self) -> Iterator["Point"]:
        for first, last in spans(0, self._count, _WORK):
            yield from zip(*self.rows[first:last].T.tolist(), strict=True)

    def __contains__(self, point: Any) -> bool:
        """The square must be on the board."""
        file, rank = point
        return bool(self.bits[rank, file >> 3] >> (file & 7) & 1)


def is_bool_array(points: Iterable["Point"]) -> TypeGuard[BoolSquares]:
    """Whether a collection has `bits` and `rows`, which are quicker than its squares one by one."""
    return type(points) is BoolSquares


def distinct(points: Iterable["Point"]) -> Sequence["Point"]:
    """Each square of any collection once, in the order given."""
    return points if is_bool_array(points) else tuple(dict.fromkeys(points))


def rows_of(points: Iterable["Point"]) -> NDArray[np.int64]:
    """A (file, rank) row for each square of any collection."""
    return points.rows if is_bool_array(points) else np.array(list(points), np.int64).reshape(-1, 2)


def table_of(points: Iterable["Point"], width: int, height: int) -> NDArray[np.bool_]:
    """Any collection as a bool array, `[rank, file]`."""
    if is_bool_array(points):
        return np.unpackbits(points.bits, 1, width, "little").view(np.bool_)
    table = np.zeros((height, width), np.bool_)
    files, ranks = rows_of(points).T
    table[ranks, files] = True
    return table
