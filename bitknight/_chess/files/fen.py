"""FENs in lines, cells and JSON. Whether a placement is sound is for the scanner to say."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from bitknight._text.text import INVISIBLE
from bitknight._values.errors import ParseError, show

Record: TypeAlias = tuple[int, str, Sequence[object]] | ParseError  # line, FEN, what is kept

DELIMITERS = ",;\t|"
BLANK = f" \t\r\n\xa0\"'{INVISIBLE}"

_FEN = re.compile(
    r"""(?:(?:[0-9]{1,9}[.):]|(?i:fen):?)\ )?  # a list number or a label
    ([^\0- ;,|"']{1,100}  # the placement, then each further field that is in its usual form
    (\ [wbWB](\ [-a-zA-Z]{1,8}(\ (-[0-9]{0,9}|[a-h][1-8])(\ [0-9]{1,9}){0,2})?)?)?)
    (?![^\0- ;,|"'])""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"[A-Za-z1-8/]{1,99}+(?<!/) [wb] [-A-Za-z]{1,8}+ [-a-h][36]?+ [0-9]++ [0-9]++")
_SECOND_FEN = re.compile(r'(?i)[^,;|"#]*?([,;|] ?[pnbrqk1-8]+)?(/[pnbrqk1-8]{1,8}){7}')
COMMENT = rf"[#%](?![^\s{DELIMITERS}/]*[{DELIMITERS}])"  # but "#1," opens a row of CSV
# These are loose on purpose: a damaged first record must not pass for a title.
_RANKS = r'(?![^/]{0,9}://)([^\s/\\,;|"]{0,12}[/\\]){5}'
PLACEMENT = re.compile(rf"{_RANKS}|(?i:(?=[1-8/]*+[pnbrqk])[pnbrqk1-8]++/[pnbrqk1-8/]*+(?!\S))")
_FIELDS = r" [wb] (-|[KQkq]{1,4}) (-|[a-h][36])(?!\S)"
HOLDS = rf"(?!{COMMENT})({PLACEMENT.pattern}|.*([\s{DELIMITERS}\"']{_RANKS}|{_FIELDS}))"


def usual(text: str) -> str:
    """Without a URL's underscores, a word processor's dashes, or a slash after the last rank."""
    return " ".join(f"{text} ".replace("_", " ").replace("\u2013", "-").replace("/ ", " ").split())


def record(number: int, text: str, kept: Sequence[object] = ()) -> Record:
    """The FEN that opens a stripped line or cell, without notes. So it needs no quotes in CSV."""
    if _PLAIN.fullmatch(text):
        return number, text, kept
    match = _FEN.match(text := usual(text[:400]))
    if match and "/" in match[1] and _SECOND_FEN.match(text, match.end()):
        return ParseError("there is more than one FEN on this line", number)
    return number, match[1].removesuffix("/") if match else text[:100], kept


def from_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    for number, line in lines:
        if _PLAIN.fullmatch(line):  # which saves a third of the time on a file of them
            yield number, line, ()
        elif (text := line.strip(BLANK)).strip(DELIMITERS) and text[0] not in "#%`":
            yield record(number, text)


def from_json(lines: Iterable[tuple[int, str]], key: str, keep: Sequence[str]) -> Iterator[Record]:
    for number, line in lines:
        if (text := line.strip(f"{BLANK}[],")) and text[0] not in "#%`":
            try:
                fields = {name.lower(): value for name, value in json.loads(text).items()}
                yield record(number, fields[key.lower()], [fields.get(n.lower()) for n in keep])
            except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
                cause = f"expected one JSON object a line, with a FEN under {show(key)}"
                yield ParseError(cause, number)
