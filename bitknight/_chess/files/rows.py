"""Splitting the lines of a table into cells: CSV, TSV and Markdown."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from bitknight._chess.files.fen import HOLDS_FEN
from bitknight._values import limits
from bitknight._values.errors import ParseError

MARKDOWN = "markdown"  # in place of a delimiter
MARKDOWN_RULE = re.compile(r"(?=.*\|)\s*+\|?+(\s*+:?+-++:?+\s*+(\||$))++\s*+")
_BAR = re.compile(r"(?<!\\)\|")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Unclosed(ParseError):
    """A quote has swallowed the records after it, so there is no telling where to go on."""


# The numbers of its first and last lines, and its cells or what is wrong with them.
Row: TypeAlias = tuple[int, int, list[str] | ParseError]


def split(lines: Iterable[str], delimiter: str, done: int, *, strict: bool) -> Iterator[Row]:
    """`lines` follow `done` others. Unless `strict`, a stray quote in CSV is no fault."""
    if delimiter == MARKDOWN:
        return _markdown_rows(lines, done)
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_LENGTH))
    if delimiter == "\t":
        return _tsv_rows(lines, done)
    return _csv_rows(lines, delimiter, done, strict)


def _csv_rows(lines: Iterable[str], delimiter: str, done: int, strict: bool) -> Iterator[Row]:
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
    while True:
        first = done + reader.line_num + 1
        try:
            for cells in reader:
                last = done + reader.line_num
                yield first, last, cells
                first = last + 1
            return
        except csv.Error as error:
            last = done + reader.line_num
            yield first, last, _csv_fault(error, first, last)


def _csv_fault(error: csv.Error, first: int, last: int) -> ParseError:
    if last == first:
        return ParseError(f"not valid CSV: {error}", first)
    cause = "a quote opens here and does not close"
    if "field limit" in str(error):
        cause += f" within the limit of {limits.RECORD_LENGTH:,} characters"
    return Unclosed(cause, first)


def _tsv_rows(lines: Iterable[str], done: int) -> Iterator[Row]:
    """Spreadsheets quote TSV as they do CSV, but most programs write a quote as it stands.

    So a row is read as CSV if it can be, and is otherwise one line, cut at its tabs.
    """
    source = iter(lines)
    again: list[str] = []  # lines that a quote swallowed in vain, the next one last
    taken: list[str] = []  # the lines of this row

    def take() -> str | None:
        line = again.pop() if again else next(source, None)
        if line is None:
            return None
        taken.append(line)
        return f"{line}\n"

    while True:
        try:
            for cells in csv.reader(
                iter(take, None), "excel-tab", skipinitialspace=True, strict=True
            ):
                yield done + 1, done + len(taken), cells
                done += len(taken)
                taken.clear()
            return
        except csv.Error:
            done += 1
            yield done, done, [_unquoted(cell) for cell in taken[0].split("\t")]
            again += reversed(taken[1:])
            taken.clear()


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _markdown_rows(lines: Iterable[str], done: int) -> Iterator[Row]:
    """The rule and the prose round a table are left out, but not a FEN that stands outside it."""
    for number, line in enumerate(lines, done + 1):
        if MARKDOWN_RULE.fullmatch(line) or not ("|" in line or HOLDS_FEN.match(line)):
            continue
        inside = line.strip().removeprefix("|").removesuffix("|")
        cells = [cell.strip().strip("`").replace("\\|", "|") for cell in _BAR.split(inside)]
        yield number, number, cells
