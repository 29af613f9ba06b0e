"""One chess position, as a piece that travels alone sees it."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._boards.pictured import Pictured, View
from bitknight._boards.reach import Reach
from bitknight._engines.grids.grid import Grid
from bitknight._pictures.scene import ChessOverlay, Scene
from bitknight._positions import avoid_kernel, sliders_kernel, tables
from bitknight._values import checks
from bitknight._values.errors import show
from bitknight._values.public import public
from bitknight._values.square import (
    BITS,
    Point,
    Square,
    SquareLike,
    Window,
    bit_points,
    locate,
)

if TYPE_CHECKING:
    from bitknight._puzzles.solutions import Solutions


@public
class Position(Pictured):
    """An immutable placement of pieces. Pins, checks and the side to move play no part.

    >>> bk.Position.from_fen("7N/8/8/3q4/8/8/8/8").board("h8", avoid="attacks").distance("h8", "f6")
    4
    """

    _masks: Any  # eight ints, in the order of `sliders_kernel.COLUMNS`

    def __init__(self, *_: object) -> None:
        raise TypeError("make a Position with Position.from_fen or Position.from_chess")

    @classmethod
    def from_fen(cls, fen: str) -> "Position":
        """Read a FEN's piece placement. It needs no kings, and the other fields are not checked.

        Underscores may stand for spaces, and a slash may follow the last rank.

        >>> bk.Position.from_fen("4k3/8/8/8/8/8/8/1N2K3_w_-_-_0_1")
        Position.from_fen('4k3/8/8/8/8/8/8/1N2K3')
        """
        checks.instance(fen, str, "fen")
        return cls._of(tables.read(fen))

    @classmethod
    def from_chess(cls, chess_board: Any) -> "Position":
        """The position on a `chess.Board` as it stands now.

        >>> import chess
        >>> bk.Position.from_chess(chess.Board()).flood("g1").distance("e5")
        2
        """
        return cls._of(tables.masks_of(chess_board))

    @classmethod
    def _of(cls, masks: Iterable[int]) -> "Position":
        position = cls.__new__(cls)
        position._masks = tuple(masks)
        return position

    def fen(self) -> str:
        """The piece placement, which is a FEN's first field.

        >>> bk.Position.from_fen("7N/8/8/3q4/8/8/8/8 w - - 0 1").fen()
        '7N/8/8/3q4/8/8/8/8'
        """
        pieces = self._pieces()
        ranks = ("".join(pieces.get((f, r), "1") for f in range(8)) for r in range(7, -1, -1))
        placement = "/".join(ranks)
        for run in range(8, 1, -1):
            placement = placement.replace("1" * run, str(run))
        return placement

    def moved(self, start: SquareLike, target: SquareLike) -> "Position":
        """The position once the piece on `start` stands on `target`, in place of what was there.

        The move need not be legal.

        >>> bk.Position.from_fen("8/8/8/8/8/2p5/8/1N6").moved("b1", "c3").fen()
        '8/8/8/8/8/2N5/8/8'
        """
        origin = locate(start, 8, 8, "start")
        landing = locate(target, 8, 8, "target")
        if not any(mask & BITS[origin] for mask in self._masks):
            raise ValueError(f"{Square(*origin)} is empty, so there is nothing to move")
        return self._of(tables.moved(self._masks, BITS[origin], BITS[landing]))

    def solve(
        self,
        square: SquareLike,
        goal: str | Iterable[SquareLike] | Square,
        *,
        avoid: str = "none",
        capture: bool = False,
        ordered: bool = False,
    ) -> "Solutions | None":
        """The shortest ways for the piece on `square` to meet `goal`, or None if there are none.

        The piece is a knight, king, rook, bishop or queen, and all others stand still. `goal` is
        some squares to land on in any order, "capture_all" or "check". An enemy on a goal square
        may be taken, and with `capture` so may any other but the king. `avoid` holds for every
        landing, against the enemies that are left. With `ordered`, only the next square of the
        list is a goal, and the others are ordinary squares until their turn. Under "exchange", what
        a move takes counts in its favour only if that move meets the goal.

        Each goal, and each piece that may be taken, can double the time and the memory. The limit
        allows 22 of them in all on an open board, and more if the position forces their order.

        >>> position = bk.Position.from_fen("8/8/2p5/3p4/8/8/8/3R4")
        >>> position.solve("d1", "capture_all", avoid="attacks")
        <Solutions: par 4, count 2, hints c1>
        """
        import bitknight._puzzles.solutions as solutions  # here, since puzzles stand on positions

        return solutions.find(self._masks, square, goal, avoid, capture, ordered)

    def board(
        self, square: SquareLike, *, avoid: str = "none", color: bool | str | None = None
    ) -> Board:
        """The board for the knight on `square`, while every other piece stands still.

        Pieces of both colours block. `avoid="pawns"` also blocks the squares that enemy pawns
        attack, and `avoid="attacks"` those that any enemy attacks once the knight is lifted off.
        `avoid="hanging"` blocks those that a pawn attacks, or that are attacked and not defended.
        `avoid="exchange"` blocks those where the enemy wins material if both sides capture in turn.
        `color` (`chess.WHITE`, "black", ...) tries a knight on an empty square.

        >>> bk.Position.from_fen("4k3/8/8/4B2n/8/8/8/4K3").board("h5", avoid="attacks").moves("h5")
        []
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
        """Where the knight on `square` can go, on the board that `board` gives.

        With `capture`, the last move, and only the last, may take an enemy piece other than the
        king, if `avoid` allows it. Under "hanging" and "exchange" only a pawn can be ruled out.

        >>> bk.Position.from_fen("4k3/8/8/8/8/2p5/8/1N2K3").flood("b1", capture=True).distance("c3")
        1
        """
        start = locate(square, 8, 8)
        board, capturable = self._view(start, avoid, color)
        return Reach._load(board, (start,), capturable if checks.flag(capture, "capture") else None)

    def _view(self, start: Point, avoid: str, color: bool | str | None) -> tuple[Board, int]:
        """The knight's board, and the mask of the pieces that it may take."""
        masks = self._masks
        knight = BITS[start]
        if color is None and masks[sliders_kernel.KNIGHTS] & knight:
            is_white = masks[sliders_kernel.WHITE] & knight != 0
        else:
            is_white = _is_white_knight(self._pieces().get(start), Square(*start), color)
        free, capturable = avoid_kernel.view(masks, knight, is_white, tables.avoid_code(avoid))
        make_overlay = partial(self._overlay, start, is_white, free)
        return Board._of(Grid.from_word(free), make_overlay), capturable

    def _overlay(self, start: Point, is_white: bool, free: int) -> ChessOverlay:
        pieces = self._pieces()
        avoided = frozenset(bit_points(~free)) - (pieces.keys() - {start})
        return ChessOverlay(pieces | {start: "N" if is_white else "n"}, avoided)

    def _pieces(self) -> dict[Point, str]:
        return tables.pieces_of(self._masks)

    def _window(self) -> Window:
        return Window(0, 0, 8, 8)

    def _scene(self, view: View) -> Scene:
        return Scene(view.window, np.zeros((8, 8), np.bool_), ChessOverlay(self._pieces()))

    def __eq__(self, other: object) -> bool:
        return self._masks == other._masks if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._masks)

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Position, self._masks)

    def __repr__(self) -> str:
        return f"Position.from_fen({self.fen()!r})"


def _is_white_knight(occupant: str | None, square: Square, color: bool | str | None) -> bool:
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
