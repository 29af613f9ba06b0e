"""What a picture shows."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._values.square import Point, Window


class Scenery(NamedTuple):
    """The chess position behind a board: FEN letters, and the empty squares that are avoided."""

    pieces: Mapping[Point, str] = {}
    avoided: frozenset[Point] = frozenset()


class Scene(NamedTuple):
    """The arrays are `[rank, file]`. They cover the window, with fewer cells if downscaled."""

    window: Window
    blocked: NDArray[Any]  # the blocked share of each cell
    scenery: Scenery
    levels: NDArray[np.int32] | None = None  # the heat map, with -1 where there is none
    labels: NDArray[Any] | None = None  # numbers to write in place of the levels
    stops: Sequence[tuple[int, Point]] = ()  # a route's move numbers and squares

    @property
    def written(self) -> NDArray[Any] | None:
        return self.levels if self.labels is None else self.labels

    def numbers(self) -> dict[Point, str]:
        """Each square of the route shows the first move that reaches it; the end, the last."""
        moves = {point: move for move, point in reversed(self.stops)}
        if self.stops and moves[self.stops[-1][1]]:
            moves[self.stops[-1][1]] = self.stops[-1][0]
        return {point: short(move) for point, move in moves.items()}


def short(number: int) -> str:
    """A number that fits in a square."""
    return str(number) if number < 10**6 else f"{Decimal(number):.1e}".replace("+", "")
