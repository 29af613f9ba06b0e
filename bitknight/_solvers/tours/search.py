"""The search for a tour of any board, by any piece."""

import itertools

import numpy as np

from bitknight._engines.grid import Grid
from bitknight._kernels.tours import rotations, warnsdorff
from bitknight._solvers.tours.nodes import Int32s, Nodes
from bitknight._values.errors import LimitError
from bitknight._values.square import Point

_WORK = 1 << 20  # steps looked at in one kernel call

# Backtracking may try this many moves a square, and a fifth more at each restart. Such slow growth
# gives many short attempts, and still leaves a sixth of the budget to one, which a proof may need.
_FIRST_ALLOWANCE, _GROWTH = 4, 1.2
_RESTART = 500  # the Python round a run of rotations takes about as long as this many moves


def find(
    grid: Grid,
    start: Point,
    ends: list[Point] | None,
    budget: int,
    seed: int = 0,
    *,
    rotate: bool = True,
) -> Int32s | None:
    """(file, rank) rows that cover every free square once and stop on one of `ends`, or anywhere.

    None is a proof that there are none, which only backtracking gives. But a poor early choice can
    cost that exponential time, so it takes turns with rotations, which can mend one. Each of the
    two has `budget` moves, and restarts with new tie-breaks.
    """
    nodes = Nodes.of(grid, start, ends)
    if nodes is None:
        return None
    size, is_reversible = len(nodes.points), grid.piece.is_reversible
    backtracking_ties, rotating_ties = nodes.ties(seed), nodes.ties(seed)
    tried = rotated = 0
    for attempt in itertools.count():
        allowance = min(budget - tried, int(_FIRST_ALLOWANCE * size * _GROWTH**attempt))
        status, path = _backtrack(nodes, 1 + is_reversible, next(backtracking_ties), allowance)
        if status == warnsdorff.IMPOSSIBLE:
            return None
        tried += allowance
        while path is None and rotate and is_reversible and rotated < tried:
            spent, path = _rotate(nodes, next(rotating_ties), budget - rotated)
            rotated += spent + size + _RESTART
        if path is not None:
            return nodes.along(path)
        if tried == budget:
            break
    raise LimitError(
        f"the search spent its budget of {budget} moves without finding a tour or proving that "
        "there is none; raise budget= (--budget)"
    )


def _backtrack(nodes: Nodes, need: int, ties: Int32s, allowance: int) -> tuple[int, Int32s | None]:
    """The kernel's status, and the tour if it found one."""
    exits, may_end, ways = nodes.exits, nodes.may_end, nodes.ways.copy()
    size = len(exits)
    ways[0] += warnsdorff.VISITED
    ways[size] = 2**30  # "no square" reads as visited, however often it is left
    is_forced = ways < need
    path = np.empty((size, 3), np.int32)
    path[0] = 0, -1, is_forced.sum() + (is_forced & ~may_end).sum()
    state = np.array([0, may_end[1:size].sum()])
    while True:
        moves = min(_WORK // (exits.shape[1] + 1), allowance)
        status = warnsdorff.search(
            exits, may_end.view(np.uint8), need, ties, ways, path, state, moves
        )
        allowance -= moves
        if status != warnsdorff.UNFINISHED or not allowance:
            return status, path[:, 0] if status == warnsdorff.FOUND else None


def _rotate(nodes: Nodes, ties: Int32s, allowance: int) -> tuple[int, Int32s | None]:
    """The moves spent on one path, and that path if it became a tour."""
    exits, may_end, size = nodes.exits, nodes.may_end.view(np.uint8), len(nodes.exits)
    order, places, stalls = np.zeros((3, size + 1), np.int32)
    path = rotations.Path(np.zeros(1, np.int64), order, places, nodes.ways.copy(), stalls)
    places[0] = 1
    path.ways[exits[0]] -= 1
    leaves = np.flatnonzero(nodes.ways[1:size] == 1) + 1
    leaf = int(leaves[0]) if len(leaves) else -1
    status, spent = warnsdorff.UNFINISHED, 0
    while status == warnsdorff.UNFINISHED and spent < allowance:
        moves = min(_WORK // (exits.shape[1] + 1), allowance - spent)
        status, cost = rotations.search(exits, may_end, leaf, ties, path, moves)
        spent += cost
    return spent, order[:size] if status == warnsdorff.FOUND else None
