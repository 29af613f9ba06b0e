"""The state in which a game starts, from its FEN and Variant tags."""

import functools
import re

import numpy as np
from numpy.typing import NDArray

from bitknight._games.moves_kernel import CASTLING
from bitknight._positions import tables
from bitknight._positions.files.fen import tidied
from bitknight._positions.sliders_kernel import BLACK, KINGS, PAWNS, ROOKS, WHITE
from bitknight._values.errors import ParseError, show


def _back_ranks(files: str) -> int:
    rank_1 = sum(1 << "abcdefgh".index(file) for file in files)
    return rank_1 | rank_1 << 56


# The usual start is built from masks, so that a file without FEN tags needs no FEN scanner.
_SIDES = 0xFFFF, 0xFFFF << 48
_PAWNS = 0xFF << 8 | 0xFF << 48
_PIECES = [_back_ranks(files) for files in ("bg", "cf", "ah", "d", "e")]
INITIAL = *_SIDES, _PAWNS, *_PIECES, WHITE, _back_ranks("ah"), 0, 0, 1

# The names that a Variant tag may have. Both variants are played by the castling rule of Chess960,
# which covers standard chess. They differ only in how UCI writes castling.
_STANDARD = "", "standard", "normal", "classical", "chess", "fromposition", "oddschess"
_CHESS960 = "chess960", "fischerandom", "fischerrandom", "freestyle"
_COUNT = r"\+?[0-9]{1,18}|-0"
_FIELDS = (  # a FEN's fields after the placement, each with its name, pattern and default
    ("side to move", re.compile("[wb]"), "w"),
    ("castling rights", re.compile("-|[KQA-H]{0,2}[kqa-h]{0,2}"), "-"),
    ("en passant square", re.compile("-|[a-h][1-8]"), "-"),
    ("half-move clock", re.compile(_COUNT), "0"),
    ("move number", re.compile(_COUNT), "1"),
)
_PROMOTED = re.compile("(?<=[A-Za-z])~")  # some programs mark a piece that was once a pawn


def names_chess960(variant: str) -> bool:
    """Whether a Variant tag names Chess960. Any other variant but standard chess is a fault."""
    name = re.sub("[ _-]", "", variant.lower())
    if name not in _STANDARD + _CHESS960:
        raise ParseError(f"only standard chess and Chess960 are read, not {show(variant)}")
    return name in _CHESS960


def have_chess960_rights(states: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """For each state, whether it may castle in a way that standard chess does not have."""
    home_kings = states[:, KINGS] & np.uint64(_back_ranks("e"))
    queenside_rooks = home_kings >> np.uint64(4)
    kingside_rooks = home_kings << np.uint64(3)
    return np.asarray(states[:, CASTLING] & ~(queenside_rooks | kingside_rooks) != 0)


@functools.lru_cache(maxsize=1024)  # room for all 960 starts of Chess960
def state_of(fen: str) -> tuple[int, ...]:
    """The state that a FEN gives, as `moves_kernel` lays it out."""
    placement, _, rest = tidied(fen).partition(" ")
    if ";" in placement:  # the scanner would take it for EPD's separator, and stop
        raise ParseError(f"the FEN {show(fen)} has a semicolon in its piece placement")
    masks = tables.read(_PROMOTED.sub("", placement) if "~" in placement else placement)
    side, castling, en_passant, clock, number = _later_fields(rest)
    turn = WHITE if side == "w" else BLACK
    rights = 0
    if castling != "-":
        rights = _rights(masks, WHITE, castling.rstrip("kqabcdefgh").lower())
        rights |= _rights(masks, BLACK, castling.lstrip("KQABCDEFGH"))
    return (
        *masks,
        turn,
        rights,
        _en_passant_mask(masks, turn, en_passant),
        int(clock),
        int(number) or 1,
    )


@functools.lru_cache(maxsize=4096)  # the fields after the placement repeat often
def _later_fields(text: str) -> tuple[str, ...]:
    given = text.split()
    if len(given) > len(_FIELDS):
        raise ParseError("this FEN has more than six fields")
    for field, (name, form, _) in zip(given, _FIELDS, strict=False):
        if not form.fullmatch(field):
            raise ParseError(f"{show(field)} cannot be the {name} in a FEN")
    return *given, *(default for _, _, default in _FIELDS[len(given) :])


def _rights(masks: tuple[int, ...], side: int, letters: str) -> int:
    """The rooks of one side that may castle. A right that the position rules out is dropped."""
    shift = 0 if side == WHITE else 56
    kings = masks[KINGS] & masks[side]
    king = kings >> shift & 0xFF
    if not king or kings.bit_count() > 1:
        return 0
    rooks = (masks[ROOKS] & masks[side]) >> shift & 0xFF
    return _rights_on_rank(king.bit_length() - 1, rooks, letters) << shift


@functools.lru_cache(maxsize=4096)
def _rights_on_rank(king_file: int, rooks: int, letters: str) -> int:
    """The rooks that may castle, as a rank: on each wing, the outermost that `letters` names."""
    rights = 0
    for files, letter in (range(king_file), "q"), (range(7, king_file, -1), "k"):
        for file in files:
            if rooks >> file & 1 and (letter in letters or "abcdefgh"[file] in letters):
                rights |= 1 << file
                break
    return rights


def _en_passant_mask(masks: tuple[int, ...], turn: int, name: str) -> int:
    """The en passant square as a mask, if it is empty and an enemy pawn stands beyond it."""
    if name[-1] != ("6" if turn == WHITE else "3"):
        return 0
    square = 1 << "abcdefgh".index(name[0]) + 8 * (int(name[1]) - 1)
    pawn = square >> 8 & masks[BLACK] if turn == WHITE else square << 8 & masks[WHITE]
    is_empty = not square & (masks[WHITE] | masks[BLACK])
    return square if is_empty and pawn & masks[PAWNS] else 0
