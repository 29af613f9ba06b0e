"""Many positions at once, in uint64 columns that feed `batch`."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight import _stored
from bitknight._chess import features, tables
from bitknight._chess.knights import Knights
from bitknight._chess.position import Position
from bitknight._kernels.bitboard import sliders
from bitknight._values import checks, columns
from bitknight._values.errors import ParseError, show
from bitknight._values.public import public
from bitknight._values.square import Square, SquareLike
from bitknight._values.work import spans

_WORK = 1 << 14  # positions in one kernel call
_Flags: TypeAlias = NDArray[np.bool_]


def _column(index: int) -> property:
    name = sliders.COLUMNS[index]
    doc = f"""A read-only uint64 array with the mask `{name}` of each position.

    >>> positions = bk.Positions.from_fens(["KQRBNP2/8/8/8/8/8/8/kqrbnp2"])
    >>> positions.{name}.dtype, positions.{name}.shape
    (dtype('uint64'), (1,))
    """
    return property(lambda self: self._table[index], doc=doc)


@public
class Positions:
    """Chess positions as eight read-only columns of masks, one row a position.

    >>> positions = bk.Positions.from_fens(["8/8/8/8/8/8/8/N7", "8/8/8/8/8/8/8/1n6"])
    >>> positions.knights.tolist(), positions[1].fen()
    ([1, 2], '8/8/8/8/8/8/8/1n6')
    """

    white = _column(sliders.WHITE)
    black = _column(sliders.BLACK)
    pawns = _column(sliders.PAWNS)
    knights = _column(sliders.KNIGHTS)
    bishops = _column(sliders.BISHOPS)
    rooks = _column(sliders.ROOKS)
    queens = _column(sliders.QUEENS)
    kings = _column(sliders.KINGS)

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
        masks = {n: columns.masks(c, n) for n, c in zip(sliders.COLUMNS, given, strict=True)}
        shape = columns.common_shape(masks)
        if len(shape) > 1:
            raise ValueError(f"the columns must be one-dimensional, got shape {shape}")
        table = np.empty((8, *(shape or (1,))), np.uint64)
        for row, column in zip(table, masks.values(), strict=True):
            row[:] = column
        _check_consistent(table)
        self._keep(table)

    @classmethod
    def from_fens(cls, fens: Iterable[str | None], *, errors: str = "raise") -> "Positions":
        """Read each FEN's piece placement, as `Position.from_fen` does.

        A bad placement raises `ParseError`, whose `line` is the 1-based row. With
        `errors="coerce"` a bad or missing one becomes an empty board, so that rows still line up.

        >>> bk.Positions.from_fens(["8/8/8/8/8/8/8/N7", None], errors="coerce").knights.tolist()
        [1, 0]
        """
        checks.instance(errors, str, "errors")
        if errors not in ("raise", "coerce"):
            raise ValueError(f"errors must be 'raise' or 'coerce', got {show(errors)}")
        parts, marks = [], [np.empty(0, np.bool_)]
        for done, chunk in _chunks(fens):
            try:
                table, faults = tables.scan(chunk)
            except TypeError:
                table, faults = tables.scan([fen if isinstance(fen, str) else "" for fen in chunk])
            is_valid = faults < 0
            if errors == "raise" and not is_valid.all():
                row = int(np.argmin(is_valid))
                raise _fault(chunk[row], done + row, int(faults[row]))
            table[:, np.flatnonzero(~is_valid)] = 0
            parts.append(table)
            marks.append(is_valid)
        return cls._of(*parts, is_valid=np.concatenate(marks))

    @classmethod
    def from_chess(cls, chess_boards: Iterable[Any]) -> "Positions":
        """From `chess.Board` objects, each read as it arrives: one board may be yielded often.

        >>> import chess
        >>> len(bk.Positions.from_chess([chess.Board()]).each_knight())
        4
        """
        if not isinstance(chess_boards, Iterable):
            raise TypeError("chess_boards must be a collection; Position.from_chess reads one")
        masks = itertools.chain.from_iterable(map(tables.masks_of, chess_boards))
        return cls._of(np.fromiter(masks, np.uint64).reshape(-1, 8).T)

    @classmethod
    def _of(cls, *parts: tables.Table, is_valid: _Flags | None = None) -> "Positions":
        positions = cls.__new__(cls)
        positions._keep(np.concatenate([np.empty((8, 0), np.uint64), *parts], axis=1), is_valid)
        return positions

    @classmethod
    def _load(cls, table: tables.Table, is_valid: _Flags | None = None) -> "Positions":
        return cls._of(table, is_valid=is_valid)

    def _keep(self, table: tables.Table, is_valid: _Flags | None = None) -> None:
        self._table = np.ascontiguousarray(table)
        self._is_valid = np.ones(len(self), np.bool_) if is_valid is None else is_valid.copy()
        self._table.flags.writeable = self._is_valid.flags.writeable = False

    @property
    def is_valid(self) -> _Flags:
        """A read-only bool array: False where `errors="coerce"` put an empty board.

        >>> bk.Positions.from_fens(["8/8/8/8/8/8/8/8", "8/8"], errors="coerce").is_valid
        array([ True, False])
        """
        return self._is_valid

    def each_knight(self, *, avoid: str = "none") -> Knights:
        """The board that each knight sees, under the rules of `Position.board`.

        >>> knights = bk.Positions.from_fens(["7N/8/8/3q4/8/8/8/8"]).each_knight(avoid="attacks")
        >>> batch.distance(knights.free, knights.starts, bitboard.mask("f6")).tolist()
        [4]
        """
        rule = tables.avoid_code(avoid)
        count = sliders.count_knights(self._table)
        rows, colours = np.empty(count, np.int64), np.empty(count, np.bool_)
        masks = np.empty((3, count), np.uint64)
        at = 0
        for span in spans(0, len(self), _WORK):
            at = sliders.each_knight(self._table, rule, *span, at, rows, colours.view("u1"), masks)
        return Knights._of(rows, colours, *masks, self._table)

    def knight_table(
        self, *, avoid: str = "none", targets: Iterable[SquareLike] | Square = ()
    ) -> dict[str, NDArray[Any]]:
        """The columns of `bitknight annotate`, as arrays for a pandas or polars `DataFrame`.

        "row", the index of the knight's position, takes the place of the first two. An empty cell
        is -1. "moves_to_check" counts quiet moves alone: it leaves out captures, and under `avoid`
        sacrifices too.

        >>> table = bk.Positions.from_fens(["4k3/8/8/8/8/8/8/1N6"]).knight_table(targets="d4")
        >>> [table[name].item() for name in ("row", "color", "square", "moves_to_check")]
        [0, 'white', 'b1', 3]
        """
        goal = tables.mask_of_squares(targets, "targets")
        return features.table(self.each_knight(avoid=avoid), goal)

    def __len__(self) -> int:
        return int(self._table.shape[1])

    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> Position: ...
    @overload
    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> "Positions": ...
    def __getitem__(self, rows: Any) -> "Position | Positions":
        """One row as a `Position`; or the rows that a slice, indices or a bool array choose."""
        if isinstance(rows, slice | list) or np.ndim(rows) == 1:
            return Positions._of(self._table[:, rows], is_valid=self._is_valid[rows])
        return Position._of(self._table[:, checks.integer(rows, "row")].tolist())

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Positions, self._table, self._is_valid)

    def __repr__(self) -> str:
        return f"<Positions, {len(self)} rows>"


def _chunks(items: Any) -> Iterator[tuple[int, list[Any]]]:
    """Lists of items, each with the number of items before it."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(
            f"fens must be a collection, got {show(items)}; Position.from_fen reads one"
        )
    if len(getattr(items, "shape", ())) > 1:  # a data frame would yield its column names
        raise TypeError("fens must be one column, not a table")
    rest = iter(items.to_pylist() if hasattr(items, "to_pylist") else items)  # Arrow's own scalars
    return zip(itertools.count(0, _WORK), iter(lambda: list(itertools.islice(rest, _WORK)), []))


def _fault(fen: object, row: int, offset: int) -> Exception:
    if isinstance(fen, str):
        return ParseError(tables.describe_fault(fen, offset), row + 1, offset + 1)
    return TypeError(
        f"fens[{row}] must be a str, got {show(fen)}; errors='coerce' makes it an empty board"
    )


def _check_consistent(table: tables.Table) -> None:
    occupied = np.zeros(table.shape[1], np.uint64)
    clashes = table[sliders.WHITE] & table[sliders.BLACK]
    for kind in table[sliders.PAWNS :]:
        clashes |= occupied & kind
        occupied |= kind
    clashes |= occupied ^ (table[sliders.WHITE] | table[sliders.BLACK])
    if clashes.any():
        raise ValueError(
            f"the columns disagree at index {np.flatnonzero(clashes)[0]}: each occupied square "
            "must be in exactly one colour's column and exactly one piece's column"
        )
