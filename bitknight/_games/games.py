"""`read_pgn` and `Games`."""

import contextlib
import io
import os
from collections.abc import Iterator
from typing import IO, Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight import _stored
from bitknight._games import maneuvers, moves_kernel, reader, replayed, setups
from bitknight._games.replayed import Replayed
from bitknight._games.tags import Tags, TagSpans
from bitknight._positions import tables
from bitknight._positions.files import clues
from bitknight._positions.positions import Positions
from bitknight._positions.sliders_kernel import BLACK, COLUMNS, WHITE
from bitknight._text import compressed, text as texts
from bitknight._values import checks
from bitknight._values.errors import ParseError, show
from bitknight._values.public import public
from bitknight._values.work import lazy

_Ints: TypeAlias = NDArray[np.int64]
_Words: TypeAlias = NDArray[np.uint64]


@public
def read_pgn(
    source: str | os.PathLike[str] | IO[str] | IO[bytes] | io.IOBase,
    *,
    errors: str = "raise",
    encoding: str = "utf-8",
) -> Iterator["Games"]:
    """The games of a PGN file, some hundreds at a time. `source` is a path or an open file.

    A path that ends in `.gz` or `.bz2` is unpacked. A bad game raises `ParseError`, after the games
    before it have been yielded. With `errors="skip"` it is left out, and keeps its number.

    >>> import io
    >>> [len(games.positions) for games in bk.read_pgn(io.StringIO("1. e4 e5 2. Nf3 *"))]
    [4]
    """
    checks.instance(errors, str, "errors")
    if errors not in ("raise", "skip"):
        raise ValueError(f"errors must be 'raise' or 'skip', got {show(errors)}")
    checks.instance(encoding, str, "encoding")
    encoding = texts.encoding_of(b"", encoding)
    if isinstance(source, str) and _is_pgn_text(source):
        raise ValueError("source is a path or an open file; for text, pass io.StringIO(text)")
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise TypeError(f"source must be a path or an open file, got {show(source)}")
    return _read(source, errors == "skip", encoding)


def _is_pgn_text(source: str) -> bool:
    """Whether the string is PGN text, which was given by mistake in place of a path."""
    if "\n" in source:
        return True
    is_like_pgn = " " in source and clues.OPENS_GAME(source) and ".pgn" not in source.lower()
    return bool(is_like_pgn) and not os.path.exists(source)


def _read(source: Any, skips_bad: bool, encoding: str) -> Iterator["Games"]:
    is_path = isinstance(source, str | os.PathLike)
    with compressed.opened(source) if is_path else contextlib.nullcontext(source) as stream:
        for batch in reader.batches(texts.blocks(stream, encoding)):
            is_kept = ~batch.is_bad
            first_bad = int(np.argmax(batch.is_bad))
            stops = not skips_bad and batch.is_bad[first_bad]
            if stops:
                is_kept[first_bad:] = False
            if is_kept.any():
                yield chosen(batch, is_kept)
            if stops:
                raise batch.fault(first_bad)


def chosen(batch: Replayed, is_kept: NDArray[np.bool_]) -> "Games":
    """The games of a batch for which `is_kept` is true."""
    rows = slice(None) if is_kept.all() else np.repeat(is_kept, batch.lengths)
    played: Any = batch.moves[rows]
    is_move = played >= 0
    games = Games._of(
        Positions._of(batch.table[: len(COLUMNS), rows]),
        batch.table[len(COLUMNS) :, rows],
        np.repeat(batch.numbers, batch.lengths)[rows],
        batch.plies()[rows],
        np.where(is_move, moves_kernel.field(played, moves_kernel.ORIGIN), -1),
        np.where(is_move, moves_kernel.field(played, moves_kernel.TARGET), -1),
        batch.table[moves_kernel.TURN, rows] == WHITE,
    )
    games._tag_spans = batch.tag_spans(is_kept)
    return games


def _black_starts(tags: Tags) -> bool:
    fen = {name.lower(): value for name, value in tags.items()}.get("fen")
    return fen is not None and setups.state_of(fen)[moves_kernel.TURN] == BLACK


@public
class Games:
    """Some whole games from `read_pgn`: their positions, with a read-only array for each fact.

    `game` is the number in the file of each position's game, and `ply` its half-moves so far; both
    count from 0. `move_from` and `move_to` are the squares of the move played from it, or -1.
    `turn` is True where White is to move.

    >>> import io
    >>> (games,) = bk.read_pgn(io.StringIO("1. Nf3 * 1. e4 *"))
    >>> games.game.tolist(), games.ply.tolist(), games.move_to.tolist()
    ([0, 0, 1, 1], [0, 1, 0, 1], [21, -1, 28, -1])
    """

    positions: Positions
    game: _Ints
    ply: _Ints
    move_from: _Ints
    move_to: _Ints
    turn: NDArray[np.bool_]
    _later_fields: _Words | None  # [word of the state from TURN on, position]; None before format 5
    _tag_spans: TagSpans

    def __init__(self, *_: object) -> None:
        raise TypeError("Games come from read_pgn")

    @classmethod
    def _of(
        cls, positions: Positions, later_fields: _Words | None, *columns: NDArray[Any]
    ) -> "Games":
        games = cls.__new__(cls)
        games.positions = positions
        games._later_fields = later_fields
        games.game, games.ply, games.move_from, games.move_to, games.turn = columns
        for column in columns:
            column.flags.writeable = False
        return games

    @classmethod
    def _load(
        cls,
        tags: dict[int, Tags],
        undecoded_line: int | None,
        positions: Positions,
        later_fields: _Words | None,
        *columns: NDArray[Any],
    ) -> "Games":
        later_fields = None if later_fields is None else later_fields.copy()
        games = cls._of(positions, later_fields, *map(np.array, columns))
        vars(games)["_read_tags"] = tags, undecoded_line
        return games

    @staticmethod
    def _from_format_3(tags: dict[int, Tags], *fields: Any) -> tuple[Any, ...]:
        """Format 3 did not store `turn`. Work it out from each game's FEN tag."""
        *_, game, ply, _, _ = fields
        by_black = [number for number, of_game in tags.items() if _black_starts(of_game)]
        return tags, *fields, np.isin(game, by_black) == (ply % 2 == 1)

    @staticmethod
    def _from_format_4(*fields: Any) -> tuple[Any, ...]:
        """Format 4 did not store the later fields of a FEN, and they cannot be worked out."""
        tags, undecoded_line, positions, *columns = fields
        return tags, undecoded_line, positions, None, *columns

    @lazy
    def _read_tags(self) -> tuple[dict[int, Tags], int | None]:
        """Each game's tags, and the line of the first tag that did not decode, if there is one."""
        spans = self._tag_spans
        tags = dict(zip(spans.numbers.tolist(), spans.of_each_game(), strict=True))
        return tags, spans.undecoded_line()

    @property
    def tags(self) -> dict[int, dict[str, str]]:
        """Each game's tags, under its number. A tag that did not decode raises `ParseError`.

        >>> import io
        >>> next(bk.read_pgn(io.StringIO('[White "Tal"] 1. e4 *'))).tags
        {0: {'White': 'Tal'}}
        """
        tags, undecoded_line = self._read_tags
        if undecoded_line is not None:
            raise ParseError(f"in a tag, {texts.NOT_TEXT}", undecoded_line)
        return tags

    def fen(self, row: SupportsIndex) -> str:
        """The full FEN of `positions[row]`, with castling rights, en passant square and counters.

        >>> import io
        >>> next(bk.read_pgn(io.StringIO("1. e4 e5 2. Ke2 *"))).fen(-1)
        'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPPKPPP/RNBQ1BNR b kq - 1 2'
        """
        if self._later_fields is None:
            raise ValueError(
                "these Games were stored by a release before 0.5.0, without castling rights, "
                "en passant squares or move counters; read their PGN again"
            )
        index = checks.integer(row, "row")
        if not -len(self.ply) <= index < len(self.ply):
            raise IndexError(f"there is no row {show(index)} among {len(self.ply)} positions")
        state = np.concatenate([self.positions._table[:, index], self._later_fields[:, index]])
        return replayed.fens(state.reshape(-1, 1), np.zeros(1, np.int64)).decode().rstrip()

    def maneuvers(
        self, *, avoid: str = "exchange", gap: SupportsIndex = 6
    ) -> dict[str, NDArray[Any]]:
        """Every run of two or more moves by one knight, whole, as columns for a `DataFrame`.

        No move of a run captures, and each is at most `gap` half-moves after the one before.
        "fewest" is the distance between its ends under `avoid`, in the position before its first
        move, or -1. The rows are in order of "game" and "ply", which are those of that position.

        >>> import io
        >>> (games,) = bk.read_pgn(io.StringIO("1. Nf3 a6 2. Nd4 a5 3. Nf5 a4 4. Ne3 *"))
        >>> [games.maneuvers()[name].item() for name in ("route", "moves", "fewest")]
        ['g1 f3 d4 f5 e3', 4, 4]
        """
        tables.avoid_code(avoid)
        most = min(checks.integer(gap, "gap", minimum=1), len(self.ply))
        columns = self.game, self.ply, self.move_from, self.move_to
        return maneuvers.table(self.positions, *columns, avoid, most)

    def __reduce__(self) -> tuple[Any, ...]:
        columns = self.game, self.ply, self.move_from, self.move_to, self.turn
        return _stored.reduced(
            Games, *self._read_tags, self.positions, self._later_fields, *columns
        )

    def __repr__(self) -> str:
        return f"<Games {self.game[0]} to {self.game[-1]}, {len(self.game)} positions>"
