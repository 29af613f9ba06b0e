"""Telling a position file's format, and handing its text to that format's reader."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bitknight._positions.files import clues, fen, json_records, table
from bitknight._text import text as texts
from bitknight._values.errors import ParseError

_PGN_COMMENTS = re.compile(r'(?m)\{(?!\s*+"[^"]*+"\s*+:)[^{}]*+\}|(^%|^[ \t]*+//|(?<!\S);).*')


class Input(NamedTuple):
    form: str  # "fen", "csv", "json" or "pgn"
    head: list[str]  # the first lines
    text: Iterator[str]  # all of it, in blocks
    column: str | None  # the name of the column or the key that holds the FENs, if it was given


def identify(text: Iterator[str], form: str, hint: str, column: str | None) -> Input:
    """Tell the format of a text.

    `form` is the format that --format names, or "". `hint` is the format that the file's suffix
    names, which is taken if the text fits it.
    """
    head, text = texts.head(text, clues.is_comment)
    if len(head) < texts.HEAD_LINES and not "".join(head).strip(clues.BLANK):
        if "pgn" not in (form, hint):
            raise ParseError("the input is empty")
        form = "pgn"
    if not form and json_records.opening_line(head) is not None:
        form = "json"
    if not form and column is not None:
        form = "json" if hint == "json" else "csv"
    form = form or _likeliest(head, hint)
    if column is not None and form in ("fen", "pgn"):
        raise ValueError(f"--column does not go with {form.upper()} lines")
    return Input(form, head, text, column)


def records(source: Input, keep: Sequence[str]) -> Iterator[fen.Record]:
    """The records of a file in any format but PGN, which `_games` reads."""
    if source.form == "csv":
        texts.require_short(source.head, 1)
        found = table.find(source.head, source.column)
        lines = itertools.islice(texts.lines(source.text), found.header_end, None)
        return table.records(lines, found, source.column, keep)
    if source.form == "json":
        return json_records.records(source.head, source.text, source.column or "fen", keep)
    if keep:
        raise ValueError("--keep does not go with FEN lines")
    titles = clues.count_titles(source.head)
    return fen.from_lines(itertools.islice(enumerate(texts.lines(source.text), 1), titles, None))


def _format_of(line: str) -> str | None:
    if json_records.OPENS_LINE(line):
        return "json"
    if clues.OPENS_WITH_TAG(line):
        return "pgn"
    return None if clues.is_title(line) else "fen"


def _likeliest(head: list[str], hint: str) -> str:
    texts.require_short(head, 1)
    found = table.find(head, None)
    lines = [line.strip(clues.BLANK) for line in _PGN_COMMENTS.sub("", "\n".join(head)).split("\n")]

    # The formats that fit, from the strongest sign to the weakest.
    fits = list(filter(None, map(_format_of, lines)))
    if found.columns and found.header:
        fits.append("csv")
    if any(map(clues.HOLDS_MOVES, lines)):
        fits.append("pgn")
    if any(map(clues.OPENS_WITH_FEN, found.first)):
        fits.append("csv")
    if not fits:
        cause = f"no positions found: expected FENs or PGN within {texts.HEAD_LINES} lines"
        raise ParseError(cause if texts.is_decoded("".join(head)) else texts.NOT_TEXT, 1)

    form = hint if hint in fits else fits[0]
    return "csv" if form == "fen" and not found.is_fen_lines else form
