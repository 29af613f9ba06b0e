"""Position files, read as a stream: FEN lines, EPD, CSV with a FEN column, and PGN."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator
from functools import partial

from bitknight import _limits
from bitknight._errors import LimitError, ParseError
from bitknight._formats import fen_table, pgn
from bitknight._formats.fen_text import BLANK, DELIMITERS, cut_fen, holds_placement
from bitknight._formats.text import Record, encoding_of

_PREAMBLE = 100  # lines looked at to tell the format
_FIRST_MOVE = re.compile(r"1\.\s*[a-hN][1-8a-h]\d?(\s|$)")
_COMMENT = re.compile(rf"#(?![^\s{DELIMITERS}/]*[{DELIMITERS}])")  # but "#1," opens a row of CSV


def records(stream: io.BufferedReader, column: str | None = None) -> Iterator[Record]:
    """Each position's line number and FEN, or the error that stands in its place.

    The format is told from the first lines. `column` chooses a CSV column.
    """
    lines = _lines(stream)
    head = list(itertools.islice(lines, _PREAMBLE))
    texts = [line.strip(BLANK) for line in head]

    def rest(first: int) -> Iterator[str]:
        return itertools.chain(head[first:], lines)

    for index, text in enumerate(texts):
        if pgn.TAG.match(text):
            return pgn.records(rest(index), index)
        if holds_placement(text) and not _COMMENT.match(text):
            if table := fen_table.find(head, index, column):
                return fen_table.records(rest(table.first), table)
            return _line_records(rest(index), index)
    for index, text in enumerate(texts):
        if _FIRST_MOVE.match(text):
            return pgn.records(rest(index), index)
    if len(head) < _PREAMBLE and not any(texts):
        return iter(())
    raise ParseError(f"no positions found: expected a FEN or PGN within {_PREAMBLE} lines", 1)


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    text = io.TextIOWrapper(stream, encoding_of(stream.peek(16)[:16]), errors="replace")
    for number, line in enumerate(iter(partial(text.readline, _limits.LINE_LENGTH + 1), ""), 1):
        if len(line) > _limits.LINE_LENGTH:
            raise LimitError(
                f"line {number} is past the limit of {_limits.LINE_LENGTH:,} characters"
            )
        yield line
    text.detach()


def _line_records(lines: Iterable[str], skipped: int) -> Iterator[Record]:
    for number, line in enumerate(lines, skipped + 1):
        text = line.strip(BLANK)
        if text and text[0] != "#" and text.strip(DELIMITERS):
            yield number, cut_fen(text)
