"""Telling a FEN from the text around it. Whether it is sound is for the scanner to say."""

import re

from bitknight._text.text import INVISIBLE, Record
from bitknight._values.errors import ParseError

DELIMITERS = ",;\t|"
BLANK = f" \t\r\n\xa0\"'{INVISIBLE}"

# After any list number or label: the placement, then each further field that is in its usual form.
# So the FEN never needs quoting in CSV.
_WORD = r"""[^\0- ;,|"']"""
_FEN = re.compile(
    rf"(?:(?:[0-9]{{1,9}}[.):]|(?i:fen):?) )?({_WORD}{{0,100}}(?: [wbWB](?: [-a-zA-Z]{{1,8}}"
    rf"(?: (?:-[0-9]{{0,9}}|[a-h][1-8])(?: [0-9]{{1,9}}){{0,2}})?)?)?)(?!{_WORD})"
)
is_plain_fen = re.compile(
    r"[A-Za-z1-8/]{1,99}+ [wb] [-A-Za-z]{1,8}+ [-a-h36]{1,2}+ [0-9]{1,9}+ [0-9]{1,9}+"
).fullmatch
# Loose on purpose: a damaged first record must not pass for a title.
_RANKS = re.compile(r"(?:[^\s/\\]{0,12}[/\\]){5}")
_FEW_RANKS = re.compile(r"(?=[1-8/]*[pnbrqk])[pnbrqk1-8]+/[pnbrqk1-8/]*(\s|$)", re.IGNORECASE)
_OTHER_FIELDS = re.compile(r" [wb] (-|[KQkq]{1,4}) (-|[a-h][36])(\s|$)")
_SEVEN_SLASHES = re.compile(r"(/[pnbrqkPNBRQK1-8]{1,8}){7}")
_BEFORE_NOTES = re.compile(rf"[^{DELIMITERS}\"#]*")


def is_placement(text: str) -> bool:
    """Whether `text` opens with a piece placement, sound or damaged."""
    return bool(_RANKS.match(text) or _FEW_RANKS.match(text[:200])) and "://" not in text[:12]


def holds_placement(line: str) -> bool:
    words = re.split(rf"[\s{DELIMITERS}\"']+", line.strip(BLANK))
    if is_placement(words[0]) or _OTHER_FIELDS.search(line):
        return True
    return any(_RANKS.match(w) and is_placement(w) for w in words)


def record(number: int, text: str) -> Record:
    """The FEN that opens a stripped line or cell, without EPD operations or comments."""
    text = " ".join(text[:400].replace("\u2013", "-").split())  # a word processor's dash
    match = _FEN.match(text)
    if not match or not match[1]:
        return number, text[:100]
    if (
        "/" in match[1]
        and (rest := _BEFORE_NOTES.match(text, match.end()))
        and _SEVEN_SLASHES.search(rest[0])
    ):
        return number, ParseError("there is more than one FEN on this line", number)
    return number, match[1]
