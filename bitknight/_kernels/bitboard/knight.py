"""The knight on 8x8. Each function serves one board in a word, or several boards in lanes."""

import numpy as np

from bitknight._kernels.runtime.bits import EMPTY, FULL, ONE
from bitknight._kernels.runtime.jit import Word, inline, kernel
from bitknight._kernels.runtime.simd import any_of, double_bytes, where

FILE_A = FULL // np.uint64(0xFF)
NOT_A = ~FILE_A
NOT_H = ~(FILE_A << np.uint64(7))
NOT_GH = NOT_H & ~(FILE_A << np.uint64(6))
DARK = np.uint64(sum(1 << bit for bit in range(64) if bit // 8 % 2 == bit % 2))
LIGHT = ~DARK

SETTLED = 128  # by this step every frontier on 64 squares has entered its period


def small_k(k: int) -> int:
    """A k that fits a word and has the same frontier."""
    return k if k < SETTLED else SETTLED + (k & 1)


@inline
def _up_and_down(one_file: Word, two_files: Word) -> Word:
    """The second half of a move: two ranks after one file, and one rank after two."""
    return one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8


@inline
def attacks(knights: Word) -> Word:
    right = double_bytes(knights)
    one_file = right | (knights >> 1) & NOT_H
    two_files = double_bytes(right) | (knights >> 2) & NOT_GH
    return _up_and_down(one_file, two_files)


@inline
def frontier(free: Word, starts: Word, k: Word) -> Word:
    """F(k), two moves at a time from F(0) or F(1).

    A move can be taken back, so F(i) is a subset of F(i + 2) from i = 2 on. A growing subset of 64
    squares must stop, and F(i + 2) == F(i) then holds for every later step of that parity.
    """
    squares = where(k & ONE != EMPTY, attacks(starts) & free, starts)
    pairs = k >> 1
    while any_of(pairs != EMPTY):
        ahead = where(pairs != EMPTY, attacks(attacks(squares) & free) & free, squares)
        pairs = where(ahead == squares, EMPTY, pairs - ONE)
        squares = ahead
    return squares


@inline
def within(free: Word, starts: Word, k: Word) -> Word:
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
    colour are dropped at once. From step 2 on the frontier only grows, so a hit is final.
    """
    squares = where(k & ONE != EMPTY, attacks(starts) & free, starts)
    pairs = k >> 1
    colours = where(squares & DARK != EMPTY, DARK, EMPTY) | where(
        squares & LIGHT != EMPTY, LIGHT, EMPTY
    )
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
    """The first step at which the frontier holds a target, or FULL, which reads as -1."""
    found = where(starts & targets != EMPTY, EMPTY, FULL)
    goal = targets & free & found
    visited = starts
    step = EMPTY
    while any_of(goal != EMPTY):
        grown = visited | attacks(visited) & free
        step += ONE
        found = where(grown & goal != EMPTY, step, found)
        goal = where((grown & goal == EMPTY) & (grown != visited), goal, EMPTY)
        visited = grown
    return found


attacks_of_word = kernel(attacks)
frontier_of_word = kernel(frontier)
within_of_word = kernel(within)
can_reach_of_word = kernel(can_reach)
distance_of_word = kernel(distance)
