"""Diagrams: a board drawn in text, with its start and targets."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._text import layout, literals, rows
from bitknight._text.rows import AMBIGUOUS, Row, cells_of
from bitknight._text.text import decode, filled_lines
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, ParseError, show
from bitknight._values.public import public
from bitknight._values.square import Square

_ROLES = ("free", "blocked", "start", "target")
_SYMBOLS = dict(zip(_ROLES, (".", "xX#", "NnKkSs", "Tt"), strict=True))
_MOVING_AI = re.compile(r"(?im)^type +\w+\s+height +([0-9]+)\s+width +([0-9]+)\s+map *$")
_TERRAIN = dict.fromkeys("T@OW", "blocked") | dict.fromkeys("GS", "free")
_CHESS_RANK = re.compile(r"(?i)[1-8]?[-pnbrqk♔-♟.·⭘]{0,8}[1-8]?")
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
def parse_diagram(text: str | bytes, *, legend: Mapping[str, str] | None = None) -> Diagram:
    """Read a rectangle of symbols, highest rank first.

    `.` is free, `x` or `#` blocked, `N`, `K` or `S` the start and `T` a target, in either case.
    `legend` adds or changes symbols. Titles, a size line, rank numbers and file letters may
    surround the board. CSV, Markdown tables, Python or JSON lists and MovingAI maps are read too.

    >>> print(bk.parse_diagram("[[0, 1, 0]]", legend={"0": "free", "1": "blocked"}).board)
    1 . x .
      a b c
    """
    return read(text, legend)[0]


def read(source: str | bytes, legend: Mapping[str, str] | None) -> tuple[Diagram, layout.Layout]:
    """A diagram, and the lines that it was read from and stands among."""
    text = decode(source)
    if header := _MOVING_AI.search(text, 0, 1000):  # it becomes a size line
        text = text.replace(header[0], f"{header[2]}x{header[1]}" + "\n" * header[0].count("\n"), 1)
    symbols = _full_legend({} if legend is None else legend, _TERRAIN if header else {})
    text = text if "…" in symbols else text.replace("…", "...")  # as word processors rewrite it
    try:
        if lists := literals.parse(text):
            found = layout.Layout([], rows.read(lists[0], [0] * len(lists[0])), lists[1])
        else:
            found = layout.split(filled_lines(text), symbols)
        return _build(found.rows, symbols), found
    except ParseError as error:
        lines = ("".join(cells_of(line.text)) for line in filled_lines(text[:2000]))
        ranks = list(filter(_CHESS_RANK.fullmatch, lines))
        if len(ranks) < 8 or not _CHESS_MEN.search("".join(ranks)):
            raise
        advice = "if this is a chess position, give its FEN with --fen, or to Position.from_fen; "
        raise ParseError(f"{advice}as a diagram, {error.cause}", error.line, error.column) from None


def _full_legend(legend: Mapping[str, str], terrain: Mapping[str, str]) -> dict[str, str]:
    checks.instance(legend, Mapping, "legend")
    for symbol, role in legend.items():
        checks.instance(symbol, str, "a legend symbol")
        if len(symbol) != 1 or not cells_of(symbol):
            rule = "one character, and not a space, a quote or one of , ; |"
            raise ValueError(f"a legend symbol must be {rule}; got {show(symbol)}")
        if role not in _ROLES:
            raise ValueError(f"a symbol must mean one of {', '.join(_ROLES)}; got {show(role)}")
    defaults = {symbol: role for role, symbols in _SYMBOLS.items() for symbol in symbols}
    other_case = {s.swapcase(): role for s, role in legend.items() if s.isascii()}
    return {**defaults, **terrain, **other_case, **legend}


def _build(rows: list[Row], legend: dict[str, str]) -> Diagram:
    codes = {ord(symbol): _ROLES.index(role) for symbol, role in legend.items()}
    known = dict.fromkeys(codes)
    width = Counter(len(row.squares) for row in rows).most_common(1)[0][0]
    for row in rows:
        if strange := row.squares.translate(known):
            is_at_an_end = row is rows[0] or row is rows[-1]
            is_prose = is_at_an_end and (len(row.squares) != width or len(set(strange)) > 1)
            raise _unknown_symbol(row, strange[0], is_prose=is_prose)
        if len(row.squares) != width or not width:
            cause = f"this row has {len(row.squares)} squares, but a row needs {width or 'some'}"
            raise ParseError(cause, row.line.number)
    cells = "".join(row.squares for row in reversed(rows)).translate(codes)
    roles = np.frombuffer(cells.encode(), np.uint8).reshape(len(rows), width)

    def marked(role: str) -> Iterator[Square]:
        indices = np.flatnonzero(roles == _ROLES.index(role))
        return (Square(index % width, index // width) for index in map(int, indices))

    starts = marked("start")
    start, second = next(starts, None), next(starts, None)
    if start and second:
        cause = f"there is more than one knight or start, on {second} and on {start}; keep one"
        raise ParseError(cause, rows[~start.rank].line.number)
    if np.count_nonzero(roles == _ROLES.index("target")) > limits.DIAGRAM_TARGETS:
        raise LimitError(f"a diagram may mark at most {limits.DIAGRAM_TARGETS:,} targets")
    board = Board.from_array(roles == _ROLES.index("blocked"))
    return Diagram(board, start, board._listed(marked("target")))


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
