"""From the lines of a board to its squares: each row is split into cells, and each cell is read."""

import re
from typing import NamedTuple

from bitknight._diagrams.legend import AMBIGUOUS, NUMBER, PADDING, Legend, shape_of, split_cells
from bitknight._text import tables
from bitknight._text.text import Line
from bitknight._values.errors import ParseError, show

_TABLE_CELL = re.compile(rf"{NUMBER.pattern}|[^.]")
_LABEL = re.compile(r"[\s|\"]*+([0-9]{1,9}+)(?!\.0)([.):](?=\s))?")


class Row(NamedTuple):
    line: Line
    squares: str  # one symbol each
    offset: int  # where they begin in the line, after any label


def read(lines: list[Line], legend: Legend, offsets: list[int] | None = None) -> list[Row]:
    """The squares of each line, from its offset on."""
    if legend.has_space:
        return [Row(line, line.text, 0) for line in lines]
    offsets = offsets or [0] * len(lines)
    texts = [line.text[offset:] for line, offset in zip(lines, offsets, strict=True)]
    is_table = legend.has_tiles or _is_table_of_numbers(texts)
    top_text = texts[0]
    top_indent = _indent(top_text)

    rows = []
    for line, text, offset in zip(lines, texts, offsets, strict=True):
        cells = split_cells(text)
        squares = _table_row(line, cells, legend) if is_table else "".join(cells)
        # A blank that stands for a square would shift the rest of its row if it were dropped.
        has_runs = len(squares) > len(cells) > 1
        is_shifted = _indent(text) != top_indent or (has_runs and _is_spaced_unlike(text, top_text))
        if is_shifted or top_indent is None:
            advice = ", or give the legend ' =free' if spaces are floor" if has_runs else ""
            cause = f"this row has an empty cell; write . for a free square{advice}"
            raise ParseError(cause, line.number)
        rows.append(Row(line, squares, offset))
    return rows


def read_labelled(
    lines: list[Line], legend: Legend, ranks: range, *, has_labels: bool
) -> list[Row]:
    """Rows that may have `ranks` on either side. `has_labels` says that they must have."""
    if legend.has_space:
        return read(lines, legend)
    left_labels = _left_labels(lines, legend, has_labels=has_labels)
    _check_labels(lines, left_labels, ranks)
    # With numbers in the legend, only ranks on the left show that those on the right are labels.
    has_left_ranks = bool(left_labels) and ranks[0] > 0
    if has_left_ranks or not legend.has_numbers:
        lines = _without_right_labels(lines, ranks)
    return read(lines, legend, [label.end() for label in left_labels])


def _is_table_of_numbers(texts: list[str]) -> bool:
    """In such a table each cell is one square. Elsewhere a cell may be a run, as in "..x."."""
    is_split = len(split_cells(texts[0])) > 1 or ".0" in texts[0]
    cells = (cell for text in texts for cell in set(split_cells(text)))
    return is_split and all(map(_TABLE_CELL.fullmatch, cells))


def _table_row(line: Line, cells: list[str], legend: Legend) -> str:
    squares = "".join(map(legend.symbols_of, cells))
    # An unknown symbol of one character is left for later, when its error can name its column.
    if len(squares) > len(cells) or (legend.has_tiles and not legend.covers(squares)):
        for cell in cells:
            if (len(cell) > 1 or cell.isdigit()) and legend.symbols_of(cell) not in legend.roles:
                cause = f"the cell {show(cell)} is not in the legend; give it a role with --legend"
                raise ParseError(f"{cause}, or legend= in Python", line.number)
    return squares


def _indent(text: str) -> int | None:
    """The number of empty cells with which a row opens, or None if one stands among its squares."""
    indent = 0
    for delimiter in filter(text.strip(PADDING).__contains__, tables.DELIMITERS):
        cells = tables.cut(text.rstrip(PADDING), tables.MARKDOWN if delimiter == "|" else delimiter)
        first = next(index for index, cell in enumerate(cells) if cell.strip(PADDING))
        indent += first
        if not all(cell.strip(PADDING) for cell in set(cells[first:])):
            return None
    return indent


def _is_spaced_unlike(text: str, other: str) -> bool:
    shape, other_shape = shape_of(text), shape_of(other)
    return len(shape) == len(other_shape) and shape != other_shape


def _left_labels(lines: list[Line], legend: Legend, *, has_labels: bool) -> list[re.Match[str]]:
    """The number that opens each line, if those are labels. What can be a square is a square."""
    labels = [label for line in lines if (label := _LABEL.match(line.text))]
    if len(labels) < len(lines):
        return []
    if has_labels:
        return labels
    digits = {digit for label in labels for digit in label[1]}
    # A first column of 0 and 1 is squares that lack a legend, but a lone row is labelled 1.
    symbols = {*legend.roles, *AMBIGUOUS} if len(lines) > 1 else set(legend.roles)
    return [] if legend.has_tiles or digits <= symbols else labels


def _check_labels(lines: list[Line], labels: list[re.Match[str]], ranks: range) -> None:
    for rank, line, label in zip(ranks, lines, labels, strict=False):
        if int(label[1]) != rank:
            cause = f"the row labelled {label[1]} stands where {rank} belongs; the labels must "
            cause += f"run from {ranks[0]} to {ranks[-1]}, or else be squares that a legend names"
            raise ParseError(cause, line.number)


def _without_right_labels(lines: list[Line], ranks: range) -> list[Line]:
    labelled = list(zip(lines, map(str, ranks), strict=True))
    if not all(line.text.rstrip(PADDING).endswith(rank) for line, rank in labelled):
        return lines
    return [Line(line.number, line.text[: line.text.rindex(rank)]) for line, rank in labelled]
