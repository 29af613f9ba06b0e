"""Chess notation: reading a move, and writing one."""

import re
from typing import Any

from bitknight._positions.sliders_kernel import BLACK, PAWNS, WHITE
from bitknight._puzzles.encoding import START, Encoded
from bitknight._values.errors import show
from bitknight._values.square import BITS, NAMED_POINTS, bit_points, locate, square_at
from bitknight._values.squares import Squares

NAME_OF = {BITS[point]: name for name, point in NAMED_POINTS.items()}  # by the square's mask
_MASK_OF = {name: mask for mask, name in NAME_OF.items()}
_FIGURINES = str.maketrans("♘♗♖♕♔♞♝♜♛♚", "NBRQK" * 2, "\ufe0e\ufe0f")

# Short or long algebraic notation, or UCI, in small letters.
_MOVE = re.compile(r"(?P<mover>[nbrqkp]?[a-h]?[1-8]?) ?[-x:]? ?(?P<landing>[a-h][1-8])[+#]?[!?]*")


def letter_on(puzzle: Encoded, square: int) -> str:
    """The capital letter of the piece on a square, which must hold one."""
    kind = PAWNS
    while not puzzle[kind] & square:
        kind += 1
    return "PNBRQK"[kind - PAWNS]


def read_move(puzzle: Encoded, move: Any) -> int | None:
    """The mask of the square that a move lands on, or None if it is a move of another piece."""
    if isinstance(move, str):
        return _MASK_OF.get(move) or _read_text(puzzle, move)
    if hasattr(move, "from_square"):  # a chess.Move
        is_ours = 1 << move.from_square == puzzle[START] and not move.promotion and not move.drop
        return 1 << int(move.to_square) if is_ours else None
    return BITS[locate(move, 8, 8, "move")]


def _read_text(puzzle: Encoded, text: str) -> int | None:
    letters = text if text.isascii() else text.translate(_FIGURINES)
    match = _MOVE.fullmatch(letters.strip().lower())
    if not match:
        raise ValueError(f"{show(text)} is not a move such as 'c3', 'Nc3' or 'b1c3'")
    letter = letter_on(puzzle, puzzle[START]).lower()
    start = NAME_OF[puzzle[START]]
    spellings = [letter, "", start, letter + start, letter + start[0]]
    if not text.lstrip().startswith("b"):  # "b1c3" is from b1, and "B1c3" a bishop's from rank 1
        spellings.append(letter + start[1])
    return _MASK_OF[match["landing"]] if match["mover"] in spellings else None


def algebraic(puzzle: Encoded, landing: int) -> str:
    """The move in SAN, with no + sign. Only one piece moves, so it needs no disambiguation."""
    capture = "x" if landing & (puzzle[WHITE] | puzzle[BLACK]) else ""
    return f"{letter_on(puzzle, puzzle[START])}{capture}{NAME_OF[landing]}"


class Moves(Squares):
    """Squares to move to. Its `in` takes any spelling of a square or of a move."""

    __slots__ = ("puzzle",)
    puzzle: Encoded

    def _item(self, square: Any) -> Any:
        try:
            landing = read_move(self.puzzle, square)
        except (TypeError, ValueError, AttributeError):  # a copied list may lack `puzzle`
            return super()._item(square)
        return landing and super()._item(NAME_OF[landing])


def moves_in(puzzle: Encoded, mask: int) -> Squares:
    moves = Moves(map(square_at, bit_points(mask)))
    moves.board_size = 8, 8
    moves.puzzle = puzzle
    return moves
