"""What a picture shows."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._values.square import Point, Window

LISTED_VISITS = 4  # a square with more visits shows only the first two and the last


class ChessOverlay(NamedTuple):
    """The chess position behind a board. Pickles hold these fields, so add only at the end."""

    pieces: Mapping[Point, str] = {}  # FEN letters
    avoided: frozenset[Point] = frozenset()  # empty squares that the mover may not land on
    goals: Sequence[Point] = ()  # those of a puzzle
    is_ordered: bool = False  # whether they are to be visited in turn
    is_flipped: bool = False  # whether it is drawn from Black's side


class Scene(NamedTuple):
    """What to draw. Its arrays are `[rank, file]` over the window, and may be downscaled."""

    window: Window
    blocked: NDArray[Any]  # the blocked share of each cell
    overlay: ChessOverlay
    mover: str = ""  # the name of the piece on a start, unless the overlay has one there
    starts: Sequence[Point] = ()
    goals: Sequence[Point] = ()
    depths: NDArray[np.int32] | None = None  # the heat map, with -1 where there is none
    labels: NDArray[Any] | None = None  # numbers to write in place of the depths
    stops: Sequence[tuple[int, Point]] = ()  # a route's move numbers and squares
    is_tour: bool = False

    @property
    def written(self) -> NDArray[Any] | None:
        return self.depths if self.labels is None else self.labels

    def numbers(self) -> dict[Point, str]:
        """The moves that reach each square of the route. A closed tour's start shows only 0."""
        visits: dict[Point, list[int]] = {}
        for move, point in self.stops:
            visits.setdefault(point, []).append(move)
        return {
            point: listed(moves[:1] if self.is_tour else moves) for point, moves in visits.items()
        }


def listed(moves: list[int]) -> str:
    """The label for the move numbers of one square."""
    if len(moves) <= LISTED_VISITS:
        return ",".join(map(short, moves))
    return f"{listed(moves[:2])}..{short(moves[-1])}"


def short(number: int) -> str:
    """A number as text that fits in a square: in scientific notation from a million on."""
    return str(number) if number < 10**6 else f"{Decimal(number):.1e}".replace("+", "")
