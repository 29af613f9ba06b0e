"""Why a puzzle has no solution: the first of several causes that can be shown to hold."""

import contextlib

from bitknight._core.knight_kernel import DARK
from bitknight._positions.avoid_kernel import AVOID_NONE, AVOID_PAWNS
from bitknight._positions.sliders_kernel import BISHOPS, BLACK, KINGS, WHITE
from bitknight._puzzles import referee, search
from bitknight._puzzles.arena_kernel import PUZZLE_WORDS
from bitknight._puzzles.encoding import AVOID, CAPTURE, GOALS, MUST_CHECK, START, Encoded, enemy_of
from bitknight._puzzles.notation import NAME_OF
from bitknight._puzzles.referee import piece_on, squares_in
from bitknight._values.errors import LimitError


def cause(puzzle: Encoded) -> str:
    """The cause, as the clause that follows "because" in `Puzzle.explain`."""
    found = _cause_without_search(puzzle) or _cannot_move(puzzle)
    if found:
        return found
    if puzzle[MUST_CHECK]:
        king = next(squares_in(puzzle[KINGS] & enemy_of(puzzle, puzzle[START])))
        return f"it can reach no square from which it attacks {piece_on(puzzle, king)}"
    order = " in that order" if len(puzzle) > PUZZLE_WORDS else ""
    return _goal_out_of_reach(puzzle) or f"no single route reaches them all{order}"


def _cause_without_search(puzzle: Encoded) -> str | None:
    start = puzzle[START]
    enemy = enemy_of(puzzle, start)
    wanted = puzzle[KINGS] & enemy if puzzle[MUST_CHECK] else puzzle[GOALS] & ~start
    if puzzle[MUST_CHECK]:
        if not wanted:
            return f"there is no {'black' if puzzle[WHITE] & start else 'white'} king"
        if puzzle[KINGS] & start and puzzle[AVOID] not in (AVOID_NONE, AVOID_PAWNS):
            return "a king may not stand next to the other king"
    for square in squares_in(wanted & (puzzle[WHITE] | puzzle[BLACK]) & ~enemy):
        return referee.why_closed(puzzle, square)
    is_dark = bool(start & int(DARK))
    other_colour = wanted & (~int(DARK) if is_dark else int(DARK))
    # A bishop must reach every goal, but needs to check only one of several kings.
    is_decisive = other_colour == wanted or not puzzle[MUST_CHECK]
    if puzzle[BISHOPS] & start and other_colour and is_decisive:
        name = NAME_OF[next(squares_in(other_colour))]
        stays, wrong = ("dark", "light") if is_dark else ("light", "dark")
        return f"it stays on {stays} squares, and {name} is {wrong}"
    return None


def _cannot_move(puzzle: Encoded) -> str | None:
    attacked, landings, _ = search.options(puzzle)
    if attacked & landings:
        return None
    example = referee.why_closed(puzzle, next(squares_in(attacked)))
    return f"it has no move at all; for one, {example}"


def _goal_out_of_reach(puzzle: Encoded) -> str | None:
    """Solve for each goal alone, to find one that cannot be reached.

    Other goals may hold the pieces that guard it, so then the lone puzzle allows captures.
    """
    enemy = enemy_of(puzzle, puzzle[START])
    for square in squares_in(puzzle[GOALS] & ~puzzle[START]):
        other_victims = puzzle[GOALS] & enemy & ~square
        if other_victims & puzzle[KINGS]:  # `capture` never allows taking a king
            continue
        alone = list(puzzle[:PUZZLE_WORDS])
        alone[GOALS] = square
        alone[CAPTURE] = puzzle[CAPTURE] or bool(other_victims)
        with contextlib.suppress(LimitError):
            if search.par_of(tuple(alone)) is None:
                return _why_out_of_reach(tuple(alone), square)
    return None


def _why_out_of_reach(puzzle: Encoded, square: int) -> str:
    _, landings, _ = search.options(puzzle)
    if square & landings:
        return f"no allowed moves lead to {NAME_OF[square]}"
    return referee.why_closed(puzzle, square)
