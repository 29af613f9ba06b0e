"""From the rows of a board to its squares: rank numbers come off, and the rest is a rectangle."""

import re
from collections import Counter
from typing import NamedTuple, TypeAlias

from bitknight._diagrams.legend import BLOCKED, PADDING, Legend, split_cells
from bitknight._values.errors import ParseError, show

Sides: TypeAlias = tuple[bool, bool]  # whether rank numbers stand on the left, and on the right
BARE: Sides = False, False
RANKED: list[Sides] = [(True, False), (False, True), (True, True)]

_LEFT_RANK = re.compile(r'[\s|"]*+([0-9]*+)(?:[.):](?=\s))?')
_EMPTY_CELL = re.compile(r"""([,;|\t])[ "']*+\1""")


class Row(NamedTuple):
    number: int  # of its line
    text: str
    squares: str  # a character for each


def without_ranks(text: str, sides: Sides, legend: Legend) -> tuple[str, list[str]]:
    """The middle of a row, and its rank numbers. The middle is empty if it lacks one of them."""
    ranks = []
    if sides[0] and (left := _LEFT_RANK.match(text)):
        ranks.append(left[1])
        text = text[left.end() :]
    if sides[1]:
        whole = text.rstrip(PADDING)
        text = whole.rstrip("0123456789")
        ranks.append(whole[len(text) :])
    return text if all(ranks) and not (ranks and legend.has_space) else "", ranks


def read(lines: list[tuple[int, str]], legend: Legend, files: int) -> tuple[list[Row], Sides]:
    """The squares of these numbered lines, and the sides on which their rank numbers stand.

    What can be a square is one, unless the rows would then be wider than the `files` named.
    """
    readings = []
    for sides in [BARE, *RANKED] if files or not legend.has_tiles else [BARE]:
        rows = [Row(*x, legend.squares(without_ranks(x[1], sides, legend)[0])) for x in lines]
        if all(legend.covers(row.squares) for row in rows):
            if files in (0, len(rows[0].squares)):
                return rows, sides
            readings.append((rows, sides))
    if readings:  # the file letters will get their own error
        return readings[0]
    number, text = next(line for line in lines if not legend.covers(legend.squares(line[1])))
    cause, column = unknown_symbol(text, legend)
    raise ParseError(f"{cause}; if it is a rank number, each row needs one", number, column)


def check_cells(rows: list[Row], sides: Sides, legend: Legend, ranks: range) -> None:
    """Refuse a wrong rank number, and an empty cell, which would shift the rest of its row."""
    indents = set()
    for rank, (number, text, _) in zip(ranks, rows, strict=True):
        middle, labels = without_ranks(text, sides, legend)
        if wrong := [label for label in labels if label.lstrip("0") != str(rank).lstrip("0")]:
            cause = f"the row labelled {wrong[0]:.20} stands where {rank} belongs; the labels must "
            cause += f"run from {ranks[0]} to {ranks[-1]}, or else be squares that a legend names"
            raise ParseError(cause, number)
        indent = middle.removesuffix(middle.lstrip(PADDING))
        indents.add(sum(map(indent.count, ",;|\t")) if indent else 0)
        if not legend.has_space and (len(indents) > 1 or _EMPTY_CELL.search(middle.strip(PADDING))):
            raise ParseError("this row has an empty cell; write . for a free square", number)


def check_rectangle(rows: list[Row], legend: Legend) -> None:
    """Refuse the first row that is not as wide as most."""
    width = Counter(len(row.squares) for row in rows).most_common(1)[0][0]
    for number, text, squares in rows:
        if len(squares) != width:
            cause = f"the row {show(text)} has {len(squares)} squares, but a row needs {width}"
            if legend.has_space:
                cause += "; with ' ' in the legend every space counts, even at the end of a line"
            raise ParseError(cause, number)


def refuse_margins(rows: list[Row], legend: Legend) -> None:
    """Spaces beyond a maze's solid side wall may be floor, or only indentation and padding."""
    columns = ["".join(column) for column in zip(*(row.squares for row in rows), strict=True)]
    for inward in columns, columns[::-1]:
        wall = next((column for column in inward if column.strip(" ")), " ")
        is_solid = all(legend.roles[square] == BLOCKED for square in wall)
        if len(rows) > 2 and is_solid and inward[0].isspace():
            cause = "the spaces outside the maze's side wall may be floor, or a margin; "
            raise ParseError(f"{cause}remove them, or put a size line above it", rows[0].number)


def unknown_symbol(text: str, legend: Legend, begin: int = 0) -> tuple[str, int]:
    """Why `text`, from `begin` on, is not a row; and the column of the cause."""
    cells = [text[begin:]] if legend.has_space else split_cells(text[begin:])
    if len(cells) == 1 and not legend.has_tiles:
        cells = list(cells[0])
    cell = next((cell for cell in cells if legend.square_of(cell) not in legend.roles), "")
    if not cell:
        cause = "this is not a whole row; write . for each free square"
    elif cell in ("*", "0", "1"):
        cause = f"{cell!r} is a wall in some sources and a free square in others; say which with "
        cause += f"--legend '{cell}=blocked', or legend={{{cell!r}: 'blocked'}} in Python"
    elif legend.covers(cell) and not cell.isdigit():
        cause = f"the cell {show(cell)} holds several squares; if spaces are floor, give the "
        cause += "legend ' =free'"
    else:
        known = "one of . x # N K S T" if len(cell) == 1 and not legend.given else "in the legend"
        cause = f"{show(cell)} is not {known}; give it a role with --legend, or legend= in Python"
    return cause, text.find(cell, begin) + 1
