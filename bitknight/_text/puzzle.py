"""Puzzle files: a diagram, then queries."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bitknight._boards.board import Board
from bitknight._engines.searcher import Flood
from bitknight._text import diagram, queries
from bitknight._values.errors import ParseError
from bitknight._values.square import Point, Square

_COMMENT = re.compile(r"\s*+(//|#++(\s|$)|#[^#]*+$)")  # but not a damaged row, such as "#oo#"


class Puzzle(NamedTuple):
    board: Board
    start: Square
    queries: list[tuple[Point, int]]

    def answers(self) -> str:
        """One Y or N for each query, from one search."""
        flood = Flood(self.board._grid, (self.start.file, self.start.rank))
        return "".join("NY"[flood.can_reach(target, k)] for target, k in self.queries)


def parse(source: str | bytes, legend: Mapping[str, str] | None = None) -> Puzzle:
    found, (above, rows, below) = diagram.read(source, legend)
    size = found.board.width, found.board.height
    if found.start is None:
        raise ParseError(
            "the board that starts here has no knight; mark its square with N", rows[0].line.number
        )
    for line in above:
        try:
            queries.parse(line, *size)
        except ValueError:
            continue
        raise ParseError("this query stands above the board; move it below", line.number)
    lines = [
        line
        for line in below
        if not queries.is_heading(line.text) and not _COMMENT.match(line.text)
    ]
    if lines and (count := lines[0].text.strip(' \t,;"')).isdecimal():  # as judges give it
        if count != str(len(lines) - 1):
            cause = f"the number of queries is given as {count:.20}, but {len(lines) - 1} follow"
            raise ParseError(cause, lines[0].number)
        del lines[0]
    if not lines:
        raise ParseError(
            "no queries follow the board; add lines such as 'd3 5'", rows[-1].line.number
        )
    return Puzzle(found.board, found.start, [queries.parse(line, *size) for line in lines])
