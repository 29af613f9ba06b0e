"""Finding the rows of a diagram among titles, size lines, file letters and queries.

A damaged row must never pass for a title. So a line that touches the board is a row if it is as
wide as one or is mostly board symbols, unless it holds file letters or a query.
"""

import itertools
import re
from collections.abc import Mapping
from typing import NamedTuple

from bitknight._text import queries
from bitknight._text.rows import AMBIGUOUS, SEPARATOR, Row, cells_of, read_rows
from bitknight._text.text import Line
from bitknight._values.errors import ParseError
from bitknight._values.square import file_name

_FRAME = re.compile(r"```\w*|\+[-+=]+\+|[\u2500-\u257f]+")
_SIZE = re.compile(r"([1-9][0-9]{0,8})(?:(?: ?[x,] ?|[ \t]{1,9})([1-9][0-9]{0,8}))?")


class Layout(NamedTuple):
    above: list[Line]
    rows: list[Row]  # top first
    below: list[Line]


def split(lines: list[Line], legend: Mapping[str, str]) -> Layout:
    lines = [line for line in lines if not _FRAME.fullmatch(line.text.strip())]
    sure = _sure_rows(lines, legend)
    gap = _row_spacing(lines, sure)
    first, end = _main_block(lines, sure, gap)
    width = _width(lines[(first + end) // 2].text, legend)

    def is_row(text: str) -> bool:
        if _files_named(text) or _sizes(text) or queries.is_heading(text):
            return False
        cells = cells_of(text)
        is_wide = width in (len(cells), _width(text, legend))
        has_note = width > 1 and _is_clean_row(text.split()[0], width, legend)
        is_mostly_symbols = 2 * _count(cells, legend) > len(cells)
        return not queries.starts_like_query(text) and (is_wide or has_note or is_mostly_symbols)

    while first > 0 and _gap(lines, first) <= gap and is_row(lines[first - 1].text):
        first -= 1
    while end < len(lines) and _gap(lines, end) <= gap and is_row(lines[end].text):
        end += 1

    above, block, below = lines[:first], lines[first:end], lines[end:]
    for index, line in itertools.chain(enumerate(above), enumerate(below, end)):
        is_damaged_row = index in sure and not line.text.lstrip().startswith("#")
        if is_damaged_row or _is_clean_row(line.text, width, legend):
            raise ParseError(
                f"this looks like a row, but stands apart from the rows at line {block[0].number}; "
                "join them, or remove it",
                line.number,
            )
    letters = []
    if above and _files_named(above[-1].text):
        letters.append(above.pop())
    if below and _files_named(below[0].text):
        letters.append(below.pop(0))
    if not letters and _opens_with_size(block):
        above.append(block.pop(0))
    rows = read_rows(block, legend, has_letters=bool(letters))
    _check_frame(rows, letters, above[-1] if above else None)
    return Layout(above, rows, below)


def _gap(lines: list[Line], index: int) -> int:
    return (lines[index].number or 0) - (lines[index - 1].number or 0)


def _count(cells: str, symbols: Mapping[str, str] | str) -> int:
    return sum(map(cells.count, symbols))


def _width(text: str, legend: Mapping[str, str]) -> int:
    """The number of cells, not counting what may be rank labels."""
    return len(cells_of(text).strip("".join(set("0123456789") - set(legend))))


def _is_clean_row(text: str, width: int, legend: Mapping[str, str]) -> bool:
    cells = cells_of(text)
    is_other = _sizes(text) or queries.starts_like_query(text)
    return len(cells) == width == _count(cells, legend) and not is_other


def _sure_rows(lines: list[Line], legend: Mapping[str, str]) -> dict[int, int]:
    """The lines before the queries that are mostly ground, each with its number of free squares.

    Ground includes the symbols that need a legend, so that the error can ask for one.
    """
    ground = "".join({s for s, role in legend.items() if role in ("free", "blocked")} | {*"*_·□"})
    free = "".join(symbol for symbol, role in legend.items() if role != "blocked")
    has_digits = any(map(str.isdigit, legend))
    found: dict[int, int] = {}
    digit_rows: dict[int, int] = {}
    for index, (_, text) in enumerate(lines):
        if queries.is_query(text):
            if found or len(digit_rows) > 1:
                break
            continue
        cells = cells_of(text) if has_digits else cells_of(text).strip("0123456789")
        if 2 * _count(cells, ground) > len(cells) or _is_clean_row(text, len(cells) or 1, legend):
            found[index] = _count(cells, free)
        elif 2 * _count(cells_of(text), AMBIGUOUS) > len(cells_of(text)):
            digit_rows[index] = 0
    if len(digit_rows) > len(found) + 1 or not found:
        found = dict(sorted((found | digit_rows).items()))
    if not found:
        raise ParseError(
            "there is no board: expected rows of . (free), x (blocked) and N (start), "
            "or a legend for other symbols",
            lines[0].number if lines else None,
        )
    return found


def _row_spacing(lines: list[Line], sure: Mapping[int, int]) -> int:
    """2 if the rows are double-spaced. In a spreadsheet, an empty row may be a rank instead."""
    gaps = [_gap(lines, i) for i in sure if i - 1 in sure and not re.search("[,;]", lines[i].text)]
    return min(gaps, default=1)


def _main_block(lines: list[Line], sure: Mapping[int, int], gap: int) -> tuple[int, int]:
    """Of the paragraphs that hold rows, the one with the most open squares."""
    paragraph = list(itertools.accumulate(_gap(lines, i) > gap for i in range(len(lines))))
    groups = [list(group) for _, group in itertools.groupby(sure, paragraph.__getitem__)]
    main = max(groups, key=lambda group: (sum(sure[index] for index in group), len(group)))
    return main[0], main[-1] + 1


def _files_named(text: str) -> int:
    """How many files the line names, if it is a line of file letters; else 0."""
    words = SEPARATOR.sub(" ", text.lower()).split()
    names = list(words[0]) if len(words) == 1 else words
    return len(names) if all(name == file_name(i) for i, name in enumerate(names)) else 0


def _sizes(text: str) -> set[int]:
    match = _SIZE.fullmatch(text.strip().strip(',;"'))
    return {int(number) for number in match.groups() if number} if match else set()


def _opens_with_size(block: list[Line]) -> bool:
    """Under a legend of digits, a size line such as "10" looks like a row."""
    if len(block) < 2 or not (sizes := _sizes(block[0].text)):
        return False
    first, second = (len(cells_of(line.text)) for line in block[:2])
    return first != second and sizes <= {len(block) - 1, second}


def _check_frame(rows: list[Row], letters: list[Line], above: Line | None) -> None:
    """File letters and a size line must agree with the board, if its rows are equally long."""
    width, height = len(rows[0].cells), len(rows)
    if any(len(row.cells) != width for row in rows):
        return
    for line in letters:
        if (files := _files_named(line.text)) != width:
            raise ParseError(f"{files} files are named, but the rows have {width}", line.number)
    if above and (sizes := _sizes(above.text)) and sizes != {width, height}:
        raise ParseError(
            f"the size is given as {above.text.strip()}, but the board is {width}x{height}",
            above.number,
        )
