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
_JSON = re.compile(r'\[?\{\s*+"[^"]*+"\s*+:')
_TAG = re.compile(rf'{pgn.TAG_START}(?!"[^\]\s])')  # not one inside CSV, whose quotes are doubled
_MOVES = re.compile(rf"([01]\s*+\.*+\s*+)?{pgn.FIRST_MOVE}\b(?!\s*+[A-Za-z]{{4}})")
_COMMENTS = re.compile(
    rf"(?m)(?!{_JSON.pattern})\{{((?!^{pgn.TAG_START})[^}}])*+\}}|(^%|(?<!\S);).*"
)


def records(
    stream: io.BufferedReader,
    form: str | None = None,
    hint: str | None = None,
    column: str | None = None,
    keep: Sequence[str] = (),
) -> Iterator[fen.Record]:
    """`form` is "fen", "csv", "jsonl" or "pgn". So is `hint`, which holds if the content fits it."""
    lines = itertools.chain.from_iterable(_line_batches(stream))
    head = list(itertools.islice(lines, _HEAD))
    if len(head) < _HEAD and not "".join(head).strip(fen.BLANK):
        raise ParseError("the input is empty")
    found = table.find(head, column)
    starts = _starts(head, found)
    form = form or ("csv" if column is not None else hint if hint in starts else None)
    if not (form := form or next(iter(starts), None)):
        cause = f"expected FENs, CSV, JSON Lines or PGN within {_HEAD} lines; or give --format"
        raise ParseError(f"no positions found: {cause}", 1)
    if (keep and form == "fen") or (column is not None and form in ("fen", "pgn")):
        raise ValueError(
            f"--{'column' if column else 'keep'} cannot be used with the format {form}"
        )
    first, offset = (found.first, 0) if form == "csv" else starts.get(form, (0, 0))
    lines = itertools.chain(
        [line[offset:] for line in head[first : first + 1]], head[first + 1 :], lines
    )
    if form == "csv":
        return table.records(lines, found, column, keep)
    if form == "jsonl":
        return fen.from_json(lines, first, column or "fen", keep)
    return pgn.records(lines, first, keep) if form == "pgn" else fen.from_lines(lines, first)


def _starts(head: list[str], found: table.Table) -> dict[str, tuple[int, int]]:
    """The formats that fit, the likeliest first, each with the line and column where it begins."""
    blanked = _COMMENTS.sub(lambda comment: re.sub(".", " ", comment[0]), "\n".join(head))
    texts = [line.lstrip(fen.BLANK) for line in blanked.split("\n")]
    clues = {"jsonl": _JSON.match, "pgn": _TAG.match, "fen": fen.holds_placement}
    order = [form for text in texts for form, fits in clues.items() if fits(text)]
    games = [i for i, text in enumerate(texts) if _TAG.match(text) or _MOVES.match(text)]
    starts = {"pgn": (games[0], len(head[games[0]]) - len(texts[games[0]]))} if games else {}
    for form in "jsonl", "fen":
        starts |= {
            form: (i, 0)
            for i, line in reversed(list(enumerate(head)))
            if clues[form](line.lstrip(fen.BLANK))
        }
    if found.columns:
        is_table = found.header or found.columns != [0] or "fen" not in starts
        order = [
            kind
            for form in [*order, *starts]
            for kind in (["csv", "fen"][not is_table :] if form == "fen" else [form])
        ]
        starts["csv"] = 0, 0
    return {form: starts[form] for form in [*order, *starts]}


def _line_batches(stream: io.BufferedReader) -> Iterator[list[str]]:
    text = io.TextIOWrapper(stream, encoding_of(stream.peek()), errors="replace")
    number, partial = 1, ""
    while block := text.read(1 << 16):
        lines = (partial + block).split("\n")
        if len(lines[0]) > limits.LINE_LENGTH:
            raise LimitError(
                f"line {number} is past the limit of {limits.LINE_LENGTH:,} characters"
            )
        partial = lines.pop()
        number += len(lines)
        yield lines
    text.detach()
    yield [partial] if partial else []
