"""Shortest routes: counting them, and listing them."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._counts import sums_kernel
from bitknight._counts.sums import (
    Counts,
    checked_mod,
    empty_table,
    fits_word,
    require_listable,
    require_room,
)
from bitknight._engines import strategy
from bitknight._engines.grids.grid import Grid
from bitknight._engines.searches import bitboard
from bitknight._engines.searches.queue import Bfs, graph_of
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.limits import INFINITY
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike
from bitknight._values.work import spans

_WORK = 1 << 21  # moves in one kernel call
_BEAM_WIDTH = 12
_MAX_LAYERS = 1536  # layers of the beam search; a count gains about one bit in each


@public
def count_shortest_paths(
    board: Board, start: SquareLike, target: SquareLike, *, mod: SupportsIndex | None = None
) -> int:
    """The number of shortest routes: 0 if there is none, and 1 if the solution is unique.

    The count is exact, or modulo `mod`.

    >>> bk.count_shortest_paths(bk.Board(8), "a1", "h8")
    108
    """
    origin = checked_start(board, start)
    end = board._locate(target, "target")
    mod = checked_mod(mod)
    grid = board._grid
    if grid.is_bitboard:
        count = bitboard.count_shortest(grid.free_word, origin, end)
    elif walk := strategy.shortest_walk(grid, [origin], [end]):
        count = _count(graph_of(grid, walk.moves, origin, [end]), end, mod) if walk.moves else 1
    else:
        count = 0
    return count % mod if mod else count


def _count(graph: Bfs, end: Point, mod: int | None) -> int:
    predecessors, bits = _shortest_moves(graph)
    last = graph.node(end) or 0
    kept = sums_kernel.keep_ancestors(
        predecessors[: last + 1], graph.size, np.zeros(graph.size + 1, np.int32)
    )
    return int(Counts(predecessors[:kept], mod).sweep(bits[last])[-1:][0])


@public
def shortest_path_counts(
    board: Board, start: SquareLike, *, mod: SupportsIndex | None = None
) -> NDArray[Any]:
    """`count_shortest_paths` for every target, as `[rank, file]`.

    The table is int64 with a modulus up to 2**63, and holds Python ints otherwise.

    >>> bk.shortest_path_counts(bk.Board(3), "a1").tolist()
    [[1, 1, 1], [1, 0, 1], [1, 1, 2]]
    """
    origin = checked_start(board, start)
    mod = checked_mod(mod)
    require_listable(board._grid)
    _require_room_for_table(board, origin, mod)
    table = empty_table(board._grid, mod)
    graph = graph_of(board._grid, INFINITY, origin)
    predecessors, bits = _shortest_moves(graph)
    graph.fill(table, Counts(predecessors, mod).sweep(bits.max()))
    return table


def _require_room_for_table(board: Board, start: Point, mod: int | None) -> None:
    """Raise LimitError, before the graph is built, if a lower bound on the counts is too large."""
    foreseeable_bytes = 8 * (1 + _MAX_LAYERS // sums_kernel.LIMB_BITS) * board.width * board.height
    if fits_word(mod) or foreseeable_bytes <= limits.COUNT_BYTES:
        return
    distances = board.flood(start).distances
    nodes = int(np.count_nonzero(distances >= 0))
    for count in _lower_bounds(board._grid, distances):
        require_room(nodes, -(-count.bit_length() // sums_kernel.LIMB_BITS))


def _lower_bounds(grid: Grid, distances: NDArray[np.int32]) -> Iterator[int]:
    """Lower bounds on the number of shortest routes to the farthest square.

    A beam search goes back from that square, and keeps only the largest counts of each layer. Each
    partial route that it counts extends to a different shortest route.
    """
    rank, file = divmod(int(distances.argmax()), grid.width)
    greatest = int(distances[rank, file])
    backward = grid.backward
    beam = [((file, rank), 1)]
    for depth in range(greatest - 1, max(0, greatest - _MAX_LAYERS), -1):
        counts: Counter[Point] = Counter()
        for square, count in beam:
            for file, rank in backward.moves(square):
                if distances[rank, file] == depth:
                    counts[file, rank] += count
        beam = counts.most_common(_BEAM_WIDTH)
        yield sum(count for _, count in beam)


@public
def shortest_paths(board: Board, start: SquareLike, target: SquareLike) -> Iterator[Route]:
    """Every shortest route, in the order of their lists of squares.

    After one search, each route costs only its own length, however many there are.

    >>> list(bk.shortest_paths(bk.Board(8), "a1", "d4"))
    [<Route a1 c2 d4, 2 moves>, <Route a1 b3 d4, 2 moves>]
    """
    origin = checked_start(board, start)
    end = board._locate(target, "target")
    shortest = strategy.shortest_walk(board._grid, [origin], [end])
    if shortest is None:
        return iter([])
    moves = shortest.moves
    if moves > limits.LISTED_MOVES:
        raise LimitError(
            f"routes of over {limits.LISTED_MOVES:,} moves are not listed; board.path gives one"
        )
    backward = board._grid.backward
    flood = strategy.flood(backward, [end], moves)

    def moves_left(point: Point) -> int | None:
        walk = strategy.shortest_walk(backward, [end], [point], flood=flood)
        return None if walk is None else walk.moves

    return _descend(board, origin, moves, moves_left)


def _shortest_moves(graph: Bfs) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """For each node, its predecessors in the previous layer, and about log2 of its count."""
    predecessors = graph.predecessors()
    depths = graph.depths.astype(np.int32)
    logs = np.zeros(graph.size, np.int64)
    for span in spans(0, graph.size, _WORK // (predecessors.shape[1] + 1)):
        sums_kernel.keep_shortest_moves(predecessors, depths, logs, *span)
    logs //= sums_kernel.BIT
    return predecessors, logs


def _descend(
    board: Board, start: Point, moves: int, moves_left: Callable[[Point], int | None]
) -> Iterator[Route]:
    """Depth first. Each choice is one move nearer the target, so no branch is a dead end."""
    route: list[Point] = []
    choices = [[start]]
    while choices:
        if not choices[-1]:
            choices.pop()
            continue
        del route[len(choices) - 1 :]
        route.append(choices[-1].pop())
        if len(route) > moves:
            yield Route._of(board, [Leg(route.copy())])
        else:
            steps = reversed(board._grid.moves(route[-1]))
            choices.append([step for step in steps if moves_left(step) == moves - len(route)])
