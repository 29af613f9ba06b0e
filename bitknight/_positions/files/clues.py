"""What in a line could be a position or part of a game, and so which lines are skipped.

A line is skipped as a title only if nothing in it could be data. So a damaged or labelled record is
an error, and never passes for a title. The patterns are loose on purpose: whether a record is valid
is for the scanners to say.
"""

import re

from bitknight._text.tables import DELIMITERS
from bitknight._text.text import INVISIBLE

BLANK = f" \t\r\n\xa0\"'{INVISIBLE}"
_EMPTY_ROW = DELIMITERS + BLANK
_MARKS = "#", "%", ";", "//", "```"  # those that open a comment or a code fence

_PIECE = "[pnbrqkPNBRQK]"
_RANK = "[pnbrqkPNBRQK1-8]{1,8}+"
# Four ranks, as in "8/8/8/8". Three could be a date.
_FOUR_RANKS = rf"{_RANK}([/\\]{_RANK}){{3}}"
# Two ranks, as in "4k3/8", if they have five characters or more and hold a piece.
_TWO_RANKS = rf"(?<![^\W_])(?=[1-8/]{{0,20}}+{_PIECE})(?=\S{{5}}){_RANK}(/{_RANK})+(?![^\W_])"
# The start of a placement, as in "rnbqk" or "8/8", if it is the whole line.
_CUT_SHORT = rf"^(?=.*[a-z/])({_PIECE}|[1-8/]){{3,}}$"
# The fields after the placement, as in " w KQkq -".
_LATER_FIELDS = r" [wb] (-|[KQkq]{1,4}) (-|[a-h][36])(?!\S)"
OPENS_WITH_FEN = re.compile(f"{_FOUR_RANKS}|{_TWO_RANKS}").match
HOLDS_FEN = re.compile(f"{_FOUR_RANKS}|{_TWO_RANKS}|{_CUT_SHORT}|{_LATER_FIELDS}|startpos").search

# A move in English or German, as in "Nf3", "e2-e4" or "O-O".
_MOVE = r"([KQRBNDSLT♔-♞]?[a-h]?[1-8]?[-x:]?[a-h][1-8]|[O0]-[O0])(?![^\W_])"
# A move number and a move. One damaged move may stand between them.
_NUMBERED_MOVE = rf"[0-9]\s*+\.++\s*+(\S{{1,7}}+\s++)?\S??{_MOVE}"
_FIRST_MOVE = r"([01]\s*+\.*+\s*+)?[N♘]?([a-h][12]-?)?[a-h][34]\b(?!\s*+[A-Za-z]{4})"
_TWO_NUMBERS = r"(?<!\S)1\.\s*+\S++\s++\S++\s++2\."  # "1. x y 2.", whatever the notation
_TAG = r'\[\s*+[\w+#=:-]++\s*+["“](?!"[^\]\s])'  # not a tag in a CSV cell, with doubled quotes
_DAMAGED_TAG = r"""
    \[\s*+(?i:Event|Site|Date|Round|(White|Black)(?!\sto\s)|Result|FEN|SetUp|Variant)(?![^\W\d_])
    |\[\s*+\w*+(\s*+$|\s++['\u2018])  # it is cut short, or has the wrong quotes
    |["”]\s*+\]
"""
OPENS_WITH_TAG = re.compile(_TAG).match
OPENS_GAME = re.compile(rf"{_TAG}|\[\w++$|{_FIRST_MOVE}|{_NUMBERED_MOVE}").match
HOLDS_MOVES = re.compile(
    rf"^{_FIRST_MOVE}|{_NUMBERED_MOVE}|{_TWO_NUMBERS}|{_MOVE}\s++{_MOVE}"
).search
_HOLDS_TAG = re.compile(f"{_TAG}|{_DAMAGED_TAG}", re.VERBOSE).search

# Among positions, a mark whose word ends at a delimiter, as "#1," does, opens a row of a table.
OPENS_COMMENT = re.compile(r"\s*+(//|(#++|%++|;++)(?![^\s,;|/]*+[,;\t|]))").match
OPENS_PGN_COMMENT = re.compile(r"\s*+(//|[;%]|#++\s)").match


def is_title(line: str) -> bool:
    """Whether a line above the first position is skipped."""
    return bool(OPENS_COMMENT(line) or not HOLDS_FEN(line.strip(BLANK)))


def count_titles(lines: list[str]) -> int:
    """The number of lines above the first position, or 0 if there is no position."""
    return next((index for index, line in enumerate(lines) if not is_title(line)), 0)


def is_comment(line: str) -> bool:
    return line.lstrip(BLANK).startswith(_MARKS) and is_title(line)


def is_no_record(text: str) -> bool:
    """Whether a stripped line between positions is skipped. It must be blank or a comment.

    Any other text may be a damaged record.
    """
    return is_title(text) if text.startswith(_MARKS) else not text.strip(_EMPTY_ROW)


def pgn_data_in(line: str) -> str | None:
    """What keeps a line of PGN from being a title, in words for a message."""
    line = line.strip(BLANK)
    for name, holds in ("a tag", _HOLDS_TAG), ("a move", HOLDS_MOVES), ("a FEN", HOLDS_FEN):
        if holds(line):
            return name
    return None


def is_pgn_title(line: str) -> bool:
    """Whether a line above or between games is skipped.

    A line that opens with a brace is left to the scanner, since its comment may run over lines.
    """
    if OPENS_PGN_COMMENT(line):
        return True
    return not line.lstrip(BLANK).startswith("{") and not pgn_data_in(line)
