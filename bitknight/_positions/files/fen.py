"""Finding the FEN in a line or a cell. Whether its placement is valid is for the scanner to say."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from bitknight._positions import tables
from bitknight._positions.files import clues
from bitknight._text.comments import ADVICE
from bitknight._text.text import NOT_TEXT, UNDECODED
from bitknight._values.errors import ParseError

# A line number, a FEN and the values that are kept; or what is wrong with the record.
Record: TypeAlias = tuple[int, str, Sequence[object]] | ParseError

# A FEN of six fields, as programs write it, with nothing round it.
_PLAIN = re.compile(r"[A-Za-z1-8/]{1,99}+(?<!/) [wb] [-A-Za-z]{1,8}+ [-a-h][36]?+ [0-9]++ [0-9]++")
_FEN = re.compile(
    r"""(?:(?:[0-9]{1,9}[.):]|(?i:fen):?)\ )?  # a list number or a label
    ([^\0- ;,|"']{1,100}  # the placement, then each further field that is in its usual form
    (\ [wbWB](\ ([-KQkq]{1,8}|[A-HKQa-hkq]{1,4}(?=\ (-|[a-h][36])))  # Chess960 names files
    (\ (-[0-9]{0,9}|[a-h][1-8])(\ [0-9]{1,9}){0,2})?)?)?)
    (?![^\0- ;,|"'])""",
    re.VERBOSE,
)
_QUOTED = re.compile(' "[^"]*+"| #.*')  # a string of EPD, or a comment
_EIGHT_RANKS = re.compile("(/[pnbrqkPNBRQK1-8]{1,8}){7}")

SEVERAL_FENS = "there is more than one FEN on this line"


def tidied(text: str) -> str:
    """The text with spaces for underscores, plain dashes, and no slash after the last rank."""
    spaced = f"{text} ".replace("_", " ").replace("\u2013", "-").replace("/ ", " ")
    return " ".join(spaced.split())


def record(number: int, text: str, kept: Sequence[object] = ()) -> Record:
    """The record for a stripped line or cell that opens with a FEN.

    What follows the FEN is a note, and is cut off. So the FEN never needs quotes in CSV.
    """
    if _PLAIN.fullmatch(text):
        return number, text, kept
    text = tidied(text[:400])
    match = _FEN.match(text)
    if not match or "/" not in match[1]:
        return _without_fen(number, text) or (number, match[1] if match else text[:100], kept)
    note = text[match.end() :]
    if not text.isascii() and UNDECODED.search(match[0]):  # in the note, such bytes do no harm
        return ParseError(NOT_TEXT, number)
    if note.lstrip(" ,;|").startswith("moves"):
        return ParseError("moves follow this FEN; they need PGN, with the FEN in a tag", number)
    if "/" in note and _EIGHT_RANKS.search(_QUOTED.sub("", note)):
        return ParseError(SEVERAL_FENS, number)
    return number, match[1].removesuffix("/"), kept


def _without_fen(number: int, text: str) -> ParseError | None:
    """The fault of a text that does not open with a FEN, if more is known than the scanner says."""
    if UNDECODED.search(text):
        return ParseError(NOT_TEXT, number)
    if "startpos" in text:
        return ParseError("startpos is not a FEN; write the position out", number)
    if clues.HOLDS_MOVES(text):
        return ParseError(f"these are moves; they need PGN, with the FEN in a tag{ADVICE}", number)
    return None


def fault(bad: Record, offset: int) -> ParseError:
    """The fault of a bad record. `offset` is where the scanner stopped in its FEN."""
    if isinstance(bad, ParseError):
        return bad
    line, text, _ = bad
    cause = tables.describe_fault(text, offset)
    ranks = text.partition(" ")[0].split("/")
    if len(ranks) == 9 and ranks[8].isalpha() and text[offset:].startswith(f"/{ranks[8]}"):
        cause += "; the pockets of crazyhouse are not read"
    return ParseError(cause if clues.OPENS_WITH_FEN(text) else cause + ADVICE, line)


def from_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    for number, line in lines:
        if _PLAIN.fullmatch(line):  # the usual case, with no stripping and no call
            yield number, line, ()
            continue
        text = line.strip(clues.BLANK)
        if not clues.is_no_record(text):
            yield record(number, text)
