"""Walking a route back through a distance map, by the squares nearest the straight line."""

from typing import Any, NamedTuple

from bitknight._engines.grids.grid_kernel import Rules, is_clear
from bitknight._jit.jit import OutIntTable, inline


class Beeline(NamedTuple):
    """The straight line from a route's start to its target."""

    start_file: int
    start_rank: int
    target_file: int
    target_rank: int


@inline
def straying(line: Beeline, file: int, rank: int) -> tuple[float, float]:
    """A sort key: how far a square is from the line, and then from its start.

    These are floats because the products can pass 64 bits.
    """
    files = 1.0 * (file - line.start_file)
    ranks = 1.0 * (rank - line.start_rank)
    line_files = 1.0 * (line.target_file - line.start_file)
    line_ranks = 1.0 * (line.target_rank - line.start_rank)
    return abs(files * line_ranks - ranks * line_files), files * files + ranks * ranks


WORST = float("inf"), 0.0


@inline
def trace_back(
    depth_in: Any, distances: Any, rules: Rules, line: Beeline, points: OutIntTable, first: int
) -> None:
    """Fill `points`, a part of a route from depth `first` on, backwards from its last row.

    `depth_in(distances, file, rank, parity)` reads the map. The steps are sorted, so of equally
    good predecessors the last one tried has the lowest rank, and then the lowest file.
    """
    for index in range(len(points) - 2, -1, -1):
        depth = first + index
        best = WORST
        for step in range(len(rules.steps)):
            file = points[index + 1, 0] - rules.steps[step, 0]
            rank = points[index + 1, 1] - rules.steps[step, 1]
            if not (0 <= file < rules.width and 0 <= rank < rules.height):
                continue
            if depth_in(distances, file, rank, depth & 1) != depth:
                continue
            key = straying(line, file, rank)
            if key <= best and is_clear(rules, file, rank, step):
                best = key
                points[index, 0] = file
                points[index, 1] = rank
