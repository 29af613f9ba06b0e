"""Exactly k moves, from the length of one walk that has the parity of k.

A *bounce* is a move and the move straight back, so it makes a walk two moves longer. A reversible
piece needs no other way to use up moves; docs/design.md has the proof. For other pieces, bounces
settle most questions, and `periods` settles the rest.
"""

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.questions.flood import Flood
from bitknight._engines.questions.lookups_kernel import stretches
from bitknight._engines.searches import bitboard
from bitknight._engines.searches.bounds import window_for
from bitknight._engines.searches.periods import cycles
from bitknight._engines.searches.query import Walk
from bitknight._engines.searches.queue import Bfs
from bitknight._engines.strategy import shortest_walk
from bitknight._values.checks import bounded
from bitknight._values.legs import Leg
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point, Window

# A reversible piece can bounce at the end of any walk of at least this many moves, because the last
# move is then between two free squares.
SURE_BOUNCE = 2

_PROBE_NODES = 1024


def bounce(grid: Grid, point: Point) -> Point | None:
    """A square to which the piece can go from `point`, and straight back."""
    if grid.is_free(point):
        for to in grid.attacks(point):
            if grid.is_free(to) and (grid.piece.is_reversible or point in grid.attacks(to)):
                return to
    return None


def walk_of_parity(
    grid: Grid, starts: Points, target: Point, k: int, trace: bool, flood: Flood | None
) -> Walk | None:
    """A walk that bounces would stretch to `k` moves. The caller checks that there is a bounce."""
    k = bounded(k)
    walk = shortest_walk(grid, starts, (target,), k, trace, flood)
    return walk if walk and stretches(walk.moves, k, can_bounce=True) else None


def can_reach(
    grid: Grid, starts: Points, target: Point, k: int, flood: Flood | None = None
) -> bool:
    """Whether F(k) holds the target."""
    if grid.is_bitboard:  # computing F(k) directly is twice as fast as the general way
        return bitboard.can_reach(grid.free_word, starts, target, k)
    walk = walk_of_parity(grid, starts, target, k, False, flood)
    if walk is None:
        return False
    if grid.piece.is_reversible:
        can_bounce = walk.moves >= SURE_BOUNCE or bounce(grid, target) is not None
        return bool(stretches(walk.moves, k, can_bounce))

    # An irreversible piece may bounce anywhere on the walk. Failing that, step the frontiers.
    if stretches(walk.moves, k, bounce(grid, target) is not None):
        return True
    traced = walk_of_parity(grid, starts, target, k, True, flood)
    assert traced
    return bool(_with_bounces(grid, traced, k) or _frontiers_to(grid, starts, target, k, flood))


def legs(
    grid: Grid, starts: Points, target: Point, k: int, flood: Flood | None = None
) -> list[Leg] | None:
    """A route of exactly `k` moves."""
    walk = walk_of_parity(grid, starts, target, k, True, flood)
    if walk is None:
        return None
    if walk.moves == k:
        return walk.legs
    if partner := bounce(grid, target):
        return [*walk.legs, Leg([partner, target], (k - walk.moves) // 2)]
    if grid.piece.is_reversible:
        return None
    if stretched := _with_bounces(grid, walk, k):
        return stretched
    frontiers = _frontiers_to(grid, starts, target, k, flood)
    return None if frontiers is None else frontiers.legs(starts, target, k)


def _frontiers_to(
    grid: Grid, starts: Points, target: Point, k: int, flood: Flood | None
) -> cycles.Frontiers | None:
    """The frontiers from the starts, if F(k) holds the target."""
    if all(grid.most_moves(start, target, k % 2) < min(k, INFINITY) for start in starts):
        return None
    if flood:
        frontiers = flood.frontiers
    else:
        frontiers = cycles.on_still_board(grid, starts, k, _window(grid, starts, target, k))
    return frontiers if frontiers.holds(target, k) else None


def _window(grid: Grid, starts: Points, target: Point, k: int) -> Window:
    """A window round every walk of `k` moves to the target; small if few squares lead there."""
    window = window_for(grid, k, starts, [target])
    if window.width * window.height > _PROBE_NODES:
        backward = Bfs(grid.backward, [target]).run(k, _PROBE_NODES)
        if backward.is_exhausted:
            return window_for(grid, 0, [*starts, *map(tuple, backward.points.tolist())])
    return window


def _with_bounces(grid: Grid, walk: Walk, k: int) -> list[Leg] | None:
    """The walk, stretched to `k` moves at the first of its squares that has a bounce."""
    if set(grid.steps).isdisjoint(grid.backward.steps):
        return None
    (leg,) = walk.legs
    for length, point in enumerate(leg.walk(), 1):
        if partner := bounce(grid, point):
            bounces = Leg([partner, point], (k - walk.moves) // 2)
            return [Leg(leg.points[:length]), bounces, Leg(leg.points[length:])]
    return None
