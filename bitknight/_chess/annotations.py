"""The CSV that `bitknight annotate` writes: one row for each knight."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._chess import features, tables
from bitknight._chess.positions import Positions
from bitknight._text.text import Record
from bitknight._values.errors import ParseError
from bitknight._values.square import Square, bit_points

HEADER = "position,fen,color,square,quiet_moves,captures,reachable,moves_to_check,moves_to_target"


def _cell_table(*choices: Sequence[object], end: str = "") -> NDArray[Any]:
    """The text of some cells, each after a comma, indexed by the choice made for each."""
    texts = ["".join(f",{cell}" for cell in cells) + end for cells in itertools.product(*choices)]
    return np.array(texts, object).reshape([len(choice) for choice in choices])


_KNIGHTS = _cell_table(["black", "white"], [Square(*point) for point in bit_points(-1)])
_MOVES = _cell_table(range(9), range(9), range(64))
_DISTANCES = _cell_table(*[[*range(64), ""]] * 2, end="\n")  # so -1 gives an empty cell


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
    text = _rows(Positions._of(table), labels, avoid, targets)
    return text, [_fault(records[row], int(offsets[row])) for row in bad]


def _fault(record: Record, offset: int) -> ParseError:
    line, fen = record
    return ParseError(tables.describe_fault(fen, offset), line) if isinstance(fen, str) else fen


def _rows(positions: Positions, labels: Sequence[str], avoid: str, targets: int) -> str:
    """One CSV line for each knight. `labels` holds the first two cells for each position."""
    knights = positions.each_knight(avoid=avoid)
    squares, *figures = features.of_knights(positions, knights, targets)
    quiet, captures, reachable, check, target = figures
    # Cells are looked up in groups, which is faster than joining them one by one.
    cells = np.empty((len(knights), 4), object)
    cells[:, 0] = np.array(labels, object)[knights.row]
    cells[:, 1] = _KNIGHTS[knights.color.view(np.uint8), squares]
    cells[:, 2] = _MOVES[quiet, captures, reachable]
    cells[:, 3] = _DISTANCES[check, target]
    return "".join(cells.ravel().tolist())
