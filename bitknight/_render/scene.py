"""What a picture shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._square import Point


class Window(NamedTuple):
    """The part of a board that is shown: its lowest file and rank, and its size."""

    file: int
    rank: int
    width: int
    height: int


@dataclass(frozen=True)
class Scenery:
    """The chess position behind a board: FEN letters, and the empty squares that are avoided."""

    pieces: Mapping[Point, str] = field(default_factory=dict)
    avoided: frozenset[Point] = frozenset()


@dataclass(frozen=True)
class Scene:
    """The arrays are `[rank, file]`. They cover the window, with fewer cells if downscaled."""

    window: Window
    blocked: NDArray[Any]  # bool, or the blocked share of a downscaled cell
    levels: NDArray[np.int32] | None = None  # -1 where there is no number to show
    stops: Sequence[tuple[int, Point]] = ()  # a route's move numbers and squares
    scenery: Scenery = field(default_factory=Scenery)
    labels: NDArray[Any] | None = None  # numbers to write in place of the levels

    @property
    def written(self) -> NDArray[Any] | None:
        return self.levels if self.labels is None else self.labels

    def numbers(self) -> dict[Point, int]:
        """The first move on which the route stands on each of its squares."""
        return {point: move for move, point in reversed(self.stops)}
