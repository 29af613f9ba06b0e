"""Reading one diagram from the top, up to its first query."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._core.queries import parse
from bitknight._diagrams import faults, lists, rows
from bitknight._diagrams.kinds import Kind, Line, files_named, next_line, numbers_in
from bitknight._diagrams.legend import START, Legend, split_cells
from bitknight._text.source import Source
from bitknight._text.tables import MARKDOWN_RULE
from bitknight._values.errors import ParseError
from bitknight._values.square import Square, locate

# In the letters of `Kind`: text and numbers, file letters, rows, file letters, text and numbers.
_DIAGRAM = re.compile("([TNQ]*)(L?)(R+)(L?)([TN]*)")

_MOVING_AI_HEADER = re.compile(r"(?i)type +\w+ *\nheight +([0-9]+) *\nwidth +([0-9]+) *\nmap *")
_CHESS_RANK = re.compile(r"(?i)[1-8]?[-pnbrqk♔-♟.·⭘]{0,8}[1-8]?")
_CHESS_MEN = re.compile("[pbrqPBRQ♔-♟]|k.*K|K.*k")


class Drawing(NamedTuple):
    """A board as it was read, and what the reader of the lines below it needs."""

    legend: Legend
    rows: list[rows.Row]
    sides: rows.Sides = rows.BARE
    above: Sequence[Line] = ()  # the text and numbers, without the file letters
    below: Sequence[Line] = ()  # likewise, up to the first query
    queries: Sequence[str] = ()  # those in brackets
    lists_opened: int = 0  # lists of tasks that open before it, less those that close after it

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0].squares), len(self.rows)

    @property
    def origin(self) -> str | None:
        """The edge from which a square in numbers counts its rank, unless that is in doubt."""
        return None if self.legend.is_moving_ai else "bottom"

    def roles(self) -> tuple[NDArray[np.uint8], Square | None]:
        """The role of each square, as `[rank, file]`; and the start."""
        width, height = self.size
        codes = {ord(symbol): role for symbol, role in self.legend.roles.items()}
        roles = "".join(row.squares for row in reversed(self.rows)).translate(codes).encode()
        ends = roles.find(START), roles.rfind(START)
        first, last = (Square(*divmod(at, width)[::-1]) if at >= 0 else None for at in ends)
        if first and first != last:
            cause = f"there is more than one knight or start, on {last} and on {first}; keep one"
            raise ParseError(cause, self.rows[height - 1 - first.rank].number)
        return np.frombuffer(roles, np.uint8).reshape(height, width), first

    def is_query_on_board(self, line: Line) -> bool:
        """Whether the line is a query about a square of this board."""
        try:
            return line.kind is Kind.QUERY and bool(locate(parse(line.text)[0], *self.size))
        except ValueError:
            return False

    def refuse_damaged_row(self, line: Line) -> None:
        """Raise if a line of text may be a row of this board."""
        top, bottom = self.rows[0].number, self.rows[-1].number
        spacing = self.rows[1].number - top if len(self.rows) > 1 else 1
        touches = top - spacing <= line.number <= bottom + spacing
        faults.refuse_damaged_row(line, self.legend, self.size[0], self.sides, touches)


def read(source: Source, legend: Legend, above: list[Line], *, may_count: bool = False) -> Drawing:
    """Read a diagram. `above` are its lines that were read with the task before it.

    With `may_count`, a lone number above the rows need not be the size. The caller checks it.
    """
    lines, legend = _up_to_queries(source, legend, above)
    try:
        if lines and lines[-1].kind is Kind.LIST:
            found, queries, lists_opened = lists.read(source, legend)
            rows.check_rectangle(found, legend)
            drawing = Drawing(
                legend, found, above=lines[:-1], queries=queries, lists_opened=lists_opened
            )
            _checked_size(drawing, may_count)
        else:
            drawing = _drawing(_with_headers(lines, legend), legend, may_count)
        for line in drawing.above:
            if drawing.is_query_on_board(line):
                raise faults.fault(line, "this query stands above the board; move it below")
            if line.kind is not Kind.NUMBERS:
                drawing.refuse_damaged_row(line)
        _refuse_row_as_query(next_line(source, legend), drawing)
    except ParseError as error:
        if not _is_chess_position(lines):
            raise
        advice = "if this is a chess position, give its FEN with --fen, or to Position.from_fen; "
        raise ParseError(f"{advice}as a diagram, {error.cause}", error.line, error.column) from None
    return drawing


def pop_count(below: list[Line]) -> Line | None:
    """Take out the lone number that stands before the queries, if there is one."""
    for index, line in enumerate(below):
        if line.kind is Kind.QUERY:
            break
        if len(numbers_in(line.text)) == 1:
            return below.pop(index)
    return None


def check_count(count: Line | None, found: int, things: str) -> None:
    if count and numbers_in(count.text) != [found]:
        given = f"the number of {things} is given as {count.text.strip()}"
        raise faults.fault(count, f"{given}, but {found} follow")


def stands_apart(row: Line, first_number: int) -> ParseError:
    cause = f"this line stands apart from the rows at line {first_number}"
    return faults.fault(row, f"{cause}; join them, or leave one board to a diagram")


def _up_to_queries(source: Source, legend: Legend, above: list[Line]) -> tuple[list[Line], Legend]:
    """The lines of a diagram, and its legend. A MovingAI header becomes a size line."""
    lines = list(above)
    has_row = False
    while line := next_line(source, legend):
        last_four = "" if has_row else "\n".join(other.text for other in lines[-4:])
        if header := _MOVING_AI_HEADER.fullmatch(last_four):
            lines[-4:] = [Line(lines[-4].number, f"{header[2]} {header[1]}", Kind.NUMBERS)]
            legend = Legend(legend.given, is_moving_ai=True)
            continue
        if has_row and line.kind in (Kind.QUERY, Kind.LIST):
            break
        if line.kind is Kind.LIST:
            return [*lines, line], legend
        if not _is_markdown_rule(line, lines):
            lines.append(line)
            has_row |= line.kind is Kind.ROW
        source.skip_line()
    return lines, legend


def _is_markdown_rule(line: Line, above: list[Line]) -> bool:
    """With - in the legend, dashes on a table's second line are a row only below one as long."""
    table = [other for other in above[-2:] if "|" in other.text]
    if [other.number for other in table] != [line.number - 1]:
        return False
    is_row = table[0].kind is Kind.ROW and len(table[0].text.strip()) == len(line.text.strip())
    return not is_row and bool(MARKDOWN_RULE.fullmatch(line.text))


def _with_headers(lines: list[Line], legend: Legend) -> list[Line]:
    """With digits in the legend, a size or a count reads as a row. Make it numbers again.

    It is a header if it is narrower than most rows, or if it gives the size of the rows below it.
    """
    widths = {x: len(legend.squares(x.text)) for x in lines if x.kind is Kind.ROW}
    counts = Counter(widths.values())
    width = max(counts, key=lambda width: (counts[width], width), default=0)
    headers = {line for line in widths if widths[line] < width and numbers_in(line.text)}
    block = [line for line in widths if line not in headers]
    if len(block) > 1 and _gives_size(top := block[0], width, len(block) - 1):
        above = lines[: lines.index(top)]
        if widths[top] != width or not legend.covers(legend.squares(top.text)):
            headers.add(top)
        elif not any(_gives_size(line, width, len(block)) for line in above):
            cause = "this may be a row, or a header that gives the size of the rest; "
            raise ParseError(f"{cause}remove it, or put a size line above it", top.number)
    return [line._replace(kind=Kind.NUMBERS) if line in headers else line for line in lines]


def _gives_size(line: Line, width: int, height: int) -> bool:
    return set(numbers_in(line.text)[:2]) == {width, height}


def _drawing(lines: list[Line], legend: Legend, may_count: bool) -> Drawing:
    parts = _DIAGRAM.match("".join(line.kind for line in lines))
    if not parts:
        raise _no_board(lines, legend)
    above, top, block, bottom, below = (lines[slice(*parts.span(n))] for n in range(1, 6))
    letters = top + bottom
    files = files_named(letters[0].text) if letters else 0
    found, sides = rows.read([line[:2] for line in block], legend, files)
    drawing = Drawing(legend, found, sides, above, below)

    # A row that is lost to a typo makes the ranks and the size wrong, so look for that first.
    rows.check_rectangle(found, legend)
    if parts.end() < len(lines):
        if below and not below[0].follows_blank:
            raise faults.not_a_row(below[0], legend, sides)
        raise stands_apart(lines[parts.end()], block[0].number)
    for line in above[-1:] + below[:1]:
        if line.kind is Kind.TEXT:
            drawing.refuse_damaged_row(line)
    spaced = [line for line in block[1:] if line.follows_blank]
    if spaced and (legend.has_space or spaced != block[1:]):
        raise stands_apart(spaced[0], block[0].number)

    width, height = drawing.size
    has_index = any("0" in x.text for x in top) and block[0].text.strip("| ")[:1] == "0"
    rows.check_cells(found, sides, legend, range(height) if has_index else range(height, 0, -1))
    for line in letters:
        if (files := files_named(line.text)) != width:
            raise faults.fault(line, f"{files} files are named, but the rows have {width}")
    if not _checked_size(drawing, may_count) and legend.has_space:
        rows.refuse_margins(found, legend)
    return drawing


def _checked_size(drawing: Drawing, may_count: bool) -> bool:
    """Whether the size stands right above the rows. Other numbers there are an error."""
    if not drawing.above or drawing.above[-1].kind is not Kind.NUMBERS:
        return False
    last = drawing.above[-1]
    is_sized = _gives_size(last, *drawing.size)
    if not is_sized and not (may_count and len(numbers_in(last.text)) == 1):
        cause = "the size is given as {:.40}, but the board is {}x{}"
        raise faults.fault(last, cause.format(last.text.strip(), *drawing.size))
    return is_sized


def _refuse_row_as_query(line: Line | None, drawing: Drawing) -> None:
    """With digits in the legend, a row with a space for a comma reads as a query."""
    if line and line.kind is Kind.QUERY and line.number == drawing.rows[-1].number + 1:
        squares = drawing.legend.squares(line.text)
        if len(squares) == drawing.size[0] and drawing.legend.covers(squares):
            cause = "this may be a row or a query; put a blank line above the queries"
            raise ParseError(cause, line.number)


def _no_board(lines: list[Line], legend: Legend) -> ParseError:
    """The first line that has no word may be a row whose symbols need a legend."""
    for line in lines:
        is_size = len(numbers_in(line.text)) in (1, 2)
        if line.kind in "TN" and not is_size and not faults.has_word(line.text, legend):
            return faults.not_a_row(line, legend, rows.BARE)
    cause = "there is no board: expected rows of . (free), x (blocked) and N (start), or a legend"
    return faults.fault(lines[0], cause) if lines else ParseError(cause, 1)


def _is_chess_position(lines: list[Line]) -> bool:
    squares = ("".join(split_cells(line.text)) for line in lines[:40])
    ranks = list(filter(_CHESS_RANK.fullmatch, squares))
    return len(ranks) >= 8 and bool(_CHESS_MEN.search("".join(ranks)))
