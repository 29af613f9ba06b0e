"""A table with a column of FENs: finding its delimiter, header and column, and reading it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bitknight._chess.files import fen, rows
from bitknight._chess.files.cells import advice_on_commas
from bitknight._chess.files.fen import BLANK
from bitknight._values.errors import ParseError, show

# "start_fen" or "FenString", but not "defence" or the words of a title
_MENTIONS_FEN = re.compile(
    r"(?i:(\w+[\W_]+)?fen[\W\d]*|fen[\W_]\W?\w+\W?)|\w+F(en|EN)|(?i:fen)[A-Z][a-z]+"
)
_TOO_WIDE = "this row has more cells than the header; quote any value that holds the delimiter"


class Fit(NamedTuple):
    """How well a delimiter suits a file. The greater tuple is the better fit."""

    has_header: bool  # one that is as wide as the records
    fens: int  # the cells that open with a FEN
    brevity: int  # minus their total length, which is least when each FEN stands alone


class Table(NamedTuple):
    fit: Fit
    delimiter: str
    header_end: int  # the number of lines before the records
    header: list[str]
    width: int
    columns: list[int]  # those that may be the column of FENs
    is_plain: bool  # it could be read as FEN lines, with notes after them


class _Sample(NamedTuple):
    """One of the first rows of a file."""

    first_line: int
    last_line: int
    cells: list[str]
    fens: list[str]  # the cells that open with a FEN
    columns: list[int]  # where those are; or, if there are none, the cells with a FEN inside


def find(head: list[str], name: str | None) -> Table:
    """The table in a file's first lines, under the delimiter that fits best."""
    if any(map(rows.MARKDOWN_RULE.fullmatch, head)):
        table = _table_under(rows.MARKDOWN, head, name)
        if table.fit.fens:
            return table
    tables = [_table_under(delimiter, head, name) for delimiter in fen.DELIMITERS]
    return max(tables, key=lambda table: table.fit)


def _table_under(delimiter: str, head: list[str], name: str | None) -> Table:
    samples = _samples(head, delimiter)

    # Where the FENs are.
    filled = [sample for sample in samples if sample.columns]
    layouts = sorted(sample.columns for sample in filled)
    usual_columns = max(layouts, key=layouts.count, default=[])
    all_columns = sorted({column for layout in layouts for column in layout})
    fens = [cell for sample in filled for cell in sample.fens]
    widths = [len(sample.cells) for sample in filled if sample.columns == usual_columns]
    width = widths[0] if widths else max((len(sample.cells) for sample in samples), default=0)

    # The header is above them.
    above = samples[: samples.index(filled[0])] if filled else samples
    header_row = _header_among(above, width, name, all_columns)
    header = header_row.cells if header_row else []
    last_skipped = [header_row] if header_row else above[-1:]
    header_end = last_skipped[0].last_line if last_skipped else 0

    # The header chooses a column if it can.
    columns = _named(header, name, all_columns)
    if fens and not columns:
        columns = all_columns if header else usual_columns

    has_header = len(header) == width > 1 and bool(columns)
    fit = Fit(has_header, len(fens), -sum(map(len, fens)))
    spans_lines = any(sample.first_line < sample.last_line for sample in samples)
    is_plain = not columns or (columns == [0] and not header and not spans_lines)
    return Table(fit, delimiter, header_end, header, max(width, len(header)), columns, is_plain)


def _samples(head: list[str], delimiter: str) -> list[_Sample]:
    samples = []
    for first, last, raw_cells in rows.split(head, delimiter, 0, strict=False):
        if isinstance(raw_cells, ParseError):
            break
        cells = [cell.strip(BLANK) for cell in raw_cells]
        is_comment = delimiter != rows.MARKDOWN and re.match(fen.COMMENT, delimiter.join(raw_cells))
        numbered = [] if is_comment else list(enumerate(cells))
        columns = [column for column, cell in numbered if fen.OPENS_WITH_FEN.match(cell)]
        fens = [cells[column] for column in columns]
        if not columns:
            columns = [column for column, cell in numbered if fen.HOLDS_FEN.match(cell)]
        samples.append(_Sample(first, last, cells, fens, columns))
    return samples


def _header_among(
    above: list[_Sample], width: int, name: str | None, columns: Sequence[int]
) -> _Sample | None:
    """The lowest row that names the column. Or else the top one of the rows of full width."""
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
    """The columns that have this name. With no name, those named for FENs that hold them."""
    if name:
        return [column for column, cell in enumerate(header) if cell.lower() == name.lower()]
    headings = dict(enumerate(header))
    exact = [c for c in with_fens or headings if headings.get(c, "").lower() == "fen"]
    return exact or [c for c in with_fens if _MENTIONS_FEN.fullmatch(headings.get(c, "")[:99])]


def _column(table: Table, name: str | None) -> int:
    """`name` is a heading or a 1-based number; None means the column of FENs."""
    columns = _named(table.header, name) if name else table.columns
    if name and not columns and name.isdecimal() and 0 < int(name[:9]) <= table.width:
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
    """`lines` begin after the header."""
    column = _column(table, name)
    kept_columns = [_column(table, other) for other in keep]
    heading = table.header[column : column + 1]  # it comes again where files are joined
    widest = _widest(table.header, column, kept_columns)
    padding = [""] * table.width
    for number, _, cells in rows.split(lines, table.delimiter, table.header_end, strict=True):
        if isinstance(cells, rows.Unclosed):
            raise ParseError(cells.cause, cells.line)
        if isinstance(cells, ParseError):
            yield cells
            continue
        is_too_wide = widest and "".join(cells[widest:]).strip(BLANK)
        cells += padding
        text = cells[column].strip(BLANK)
        if text and text not in heading and not _is_commented_out(text):
            values = [cells[kept] for kept in kept_columns]
            yield ParseError(_TOO_WIDE, number) if is_too_wide else fen.record(number, text, values)
        elif not text and not _is_blank_or_comment(cells):
            yield ParseError(f"there is no FEN in column {column + 1}", number)


def _widest(header: list[str], column: int, kept_columns: list[int]) -> int:
    """The most cells that a row may have, or 0 if more would do the kept values no harm.

    A FEN under its heading shows that the cells before it are in their places too.
    """
    last_kept = max(kept_columns, default=-1)
    is_in_doubt = last_kept > column or column >= len(header)
    return len(header) if is_in_doubt and 0 <= last_kept < len(header) else 0


def _is_commented_out(cell: str) -> bool:
    """A spreadsheet's error value, such as #N/A or #REF!, is a fault and not a comment."""
    return cell[0] in fen.NOT_A_RECORD and not re.fullmatch("#(N/A|[A-Z/0]+[!?])", cell)


def _is_blank_or_comment(cells: list[str]) -> bool:
    return not "".join(cells).strip(BLANK) or cells[0].startswith(("# ", "% ", "``"))
