"""CSV with a column of FENs: finding the column, and reading it."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bitknight._chess.fen_text import BLANK, DELIMITERS, is_placement, record
from bitknight._text.text import Record
from bitknight._values.errors import ParseError, show


class Table(NamedTuple):
    first: int  # the index of the first line after the header
    delimiter: str
    column: int
    heading: str | None


def find(head: list[str], data: int, name: str | None) -> Table | None:
    """The table in a file's first lines, of which `head[data]` is the first with a FEN.

    None if they are plain FEN lines. `name` is a heading or a 1-based number.
    """
    delimiter = max(DELIMITERS, key=head[data].count)
    rows = [_cells(line, delimiter) for line in head]
    holding = sorted({i for row in rows[data:] for i, cell in enumerate(row) if is_placement(cell)})
    for index in reversed(range(data)):
        if found := _headed(rows[index], name, holding):
            return Table(
                index + 1, delimiter, _only(found, rows[index], index), rows[index][found[0]]
            )

    first = data  # rows as wide as the data are records, except for the topmost: it is the header
    while first > 0 and len(rows[first - 1]) == len(rows[data]) > 1 and any(rows[first - 1]):
        first -= 1
    header = rows[first] if first < data else []
    if name is not None and not (name.isdecimal() and 0 < int(name[:9]) <= len(rows[data])):
        known = ", ".join(map(show, header[:20])) or "not named, so give a number"
        raise ParseError(f"there is no column {show(name)}; the columns are {known}", first + 1)
    if name is None and holding in ([], [0]):
        return None
    column = _only(holding, header, first) if name is None else int(name[:9]) - 1
    return Table(
        min(first + 1, data), delimiter, column, header[column] if column < len(header) else None
    )


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip(BLANK) for cell in next(csv.reader([line], delimiter=delimiter))]
    except csv.Error:
        return []


def _headed(row: list[str], name: str | None, holding: list[int]) -> list[int]:
    """The columns that this row would choose, if it were the header."""
    if name is not None:
        return [i for i, cell in enumerate(row) if cell.lower() == name.lower()]
    cells = {i: row[i] for i in holding if i < len(row)}
    exact = [i for i, cell in cells.items() if cell.lower() == "fen"]
    return exact or [i for i, cell in cells.items() if _mentions_fen(cell)]


def _mentions_fen(heading: str) -> bool:
    """True for "start_fen" and "FEN string", but not for "defence" or the words of a title."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", heading[:99])
    return len(words) <= 2 and "fen" in map(str.lower, words)


def _only(columns: list[int], header: list[str], index: int) -> int:
    if len(columns) > 1:
        names = ", ".join(show(header[i]) if i < len(header) else str(i + 1) for i in columns[:9])
        raise ParseError(f"several columns hold FENs ({names}); choose with --column", index + 1)
    return columns[0]


def records(lines: Iterable[str], table: Table) -> Iterator[Record]:
    """`lines` begin after the header."""
    reader = csv.reader(lines, delimiter=table.delimiter, skipinitialspace=True, strict=True)
    while True:
        number = table.first + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if table.first + reader.line_num > number:  # it has swallowed other records
                raise ParseError("a quote opens here and does not close", number) from None
            yield number, ParseError(f"not valid CSV: {error}", number)
            continue
        text = cells[table.column].strip(BLANK) if table.column < len(cells) else ""
        if text and text != table.heading and text[0] != "#":
            yield record(number, text)
        elif not text and any(cell.strip(BLANK) for cell in cells) and cells[0][:2] != "# ":
            yield number, ParseError(f"there is no FEN in column {table.column + 1}", number)
