"""Listing a puzzle's solutions, by a depth-first walk over its counted layers.

The walk's stack has a row for each depth: the square in use, its counted layer, and the squares
that are still to be tried in its place.
"""

from bitknight._jit.bits import ONE, lowest_bit
from bitknight._jit.jit import OutWords, Word, Words, inline, kernel
from bitknight._puzzles import rules_kernel
from bitknight._puzzles.arena_kernel import ORDER, START, Pointer, pointer_to
from bitknight._puzzles.backward_kernel import (
    COUNTED_WORDS,
    ITS_COLLECTED,
    ITS_PROGRESS,
    ONWARD,
    USED,
)

FILE, RANK, LAYER, CHOICES, ROW_WORDS = range(5)


@inline
def _next_layer(puzzle: Pointer, layers: Pointer, layer: Word, square: Word) -> Word:
    """The counted layer that a move to `square` leads to. Deeper layers have lower addresses."""
    collected = layers[layer + ITS_COLLECTED] | square & rules_kernel.collectable(puzzle)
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
def next_route(header: OutWords, counted: Words, rows: OutWords, depth: int) -> int:
    """Fill the stack's `rows` with a solution, from `depth` on. The first call has a depth of 0.

    Returns the depth from which the next solution differs, or -1 if this was the last.
    """
    puzzle = pointer_to(header)
    layers = pointer_to(counted)
    stack = pointer_to(rows)
    row = depth * ROW_WORDS
    if depth == 0:
        rules_kernel.prepare(puzzle)
        stack[LAYER] = counted.size - COUNTED_WORDS
        stack[CHOICES] = puzzle[START]
    while True:
        bit = lowest_bit(stack[row + CHOICES])
        square = ONE << bit
        stack[row + CHOICES] ^= square
        stack[row + FILE] = bit & 7
        stack[row + RANK] = bit >> 3
        if row > 0:
            stack[row + LAYER] = _next_layer(puzzle, layers, stack[row - ROW_WORDS + LAYER], square)
        layer = stack[row + LAYER]
        if row + ROW_WORDS == rows.size:
            break
        row += ROW_WORDS
        collected, progress = layers[layer + ITS_COLLECTED], layers[layer + ITS_PROGRESS]
        attacked = rules_kernel.moves(puzzle, collected, progress, square)
        stack[row + CHOICES] = attacked & layers[layer + ONWARD]
    while row >= 0 and not stack[row + CHOICES]:
        row -= ROW_WORDS
    return row // ROW_WORDS
