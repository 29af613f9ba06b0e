"""The shortest solutions of a chess puzzle."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._boards.route import Route
from bitknight._chess import puzzles, tables
from bitknight._kernels.bitboard.sliders import BLACK, KINGS, WHITE
from bitknight._kernels.puzzles import rules
from bitknight._kernels.puzzles.backward import STAGE_DONE, STAGE_MOVE, STAGE_USED, STAGE_WORDS
from bitknight._values.checks import ALL_SQUARES
from bitknight._values.errors import digits
from bitknight._values.legs import Leg
from bitknight._values.piece import KING, KNIGHT
from bitknight._values.public import public
from bitknight._values.square import POINTS, Point, Square, bit_points
from bitknight._values.squares import Squares
from bitknight._values.work import lazy


@public
class Solutions:
    """What `Position.solve` found. Iterating gives every solution as a `Route`, lazily.

    They come in the order of their first squares' indices, then of their second, and so on.

    >>> list(bk.Position.from_fen("8/8/8/8/8/8/8/R7").solve("a1", "h8"))
    [<Route a1 h1 h8, 2 moves>, <Route a1 a8 h8, 2 moves>]
    """

    _puzzle: puzzles.Puzzle
    _par: int
    _count: int
    _hints: int
    _stages: bytes | None  # a pickle leaves them out, so that their layout is free to change

    def __init__(self, *_: object) -> None:
        raise TypeError("solutions come from Position.solve")

    @classmethod
    def _of(
        cls, puzzle: puzzles.Puzzle, par: int, count: int, hints: int, stages: bytes | None = None
    ) -> "Solutions":
        found = cls.__new__(cls)
        found._puzzle, found._stages = puzzle, stages
        found._par, found._count, found._hints = par, count, hints
        return found

    @property
    def par(self) -> int:
        """The fewest moves.

        >>> bk.Position.from_fen("8/8/8/8/8/8/8/N7").solve("a1", "h8").par
        6
        """
        return self._par

    @property
    def count(self) -> int:
        """How many solutions have `par` moves, exactly. A unique solution gives 1.

        >>> bk.Position.from_fen("8/8/8/8/8/8/8/N7").solve("a1", "h8").count
        108
        """
        return self._count

    @property
    def hints(self) -> list[Square]:
        """The squares that begin a solution, in index order. There are none if `par` is 0.

        >>> print(*bk.Position.from_fen("8/8/8/8/8/8/8/N7").solve("a1", "h8").hints)
        c2 b3
        """
        return Squares._in_mask(self._hints)

    @property
    def route(self) -> Route:
        """The first solution.

        >>> bk.Position.from_fen("8/8/8/8/8/8/8/R7").solve("a1", "h8").route
        <Route a1 h1 h8, 2 moves>
        """
        return next(iter(self))

    def __iter__(self) -> Iterator[Route]:
        squares: list[Point] = []
        waiting = [(0, 0, self._puzzle[rules.START])]
        while waiting:
            move, done, square = waiting.pop()
            squares[move:] = [POINTS[square.bit_length() - 1]]
            if move == self._par:
                yield Route._of(self._board, [Leg.of(squares)])
            else:
                waiting += self._steps(move + 1, done, square)

    def _steps(self, move: int, done: int, square: int) -> Iterator[tuple[int, int, int]]:
        """Each way to make that move on a solution, the highest square first."""
        ahead, _, prizes = rules.options(self._words, done, square)
        sets, used = self._index[move]
        while ahead:
            there = 1 << ahead.bit_length() - 1
            ahead ^= there
            after = done | there & prizes
            at = bisect_left(sets, after)
            if at < len(sets) and sets[at] == after and used[at] & there:
                yield move, after, there

    @lazy
    def _words(self) -> Any:
        return np.array(self._puzzle, np.uint64)

    @lazy
    def _index(self) -> dict[int, tuple[Sequence[int], Sequence[int]]]:
        """For each move: the values of `done` in order, and the squares that each one uses."""
        data = self._stages
        if data is None:
            *_, data = puzzles.search(self._puzzle) or [b""]
        stages = np.frombuffer(data, np.uint64).reshape(-1, STAGE_WORDS)
        index: dict[int, tuple[Sequence[int], Sequence[int]]] = {}
        for part in np.split(stages, np.flatnonzero(np.diff(stages[:, STAGE_MOVE])) + 1):
            order = part[:, STAGE_DONE].argsort()  # a move at a time, so that Ctrl-C is heard
            sets, used = part[order, STAGE_DONE], part[order, STAGE_USED]
            index[int(part[0, STAGE_MOVE])] = sets.data, used.data
        return index

    @lazy
    def _board(self) -> Board:
        """The position before the first move."""
        masks, start = self._puzzle[:8], self._puzzle[rules.START]
        others = (masks[WHITE] | masks[BLACK]) ^ start
        walls = others | ALL_SQUARES ^ rules.options(self._words, 0, start)[1]
        return Board._load(
            8,
            8,
            KING if start & masks[KINGS] else KNIGHT,
            walls.to_bytes(8, "little") if walls else frozenset(),
            tables.pieces_of(masks),
            frozenset(bit_points(walls ^ others)),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Solutions, self._puzzle, self._par, self._count, self._hints)

    def __repr__(self) -> str:
        hints = " ".join(map(str, self.hints)) or "none"
        return f"<Solutions: par {self._par}, count {digits(self._count)}, hints {hints}>"
