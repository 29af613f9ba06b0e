"""The lines of queries in a file, on a board of any size."""

import itertools
import re
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._core import queries, queries_kernel
from bitknight._text.text import Line
from bitknight._values.errors import LimitError, ParseError
from bitknight._values.square import Point, locate

Table: TypeAlias = NDArray[np.int64]  # a row a query, in the columns of `queries_kernel`

_FEW_LINES = 256  # `parse` reads these in less time than the scanner takes to load
_HEADING = re.compile(
    r"(quer(y|ies)|(square|cell|target|position)s?\W+(k|moves|steps))\W*", re.IGNORECASE
)


def is_heading(text: str) -> bool:
    """Whether the line is a heading over queries, such as "square,k"."""
    return bool(_HEADING.fullmatch(text.strip(queries.PADDING)))


def is_good(line: Line, width: int, height: int) -> bool:
    try:
        return bool(parse(line, width, height))
    except ValueError:
        return False


def point_of(
    square: object, width: int, height: int, origin: str | None, name: str = "square"
) -> Point:
    """`locate`, where a pair of numbers counts ranks from `origin`, or is refused if it is None."""
    if isinstance(square, tuple) and origin is None:
        raise ValueError(
            "a MovingAI map counts rows from the top, and bitknight from the bottom; "
            "for a square in numbers, give --origin top or --origin bottom"
        )
    file, rank = locate(square, width, height, name)
    return file, height - 1 - rank if isinstance(square, tuple) and origin == "top" else rank


def scan(text: str, lines: int) -> Table:
    """A row for each line. Its K is OTHER if the line is left to `parse`."""
    if lines < _FEW_LINES:
        ends = itertools.accumulate(len(line) + 1 for line in text.split("\n")[:lines])
        return np.array([(0, 0, queries_kernel.OTHER, end - 1) for end in ends], np.int64).reshape(
            -1, 4
        )
    table = np.empty((lines, 4), np.int64)
    queries_kernel.scan(text.encode("ascii", "replace"), table)  # a byte a character
    return table


def is_unresolved(table: Table, width: int, height: int) -> NDArray[np.bool_]:
    """The lines of a scan that need `parse`."""
    files, ranks, k, _ = table.T
    return np.asarray((k == queries_kernel.OTHER) | (files >= width) | (ranks >= height))


def read(lines: list[Line], width: int, height: int, origin: str | None) -> Table:
    """`parse` for every line, with the plain ones in bulk."""
    table = scan("\n".join(line.text.replace("\n", "?") for line in lines), len(lines))
    for row in np.flatnonzero(is_unresolved(table, width, height)).tolist():
        point, k = parse(lines[row], width, height, origin)
        table[row, : queries_kernel.END] = *point, k
    return table


def parse(line: Line, width: int, height: int, origin: str | None = "bottom") -> tuple[Point, int]:
    try:
        square, k = queries.parse(line.text)
        return point_of(square, width, height, origin), k
    except LimitError as error:
        raise LimitError(str(ParseError(str(error), line.number))) from None
    except ValueError as error:
        raise ParseError(str(error), line.number) from None
