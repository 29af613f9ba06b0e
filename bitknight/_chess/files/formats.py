"""Telling a position file's format, and handing its text to that format's reader."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bitknight._chess.files import fen, json_records, table, text as texts
from bitknight._values.errors import ParseError

# These tell PGN from other text. A tag inside CSV has its quotes doubled, and does not count.
OPENS_TAG = r'\[\s*+[\w+#=:-]++\s*+["“](?!"[^\]\s])'
OPENS_MOVES = r"([01]\s*+\.*+\s*+)?[N♘]?[a-h][34]\b(?!\s*+[A-Za-z]{4})"
OPENS_SPLIT_TAG = r"\[\s*+[A-Z]\w*+\Z"  # its value is on the next line

_PGN_COMMENTS = (
    rf"(?m)(?!{json_records.OPENS_LINE})\{{((?!^{OPENS_TAG})[^{{}}])*+\}}|(^%|(?<!\S);).*"
)
# How a record of each format opens. The first that fits a line counts.
_CLUES = {"json": json_records.OPENS_LINE, "pgn": OPENS_TAG, "fen": fen.HOLDS_FEN.pattern}
_ANY_CLUE = re.compile("|".join(f"(?P<{form}>{clue})" for form, clue in _CLUES.items()))


class Input(NamedTuple):
    form: str  # "fen", "csv", "json" or "pgn"
    head: list[str]  # the first lines
    text: Iterator[str]  # all of it, in blocks
    column: str | None  # the name of the column or the key that holds the FENs, if it was given


def identify(text: Iterator[str], form: str, hint: str, column: str | None) -> Input:
    """`form` is --format, or "". `hint` is the suffix's format, which wins if the text fits it."""
    head, text = texts.head(text)
    if len(head) < texts.HEAD_LINES and not "".join(head).strip(fen.BLANK):
        if "pgn" not in (form, hint):
            raise ParseError("the input is empty")
        form = "pgn"
    if not form and json_records.opens_json(head):
        form = "json"
    if not form and column is not None:
        form = "json" if hint == "json" else "csv"
    form = form or _likeliest(head, hint)
    if column is not None and form in ("fen", "pgn"):
        raise ValueError(f"--column does not go with {form.upper()} lines")
    return Input(form, head, text, column)


def records(source: Input, keep: Sequence[str]) -> Iterator[fen.Record]:
    """For any format but PGN."""
    if source.form == "csv":
        texts.require_short(source.head, 1)
        found = table.find(source.head, source.column)
        lines = itertools.islice(texts.lines(source.text), found.header_end, None)
        return table.records(lines, found, source.column, keep)
    key = source.column or "fen"
    if source.form == "json" and json_records.is_document(source.head, key):
        return json_records.from_document(source.text, key, keep)
    titles = count_titles(source.head, _CLUES[source.form])
    numbered = itertools.islice(enumerate(texts.lines(source.text), 1), titles, None)
    if source.form == "json":
        return json_records.from_lines(numbered, key, keep)
    if keep:
        raise ValueError("--keep does not go with FEN lines")
    return fen.from_lines(numbered)


def count_titles(head: list[str], opening: str) -> int:
    """The number of lines above the first that opens with this pattern, or 0 if none does."""
    stripped = (line.strip(fen.BLANK) for line in head)
    return next((index for index, line in enumerate(stripped) if re.match(opening, line)), 0)


def _likeliest(head: list[str], hint: str) -> str:
    texts.require_short(head, 1)
    found = table.find(head, None)
    without_comments = re.sub(_PGN_COMMENTS, "", "\n".join(head))
    lines = [line.strip(fen.BLANK) for line in without_comments.split("\n")]

    # The formats that fit, from the strongest sign to the weakest.
    fits = [str(match.lastgroup) for match in map(_ANY_CLUE.match, lines) if match]
    if found.columns and any("fen" in name.lower() for name in found.header):
        fits.append("csv")
    if any(re.match(OPENS_MOVES, line) for line in lines):
        fits.append("pgn")
    if found.columns:
        fits.append("csv")
    if not fits:
        cause = f"no positions found: expected FENs or PGN within {texts.HEAD_LINES} lines"
        raise ParseError(cause, 1)

    form = hint if hint in fits else fits[0]
    return "csv" if form == "fen" and not found.is_plain else form
