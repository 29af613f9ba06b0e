"""Shortest routes: counting them, and listing them."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._boards.route import Route
from bitknight._engines import open_board, wave
from bitknight._engines.searcher import Searcher
from bitknight._solvers.graph import Graph, empty_table, levels_from, region_of
from bitknight._solvers.tally import Tally
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike


@public
def count_shortest_paths(board: Board, start: SquareLike, target: SquareLike) -> int:
    """The exact number of shortest routes: 0 if there is none, and 1 if the solution is unique."""
    origin, end, moves = _checked(board, start, target)
    if not moves:
        return 0 if moves is None else 1
    region = region_of(board._grid, moves, origin, end)
    outward = levels_from(region.grid, region.local(origin))
    inward = levels_from(region.grid, region.local(end), backward=True)
    on_a_route = (inward >= 0) & (outward + inward == moves) | (outward == 0)
    graph = Graph(region.grid, np.where(on_a_route, outward, -1))
    return int(_tally(graph).values(slice(-1, None))[0])


@public
def shortest_path_counts(board: Board, start: SquareLike) -> NDArray[Any]:
    """`count_shortest_paths` for every target, as a `[rank, file]` table of Python ints."""
    origin = checked_start(board, start)
    table = empty_table(board._grid, object)
    graph = Graph(board._grid, levels_from(board._grid, origin))
    graph.fill(table, _tally(graph).values())
    return table


@public
def shortest_paths(board: Board, start: SquareLike, target: SquareLike) -> Iterator[Route]:
    """Every shortest route, in the order of their lists of squares.

    After one search, each route costs only its own length, however many there are.
    """
    origin, end, moves = _checked(board, start, target)
    if not moves:
        return iter([] if moves is None else [Route._of(board, [Leg.of(origin)])])
    if moves > limits.LISTED_MOVES:
        raise LimitError(
            f"routes of over {limits.LISTED_MOVES:,} moves are not listed; board.path gives one"
        )
    grid = board._grid
    if grid.is_open_knight:
        return _descend(board, origin, moves, lambda point: open_board.distance(grid, point, end))
    depths = wave.flood(grid, end, backward=True, until=grid.moves(origin))
    return _descend(board, origin, moves, depths.level)


def _checked(
    board: Board, start: SquareLike, target: SquareLike
) -> tuple[Point, Point, int | None]:
    origin, end = checked_start(board, start), board._locate(target, "target")
    return origin, end, Searcher(board._grid, origin).distance(end)


def _tally(graph: Graph) -> Tally:
    entries = graph.entries()
    levels = np.append(graph.levels, np.int32(-2))
    for column in entries.T:
        column[levels[column] != graph.levels - 1] = graph.size
    tally = Tally(entries, None)
    tally.sweep()
    return tally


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
            yield Route._of(board, [Leg.of(route)])
        else:
            steps = reversed(board._grid.moves(route[-1]))
            choices.append([step for step in steps if moves_left(step) == moves - len(route)])
