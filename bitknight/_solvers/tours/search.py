"""The search for a tour of any board, by any piece."""

import itertools

import numpy as np

from bitknight._kernels.tours import rotations, warnsdorff
from bitknight._solvers.tours.graph import Int32s, TourGraph
from bitknight._values.errors import LimitError

_STEPS_PER_CALL = 1 << 20

# Backtracking may try this many moves a square, and a fifth more at each restart. Such slow growth
# gives many short attempts, and still leaves a sixth of the budget to one, which a proof may need.
_FIRST_ALLOWANCE = 4
_ALLOWANCE_GROWTH = 1.2

_RESTART_COST = 500  # the Python round a run of rotations takes about as long as this many moves
_STALLS_PER_END = 8  # a rotated path changes ends after being stuck on one node this often
_MAX_STALLS = 64  # and is abandoned after this often

_NO_NODE_DEGREE = 2**30  # reads as visited, however often it is lowered


def find(
    graph: TourGraph, budget: int, *, is_reversible: bool, may_rotate: bool = True, seed: int = 0
) -> Int32s | None:
    """The (file, rank) rows of a path through every node, or None if there is provably none.

    Only backtracking gives that proof. But a poor early choice can cost it exponential time, so it
    takes turns with rotations, which can mend one. Each of the two has `budget` moves, and restarts
    with new tie-breaks.
    """
    through_degree = 2 if is_reversible else 1
    backtracking_ties = graph.tie_breaks(seed)
    rotating_ties = graph.tie_breaks(seed)
    backtracked = rotated = 0
    for attempt in itertools.count():
        allowance = int(_FIRST_ALLOWANCE * graph.size * _ALLOWANCE_GROWTH**attempt)
        allowance = min(allowance, budget - backtracked)
        status, path = _backtrack(graph, through_degree, next(backtracking_ties), allowance)
        if status == warnsdorff.IMPOSSIBLE:
            return None
        backtracked += allowance

        while path is None and may_rotate and is_reversible and rotated < backtracked:
            spent, path = _rotate(graph, next(rotating_ties), budget - rotated)
            rotated += spent + graph.size + _RESTART_COST

        if path is not None:
            return graph.points_along(path)
        if backtracked == budget:
            break
    raise LimitError(
        f"the search spent its budget of {budget} moves without finding a tour or proving that "
        "there is none; raise budget= (--budget)"
    )


def _backtrack(
    graph: TourGraph, through_degree: int, tie_breaks: Int32s, allowance: int
) -> tuple[int, Int32s | None]:
    """The kernel's status, and the tour if it found one."""
    degrees = graph.degrees.copy()
    degrees[0] += warnsdorff.VISITED
    degrees[graph.size] = _NO_NODE_DEGREE

    is_forced_end = degrees < through_degree
    forced_ends = is_forced_end.sum() + (is_forced_end & ~graph.may_end).sum()
    stack = np.empty((graph.size, 3), np.int32)
    stack[0] = 0, -1, forced_ends
    state = np.array([0, graph.may_end[1:-1].sum()], np.int64)

    may_end = graph.may_end.view(np.uint8)
    status = warnsdorff.UNFINISHED
    while status == warnsdorff.UNFINISHED and allowance:
        moves = min(_moves_per_call(graph), allowance)
        status = warnsdorff.search(
            graph.successors, may_end, through_degree, tie_breaks, degrees, stack, state, moves
        )
        allowance -= moves
    return status, stack[:, warnsdorff.NODE] if status == warnsdorff.FOUND else None


def _rotate(graph: TourGraph, tie_breaks: Int32s, allowance: int) -> tuple[int, Int32s | None]:
    """The moves spent on one path, and that path if it became a tour."""
    path = _path_at_start(graph)
    leaves = np.flatnonzero(graph.degrees[1:-1] == 1) + 1
    leaf = int(leaves[0]) if len(leaves) else -1

    may_end = graph.may_end.view(np.uint8)
    status = warnsdorff.UNFINISHED
    spent = 0
    while status == warnsdorff.UNFINISHED and spent < allowance:
        moves = min(_moves_per_call(graph), allowance - spent)
        status, cost = rotations.search(
            graph.successors, may_end, leaf, tie_breaks, path, _STALLS_PER_END, _MAX_STALLS, moves
        )
        spent += cost
    return spent, path.nodes[:-1] if status == warnsdorff.FOUND else None


def _path_at_start(graph: TourGraph) -> rotations.Path:
    nodes, places, stalls = np.zeros((3, graph.size + 1), np.int32)
    places[0] = 1
    degrees = graph.degrees.copy()
    degrees[graph.successors[0]] -= 1
    return rotations.Path(np.zeros(1, np.int64), nodes, places, degrees, stalls)


def _moves_per_call(graph: TourGraph) -> int:
    return max(1, _STEPS_PER_CALL // (int(graph.successors.shape[1]) + 1))
