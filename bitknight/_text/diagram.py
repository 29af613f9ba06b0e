"""Diagrams: a board drawn in text, with its start and targets."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._text import layout, literals
from bitknight._text.rows import AMBIGUOUS, SEPARATOR, Row, cells_of
from bitknight._text.text import decode, filled_lines
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, ParseError, show
from bitknight._values.public import public
from bitknight._values.square import Square

_ROLES = ("free", "blocked", "start", "target")
_SYMBOLS = dict(zip(_ROLES, (".", "xX#", "NnKkSs", "Tt"), strict=True))


@public
@dataclass(frozen=True)
class Diagram:
    """A parsed diagram. The start and the targets are free squares of the board."""

    board: Board
    start: Square | None
    targets: list[Square]

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(type(self), self.board, self.start, self.targets)


@public
def parse_diagram(text: str | bytes, *, legend: Mapping[str, str] | None = None) -> Diagram:
    """Read a rectangle of symbols, highest rank first.

    `.` is free, `x` or `#` blocked, `N`, `K` or `S` the start and `T` a target, in either case.
    `legend` adds or changes symbols, as in `{"*": "blocked"}`. Titles, a size line, rank numbers
    and file letters may surround the board.
    """
    return read(text, legend)[0]


def read(source: str | bytes, legend: Mapping[str, str] | None) -> tuple[Diagram, layout.Layout]:
    """A diagram, and the lines that it was read from and stands among."""
    symbols = _full_legend(legend)
    text = decode(source)
    if "…" not in symbols:
        text = text.replace("…", "...")  # as word processors rewrite it
    if lists := literals.parse(text):
        found = layout.Layout([], [Row(line, cells_of(line.text)) for line in lists[0]], lists[1])
    else:
        found = layout.split(filled_lines(text), symbols)
    return _build(found.rows, symbols), found


def _full_legend(legend: Mapping[str, str] | None) -> dict[str, str]:
    legend = {} if legend is None else legend
    checks.instance(legend, Mapping, "legend")
    for symbol, role in legend.items():
        checks.instance(symbol, str, "a legend symbol")
        if len(symbol) != 1 or SEPARATOR.match(symbol):
            raise ValueError(
                "a legend symbol must be one character, and not a space, a quote or one of , ; |; "
                f"got {show(symbol)}"
            )
        if role not in _ROLES:
            raise ValueError(f"a symbol must mean one of {', '.join(_ROLES)}; got {show(role)}")
    defaults = {symbol: role for role, symbols in _SYMBOLS.items() for symbol in symbols}
    other_case = {s.swapcase(): role for s, role in legend.items() if s.isascii()}
    return defaults | other_case | dict(legend)


def _build(rows: list[Row], legend: dict[str, str]) -> Diagram:
    codes = {ord(symbol): _ROLES.index(role) for symbol, role in legend.items()}
    known = dict.fromkeys(codes)
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if strange := row.cells.translate(known):
            is_at_an_end = row is rows[0] or row is rows[-1]
            is_prose = is_at_an_end and (len(row.cells) != width or len(set(strange)) > 1)
            raise _unknown_symbol(row, strange[0], is_prose=is_prose)
        if len(row.cells) != width or not width:
            raise ParseError(
                f"this row has {len(row.cells)} squares, but a row needs {width or 'some'}",
                row.line.number,
            )
    cells = "".join(row.cells for row in reversed(rows)).translate(codes)
    roles = np.frombuffer(cells.encode(), np.uint8).reshape(len(rows), width)

    def marked(role: str) -> Iterator[Square]:
        indices = np.flatnonzero(roles == _ROLES.index(role))
        return (Square(index % width, index // width) for index in map(int, indices))

    starts = marked("start")
    start, second = next(starts, None), next(starts, None)
    if start and second:
        raise ParseError(
            f"there is more than one knight or start, on {second} and on {start}; keep one",
            rows[~start.rank].line.number,
        )
    if np.count_nonzero(roles == _ROLES.index("target")) > limits.DIAGRAM_TARGETS:
        raise LimitError(f"a diagram may mark at most {limits.DIAGRAM_TARGETS:,} targets")
    board = Board.from_array(roles == _ROLES.index("blocked"))
    return Diagram(board, start, list(marked("target")))


def _unknown_symbol(row: Row, symbol: str, *, is_prose: bool) -> ParseError:
    cause = f"{symbol!r} is not one of . x # N K S T; "
    if is_prose and symbol not in AMBIGUOUS:
        cause += "a line that touches the board is read as a row, so put a blank line between them"
    elif symbol in AMBIGUOUS:
        cause = (
            f"{symbol!r} is a wall in some sources and a free square in others; say which with "
            f"--legend '{symbol}=blocked', or legend={{{symbol!r}: 'blocked'}} in Python"
        )
    else:
        cause += "other symbols need --legend, or legend= in Python"
    return ParseError(cause, row.line.number, row.line.text.find(symbol, row.offset) + 1)
