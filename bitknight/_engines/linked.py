"""The graph engine: slow and general, with next to no set-up."""

from typing import NamedTuple

from bitknight._engines.bounds import region
from bitknight._engines.distances import INFINITY
from bitknight._engines.engine import Engine, Flood, Walk, nearest
from bitknight._engines.grid import Points
from bitknight._engines.queue import Bfs
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.square import Window

GLANCE = 1024  # nodes; a search of so few costs less than any set-up


class Question(NamedTuple):
    """A shortest walk of up to `most` moves. With `parity`, only one of that parity is of use."""

    starts: Points
    targets: Points
    layers: int
    parity: int | None
    most: int

    @property
    def layer(self) -> int:
        return (self.parity or 0) % self.layers


class Linked(Engine):
    def search(self, starts: Points, targets: Points, k: int | None, trace: bool) -> Walk | None:
        layers = self.layers(starts, k)
        parity, most = (None, INFINITY) if k is None else (k % 2, min(k, INFINITY))
        return self._answer(Question(starts, targets, layers, parity, most), trace)

    def _answer(self, question: Question, trace: bool) -> Walk | None:
        """A glance settles near and boxed-in squares, and arithmetic the hopeless ones."""
        is_settled, walk = self._by_graph(question, GLANCE)
        if is_settled:
            return walk
        (starts, targets, _, parity, most), grid = question, self.grid
        bounds = {t: min(most, max(grid.most_moves(s, t, parity) for s in starts)) for t in targets}
        targets = [
            target for target in targets if grid.least_moves(starts, [target]) <= bounds[target]
        ]
        if not targets:
            return None
        return self._search_far(
            question._replace(targets=targets, most=max(bounds.values())), trace
        )

    def _search_far(self, question: Question, trace: bool) -> Walk | None:
        grid, starts = self.grid, question.starts
        target = min(question.targets, key=lambda target: grid.least_moves(starts, [target]))
        window = region(grid, grid.least_moves(starts, [target]), starts, [target])
        files, ranks = (max(1, longest) for longest in grid.longest_step)
        if window.width // files * (window.height // ranks) > limits.GRAPH_SQUARES:
            raise too_far_apart(window, limits.GRAPH_SQUARES, ", counted in whole steps")
        return self._by_graph(question, INFINITY)[1]

    def _by_graph(self, question: Question, budget: int) -> tuple[bool, Walk | None]:
        """Whether `budget` nodes settled it, and the walk.

        A smaller search from the targets runs alongside, in case they are shut in.
        """
        starts, targets, layers, _, most = question
        grid, layer = self.grid, question.layer
        outward, inward = Bfs(grid, starts, layers), None
        nodes = GLANCE if grid.width * grid.height <= GLANCE else GLANCE // 16
        while True:
            walk = nearest(outward.run(most, nodes), targets, layer)
            if walk or outward.deepest >= most:
                return True, walk
            inward = inward or Bfs(grid.backward, targets, layers)
            if inward.run(most, nodes // 4).is_complete:
                firsts = (first for start in starts for first in grid.moves(start))
                if all(inward.node(first, layer + 1) is None for first in firsts):
                    return True, None
            if nodes >= budget:
                return False, None
            nodes += min(3 * nodes, nodes // 8 + 4 * GLANCE)

    def flooded(self, starts: Points, deepest: int = INFINITY) -> Engine:
        grid = self.grid
        if deepest == INFINITY and grid.width * grid.height > limits.GRAPH_SQUARES:
            raise LimitError(
                f"a flood for this piece is limited to {limits.GRAPH_SQUARES:,} squares, and the "
                f"board is {grid.width}x{grid.height}; ask for a distance or a path instead"
            )

        def fill(layers: int) -> Bfs:
            graph = Bfs(grid, starts, layers)
            return (graph.reserve() if deepest == INFINITY else graph).run(deepest)

        return Flood(grid, fill)


def too_far_apart(window: Window, limit: int, counted: str) -> LimitError:
    return LimitError(
        f"the ends are too far apart: the rectangle that holds a search between them is at least "
        f"{window.width}x{window.height} squares, past the limit of {limit:,}{counted}"
    )
