"""What each line of a diagram could be: a row, a comment, file labels, a size line or a count."""

import re
from typing import NamedTuple

from bitknight._core.queries import is_query
from bitknight._diagrams import query_lines
from bitknight._diagrams.legend import (
    DIGITS,
    NUMBER,
    Legend,
    integer_name,
    is_mostly,
    shape_of,
    split_cells,
)
from bitknight._text import tables
from bitknight._text.skipping import Rule
from bitknight._text.text import Line
from bitknight._values.square import file_name

NOTHING, BLANK_LINES, EMPTY_CELLS = range(3)  # what may stand between two lines
RUN = 3  # this many consecutive squares could be part of a row, wherever they stand

_DECORATION = re.compile(r"\+[-+=]+\+|[\u2500-\u257f]+|```\w*")  # a frame or a code fence
_SIZE = re.compile(r"([1-9][0-9]{0,8})(?:(?: ?[x,] ?|[ \t]{1,9})([1-9][0-9]{0,8}))?")
_WORD = re.compile(r"[^\W_]{2,}+(\.\w++)*+\.?")  # with its full stop or its suffix
_ROUND_LABELS = str.maketrans(dict.fromkeys(":=()[]{}", " "))
_NO_SQUARE = "\n"


class Surveyed(NamedTuple):
    line: Line
    symbols: str  # what it holds if it is a row, rank labels included
    files: int  # how many it names, if it is a line of file letters or column numbers
    gap: int  # what stands between it and the line before


def survey(lines: list[Line], legend: Legend) -> list[Surveyed]:
    """Every line but blank ones, frames, code fences and the rule of a Markdown table."""
    page: list[Surveyed] = []
    gap = NOTHING
    for index, line in enumerate(lines):
        text = line.text.strip()
        if index and lines[index - 1].number != (line.number or 0) - 1:
            gap = max(gap, BLANK_LINES)
        if not text.strip(',;" \t') and not _is_floor(lines, index, legend):
            gap = max(gap, EMPTY_CELLS if text else BLANK_LINES)
        elif not _DECORATION.fullmatch(text) or legend.covers(text):  # + and - may be walls
            surveyed = _surveyed(line, gap, legend)
            if not _is_markdown_rule(surveyed, page, legend):
                page.append(surveyed)
            gap = NOTHING
    return page


def _is_floor(lines: list[Line], index: int, legend: Legend) -> bool:
    """Where spaces are squares, a line of them is a row if a line beside it is as long."""
    lengths = [len(line.text) for line in lines[max(index - 1, 0) : index + 2]]
    return legend.has_space and lengths.count(len(lines[index].text)) > 1


def _surveyed(line: Line, gap: int, legend: Legend) -> Surveyed:
    cells = legend.cells(line.text)
    symbols = "".join(map(legend.symbols_of, cells))
    # Symbols of the legend are squares, unless an empty first cell shows them to be labels.
    may_be_labels = symbols[:1] in "aA0" and (line.text[0] in ",;" or not legend.covers(symbols))
    return Surveyed(line, symbols, _files_named(cells) if may_be_labels else 0, gap)


def _files_named(cells: list[str]) -> int:
    names = cells[0] if len(cells) == 1 else cells
    are_letters = all(name.lower() == file_name(i) for i, name in enumerate(names))
    are_numbers = len(cells) > 2 and all(integer_name(c) == str(i) for i, c in enumerate(cells))
    return len(names) if are_letters or are_numbers else 0


def _is_markdown_rule(second: Surveyed, above: list[Surveyed], legend: Legend) -> bool:
    """Dashes of the legend are a row instead, if they are spaced like a row right above them."""
    if not tables.MARKDOWN_RULE.fullmatch(second.line.text):
        return False
    if [("|" in surveyed.line.text) for surveyed in above[-2:]] not in ([True], [False, True]):
        return False
    first = above[-1]
    is_under_row = not first.files and shape_of(second.line.text) == shape_of(first.line.text)
    return not (is_under_row and legend.covers(second.symbols))


def sizes(text: str) -> set[int]:
    """The numbers of a size line, such as "8", "6 4" or "6x4". Empty for any other line."""
    match = _SIZE.fullmatch(text.strip().strip(',;"'))
    return {int(number) for number in match.groups() if number} if match else set()


def leading_sizes(text: str) -> set[int]:
    """`sizes`, for a line that may go on with more numbers, as "6 4 10" does."""
    cells = split_cells(text)
    are_numbers = all(map(NUMBER.fullmatch, cells))
    return sizes(text) or (sizes(" ".join(cells[:2])) if are_numbers else set())


def is_count(text: str) -> bool:
    return text.strip(' \t,;"').isdecimal()


def is_plain_row(text: str, symbols: str, legend: Legend) -> bool:
    """Whether a line is all squares, or mostly free and blocked ones, apart from rank labels."""
    if not legend.has_numbers:
        symbols = "" if sizes(text) else symbols.strip(DIGITS)
    return bool(symbols) and (legend.covers(symbols) or is_mostly(legend.ground, symbols))


def has_slashes(text: str, legend: Legend) -> bool:
    """The mark that makes a comment of any line."""
    return text.lstrip().startswith("//") and "/" not in legend.roles


def rule(legend: Legend, width: int) -> Rule:
    """Which lines are skipped, round a board of this width."""

    def is_comment(text: str) -> bool:
        """`# note` is a comment. But # is also a wall, so `#..#` is not, nor a full row of #."""
        if not text.lstrip().startswith("#"):
            return has_slashes(text, legend)
        squares = _outside_words(text, legend).lstrip()
        rest = squares.lstrip("#")
        after = rest if len(text.split()) == 1 else rest.lstrip(" ")[:1]
        return len(squares) - len(rest) != width and legend.roles.keys().isdisjoint(after)

    def could_hold_row(text: str) -> bool:
        """In prose, that takes RUN squares together, as in `Level 3: ...`.

        In a line of one cell, or of one-symbol cells, a single free or blocked square is enough,
        as in `.oo`.
        """
        cells = split_cells(text)
        symbols = "".join(map(legend.symbols_of, cells))
        squares = _outside_words(text, legend)
        is_short_row = len(cells) in (1, len(symbols)) and bool(legend.ground & {*squares} - {" "})
        marks = "".join("+" if symbol in legend.roles else " " for symbol in squares)
        return is_short_row or "+" * min(width, RUN) in marks or is_plain_row(text, symbols, legend)

    return Rule(is_comment, could_hold_row)


def _outside_words(text: str, legend: Legend) -> str:
    """A line's symbols, less those that are letters or digits of a word, such as the T of Task."""
    cells = legend.cells(text if legend.has_space else text.translate(_ROUND_LABELS))
    return "".join(
        _WORD.sub(lambda word: word[0] if legend.covers(word[0]) else _NO_SQUARE, symbols)
        for symbols in map(legend.symbols_of, cells)
    )


def heads_queries(page: list[Surveyed], index: int, legend: Legend) -> bool:
    """Whether a lone number gives the number of queries, and cannot be one more row."""
    if not (0 < index < len(page) - 1 and is_count(page[index].line.text)):
        return False
    before, number, after = page[index - 1 : index + 2]
    is_above = is_query(after.line.text) or query_lines.is_heading(after.line.text)
    may_be_row = len(number.symbols) >= len(before.symbols) and legend.covers(number.symbols)
    return is_above and not may_be_row
