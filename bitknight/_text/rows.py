"""From the lines of a board to its cells: rank labels and separators come off."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bitknight._text.text import Line
from bitknight._values.errors import ParseError

_SEPARATORS = r"\s,;|\"'\u2502"
SEPARATOR = re.compile(f"[{_SEPARATORS}]")
AMBIGUOUS = "*01"  # a wall in some sources and a free square in others

_LABEL = re.compile(r"[\s|\"]*+([0-9]{1,9})")
_CELL_PAIR = re.compile(f"[^{_SEPARATORS}]{{2}}")
_EMPTY_CELL = re.compile(r"[,;\t|][ \"]*+[,;\t|]")
_PADDING = " \t\xa0,;|\"'\u2502"


class Row(NamedTuple):
    line: Line
    cells: str
    offset: int = 0  # where the cells begin in the line, after any rank label


def cells_of(text: str) -> str:
    return SEPARATOR.sub("", text)


def read_rows(block: list[Line], legend: Mapping[str, str], *, has_letters: bool) -> list[Row]:
    offsets = _label_ends(block, legend, has_letters=has_letters)
    texts = [line.text[offset:] for line, offset in zip(block, offsets, strict=True)]
    ranks = [str(rank) for rank in range(len(block), 0, -1)]
    may_be_labels = offsets[0] or not any(map(str.isdigit, legend))
    if may_be_labels and all(map(str.endswith, (text.rstrip(_PADDING) for text in texts), ranks)):
        texts = [
            text.rstrip(_PADDING)[: -len(rank)] for text, rank in zip(texts, ranks, strict=True)
        ]
    for line, text in zip(block, texts, strict=True):
        if _has_empty_cell(text, texts[0]):
            raise ParseError("this row has an empty cell; write . for a free square", line.number)
    return list(map(Row, block, map(cells_of, texts), offsets))


def _label_ends(block: list[Line], legend: Mapping[str, str], *, has_letters: bool) -> list[int]:
    """Where each line's rank number ends, or zeros if the lines have none."""
    labels = [label for line in block if (label := _LABEL.match(line.text))]
    digits = {digit for label in labels for digit in label[1]}
    are_cells = digits <= set(legend) or (len(block) > 1 and digits <= {*legend, *AMBIGUOUS})
    if len(labels) < len(block) or (are_cells and not (has_letters and labels[-1][1] == "1")):
        return [0] * len(block)
    for rank, line, label in zip(range(len(block), 0, -1), block, labels, strict=True):
        if int(label[1]) != rank:
            raise ParseError(
                f"the row labelled {label[1]} stands where rank {rank} belongs; "
                f"the {len(block)} rows must be labelled from {len(block)} down to 1",
                line.number,
            )
    return [label.end() for label in labels]


def _has_empty_cell(text: str, first_row: str) -> bool:
    """A blank that stands for a square would shift the rest of its row if it were dropped."""

    def indent(row: str) -> int:
        return len(re.findall("[,;]", row[: len(row) - len(row.lstrip(_PADDING))]))

    def pattern(row: str) -> str:
        return re.sub(f"[^{_SEPARATORS}]", ".", row.strip(_PADDING))

    inner = text.strip(_PADDING)
    if _EMPTY_CELL.search(inner) or indent(text) != indent(first_row):
        return True
    has_gaps_in_a_run = SEPARATOR.search(inner) and _CELL_PAIR.search(inner)
    is_as_long = len(inner) == len(first_row.strip(_PADDING))
    return bool(has_gaps_in_a_run) and is_as_long and pattern(text) != pattern(first_row)
