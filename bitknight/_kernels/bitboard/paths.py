"""The knight's shortest routes on one 8x8 board: one of them, and how many there are."""

from typing import Any

import numpy as np
from numba import int64, uint64

from bitknight._kernels.bitboard.knight import attacks
from bitknight._kernels.runtime.bits import EMPTY, ONE, highest_bit, lowest_bit
from bitknight._kernels.runtime.jit import Buffer, OutWords, Word, inline, kernel
from bitknight._kernels.runtime.memory import scratch

# No two squares of a shortest route are a move apart unless they are neighbours in it, or it could
# be cut short. That holds from a blocked start and between sets too, as the shortcut lands on a
# later square, which is free. An exhaustive search finds no such route of more than 34 squares.
MOST_SQUARES = 34

# The moves from each square: a leap's sides multiply to 2. A table makes a count a fifth faster.
_HOPS = np.array(
    [
        sum(1 << to for to in range(64) if abs((to % 8 - at % 8) * (to // 8 - at // 8)) == 2)
        for at in range(64)
    ],
    np.uint64,
)


@inline
def _spread(free: Word, starts: Word, targets: Word, rings: OutWords) -> int:
    """The fewest moves, or -1. `rings[i]` gets the squares that are i moves from the starts."""
    ring, unseen = starts, free & ~starts
    for moves in range(MOST_SQUARES):
        rings[moves] = ring
        if ring & targets:
            return moves
        ring = attacks(ring) & unseen
        if ring == EMPTY:
            break
        unseen ^= ring
    return -1


@inline
def route(free: Word, starts: Word, targets: Word, out: Any, at: int) -> int:
    """Write a shortest route's square numbers from `out[at]` on. Returns its moves, or -1."""
    rings = scratch(MOST_SQUARES)
    moves = _spread(free, starts, targets, rings)
    choices = targets
    for move in range(moves, -1, -1):
        square = highest_bit(choices & rings[uint64(move)])
        out[uint64(at + move)] = square
        choices = _HOPS[square]
    return moves


@inline
def count(free: Word, starts: Word, targets: Word) -> int:
    """The number of shortest routes. It is at most the product of the rings' sizes, so it fits."""
    rings, ways = scratch(MOST_SQUARES), scratch(64)
    moves = _spread(free, starts, targets, rings)
    total, ahead, choices = EMPTY, EMPTY, targets
    for move in range(moves, -1, -1):  # backwards, so only squares on a route are touched
        here = left = choices & rings[uint64(move)]
        total = EMPTY
        while left:
            square = lowest_bit(left)
            left &= left - ONE
            onward, routes = _HOPS[square] & ahead, uint64(move == moves)
            while onward:
                routes += ways[lowest_bit(onward)]
                onward &= onward - ONE
            ways[square] = routes
            total += routes
        ahead, choices = here, attacks(here)
    return int64(total)  # type: ignore[no-any-return]


@kernel
def route_of_word(free: Word, starts: Word, targets: Word, out: Buffer) -> int:
    return route(free, starts, targets, out, 0)


count_of_word = kernel(count)
