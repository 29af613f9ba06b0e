"""PGN, through python-chess: every position of each game's main line."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from bitknight import _extras
from bitknight._errors import ParseError

Record: TypeAlias = tuple[int, str | ParseError]  # a line number, and a FEN or what is wrong


class _CountingReader:
    def __init__(self, lines: Iterable[str], number: int) -> None:
        self.lines = itertools.chain(lines, itertools.repeat(""))
        self.number = number

    def readline(self) -> str:
        line = next(self.lines)
        self.number += bool(line)
        return line


def records(lines: Iterable[str], skipped: int) -> Iterator[Record]:
    """A game yields its first position and one after each move, up to any move that is bad."""
    pgn = _extras.chess("pgn")
    reader = _CountingReader(lines, skipped)

    class MainLine(pgn.BaseVisitor):  # type: ignore[misc, name-defined]
        def __init__(self) -> None:
            self.found: list[Record] = []
            self.is_broken = False

        def begin_variation(self) -> Any:
            return pgn.SKIP

        def visit_board(self, board: Any) -> None:
            if not self.is_broken:
                self.found.append((reader.number, board.fen()))

        def handle_error(self, error: Exception) -> None:
            if not self.is_broken:
                self.found.append((reader.number, ParseError(f"bad PGN: {error}", reader.number)))
            self.is_broken = True

        def result(self) -> list[Record]:
            return self.found

    while (game := pgn.read_game(reader, Visitor=MainLine)) is not None:
        yield from game
