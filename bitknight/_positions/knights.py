"""The knights of many positions, in columns that feed `batch`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight import _stored, batch
from bitknight._positions import knights_kernel, sliders_kernel
from bitknight._positions.tables import Table, count_squares
from bitknight._values.public import public
from bitknight._values.work import lazy, spans

CHUNK = 1 << 20  # knights in one kernel call


@public
@dataclass(frozen=True, eq=False)
class Knights:
    """Every knight of some positions, by position and then by square. Each field is an array.

    >>> knights = bk.Positions.from_fens(["8/8/8/8/8/8/8/8", "8/8/8/8/8/8/8/Nn6"]).each_knight()
    >>> knights.row.tolist(), knights.color.tolist(), knights.starts.tolist()
    ([1, 1], [True, False], [1, 2])
    """

    row: NDArray[np.int64]  # the index of the knight's position
    color: NDArray[np.bool_]  # True for white, as in python-chess
    starts: NDArray[np.uint64]
    free: NDArray[np.uint64]
    capturable: NDArray[np.uint64]

    @classmethod
    def _of(cls, *columns: NDArray[Any]) -> "Knights":
        """`columns` is the five fields, and then the positions' table, which old pickles lack."""
        knights = cls(*columns[:5])
        if len(columns) > 5:
            vars(knights)["_table"] = columns[5]
        return knights

    @lazy
    def square(self) -> NDArray[np.int64]:
        """The square numbers, from 0 (a1) to 63 (h8).

        >>> bk.Positions.from_fens(["7N/8/8/8/8/8/8/1n6"]).each_knight().square.tolist()
        [1, 63]
        """
        return count_squares(self.starts - np.uint64(1)).astype(np.int64)

    @lazy
    def checks(self) -> NDArray[np.uint64]:
        """Masks of the squares, free or not, from which the knight would attack the enemy king.

        >>> knights = bk.Positions.from_fens(["k7/8/8/8/8/8/8/N7"]).each_knight()
        >>> print(*bitboard.squares(knights.checks[0]))
        b6 c7
        """
        return batch.attacks(self._enemies(sliders_kernel.KINGS))

    @lazy
    def forks(self) -> NDArray[np.uint64]:
        """Masks of the squares, free or not, that attack two of the enemy's king, queens and rooks.

        >>> knights = bk.Positions.from_fens(["r3k3/8/8/8/8/8/8/N7"]).each_knight()
        >>> print(*bitboard.squares(knights.forks[0]))
        c7
        """
        masks = self._enemies(sliders_kernel.KINGS, sliders_kernel.QUEENS, sliders_kernel.ROOKS)
        for first, last in spans(0, len(masks), CHUNK):
            knights_kernel.forks(masks[first:last])
        return masks

    @lazy
    def outposts(self) -> NDArray[np.uint64]:
        """Masks of the squares, free or not, that are outposts for the knight's side.

        An outpost is on its fourth to sixth rank, is defended by a pawn, and has no enemy pawn
        further up the board on a neighbouring file.

        >>> knights = bk.Positions.from_fens(["8/6p1/8/8/4P3/8/8/N7"]).each_knight()
        >>> print(*bitboard.squares(knights.outposts[0]))
        d5
        """
        masks = self._pieces(self.color, [sliders_kernel.PAWNS])
        enemy_pawns = self._enemies(sliders_kernel.PAWNS)
        colours = self.color.view(np.uint8)
        for first, last in spans(0, len(masks), CHUNK):
            knights_kernel.outposts(masks[first:last], enemy_pawns[first:last], colours[first:last])
        return masks

    @lazy
    def is_pinned(self) -> NDArray[np.bool_]:
        """Whether the knight is pinned to a king of its own colour.

        >>> bk.Positions.from_fens(["4r3/8/8/8/8/8/4N3/N3K3"]).each_knight().is_pinned.tolist()
        [False, True]
        """
        flags = np.empty(len(self), np.bool_)
        self._run(knights_kernel.pins, flags.view(np.uint8))
        return flags

    @lazy
    def is_threatened(self) -> NDArray[np.bool_]:
        """Whether the enemy, if it were to move, would win material by taking the knight.

        That is the rule of `avoid="exchange"`, on the knight's own square.

        >>> bk.Positions.from_fens(["r3r3/8/8/8/8/8/4N3/N3K3"]).each_knight().is_threatened.tolist()
        [True, False]
        """
        return np.asarray(self._not_losing(self.starts) == 0)

    def __len__(self) -> int:
        return len(self.row)

    def _not_losing(self, squares: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """Those of each knight's `squares` on which a last move passes the exchange rule."""
        kept = squares.copy()
        self._run(knights_kernel.drop_losing, kept)
        return kept

    def _run(self, kernel: Callable[..., None], out: NDArray[Any]) -> None:
        columns = self.row, self.color.view(np.uint8), self.starts, out
        for first, last in spans(0, len(self), CHUNK):
            kernel(self._positions(), *(column[first:last] for column in columns))

    def _enemies(self, *kinds: int) -> NDArray[np.uint64]:
        return self._pieces(~self.color, kinds)

    def _pieces(self, are_white: NDArray[np.bool_], kinds: Sequence[int]) -> NDArray[np.uint64]:
        """For each knight, the pieces in its position that have that colour and those kinds."""
        table = self._positions()
        side = table[np.where(are_white, sliders_kernel.WHITE, sliders_kernel.BLACK), self.row]
        return np.asarray(side & np.bitwise_or.reduce(table[list(kinds)])[self.row])

    def _positions(self) -> Table:
        table: Table | None = vars(self).get("_table")
        if table is None:
            raise AttributeError(
                "these Knights do not know the other pieces, as they were stored without them "
                "or built from their fields; call each_knight on their Positions"
            )
        return table

    def __reduce__(self) -> tuple[Any, ...]:
        columns = [getattr(self, field.name) for field in fields(self)]
        if "_table" in vars(self):
            columns.append(vars(self)["_table"])
        return _stored.reduced(Knights, *columns)
