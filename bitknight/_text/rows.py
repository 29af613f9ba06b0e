"""From the lines of a board to its squares: each row is split into cells, and each cell is read."""

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from bitknight._text.text import Line
from bitknight._values.errors import ParseError, show

Legend: TypeAlias = Mapping[str, str]  # the role of each symbol
AMBIGUOUS = "*01"  # a wall in some sources and a free square in others

_PADDING = " \t\xa0,;|\"'\u2502"
_TO_SPACES = str.maketrans(dict.fromkeys(_PADDING, " "))
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]*+)(\.[0-9]*+)?([eE][-+]?[0-9]++)?")
_CELL = re.compile(rf"{_NUMBER.pattern}|[^.]")
_DECIMAL_COMMAS = re.compile(r"(?<![,0-9])[0-9],[0-9]++(e\+00)?[; \t|]++[0-9],[0-9]")
_LABEL = re.compile(r"[\s|\"]*+([0-9]{1,9}+)(?!\.0)([.):](?=\s))?")
_EMPTY_CELL = re.compile(r"[,;\t|][ \"]*+[,;\t|]")


class Row(NamedTuple):
    line: Line
    squares: str  # one symbol each
    offset: int  # where they begin in the line, after any label


def cells_of(text: str) -> list[str]:
    is_decimal = "," in text and any(map(text.count, "; \t|")) and _DECIMAL_COMMAS.search(text)
    return (text.replace(",", ".") if is_decimal else text).translate(_TO_SPACES).split()


def shape_of(text: str) -> str:
    """Where a row's cells stand."""
    return re.sub(r"\S", ".", text.strip(_PADDING).translate(_TO_SPACES))


@functools.lru_cache
def symbols_of(cell: str) -> str:
    """The digit that a number such as 1.0 equals. Any other cell is as it stands."""
    return str(int(float(cell))) if _NUMBER.fullmatch(cell) and float(cell) in range(10) else cell


def read(block: list[Line], offsets: list[int]) -> list[Row]:
    """In a table of numbers each cell is one square. Elsewhere it may be a run, as in "..x."."""
    texts = [line.text[offset:] for line, offset in zip(block, offsets, strict=True)]
    is_split = len(cells_of(texts[0])) > 1 or ".0" in texts[0]
    is_table = is_split and all(_CELL.fullmatch(c) for text in texts for c in set(cells_of(text)))
    indents = [len(re.findall("[,;]", text.removesuffix(text.lstrip(_PADDING)))) for text in texts]
    rows = []
    for line, text, offset, indent in zip(block, texts, offsets, indents, strict=True):
        cells = list(map(symbols_of, cells_of(text))) if is_table else cells_of(text)
        rows.append(Row(line, "".join(cells), offset))
        if is_table and len(rows[-1].squares) > len(cells):
            cause = f"the cell {show(max(cells, key=len))} is not equal to a digit of the legend"
            raise ParseError(cause, line.number)
        # A blank that stands for a square would shift the rest of its row if it were dropped.
        has_runs = len(rows[-1].squares) > len(cells) > 1
        shape, usual = (shape_of(text), shape_of(texts[0])) if has_runs else ("", "")
        is_shifted = indent != indents[0] or (len(shape) == len(usual) and shape != usual)
        if is_shifted or _EMPTY_CELL.search(text.strip(_PADDING)):
            raise ParseError("this row has an empty cell; write . for a free square", line.number)
    return rows


def read_labelled(block: list[Line], legend: Legend, ranks: range, *, is_sure: bool) -> list[Row]:
    """Rows that may have `ranks` on either side. Digits of the legend are cells by default."""
    labels = [label for line in block if (label := _LABEL.match(line.text))]
    digits = {digit for label in labels for digit in label[1]}
    are_cells = digits <= {*legend, *(AMBIGUOUS if len(block) > 1 else "")} and not is_sure
    labels = [] if are_cells or len(labels) < len(block) else labels
    for rank, line, label in zip(ranks, block, labels, strict=False):
        if int(label[1]) != rank:
            cause = f"the row labelled {label[1]} stands where {rank} belongs; the labels must "
            raise ParseError(f"{cause}run from {ranks[0]} to {ranks[-1]}", line.number)
    ends = [(*line, str(rank)) for line, rank in zip(block, ranks, strict=True)]
    may_be_labels = (labels and ranks[0]) or not any(map(str.isdigit, legend))
    if may_be_labels and all(text.rstrip(_PADDING).endswith(rank) for _, text, rank in ends):
        block = [Line(number, text[: text.rindex(rank)]) for number, text, rank in ends]
    return read(block, [label.end() for label in labels] or [0] * len(block))
