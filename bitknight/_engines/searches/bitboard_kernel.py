"""The knight's shortest routes on one 8x8 board: one of them, their number, and all distances."""

import numpy as np
from numba import int64, uint64

from bitknight._core.knight_kernel import attacks
from bitknight._engines.searches.trace_kernel import WORST, Beeline, straying
from bitknight._jit.bits import EMPTY, ONE, lowest_bit
from bitknight._jit.jit import Buffer, OutWords, Word, inline, kernel
from bitknight._jit.memory import scratch

# The most squares on a shortest route. Such a route is an induced path of the knight's graph, or a
# move between two of its squares would shorten it. That holds from a blocked start and between sets
# too, as that move lands on a later, free square. An exhaustive search finds none longer.
MOST_SQUARES = 34

# The knight's attacks from each square: those whose file and rank offsets multiply to 2 or -2.
_MOVES = np.array(
    [
        sum(1 << to for to in range(64) if abs((to % 8 - at % 8) * (to // 8 - at // 8)) == 2)
        for at in range(64)
    ],
    np.uint64,
)


@inline
def _bfs(free: Word, starts: Word, targets: Word, layers: OutWords) -> int:
    """The fewest moves, or -1. `layers[i]` gets the squares that are i moves from the starts."""
    layer = starts
    unvisited = free & ~starts
    for depth in range(MOST_SQUARES):
        layers[uint64(depth)] = layer
        if layer & targets:
            return depth
        layer = attacks(layer) & unvisited
        if layer == EMPTY:
            break
        unvisited ^= layer
    return -1


@inline
def _straightest(line: Beeline, squares: Word) -> int:
    """The one of `squares` that strays least from the line, and of those the lowest."""
    best = WORST
    chosen = 0
    while squares:
        square = int64(lowest_bit(squares))
        squares &= squares - ONE
        key = straying(line, square & 7, square >> 3)
        if key < best:
            best = key
            chosen = square
    return chosen


@kernel
def route_of_word(free: Word, starts: Word, targets: Word, out: Buffer) -> int:
    """Write the square numbers of a shortest route. Returns its moves, or -1."""
    layers = scratch(MOST_SQUARES)
    moves = _bfs(free, starts, targets, layers)
    if moves < 0:
        return moves
    target = int64(lowest_bit(layers[uint64(moves)] & targets))
    start = _straightest(Beeline(target & 7, target >> 3, target & 7, target >> 3), starts)
    line = Beeline(start & 7, start >> 3, target & 7, target >> 3)
    out[uint64(moves)] = target
    for depth in range(moves - 1, -1, -1):
        predecessors = _MOVES[out[uint64(depth + 1)]] & layers[uint64(depth)]
        out[uint64(depth)] = _straightest(line, predecessors)
    return moves


@kernel
def distances_of_word(free: Word, starts: Word, out: Buffer) -> None:
    """Write the fewest moves to each square that can be reached."""
    layers = scratch(MOST_SQUARES)
    _bfs(free, starts, EMPTY, layers)
    for depth in range(MOST_SQUARES):
        squares = layers[uint64(depth)]
        while squares:
            out[lowest_bit(squares)] = depth
            squares &= squares - ONE


@inline
def count(free: Word, starts: Word, targets: Word) -> int:
    """The number of shortest routes. It is at most the product of layer sizes, so it fits int64."""
    layers = scratch(MOST_SQUARES)
    counts = scratch(64)  # of the routes from each square to a target
    moves = _bfs(free, starts, targets, layers)
    total = later = EMPTY
    candidates = targets
    for depth in range(moves, -1, -1):  # backwards, so only squares on a route are touched
        on_routes = rest = candidates & layers[uint64(depth)]
        total = EMPTY
        while rest:
            square = lowest_bit(rest)
            rest &= rest - ONE
            routes = uint64(depth == moves)
            successors = _MOVES[square] & later
            while successors:
                routes += counts[lowest_bit(successors)]
                successors &= successors - ONE
            counts[square] = routes
            total += routes
        later = on_routes
        candidates = attacks(on_routes)
    return int64(total)  # type: ignore[no-any-return]


count_of_word = kernel(count)
