"""The knight on 8x8, where a set of squares is one 64-bit word.

    8 | 56 57 .. 63      One file to the right is a shift by 1, and one rank up is a shift by 8.
    : |                  So a few shifts move every knight of a set at once.
    2 |  8  9 .. 15
    1 |  0  1 ..  7      The frontier F(k) is where the knight can stand after exactly k moves:
         a  b ..  h      F(0) = starts, and F(i + 1) = attacks(F(i)) & free.

The frontiers soon alternate between two sets. A move can be taken back, so from i = 2 on, F(i) is a
subset of F(i + 2). A growing set of 64 squares must stop. Each frontier depends only on the one
before, so once F(i + 2) == F(i), that holds for every later i.

Read `where(test, a, b)` as `a if test else b`, and `any_of(test)` as `test`. Written that way, each
function also serves a batch, where a word is a vector of boards. EMPTY, ONE and FULL are the words
0, 1 and all ones; numba would make plain integers signed.
"""

import numpy as np

from bitknight._jit.bits import EMPTY, FULL, ONE
from bitknight._jit.jit import OutWords, Word, Words, inline, kernel
from bitknight._jit.memory import scratch, store_whole
from bitknight._jit.simd import any_of, where

FILE_A = FULL // np.uint64(0xFF)
NOT_A = ~FILE_A
NOT_AB = NOT_A & ~(FILE_A << np.uint64(1))
NOT_H = ~(FILE_A << np.uint64(7))
NOT_GH = NOT_H & ~(FILE_A << np.uint64(6))
DARK = np.uint64(sum(1 << bit for bit in range(64) if bit // 8 % 2 == bit % 2))
LIGHT = ~DARK

MOST_FRONTIERS = 130  # F(2), F(4) and so on can grow 63 times, so F(128) and F(129) alternate


@inline
def attacks(knights: Word) -> Word:
    """One file and two ranks, or two files and one rank. The masks stop a wrap round the edge."""
    one_file = (knights << 1) & NOT_A | (knights >> 1) & NOT_H
    two_files = (knights << 2) & NOT_AB | (knights >> 2) & NOT_GH
    return one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8


# Many questions about one board: a table of its frontiers.


@inline
def write_frontiers(free: Word, starts: Word, table: OutWords, boards: int) -> Word:
    """Write F(0), F(1) and so on into the rows of `table`, until they repeat.

    Returns `settled`, which is even. The last two rows are F(settled) and F(settled + 1).
    `boards` is 1 except in a batch, so read `store_whole(table, i, word)` as `table[i] = word`.
    """
    settled = 0
    even = starts
    while True:
        odd = attacks(even) & free
        store_whole(table, settled * boards, even)
        store_whole(table, (settled + 1) * boards, odd)
        next_even = attacks(odd) & free
        if not any_of(next_even != even):
            return np.uint64(settled)
        even = next_even
        settled += 2


@inline
def row_of(k: Word, settled: Word) -> Word:
    """The row of that table that holds F(k)."""
    return min(k, settled + (k & ONE))


@kernel
def frontier_at_each(free: Word, starts: Word, k: Words, out: OutWords) -> None:
    table = scratch(MOST_FRONTIERS)
    settled = write_frontiers(free, starts, table, 1)
    for query in range(len(k)):
        out[query] = table[row_of(k[query], settled)]


# One question, with no table: `bitboard` and `batch` use these, and the task does not.


@inline
def frontier(free: Word, starts: Word, k: Word) -> Word:
    """F(k), two moves at a time from F(0) or F(1), until it stops changing."""
    squares = where((k & ONE) != EMPTY, attacks(starts) & free, starts)
    pairs = k >> 1
    while any_of(pairs != EMPTY):
        ahead = where(pairs != EMPTY, attacks(attacks(squares) & free) & free, squares)
        pairs = where(ahead == squares, EMPTY, pairs - ONE)
        squares = ahead
    return squares


@inline
def within(free: Word, starts: Word, k: Word) -> Word:
    """F(0) to F(k) together."""
    visited = starts
    while any_of(k != EMPTY):
        grown = where(k != EMPTY, visited | attacks(visited) & free, visited)
        k = where(grown == visited, EMPTY, k - ONE)
        visited = grown
    return visited


@inline
def can_reach(free: Word, starts: Word, targets: Word, k: Word) -> Word:
    """1 if F(k) holds a target, else 0.

    This is `frontier` with two early exits. A pair of moves keeps the colour, so targets of another
    colour are dropped at once. From F(2) on the frontier only grows, so a hit is final.
    """
    squares = where((k & ONE) != EMPTY, attacks(starts) & free, starts)
    pairs = k >> 1
    colours = where(squares & DARK != EMPTY, DARK, EMPTY)
    colours |= where(squares & LIGHT != EMPTY, LIGHT, EMPTY)
    hits = where(pairs == EMPTY, squares & targets, EMPTY)
    goal = where(pairs != EMPTY, targets & free & colours, EMPTY)
    done = EMPTY
    while any_of(goal != EMPTY):
        ahead = attacks(attacks(squares) & free) & free
        hits |= ahead & goal
        done += ONE
        goal = where((hits == EMPTY) & (ahead != squares) & (pairs != done), goal, EMPTY)
        squares = ahead
    return where(hits != EMPTY, ONE, EMPTY)


@inline
def distance(free: Word, starts: Word, targets: Word) -> Word:
    """The least k for which F(k) holds a target, or FULL, which reads as -1."""
    found = where(starts & targets != EMPTY, EMPTY, FULL)
    goal = targets & free & found
    visited = starts
    moves = EMPTY
    while any_of(goal != EMPTY):
        grown = visited | attacks(visited) & free
        moves += ONE
        found = where(grown & goal != EMPTY, moves, found)
        goal = where((grown & goal == EMPTY) & (grown != visited), goal, EMPTY)
        visited = grown
    return found


# What Python calls.
attacks_of_word = kernel(attacks)
frontier_of_word = kernel(frontier)
within_of_word = kernel(within)
can_reach_of_word = kernel(can_reach)
distance_of_word = kernel(distance)
