"""Finding the rows of a diagram among titles, size lines, labels and queries.

A damaged row must never pass for a title. So a line that touches the board is a row if it is as
wide as one or is mostly board symbols, unless it holds file letters or a query.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bitknight._errors import ParseError
from bitknight._formats import queries
from bitknight._formats.text import Line
from bitknight._square import file_name

SEPARATOR = re.compile(r"[\s,;|\"'\u2502]")
AMBIGUOUS = "*01"  # a wall in some sources and a free square in others

_FRAME = re.compile(r"\s*(```\w*|\+[-+=]+\+|[\u2500-\u257f]+)\s*")
_SIZE = re.compile(r"[\s\"]*([1-9][0-9]{0,8})(?:\s*[x, \t]\s*([1-9][0-9]{0,8}))?[\s,;\"]*")
_LABEL = re.compile(r"[\s|\"]*([0-9]{1,9})")


class Row(NamedTuple):
    line: Line
    cells: str
    offset: int = 0  # where the cells begin in the line, after any rank label


def cells_of(text: str) -> str:
    return SEPARATOR.sub("", text)


def split(lines: list[Line], legend: Mapping[str, str]) -> tuple[list[Row], list[Line]]:
    """The rows of the board, top first, and the lines that follow it."""
    lines = [line for line in lines if not _FRAME.fullmatch(line.text)]
    first, end = _core(lines, legend)
    width = _width(lines[(first + end) // 2].text, legend)
    gap = min((_gap(lines, i) for i in range(first + 1, end)), default=1)  # 2 if double-spaced

    def is_row(text: str) -> bool:
        if _files_named(text) or queries.is_heading(text) or queries.starts_like_query(text):
            return False
        cells = cells_of(text)
        wide = width in (len(cells), _width(text, legend))
        return not _SIZE.fullmatch(text) and (wide or 2 * _count(cells, legend) > len(cells))

    while first > 0 and _gap(lines, first) <= gap and is_row(lines[first - 1].text):
        first -= 1
    while end < len(lines) and _gap(lines, end) <= gap and is_row(lines[end].text):
        end += 1

    above, below = lines[:first], lines[end:]
    letters = []
    if above and _files_named(above[-1].text):
        letters.append(above.pop())
    if below and _files_named(below[0].text):
        letters.append(below.pop(0))
    block = lines[first:end]
    if not letters and _opens_with_size(block):
        above.append(block.pop(0))
    rows = _strip_labels(block, legend)
    _check_frame(rows, letters, above[-1] if above else None)
    return rows, below


def _gap(lines: list[Line], index: int) -> int:
    return (lines[index].number or 0) - (lines[index - 1].number or 0)


def _count(cells: str, symbols: Mapping[str, str] | str) -> int:
    return sum(map(cells.count, symbols))


def _width(text: str, legend: Mapping[str, str]) -> int:
    """The number of cells, not counting what may be rank labels."""
    return len(cells_of(text).strip("".join(set("0123456789") - set(legend))))


def _core(lines: list[Line], legend: Mapping[str, str]) -> tuple[int, int]:
    """The span from the first to the last line that can only be a row."""
    ground = "".join({s for s, role in legend.items() if role in ("free", "blocked")} | {"*"})
    has_digits = any(map(str.isdigit, legend))
    found: list[int] = []
    digit_rows: list[
        int
    ] = []  # a board of 0 and 1 is found, so that the error can ask for a legend
    for index, (_, text) in enumerate(lines):
        if queries.is_query(text):
            if found or len(digit_rows) > 1:
                break
            continue
        cells = cells_of(text) if has_digits else cells_of(text).strip("0123456789")
        if 2 * _count(cells, ground) > len(cells) or _is_bare_row(text, cells, legend):
            found.append(index)
        elif 2 * _count(cells := cells_of(text), AMBIGUOUS) > len(cells):
            digit_rows.append(index)
    if len(digit_rows) > len(found) + 1 or not found:
        found = sorted(found + digit_rows)
    if not found:
        raise ParseError("there is no board: expected rows of . (free), x (blocked) and N (start)")
    return found[0], found[-1] + 1


def _is_bare_row(text: str, cells: str, legend: Mapping[str, str]) -> bool:
    """A short row that is as much marks as ground, such as "N." or "S"."""
    is_other = _SIZE.fullmatch(text) or queries.starts_like_query(text)
    return not is_other and 0 < _count(cells, legend) == len(cells)


def _files_named(text: str) -> int:
    """How many files the line names, if it is a line of file letters; else 0."""
    words = SEPARATOR.sub(" ", text.lower()).split()
    names = list(words[0]) if len(words) == 1 else words
    return len(names) if all(name == file_name(i) for i, name in enumerate(names)) else 0


def _sizes(line: Line) -> set[int]:
    match = _SIZE.fullmatch(line.text)
    return {int(number) for number in match.groups() if number} if match else set()


def _opens_with_size(block: list[Line]) -> bool:
    """Under a legend of digits, a size line such as "10" looks like a row."""
    if len(block) < 2 or not (sizes := _sizes(block[0])):
        return False
    first, second = (len(cells_of(line.text)) for line in block[:2])
    return first != second and sizes <= {len(block) - 1, second}


def _strip_labels(block: list[Line], legend: Mapping[str, str]) -> list[Row]:
    labels = [_LABEL.match(line.text) for line in block]
    ranks = range(len(block), 0, -1)
    fits = [label and int(label[1]) == rank for label, rank in zip(labels, ranks, strict=True)]
    plain = [Row(line, cells_of(line.text)) for line in block]
    if not all(labels) or (labels[0] and set(labels[0][1]) <= {*legend, *"01"} and not all(fits)):
        tails = [row.cells.endswith(str(rank)) for row, rank in zip(plain, ranks, strict=True)]
        if all(tails) and not any(map(str.isdigit, legend)):  # labels on the right alone
            pairs = zip(plain, ranks, strict=True)
            return [Row(row.line, row.cells.removesuffix(str(rank))) for row, rank in pairs]
        return plain
    if len(block) == 1 and "1" in legend:
        return plain
    rows = []
    for line, label, rank, fit in zip(block, labels, ranks, fits, strict=True):
        assert label
        if not fit:
            raise ParseError(
                f"the row labelled {label[1]} stands where rank {rank} belongs; "
                f"the {len(block)} rows must be labelled from {len(block)} down to 1",
                line.number,
            )
        rows.append(Row(line, cells_of(line.text[label.end() :]), label.end()))
    if all(row.cells.endswith(str(rank)) for row, rank in zip(rows, ranks, strict=True)):
        pairs = zip(rows, ranks, strict=True)
        return [row._replace(cells=row.cells.removesuffix(str(rank))) for row, rank in pairs]
    return rows


def _check_frame(rows: list[Row], letters: list[Line], above: Line | None) -> None:
    """File letters and a size line must agree with the board, if its rows are equally long."""
    width, height = len(rows[0].cells), len(rows)
    if any(len(row.cells) != width for row in rows):
        return
    for line in letters:
        if (files := _files_named(line.text)) != width:
            raise ParseError(f"{files} files are named, but the rows have {width}", line.number)
    if above and (sizes := _sizes(above)) and sizes != {width, height}:
        raise ParseError(
            f"the size is given as {above.text.strip()}, but the board is {width}x{height}",
            above.number,
        )
