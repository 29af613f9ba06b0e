"""Diagrams: a board drawn in text, with its start and targets."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._text import layout, literals, rows
from bitknight._text.legend import AMBIGUOUS, ROLES, GivenLegend, Legend, split_cells
from bitknight._text.rows import Row
from bitknight._text.text import decode, filled_lines, spaced_lines
from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError
from bitknight._values.public import public
from bitknight._values.square import Square

_MOVING_AI = re.compile(r"(?im)^type +\w+\s+height +([0-9]+)\s+width +([0-9]+)\s+map *$")
_MOVING_AI_SYMBOLS = dict.fromkeys("T@OW", "blocked") | dict.fromkeys("GS", "free")
_CHESS_RANK = re.compile(r"(?i)[1-8]?[-pnbrqk♔-♟.·⭘]{0,8}[1-8]?")
_HEAD = 2000  # characters, in which a MovingAI header or a chess position is looked for
_CHESS_MEN = re.compile("[pbrqPBRQ♔-♟]|k.*K|K.*k")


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
    return read(text, legend)[0]


def read(source: str | bytes, given: GivenLegend | None) -> tuple[Diagram, layout.Layout]:
    """A diagram, and the lines that it was read from and stands among."""
    text = decode(source)
    header = _MOVING_AI.search(text, 0, _HEAD)
    if header:
        text = _with_size_line(text, header)
    legend = Legend({} if given is None else given, _MOVING_AI_SYMBOLS if header else {})
    if "…" not in legend.roles:
        text = text.replace("…", "...")  # undo what word processors do
    try:
        found = _find_layout(text, legend)
        return _build(found.rows, legend), found
    except ParseError as error:
        if not _is_chess_position(text[:_HEAD]):
            raise
        advice = "if this is a chess position, give its FEN with --fen, or to Position.from_fen; "
        raise ParseError(f"{advice}as a diagram, {error.cause}", error.line, error.column) from None


def _with_size_line(text: str, header: re.Match[str]) -> str:
    """Put a size line in place of a MovingAI header, and keep the numbers of the other lines."""
    height, width = header.groups()
    return text.replace(header[0], f"{width}x{height}" + "\n" * header[0].count("\n"), 1)


def _find_layout(text: str, legend: Legend) -> layout.Layout:
    if lists := literals.parse(text, legend):
        row_lines, query_lines = lists
        return layout.Layout([], rows.read(row_lines, legend), query_lines)
    lines = spaced_lines(text) if legend.has_space else filled_lines(text)
    return layout.split(lines, legend)


def _is_chess_position(text: str) -> bool:
    lines = ("".join(split_cells(line.text)) for line in filled_lines(text))
    ranks = list(filter(_CHESS_RANK.fullmatch, lines))
    return len(ranks) >= 8 and bool(_CHESS_MEN.search("".join(ranks)))


def _build(rows: list[Row], legend: Legend) -> Diagram:
    _check_rectangle(rows, legend)
    roles = _roles(rows, legend)

    starts = _marked(roles, "start")
    start = next(starts, None)
    if start and (second := next(starts, None)):
        cause = f"there is more than one knight or start, on {second} and on {start}; keep one"
        raise ParseError(cause, rows[len(rows) - 1 - start.rank].line.number)
    if np.count_nonzero(roles == ROLES.index("target")) > limits.DIAGRAM_TARGETS:
        raise LimitError(f"a diagram may mark at most {limits.DIAGRAM_TARGETS:,} targets")

    board = Board.from_array(roles == ROLES.index("blocked"))
    return Diagram(board, start, board._listed(_marked(roles, "target")))


def _check_rectangle(rows: list[Row], legend: Legend) -> None:
    """Refuse the first row that holds an unknown symbol, or is not as wide as most."""
    without_known = dict.fromkeys(map(ord, legend.roles))
    width = Counter(len(row.squares) for row in rows).most_common(1)[0][0]
    for row in rows:
        if unknown := row.squares.translate(without_known):
            is_at_an_end = row is rows[0] or row is rows[-1]
            is_prose = is_at_an_end and (len(row.squares) != width or len(set(unknown)) > 1)
            raise _unknown_symbol(row, unknown[0], is_prose=is_prose)
        if len(row.squares) != width or not width:
            cause = f"this row has {len(row.squares)} squares, but a row needs {width or 'some'}"
            if legend.has_space:
                cause += "; with ' ' in the legend every space counts, even at the end of a line"
            elif "  " in row.line.text.strip():
                cause += "; if spaces are floor, give the legend ' =free'"
            raise ParseError(cause, row.line.number)


def _roles(rows: list[Row], legend: Legend) -> NDArray[np.uint8]:
    """Each square's index in ROLES, as `[rank, file]`."""
    codes = {ord(symbol): ROLES.index(role) for symbol, role in legend.roles.items()}
    squares = "".join(row.squares for row in reversed(rows)).translate(codes)
    return np.frombuffer(squares.encode(), np.uint8).reshape(len(rows), -1)


def _marked(roles: NDArray[np.uint8], role: str) -> Iterator[Square]:
    width = roles.shape[1]
    indices = np.flatnonzero(roles == ROLES.index(role))
    return (Square(index % width, index // width) for index in map(int, indices))


def _unknown_symbol(row: Row, symbol: str, *, is_prose: bool) -> ParseError:
    cause = f"{symbol!r} is not one of . x # N K S T; "
    if symbol in AMBIGUOUS:
        cause = f"{symbol!r} is a wall in some sources and a free square in others; say which with "
        cause += f"--legend '{symbol}=blocked', or legend={{{symbol!r}: 'blocked'}} in Python"
    elif is_prose:
        cause += "a line that touches the board is read as a row, so put a blank line between them"
    else:
        cause += "other symbols need --legend, or legend= in Python"
    return ParseError(cause, row.line.number, row.line.text.find(symbol, row.offset) + 1)
