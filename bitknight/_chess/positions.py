"""Many positions at once, in uint64 columns that feed `batch`."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight import _stored
from bitknight._chess import tables
from bitknight._chess.position import Position
from bitknight._kernels import fills
from bitknight._values import checks, columns
from bitknight._values.errors import ParseError, show
from bitknight._values.public import public
from bitknight._values.work import spans

_WORK = 1 << 14  # positions in one kernel call


@public
@dataclass(frozen=True, eq=False)
class Knights:
    """Every knight of some positions, by position and then by square. Each field is an array."""

    row: NDArray[np.int64]  # the index of the knight's position
    color: NDArray[np.bool_]  # True for white, as in python-chess
    starts: NDArray[np.uint64]
    free: NDArray[np.uint64]
    capturable: NDArray[np.uint64]

    def __len__(self) -> int:
        return len(self.row)

    def __reduce__(self) -> tuple[Any, ...]:
        fields = self.row, self.color, self.starts, self.free, self.capturable
        return _stored.reduced(Knights, *fields)


def _column(index: int) -> property:
    return property(lambda self: self._table[index], doc="A read-only uint64 array of masks.")


@public
class Positions:
    """Chess positions as eight read-only columns of masks, one row a position."""

    white = _column(fills.WHITE)
    black = _column(fills.BLACK)
    pawns = _column(fills.PAWNS)
    knights = _column(fills.KNIGHTS)
    bishops = _column(fills.BISHOPS)
    rooks = _column(fills.ROOKS)
    queens = _column(fills.QUEENS)
    kings = _column(fills.KINGS)

    def __init__(
        self,
        *,
        white: ArrayLike,
        black: ArrayLike,
        pawns: ArrayLike,
        knights: ArrayLike,
        bishops: ArrayLike,
        rooks: ArrayLike,
        queens: ArrayLike,
        kings: ArrayLike,
    ) -> None:
        """From columns that you already hold. They are checked and copied."""
        given = white, black, pawns, knights, bishops, rooks, queens, kings
        masks = {n: columns.masks(c, n) for n, c in zip(fills.COLUMNS, given, strict=True)}
        shape = columns.common_shape(masks)
        if len(shape) > 1:
            raise ValueError(f"the columns must be one-dimensional, got shape {shape}")
        table = np.empty((8, *(shape or (1,))), np.uint64)
        for row, column in zip(table, masks.values(), strict=True):
            row[:] = column
        _check_consistent(table)
        self._keep(table)

    @classmethod
    def from_fens(cls, fens: Iterable[str]) -> "Positions":
        """Read each FEN's piece placement. The other fields play no part and are not checked.

        A bad placement raises `ParseError`, whose `line` is the 1-based row.
        """
        parts = []
        for done, chunk in _chunks(fens):
            try:
                table, faults = tables.scan(chunk)
            except TypeError:
                row = next(i for i, fen in enumerate(chunk) if not isinstance(fen, str))
                raise TypeError(
                    f"fens[{done + row}] must be a str, got {show(chunk[row])}"
                ) from None
            if faults.max() >= 0:
                row = int(np.argmax(faults >= 0))
                offset = int(faults[row])
                raise ParseError(
                    tables.describe_fault(chunk[row], offset), done + row + 1, offset + 1
                )
            parts.append(table)
        return cls._of(*parts)

    @classmethod
    def from_chess(cls, chess_boards: Iterable[Any]) -> "Positions":
        """From `chess.Board` objects, each read as it arrives: one board may be yielded often."""
        if not isinstance(chess_boards, Iterable):
            raise TypeError("chess_boards must be a collection; Position.from_chess reads one")
        masks = itertools.chain.from_iterable(map(tables.masks_of, chess_boards))
        return cls._of(np.fromiter(masks, np.uint64).reshape(-1, 8).T)

    @classmethod
    def _of(cls, *parts: tables.Table) -> "Positions":
        positions = cls.__new__(cls)
        positions._keep(np.concatenate([np.empty((8, 0), np.uint64), *parts], axis=1))
        return positions

    def _keep(self, table: tables.Table) -> None:
        self._table = np.ascontiguousarray(table)
        self._table.flags.writeable = False

    def each_knight(self, *, avoid: str = "none") -> Knights:
        """The board that each knight sees, under the rules of `Position.board`."""
        rule = tables.avoid_code(avoid)
        count = fills.count_knights(self._table)
        rows, colours = np.empty(count, np.int64), np.empty(count, np.bool_)
        masks = np.empty((3, count), np.uint64)
        at = 0
        for span in spans(0, len(self), _WORK):
            at = fills.each_knight(self._table, rule, *span, at, rows, colours.view("u1"), masks)
        return Knights(rows, colours, *masks)

    def __len__(self) -> int:
        return int(self._table.shape[1])

    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> Position: ...
    @overload
    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> "Positions": ...
    def __getitem__(self, rows: Any) -> "Position | Positions":
        """One row as a `Position`; or the rows that a slice, indices or a bool array choose."""
        if isinstance(rows, slice | list) or np.ndim(rows) == 1:
            return Positions._of(self._table[:, rows])
        return Position._of(self._table[:, checks.integer(rows, "row")].tolist())

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Positions, self._table)

    def __repr__(self) -> str:
        return f"<Positions, {len(self)} rows>"


def _chunks(items: Any) -> Iterator[tuple[int, list[Any]]]:
    """Lists of items, each with the number of items before it."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(
            f"fens must be a collection, got {show(items)}; Position.from_fen reads one"
        )
    rest = iter(items.to_pylist() if hasattr(items, "to_pylist") else items)  # Arrow's own scalars
    return zip(itertools.count(0, _WORK), iter(lambda: list(itertools.islice(rest, _WORK)), []))


def _check_consistent(table: tables.Table) -> None:
    occupied = np.zeros(table.shape[1], np.uint64)
    clashes = table[fills.WHITE] & table[fills.BLACK]
    for kind in table[fills.PAWNS :]:
        clashes |= occupied & kind
        occupied |= kind
    clashes |= occupied ^ (table[fills.WHITE] | table[fills.BLACK])
    if clashes.any():
        raise ValueError(
            f"the columns disagree at index {np.flatnonzero(clashes)[0]}: each occupied square "
            "must be in exactly one colour's column and exactly one piece's column"
        )
