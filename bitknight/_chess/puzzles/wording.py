"""A puzzle's task, its rules and the verdict on a move, in words for a pupil."""

from bitknight._chess.puzzles.encoding import AVOID, CAPTURE, GOALS, START, Encoded, enemy_of
from bitknight._chess.puzzles.notation import NAME_OF
from bitknight._chess.puzzles.referee import mover_of
from bitknight._kernels.bitboard import sliders
from bitknight._kernels.bitboard.sliders import BLACK, KINGS, KNIGHTS, WHITE
from bitknight._kernels.puzzles.arena import PUZZLE_WORDS
from bitknight._values.errors import count_moves

_AVOID_RULES = {
    "pawns": "Never land on a square that a {enemy} pawn attacks.",
    "attacks": "Never land on a square that a {enemy} piece attacks.",
    "hanging": "Never land where a cheaper {enemy} piece attacks you, or where you are attacked "
    "and not defended.",
}


def task(puzzle: Encoded, named_goal: str | None, par: int | None) -> str:
    """One sentence. `named_goal` is None if the goal is squares."""
    mover = _mover(puzzle)
    enemy = enemy_of(puzzle, puzzle[START])
    moves = f" in {count_moves(par)}" if par else ""
    goals = len(puzzle) - PUZZLE_WORDS or (puzzle[GOALS] & ~puzzle[START]).bit_count()
    if named_goal == "check":
        return f"Give check with the {mover}{moves}."
    if named_goal == "capture_all":
        victims = f"{'the' if goals == 1 else 'every'} {_enemy_colour(puzzle)} piece"
        spared = " but the king" if enemy & puzzle[KINGS] else ""
        return f"Take {victims}{spared} with the {mover}{moves}."
    noun = "marked square" if puzzle[GOALS] & enemy else "star"
    if goals == 1:
        return f"Bring the {mover} to the {noun}{moves}."
    order = ", in order," if len(puzzle) > PUZZLE_WORDS else ""
    every = "both" if goals == 2 else f"all {goals}"
    return f"Land on {every} {noun}s{order} with the {mover}{moves}."


def rules(puzzle: Encoded, named_goal: str | None) -> list[str]:
    """A sentence each. Those about the enemy are left out if there is none."""
    start = puzzle[START]
    colour = _enemy_colour(puzzle)
    enemy = enemy_of(puzzle, start)
    sentences = ["No other piece moves."]
    avoid = sliders.AVOID[puzzle[AVOID]]
    if avoid == "hanging" and puzzle[KINGS] & start:
        avoid = "attacks"
    if enemy and avoid != "none":
        sentences.append(_AVOID_RULES[avoid].format(enemy=colour))
    if enemy and named_goal != "capture_all":
        if puzzle[CAPTURE]:
            sentences.append(f"You may take any {colour} piece but the king.")
        elif puzzle[GOALS] & enemy:
            sentences.append("You may take only a piece that stands on a marked square.")
        else:
            sentences.append("You may not take any piece.")
    has_stars = named_goal is None and (puzzle[GOALS] & ~start).bit_count() > 1
    if has_stars and not start & (puzzle[KNIGHTS] | puzzle[KINGS]):
        star = "the next star" if len(puzzle) > PUZZLE_WORDS else "a star"
        sentences.append(f"You may not jump over {star}.")
    return sentences


def judged(move: str, par: int | None, par_after: int | None) -> tuple[str, str]:
    """The verdict on an allowed move, and the reason. A par is None where there is no solution."""
    if par is None or par_after is None:
        return "lost", f"after {move} there is no way left to finish"
    if par_after >= par:
        cost = f"{par_after + 1} moves from here, not {par}"
        return "slower", f"{move} is allowed, but that way takes {cost}"
    if par_after > 0:
        return "best", f"{move} is right, with {count_moves(par_after)} to go"
    return "best", f"{move} solves the puzzle"


def _mover(puzzle: Encoded) -> str:
    """By its colour, or by its square if it has a twin."""
    start = puzzle[START]
    side = WHITE if puzzle[WHITE] & start else BLACK
    kind = next(mask for mask in puzzle[KNIGHTS : KINGS + 1] if mask & start)
    if puzzle[side] & kind == start:
        return f"{sliders.COLUMNS[side]} {mover_of(puzzle)}"
    return f"{mover_of(puzzle)} on {NAME_OF[start]}"


def _enemy_colour(puzzle: Encoded) -> str:
    return "black" if puzzle[WHITE] & puzzle[START] else "white"
