"""What a search is asked, and what it answers."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, Literal, NamedTuple, TypeAlias

from bitknight._engines.grids.grid import Grid, Points
from bitknight._values.legs import Leg
from bitknight._values.square import Point


class Query(NamedTuple):
    """A request for a walk from the start to any target, of at most `max_moves` moves.

    With no `parity`, the walk must be a shortest one. With one, any walk of that parity will do.
    """

    start: Point
    targets: Points  # free squares
    least_moves: int  # a lower bound on the moves to any target
    max_moves: int
    parity: int | None  # the parity that the walk's length must have
    parities: int  # see `parity_count`
    trace: bool  # whether the squares of the walk are wanted


@dataclass(slots=True)
class Walk:
    moves: int
    legs: list[Leg]  # empty unless it was traced


class _Verdict(Enum):
    UNSETTLED = auto()


UNSETTLED: Final = _Verdict.UNSETTLED

# What a search returns: a Walk, or None if it has proved that there is none, or UNSETTLED if it has
# given up and the next search should try.
Attempt: TypeAlias = Walk | Literal[_Verdict.UNSETTLED] | None


def parity_count(grid: Grid, starts: Points, k: int | None) -> int:
    """2 if a BFS must keep even and odd depths apart, and so visit each square once for each.

    That is so when there is a `k`, and a square may have walks of both parities.
    """
    return 1 if k is None or (len(starts) == 1 and grid.geometry.alternates) else 2
