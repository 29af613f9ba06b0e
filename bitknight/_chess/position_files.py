"""Position files, read as a stream: FEN lines, EPD, CSV with a FEN column, and PGN."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator

from bitknight._chess import fen_table, pgn
from bitknight._chess.fen_text import BLANK, DELIMITERS, holds_placement, is_plain_fen, record
from bitknight._text.text import Record, encoding_of
from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError

_PREAMBLE = 100  # lines looked at to tell the format
_FIRST_MOVE = re.compile(r"(\{[^}]*+\}\s*+)?1\.\s*+[N♘]?[a-h][34]\b")
_COMMENT = re.compile(rf"#(?![^\s{DELIMITERS}/]*[{DELIMITERS}])")  # but "#1," opens a row of CSV


def records(stream: io.BufferedReader, column: str | None = None) -> Iterator[Record]:
    """Each position's line number and FEN, or the error that stands in its place.

    The format is told from the first lines. `column` chooses a CSV column.
    """
    lines = itertools.chain.from_iterable(_line_batches(stream))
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
    filled = [text.lower() for text in texts if text]
    if len(head) < _PREAMBLE and not filled:
        raise ParseError("the input is empty")
    if len(filled) == 1 and "fen" in re.split(f'[{DELIMITERS}"]', filled[0]):
        return iter(())  # a table with no rows
    raise ParseError(f"no positions found: expected a FEN or PGN within {_PREAMBLE} lines", 1)


def _line_batches(stream: io.BufferedReader) -> Iterator[list[str]]:
    text = io.TextIOWrapper(stream, encoding_of(stream.peek(16)[:16]), errors="replace")
    number, partial = 1, ""
    while block := text.read(1 << 16):
        lines = (partial + block).split("\n")
        if len(lines[0]) > limits.LINE_LENGTH:
            limit = f"{limits.LINE_LENGTH:,} characters"
            raise LimitError(f"line {number} is past the limit of {limit}")
        partial = lines.pop()
        number += len(lines)
        yield lines
    text.detach()
    yield [partial] if partial else []


def _line_records(lines: Iterable[str], skipped: int) -> Iterator[Record]:
    for number, line in enumerate(lines, skipped + 1):
        if is_plain_fen(line):  # which saves a third of the time on a file of them
            yield number, line
        elif (text := line.strip(BLANK)).strip(DELIMITERS) and text[0] != "#":
            yield record(number, text)
