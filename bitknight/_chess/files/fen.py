"""Finding the FEN in a line or a cell. Whether its placement is valid is for the scanner to say."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from bitknight._text.text import INVISIBLE
from bitknight._values.errors import ParseError

# A line number, a FEN and the values that are kept; or what is wrong with the record.
Record: TypeAlias = tuple[int, str, Sequence[object]] | ParseError

DELIMITERS = ",;\t|"
BLANK = f" \t\r\n\xa0\"'{INVISIBLE}"
NOT_A_RECORD = "#%`"  # the first character of a comment or a code fence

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

# The patterns below tell a file's format. They are loose, so that a damaged first record is
# reported as one, and does not pass for a title.
COMMENT = rf"[#%](?![^\s{DELIMITERS}/]*[{DELIMITERS}])"  # but "#1," opens a row of CSV
_FIVE_RANKS = r'(?![^/]{0,9}://)([^\s/\\,;|"]{0,12}[/\\]){5}'  # and not a web address
_FEWER_RANKS = r"(?i:(?=[1-8/]*+[pnbrqk])[pnbrqk1-8]++/[pnbrqk1-8/]*+(?!\S))"
_LATER_FIELDS = r" [wb] (-|[KQkq]{1,4}) (-|[a-h][36])(?!\S)"
OPENS_WITH_FEN = re.compile(f"{_FIVE_RANKS}|{_FEWER_RANKS}")
HOLDS_FEN = re.compile(
    rf"(?!{COMMENT})"
    rf"({OPENS_WITH_FEN.pattern}|.*([\s{DELIMITERS}\"']{_FIVE_RANKS}|{_LATER_FIELDS}))"
)


def tidied(text: str) -> str:
    """Without a URL's underscores, a word processor's dashes, or a slash after the last rank."""
    spaced = f"{text} ".replace("_", " ").replace("\u2013", "-").replace("/ ", " ")
    return " ".join(spaced.split())


def record(number: int, text: str, kept: Sequence[object] = ()) -> Record:
    """The FEN that opens a stripped line or cell. Notes are cut off, so CSV need not quote it."""
    if _PLAIN.fullmatch(text):
        return number, text, kept
    text = tidied(text[:400])
    match = _FEN.match(text)
    if not match:
        return number, text[:100], kept  # the scanner will say what is wrong with it
    if "/" in match[1] and _SECOND_FEN.match(text, match.end()):
        return ParseError("there is more than one FEN on this line", number)
    return number, match[1].removesuffix("/"), kept


def from_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    for number, line in lines:
        if _PLAIN.fullmatch(line):  # the usual case, with no stripping and no call
            yield number, line, ()
            continue
        text = line.strip(BLANK)
        if text.strip(DELIMITERS) and text[0] not in NOT_A_RECORD:
            yield record(number, text)
