"""The CSV that `bitknight annotate` writes: one row for each knight."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._positions import features, tables
from bitknight._positions.files import annotations_kernel, cells, fen
from bitknight._positions.files.fen import Record
from bitknight._positions.files.tally import Tally
from bitknight._positions.positions import Positions
from bitknight._values.errors import ParseError

CHUNK = 1 << 12  # positions held at once: few enough to stay in the cache


class Chunk(NamedTuple):
    """Some positions, and the text that goes into each of their rows."""

    table: tables.Table
    numbers: NDArray[np.int64]
    fens: bytes  # each position's FEN, one a line
    extra_cells: Sequence[str]  # each position's last cells, with leading commas; empty if none


def column_names(goals: Sequence[str], *, with_moves: bool) -> list[str]:
    names = ["position", "fen", "color", "square", *features.names(goals)]
    return [*names, "game", "ply", "move"] if with_moves else names


def chunks_of(records: Iterator[Record], tally: Tally) -> Iterator[Chunk]:
    """The records in chunks. Without --skip-bad, the rows before a bad record are the last."""
    while some := list(itertools.islice(records, CHUNK)):
        yield from _chunk(some, tally)


def _chunk(records: list[Record], tally: Tally) -> Iterator[Chunk]:
    extra_cells = _extra_cells(records) if tally.keep else []
    fens = [record[1] if isinstance(record, tuple) else "" for record in records]
    table, offsets = tables.scan(fens)
    bad = np.flatnonzero(offsets >= 0).tolist()
    table[:, bad] = 0  # no knights, so no rows
    if bad and not tally.skip_bad:
        table[:, bad[0] :] = 0
    numbers = np.arange(1, len(records) + 1, dtype=np.int64) + tally.records
    tally.records += len(records)
    tally.add_kept(record[2] for record in records if isinstance(record, tuple))
    yield Chunk(table, numbers, as_lines(fens), extra_cells)
    tally.add_faults(len(bad), lambda: fen.fault(records[bad[0]], int(offsets[bad[0]])))


def as_lines(fens: list[str]) -> bytes:
    return "\n".join([*fens, ""]).encode(errors="replace")  # a bad FEN may hold a surrogate


def _extra_cells(records: list[Record]) -> list[str]:
    """The kept cells of each record. A record whose cells cannot be written is made a fault."""
    extra_cells = [""] * len(records)
    for index, record in enumerate(records):
        if isinstance(record, tuple):
            joined = cells.joined(record[2])
            if cause := cells.fault_in(joined):
                records[index] = ParseError(cause, record[0])
            else:
                extra_cells[index] = joined
    return extra_cells


def rows(chunk: Chunk, avoid: str, targets: int, goals: Sequence[str]) -> str:
    knights = Positions._of(chunk.table).each_knight(avoid=avoid)
    columns = features.columns(knights, targets, goals)
    table = np.array([knights.row, knights.color, knights.square, *columns], np.int64)

    fens = np.frombuffer(chunk.fens, np.uint8)
    fen_starts = np.append(np.int64(0), np.flatnonzero(fens == ord("\n")) + 1)
    extra_cells, extra_starts = _end_to_end(chunk.extra_cells, len(chunk.numbers))
    longest = np.diff(fen_starts) + np.diff(extra_starts) + annotations_kernel.OTHER_BYTES
    text = np.empty(longest[knights.row].sum(), np.uint8)
    size = annotations_kernel.write(
        chunk.numbers, fens, fen_starts, extra_cells, extra_starts, table, text
    )
    return str(text[:size].data, "utf-8")


def _end_to_end(texts: Sequence[str], count: int) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The bytes of `count` texts, and where each starts. If `texts` is empty, all are empty."""
    encoded = list(map(str.encode, texts))
    starts = np.zeros(count + 1, np.int64)
    starts[1 : len(encoded) + 1] = np.fromiter(map(len, encoded), np.int64).cumsum()
    return np.frombuffer(b"".join(encoded), np.uint8), starts
