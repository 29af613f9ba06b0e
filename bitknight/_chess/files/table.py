"""CSV with a column of FENs: finding its delimiter, its header and the column, and reading it."""

import contextlib
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bitknight._chess.files.fen import BLANK, COMMENT, DELIMITERS, Record, is_placement, record
from bitknight._values.errors import ParseError, show


class Table(NamedTuple):
    agrees: bool  # the header is as wide as the records
    fens: int
    delimiter: str
    first: int  # the number of lines before the records
    header: list[str]
    width: int
    columns: list[int]  # those that may be meant


def find(head: list[str], name: str | None) -> Table:
    """The table in a file's first lines, under the delimiter that fits best."""
    return max((_split(head, mark, name) for mark in DELIMITERS), key=lambda table: table[:2])


def _split(head: list[str], delimiter: str, name: str | None) -> Table:
    reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
    rows, ends = [[""]], [0]
    with contextlib.suppress(csv.Error):
        for cells in reader:
            rows.append(
                []
                if cells and COMMENT.match(cells[0]) and any(map(is_placement, cells))
                else [cell.strip(BLANK) for cell in cells]
            )
            ends.append(reader.line_num)
    holding = [[i for i, cell in enumerate(row) if is_placement(cell)] for row in rows]
    usual = max(sorted(filter(None, holding)), key=holding.count, default=[])
    data = next((index for index, columns in enumerate(holding) if columns), len(rows))
    width = len(rows[holding.index(usual) if usual else min(data - 1, 1)])
    seen = sorted({i for columns in holding for i in columns})

    top = data  # rows as wide as the data are records, except for the topmost: it is the header
    while len(rows[top - 1]) == width > 1 and any(rows[top - 1]):
        top -= 1
    headed = ((i, _named(rows[i], name, seen or range(width))) for i in reversed(range(data)))
    top, columns = next(
        (found for found in headed if found[1]), (top, seen if top < data else usual)
    )
    header = rows[top] if top < data else []
    first = ends[min(top, data - 1)]
    return Table(
        len(header) == width > 1,
        sum(map(len, holding)),
        delimiter,
        first,
        header,
        max(width, len(header)),
        columns,
    )


def _named(row: list[str], name: str | None, holding: Sequence[int]) -> list[int]:
    """The columns that this row would choose, if it were the header."""
    if name is not None:
        return [i for i, cell in enumerate(row) if cell.lower() == name.lower()]
    words = {
        i: re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", row[i][:99]) for i in holding if i < len(row)
    }
    # "start_fen" and "FEN string" will do, but not "defence" or the words of a title.
    near = [i for i in words if len(words[i]) <= 2 and "fen" in map(str.lower, words[i])]
    return [i for i in near if row[i].lower() == "fen"] or near


def _column(table: Table, name: str | None) -> int:
    """`name` is a heading or a 1-based number; None means the column of FENs."""
    columns = table.columns if name is None else _named(table.header, name, [])
    if name and not columns and name.isdecimal() and 0 < int(name[:9]) <= table.width:
        return int(name[:9]) - 1
    if len(columns) == 1:
        return columns[0]
    names = [
        show(table.header[i]) if i < len(table.header) else str(i + 1)
        for i in columns or range(table.width)
    ]
    if columns:
        cause = f"several columns may be meant ({', '.join(names[:9])}); choose with {'a number' if name else '--column'}"
    else:
        cause = f"there is no column {show(name) if name else 'of FENs'}; the columns are {', '.join(names[:20])}"
    raise ParseError(cause, table.first or 1)


def records(
    lines: Iterable[str], table: Table, name: str | None, keep: Sequence[str]
) -> Iterator[Record]:
    """`lines` begin after the header."""
    column, kept = _column(table, name), [_column(table, other) for other in keep]
    heading = table.header[column : column + 1]  # it comes again where files are joined
    lines = (f"{line}\n" for line in lines)
    reader = csv.reader(lines, delimiter=table.delimiter, skipinitialspace=True, strict=True)
    while True:
        number = table.first + reader.line_num + 1
        try:
            cells = next(reader) + [""] * table.width
        except StopIteration:
            return
        except csv.Error as error:
            if table.first + reader.line_num > number:  # it has swallowed other records
                raise ParseError("a quote opens here and does not close", number) from None
            yield ParseError(f"not valid CSV: {error}", number)
            continue
        text = cells[column].strip(BLANK)
        if text and text not in heading and text[0] not in "#%":
            yield record(number, text, [cells[i] for i in kept])
        elif not text and "".join(cells).strip(BLANK) and cells[0][:2] not in ("# ", "% "):
            yield ParseError(f"there is no FEN in column {column + 1}", number)
