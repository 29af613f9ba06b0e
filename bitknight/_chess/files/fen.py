"""FENs in lines, cells and JSON. Whether a placement is sound is for the scanner to say."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from bitknight._text.text import INVISIBLE
from bitknight._values.errors import ParseError, show

Record: TypeAlias = tuple[int, str, Sequence[str]] | ParseError  # a line, its FEN, and what is kept

DELIMITERS = ",;\t|"
BLANK = f" \t\r\n\xa0\"'{INVISIBLE}"

_FEN = re.compile(
    r"""(?:(?:[0-9]{1,9}[.):]|(?i:fen):?)\ )?  # a list number or a label
    ([^\0- ;,|"']{1,100}  # the placement, then each further field that is in its usual form
    (\ [wbWB](\ [-a-zA-Z]{1,8}(\ (-[0-9]{0,9}|[a-h][1-8])(\ [0-9]{1,9}){0,2})?)?)?)
    (?![^\0- ;,|"'])""",
    re.VERBOSE,
)
_PLAIN = re.compile(
    r"[A-Za-z1-8/]{1,99}+(?<!/) [wb] [-A-Za-z]{1,8}+ [-a-h36]{1,2}+( [0-9]{1,9}+){2}"
)
_SECOND_FEN = re.compile(r'(?i)[^,;|"#]*?([,;|] ?[pnbrqk1-8]+)?(/[pnbrqk1-8]{1,8}){7}')
# Loose on purpose: a damaged first record must not pass for a title.
_RANKS = re.compile(r"(?!.{0,9}://)([^\s/\\]{0,12}[/\\]){5}")
_FEW_RANKS = re.compile(r"(?i)(?=[1-8/]*[pnbrqk])[pnbrqk1-8]+/[pnbrqk1-8/]*(\s|$)")
_OTHER_FIELDS = re.compile(r" [wb] (-|[KQkq]{1,4}) (-|[a-h][36])(\s|$)")
COMMENT = re.compile(rf"[#%](?![^\s{DELIMITERS}/]*[{DELIMITERS}])")  # but "#1," opens a row of CSV


def is_placement(text: str) -> bool:
    """Whether `text` opens with a piece placement, sound or damaged."""
    return bool(_RANKS.match(text) or _FEW_RANKS.match(text[:200]))


def holds_placement(line: str) -> bool:
    words = re.split(rf"[\s{DELIMITERS}\"']+", line := line.strip(BLANK))
    found = is_placement(words[0]) or _OTHER_FIELDS.search(line) or any(map(_RANKS.match, words))
    return bool(found) and not COMMENT.match(line)


def usual(text: str) -> str:
    """Without a URL's underscores, a word processor's dashes, or a slash after the last rank."""
    return " ".join(f"{text} ".replace("_", " ").replace("\u2013", "-").replace("/ ", " ").split())


def record(number: int, text: str, kept: Sequence[str] = ()) -> Record:
    """The FEN that opens a stripped line or cell, without notes. So it needs no quotes in CSV."""
    if _PLAIN.fullmatch(text):
        return number, text, kept
    match = _FEN.match(text := usual(text[:400]))
    if match and "/" in match[1] and _SECOND_FEN.match(text, match.end()):
        return ParseError("there is more than one FEN on this line", number)
    return number, match[1].removesuffix("/") if match else text[:100], kept


def from_lines(lines: Iterable[str], skipped: int) -> Iterator[Record]:
    for number, line in enumerate(lines, skipped + 1):
        if _PLAIN.fullmatch(line):  # which saves a third of the time on a file of them
            yield number, line, ()
        elif (text := line.strip(BLANK)).strip(DELIMITERS) and text[0] not in "#%":
            yield record(number, text)


def from_json(
    lines: Iterable[str], skipped: int, key: str, keep: Sequence[str]
) -> Iterator[Record]:
    for number, line in enumerate(lines, skipped + 1):
        if (text := line.strip(BLANK)) and text[0] not in "#%":
            try:
                fields = {name.lower(): value for name, value in json.loads(text).items()}
                values = (fields.get(name.lower()) for name in keep)
                kept = [
                    v if isinstance(v, str) else "" if v is None else json.dumps(v) for v in values
                ]
                yield record(number, fields[key.lower()].strip(BLANK), kept)
            except (ValueError, RecursionError, AttributeError, KeyError):
                yield ParseError(
                    f"expected a whole JSON object with a FEN under {show(key)}", number
                )
