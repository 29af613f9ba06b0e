"""What in a line could be a position or part of a game, and so which lines are skipped.

The patterns are loose on purpose. Whether a record is valid is for the scanners to say.
"""

import re

from bitknight._text.skipping import Rule
from bitknight._text.text import INVISIBLE

BLANK = f" \t\r\n\xa0\"'{INVISIBLE}"

_MAN = "[pnbrqkPNBRQK]"
_RANK = "[pnbrqkPNBRQK1-8]{1,8}+"
# "8/8/8/8", but not a date, which has three parts.
_FOUR_RANKS = rf"{_RANK}([/\\]{_RANK}){{3}}"
# "4k3/8": a word of five characters or more that holds a chessman.
_TWO_RANKS = rf"(?<![^\W_])(?=[1-8/]{{0,20}}+{_MAN})(?=\S{{5}}){_RANK}(/{_RANK})+(?![^\W_])"
# "rnbqk" or "8/8", as the whole line.
_CUT_SHORT = rf"^(?=.*[a-z/])({_MAN}|[1-8/]){{3,}}$"
# " w KQkq -".
_LATER_FIELDS = r" [wb] (-|[KQkq]{1,4}) (-|[a-h][36])(?!\S)"
OPENS_WITH_FEN = re.compile(f"{_FOUR_RANKS}|{_TWO_RANKS}").match
HOLDS_FEN = re.compile(f"{_FOUR_RANKS}|{_TWO_RANKS}|{_CUT_SHORT}|{_LATER_FIELDS}|startpos").search

# "Nf3", "e2-e4" or "O-O", in English or German.
_MOVE = r"([KQRBNDSLT♔-♞]?[a-h]?[1-8]?[-x:]?[a-h][1-8]|[O0]-[O0])(?![^\W_])"
_NUMBERED_MOVE = rf"[0-9]\s*+\.++\s*+(\S{{1,7}}+\s++)?\S??{_MOVE}"  # whose first move may be bad
_FIRST_MOVE = r"([01]\s*+\.*+\s*+)?[N♘]?([a-h][12]-?)?[a-h][34]\b(?!\s*+[A-Za-z]{4})"
_TWO_NUMBERS = r"(?<!\S)1\.\s*+\S++\s++\S++\s++2\."  # moves in any notation
_TAG = r'\[\s*+[\w+#=:-]++\s*+["“](?!"[^\]\s])'  # inside CSV its quotes are doubled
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
GOES_ON_WITH_MOVES = re.compile(rf" (moves |[0-9]++ ?\.++ ?)?{_MOVE}").match
_HOLDS_TAG = re.compile(f"{_TAG}|{_DAMAGED_TAG}", re.VERBOSE).search


def _could_hold_game(line: str) -> bool:
    """A comment in braces may run over lines, so it is left to the scanner too."""
    line = line.strip(BLANK)
    return bool(line.startswith("{") or _HOLDS_TAG(line) or HOLDS_MOVES(line) or HOLDS_FEN(line))


# "#1," opens a row of CSV, and no comment.
POSITIONS = Rule(
    re.compile(r"\s*+(//|[#%](?![^\s,;|/]*+[,;\t|]))").match,
    lambda line: HOLDS_FEN(line.strip(BLANK)),
)
GAMES = Rule(re.compile(r"\s*+(//|[;%]|#++\s)").match, _could_hold_game)
