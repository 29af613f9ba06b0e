"""A puzzle's task, its rules and the verdict on a move, in words for a pupil."""

from bitknight._positions import avoid_kernel, sliders_kernel
from bitknight._positions.sliders_kernel import BLACK, KINGS, KNIGHTS, WHITE
from bitknight._puzzles.arena_kernel import PUZZLE_WORDS
from bitknight._puzzles.encoding import AVOID, CAPTURE, GOALS, START, Encoded, enemy_of
from bitknight._puzzles.notation import NAME_OF
from bitknight._puzzles.referee import mover_of
from bitknight._values.errors import count_moves

_WORTH = "A pawn is worth 1, a knight or bishop 3, a rook 5 and a queen 9."


def task(puzzle: Encoded, named_goal: str | None, par: int | None) -> str:
    """The task as one sentence. `named_goal` is None if the goal is squares."""
    mover = _mover(puzzle)
    enemy = enemy_of(puzzle, puzzle[START])
    moves = f" in {count_moves(par)}" if par else ""
    goals = len(puzzle) - PUZZLE_WORDS or (puzzle[GOALS] & ~puzzle[START]).bit_count()
    if named_goal == "check":
        return f"Give check with the {mover}{moves}."
    if named_goal == "capture_all":
        spared = " but the king" if enemy & puzzle[KINGS] else ""
        victims = f"{'the' if goals == 1 and not spared else 'every'} {_enemy_colour(puzzle)} piece"
        return f"Take {victims}{spared} with the {mover}{moves}."
    noun = _goal_noun(puzzle)
    if goals == 1:
        return f"Bring the {mover} to the {noun}{moves}."
    if _has_order(puzzle):
        *earlier, last = (NAME_OF[square] for square in puzzle[PUZZLE_WORDS:])
        return f"Land on {', '.join(earlier)} and {last}, in that order, with the {mover}{moves}."
    every = "both" if goals == 2 else f"all {goals}"
    return f"Land on {every} {noun}s with the {mover}{moves}."


def rules(puzzle: Encoded, named_goal: str | None) -> list[str]:
    """The rules that can apply in this puzzle, a sentence each.

    They are printed on worksheets too, where a visited star or a taken piece stays in the picture.
    """
    enemy = enemy_of(puzzle, puzzle[START])
    may_take = bool(enemy & (puzzle[GOALS] | (~puzzle[KINGS] if puzzle[CAPTURE] else 0)))
    sentences = ["No other piece moves."]
    if enemy:
        sentences += _landing_rules(puzzle, may_take)
    if enemy and named_goal != "capture_all":
        sentences.append(_taking_rule(puzzle))
    if may_take:
        sentences.append("A piece that you take is gone.")
    if named_goal is None:
        sentences += _goal_rules(puzzle)
    return sentences


def _landing_rules(puzzle: Encoded, may_take: bool) -> list[str]:
    colour = _enemy_colour(puzzle)
    avoid = avoid_kernel.AVOID[puzzle[AVOID]]
    if avoid == "none":
        return []
    if avoid == "pawns":
        return [f"Never land on a square that a {colour} pawn attacks."]
    if avoid == "attacks" or puzzle[KINGS] & puzzle[START]:
        return [f"Never land on a square that a {colour} piece attacks."]
    if avoid == "exchange":
        return [
            f"Never land where {colour.title()} would win points if both sides took there in turn, "
            "each with its cheapest piece, and each free to stop.",
            *["You may trade your piece only on your last move."] * may_take,
            _WORTH,
            *["A king is worth more than all the rest."] * bool(puzzle[KINGS]),
        ]
    trade = ", unless you take a piece there that is worth at least as much as yours"
    hanging = f"a cheaper {colour} piece attacks you, or where you are attacked and not defended"
    return [f"Never land where {hanging}{trade if may_take else ''}.", _WORTH]


def _taking_rule(puzzle: Encoded) -> str:
    marked = enemy_of(puzzle, puzzle[START]) & puzzle[GOALS]
    when = ", in its turn" if _has_order(puzzle) else ""
    if not puzzle[CAPTURE]:
        only = f"You may take only a piece that stands on a marked square{when}."
        return only if marked else "You may not take any piece."
    anything = f"You may take any {_enemy_colour(puzzle)} piece"
    if marked & puzzle[KINGS]:
        return f"{anything}, but a king only on a marked square{when}."
    return f"{anything} but the king."


def _goal_rules(puzzle: Encoded) -> list[str]:
    noun = _goal_noun(puzzle)
    if _has_order(puzzle):
        sentences = [f"A {noun} counts only in its turn."]
        obstacle = f"the {noun} whose turn it is"
    else:
        sentences = []
        obstacle = f"a {noun} until you have landed on it"
    if puzzle[GOALS] and not puzzle[START] & (puzzle[KNIGHTS] | puzzle[KINGS]):
        sentences.append(f"You may not jump over {obstacle}.")
    return sentences


def _has_order(puzzle: Encoded) -> bool:
    return len(puzzle) > PUZZLE_WORDS + 1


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
    """Name the mover by its colour, or by its square if its side has another such piece."""
    start = puzzle[START]
    side = WHITE if puzzle[WHITE] & start else BLACK
    kind = next(mask for mask in puzzle[KNIGHTS : KINGS + 1] if mask & start)
    if puzzle[side] & kind == start:
        return f"{sliders_kernel.COLUMNS[side]} {mover_of(puzzle)}"
    return f"{mover_of(puzzle)} on {NAME_OF[start]}"


def _goal_noun(puzzle: Encoded) -> str:
    """What to call a goal. A goal under a piece is drawn as a disc, so it is no "star"."""
    return "marked square" if puzzle[GOALS] & enemy_of(puzzle, puzzle[START]) else "star"


def _enemy_colour(puzzle: Encoded) -> str:
    return "black" if puzzle[WHITE] & puzzle[START] else "white"
