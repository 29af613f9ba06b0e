"""Why there is no route, as data."""

from enum import Enum, auto
from typing import NamedTuple

from bitknight._engines.distances import INFINITY
from bitknight._engines.engine import Engine
from bitknight._engines.grid import Points
from bitknight._values.square import Point


class Cause(Enum):
    NONE = auto()  # there is a route, of `moves` moves
    BLOCKED = auto()
    BOXED_IN = auto()
    CUT_OFF = auto()
    TOO_FAR = auto()  # it takes `moves`
    NO_PARITY = auto()
    LATE_PARITY = auto()  # the shortest route with the parity of k has `moves`
    GAP = auto()  # there are routes of `moves`, and of more than k
    CANNOT_WAIT = auto()  # there is a route of `moves`, fewer than k
    OUT_OF_STEP = auto()  # the same, for a piece that has other ways to use up moves


class Reason(NamedTuple):
    cause: Cause
    moves: int = 0


def reason(engine: Engine, starts: Points, target: Point, k: int | None) -> Reason:
    fewest = engine.distance(starts, target)
    if fewest is not None and (k is None or engine.can_reach(starts, target, k)):
        return Reason(Cause.NONE, fewest if k is None else k)
    if not engine.may_end_on(target):
        return Reason(Cause.BLOCKED)
    if not any(map(engine.moves, starts)):
        return Reason(Cause.BOXED_IN)
    if fewest is None or k is None:
        return Reason(Cause.CUT_OFF)
    if k < fewest:
        return Reason(Cause.TOO_FAR, fewest)
    moves = engine.distance(starts, target, INFINITY + k % 2)
    if moves is None:
        return Reason(Cause.NO_PARITY)
    if k < moves:
        return Reason(Cause.LATE_PARITY, moves)
    if not engine.grid.piece.is_reversible:
        return Reason(Cause.OUT_OF_STEP, moves)
    is_capture = not engine.grid.is_free(target)  # which can be made from two sides
    is_later = is_capture and engine.can_reach(starts, target, INFINITY + k % 2)
    return Reason(Cause.GAP if is_later else Cause.CANNOT_WAIT, moves)
