"""The CSV that `bitknight annotate` writes: one row for each knight."""

import csv
import io
import itertools
import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._chess import features, tables
from bitknight._chess.files.fen import Record
from bitknight._chess.positions import Positions
from bitknight._values.errors import ParseError
from bitknight._values.square import Square, bit_points

HEADER = "position,fen,color,square,quiet_moves,captures,reachable,moves_to_check,moves_to_target"
_FORMULA = re.compile(r"(?![-+][0-9]+(\.[0-9]+)?\Z)(?=[\t\r]|\s*[-+=@])")


def header(keep: Sequence[str]) -> str:
    names = [*HEADER.split(","), *keep]
    for name in keep:
        if names.count(name) > 1:
            raise ValueError(f"--keep {name} repeats a column's name; try {name.swapcase()}")
    return HEADER + (_ending(keep) if keep else "\n")


def _ending(kept: Sequence[object]) -> str:
    """The end of a row. An apostrophe stops a spreadsheet from taking text for a formula."""
    cells = (v if isinstance(v, str) else "" if v is None else json.dumps(v) for v in kept)
    row = io.StringIO()
    csv.writer(row).writerow(["", *("'" + c if _FORMULA.match(c) else c for c in cells)])
    return row.getvalue().removesuffix("\r\n") + "\n"


def _cell_table(*choices: Sequence[object]) -> NDArray[Any]:
    """The text of some cells, each after a comma, indexed by the choice made for each."""
    texts = ["".join(f",{cell}" for cell in cells) for cells in itertools.product(*choices)]
    return np.array(texts, object).reshape([len(choice) for choice in choices])


_KNIGHTS = _cell_table(["black", "white"], [Square(*point) for point in bit_points(-1)])
_MOVES = _cell_table(range(9), range(9), range(64))
_DISTANCES = _cell_table(*[[*range(64), ""]] * 2)  # so -1 gives an empty cell
_LAST_DISTANCES = _DISTANCES + "\n"


def annotate(
    records: Sequence[Record], done: int, avoid: str, targets: int, *, skip_bad: bool
) -> tuple[str, list[ParseError]]:
    """The rows for records that follow `done` others, and the faults among them.

    Without `skip_bad`, the rows stop at the first fault.
    """
    fens = [record[1] if isinstance(record, tuple) else "" for record in records]
    table, offsets = tables.scan(fens)
    bad = np.flatnonzero(offsets >= 0).tolist()
    table[:, bad if skip_bad or not bad else slice(bad[0], None)] = 0  # no knights, so no rows
    labels = [f"{number},{fen}" for number, fen in enumerate(fens, done + 1)]
    endings = None
    if next((record[2] for record in records if isinstance(record, tuple)), ()):
        endings = [_ending(record[2]) if isinstance(record, tuple) else "" for record in records]
    text = _rows(Positions._of(table), labels, endings, avoid, targets)
    return text, [_fault(records[row], int(offsets[row])) for row in bad]


def _fault(record: Record, offset: int) -> ParseError:
    if isinstance(record, ParseError):
        return record
    return ParseError(tables.describe_fault(record[1], offset), record[0])


def _rows(
    positions: Positions, labels: list[str], endings: list[str] | None, avoid: str, targets: int
) -> str:
    """One CSV line for each knight. Each position has a label, and may have an ending."""
    knights = positions.each_knight(avoid=avoid)
    quiet, captures, reachable, check, target = features.figures_of(knights, targets)
    # Cells are looked up in groups, which is faster than joining them one by one.
    cells = np.empty((len(knights), 5 if endings else 4), object)
    cells[:, 0] = np.array(labels, object)[knights.row]
    cells[:, 1] = _KNIGHTS[knights.color.view(np.uint8), knights.square]
    cells[:, 2] = _MOVES[quiet, captures, reachable]
    cells[:, 3] = (_DISTANCES if endings else _LAST_DISTANCES)[check, target]
    if endings:
        cells[:, 4] = np.array(endings, object)[knights.row]
    return "".join(cells.ravel().tolist())
