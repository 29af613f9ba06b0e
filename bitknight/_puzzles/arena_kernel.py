"""The arena: the one array of words in which a puzzle is searched, and the records that it holds.

    | header | order | buckets | layers, then counted layers ->     <- counts, after states |

A record's address is its index. Addresses and offsets are uint64, like the words that hold them.

A *state* is all that moves can change besides the mover's square: the bitmask of goals and pieces
*collected* so far, and, if the goals have an order, the *progress* along it. A *layer* holds the
squares that are first reached with one state at one depth.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import config, types

from bitknight._jit.bits import EMPTY, ONE
from bitknight._jit.jit import Word, inline
from bitknight._jit.simd import primitive

Pointer: TypeAlias = Any  # to words; see `pointer_to`

(
    # The puzzle. The position's eight masks come before these.
    START,
    GOALS,
    MUST_CHECK,
    CAPTURE,
    AVOID,
    # What `rules_kernel.prepare` works out from it.
    KIND,  # the mover's kind of piece, from KNIGHTS to KINGS
    ENEMY,
    VACANT,  # the empty squares before the first move, with the mover lifted off
    VICTIMS,  # the enemies that may be taken though they are not goals
    UNORDERED_GOALS,
    # The search. A new one begins with zeros here.
    SIZE,  # of the arena
    BUCKETS,  # where the hash table of states begins
    LOW,  # the first free word
    HIGH,  # the end of the free words
    CURSOR,  # the record to work on next
    SEPARATOR,  # the separator that ends the current depth
    PAR,
    FIRST_LANDINGS,  # where the mover may land before anything is collected
    FIRST_COUNTED,  # the first counted layer; see `backward_kernel`
    NEW_COUNTED,  # the first counted layer of the current depth
    # The goals in their order, a word each, and then EMPTY. Unordered goals have only the EMPTY.
    ORDER,
) = np.arange(8, 29, dtype=np.uint64)
PUZZLE_WORDS = int(KIND)
HEADER_WORDS = int(ORDER)

# The record of a state. Its key is COLLECTED and PROGRESS.
(
    COLLECTED,
    UNVISITED,  # the allowed landings that the BFS has not yet reached in this state
    LATEST,  # its latest layer
    CHAIN,  # the next state in its hash bucket
    PROGRESS,  # stored only if the goals are ordered, which saves memory
    STATE_WORDS,
) = np.arange(6, dtype=np.uint64)

# The record of a layer: its squares, and the address of its state. Each depth ends with a
# *separator*, a layer with no squares whose OWNER is the address of the previous separator.
SQUARES, OWNER, LAYER_WORDS = np.arange(3, dtype=np.uint64)

SOLVED, UNSOLVABLE, OUT_OF_MEMORY, PAUSED = range(4)  # how a call of a search ends

_WORDS_PER_BUCKET = np.uint64(16)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, for Fibonacci hashing


@primitive
def pointer_to(_: Any, words: Any) -> Any:
    """Cast an array to a bare pointer, because numba compiles a pointer's indexing much faster.

    With bounds checks on, return the array itself, so that the checks apply.
    """

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        if config.BOUNDSCHECK:
            return values[0]
        return context.make_array(words)(context, builder, values[0]).data

    return (words if config.BOUNDSCHECK else types.CPointer(words.dtype))(words), emit


@inline
def clear(arena: Pointer) -> None:
    """Lay out an empty hash table after the order, and make the rest of the arena free."""
    address = ORDER
    while arena[address]:
        address += ONE
    arena[BUCKETS] = address + ONE
    end = arena[BUCKETS] + arena[SIZE] // _WORDS_PER_BUCKET
    arena[LOW] = end
    arena[HIGH] = arena[SIZE]
    while address < end:
        arena[address] = EMPTY
        address += ONE


@inline
def words_used(arena: Pointer) -> Word:
    """The words that the search's records take up. `make_puzzles` counts its work in these."""
    if arena[LOW] == EMPTY:
        return EMPTY
    first_layer = arena[BUCKETS] + arena[SIZE] // _WORDS_PER_BUCKET
    return arena[LOW] - first_layer + arena[SIZE] - arena[HIGH]


@inline
def bucket_of(arena: Pointer, collected: Word, progress: Word) -> Word:
    hashed = (collected + progress) * _GOLDEN >> 32
    return arena[BUCKETS] + (hashed * (arena[SIZE] // _WORDS_PER_BUCKET) >> 32)


@inline
def progress_of(arena: Pointer, state: Word) -> Word:
    return arena[state + PROGRESS] if arena[ORDER] else EMPTY


@inline
def find_state(arena: Pointer, collected: Word, progress: Word) -> Word:
    """The address of a state, or 0."""
    state = arena[bucket_of(arena, collected, progress)]
    while state and (
        arena[state + COLLECTED] != collected or progress_of(arena, state) != progress
    ):
        state = arena[state + CHAIN]
    return state
