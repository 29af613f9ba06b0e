"""Reading and answering task files: a diagram, then queries.

A file may hold a million queries, so a kernel first scans every line. A plain query that follows
another is then a bulk query: no Python code looks at it. The other lines, among them the first
query of each run, go to the diagram's reader, which finds the board and the lines below it.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board
from bitknight._core.queries_kernel import END, FILE, OTHER, RANK, K
from bitknight._diagrams import diagram, query_lines
from bitknight._diagrams.legend import GivenLegend
from bitknight._text.text import Line, decode, explained
from bitknight._values.errors import LimitError, ParseError
from bitknight._values.limits import INFINITY
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.square import Square
from bitknight._values.work import spans

_Indices: TypeAlias = NDArray[np.intp]  # of lines, from 0 and in order

_MOVED_ROWS = 1 << 16  # of the table, copied at once
_LETTERS = np.frombuffer(b"NY", np.uint8)


class Task(NamedTuple):
    board: Board
    start: Square
    queries: query_lines.Table


def solve(task: Task, piece: Piece = KNIGHT) -> str:
    """One Y or N for each query, from one search."""
    files, ranks, k = (task.queries[:, column] for column in (FILE, RANK, K))
    if not piece.is_reversible and k.max() >= INFINITY:  # the reader kept only its parity
        raise LimitError(
            f"for {piece!r}, which cannot always step back, K in a task file must be less than "
            "2**62; ask about a larger one with `bitknight path`"
        )
    reach = task.board._with_piece(piece).flood(task.start)
    return _LETTERS.take(reach.can_reach_each(files, ranks, k)).tobytes().decode()


class _Scan(NamedTuple):
    text: str
    table: query_lines.Table  # a row for each line

    def line(self, index: int) -> Line:
        begin = self.table[index - 1, END] + 1 if index else 0
        return Line(index + 1, self.text[begin : self.table[index, END]])

    def only(self, indices: _Indices) -> str:
        """The text with all other lines emptied, so that these keep their numbers."""
        gaps = np.diff(indices, prepend=0).tolist()
        lines = map(self.line, indices.tolist())
        return "".join("\n" * gap + line.text for gap, line in zip(gaps, lines, strict=True))


def parse(
    source: str | bytes,
    legend: GivenLegend | None = None,
    *,
    origin: str | None = None,
    encoding: str | None = None,
) -> Task:
    """`origin` is that of the queries whose squares are numbers, if it was given."""
    text = decode(source, encoding)
    scan = _Scan(text, query_lines.scan(text, text.count("\n") + 1))
    bulk, others = _bulk_and_others(scan.table)

    found, layout, usual_origin = diagram.read(scan.only(others), legend, bulk)
    if found.start is None:
        cause = "the board that starts here has no knight; mark its square with N"
        raise ParseError(cause, layout.rows[0].line.number)
    board = found.board

    last_row = layout.rows[-1].line.number
    bulk_above, bulk = np.split(bulk, [np.searchsorted(bulk, last_row or 0)])
    for title in [*layout.above, *map(scan.line, bulk_above.tolist())]:
        if query_lines.is_good(title, board.width, board.height):
            raise ParseError("this query stands above the board; move it below", title.number)

    if not layout.below:
        raise ParseError("no queries follow the board; add lines such as 'd3 5'", last_row)
    try:
        table = _all_queries(scan, bulk, layout.below, board, origin or usual_origin)
    except ParseError as error:
        raise explained(error, text) from None
    return Task(board, found.start, table)


def _bulk_and_others(table: query_lines.Table) -> tuple[_Indices, _Indices]:
    """Empty lines are in neither."""
    (filled,) = (np.diff(table[:, END], prepend=-1) > 1).nonzero()
    is_plain = (table[:, K] != OTHER)[filled]
    is_bulk = np.zeros(len(filled), bool)
    is_bulk[1:] = is_plain[1:] & is_plain[:-1]
    return filled[is_bulk], filled[~is_bulk]


def _all_queries(
    scan: _Scan, bulk: _Indices, lines: list[Line], board: Board, origin: str | None
) -> query_lines.Table:
    """The bulk queries and those of `lines`, in the file's order."""
    table = scan.table
    off_the_board = bulk[query_lines.is_unresolved(table, board.width, board.height)[bulk]]
    if len(off_the_board):  # it is parsed among the others, so that the first error is raised
        lines = sorted([*lines, scan.line(int(off_the_board[0]))])
    parsed = query_lines.read(lines, board.width, board.height, origin)
    if not len(bulk):
        return parsed

    indices = np.array([line.number for line in lines], np.intp) - 1
    table[indices] = parsed
    return _compacted(table, np.insert(bulk, np.searchsorted(bulk, indices), indices))


def _compacted(table: query_lines.Table, kept: _Indices) -> query_lines.Table:
    """`table[kept]` in place, to spare a second table. That is safe, as rows only move up."""
    for first, end in spans(0, len(kept), _MOVED_ROWS):
        table[first:end] = table[kept[first:end]]
    return table[: len(kept)]
