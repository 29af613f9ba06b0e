"""Making a puzzle by simulated annealing: change one piece at a time, and solve after each change.

The *draft* is the puzzle as it stands, in an array laid out as an arena's header. White moves.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import float64, int64

from bitknight._jit.bits import EMPTY, FULL, ONE, count_bits, random_below
from bitknight._jit.jit import OutWords, Word, inline, kernel, subroutine
from bitknight._jit.memory import scratch
from bitknight._positions.avoid_kernel import AVOID_ATTACKS, weighs_material
from bitknight._positions.sliders_kernel import (
    BISHOPS,
    BLACK,
    KINGS,
    KNIGHTS,
    PAWNS,
    QUEENS,
    ROOKS,
    WHITE,
)
from bitknight._puzzles import backward_kernel, forward_kernel, rules_kernel
from bitknight._puzzles.arena_kernel import (
    AVOID,
    ENEMY,
    FIRST_COUNTED,
    GOALS,
    HEADER_WORDS,
    LOW,
    PAR,
    PUZZLE_WORDS,
    SIZE,
    SOLVED,
    START,
    UNSOLVABLE,
    VACANT,
    Pointer,
    pointer_to,
    words_used,
)
from bitknight._puzzles.backward_kernel import COUNTED_WORDS, ITS_COLLECTED, ONWARD, USED

STARS, CAPTURE_ALL, CHECK = range(3)  # the kinds of goal
WORK = 1  # `counters[WORK]` is the work done so far; `counters[0]` is the random generator's state

# A draft's energy is its distance from the par, plus at most one of two penalties.
NOT_UNIQUE = 0.7
IGNORES_RECAPTURE = 0.5
TEMPERATURE = 0.4
INFINITY = 1e9  # the energy of a draft with no solution
_UNKNOWN = 2e9  # the energy of a draft whose search does not fit the arena

_CHANGE_WORK = np.uint64(50)  # the work of a change, besides the words that its search fills
_UNSLICED = 1 << 62  # a time slice with no end, which is safe because the arena is small
_PAWN_SQUARES = np.uint64(0x00FF_FFFF_FFFF_FF00)  # ranks 2 to 7
# One side's chessmen but the king. A new black piece is drawn from these.
_ARMY = np.array([PAWNS] * 8 + [KNIGHTS, BISHOPS, ROOKS] * 2 + [QUEENS], np.int64)
_IN_A_SET = np.bincount(_ARMY)
# If the goal allows captures, the draw skips this many of the pawns. Each piece that may be taken
# can double the search, and a pawn closes too few squares to be worth that.
_PAWNS_LEFT_OUT = 6


class Request(NamedTuple):
    par: int
    goal: int
    first_goals: int  # how many stars, or for CAPTURE_ALL pieces, the first draft tries to place
    mover: int  # its kind of piece, from KNIGHTS to KINGS
    chess_sets: int  # the number of chess sets that the pieces may come from
    max_work: int
    arena_words: int


@subroutine
def _any_of(counters: Pointer, squares: Word) -> Word:
    """One of the squares at random, or EMPTY if there are none."""
    for _ in range(random_below(counters, count_bits(squares))):
        squares &= squares - ONE
    return squares & ~(squares - ONE)


@inline
def _unused(draft: Pointer) -> Word:
    return ~(draft[WHITE] | draft[BLACK] | draft[GOALS])


@subroutine
def _move(draft: Pointer, origin: Word, landing: Word) -> None:
    """Move whatever is on `origin`, be it a piece or a star. A landing of EMPTY takes it away."""
    for word in range(int64(GOALS) + 1):
        if draft[word] & origin:
            draft[word] ^= origin | landing


@subroutine
def _add_piece(draft: Pointer, counters: Pointer, request: Request, squares: Word) -> None:
    """Add a random piece on one of `squares`. White gets only pawns, so the mover stands out."""
    side = WHITE if random_below(counters, 4) == 0 else BLACK
    first = 0 if request.goal == STARS else _PAWNS_LEFT_OUT
    kind = PAWNS if side == WHITE else _ARMY[first + random_below(counters, _ARMY.size - first)]
    if count_bits(draft[side] & draft[kind]) < _IN_A_SET[kind] * request.chess_sets:
        square = _any_of(counters, squares & (_PAWN_SQUARES if kind == PAWNS else FULL))
        draft[side] |= square
        draft[kind] |= square


@inline
def _extras(draft: Pointer) -> Word:
    """The pieces other than the mover and the king."""
    return (draft[WHITE] | draft[BLACK]) & ~draft[START] & ~draft[KINGS]


@inline
def _begin(draft: Pointer, counters: Pointer, request: Request) -> None:
    """Scatter the mover, and what the goal needs, over an empty board."""
    for word in range(int64(GOALS) + 1):
        draft[word] = EMPTY
    start = _any_of(counters, FULL)
    draft[START] = draft[WHITE] = draft[request.mover] = start
    if request.goal == CHECK:
        draft[BLACK] = _any_of(counters, ~start)
        draft[KINGS] |= draft[BLACK]
    elif request.goal == STARS:
        for _ in range(request.first_goals):
            draft[GOALS] |= _any_of(counters, _unused(draft))
    else:
        for _ in range(request.first_goals):
            _add_piece(draft, counters, request, _unused(draft))


@inline
def _change(draft: Pointer, counters: Pointer, request: Request) -> None:
    """Move a piece or a star, or else add a piece, take one away, or put another in its place."""
    choice = random_below(counters, 8)
    if choice < 4:
        origin = _any_of(counters, ~_unused(draft))
        landing = _any_of(
            counters, _unused(draft) & (_PAWN_SQUARES if draft[PAWNS] & origin else FULL)
        )
        if landing:
            _move(draft, origin, landing)
    elif choice < 6:
        _add_piece(draft, counters, request, _unused(draft))
    else:
        square = _any_of(counters, _extras(draft))
        _move(draft, square, EMPTY)
        if choice == 7:
            _add_piece(draft, counters, request, square)


@inline
def _ignores_recapture(arena: Pointer) -> bool:
    """Whether the one solution plays on from a capture that the enemy could answer by recapturing.

    That counts only under the rules that are meant to teach safe play.
    """
    if not weighs_material(int64(arena[AVOID])):
        return False
    for layer in range(arena[FIRST_COUNTED], arena[LOW], COUNTED_WORDS):
        taken = arena[layer + USED] & arena[ENEMY]
        if taken and arena[layer + ONWARD]:
            collected = arena[layer + ITS_COLLECTED]
            enemy = arena[ENEMY] & ~collected
            empty = arena[VACANT] | collected
            if taken & rules_kernel.avoided(arena, enemy, empty, int64(AVOID_ATTACKS), EMPTY):
                return True
    return False


@subroutine
def _energy(
    draft: Pointer, counters: Pointer, request: Request, arena: Pointer, ceiling: float
) -> float:
    """Solve the draft for its energy. Skip the count if the par alone puts it above `ceiling`."""
    for word in range(HEADER_WORDS + 1):
        arena[word] = draft[word] if word < PUZZLE_WORDS else EMPTY
    arena[SIZE] = request.arena_words
    if request.goal == CAPTURE_ALL:
        arena[GOALS] = draft[BLACK]
    status = forward_kernel.bfs(arena, _UNSLICED)
    counters[WORK] += words_used(arena)
    if status != SOLVED:
        return INFINITY if status == UNSOLVABLE else _UNKNOWN
    distance: float = float64(abs(int64(arena[PAR]) - request.par))
    if distance > ceiling:
        return distance
    if backward_kernel.count_solutions(arena, _UNSLICED) != SOLVED:
        return _UNKNOWN
    if not backward_kernel.is_unique(arena):
        return distance + NOT_UNIQUE
    return distance + IGNORES_RECAPTURE if _ignores_recapture(arena) else distance


@subroutine
def _start_is_open(draft: Pointer) -> bool:
    """Whether `avoid` allows the mover's own square."""
    rules_kernel.prepare(draft)
    return bool(rules_kernel.landings(draft, EMPTY, EMPTY) & draft[START] != EMPTY)


@subroutine
def _copy(source: Pointer, target: Pointer) -> None:
    for word in range(PUZZLE_WORDS):
        target[word] = source[word]


@inline
def _anneal(draft: Pointer, counters: Pointer, request: Request, arena: Pointer) -> bool:
    """Change the draft until its energy is 0. Returns False if the work runs out first."""
    accepted = pointer_to(scratch(PUZZLE_WORDS))
    energy = INFINITY
    while counters[WORK] < request.max_work:
        if energy == INFINITY:
            _begin(draft, counters, request)
            ceiling = INFINITY - 1
        else:
            _change(draft, counters, request)
            # The Metropolis rule, as the highest energy to accept. That lets `_energy` stop early.
            ceiling = energy - TEMPERATURE * math.log(
                (random_below(counters, 1 << 30) + 1) / (1 << 30)
            )
        counters[WORK] += _CHANGE_WORK
        is_open = _start_is_open(draft)
        proposed = _energy(draft, counters, request, arena, ceiling) if is_open else INFINITY
        if proposed <= ceiling:
            if proposed == 0:
                return True
            energy = proposed
            _copy(draft, accepted)
        elif energy != INFINITY:
            _copy(accepted, draft)
    return False


@inline
def _drop_idle(draft: Pointer, counters: Pointer, request: Request, arena: Pointer) -> bool:
    """Take away each piece that the puzzle can do without. Returns False if that spoils it."""
    before = pointer_to(scratch(PUZZLE_WORDS))
    named_by_goal = draft[BLACK] if request.goal == CAPTURE_ALL else EMPTY
    tried = named_by_goal
    while _extras(draft) & ~tried:
        square = _any_of(counters, _extras(draft) & ~tried)
        _copy(draft, before)
        _move(draft, square, EMPTY)
        energy = _energy(draft, counters, request, arena, 0.0)
        if energy in (_UNKNOWN, IGNORES_RECAPTURE):
            return False
        if energy == 0:
            tried = named_by_goal  # try all again, since another piece may be idle now
        else:
            _copy(before, draft)
            tried |= square
    return _start_is_open(draft)


@kernel
def make(header: OutWords, words: OutWords, request: Request, memory: OutWords) -> bool:
    """Anneal once from a random start. `header` holds the rules, and receives the puzzle."""
    draft = pointer_to(header)
    counters = pointer_to(words)
    arena = pointer_to(memory)
    counters[WORK] = EMPTY
    return _anneal(draft, counters, request, arena) and _drop_idle(draft, counters, request, arena)
