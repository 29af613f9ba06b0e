"""Counting a puzzle's shortest solutions, by a pass from the BFS's last depth back to its first.

A *counted layer* is a layer that some solution passes through. For each of its squares it has the
number of ways to finish from there, as an integer of several words, the lowest first.
"""

import numpy as np
from numba import uint64

from bitknight._jit.bits import EMPTY, ONE, count_bits
from bitknight._jit.jit import Word, inline
from bitknight._puzzles import rules_kernel
from bitknight._puzzles.arena_kernel import (
    COLLECTED,
    CURSOR,
    FIRST_COUNTED,
    HIGH,
    LATEST,
    LAYER_WORDS,
    LOW,
    NEW_COUNTED,
    ORDER,
    OUT_OF_MEMORY,
    OWNER,
    PAR,
    PAUSED,
    SEPARATOR,
    SOLVED,
    SQUARES,
    Pointer,
    find_state,
    progress_of,
)

(
    # The record of a counted layer. Its word 0 is SQUARES, as in a layer, and then comes its state.
    ITS_COLLECTED,
    ITS_PROGRESS,
    USED,  # those of its squares that lie on a solution
    ONWARD,  # the squares to which those solutions move next
    COUNTS,  # the address of the count of its first square
    COUNTED_WORDS,
) = np.arange(1, 7, dtype=np.uint64)

_BITS_PER_MOVE = np.uint64(5)  # a piece has under 2^5 moves, so a count is under 2^(5 * par)
_MAX_SQUARES = np.uint64(64)
_MAX_PREDECESSORS = np.uint64(4)  # the states from which one landing can lead to a given state


@inline
def count_words(arena: Pointer) -> Word:
    return (_BITS_PER_MOVE * arena[PAR] >> 6) + ONE


@inline
def _count_of(arena: Pointer, counted: Word, square: Word) -> Word:
    place = uint64(count_bits(arena[counted + SQUARES] & square - ONE))
    return arena[counted + COUNTS] + place * count_words(arena)


@inline
def _is_full(arena: Pointer) -> bool:
    largest = COUNTED_WORDS + _MAX_SQUARES * count_words(arena)
    return bool(arena[HIGH] - arena[LOW] < _MAX_PREDECESSORS * largest)


@inline
def _new_zeros(arena: Pointer, words: Word) -> Word:
    end = arena[HIGH]
    first = end - words
    arena[HIGH] = first
    while end > first:
        end -= ONE
        arena[end] = EMPTY
    return first


@inline
def _add_counted(arena: Pointer, state: Word, squares: Word) -> Word:
    counted = arena[LOW]
    arena[LOW] = counted + COUNTED_WORDS
    arena[counted + SQUARES] = squares
    arena[counted + ITS_COLLECTED] = arena[state + COLLECTED]
    arena[counted + ITS_PROGRESS] = progress_of(arena, state)
    arena[counted + USED] = EMPTY
    arena[counted + ONWARD] = EMPTY
    arena[counted + COUNTS] = _new_zeros(arena, uint64(count_bits(squares)) * count_words(arena))
    arena[state + LATEST] = counted
    return counted


@inline
def _add(arena: Pointer, total: Word, term: Word) -> None:
    carry = EMPTY
    end = total + count_words(arena)
    while total < end:
        addend = arena[term] + carry
        arena[total] += addend
        carry = uint64((addend < carry) | (arena[total] < addend))
        total += ONE
        term += ONE


@inline
def _add_to_origins(arena: Pointer, state: Word, origins: Word, landing: Word, count: Word) -> None:
    """Add `count` to the count of each origin that is in the state's layer of the current depth."""
    layer = arena[state + LATEST]
    separator = arena[SEPARATOR]
    is_counted = layer >= arena[NEW_COUNTED]
    if not (is_counted or arena[separator + OWNER] < layer < separator):
        return
    origins &= arena[layer + SQUARES]
    if not origins:
        return
    counted = layer if is_counted else _add_counted(arena, state, arena[layer + SQUARES])
    arena[counted + USED] |= origins
    arena[counted + ONWARD] |= landing
    while origins:
        origin = origins & ~(origins - ONE)
        origins ^= origin
        _add(arena, _count_of(arena, counted, origin), count)


@inline
def _enter_depth(arena: Pointer, separator: Word) -> None:
    """Make the depth that ends at `separator` current. Each of its layers becomes a LATEST."""
    arena[SEPARATOR] = separator
    arena[NEW_COUNTED] = arena[LOW]
    layer = arena[separator + OWNER] + LAYER_WORDS
    while layer < separator:
        arena[arena[layer + OWNER] + LATEST] = layer
        layer += LAYER_WORDS


@inline
def _count_finishes(arena: Pointer) -> bool:
    """Give each finish of the last depth a count of 1. Returns False if memory runs out."""
    _enter_depth(arena, arena[SEPARATOR])
    layer = arena[CURSOR]
    arena[FIRST_COUNTED] = arena[LOW]
    arena[CURSOR] = arena[LOW]
    if _is_full(arena):
        return False
    one = _new_zeros(arena, count_words(arena))
    arena[one] = ONE
    while layer < arena[SEPARATOR]:
        if _is_full(arena):
            return False
        state = arena[layer + OWNER]
        finishes = rules_kernel.finishes(arena, arena[state + COLLECTED], progress_of(arena, state))
        _add_to_origins(arena, state, finishes, EMPTY, one)
        layer += LAYER_WORDS
    return True


@inline
def _may_land(arena: Pointer, collected: Word, progress: Word, square: Word) -> bool:
    """Whether a move in this state may land on `square`, which lies on a solution.

    Some move landed there, so the square is open, unless that move was a trade.
    """
    if not square & collected & rules_kernel.trades(arena):
        return True
    return bool(square & rules_kernel.landings(arena, collected, progress) != EMPTY)


@inline
def _add_to_predecessors(arena: Pointer, counted: Word, square: Word) -> None:
    """Add a square's count to each square and state from which one move lands there.

    That move may have been the one that collected the square, or that reached it as the next goal.
    """
    count = _count_of(arena, counted, square)
    collected = arena[counted + ITS_COLLECTED]
    progress = arena[counted + ITS_PROGRESS]
    was_goal = progress != EMPTY and arena[ORDER + progress - ONE] == square
    for earlier_progress in range(progress - uint64(was_goal), progress + ONE):
        origins = rules_kernel.moves(arena, collected, earlier_progress, square)
        for was_collected in range(2 if collected & square else 1):
            earlier_collected = collected ^ square if was_collected else collected
            state = find_state(arena, earlier_collected, earlier_progress)
            if state and _may_land(arena, earlier_collected, earlier_progress, square):
                _add_to_origins(arena, state, origins, square, count)


@inline
def count_solutions(arena: Pointer, max_layers: int) -> int:
    """Run one time slice of the count, once `bfs` is SOLVED. Returns how the slice ended.

    Once SOLVED, CURSOR is at the last counted layer, which is that of the start.
    """
    if arena[FIRST_COUNTED] == EMPTY and not _count_finishes(arena):
        return OUT_OF_MEMORY
    for _ in range(max_layers):
        counted = arena[CURSOR]
        if counted == arena[NEW_COUNTED]:  # the current depth has all its counts, so go back one
            earlier = arena[arena[SEPARATOR] + OWNER]
            if arena[earlier + OWNER] == EMPTY:
                return SOLVED
            _enter_depth(arena, earlier)
        used = arena[counted + USED]
        while used:
            if _is_full(arena):
                return OUT_OF_MEMORY
            square = used & ~(used - ONE)
            used ^= square
            _add_to_predecessors(arena, counted, square)
        arena[CURSOR] = counted + COUNTED_WORDS
    return PAUSED


@inline
def is_unique(arena: Pointer) -> bool:
    """Whether there is just one solution, once `count_solutions` is SOLVED."""
    count = arena[arena[CURSOR] + COUNTS]
    higher_words = EMPTY
    for word in range(count + ONE, count + count_words(arena)):
        higher_words |= arena[word]
    return bool(arena[count] == ONE and higher_words == EMPTY)
