"""A puzzle's par, by a BFS over states and squares that expands a whole layer at a time."""

import numpy as np

from bitknight._jit.bits import EMPTY, ONE
from bitknight._jit.jit import Word, inline
from bitknight._puzzles import rules_kernel
from bitknight._puzzles.arena_kernel import (
    CHAIN,
    COLLECTED,
    CURSOR,
    FIRST_LANDINGS,
    HIGH,
    LATEST,
    LAYER_WORDS,
    LOW,
    ORDER,
    OUT_OF_MEMORY,
    OWNER,
    PAR,
    PAUSED,
    PROGRESS,
    SEPARATOR,
    SOLVED,
    SQUARES,
    START,
    STATE_WORDS,
    UNSOLVABLE,
    UNVISITED,
    Pointer,
    bucket_of,
    clear,
    find_state,
    progress_of,
)

_EXPANSION_WORDS = np.uint64(64) * (STATE_WORDS + LAYER_WORDS)  # the most that `_expand` takes


@inline
def _add_state(arena: Pointer, collected: Word, progress: Word) -> Word:
    if arena[ORDER]:
        state = arena[HIGH] - STATE_WORDS
        arena[state + PROGRESS] = progress
    else:
        state = arena[HIGH] - (STATE_WORDS - ONE)
    arena[HIGH] = state
    arena[state + COLLECTED] = collected
    arena[state + UNVISITED] = rules_kernel.landings(arena, collected, progress)
    arena[state + LATEST] = EMPTY
    bucket = bucket_of(arena, collected, progress)
    arena[state + CHAIN] = arena[bucket]
    arena[bucket] = state
    return state


@inline
def _add_layer(arena: Pointer, squares: Word, owner: Word) -> Word:
    layer = arena[LOW]
    arena[LOW] = layer + LAYER_WORDS
    arena[layer + SQUARES] = squares
    arena[layer + OWNER] = owner
    return layer


@inline
def _visit(arena: Pointer, state: Word, squares: Word) -> None:
    """Add squares to the state's layer of the next depth."""
    arena[state + UNVISITED] &= ~squares
    if arena[state + LATEST] > arena[SEPARATOR]:
        arena[arena[state + LATEST] + SQUARES] |= squares
    elif squares:
        arena[state + LATEST] = _add_layer(arena, squares, state)


@inline
def _begin(arena: Pointer) -> None:
    """Make the one layer of depth 0, between two separators."""
    clear(arena)
    arena[SEPARATOR] = _add_layer(arena, EMPTY, EMPTY)
    arena[CURSOR] = arena[LOW]
    state = _add_state(arena, EMPTY, EMPTY)
    arena[FIRST_LANDINGS] = arena[state + UNVISITED]
    _visit(arena, state, arena[START])
    arena[SEPARATOR] = _add_layer(arena, EMPTY, arena[SEPARATOR])


@inline
def _expand(arena: Pointer, state: Word, squares: Word) -> None:
    """Expand a layer by one move. A *prize*, which is a goal or a capture, changes the state."""
    collected = arena[state + COLLECTED]
    progress = progress_of(arena, state)
    reached = rules_kernel.moves(arena, collected, progress, squares) & arena[state + UNVISITED]
    collectable = rules_kernel.collectable(arena)
    next_goal = arena[ORDER + progress]
    prizes = reached & (collectable & ~collected | next_goal)
    _visit(arena, state, reached & ~prizes)
    arena[state + UNVISITED] &= ~prizes  # a later move to the same prize would be no shorter
    while prizes:
        prize = prizes & ~(prizes - ONE)
        prizes ^= prize
        next_collected = collected | prize & collectable
        next_progress = progress + ONE if prize == next_goal else progress
        next_state = find_state(arena, next_collected, next_progress)
        if not next_state:
            next_state = _add_state(arena, next_collected, next_progress)
        if prize & (arena[next_state + UNVISITED] | rules_kernel.trades(arena)):
            _visit(arena, next_state, prize)


@inline
def bfs(arena: Pointer, max_layers: int) -> int:
    """Run one time slice of the search, and say how it ended.

    Once SOLVED, CURSOR is at the first layer that holds a finish, and PAR is its depth.
    """
    if arena[LOW] == EMPTY:
        rules_kernel.prepare(arena)
        if rules_kernel.is_hopeless(arena):
            return UNSOLVABLE
        _begin(arena)
    for _ in range(max_layers):
        if arena[HIGH] - arena[LOW] < _EXPANSION_WORDS:
            return OUT_OF_MEMORY
        layer = arena[CURSOR]
        squares = arena[layer + SQUARES]
        if squares:
            state = arena[layer + OWNER]
            if squares & rules_kernel.finishes(
                arena, arena[state + COLLECTED], progress_of(arena, state)
            ):
                return SOLVED
            _expand(arena, state, squares)
        elif layer + LAYER_WORDS == arena[LOW]:  # a separator, and the next depth is empty
            return UNSOLVABLE
        else:
            arena[SEPARATOR] = _add_layer(arena, EMPTY, layer)
            arena[PAR] += ONE
        arena[CURSOR] = layer + LAYER_WORDS
    return PAUSED
