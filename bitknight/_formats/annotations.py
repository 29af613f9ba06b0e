"""The CSV that `bitknight annotate` writes: one row for each knight."""

from collections.abc import Iterator, Sequence

import numpy as np

from bitknight._chess import features, tables
from bitknight._chess.positions import Positions
from bitknight._errors import ParseError
from bitknight._formats.text import Record
from bitknight._square import Square

HEADER = "position,fen,color,square,quiet_moves,captures,reachable,moves_to_check,moves_to_target"

_COUNTS = np.array([*map(str, range(65)), ""], object)  # so that -1 reads as an empty cell
_SQUARES = np.array([str(Square(bit % 8, bit // 8)) for bit in range(64)], object)
_COLOURS = np.array(["black", "white"], object)


def annotate(
    records: Sequence[Record], done: int, avoid: str, targets: int, *, skip_bad: bool
) -> tuple[str, list[ParseError]]:
    """The rows for records that follow `done` others, and the faults among them.

    Without `skip_bad`, the rows stop at the first fault.
    """
    fens = [fen if isinstance(fen, str) else "" for _, fen in records]
    table, offsets = tables.scan(fens)
    bad = np.flatnonzero(offsets >= 0).tolist()
    table[:, bad if skip_bad or not bad else slice(bad[0], None)] = 0  # no knights, so no rows
    labels = [f"{number},{fen}" for number, fen in enumerate(fens, done + 1)]
    text = "\n".join([*_rows(Positions._of(table), labels, avoid, targets), ""])
    return text, [_fault(records[row], int(offsets[row])) for row in bad]


def _fault(record: Record, offset: int) -> ParseError:
    line, fen = record
    return ParseError(tables.describe_fault(fen, offset), line) if isinstance(fen, str) else fen


def _rows(positions: Positions, labels: Sequence[str], avoid: str, targets: int) -> Iterator[str]:
    """One CSV line for each knight. `labels` holds the first two cells for each position."""
    knights = positions.each_knight(avoid=avoid)
    squares, *figures = features.of_knights(positions, knights, targets)
    columns = (
        np.array(labels, object)[knights.row],
        _COLOURS[knights.color.view(np.uint8)],
        _SQUARES[squares],
        *(_COUNTS[figure] for figure in figures),
    )
    return map(",".join, zip(*(column.tolist() for column in columns), strict=True))
