"""Puzzle files: a diagram, then queries."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board
from bitknight._kernels.scan.queries import END, OTHER, K
from bitknight._text import diagram, queries
from bitknight._text.text import Line, decode
from bitknight._values.errors import ParseError
from bitknight._values.square import Square
from bitknight._values.work import spans

_COMMENT = re.compile(r"\s*+(//|#++(\s|$)|#[^#]*+$)")  # but not a damaged row, such as "#oo#"


class Puzzle(NamedTuple):
    board: Board
    start: Square
    queries: queries.Table


def parse(source: str | bytes, legend: Mapping[str, str] | None = None) -> Puzzle:
    """Plain queries that follow another are hidden from the diagram's reader, and read in bulk."""
    text = decode(source)
    table = queries.scan(text, text.count("\n") + 1)
    hidden, shown = _hidden_and_shown(table)

    def line(index: int) -> Line:
        return Line(index + 1, text[table[index - 1, END] + 1 if index else 0 : table[index, END]])

    gaps = np.diff(shown, prepend=0).tolist()
    head = "".join("\n" * n + line(i).text for n, i in zip(gaps, shown.tolist(), strict=True))
    found, layout = diagram.read(head, legend)
    size, rows = (found.board.width, found.board.height), layout.rows
    if found.start is None:
        raise ParseError(
            "the board that starts here has no knight; mark its square with N", rows[0].line.number
        )
    above, hidden = np.split(hidden, [np.searchsorted(hidden, rows[-1].line.number or 0)])
    for title in [*layout.above, *map(line, above.tolist())]:
        try:
            queries.parse(title, *size)
        except ValueError:
            continue
        raise ParseError("this query stands above the board; move it below", title.number)

    lines = _query_lines(layout.below, len(hidden), rows[-1].line.number)
    for index in hidden[queries.is_unread(table, *size)[hidden]][:1].tolist():
        lines = sorted([*lines, line(index)])  # off the board, so its error comes in its turn
    read = queries.read(lines, *size)
    if len(hidden):
        shown = np.array([line.number for line in lines]) - 1
        table[shown] = read
        order = np.insert(hidden, np.searchsorted(hidden, shown), shown)
        for first, last in spans(0, len(order), 1 << 16):  # in place, as rows only move up
            table[first:last] = table[order[first:last]]
        read = table[: len(order)]
    return Puzzle(found.board, found.start, read)


def _hidden_and_shown(table: queries.Table) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The indices of the lines that are not empty."""
    (filled,) = (np.diff(table[:, END], prepend=-1) > 1).nonzero()
    is_plain = (table[:, K] != OTHER)[filled]
    is_hidden = np.append(False, is_plain[1:] & is_plain[:-1])[: len(filled)]
    return filled[is_hidden], filled[~is_hidden]


def _query_lines(below: list[Line], hidden: int, last_row: int | None) -> list[Line]:
    lines = [
        line
        for line in below
        if not queries.is_heading(line.text) and not _COMMENT.match(line.text)
    ]
    if lines and (count := lines[0].text.strip(' \t,;"')).isdecimal():  # as judges give it
        if count != str(following := len(lines) - 1 + hidden):
            cause = f"the number of queries is given as {count:.20}, but {following} follow"
            raise ParseError(cause, lines[0].number)
        del lines[0]
    if not lines:
        raise ParseError("no queries follow the board; add lines such as 'd3 5'", last_row)
    return lines
