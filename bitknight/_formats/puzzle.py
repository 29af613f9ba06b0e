"""Puzzle files: a diagram, then queries."""

from collections.abc import Mapping
from typing import NamedTuple

from bitknight._board import Board
from bitknight._errors import ParseError
from bitknight._formats import diagram, queries
from bitknight._square import Point, Square


class Puzzle(NamedTuple):
    board: Board
    start: Square
    queries: list[tuple[Point, int]]

    def answers(self) -> str:
        """One Y or N for each query, from one search."""
        reach = self.board.flood(self.start)
        return "".join("NY"[reach._reaches(target, k)] for target, k in self.queries)


def parse(source: str | bytes, legend: Mapping[str, str] | None = None) -> Puzzle:
    found, rows, rest = diagram.read(source, legend)
    if found.start is None:
        raise ParseError(
            "the board that starts here has no knight; mark its square with N", rows[0].line.number
        )
    lines = [
        line
        for line in rest
        if not queries.is_heading(line.text) and not line.text.lstrip().startswith(("#", "//"))
    ]
    if lines and lines[0].text.strip(' \t,;"') == str(len(lines) - 1):
        del lines[0]  # the number of queries, as judges give it
    if not lines:
        raise ParseError(
            "no queries follow the board; add lines such as 'd3 5'", rows[-1].line.number
        )
    size = found.board.width, found.board.height
    return Puzzle(found.board, found.start, [queries.parse(line, *size) for line in lines])
