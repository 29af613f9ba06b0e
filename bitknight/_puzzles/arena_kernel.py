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
    # What `rules.prepare` works out from it.
    KIND,  # the mover's column of the masks
    ENEMY,
    VACANT,  # the empty squares before the first move, with the mover lifted off
    VICTIMS,  # the enemies that may be taken though they are not goals
    UNORDERED_GOALS,
    # The search. A new one begins with zeros here.
    SIZE,  # of the arena
    BUCKETS,  # where the hash table of states begins
    LOW,  # the free words run from LOW up to HIGH
    HIGH,
    CURSOR,  # the record to work on next
    SEPARATOR,  # the one that follows the layers of the depth in hand
    PAR,
    FIRST_LANDINGS,  # where the mover may land before anything is collected
    FIRST_COUNTED,  # the first counted layer
    NEW_COUNTED,  # the first of those that are being made for the depth in hand
    # The goals in their order, a word each, and then EMPTY. Unordered goals have only the EMPTY.
    ORDER,
) = np.arange(8, 29, dtype=np.uint64)
PUZZLE_WORDS = int(KIND)
HEADER_WORDS = int(ORDER)

# A state: its key, the landings not yet made with it, its latest layer, and the next state of its
# bucket. States are much of a large search, so only those of an ordered puzzle have the last word.
COLLECTED, UNVISITED, LATEST, CHAIN, PROGRESS, STATE_WORDS = np.arange(6, dtype=np.uint64)

# A layer: its squares, and the address of its state. Each depth ends with a *separator*, a layer
# with no squares, whose OWNER is instead the separator before it.
SQUARES, OWNER, LAYER_WORDS = np.arange(3, dtype=np.uint64)

SOLVED, UNSOLVABLE, OUT_OF_MEMORY, PAUSED = range(4)  # how a time slice ends

_WORDS_PER_BUCKET = np.uint64(16)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, for Fibonacci hashing


@primitive
def pointer_to(_: Any, words: Any) -> Any:
    """An array as a bare pointer, which takes subscripts as the array does.

    The helpers here are mostly subscripts, and those of a pointer compile much sooner. With bounds
    checks on, the array is kept, so that they apply.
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
def filled(arena: Pointer) -> Word:
    """The words that records take, which is a measure of the work done."""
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
