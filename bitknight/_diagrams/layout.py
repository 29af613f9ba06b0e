"""A text cut into the board's rows and the lines above and below, with its labels checked.

The middle one of the plain rows is on the board. From there the board grows over each line that
touches it and could be a row, however damaged. Then its headers and labels are taken off.
"""

import itertools
import re
from typing import NamedTuple

from bitknight._core.queries import is_query
from bitknight._diagrams import query_lines, rows, survey
from bitknight._diagrams.legend import AMBIGUOUS, DIGITS, NUMBER, Legend, is_mostly
from bitknight._diagrams.survey import Surveyed, leading_sizes, sizes
from bitknight._text.skipping import Rule
from bitknight._text.text import Line, explained
from bitknight._values.errors import ParseError
from bitknight._values.limits import SIDE

_THREE_LETTERS = re.compile(r"[^\W\d_]{3}")


class Layout(NamedTuple):
    above: list[Line]
    rows: list[rows.Row]  # top first
    below: list[Line]


def split(lines: list[Line], legend: Legend) -> Layout:
    page = survey.survey(lines, legend)
    first, end = _block(page, legend)
    first = _top_row(page, first, end, legend)
    above, block, below = page[:first], page[first:end], page[end:]

    file_labels = []
    if above and above[-1].files:
        file_labels.append(above.pop())
    if below and below[0].files:
        file_labels.append(below.pop(0))
    found = _read_rows(block, file_labels, legend)
    width = len(found[0].squares)
    if any(len(row.squares) != width for row in found):
        return Layout([], found, [])  # the ragged row gets its own error

    for labels in file_labels:
        if labels.files != width:
            cause = f"{labels.files} files are named, but the rows have {width}"
            raise ParseError(cause, labels.line.number)
    if not _pop_size_line(above, width, len(found)) and legend.has_space:
        _refuse_margins(found, legend)
    return Layout(_lines(above), found, _lines(below))


def _lines(part: list[Surveyed]) -> list[Line]:
    return [surveyed.line for surveyed in part]


def _block(page: list[Surveyed], legend: Legend) -> tuple[int, int]:
    """The span of the rows, and of any headers that look like rows."""
    plain = _plain_rows(page, legend)
    # There is a blank line between every two rows, or between none.
    gaps = [page[later].gap for index, later in itertools.pairwise(plain) if later == index + 1]
    is_double_spaced = min(gaps, default=None) == survey.BLANK_LINES and not legend.has_space
    spacing = survey.BLANK_LINES if is_double_spaced else survey.NOTHING

    plain = [index for index in plain if page[index].symbols.strip("#")] or plain  # no banners
    middles = plain[(len(plain) - 1) // 2], plain[len(plain) // 2]
    first = max(middles, key=lambda index: len(page[index].symbols))
    width = _width(page[first], legend)
    rule = survey.rule(legend, width)

    def may_be_row(index: int) -> bool:
        is_label = _is_label(page, index, legend)
        return not is_label and _may_be_row(page[index], width, rule, legend)

    end = first + 1
    while first > 0 and page[first].gap <= spacing and may_be_row(first - 1):
        first -= 1
    while end < len(page) and page[end].gap <= spacing and may_be_row(end):
        end += 1
    return first, end


def _plain_rows(page: list[Surveyed], legend: Legend) -> list[int]:
    """Their indices. If there are none, those of the lines that lack only a legend."""
    plain: list[int] = []
    in_need_of_legend: list[int] = []
    for index, (line, symbols, _, _) in enumerate(page):
        if is_query(line.text) and plain:
            break
        if _is_label(page, index, legend) or survey.has_slashes(line.text, legend):
            continue
        if survey.is_plain_row(line.text, symbols, legend):
            plain.append(index)
        elif is_mostly(legend.likely, symbols) and not is_query(line.text):
            in_need_of_legend.append(index)
    if plain or in_need_of_legend:
        return plain or in_need_of_legend
    cause = "there is no board: expected rows of . (free), x (blocked) and N (start), or a legend"
    error = ParseError(f"{cause} for other symbols", 1)
    raise explained(error, " ".join(surveyed.line.text for surveyed in page))


def _is_label(page: list[Surveyed], index: int, legend: Legend) -> bool:
    """Whether a line names the files, or gives the number of queries."""
    return bool(page[index].files) or survey.heads_queries(page, index, legend)


def _width(surveyed: Surveyed, legend: Legend) -> int:
    """Its number of symbols, without rank labels."""
    return len(surveyed.symbols.strip("".join(set(DIGITS) - legend.likely)))


def _may_be_row(surveyed: Surveyed, width: int, rule: Rule, legend: Legend) -> bool:
    """A line that touches the board may be a row by its width alone, or by its letters."""
    line, symbols, _, _ = surveyed
    is_as_wide = width in (len(symbols), _width(surveyed, legend))
    # Where squares are numbers, what looks like a bad query may be a damaged row.
    if query_lines.is_good(line, SIDE, SIDE) if legend.has_numbers else is_query(line.text):
        if is_as_wide and legend.covers(symbols):
            cause = "this may be a row or a query; put a blank line above the queries"
            raise ParseError(cause, line.number)
        return False
    is_size_line = sizes(line.text) and not legend.has_numbers
    if is_size_line or query_lines.is_heading(line.text) or survey.has_slashes(line.text, legend):
        return False
    has_word = any(map(legend.ground.isdisjoint, _THREE_LETTERS.findall(symbols)))
    is_mostly_squares = is_mostly(legend.roles, symbols) or (
        is_mostly(AMBIGUOUS, symbols) and not has_word
    )
    if is_as_wide or is_mostly_squares or not rule.skips(line.text):
        return True
    cells = legend.cells(line.text)
    is_table_row = len(cells) == width < 2 * sum(map(bool, map(NUMBER.fullmatch, cells)))
    # A damaged row still has a free or blocked square, and no word of three letters. But two cells
    # may be a title, such as "No. 3".
    return is_table_row or not (has_word or len(cells) == 2 or legend.ground.isdisjoint(symbols))


def _top_row(page: list[Surveyed], first: int, end: int, legend: Legend) -> int:
    """The index of the first true row. With digits in the legend, headers look like rows too.

    So the block may open with a size line such as "10 10", and a count above that.
    """
    if first and page[first - 1].files:
        return first
    widths = len(page[end - 1].symbols), _width(page[end - 1], legend)
    for top in reversed(range(first + 1, min(first + 3, end))):
        header, row = page[top - 1 : top + 1]
        if leading_sizes(header.line.text) not in [{width, end - top} for width in widths]:
            continue  # it does not give the size of the lines below it
        before = page[top - 2].line.text if top > 1 else ""
        is_column = len(header.symbols) == len(row.symbols) == 1
        may_be_count = survey.is_count(before) and not is_column
        if not may_be_count and (top == first + 2 or sizes(before)):
            continue  # it is a row, since another row or the true size line stands above it
        if len(header.symbols) == len(row.symbols) and legend.covers(header.symbols):
            raise ParseError(
                "this may be a row, or a header that gives the size of the rest; "
                "remove a header, or put a size line above a row",
                header.line.number,
            )
        return top
    return first


def _read_rows(
    block: list[Surveyed], file_labels: list[Surveyed], legend: Legend
) -> list[rows.Row]:
    """Rows that are wider than their file labels have rank labels, or pandas's index from 0."""
    middle = block[len(block) // 2]
    has_labels = bool(file_labels) and file_labels[0].files < len(middle.symbols)
    has_index = has_labels and all(s.symbols.startswith("0") for s in (file_labels[0], block[0]))
    ranks = range(len(block)) if has_index else range(len(block), 0, -1)
    return rows.read_labelled(_lines(block), legend, ranks, has_labels=has_labels)


def _pop_size_line(above: list[Surveyed], width: int, height: int) -> bool:
    """Take off the size line, if there is one, and the count above it."""
    if not above:
        return False
    line = above[-1].line
    if leading_sizes(line.text) != {width, height}:
        if sizes(line.text):
            cause = f"the size is given as {line.text.strip()}, but the board is {width}x{height}"
            raise ParseError(cause, line.number)
        return False
    above.pop()
    if above and survey.is_count(above[-1].line.text):
        above.pop()
    return True


def _refuse_margins(found: list[rows.Row], legend: Legend) -> None:
    """Spaces beyond a maze's solid side wall may be floor, or only indentation and padding."""
    left = min(len(row.squares) - len(row.squares.lstrip(" ")) for row in found)
    end = max(len(row.squares.rstrip(" ")) for row in found)
    if len(found) < 3 or left >= end:  # no maze
        return
    for margin, column in (left, left), (len(found[0].squares) - end, end - 1):
        if margin and all(legend.roles.get(row.squares[column]) == "blocked" for row in found):
            raise ParseError(
                "the spaces outside the maze's side wall may be floor, or a margin; "
                "remove them, or put a size line above the maze",
                found[0].line.number,
            )
