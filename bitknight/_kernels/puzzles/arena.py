"""The one array of words in which a puzzle is searched. A record's address is its index.

    | puzzle | state | buckets | fronts, then stages ->      <- counts, after sets |

A *set* stands for one value of `done`, and is found through the buckets of a hash table. A *front*
holds the squares that are first reached with one set after some number of moves.
"""

import numpy as np
from numba import int64, uint64

from bitknight._kernels.puzzles.rules import PUZZLE_WORDS
from bitknight._kernels.runtime.jit import OutWords, Word, inline

# The state. CURSOR is the record to work on next, and the free words run from END up to TOP.
# GAP closes the fronts of the move in hand, and the stages made from them begin at NEW_STAGES.
CURSOR, END, TOP, GAP, PAR, HINTS = range(PUZZLE_WORDS, PUZZLE_WORDS + 6)
FIRST_STAGE, NEW_STAGES, BUCKETS = range(HINTS + 1, HINTS + 4)
# A set: its word, the landings not yet made, its latest front, and the next set of its bucket.
DONE, UNSEEN, LATEST, CHAIN, SET_WORDS = range(5)
# A front. A *gap* follows the fronts of each move; it has no squares, and names the gap before it.
SQUARES, OWNER, FRONT_WORDS = range(3)

SOLVED, UNSOLVABLE, CRAMPED, PAUSED = range(4)  # how a spell of work ends
WORK = 1 << 15  # records in one spell

_WORDS_A_BUCKET = 16
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, for Fibonacci hashing


@inline
def number(memory: OutWords, at: int) -> int:
    return int64(memory[uint64(at)])  # type: ignore[no-any-return]


@inline
def clear(memory: OutWords) -> None:
    memory[END], memory[TOP] = BUCKETS + memory.size // _WORDS_A_BUCKET, memory.size
    for at in range(BUCKETS, number(memory, END)):
        memory[uint64(at)] = 0


@inline
def room(memory: OutWords) -> int:
    return number(memory, TOP) - number(memory, END)


@inline
def from_below(memory: OutWords, words: int) -> int:
    at = number(memory, END)
    memory[END] = at + words
    return at


@inline
def from_above(memory: OutWords, words: int) -> int:
    at = number(memory, TOP) - words
    memory[TOP] = at
    return at


@inline
def bucket(memory: OutWords, done: Word) -> int:
    share = (done * _GOLDEN >> 32) * uint64(memory.size // _WORDS_A_BUCKET) >> 32
    return BUCKETS + int64(share)  # type: ignore[no-any-return]


@inline
def find(memory: OutWords, done: Word) -> int:
    """The address of a set, or 0."""
    at = number(memory, bucket(memory, done))
    while at and memory[uint64(at + DONE)] != done:
        at = number(memory, at + CHAIN)
    return at
