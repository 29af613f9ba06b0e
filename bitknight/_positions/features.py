"""The numbers that `knight_table` and `annotate` give for each knight."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight import batch
from bitknight._positions.knights import Knights
from bitknight._positions.tables import count_squares
from bitknight._values.errors import show
from bitknight._values.square import Square, bit_points

_Masks: TypeAlias = NDArray[np.uint64]

COLOURS = "black", "white"
SQUARE_NAMES = [str(Square(*point)) for point in bit_points(-1)]
_ALWAYS = "quiet_moves", "captures", "reachable", "moves_to_check", "moves_to_target"


def _moves_to_outpost(knights: Knights, free: _Masks, _: _Masks) -> NDArray[Any]:
    return batch.distance(free, knights.starts, knights.outposts)


def _moves_to_fork(knights: Knights, free: _Masks, capturable: _Masks) -> NDArray[Any]:
    """Moves to a fork that passes the exchange rule.

    A capture that forks counts as a free square, since the BFS never moves on from a fork.
    """
    forks = knights._not_losing(knights.forks & (free | capturable | knights.starts))
    return batch.distance(free | capturable & forks, knights.starts, forks)


_GOALS = {"outpost": _moves_to_outpost, "fork": _moves_to_fork}


def checked_goals(goals: Iterable[str]) -> list[str]:
    if not isinstance(goals, Iterable):
        raise TypeError(f"goals must be a collection of names, got {show(goals)}")
    listed = [goals] if isinstance(goals, str) else list(goals)
    for goal in listed:
        if not isinstance(goal, str) or goal not in _GOALS:
            raise ValueError(f"each of the goals must be 'outpost' or 'fork', got {show(goal)}")
    return list(dict.fromkeys(listed))


def names(goals: Sequence[str]) -> list[str]:
    return [*_ALWAYS, *(f"moves_to_{goal}" for goal in goals)]


def columns(knights: Knights, targets: int, goals: Sequence[str]) -> list[NDArray[Any]]:
    """A column of numbers for each of `names(goals)`. A pinned knight is given no moves."""
    free = knights.free * ~knights.is_pinned
    capturable = knights.capturable * ~knights.is_pinned
    hops = batch.attacks(knights.starts)
    return [
        count_squares(hops & free),
        count_squares(hops & capturable),
        count_squares(batch.within(free, knights.starts, 64) & ~knights.starts),
        batch.distance(free, knights.starts, knights.checks),
        batch.distance(free, knights.starts, targets),
        *(_GOALS[goal](knights, free, capturable) for goal in goals),
    ]


def colour_names(are_white: NDArray[np.bool_]) -> NDArray[np.str_]:
    return np.array(COLOURS, np.str_)[are_white.view(np.uint8)]


def table(knights: Knights, targets: int, goals: Sequence[str]) -> dict[str, NDArray[Any]]:
    """The columns by name. Numbers are widened to int64, so that arithmetic does not overflow."""
    numbers = (column.astype(np.int64) for column in columns(knights, targets, goals))
    return {
        "row": knights.row,
        "color": colour_names(knights.color),
        "square": np.array(SQUARE_NAMES, np.str_)[knights.square],
        **dict(zip(names(goals), numbers, strict=True)),
    }
