"""Telling a FEN from the text around it. Whether it is sound is for the scanner to say."""

import re

from bitknight._formats.text import INVISIBLE

DELIMITERS = ",;\t|"
BLANK = f" \t\r\n\xa0\"'{INVISIBLE}"

# After any list number or label: the placement, then each further field that is in its usual form.
# So the FEN never needs quoting in CSV.
_FEN = re.compile(
    r"(?:(?:[0-9]{1,9}[.):]|fen:?) )?([^\s;,|\"'\0]{0,100}(?: [wb](?: [-a-z]{1,8}"
    r"(?: (?:-[0-9]{0,9}|[a-h][1-8])(?: [0-9]{1,9}){0,2})?)?)?)(?![^\s;,|\"'\0])",
    re.IGNORECASE | re.ASCII,
)
# Loose on purpose: a damaged first record must not pass for a title.
_RANKS = re.compile(r"(?:[^\s/\\]{0,12}[/\\]){5}")
_FEW_RANKS = re.compile(r"(?=[1-8/]*[pnbrqk])[pnbrqk1-8]+/[pnbrqk1-8/]*(\s|$)", re.IGNORECASE)


def is_placement(text: str) -> bool:
    """Whether `text` opens with a piece placement, sound or damaged."""
    return bool(_RANKS.match(text) or _FEW_RANKS.match(text[:200])) and "://" not in text[:12]


def holds_placement(line: str) -> bool:
    words = re.split(rf"[\s{DELIMITERS}\"']+", line.strip(BLANK))
    return is_placement(words[0]) or any(_RANKS.match(w) and is_placement(w) for w in words)


def cut_fen(text: str) -> str:
    """The FEN that opens a stripped record, without EPD operations or comments."""
    if not text.isprintable() or "  " in text:
        text = " ".join(text.split())
    match = _FEN.match(text)
    return match[1] if match else text[:100]
