"""The graph engine: slow and general, with next to no set-up."""

from bitknight._engines.engine import Engine, Flood, Walk, nearest
from bitknight._engines.graph import Graph
from bitknight._engines.grid import Points
from bitknight._engines.levels import NEVER

_FIRST_NODES = 400


class Linked(Engine):
    def search(self, starts: Points, targets: Points, k: int | None, trace: bool) -> Walk | None:
        layers, most = self.layers(starts, k), NEVER if k is None else k
        graph, nodes = Graph(self.grid, starts, layers), _FIRST_NODES
        while True:
            walk = nearest(graph.grow(most, nodes), targets, most % layers)
            if walk or graph.deepest >= min(most, NEVER):
                return walk
            nodes *= 2

    def flooded(self, starts: Points, deepest: int = NEVER) -> Flood:
        grid = self.grid
        return Flood(grid, lambda layers: Graph(grid, starts, layers).grow(deepest))
