"""A table with a column of FENs: finding its delimiter, header and column, and reading it."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bitknight._positions.files import clues, fen
from bitknight._positions.files.cells import advice_on_commas
from bitknight._positions.files.clues import BLANK
from bitknight._text import comments, tables, text as texts
from bitknight._values import limits
from bitknight._values.errors import ParseError, show

_TOO_WIDE = "this row has more cells than the header; quote any value that holds the delimiter"


class Table(NamedTuple):
    delimiter: str
    header_end: int  # the number of lines before the records
    header: list[str]
    first: list[str]  # the first row that holds a FEN
    columns: list[int]  # the columns that may hold the FENs
    is_fen_lines: bool  # whether its other cells can be read as notes after the FEN


class _Sample(NamedTuple):
    """One of the first rows of a file."""

    lines: range
    cells: list[str]
    columns: list[int]  # where a cell opens with a FEN; failing that, where a cell holds one
    opens_with_semicolon: bool


def find(head: list[str], name: str | None) -> Table:
    """The table in a file's first lines.

    Each delimiter is tried. One wins if it gives the header and the first record the same number of
    cells. Failing that, the one wins that gives the first FEN the shortest cell.
    """

    def misfit(table: Table) -> tuple[bool, bool, int]:
        lengths = [len(cell) for cell in table.first if clues.OPENS_WITH_FEN(cell)]
        agrees = len(table.header) > 1 and len(table.first) in (0, len(table.header))
        return not (agrees and table.columns), not lengths, min(lengths, default=0)

    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_LENGTH))
    markdown = [tables.MARKDOWN] if any(map(tables.MARKDOWN_RULE.fullmatch, head)) else []
    return min((_table_under(d, head, name) for d in [*markdown, *tables.DELIMITERS]), key=misfit)


def _table_under(delimiter: str, head: list[str], name: str | None) -> Table:
    samples = _samples(head, delimiter)
    if any(0 in sample.columns for sample in samples):  # then ";" opens a comment, and not a row
        samples = [sample for sample in samples if not sample.opens_with_semicolon]
    above = list(itertools.takewhile(lambda sample: not sample.columns, samples))
    past_the_end = _Sample(range(len(head) + 1, len(head) + 2), [], [], False)
    first_lines, first, columns, _ = [*samples, past_the_end][len(above)]
    with_fens = sorted({column for sample in samples for column in sample.columns})

    header_row = _header_among(above, len(first), name, with_fens)
    header = header_row.cells if header_row else []
    header_end = header_row.lines[-1] if header_row else first_lines[0] - 1
    if header:
        columns = _named(header, name, with_fens) or with_fens
    spans_lines = any(len(sample.lines) > 1 for sample in samples)
    is_fen_lines = not columns or (columns == [0] and not header and not spans_lines)
    return Table(delimiter, header_end, header, first, columns, is_fen_lines)


def _samples(head: list[str], delimiter: str) -> list[_Sample]:
    samples: list[_Sample] = []
    with_fens = 0
    for first, last, row in tables.rows(head, delimiter):
        line = head[first - 1]
        if isinstance(row, ParseError) and with_fens:
            break  # the head may end inside a cell
        if with_fens == texts.HEAD_LINES:
            break  # the head is long if rows look like comments
        if comments.is_comment(line) or (delimiter == tables.MARKDOWN and _is_outside_table(line)):
            continue
        written = tables.cut(line, delimiter) if isinstance(row, ParseError) else row
        cells = [cell.strip(BLANK) for cell in written]
        is_comment = clues.OPENS_COMMENT(line) and cells[0]
        numbered = [] if is_comment else list(enumerate(cells))
        columns = [column for column, cell in numbered if clues.OPENS_WITH_FEN(cell)]
        columns = columns or [column for column, cell in numbered if clues.HOLDS_FEN(cell)]
        samples.append(
            _Sample(range(first, last + 1), cells, columns, line.lstrip().startswith(";"))
        )
        with_fens += bool(columns)
    return samples


def _is_outside_table(line: str) -> bool:
    """Whether a line of Markdown is the table's rule, or prose."""
    is_prose = "|" not in line and clues.is_title(line)
    return is_prose or bool(tables.MARKDOWN_RULE.fullmatch(line))


def _header_among(
    above: list[_Sample], width: int, name: str | None, columns: Sequence[int]
) -> _Sample | None:
    """The header among the rows above the first FEN, if there is one.

    It is the last row that names the column of FENs. Failing that, it is the first of the rows just
    above the FEN that have as many cells as the FEN's row.
    """
    for sample in reversed(above):
        if _named(sample.cells, name, columns):
            return sample
    header = None
    for sample in reversed(above):
        if width < 2 or len(sample.cells) != width or not any(sample.cells):
            break
        header = sample  # any below it are records that lack a FEN
    return header


def _named(header: list[str], name: str | None, with_fens: Sequence[int] = ()) -> list[int]:
    """The columns with this heading. With no name, those that are headed FEN and hold FENs."""
    if name:
        return [column for column, cell in enumerate(header) if cell.lower() == name.lower()]
    return [c for c in _named(header, "fen") if c in with_fens or not with_fens]


def _column(table: Table, name: str | None) -> int:
    """The index of a column. `name` is a heading, a number from 1, or None for the FENs."""
    columns = _named(table.header, name) if name else table.columns
    if (
        name
        and not columns
        and name.isdecimal()
        and 0 < int(name[:9]) <= max(len(table.header), len(table.first))
    ):
        columns = [int(name[:9]) - 1]
    if len(columns) == 1:
        return columns[0]
    known = ", ".join(map(show, table.header[:20])) or "not named, so give a number"
    cause = "several columns fit" if columns else f"there is no column {show(name or 'FEN')}"
    advice = advice_on_commas(name) if name else "; choose with --column"
    raise ParseError(f"{cause}{advice}; the columns are {known}", table.header_end or 1)


def records(
    lines: Iterable[str], table: Table, name: str | None, keep: Sequence[str]
) -> Iterator[fen.Record]:
    """The records in the lines below the header."""
    column = _column(table, name)
    kept_columns = [_column(table, other) for other in keep]
    heading = table.header[column : column + 1]  # joined files repeat the header, which is skipped
    widest = _widest(table.header, column, kept_columns)
    padding = [""] * (max([column, *kept_columns]) + 1)
    if table.delimiter == tables.MARKDOWN:
        lines = ("" if _is_outside_table(line) else line for line in lines)
    width = len(table.header or table.first)
    for number, last, cells in tables.rows(lines, table.delimiter, table.header_end):
        if isinstance(cells, ParseError):
            yield cells
            continue
        if last > number and _has_swallowed_a_record(cells, table.delimiter, column):
            yield ParseError(
                f"a quote opens here, and takes in the records up to line {last}", number
            )
            continue
        if len(cells) > width and any(map(clues.OPENS_WITH_FEN, cells[max(width, column + 1) :])):
            yield ParseError(fen.SEVERAL_FENS, number)
            continue
        is_too_wide = widest and "".join(cells[widest:]).strip(BLANK)
        cells += padding
        text = cells[column].strip(BLANK)
        if text in heading or (text[:1] in "#%;/`" and _is_no_record(cells)):
            continue
        if not text:
            yield ParseError(f"there is no FEN in column {column + 1}{comments.ADVICE}", number)
        elif is_too_wide:
            yield ParseError(_TOO_WIDE, number)
        else:
            yield fen.record(number, text, [cells[kept] for kept in kept_columns])


def _has_swallowed_a_record(cells: list[str], delimiter: str, column: int) -> bool:
    """Whether a cell holds a whole record, as when two stray quotes join the lines between them."""
    inner_rows = (tables.cut(line, delimiter) for cell in cells for line in cell.split("\n")[1:])
    return any(
        column < len(row) and clues.OPENS_WITH_FEN(row[column].strip(BLANK)) for row in inner_rows
    )


def _is_no_record(cells: list[str]) -> bool:
    """Whether a row is blank or a comment. A spreadsheet's #N/A or #REF! is not a comment."""
    return clues.is_no_record(",".join(cells)) and not re.fullmatch("#(N/A|[A-Z/0]+[!?])", cells[0])


def _widest(header: list[str], column: int, kept_columns: list[int]) -> int:
    """The most cells that a row may have, or 0 for no limit.

    Extra cells mean that an unquoted delimiter has split a value. That cannot harm a kept value to
    the left of a FEN that stands in its own column, so then there is no limit.
    """
    last_kept = max(kept_columns, default=-1)
    is_in_doubt = last_kept > column or column >= len(header)
    return len(header) if is_in_doubt and 0 <= last_kept < len(header) else 0
