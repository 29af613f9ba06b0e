"""One chess position, as a knight that travels alone sees it."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._boards.pictured import Pictured, View
from bitknight._boards.reach import Reach
from bitknight._chess import tables
from bitknight._kernels import fills
from bitknight._pictures.scene import Scene, Scenery, Window
from bitknight._values import checks
from bitknight._values.errors import ParseError, show
from bitknight._values.public import public
from bitknight._values.square import Point, Square, SquareLike, bit_of, bit_points, locate


@public
class Position(Pictured):
    """An immutable placement of pieces. Pins, checks and the side to move play no part."""

    _masks: tuple[int, ...]

    def __init__(self, *_: object) -> None:
        raise TypeError("make a Position with Position.from_fen or Position.from_chess")

    @classmethod
    def from_fen(cls, fen: str) -> "Position":
        """Read a FEN's piece placement. It needs no kings, and the other fields are not checked."""
        checks.instance(fen, str, "fen")
        table, (fault,) = tables.scan([fen])
        if fault >= 0:
            raise ParseError(tables.describe_fault(fen, int(fault)), 1, int(fault) + 1)
        return cls._of(table[:, 0].tolist())

    @classmethod
    def from_chess(cls, chess_board: Any) -> "Position":
        """The position on a `chess.Board` as it stands now."""
        return cls._of(tables.masks_of(chess_board))

    @classmethod
    def _of(cls, masks: Iterable[int]) -> "Position":
        position = cls.__new__(cls)
        position._masks = tuple(masks)
        return position

    def board(
        self, square: SquareLike, *, avoid: str = "none", color: bool | str | None = None
    ) -> Board:
        """The board for the knight on `square`, while every other piece stands still.

        Pieces of both colours block. `avoid="pawns"` also blocks the squares that enemy pawns
        attack, and `avoid="attacks"` those that any enemy attacks once the knight is lifted off.
        `color` (`chess.WHITE`, "black", ...) tries a knight on an empty square.
        """
        return self._view(locate(square, 8, 8), avoid, color)[0]

    def flood(
        self,
        square: SquareLike,
        *,
        avoid: str = "none",
        color: bool | str | None = None,
        capture: bool = False,
    ) -> Reach:
        """Where that knight can go.

        With `capture`, the last move, and only the last, may take an enemy piece other than the
        king, if `avoid` allows its square.
        """
        start = locate(square, 8, 8)
        board, capturable = self._view(start, avoid, color)
        return Reach._of(board, start, capturable if checks.flag(capture, "capture") else 0)

    def _view(self, start: Point, avoid: str, color: bool | str | None) -> tuple[Board, int]:
        pieces = self._pieces()
        is_white = _side(pieces.get(start), Square(*start), color)
        table, out = np.array(self._masks, np.uint64)[:, None], np.empty((2, 1), np.uint64)
        fills.view(table, 1 << bit_of(start), is_white, tables.avoid_code(avoid), out)
        free, capturable = out[:, 0].tolist()
        avoided = frozenset(bit_points(~free)) - (pieces.keys() - {start})
        scenery = Scenery(pieces | {start: "N" if is_white else "n"}, avoided)
        return Board._of(Board.from_mask(free)._grid, scenery), capturable

    def _pieces(self) -> dict[Point, str]:
        return {
            point: letter
            for side, letters in zip(self._masks[:2], ("PNBRQK", "pnbrqk"), strict=True)
            for kind, letter in zip(self._masks[2:], letters, strict=True)
            for point in bit_points(side & kind)
        }

    def _window(self) -> Window:
        return Window(0, 0, 8, 8)

    def _scene(self, view: View) -> Scene:
        return Scene(view.window, np.zeros((8, 8), np.bool_), Scenery(self._pieces()))

    def __eq__(self, other: object) -> bool:
        return self._masks == other._masks if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._masks)

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Position, self._masks)

    def __repr__(self) -> str:
        pieces = self._pieces()
        ranks = ("".join(pieces.get((f, r), "1") for f in range(8)) for r in range(7, -1, -1))
        placement = "/".join(ranks)
        for run in range(8, 1, -1):
            placement = placement.replace("1" * run, str(run))
        return f"Position.from_fen({placement!r})"


def _side(occupant: str | None, square: Square, color: bool | str | None) -> bool:
    """Whether the travelling knight is white."""
    if isinstance(color, str):
        if color.lower() not in ("white", "black"):
            raise ValueError(f"color must be 'white', 'black', True or False, got {show(color)}")
        color = color.lower() == "white"
    elif color is not None:
        color = checks.flag(color, "color")
    if occupant is None:
        if color is None:
            raise ValueError(f"{square} is empty; to try a knight there, give its color")
        return color
    if occupant not in "Nn":
        raise ValueError(f"{square} holds {occupant!r}, which is not a knight")
    if color not in (None, occupant == "N"):
        raise ValueError(f"the knight on {square} is not {'white' if color else 'black'}")
    return occupant == "N"
