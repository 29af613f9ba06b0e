"""Finding the FEN in a line or a cell. Whether its placement is valid is for the scanner to say."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from bitknight._positions.files import clues
from bitknight._text.tables import DELIMITERS
from bitknight._text.text import NOT_TEXT, UNDECODED
from bitknight._values.errors import ParseError

# A line number, a FEN and the values that are kept; or what is wrong with the record.
Record: TypeAlias = tuple[int, str, Sequence[object]] | ParseError

# A FEN of six fields, as programs write it, with nothing round it.
_PLAIN = re.compile(r"[A-Za-z1-8/]{1,99}+(?<!/) [wb] [-A-Za-z]{1,8}+ [-a-h][36]?+ [0-9]++ [0-9]++")
_FEN = re.compile(
    r"""(?:(?:[0-9]{1,9}[.):]|(?i:fen):?)\ )?  # a list number or a label
    ([^\0- ;,|"']{1,100}  # the placement, then each further field that is in its usual form
    (\ [wbWB](\ [-a-zA-Z]{1,8}(\ (-[0-9]{0,9}|[a-h][1-8])(\ [0-9]{1,9}){0,2})?)?)?)
    (?![^\0- ;,|"'])""",
    re.VERBOSE,
)
_SECOND_FEN = re.compile(r'(?i)[^,;|"#]*?([,;|] ?[pnbrqk1-8]+)?(/[pnbrqk1-8]{1,8}){7}')

SEVERAL_FENS = "there is more than one FEN on this line"


def tidied(text: str) -> str:
    """Without a URL's underscores, a word processor's dashes, or a slash after the last rank."""
    spaced = f"{text} ".replace("_", " ").replace("\u2013", "-").replace("/ ", " ")
    return " ".join(spaced.split())


def record(number: int, text: str, kept: Sequence[object] = ()) -> Record:
    """The FEN that opens a stripped line or cell. Notes are cut off, so CSV need not quote it."""
    if _PLAIN.fullmatch(text):
        return number, text, kept
    text = tidied(text[:400])
    if not text.isascii() and _does_not_decode(text):
        return ParseError(NOT_TEXT, number)
    match = _FEN.match(text)
    if not match or "/" not in match[1]:
        if "startpos" in text:
            return ParseError("startpos is not a FEN; write the position out", number)
        if clues.HOLDS_MOVES(text):
            return ParseError("these are moves; they need PGN, with the FEN in a tag", number)
    if not match:
        return number, text[:100], kept  # the scanner will say what is wrong with it
    if clues.GOES_ON_WITH_MOVES(text, match.end()):
        return ParseError("moves follow this FEN; they need PGN, with the FEN in a tag", number)
    if "/" in match[1] and _SECOND_FEN.match(text, match.end()):
        return ParseError(SEVERAL_FENS, number)
    return number, match[1].removesuffix("/"), kept


def _does_not_decode(text: str) -> bool:
    """The notes after a FEN need not."""
    fen = _FEN.match(text)
    return bool(UNDECODED.search(fen[0] if fen and "/" in fen[0] else text))


def from_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    for number, line in lines:
        if _PLAIN.fullmatch(line):  # the usual case, with no stripping and no call
            yield number, line, ()
            continue
        text = line.strip(clues.BLANK)
        if not is_no_record(text):
            yield record(number, text)


def is_no_record(text: str) -> bool:
    """Below the first record there are no titles. An unmarked line may be a damaged record."""
    is_marked = text.startswith(("#", "%", "//", "```"))
    return clues.POSITIONS.skips(text) if is_marked else not text.strip(DELIMITERS + clues.BLANK)
