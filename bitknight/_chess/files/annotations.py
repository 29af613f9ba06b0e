"""The CSV that `bitknight annotate` writes: one row for each knight."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._chess import features, tables
from bitknight._chess.files import cells
from bitknight._chess.files.fen import Record
from bitknight._chess.files.tally import Tally
from bitknight._chess.positions import Positions
from bitknight._values.errors import ParseError

CHUNK = 1 << 11  # positions held at once: few enough to stay in the cache


class Chunk(NamedTuple):
    """Some positions, and the text that goes into each of their rows."""

    table: tables.Table
    numbers: Sequence[int]
    fens: Sequence[str]
    endings: Sequence[str] | None  # the last cells, each after a comma


def column_names(goals: Sequence[str], *, with_moves: bool) -> list[str]:
    names = ["position", "fen", "color", "square", *features.names(goals)]
    return [*names, "game", "ply", "move"] if with_moves else names


def chunks_of(records: Iterator[Record], tally: Tally) -> Iterator[Chunk]:
    """Unless bad records are skipped, the chunk that holds one stops there, and is the last."""
    while some := list(itertools.islice(records, CHUNK)):
        yield from _chunk(some, tally)


def _chunk(records: list[Record], tally: Tally) -> Iterator[Chunk]:
    endings = _endings(records) if tally.keep else None
    fens = [record[1] if isinstance(record, tuple) else "" for record in records]
    table, offsets = tables.scan(fens)
    bad = np.flatnonzero(offsets >= 0).tolist()
    table[:, bad] = 0  # no knights, so no rows
    if bad and not tally.skip_bad:
        table[:, bad[0] :] = 0
    numbers = range(tally.records + 1, tally.records + len(records) + 1)
    tally.records += len(records)
    tally.add_kept(record[2] for record in records if isinstance(record, tuple))
    yield Chunk(table, numbers, fens, endings)
    tally.add_faults(len(bad), lambda: _fault(records[bad[0]], int(offsets[bad[0]])))


def _endings(records: list[Record]) -> list[str]:
    """The kept cells of each record. A record whose cells cannot be written is made a fault."""
    endings = [""] * len(records)
    for index, record in enumerate(records):
        if isinstance(record, tuple):
            endings[index] = cells.joined(record[2])
            if cause := cells.fault_in(endings[index]):
                records[index] = ParseError(cause, record[0])
    return endings


def _fault(record: Record, offset: int) -> ParseError:
    if isinstance(record, ParseError):
        return record
    line, fen, _ = record
    return ParseError(tables.describe_fault(fen, offset), line)


def _cell_table(*choices: Sequence[object]) -> NDArray[Any]:
    """The text of some cells, each after a comma, indexed by the choice made for each."""
    texts = ["".join(f",{cell}" for cell in row) for row in itertools.product(*choices)]
    return np.array(texts, object).reshape([len(choice) for choice in choices])


# Cells are looked up in groups, so that there are few strings to join.
_DISTANCES = [*range(64), ""]  # so -1 gives an empty cell
_KNIGHT_CELLS = _cell_table(features.COLOURS, features.SQUARE_NAMES)
_COUNT_CELLS = _cell_table(range(9), range(9), range(64))
_DISTANCE_CELLS = _cell_table(_DISTANCES, _DISTANCES)
_LAST_DISTANCE_CELLS = _DISTANCE_CELLS + "\n"
_GOAL_CELLS = _cell_table(_DISTANCES)


def rows(chunk: Chunk, avoid: str, targets: int, goals: Sequence[str]) -> str:
    knights = Positions._owning(chunk.table).each_knight(avoid=avoid)
    quiet, captures, reachable, check, target, *others = features.columns(knights, targets, goals)
    labels = [f"{number},{fen}" for number, fen in zip(chunk.numbers, chunk.fens, strict=True)]
    pieces = [
        np.array(labels, object)[knights.row],
        _KNIGHT_CELLS[knights.color.view(np.uint8), knights.square],
        _COUNT_CELLS[quiet, captures, reachable],
    ]
    if others or chunk.endings:
        endings = [f"{ending}\n" for ending in chunk.endings or [""] * len(labels)]
        pieces.append(_DISTANCE_CELLS[check, target])
        pieces += [_GOAL_CELLS[moves] for moves in others]
        pieces.append(np.array(endings, object)[knights.row])
    else:
        pieces.append(_LAST_DISTANCE_CELLS[check, target])
    return "".join(np.stack(pieces, axis=1).ravel().tolist())
