"""Telling a FEN from the text around it. Whether it is sound is for the scanner to say."""

import re

from bitknight._formats.text import INVISIBLE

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


def is_placement(text: str) -> bool:
    """Whether `text` opens with a piece placement, sound or damaged."""
    return bool(_RANKS.match(text) or _FEW_RANKS.match(text[:200])) and "://" not in text[:12]


def holds_placement(line: str) -> bool:
    words = re.split(rf"[\s{DELIMITERS}\"']+", line.strip(BLANK))
    return is_placement(words[0]) or any(_RANKS.match(w) and is_placement(w) for w in words)


def cut_fen(text: str) -> str:
    """The FEN that opens a stripped record, without EPD operations or comments."""
    match = _FEN.match(text)
    if not match or match.end() < len(text):  # perhaps stopped short by uneven spacing
        match = _FEN.match(" ".join(text[:400].split()))
    return match[1] if match else text[:100]
