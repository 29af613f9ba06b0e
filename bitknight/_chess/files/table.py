"""CSV with a column of FENs: finding its delimiter, its header and the column, and reading it."""

import contextlib
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bitknight._chess.files.fen import BLANK, COMMENT, DELIMITERS, HOLDS, PLACEMENT, Record, record
from bitknight._values.errors import ParseError, show

# "start_fen" or "FenString", but not "defence" or the words of a title
_NEAR = re.compile(r"(?i:(\w+[\W_]+)?fen[\W\d]*|fen[\W_]\W?\w+\W?)|\w+F(en|EN)|(?i:fen)[A-Z][a-z]+")


class Table(NamedTuple):
    fit: tuple[int, ...]  # the header is as wide as the records; many FENs show; they stand alone
    delimiter: str
    first: int  # the number of lines before the records
    header: list[str]
    width: int
    columns: list[int]  # those that may be meant
    is_plain: bool  # it could be read as FEN lines, with notes after them


def find(head: list[str], name: str | None) -> Table:
    """The table in a file's first lines, under the delimiter that fits best."""
    return max((_split(head, mark, name) for mark in DELIMITERS), key=lambda table: table.fit)


def _split(head: list[str], delimiter: str, name: str | None) -> Table:
    reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
    rows, ends, holding, fens = [list[str]()], [0], [list[int]()], []  # an empty row comes first
    with contextlib.suppress(csv.Error):
        for cells in reader:
            rows.append([cell.strip(BLANK) for cell in cells])
            ends.append(reader.line_num)
            filled = [] if re.match(COMMENT, delimiter.join(cells)) else [*enumerate(rows[-1])]
            opening = [i for i, cell in filled if PLACEMENT.match(cell)]
            holding.append(opening or [i for i, cell in filled if re.match(HOLDS, cell)])
            fens += [rows[-1][i] for i in opening]
    usual = max(sorted(filter(None, holding)), key=holding.count, default=[])
    width = len(rows[holding.index(usual)]) if usual else max(map(len, rows))
    every = sorted({i for columns in holding for i in columns})
    top = data = next((index for index, columns in enumerate(holding) if columns), len(rows))
    while len(rows[top - 1]) == width > 1 and any(rows[top - 1]):
        top -= 1  # rows as wide as the data are records, except for the topmost: it is the header
    top = next((i for i in reversed(range(data)) if _named(rows[i], name, every)), top)
    header, first = (rows[top], ends[top]) if top < data else ([], ends[data - 1])
    columns = _named(header, name, every) or ([] if not fens else every if header else usual)
    fit = len(header) == width > 1 and bool(columns), len(fens), -len("".join(fens))
    is_plain = not columns or not (header or any(columns) or ends[-1] >= len(rows))
    return Table(fit, delimiter, first, header, max(width, len(header)), columns, is_plain)


def _named(row: list[str], name: str | None, holding: Sequence[int] = ()) -> list[int]:
    """The columns that this row would choose, if it were the header."""
    cells = {i: cell for i, cell in enumerate(row) if name or i in holding or not holding}
    exact = [i for i, cell in cells.items() if cell.lower() == (name or "fen").lower()]
    return exact or [i for i in holding if not name and _NEAR.fullmatch(cells.get(i, "")[:99])]


def _column(table: Table, name: str | None) -> int:
    """`name` is a heading or a 1-based number; None means the column of FENs."""
    columns = _named(table.header, name) if name else table.columns
    if name and not columns and name.isdecimal() and 0 < int(name[:9]) <= table.width:
        columns = [int(name[:9]) - 1]
    if len(columns) == 1:
        return columns[0]
    known = ", ".join(map(show, table.header[:20])) or "not named, so give a number"
    cause = "several columns fit" if columns else f"there is no column {show(name or 'FEN')}"
    advice = "" if name else "; choose with --column"
    raise ParseError(f"{cause}{advice}; the columns are {known}", table.first or 1)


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
        if text and text not in heading and text[0] not in "#%`":
            yield record(number, text, [cells[i] for i in kept])
        elif not text and "".join(cells).strip(BLANK) and cells[0][:2] not in ("# ", "% ", "``"):
            yield ParseError(f"there is no FEN in column {column + 1}", number)
