"""What a search is asked, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

from bitknight._engines.grid import Grid, Points
from bitknight._values.legs import Leg
from bitknight._values.square import Point


class Query(NamedTuple):
    """A shortest walk from the start to any target, of at most `max_moves` moves."""

    start: Point
    targets: Points  # free squares
    least_moves: int  # no walk to any of them has fewer
    max_moves: int
    parity: int | None  # if given, only a walk of this parity is of use
    parities: int  # see `parity_count`
    trace: bool  # whether the squares of the walk are wanted


@dataclass(slots=True)
class Walk:
    moves: int
    legs: list[Leg]  # empty unless it was traced


# A search returns a Walk, or None if it has proved that there is none, or else this.
UNSETTLED = Walk(-1, [])


# Making a Walk would be a large part of the time of a short question, so these are ready made.
SHORT_WALKS = [Walk(moves, []) for moves in range(128)]


def parity_count(grid: Grid, starts: Points, k: int | None) -> int:
    """2 if a BFS must keep even and odd depths apart, and so visit each square once for each.

    That is so when there is a `k`, and a square may have walks of both parities.
    """
    return 1 if k is None or (len(starts) == 1 and grid.geometry.alternates) else 2
