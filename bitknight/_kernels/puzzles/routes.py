"""Listing a puzzle's solutions, by a depth-first walk over its counted layers.

The walk's stack has a row for each depth: a counted layer, and the choices that are left there. The
lowest choice is the square in use.
"""

from numba import uint64

from bitknight._kernels.puzzles import rules
from bitknight._kernels.puzzles.arena import ORDER, START
from bitknight._kernels.puzzles.backward import (
    COUNTED_WORDS,
    ITS_COLLECTED,
    ITS_PROGRESS,
    ONWARD,
    USED,
)
from bitknight._kernels.runtime.bits import EMPTY, ONE, lowest_bit
from bitknight._kernels.runtime.jit import (
    OutIntTable,
    OutWords,
    OutWordTable,
    Word,
    Words,
    inline,
    kernel,
)

LAYER, CHOICES, STACK_COLUMNS = range(3)


@inline
def _next_layer(puzzle: OutWords, layers: Words, layer: Word, square: Word) -> Word:
    """The counted layer that a move to `square` leads to. Deeper layers come earlier."""
    collected = layers[layer + ITS_COLLECTED] | square & rules.collectable(puzzle)
    progress = layers[layer + ITS_PROGRESS]
    if square == puzzle[ORDER + progress]:
        progress += ONE
    while not (
        layers[layer + USED] & square
        and layers[layer + ITS_COLLECTED] == collected
        and layers[layer + ITS_PROGRESS] == progress
    ):
        layer -= COUNTED_WORDS
    return layer


@kernel
def next_route(
    puzzle: OutWords, layers: Words, stack: OutWordTable, points: OutIntTable, depth: int
) -> int:
    """Write a solution to `points`, from `depth` on. The first call has a depth of 0.

    Returns the depth from which the next solution differs, or -1 if this was the last.
    """
    par = len(points) - 1
    if depth == 0:
        rules.prepare(puzzle)
        stack[0, LAYER] = uint64(layers.size) - COUNTED_WORDS
        stack[0, CHOICES] = puzzle[START]
    for move in range(depth, par + 1):
        bit = lowest_bit(stack[move, CHOICES])
        points[move, 0] = bit & 7
        points[move, 1] = bit >> 3
        if move > 0:
            stack[move, LAYER] = _next_layer(puzzle, layers, stack[move - 1, LAYER], ONE << bit)
        if move < par:
            layer = stack[move, LAYER]
            collected, progress = layers[layer + ITS_COLLECTED], layers[layer + ITS_PROGRESS]
            attacked = rules.moves(puzzle, collected, progress, ONE << bit)
            stack[move + 1, CHOICES] = attacked & layers[layer + ONWARD]
    for move in range(par, 0, -1):
        stack[move, CHOICES] &= stack[move, CHOICES] - ONE
        if stack[move, CHOICES] != EMPTY:
            return move
    return -1
