"""The search for a tour of any board, by any piece."""

import itertools

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.graph import Graph
from bitknight._engines.grid import Grid
from bitknight._engines.levels import NEVER
from bitknight._kernels import tours
from bitknight._solvers.regions import graph_of
from bitknight._values.errors import LimitError
from bitknight._values.square import Point

_WORK = 1 << 22  # steps looked at in one kernel call


def find(
    grid: Grid, start: Point, ends: list[Point] | None, budget: int, seed: int = 0
) -> NDArray[np.int32] | None:
    """(file, rank) rows that cover every free square once and stop on one of `ends`, or anywhere.

    None is a proof that there are none. A poor early choice can cost an exponential amount of
    backtracking, so the search restarts with new tie-breaks and a longer allowance each time.
    """
    graph = graph_of(grid, NEVER, start)
    if graph.size != grid.width * grid.height - grid.wall_count + (not grid.is_free(start)):
        return None
    may_end = np.full(graph.size + 1, ends is None)
    for end in ends or []:
        may_end[graph.node(end)] = True
    if grid.alternates:  # then the colours must alternate, from the start's on
        is_odd = graph.levels % 2 == 1
        if is_odd.sum() != graph.size // 2:
            return None
        may_end[:-1] &= is_odd == (graph.size % 2 == 0)

    exits = graph.exits()
    random = np.random.default_rng(seed)
    left = budget
    for attempt in itertools.count():
        allowance = min(left, int(4 * graph.size * 1.2**attempt))
        ties = _ties(graph, random, attempt + seed, is_closed=ends is not None)
        status, path = _attempt(exits, may_end, 1 + grid.piece.is_reversible, ties, allowance)
        if status == tours.FOUND:
            return graph.points[path].astype(np.int32)
        if status == tours.IMPOSSIBLE:
            return None
        left -= allowance
        if not left:
            break
    raise LimitError(
        f"the search spent its budget of {budget} moves without finding a tour or proving that "
        "there is none; raise budget= (--budget)"
    )


def _ties(
    graph: Graph, random: np.random.Generator, attempt: int, *, is_closed: bool
) -> NDArray[np.int32]:
    """Tie-breaks for the nodes, lowest first. Far squares lead, as they get left stranded."""
    centre = graph.points[0] if is_closed else graph.points.mean(axis=0)
    far = np.hypot(*(graph.points - centre).astype(np.float32).T)
    noise = (0, 2, 8, 4 * far.max())[attempt and 1 + attempt % 3]
    score = far.max() - far + noise * random.random(graph.size, np.float32)
    return np.append(score * ((tours.TIES - 1) / max(1, score.max())), 0).astype(np.int32)


def _attempt(
    exits: NDArray[np.int32],
    may_end: NDArray[np.bool_],
    need: int,
    ties: NDArray[np.int32],
    allowance: int,
) -> tuple[int, NDArray[np.int32]]:
    size = len(exits)
    ways = np.zeros(size + 1, np.int32)
    for column in exits.T:  # one step leads to each node at most once
        ways[column] += 1
    ways[0] += tours.VISITED
    ways[size] = 2**30  # "no square" reads as visited, however often it is left
    is_forced = ways < need
    path = np.empty((size, 3), np.int32)
    path[0] = 0, -1, is_forced.sum() + (is_forced & ~may_end).sum()
    state = np.array([0, may_end[1:size].sum()])
    work = _WORK // (exits.shape[1] + 1)
    while True:
        moves = min(work, allowance)
        status = tours.search(exits, may_end.view(np.uint8), need, ties, ways, path, state, moves)
        allowance -= moves
        if status != tours.UNFINISHED or not allowance:
            return status, path[:, 0]
