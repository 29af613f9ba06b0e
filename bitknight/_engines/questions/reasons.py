"""Why there is no route, as data."""

from enum import Enum, auto
from typing import NamedTuple

from bitknight._engines import exact_k
from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.questions import captures
from bitknight._engines.questions.flood import Flood
from bitknight._engines.strategy import shortest_walk
from bitknight._values.errors import LimitError
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point


class Cause(Enum):
    NONE = auto()  # there is a route, of `moves` moves
    BLOCKED = auto()
    BOXED_IN = auto()
    CUT_OFF = auto()
    TOO_FAR = auto()  # the distance is `moves`, more than k
    OUT_OF_RANGE = auto()  # the distance is more than k, and finding it would pass a limit
    NO_PARITY = auto()
    LATE_PARITY = auto()  # the shortest route with the parity of k has `moves`
    GAP = auto()  # a capture takes `moves`, or else more than k
    CANNOT_WAIT = auto()  # a route has `moves`, fewer than k, and no bounce to stretch it
    OUT_OF_STEP = auto()  # as CANNOT_WAIT, for an irreversible piece


class Reason(NamedTuple):
    cause: Cause
    moves: int = 0


def reason(
    grid: Grid,
    starts: Points,
    target: Point,
    k: int | None,
    flood: Flood | None = None,
    capturable: int = 0,
) -> Reason:
    """The first cause that holds. `capturable` is for the knight on 8x8."""
    opened = captures.opened(grid, capturable, target) if capturable else grid

    def can_reach(moves: int) -> bool:
        if opened is not grid:
            return captures.last_stop(grid, starts, target, moves) is not None
        return exact_k.can_reach(grid, starts, target, moves, flood)

    if k is not None and can_reach(k):
        return Reason(Cause.NONE, k)
    if k is None and (walk := shortest_walk(opened, starts, [target], flood=flood)):
        return Reason(Cause.NONE, walk.moves)
    if not opened.is_free(target):
        return Reason(Cause.BLOCKED)
    with_captures = Grid.from_word(grid.free_word | capturable) if capturable else grid
    if not any(map(with_captures.moves, starts)):
        return Reason(Cause.BOXED_IN)
    if k is None:
        return Reason(Cause.CUT_OFF)

    found = _wrong_length(opened, starts, target, k, flood)
    if found.cause is Cause.CANNOT_WAIT and opened is not grid and can_reach(INFINITY + k % 2):
        return Reason(Cause.GAP, found.moves)  # the capture can be made from another side
    return found


def _wrong_length(grid: Grid, starts: Points, target: Point, k: int, flood: Flood | None) -> Reason:
    """Why a free target is not reached in exactly `k` moves."""
    try:
        shortest = shortest_walk(grid, starts, [target], flood=flood)
    except LimitError:
        if grid.most_moves(starts[0], target, k % 2) < 0:
            return Reason(Cause.NO_PARITY)
        if k == 0 or exact_k.walk_of_parity(grid, starts, target, k - 1, False, flood) is None:
            return Reason(Cause.OUT_OF_RANGE)
        raise
    if shortest is None:
        return Reason(Cause.CUT_OFF)
    if k < shortest.moves:
        return Reason(Cause.TOO_FAR, shortest.moves)
    walk = exact_k.walk_of_parity(grid, starts, target, INFINITY + k % 2, False, flood)
    if walk is None:
        return Reason(Cause.NO_PARITY)
    if k < walk.moves:
        return Reason(Cause.LATE_PARITY, walk.moves)
    return Reason(Cause.CANNOT_WAIT if grid.piece.is_reversible else Cause.OUT_OF_STEP, walk.moves)
