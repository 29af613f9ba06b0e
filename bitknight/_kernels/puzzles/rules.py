"""The rules of a chess puzzle, in which one piece moves and everything else stands still.

All that can change, besides the mover's square, is one word: `done` holds the goals visited and
the pieces taken so far.
"""

from typing import Any, NamedTuple

from numba import int64

from bitknight._kernels.bitboard import sliders
from bitknight._kernels.bitboard.knight import attacks
from bitknight._kernels.bitboard.sliders import BISHOPS, BLACK, KINGS, KNIGHTS, ROOKS, WHITE
from bitknight._kernels.runtime.bits import EMPTY, FULL
from bitknight._kernels.runtime.jit import OutWords, Word, inline, kernel
from bitknight._kernels.runtime.simd import where

# A puzzle is a row of words: the position's eight masks, and then these.
START, GOALS, MUST_CHECK, CAPTURE, AVOID, PUZZLE_WORDS = range(8, 14)


class Rules(NamedTuple):
    masks: Any
    kind: int  # the mover's column of the masks
    is_white: bool
    avoid: int
    must_check: bool
    empty: Word  # at first, with the mover lifted off
    enemy: Word
    goals: Word
    prizes: Word  # the squares that join `done` once landed on


@inline
def rules_of(puzzle: Any) -> Rules:
    start, kind = puzzle[START], int64(KNIGHTS)
    while not puzzle[kind] & start:
        kind += 1
    is_white = puzzle[WHITE] & start != EMPTY
    enemy = where(is_white, puzzle[BLACK], puzzle[WHITE])
    empty = ~(puzzle[WHITE] | puzzle[BLACK]) | start
    goals = puzzle[GOALS] & ~start
    prizes = goals | where(puzzle[CAPTURE] != EMPTY, enemy & ~puzzle[KINGS], EMPTY)
    avoid, must_check = int64(puzzle[AVOID]), puzzle[MUST_CHECK] != EMPTY
    return Rules(puzzle, kind, is_white, avoid, must_check, empty, enemy, goals, prizes)


@inline
def moves(rules: Rules, done: Word, squares: Word) -> Word:
    """What the mover attacks from `squares`, which is also where it may have come from."""
    if rules.kind == KNIGHTS:
        return attacks(squares)
    if rules.kind == KINGS:
        return sliders.king_moves(squares)
    clear = rules.empty & ~rules.goals | done
    straight = EMPTY if rules.kind == BISHOPS else sliders.rook_moves(squares, clear)
    return straight if rules.kind == ROOKS else straight | sliders.bishop_moves(squares, clear)


@inline
def _usable(rules: Rules, enemy: Word, empty: Word) -> Word:
    danger = sliders.avoided(rules.masks, enemy, empty, rules.is_white, rules.avoid)
    return (rules.empty | rules.prizes & rules.enemy) & ~danger


@inline
def landings(rules: Rules, done: Word) -> Word:
    """Where the mover may land. Taking a piece changes no attack on that piece's own square."""
    return _usable(rules, rules.enemy & ~done, rules.empty | done)


@inline
def finishes(rules: Rules, done: Word) -> Word:
    """The squares on which the puzzle is solved."""
    if rules.must_check:
        return moves(rules, done, rules.masks[KINGS] & rules.enemy)
    return where(rules.goals & ~done == EMPTY, FULL, EMPTY)


@inline
def is_hopeless(rules: Rules, start: Word) -> bool:
    """Whether the goal is out of reach even if what can be taken is gone, and shields as before."""
    usable = _usable(rules, rules.enemy & ~rules.prizes, rules.empty)
    seen, before = start, EMPTY
    while seen != before:
        seen, before = seen | moves(rules, rules.prizes, seen) & usable, seen
    return bool(finishes(rules, rules.prizes & (seen | ~rules.goals)) & seen == EMPTY)


@kernel
def options(puzzle: OutWords, done: Word, square: Word) -> tuple[Word, Word, Word]:
    """The mover's attacks from `square`, where it may land, and the prizes."""
    rules = rules_of(puzzle)
    return moves(rules, done, square), landings(rules, done), rules.prizes
