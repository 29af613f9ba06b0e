"""The public face of a searcher: checked arguments in, and routes out."""

from typing import TYPE_CHECKING, SupportsIndex

from bitknight._boards.route import Route
from bitknight._engines.searcher import Searcher
from bitknight._values import checks
from bitknight._values.errors import show
from bitknight._values.square import SquareLike

if TYPE_CHECKING:
    from bitknight._boards.board import Board


class Questions:
    """What may be asked about one start."""

    def __init__(self, board: "Board", searcher: Searcher) -> None:
        self._board = board
        self._searcher = searcher

    def can_reach(self, target: SquareLike, k: SupportsIndex) -> bool:
        """Whether the piece can stand on `target` after exactly `k` moves."""
        return self._searcher.can_reach(self._board._locate(target, "target"), self._exact(k))

    def distance(self, target: SquareLike) -> int | None:
        """The fewest moves to `target`, or None if there is no route."""
        return self._searcher.distance(self._board._locate(target, "target"))

    def path(self, target: SquareLike, k: SupportsIndex | None = None) -> Route | None:
        """A shortest route to `target`, or one of exactly `k` moves; None if there is none."""
        point = self._board._locate(target, "target")
        legs = self._searcher.legs(point, None if k is None else self._exact(k))
        return Route._of(self._board, legs) if legs else None

    def explain(self, target: SquareLike, k: SupportsIndex | None = None) -> str:
        """Why `path` finds no route.

        The text opens with "blocked", "cannot move", "cut off", "too far" or "wrong parity", or
        with "reachable" if there is a route after all.
        """
        point = self._board._locate(target, "target")
        reason = self._searcher.explain(point, None if k is None else self._exact(k))
        if reason.startswith("blocked") and point in self._board._scenery.avoided:
            return f"{reason}, because it is attacked"
        if reason.startswith("blocked") and point in self._board._scenery.pieces:
            return f"{reason}; only a capture (capture=True, --capture) can end on a piece"
        return reason

    def _exact(self, k: SupportsIndex) -> int:
        k = checks.integer(k, "k", 0)
        if not self._board.piece.is_reversible:
            raise ValueError(
                "questions about exactly k moves need a piece whose moves can be reversed, and "
                f"those of {show(self._board.piece)} cannot; ask for a distance, a shortest path "
                "or count_walks instead"
            )
        return k
