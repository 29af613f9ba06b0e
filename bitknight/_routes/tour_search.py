"""The search for a tour of any board, by any piece."""

import itertools

import numpy as np
from numpy.typing import NDArray

from bitknight._errors import LimitError
from bitknight._kernels import tours
from bitknight._routes.graph import Graph, levels_from
from bitknight._search.grid import Grid
from bitknight._square import Point

_WORK = 1 << 22  # steps looked at in one kernel call, so that Ctrl-C is heard


def find(
    grid: Grid, start: Point, ends: list[Point] | None, budget: int, seed: int = 0
) -> NDArray[np.int32] | None:
    """(file, rank) rows that cover every free square once and stop on one of `ends`, or anywhere.

    None is a proof that there are none. A poor early choice can cost an exponential amount of
    backtracking, so the search restarts with new tie-breaks and a longer allowance each time.
    """
    graph = Graph(grid, levels_from(grid, start))
    if graph.size != grid.width * grid.height - grid.wall_count + (not grid.is_free(start)):
        return None
    may_end = np.full(graph.size + 1, ends is None)
    for file, rank in ends or []:
        may_end[graph.nodes[rank, file]] = True
    if grid.piece._alternates:  # then the colours must alternate, from the start's on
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
            return np.stack([graph.files[path], graph.ranks[path]], axis=1).astype(np.int32)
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
    """Ranks for the nodes, lowest first. Far squares lead, as they are the ones left stranded."""
    files, ranks = graph.files, graph.ranks
    centre = (files[0], ranks[0]) if is_closed else (files.mean(), ranks.mean())
    far = np.hypot(files - centre[0], ranks - centre[1])
    noise = random.random(graph.size) * (0, 2, 8, 4 * far.max())[attempt and 1 + attempt % 3]
    ties = np.zeros(graph.size + 1, np.int32)
    ties[np.argsort(noise - far, kind="stable")] = np.arange(graph.size)
    return ties


def _attempt(
    exits: NDArray[np.int32],
    may_end: NDArray[np.bool_],
    need: int,
    ties: NDArray[np.int32],
    allowance: int,
) -> tuple[int, NDArray[np.int32]]:
    size = len(exits)
    ways = np.bincount(exits.ravel(), minlength=size + 1).astype(np.int32)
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
