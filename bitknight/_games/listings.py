"""What the commands `annotate` and `maneuvers` write about the games of a PGN file."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bitknight._games import games, moves_kernel, reader, replayed
from bitknight._games.replayed import Replayed
from bitknight._positions import features
from bitknight._positions.files import annotations, cells, fen
from bitknight._positions.files.tally import Tally
from bitknight._positions.sliders_kernel import COLUMNS, KNIGHTS
from bitknight._values.errors import ParseError

_PROMOTIONS = {0: ""} | dict(enumerate("nbrq", KNIGHTS))


class _KeptTags:
    """The cells that --keep adds for each game of a batch. A cell that is unwritable is a fault."""

    def __init__(self, batch: Replayed, tally: Tally) -> None:
        self.extra_cells = [""] * len(batch.numbers)
        self.is_unwritable = np.zeros(len(batch.numbers), np.bool_)
        self._batch = batch
        self._keep = tally.keep
        if tally.keep:
            self._read(tally)
        self.is_bad = batch.is_bad | self.is_unwritable

    def _read(self, tally: Tally) -> None:
        has_start = self._batch.lengths > 0
        all_tags = self._batch.tag_spans(has_start).of_each_game()
        names = [name.lower() for name in tally.keep]
        values = [""] * len(names)
        for game, tags in zip(np.flatnonzero(has_start).tolist(), all_tags, strict=True):
            if not self._batch.is_listed[game - 1]:  # in a list of FENs, a tag holds until changed
                values = [""] * len(names)
            folded = {name.lower(): value for name, value in tags.items()}
            values = list(map(folded.get, names, values))
            tally.add_kept([values])
            self.extra_cells[game] = cells.joined(values)
            self.is_unwritable[game] = cells.fault_in(self.extra_cells[game]) is not None

    def games_to_write(self, tally: Tally) -> NDArray[np.bool_]:
        """The games whose cells can be written. Without --skip-bad, they end at a bad game."""
        is_written = ~self.is_unwritable
        if self.is_bad.any() and not tally.skip_bad:
            is_written[np.argmax(self.is_bad) + 1 :] = False
        return is_written

    def add_faults_to(self, tally: Tally) -> None:
        tally.add_faults(int(np.count_nonzero(self.is_bad)), self._first_fault)

    def _first_fault(self) -> ParseError:
        game = int(np.argmax(self.is_bad))
        cause = cells.fault_in(self.extra_cells[game])
        if cause is None:
            return self._batch.fault(game)
        spans = self._batch.tag_spans(np.arange(len(self.is_bad), dtype=np.int64) == game)
        return ParseError(cause, spans.undecoded_line(self._keep))


def chunks_of(
    text: Iterator[str], tally: Tally, *, with_moves: bool
) -> Iterator[annotations.Chunk]:
    """The positions of a PGN text, for `annotate`.

    Each position is one record. A bad game gives its positions up to the fault, and then the fault
    counts as one record.
    """
    for batch in reader.batches(text):
        kept = _KeptTags(batch, tally)
        game_of = np.repeat(np.arange(len(batch.lengths), dtype=np.int64), batch.lengths)
        rows = np.flatnonzero(kept.games_to_write(tally)[game_of])
        faults_before = np.cumsum(kept.is_bad, dtype=np.int64) - kept.is_bad
        numbers = np.arange(1, len(rows) + 1, dtype=np.int64) + faults_before[game_of[rows]]
        numbers += tally.records
        tally.records += len(rows) + int(np.count_nonzero(kept.is_bad))
        plies = batch.plies()
        for first in range(0, len(rows) or 1, annotations.CHUNK):
            span = slice(first, first + annotations.CHUNK)
            some = rows[span]
            in_game = game_of[some]
            extra_cells = (
                [kept.extra_cells[game] for game in in_game.tolist()] if tally.keep else []
            )
            if with_moves:
                names = _uci_names(batch.moves[some], batch.is_chess960[in_game])
                facts = batch.numbers[in_game], plies[some], names
                extra_cells = _with_move_cells(*facts, extra_cells or [""] * len(some))
            table = batch.table[: len(COLUMNS), some]
            fens = _fens(batch, some, in_game)
            yield annotations.Chunk(table, numbers[span], fens, extra_cells)
        kept.add_faults_to(tally)


def _fens(batch: Replayed, rows: NDArray[np.int64], in_game: NDArray[np.int64]) -> bytes:
    """The FENs of some positions, one a line. A FEN from a list of FEN tags is kept as written."""
    lines = replayed.fens(batch.table, rows)
    listed = np.flatnonzero(batch.is_listed[in_game]).tolist()
    if not listed:
        return lines
    fens = lines.decode().splitlines()
    for index in listed:
        record = fen.record(0, batch.fen_tag(in_game[index]))
        if isinstance(record, tuple):
            fens[index] = record[1]
    return annotations.as_lines(fens)


def _with_move_cells(
    numbers: NDArray[np.int64], plies: NDArray[np.int64], names: list[str], rest: list[str]
) -> list[str]:
    facts = zip(numbers.tolist(), plies.tolist(), names, rest, strict=True)
    return [f",{number},{ply},{name}{kept_cells}" for number, ply, name, kept_cells in facts]


def _uci_names(played: NDArray[np.int64], is_chess960: NDArray[np.bool_]) -> list[str]:
    distinct, which = np.unique(played, return_inverse=True)
    names = [[_uci(move, False), _uci(move, True)] for move in distinct.tolist()]
    return list(np.array(names, object).reshape(-1, 2)[which, is_chess960.view(np.uint8)])


def _uci(move: int, is_chess960: bool) -> str:
    """A played move in UCI.

    In Chess960 castling is written as the king taking its rook, since the king's own move could be
    read as an ordinary step.
    """
    if move < 0:
        return "0000" if move == moves_kernel.NULL_MOVE else ""
    rook = moves_kernel.field(move, moves_kernel.CASTLED_ROOK)
    origin = moves_kernel.field(move, moves_kernel.ORIGIN)
    target = rook - 1 if is_chess960 and rook else moves_kernel.field(move, moves_kernel.TARGET)
    promotion = _PROMOTIONS[moves_kernel.field(move, moves_kernel.PROMOTION)]
    return features.SQUARE_NAMES[origin] + features.SQUARE_NAMES[target] + promotion


def maneuver_rows(text: Iterator[str], tally: Tally, avoid: str, gap: int) -> Iterator[str]:
    """The CSV rows of `maneuvers`. Each game is one record, and a bad game gives no rows."""
    for batch in reader.batches(text):
        kept = _KeptTags(batch, tally)
        tally.records += len(batch.numbers)
        good = games.chosen(batch, kept.games_to_write(tally) & ~kept.is_bad)
        columns = (column.tolist() for column in good.maneuvers(avoid=avoid, gap=gap).values())
        extra_cells = dict(zip(batch.numbers.tolist(), kept.extra_cells, strict=True))
        yield "".join(
            f"{game},{ply},{colour},{route},{count},{'' if fewest < 0 else fewest}"
            f"{extra_cells[game]}\n"
            for game, ply, colour, route, count, fewest in zip(*columns, strict=True)
        )
        kept.add_faults_to(tally)
