"""The shortest solutions of a chess puzzle."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._boards.route import Route
from bitknight._engines.grids.grid import Grid
from bitknight._pictures.scene import ChessOverlay
from bitknight._positions import tables
from bitknight._positions.sliders_kernel import BLACK, KINGS, WHITE
from bitknight._puzzles import encoding, notation, routes_kernel, search
from bitknight._puzzles.arena_kernel import PUZZLE_WORDS
from bitknight._puzzles.encoding import AVOID, GOALS, MUST_CHECK, START, Encoded
from bitknight._values.checks import ALL_SQUARES
from bitknight._values.errors import digits
from bitknight._values.legs import Leg
from bitknight._values.piece import KING, KNIGHT
from bitknight._values.public import public
from bitknight._values.square import POINTS, bit_points
from bitknight._values.squares import Squares


@public
class Solutions:
    """What `Position.solve` found. Iterating gives every solution as a `Route`, lazily.

    They come in the order of their first squares' indices, then of their second, and so on.

    >>> list(bk.Position.from_fen("8/8/8/8/8/8/8/R7").solve("a1", "h8"))
    [<Route a1 h1 h8, 2 moves>, <Route a1 a8 h8, 2 moves>]
    """

    _puzzle: Encoded
    _par: int
    _count: int
    _hints: int
    _traced: search.Traced | None  # a pickle leaves it out, so that its layout is free to change

    def __init__(self, *_: object) -> None:
        raise TypeError("solutions come from Position.solve")

    @classmethod
    def _of(
        cls, puzzle: Encoded, par: int, count: int, hints: int, traced: search.Traced | None = None
    ) -> "Solutions":
        found = cls.__new__(cls)
        found._puzzle = puzzle
        found._par = par
        found._count = count
        found._hints = hints
        found._traced = traced
        return found

    @staticmethod
    def _from_format_3(puzzle: Encoded, *answers: int) -> tuple[Any, ...]:
        """Solve a "hanging" puzzle again, because format 3 forbade fair captures too."""
        if puzzle[AVOID] != tables.avoid_code("hanging"):
            return puzzle, *answers
        found = search.solve(puzzle)
        assert found is not None, "today's rule allows every move that the old one did"
        return puzzle, *found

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
    def hints(self) -> Squares:
        """The squares that begin a solution, in index order. There are none if `par` is 0.

        `in` also takes a move, as "Nc2", "a1c2" or a `chess.Move`.

        >>> print(*bk.Position.from_fen("8/8/8/8/8/8/8/N7").solve("a1", "h8").hints)
        c2 b3
        """
        return notation.moves_in(self._puzzle, self._hints)

    @property
    def route(self) -> Route:
        """The first solution.

        >>> bk.Position.from_fen("8/8/8/8/8/8/8/R7").solve("a1", "h8").route
        <Route a1 h1 h8, 2 moves>
        """
        return next(iter(self))

    def __iter__(self) -> Iterator[Route]:
        counted_layers, first_landings = self._trace()
        board = _board(self._puzzle, first_landings)
        header = encoding.new_arena(self._puzzle, encoding.header_words(self._puzzle))
        layers = np.frombuffer(counted_layers, np.uint64)
        stack = np.empty((self._par + 1) * routes_kernel.ROW_WORDS, np.uint64)
        rows = stack.reshape(-1, routes_kernel.ROW_WORDS)
        points = rows[:, routes_kernel.FILE : routes_kernel.RANK + 1]
        depth = 0
        while depth >= 0:
            depth = routes_kernel.next_route(header, layers, stack, depth)
            yield Route._of(board, [Leg(points.astype(np.int64))])

    def _trace(self) -> search.Traced:
        if self._traced is None:
            found = search.solve(self._puzzle)
            assert found is not None
            self._traced = found[-1]
        return self._traced

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Solutions, self._puzzle, self._par, self._count, self._hints)

    def __repr__(self) -> str:
        hints = " ".join(map(str, self.hints)) or "none"
        return f"<Solutions: par {self._par}, count {digits(self._count)}, hints {hints}>"


def find(masks: tuple[int, ...], *task: Any) -> Solutions | None:
    """`task` is the arguments of `Position.solve`."""
    puzzle = encoding.encode(masks, *task)
    found = search.solve(puzzle)
    return None if found is None else Solutions._of(puzzle, *found)


def _board(puzzle: Encoded, landings: int) -> Board:
    """The position before the first move, as a board. Pieces and closed squares are walls."""
    others = (puzzle[WHITE] | puzzle[BLACK]) ^ puzzle[START]
    walls = others | ALL_SQUARES ^ landings
    piece = KING if puzzle[START] & puzzle[KINGS] else KNIGHT
    grid = Grid.from_word(ALL_SQUARES ^ walls, piece)
    return Board._of(grid, partial(overlay_of, puzzle, walls ^ others))


def overlay_of(puzzle: Encoded, avoided: int) -> ChessOverlay:
    """The pieces and goals to draw. A goal is a star, a piece to take, or the king to check."""
    order = puzzle[PUZZLE_WORDS:]
    if order:
        goals = tuple(POINTS[square.bit_length() - 1] for square in order)
    elif puzzle[MUST_CHECK]:
        goals = tuple(bit_points(puzzle[KINGS] & encoding.enemy_of(puzzle, puzzle[START])))
    else:
        goals = tuple(bit_points(puzzle[GOALS] & ~puzzle[START]))
    pieces = tables.pieces_of(puzzle[:START])
    is_black = puzzle[BLACK] & puzzle[START] != 0
    return ChessOverlay(pieces, frozenset(bit_points(avoided)), goals, len(order) > 1, is_black)
