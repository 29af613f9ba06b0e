"""What each line of a file could be: a row, file labels, a size line or a count."""

import re
from typing import NamedTuple

from bitknight._text import queries
from bitknight._text.legend import Legend, integer_name, shape_of, split_cells
from bitknight._text.text import Line
from bitknight._values.square import file_name

_CODE_FENCE = re.compile(r"```\w*")
_FRAME = re.compile(r"\+[-+=]+\+|[\u2500-\u257f]+")
_MARKDOWN_RULE = re.compile(r"(?=.*\|)\|?(\s*+:?-++:?\s*+(\||$))++")
_SIZE = re.compile(r"([1-9][0-9]{0,8})(?:(?: ?[x,] ?|[ \t]{1,9})([1-9][0-9]{0,8}))?")
_COUNT = re.compile(r'[\s"]*+[0-9]{1,9}+[\s,;"]*+')


class Surveyed(NamedTuple):
    line: Line
    symbols: str  # what it holds if it is a row, rank labels included
    files: int  # how many it names, if it is a line of file letters or column numbers
    gap: int  # 1 if it touches the line before
    is_count: bool = False  # a lone number that heads a size line or the queries


def survey(lines: list[Line], legend: Legend) -> list[Surveyed]:
    """Every line but frames, code fences and the rule of a Markdown table."""
    page: list[Surveyed] = []
    before = Line(0, "")
    lines_with_bars = 0  # in a run that ends here
    for line in lines:
        if _is_decoration(line.text.strip(), legend):
            continue
        lines_with_bars = lines_with_bars + 1 if "|" in line.text else 0
        surveyed = _surveyed(line, before, legend)
        if not (lines_with_bars == 2 and _is_markdown_rule(surveyed, page[-1], legend)):
            page.append(surveyed)
        before = line
    for index, surveyed in enumerate(page):
        if _COUNT.fullmatch(surveyed.line.text) and _is_count(page, index, legend):
            page[index] = surveyed._replace(is_count=True)
    return page


def sizes(text: str) -> set[int]:
    """The numbers of a size line, such as "8", "6 4" or "6x4". Empty for any other line."""
    match = _SIZE.fullmatch(text.strip().strip(',;"'))
    return {int(number) for number in match.groups() if number} if match else set()


def leading_sizes(text: str) -> set[int]:
    """The same, for a line that may go on after its size, as "6 4 10" does."""
    return sizes(text) or sizes(" ".join(split_cells(text)[:2]))


def _is_decoration(text: str, legend: Legend) -> bool:
    if _FRAME.fullmatch(text):
        return not legend.covers(text)  # the legend may make walls of + and -
    return bool(_CODE_FENCE.fullmatch(text))


def _surveyed(line: Line, before: Line, legend: Legend) -> Surveyed:
    cells = legend.cells(line.text)
    symbols = "".join(map(legend.symbols_of, cells))
    # Symbols of the legend are squares, unless an empty first cell shows them to be labels.
    may_be_labels = symbols[:1] in "aA0" and (line.text[0] in ",;" or not legend.covers(symbols))
    files = _files_named(cells) if may_be_labels else 0
    return Surveyed(line, symbols, files, (line.number or 0) - (before.number or 0))


def _files_named(cells: list[str]) -> int:
    names = cells[0] if len(cells) == 1 else cells
    are_letters = all(name.lower() == file_name(i) for i, name in enumerate(names))
    are_numbers = len(cells) > 2 and all(integer_name(c) == str(i) for i, c in enumerate(cells))
    return len(names) if are_letters or are_numbers else 0


def _is_markdown_rule(second: Surveyed, first: Surveyed, legend: Legend) -> bool:
    """Dashes of the legend are a row instead, if they are spaced like a row right above them."""
    if not _MARKDOWN_RULE.fullmatch(second.line.text.strip()):
        return False
    is_under_row = not first.files and shape_of(second.line.text) == shape_of(first.line.text)
    return not (is_under_row and legend.covers(second.symbols))


def _is_count(page: list[Surveyed], index: int, legend: Legend) -> bool:
    """Whether a lone number heads a size line or the queries, and cannot be a row."""
    number, *after = page[index : index + 3]
    if after and (queries.is_query(after[0].line.text) or queries.is_heading(after[0].line.text)):
        return index > 0 and len(page[index - 1].symbols) > len(number.symbols)
    if len(after) < 2:
        return False
    size, top_row = after
    are_equally_wide = len(number.symbols) == len(size.symbols) == len(top_row.symbols)
    if are_equally_wide and legend.covers(size.symbols):
        return False
    return (top_row.files or len(top_row.symbols)) in leading_sizes(size.line.text)
