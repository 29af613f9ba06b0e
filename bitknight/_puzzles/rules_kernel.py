"""The rules of a chess puzzle, in which one piece moves and everything else stands still.

`puzzle` points to an arena, of which the rules read only the header and the order. The arguments
`collected` and `progress` together are a state; see `arena_kernel`.
"""

from numba import int64, uint64

from bitknight._core.knight_kernel import attacks
from bitknight._jit.bits import EMPTY, FULL, ONE
from bitknight._jit.jit import OutWords, Word, inline, kernel, subroutine
from bitknight._positions import avoid_kernel, sliders_kernel
from bitknight._positions.avoid_kernel import AVOID_EXCHANGE, AVOID_NONE, AVOID_PAWNS
from bitknight._positions.sliders_kernel import BISHOPS, BLACK, KINGS, KNIGHTS, ROOKS, WHITE
from bitknight._puzzles.arena_kernel import (
    AVOID,
    CAPTURE,
    ENEMY,
    GOALS,
    KIND,
    MUST_CHECK,
    ORDER,
    START,
    UNORDERED_GOALS,
    VACANT,
    VICTIMS,
    Pointer,
    pointer_to,
)


@inline
def prepare(puzzle: Pointer) -> None:
    """Fill in the words of the header that follow from the puzzle. The other rules read them."""
    start = puzzle[START]
    kind = uint64(KNIGHTS)
    while not puzzle[kind] & start:
        kind += ONE
    puzzle[KIND] = kind
    puzzle[ENEMY] = puzzle[BLACK] if puzzle[WHITE] & start else puzzle[WHITE]
    puzzle[VACANT] = ~(puzzle[WHITE] | puzzle[BLACK]) | start
    puzzle[VICTIMS] = puzzle[ENEMY] & ~puzzle[KINGS] if puzzle[CAPTURE] else EMPTY
    puzzle[UNORDERED_GOALS] = EMPTY if puzzle[ORDER] else puzzle[GOALS] & ~start


@inline
def goals_left(puzzle: Pointer, collected: Word, progress: Word) -> Word:
    """The squares that are goals now. Of ordered goals, that is only the next."""
    return puzzle[UNORDERED_GOALS] & ~collected | puzzle[ORDER + progress]


@inline
def collectable(puzzle: Pointer) -> Word:
    """The squares that join `collected` once they are landed on."""
    return puzzle[UNORDERED_GOALS] | puzzle[ENEMY]


@inline
def _slides(puzzle: Pointer, passable: Word, squares: Word) -> Word:
    kind = int64(puzzle[KIND])
    straight = EMPTY if kind == BISHOPS else sliders_kernel.rook_moves(squares, passable)
    return straight if kind == ROOKS else straight | sliders_kernel.bishop_moves(squares, passable)


@inline
def moves(puzzle: Pointer, collected: Word, progress: Word, squares: Word) -> Word:
    """What the mover attacks from `squares`. Moves reverse, so these are its predecessors too."""
    kind = int64(puzzle[KIND])
    if kind == KNIGHTS:
        return attacks(squares)
    if kind == KINGS:
        return sliders_kernel.king_moves(squares)
    passable = (puzzle[VACANT] | collected) & ~goals_left(puzzle, collected, progress)
    return _slides(puzzle, passable, squares)


@subroutine
def avoided(puzzle: Pointer, enemy: Word, empty: Word, avoid: int, ends: Word) -> Word:
    is_white = puzzle[WHITE] & puzzle[START] != EMPTY
    return avoid_kernel.avoided(puzzle, enemy, empty, is_white, avoid, int64(puzzle[KIND]), ends)


@inline
def trades(puzzle: Pointer) -> Word:
    """The only squares that may be open to a capture, and closed once their piece is gone."""
    return avoid_kernel.trades(puzzle, puzzle[ENEMY], int64(puzzle[AVOID]), int64(puzzle[KIND]))


@inline
def _last_landings(puzzle: Pointer, collected: Word, progress: Word) -> Word:
    """The squares on which the next move would solve the puzzle."""
    if puzzle[MUST_CHECK]:
        return finishes(puzzle, collected, progress)
    goals = goals_left(puzzle, collected, progress)
    has_later_goal = puzzle[ORDER + progress] and puzzle[ORDER + progress + ONE]
    return EMPTY if has_later_goal or goals & goals - ONE else goals


@inline
def landings(puzzle: Pointer, collected: Word, progress: Word) -> Word:
    """Where the mover may land. Taking a piece changes no attack on that piece's own square."""
    empty = puzzle[VACANT] | collected
    takeable = puzzle[VICTIMS] | puzzle[ENEMY] & goals_left(puzzle, collected, progress)
    if puzzle[AVOID] == AVOID_NONE:
        return empty | takeable
    ends = _last_landings(puzzle, collected, progress) if puzzle[AVOID] == AVOID_EXCHANGE else EMPTY
    closed = avoided(puzzle, puzzle[ENEMY] & ~collected, empty, int64(puzzle[AVOID]), ends)
    return (empty | takeable) & ~closed


@inline
def finishes(puzzle: Pointer, collected: Word, progress: Word) -> Word:
    """The squares on which the puzzle is solved."""
    if puzzle[MUST_CHECK]:
        return moves(puzzle, collected, progress, puzzle[KINGS] & puzzle[ENEMY])
    return EMPTY if goals_left(puzzle, collected, progress) else FULL


@subroutine
def is_hopeless(puzzle: Pointer) -> bool:
    """Whether one flood under relaxed rules proves that the goal is out of reach.

    The relaxed rules allow every move of every state. A piece that may be taken attacks nothing and
    does not block the mover, but still blocks the other enemies' lines. A capture can open a
    friend's line of defence, so where defenders count, only the attacks of pawns close a square.
    """
    takeable = puzzle[VICTIMS] | puzzle[ENEMY] & puzzle[GOALS]
    avoid = int64(puzzle[AVOID])
    avoid = AVOID_PAWNS if avoid_kernel.weighs_material(avoid) else avoid
    closed = avoided(puzzle, puzzle[ENEMY] & ~takeable, puzzle[VACANT], avoid, EMPTY)
    usable = (puzzle[VACANT] | takeable) & (~closed | trades(puzzle))
    everything = takeable | puzzle[UNORDERED_GOALS]
    attacked = EMPTY
    visited = EMPTY
    frontier = puzzle[START]
    while frontier:
        visited |= frontier
        attacked |= moves(puzzle, everything, EMPTY, frontier)
        frontier = attacked & usable & ~visited
    if puzzle[MUST_CHECK]:
        return bool(attacked & puzzle[KINGS] & puzzle[ENEMY] == EMPTY)
    return bool(puzzle[GOALS] & ~visited != EMPTY)


@kernel
def options(header: OutWords) -> tuple[Word, Word, bool]:
    """What the mover attacks, every square that the rules leave open, and whether it is done."""
    puzzle = pointer_to(header)
    prepare(puzzle)
    start = puzzle[START]
    is_solved = finishes(puzzle, EMPTY, EMPTY) & start != EMPTY
    return moves(puzzle, EMPTY, EMPTY, start), landings(puzzle, EMPTY, EMPTY), is_solved
