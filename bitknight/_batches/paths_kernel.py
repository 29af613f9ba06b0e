"""A shortest route on each of a column of boards.

A row of the result is MOST_SQUARES bytes: the route, and then 255, which reads as -1. The route is
walked back from the target, by the lowest square of each layer.
"""

from typing import Any

from numba import uint64

from bitknight._batches.lanes_kernel import take
from bitknight._core.knight_kernel import attacks
from bitknight._engines.searches.bitboard_kernel import MOST_SQUARES
from bitknight._jit.bits import EMPTY, FULL, ONE, lowest_bit
from bitknight._jit.jit import OutBytes, OutWords, Words, inline, kernel
from bitknight._jit.memory import load_whole, scratch, store_whole
from bitknight._jit.simd import any_of, splat, where

_LANES = 8
_LAYER_WORDS = MOST_SQUARES * _LANES


@inline
def _bfs(free: Any, starts: Any, targets: Any, layers: OutWords) -> int:
    """Store each lane's layers, up to the first that holds a target. Returns the layer count."""
    layer = starts
    unvisited = free & ~starts
    depth = 0
    while depth < MOST_SQUARES and any_of(layer != EMPTY):
        store_whole(layers, depth * _LANES, layer)
        layer = where(layer & targets == EMPTY, attacks(layer) & unvisited, EMPTY)
        unvisited ^= layer
        depth += 1
    return depth


@inline
def _keep_routes(targets: Any, layers: OutWords, layer_count: int) -> None:
    """Trace back from the target, and reduce each layer to the route's one square."""
    square = splat(EMPTY, _LANES)
    for depth in range(layer_count - 1, -1, -1):
        choices = (targets | attacks(square)) & load_whole(layers, depth * _LANES, _LANES)
        square = choices & ~(choices - ONE)
        store_whole(layers, depth * _LANES, square)


@kernel
def search(free: Words, starts: Words, targets: Words, out: OutBytes) -> None:
    layers = scratch(_LAYER_WORDS)
    rows = out.size // MOST_SQUARES
    for first in range(0, rows, _LANES):
        goal = take(targets, first, _LANES)
        layer_count = _bfs(take(free, first, _LANES), take(starts, first, _LANES), goal, layers)
        _keep_routes(goal, layers, layer_count)
        for lane in range(min(_LANES, rows - first)):
            at = (first + lane) * MOST_SQUARES
            store_whole(out, at, splat(FULL, MOST_SQUARES))
            for depth in range(layer_count):
                square = layers[uint64(depth * _LANES + lane)]
                out[uint64(at + depth)] = where(square != EMPTY, lowest_bit(square), FULL)
