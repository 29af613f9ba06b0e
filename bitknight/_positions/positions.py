"""Many positions at once, in uint64 columns that feed `batch`."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight import _stored
from bitknight._positions import features, knights_kernel, sliders_kernel, tables
from bitknight._positions.knights import Knights
from bitknight._positions.position import Position
from bitknight._values import checks, columns
from bitknight._values.errors import ParseError, show
from bitknight._values.public import public
from bitknight._values.square import Square, SquareLike
from bitknight._values.work import spans

CHUNK = 1 << 14  # positions in one kernel call
_Flags: TypeAlias = NDArray[np.bool_]


def _column(index: int) -> property:
    name = sliders_kernel.COLUMNS[index]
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

    white = _column(sliders_kernel.WHITE)
    black = _column(sliders_kernel.BLACK)
    pawns = _column(sliders_kernel.PAWNS)
    knights = _column(sliders_kernel.KNIGHTS)
    bishops = _column(sliders_kernel.BISHOPS)
    rooks = _column(sliders_kernel.ROOKS)
    queens = _column(sliders_kernel.QUEENS)
    kings = _column(sliders_kernel.KINGS)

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
        masks = {n: columns.masks(c, n) for n, c in zip(sliders_kernel.COLUMNS, given, strict=True)}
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
        parts = [np.empty((8, 0), np.uint64)]
        is_valid = [np.empty(0, np.bool_)]
        for done, chunk in _chunks(fens):
            table, faults = _scan(chunk)
            bad = np.flatnonzero(faults >= 0)
            if errors == "raise" and bad.size:
                row = int(bad[0])
                raise _fault(chunk[row], done + row, int(faults[row]))
            table[:, bad] = 0
            parts.append(table)
            is_valid.append(faults < 0)
        return cls._of(np.concatenate(parts, axis=1), np.concatenate(is_valid))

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
    def _of(cls, table: tables.Table, is_valid: _Flags | None = None) -> "Positions":
        """Wrap a table without copying it. The caller must not write to it afterwards."""
        positions = cls.__new__(cls)
        positions._keep(table, is_valid)
        return positions

    @classmethod
    def _load(cls, table: tables.Table, is_valid: _Flags | None = None) -> "Positions":
        return cls._of(table.copy(), is_valid)

    def _keep(self, table: tables.Table, is_valid: _Flags | None = None) -> None:
        self._table = np.ascontiguousarray(table)
        self._is_valid = np.ones(len(self), np.bool_) if is_valid is None else is_valid.copy()
        self._table.flags.writeable = False
        self._is_valid.flags.writeable = False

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
        count = knights_kernel.count_knights(self._table)
        rows = np.empty(count, np.int64)
        colours = np.empty(count, np.uint8)
        masks = np.empty((3, count), np.uint64)
        listed = 0
        for first, last in spans(0, len(self), CHUNK):
            listed = knights_kernel.list_knights(
                self._table, rule, first, last, listed, rows, colours, masks
            )
        return Knights._of(rows, colours.view(np.bool_), *masks, self._table)

    def knight_table(
        self,
        *,
        avoid: str = "none",
        targets: Iterable[SquareLike] | Square = (),
        goals: Iterable[str] = (),
    ) -> dict[str, NDArray[Any]]:
        """The columns of `bitknight annotate`, as arrays for a pandas or polars `DataFrame`.

        "row", the index of the knight's position, takes the place of the first two. An empty cell
        is -1. A pinned knight has no move. "moves_to_check" counts the quiet moves until the knight
        itself gives check: it leaves out captures, discovered checks, and under `avoid` sacrifices.

        The `goals` "outpost" and "fork" add "moves_to_outpost" and "moves_to_fork". The last move
        to a fork may capture. It must pass the rule "exchange" as well as `avoid`.

        >>> table = bk.Positions.from_fens(["4k3/8/8/8/8/8/8/1N6"]).knight_table(targets="d4")
        >>> [table[name].item() for name in ("row", "color", "square", "moves_to_check")]
        [0, 'white', 'b1', 3]
        """
        target_mask = tables.mask_of_squares(targets, "targets")
        goal_names = features.checked_goals(goals)
        return features.table(self.each_knight(avoid=avoid), target_mask, goal_names)

    def __len__(self) -> int:
        return int(self._table.shape[1])

    def __iter__(self) -> Iterator[Position]:
        return (self[row] for row in range(len(self)))

    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> Position: ...
    @overload
    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> "Positions": ...
    def __getitem__(self, rows: Any) -> "Position | Positions":
        """One row as a `Position`; or the rows that a slice, indices or a bool array choose."""
        if isinstance(rows, slice | list) or np.ndim(rows) == 1:
            return Positions._of(self._table[:, rows].copy(), self._is_valid[rows])
        return Position._of(self._table[:, checks.integer(rows, "row")].tolist())

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Positions, self._table, self._is_valid)

    def __repr__(self) -> str:
        return f"<Positions, {len(self)} rows>"


def _chunks(items: Any) -> Iterator[tuple[int, list[Any]]]:
    """Split the items into lists of CHUNK. Yields each list's offset, and the list."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(
            f"fens must be a collection, got {show(items)}; Position.from_fen reads one"
        )
    if len(getattr(items, "shape", ())) > 1:  # a data frame would yield its column names
        raise TypeError("fens must be one column, not a table")
    # An Arrow array iterates over scalars of its own type, so ask it for Python's strings.
    rest = iter(items.to_pylist() if hasattr(items, "to_pylist") else items)
    done = 0
    while chunk := list(itertools.islice(rest, CHUNK)):
        yield done, chunk
        done += len(chunk)


def _scan(fens: list[Any]) -> tuple[tables.Table, NDArray[np.int64]]:
    """As `tables.scan`, with a fault for each item that is not a string."""
    try:
        return tables.scan(fens)
    except TypeError:
        return tables.scan([fen if isinstance(fen, str) else "" for fen in fens])


def _fault(fen: object, row: int, offset: int) -> Exception:
    if isinstance(fen, str):
        return ParseError(tables.describe_fault(fen, offset), row + 1, offset + 1)
    return TypeError(
        f"fens[{row}] must be a str, got {show(fen)}; errors='coerce' makes it an empty board"
    )


def _check_consistent(table: tables.Table) -> None:
    occupied = np.zeros(table.shape[1], np.uint64)
    clashes = table[sliders_kernel.WHITE] & table[sliders_kernel.BLACK]
    for kind in table[sliders_kernel.PAWNS :]:
        clashes |= occupied & kind
        occupied |= kind
    clashes |= occupied ^ (table[sliders_kernel.WHITE] | table[sliders_kernel.BLACK])
    if clashes.any():
        raise ValueError(
            f"the columns disagree at index {np.flatnonzero(clashes)[0]}: each occupied square "
            "must be in exactly one colour's column and exactly one piece's column"
        )
