"""Finding the block of lines that are the board's rows.

First come the sure rows, which are mostly ground: free and blocked squares. The paragraph with the
most open squares among those is the board. A damaged row must never pass for a title, so the block
then grows over each line that touches it and is as wide as a row, or is mostly board symbols.
"""

import itertools
from typing import NamedTuple

from bitknight._text import queries
from bitknight._text.legend import AMBIGUOUS, DIGITS, NUMBER, UNKNOWN_TILE, Legend, count_of
from bitknight._text.survey import Surveyed, sizes
from bitknight._values.errors import ParseError

_LIKELY_GROUND = "*_·□"  # counted as ground without a legend, so that the error can ask for one


class Block(NamedTuple):
    first: int  # indices into the page
    end: int
    width: int  # of its middle row, without rank labels
    sure_rows: list[int]  # of the whole page


def find(page: list[Surveyed], legend: Legend) -> Block:
    sure_rows = _sure_rows(page, legend)
    if not sure_rows:
        raise ParseError(
            "there is no board: expected rows of . (free), x (blocked) and N (start), or a "
            "legend for other symbols",
            page[0].line.number if page else None,
        )
    spacing = _row_spacing(page, sure_rows, legend)
    first, end = _main_paragraph(page, sure_rows, spacing)
    width = len(_without_labels(page[(first + end) // 2].symbols, legend))
    while first > 0 and page[first].gap <= spacing and _may_be_row(page[first - 1], width, legend):
        first -= 1
    while end < len(page) and page[end].gap <= spacing and _may_be_row(page[end], width, legend):
        end += 1
    return Block(first, end, width, list(sure_rows))


def is_clean_row(symbols: str, text: str, legend: Legend) -> bool:
    """Whether a line holds only symbols of the legend, and is neither a size line nor a query."""
    return bool(symbols) and legend.covers(symbols) and not (sizes(text) or queries.is_query(text))


def _sure_rows(page: list[Surveyed], legend: Legend) -> dict[int, int]:
    """The index of each sure row above the queries, in order, with its number of open squares."""
    ground = {s for s, role in legend.roles.items() if role in ("free", "blocked")}
    ground.update(_LIKELY_GROUND)
    open_symbols = [symbol for symbol, role in legend.roles.items() if role != "blocked"]
    has_file_labels = any(surveyed.files for surveyed in page)

    sure: dict[int, int] = {}
    in_need_of_legend: dict[int, int] = {}
    for index, (line, symbols, files, _, is_count) in enumerate(page):
        if queries.is_query(line.text):
            if sure or len(in_need_of_legend) > 1:
                break
            continue  # a title such as "week3 2024"
        is_size_line = index == 0 and not legend.has_numbers and sizes(line.text)  # as "4x3"
        if files or is_count or is_size_line:
            continue
        squares = symbols if legend.has_numbers else symbols.strip(DIGITS)
        is_labelled_or_bare = has_file_labels or squares == symbols
        is_clean = is_labelled_or_bare and is_clean_row(squares, line.text, legend)
        if is_clean or _is_mostly(ground, squares):
            sure[index] = count_of(open_symbols, squares)
        elif _is_mostly({*AMBIGUOUS, UNKNOWN_TILE}, symbols):
            in_need_of_legend[index] = 0

    # A line or two of digits beside a board are headers. More of them are the board.
    if not sure or len(in_need_of_legend) > len(sure) + 1:
        return dict(sorted((sure | in_need_of_legend).items()))
    return sure


def _row_spacing(page: list[Surveyed], sure_rows: dict[int, int], legend: Legend) -> int:
    """1, or more if the rows are double-spaced.

    They never are in a spreadsheet or where spaces are squares: an empty line may be a rank there.
    """
    if legend.has_space:
        return 1
    later_rows = (page[index] for index in sure_rows if index - 1 in sure_rows)
    return min((row.gap for row in later_rows if not count_of(",;", row.line.text)), default=1)


def _main_paragraph(
    page: list[Surveyed], sure_rows: dict[int, int], spacing: int
) -> tuple[int, int]:
    """The span of the sure rows in the paragraph with the most open squares, then the most rows."""
    paragraph_of = list(itertools.accumulate(surveyed.gap > spacing for surveyed in page))
    paragraphs = [list(rows) for _, rows in itertools.groupby(sure_rows, paragraph_of.__getitem__)]
    main = max(paragraphs, key=lambda rows: (sum(sure_rows[row] for row in rows), len(rows)))
    return main[0], main[-1] + 1


def _may_be_row(surveyed: Surveyed, width: int, legend: Legend) -> bool:
    text = surveyed.line.text
    if surveyed.files or surveyed.is_count:
        return False
    if queries.is_heading(text) or queries.starts_like_query(text):
        return False
    if sizes(text) and not legend.has_tiles:  # two tile numbers look the same
        return False
    return (
        _is_as_wide(surveyed, width, legend)
        or _is_row_with_note(text, width, legend)
        or _is_mostly(set(legend.roles), surveyed.symbols)
    )


def _is_as_wide(surveyed: Surveyed, width: int, legend: Legend) -> bool:
    """Whether any way of reading the line gives `width` squares."""
    cells = legend.cells(surveyed.line.text)
    if len(cells) == width and 2 * sum(_may_be_square(cell, legend) for cell in cells) > width:
        return True  # a row of a table, with a long cell such as 105 or #N/A
    as_written = "".join(cells)  # in which "1." is two squares, and not a number
    readings = surveyed.symbols, as_written
    return any(width in (len(row), len(_without_labels(row, legend))) for row in readings)


def _may_be_square(cell: str, legend: Legend) -> bool:
    return cell in legend.roles or (legend.has_numbers and bool(NUMBER.fullmatch(cell)))


def _is_row_with_note(text: str, width: int, legend: Legend) -> bool:
    first_word = "".join(legend.cells("".join(text.split()[:1])))
    return 1 < width == len(first_word) and legend.covers(first_word)


def _without_labels(symbols: str, legend: Legend) -> str:
    return symbols.strip("".join(digit for digit in DIGITS if digit not in legend.roles))


def _is_mostly(symbols: set[str], text: str) -> bool:
    return 2 * count_of(symbols, text) > len(text)
