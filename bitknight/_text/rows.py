"""From the lines of a board to its squares: each row is split into cells, and each cell is read."""

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from bitknight._text.text import Line
from bitknight._values.errors import ParseError, show

AMBIGUOUS = "*01"  # a wall in some sources and a free square in others

_PADDING = " \t\xa0,;|\"'\u2502"
_TO_SPACES = str.maketrans(dict.fromkeys(_PADDING, " "))
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]*+)(\.[0-9]*+)?([eE][-+]?[0-9]++)?")
_DECIMAL_COMMAS = re.compile(r"(?<![,0-9])[0-9],[0-9]++(e\+00)?[; \t|]++[0-9],[0-9]")
_LABEL = re.compile(r"[\s|\"]*+([0-9]{1,9}+)(?!\.0)([.):](?=\s))?")
_EMPTY_CELL = re.compile(r"[,;\t|][ \"]*+[,;\t|]")


class Row(NamedTuple):
    line: Line
    squares: str  # one symbol each
    offset: int = 0  # where they begin in the line, after any label


def cells_of(text: str) -> list[str]:
    has_decimal_commas = "," in text and _DECIMAL_COMMAS.search(text)
    return (text.replace(",", ".") if has_decimal_commas else text).translate(_TO_SPACES).split()


def shape_of(text: str) -> str:
    """Where a row's cells stand."""
    return re.sub(r"\S", ".", text.strip(_PADDING).translate(_TO_SPACES))


@functools.lru_cache
def symbols_of(cell: str) -> str:
    """The digit that a number such as 1.0 equals. Any other cell is as it stands."""
    return str(int(float(cell))) if _NUMBER.fullmatch(cell) and float(cell) in range(10) else cell


def read(block: list[Line], offsets: list[int] | None = None) -> list[Row]:
    """In a table of numbers each cell is one square. Elsewhere it may be a run, as in "..x."."""
    offsets = offsets or [0] * len(block)
    texts = [line.text[offset:] for line, offset in zip(block, offsets, strict=True)]
    first = cells_of(texts[0])
    is_table = (len(first) > 1 or ".0" in texts[0]) and all(
        len(cell) == 1 or _NUMBER.fullmatch(cell) for text in texts for cell in set(cells_of(text))
    )
    rows = []
    for line, text, offset in zip(block, texts, offsets, strict=True):
        cells = list(map(symbols_of, cells_of(text))) if is_table else cells_of(text)
        rows.append(Row(line, "".join(cells), offset))
        has_runs = len(rows[-1].squares) > len(cells) > (not is_table)
        if has_runs and is_table:
            cause = f"{show(max(cells, key=len))} is not equal to a digit of the legend"
            raise ParseError(f"each cell is one square, but {cause}", line.number)
        if _has_empty_cell(text, texts[0], has_runs=has_runs):
            raise ParseError("this row has an empty cell; write . for a free square", line.number)
    return rows


def _has_empty_cell(text: str, first_row: str, *, has_runs: bool) -> bool:
    """A blank that stands for a square would shift the rest of its row if it were dropped."""
    indents = {
        len(re.findall("[,;]", row.removesuffix(row.lstrip(_PADDING)))) for row in (text, first_row)
    }
    shapes = {shape_of(row) for row in (text, first_row) if has_runs}
    is_shifted = len(indents) > 1 or len(shapes) > len(set(map(len, shapes)))
    return is_shifted or bool(_EMPTY_CELL.search(text.strip(_PADDING)))


def read_labelled(
    block: list[Line], legend: Mapping[str, str], *, has_letters: bool, has_index: bool
) -> list[Row]:
    """Rows that may have rank numbers on either side, or an index from 0 as pandas writes it."""
    ranks = range(len(block)) if has_index else range(len(block), 0, -1)
    labels = [label for line in block if (label := _LABEL.match(line.text))]
    digits = {digit for label in labels for digit in label[1]}
    are_cells = digits <= {*legend, *(AMBIGUOUS if len(block) > 1 else "")}
    if len(labels) < len(block) or (
        are_cells and not has_index and not (has_letters and labels[-1][1] == "1")
    ):
        labels = []
    for rank, line, label in zip(ranks, block, labels, strict=False):
        if int(label[1]) != rank:
            raise ParseError(
                f"the row labelled {label[1]} stands where {rank} belongs; "
                f"the {len(block)} rows must be labelled from {ranks[0]} to {ranks[-1]}",
                line.number,
            )
    ends = [line.text.rstrip(_PADDING) for line in block]
    may_be_labels = (labels and not has_index) or not any(map(str.isdigit, legend))
    if may_be_labels and all(map(str.endswith, ends, map(str, ranks))):
        texts = map(str.removesuffix, ends, map(str, ranks))
        block = list(map(Line, (line.number for line in block), texts))
    return read(block, [label.end() for label in labels])
