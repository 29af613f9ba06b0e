"""The CSV that `bitknight annotate` writes: one row for each knight."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bitknight import batch
from bitknight._chess import tables
from bitknight._chess.positions import Positions
from bitknight._errors import ParseError
from bitknight._formats.pgn import Record
from bitknight._square import Square

HEADER = "position,fen,color,square,quiet_moves,captures,reachable,moves_to_check,moves_to_target"

_BITS_IN_BYTE = np.array([byte.bit_count() for byte in range(256)], np.uint8)
_COUNTS = np.array([*map(str, range(65)), ""], object)  # so that -1 reads as an empty cell
_SQUARES = np.array([str(Square(bit % 8, bit // 8)) for bit in range(64)], object)
_COLOURS = np.array(["black", "white"], object)


def _count(masks: NDArray[np.uint64]) -> NDArray[np.int64]:
    return np.asarray(_BITS_IN_BYTE[masks.view(np.uint8)].reshape(-1, 8).sum(axis=1))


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
    free, starts = knights.free, knights.starts
    hops = batch.attacks(starts)
    enemy = np.where(knights.color, positions.black[knights.row], positions.white[knights.row])
    checks = batch.attacks(positions.kings[knights.row] & enemy)
    columns = (
        np.array(labels, object)[knights.row],
        _COLOURS[knights.color.view(np.uint8)],
        _SQUARES[_count(starts - np.uint64(1))],
        _COUNTS[_count(hops & free)],
        _COUNTS[_count(hops & knights.capturable)],
        _COUNTS[_count(batch.within(free, starts, 64) & ~starts)],
        _COUNTS[batch.distance(free, starts, checks)],
        _COUNTS[batch.distance(free, starts, targets)],
    )
    return map(",".join, zip(*(column.tolist() for column in columns), strict=True))
