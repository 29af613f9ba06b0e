"""Position files, read as a stream: FEN lines, EPD, CSV with a FEN column, and PGN."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from functools import partial

from bitknight import _limits
from bitknight._errors import LimitError, ParseError, show
from bitknight._formats import pgn
from bitknight._formats.pgn import Record
from bitknight._formats.text import INVISIBLE, encoding_of

_PREAMBLE = 100  # lines looked at to tell the format
_DELIMITERS = ",;\t|"
_BLANK = f" \t\r\n\xa0\"'{INVISIBLE}"

# The placement, then each further field that is in its usual form. None needs quoting in CSV.
_FEN = re.compile(
    r"[^\s;,\"'\0]{0,100}(?: [wb](?: [-a-z]{1,8}(?: (?:-[0-9]{0,9}|[a-h][1-8])(?: [0-9]{1,9}){0,2}"
    r")?)?)?(?![^\s;,\"'\0])",
    re.IGNORECASE | re.ASCII,
)
# Loose on purpose: a damaged first record must not pass for a title.
_PLACEMENT = re.compile(r"(\S*/){4}|(?=[1-8/]*[pnbrqk])[pnbrqk1-8]+/[pnbrqk1-8/]*(\s|$)", re.I)
_PGN = re.compile(r'\[\w+\s+"|1\.\s*[a-hN][1-8a-h]\d?(\s|$)')


def records(stream: io.BufferedReader, column: str | None = None) -> Iterator[Record]:
    """Each position's line number and FEN, or the error that stands in its place.

    The format is told from the first lines. `column` names the CSV column to read.
    """
    lines = _lines(stream)
    head = list(itertools.islice(lines, _PREAMBLE))
    for index, line in enumerate(head):
        rest = itertools.chain(head[index:], lines)
        text = line.strip(_BLANK)
        if _PGN.match(text):
            return pgn.records(rest, index)
        if not text or text.startswith("#"):
            continue
        if found := _find_column(line, index + 1, column):
            return _csv_records(rest, index, *found)
        if column is None and _is_placement(text):
            return _line_records(rest, index)
    if not any(line.strip(_BLANK) for line in head) and len(head) < _PREAMBLE:
        return iter(())
    wanted = (
        f"a CSV column named {column!r}" if column else "FENs, EPD, PGN or a CSV column of FENs"
    )
    raise ParseError(f"no positions found: expected {wanted} within {_PREAMBLE} lines", 1)


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    text = io.TextIOWrapper(stream, encoding_of(stream.peek(16)[:16]), errors="replace")
    for number, line in enumerate(iter(partial(text.readline, _limits.LINE_LENGTH + 1), ""), 1):
        if len(line) > _limits.LINE_LENGTH:
            raise LimitError(f"line {number} is past the limit of 2**20 characters")
        yield line
    text.detach()


def _is_placement(text: str) -> bool:
    text = text.strip(_BLANK)[:200]
    return bool(_PLACEMENT.match(text)) and "://" not in text.split()[0]


def _fen(text: str) -> str:
    """The FEN that opens a stripped record, without EPD operations or comments."""
    if not text.isprintable() or "  " in text:
        text = " ".join(text.split())
    match = _FEN.match(text)
    return match[0] if match else text[:100]


def _line_records(lines: Iterable[str], skipped: int) -> Iterator[Record]:
    for number, line in enumerate(lines, skipped + 1):
        text = line.strip(_BLANK)
        if text and text[0] != "#" and text.strip(_DELIMITERS):
            yield number, _fen(text)


def _find_column(line: str, number: int, name: str | None) -> tuple[str, int, str | None] | None:
    """The delimiter, the FEN column and its heading, if this line starts a table that has one."""
    delimiter = max(_DELIMITERS, key=line.count)
    try:
        cells = [cell.strip(_BLANK) for cell in next(csv.reader([line], delimiter=delimiter))]
    except csv.Error:
        return None
    placements = [index for index, cell in enumerate(cells) if _is_placement(cell)]
    if placements and name is None:
        first_word = cells[0].split()[0] if cells[0] else ""
        is_table = not _is_placement(first_word) and _FEN.match(cells[placements[0]])
        return (delimiter, placements[0], None) if placements[0] and is_table else None
    found = [i for i, cell in enumerate(cells) if cell.lower() == (name or "fen").lower()]
    if not found and name is None and len(cells) > 1:
        found = [i for i, cell in enumerate(cells) if _mentions_fen(cell)]
    if len(found) > 1:
        names = ", ".join(show(cells[index]) for index in found)
        raise ParseError(f"several columns may hold FENs ({names}); choose with --column", number)
    return (delimiter, found[0], cells[found[0]]) if found else None


def _mentions_fen(heading: str) -> bool:
    """True for "start_fen" and "FEN string", but not for "defence" or the words of a title."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", heading)
    return len(words) <= 2 and "fen" in map(str.lower, words)


def _csv_records(
    lines: Iterable[str], skipped: int, delimiter: str, column: int, heading: str | None
) -> Iterator[Record]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = skipped + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if skipped + reader.line_num > number:  # an open quote has swallowed other records
                raise ParseError(
                    f"a quote opens here and does not close: {error}", number
                ) from None
            yield number, ParseError(f"not valid CSV: {error}", number)
            continue
        text = cells[column].strip(_BLANK) if column < len(cells) else ""
        if text and text != heading:
            yield number, _fen(text)
        elif not text and any(cell.strip(_BLANK) for cell in cells) and cells[0][:1] != "#":
            yield number, ParseError(f"there is no FEN in column {column + 1}", number)
