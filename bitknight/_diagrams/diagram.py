"""Diagrams: a board drawn in text, with its start and targets."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._diagrams import grammar
from bitknight._diagrams.kinds import OPEN_A_BOARD, Kind, next_line
from bitknight._diagrams.legend import BLOCKED, TARGET, GivenLegend, Legend
from bitknight._text.source import Source
from bitknight._text.text import decode
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.public import public
from bitknight._values.square import Square
from bitknight._values.squares import squares_of


@public
@dataclass(frozen=True)
class Diagram:
    """A parsed diagram. The start and the targets are free squares of the board.

    >>> diagram = bk.parse_diagram("..T\\nN.x")
    >>> diagram.board.distance(diagram.start, diagram.targets[0])
    1
    """

    board: Board
    start: Square | None
    targets: list[Square]

    def to_svg(self) -> str:
        """A picture of the question as SVG text: the board, the piece and its targets.

        >>> bk.parse_diagram("N.x\\n..T").to_svg()[:4]
        '<svg'
        """
        return self.board.to_svg(start=self.start, targets=self.targets)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        """Text that `parse_diagram` reads back, so chess pieces show as blocked squares."""
        question = Board._of(self.board._grid)._marked(self.start, self.targets)
        return str(question) if question._is_listable() else repr(self)

    def __hash__(self) -> int:
        return hash((self.board, self.start))  # the list of targets can be changed

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(type(self), self.board, self.start, self.targets)


@public
def parse_diagram(text: str | bytes, *, legend: GivenLegend | None = None) -> Diagram:
    """Read a rectangle of symbols, highest rank first.

    `.` is free, `x` or `#` blocked, `N`, `K` or `S` the start and `T` a target, in either case.
    `legend` adds or changes symbols, which may be tile numbers such as "-1", or a space. Titles, a
    size line, rank numbers and file letters may surround the board. CSV, Markdown tables, Python
    or JSON lists and MovingAI maps are read too.

    >>> print(bk.parse_diagram("[[0, 1, 0]]", legend={"0": "free", "1": "blocked"}).board)
    1 . x .
      a b c
    """
    return read(decode(text), {} if legend is None else legend)[0]


def read(text: str, legend: GivenLegend) -> tuple[Diagram, str | None]:
    """The diagram, and its `Drawing.origin`. Queries below it are counted, and skipped."""
    source = Source([text])
    drawing = grammar.read(source, Legend(legend), [])
    below = list(drawing.below)
    while line := next_line(source, drawing.legend):
        below.append(line)
        if line.kind in OPEN_A_BOARD:
            break
        source.skip_line()
    queries = sum(line.kind is Kind.QUERY for line in below)
    count = grammar.pop_count(below) if queries else None
    for line in below:
        if line.kind in OPEN_A_BOARD:
            raise grammar.stands_apart(line, drawing.rows[0].number)
        if not drawing.is_query_on_board(line):
            drawing.refuse_damaged_row(line)
    grammar.check_count(count, queries, "queries")

    roles, start = drawing.roles()
    if np.count_nonzero(roles == TARGET) > limits.DIAGRAM_TARGETS:
        raise LimitError(f"a diagram may mark at most {limits.DIAGRAM_TARGETS:,} targets")
    board = Board.from_array(roles == BLOCKED)
    ranks, files = np.nonzero(roles == TARGET)
    targets = board._listed(squares_of(files.tolist(), ranks.tolist()))
    return Diagram(board, start, targets), drawing.origin
