"""Diagrams: a board drawn in text, with its start and targets."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._core.queries import is_query
from bitknight._diagrams import layout, literals, query_lines, survey
from bitknight._diagrams.legend import AMBIGUOUS, PADDING, ROLES, GivenLegend, Legend, split_cells
from bitknight._diagrams.rows import Row
from bitknight._text.text import Line, decode, explained, numbered
from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError
from bitknight._values.public import public
from bitknight._values.square import Square
from bitknight._values.squares import squares_of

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
    return read(decode(text), legend).diagram


class Reading(NamedTuple):
    diagram: Diagram
    layout: layout.Layout  # without the comments, headings and count below the board
    origin: str | None  # from which a square in numbers counts its rank, unless that is in doubt


def read(text: str, given: GivenLegend | None, bulk: NDArray[np.intp] | None = None) -> Reading:
    """For a task, `bulk` has the index of each query's line that was taken out of the text."""
    header = _MOVING_AI.search(text, 0, _HEAD)
    if header:
        text = _with_size_line(text, header)
    legend = Legend({} if given is None else given, _MOVING_AI_SYMBOLS if header else {})
    if "…" not in legend.roles:
        text = text.replace("…", "...")  # undo what word processors do
    try:
        found = literals.parse(text, legend) or layout.split(numbered(text), legend)
        diagram = _build(found.rows, legend)
        found = found._replace(below=_below(found, legend, bulk))
    except ParseError as error:
        if not _is_chess_position(text[:_HEAD]):
            raise explained(error, text) from None
        advice = "if this is a chess position, give its FEN with --fen, or to Position.from_fen; "
        raise ParseError(f"{advice}as a diagram, {error.cause}", error.line, error.column) from None
    return Reading(diagram, found, None if header else "bottom")


def _with_size_line(text: str, header: re.Match[str]) -> str:
    """Put a size line in place of a MovingAI header, and keep the numbers of the other lines."""
    height, width = header.groups()
    return text.replace(header[0], f"{width}x{height}" + "\n" * header[0].count("\n"), 1)


def _below(found: layout.Layout, legend: Legend, bulk: NDArray[np.intp] | None) -> list[Line]:
    """The lines that a task takes for queries. No line round the board may hold a row."""
    size = len(found.rows[0].squares), len(found.rows)
    rule = survey.rule(legend, size[0])
    lines = [
        line
        for line in found.below
        if not rule.is_comment(line.text) and not query_lines.is_heading(line.text)
    ]
    if lines and survey.is_count(lines[0].text) and any(is_query(t) for _, t in lines):
        number, count = lines.pop(0)
        following = len(lines) + (0 if bulk is None else np.count_nonzero(bulk >= (number or 0)))
        if (given := count.strip(PADDING)) != str(following):
            cause = f"the number of queries is given as {given:.20}, but {following} follow"
            raise ParseError(cause, number)
    if bulk is None:
        others = [line for line in lines if not query_lines.is_good(line, *size)]
    else:  # a bad query will get its own error
        others = [line for line in lines if not is_query(line.text)]
    others += found.above
    if (index := rule.first_data(line.text for line in others)) is not None:
        raise ParseError(
            "this looks like a row, or holds one, but stands apart from the rows at line "
            f"{found.rows[0].line.number}; join them, or open it with // to make it a comment",
            others[index].number,
        )
    return lines


def _is_chess_position(text: str) -> bool:
    lines = ("".join(split_cells(line.text)) for line in numbered(text))
    ranks = [line for line in lines if _CHESS_RANK.fullmatch(line)]
    return len(ranks) >= 8 and bool(_CHESS_MEN.search("".join(ranks)))


def _build(rows: list[Row], legend: Legend) -> Diagram:
    _check_rectangle(rows, legend)
    roles = _roles(rows, legend)

    start, second = [*_marked(roles, "start", 2), None, None][:2]
    if start and second:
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


def _marked(roles: NDArray[np.uint8], role: str, most: int | None = None) -> list[Square]:
    ranks, files = np.divmod(np.flatnonzero(roles == ROLES.index(role))[:most], roles.shape[1])
    return squares_of(files.tolist(), ranks.tolist())


def _unknown_symbol(row: Row, symbol: str, *, is_prose: bool) -> ParseError:
    cause = f"{symbol!r} is not one of . x # N K S T; "
    if symbol in AMBIGUOUS:
        cause = f"{symbol!r} is a wall in some sources and a free square in others; say which with "
        cause += f"--legend '{symbol}=blocked', or legend={{{symbol!r}: 'blocked'}} in Python"
    elif is_prose:
        cause += "a line that touches the board is read as a row, so take any label or remark off "
        cause += "it; or if it is a title, put a blank line between them"
    else:
        cause += "other symbols need --legend, or legend= in Python"
    return ParseError(cause, row.line.number, row.line.text.find(symbol, row.offset) + 1)
