"""Exactly k moves for a piece that cannot always take a move back, so that any period may occur."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.bounds import window_for
from bitknight._engines.grid import Grid, Points
from bitknight._engines.queue import Bfs
from bitknight._kernels.bfs import hashed
from bitknight._values import limits
from bitknight._values.errors import LimitError, show
from bitknight._values.legs import Leg
from bitknight._values.square import Point

_STEP_COST = 4096  # a step takes about as long as this many moves, however small its frontier


def can_reach(grid: Grid, starts: Points, target: Point, k: int) -> bool:
    return _ending_on(grid, starts, target, k) is not None


def legs(grid: Grid, starts: Points, target: Point, k: int) -> list[Leg] | None:
    frontiers = _ending_on(grid, starts, target, k)
    return None if frontiers is None else [Leg(frontiers.walk(frontiers.graph.node(target) or 0))]


def frontier(grid: Grid, starts: Points, k: int) -> NDArray[np.int64]:
    """The (file, rank) rows of F(k)."""
    frontiers = Frontiers(grid, starts, k)
    return np.asarray(frontiers.graph.points[frontiers.last()])


def _ending_on(grid: Grid, starts: Points, target: Point, k: int) -> "Frontiers | None":
    if max(grid.most_moves(start, target, k % 2) for start in starts) < min(k, limits.INFINITY):
        return None
    frontiers = Frontiers(grid, starts, k, [target])
    return frontiers if (frontiers.graph.node(target) or 0) in frontiers.last() else None


class Frontiers:
    """The frontiers from some starts, as sets of nodes. With `targets`, only the ways to those."""

    def __init__(self, grid: Grid, starts: Points, k: int, targets: Points = ()) -> None:
        self.graph = Bfs(grid, starts, 1, window_for(grid, k, starts, targets)).run(k)
        self._first, self._k = np.arange(len(starts), dtype=np.int32), k
        self._stamps = np.zeros(self.graph.size + 1, np.int32)  # each node's latest step

    def _steps(self) -> Iterator[NDArray[np.int32]]:
        """F(1), F(2), and so on."""
        exits, spare = self.graph.successors(), np.empty_like(self._stamps)
        front, step, spent = self._first, 0, 0
        self._stamps[:] = 0
        while (spent := spent + _STEP_COST + len(front) * exits.shape[1]) <= limits.CYCLE_MOVES:
            step += 1
            front = spare[: hashed.step(exits, front, step, self._stamps, spare)].copy()
            yield front
        raise LimitError(
            f"the frontier has not repeated in {step:,} steps, and the search for its period has "
            f"spent its budget of {limits.CYCLE_MOVES:,} moves; ask about a k of up to {step:,}"
        )

    def last(self) -> NDArray[np.int32]:
        """F(k), by Brent's method: each frontier is compared with one saved ever further back."""
        front = saved = self._first
        step, saved_at, k, steps = 0, 0, self._k, self._steps()
        while step < k:
            step, front = step + 1, next(steps)
            if len(front) == len(saved) and (self._stamps[saved] == step).all():
                k = step + (k - step) % (step - saved_at)
            if step - saved_at > saved_at // 4:
                saved, saved_at = front, step
        return front

    def walk(self, node: int) -> NDArray[np.int64]:
        """The squares of a walk to a node of F(k)."""
        history, held = [self._first], 0
        for _, front in zip(range(self._k), self._steps(), strict=False):
            history.append(front)
            if (held := held + front.nbytes) > limits.COUNT_BYTES or self._k > limits.CYCLE_PATH:
                raise LimitError(
                    f"a route of {show(self._k)} moves exists, but one that cannot step back and "
                    f"forth is given only up to {limits.CYCLE_PATH:,} moves, and while its "
                    f"frontiers fit {limits.COUNT_BYTES:,} bytes; can_reach takes any k"
                )
        entries, nodes = self.graph.predecessors(), [node]
        for front in history[-2::-1]:
            nodes.append(next(other for other in entries[nodes[-1]] if other in front))
        return self.graph.points[nodes[::-1]]
