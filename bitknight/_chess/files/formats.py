"""Telling a position file's format, and handing its lines to that format's reader."""

import io
import itertools
import re
from collections.abc import Iterator, Sequence

from bitknight._chess.files import fen, pgn, table
from bitknight._text.text import encoding_of
from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError

_HEAD = 200  # lines looked at to tell the format
_JSON = r'(\[?\{\s*+"[^"]*+|fen)"\s*+:'
_TAG = rf'{pgn.TAG_START}(?!"[^\]\s])'  # not one inside CSV, whose quotes are doubled
_MOVES = rf"([01]\s*+\.*+\s*+)?{pgn.FIRST_MOVE}\b(?!\s*+[A-Za-z]{{4}})"
_COMMENTS = rf"(?m)(?!{_JSON})\{{((?!^{_TAG})[^{{}}])*+\}}|(^%|(?<!\S);).*"
_CLUES = {"jsonl": _JSON, "pgn": _TAG, "fen": fen.HOLDS}


def records(
    stream: io.BufferedReader, form: str, hint: str, column: str | None, keep: Sequence[str]
) -> Iterator[fen.Record]:
    """`form` is "fen", "csv", "jsonl", "pgn" or "". So is `hint`, which holds if the text fits."""
    lines = itertools.chain.from_iterable(_line_batches(stream))
    head = list(itertools.islice(lines, _HEAD))
    if len(head) < _HEAD and not "".join(head).strip(fen.BLANK):
        raise ParseError("the input is empty")
    found = table.find(head, column)
    if column is not None and not form:
        form = "jsonl" if hint == "jsonl" else "csv"
    form = form or _likeliest(head, found, hint)
    if (keep and form == "fen") or (column is not None and form in ("fen", "pgn")):
        raise ValueError(
            f"--{'column' if column else 'keep'} does not go with {form.upper()} lines"
        )
    if form == "csv":
        return table.records(itertools.chain(head[found.first :], lines), found, column, keep)
    opens = rf"\{{|{_TAG}|{_MOVES}" if form == "pgn" else _CLUES[form]
    titles = next((i for i, line in enumerate(head) if re.match(opens, line.strip(fen.BLANK))), 0)
    numbered = enumerate(itertools.chain(head[titles:], lines), titles + 1)
    if form == "jsonl":
        return fen.from_json(numbered, column or "fen", keep)
    return pgn.records(numbered, keep) if form == "pgn" else fen.from_lines(numbered)


def _likeliest(head: list[str], found: table.Table, hint: str) -> str:
    texts = [line.strip(fen.BLANK) for line in re.sub(_COMMENTS, "", "\n".join(head)).split("\n")]
    any_clue = re.compile("|".join(f"(?P<{form}>{clue})" for form, clue in _CLUES.items()))
    fits = [str(match.lastgroup) for match in map(any_clue.match, texts) if match]
    fits += ["csv" for name in found.header if found.columns and "fen" in name.lower()]
    fits += ["pgn" for text in texts if re.match(_MOVES, text)] + ["csv" for _ in found.columns]
    if not fits:
        raise ParseError(f"no positions found: expected FENs or PGN within {_HEAD} lines", 1)
    form = hint if hint in fits else fits[0]
    return "csv" if form == "fen" and not found.is_plain else form


def _line_batches(stream: io.BufferedReader) -> Iterator[list[str]]:
    text = io.TextIOWrapper(stream, encoding_of(stream.peek()), errors="replace")
    number, partial = 1, ""
    while block := text.read(1 << 16):
        lines = (partial + block).split("\n")
        if len(lines[0]) > (limit := limits.LINE_LENGTH):
            raise LimitError(f"line {number} is past the limit of {limit:,} characters")
        partial = lines.pop()
        number += len(lines)
        yield lines
    text.detach()
    yield [partial] if partial else []
