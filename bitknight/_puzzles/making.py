"""Making puzzles of a chosen par, with one solution and no idle piece."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import SupportsIndex

import numpy as np

from bitknight._positions import tables
from bitknight._positions.position import Position
from bitknight._positions.sliders_kernel import KNIGHTS
from bitknight._puzzles import annealing_kernel
from bitknight._puzzles.arena_kernel import HEADER_WORDS, PUZZLE_WORDS
from bitknight._puzzles.encoding import AVOID, CAPTURE, GOALS, MUST_CHECK, START
from bitknight._puzzles.puzzle import Puzzle
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, count_moves, show
from bitknight._values.public import public
from bitknight._values.square import bit_points

GOAL_KINDS = "stars", "capture_all", "check"  # as `annealing_kernel` numbers them
MOVERS = "knight", "bishop", "rook", "queen", "king"  # in the order of the masks

# Work is counted in the words that searches fill, so a seed repeats a refusal on any machine.
FIRST_WORK = 1 << 19  # the budget of a puzzle's first attempt
ATTEMPT_WORK = 1 << 24  # the largest budget of one attempt, which bounds a wait for Ctrl-C
ARENA_WORDS = 1 << 11  # a draft that needs more is rejected, which keeps every search short
_WORDS_PER_STATE = 64  # a puzzle with stars gets this much arena for each subset of the stars
_CALL_WORK = 1 << 11  # the overhead of one attempt, which the kernel does not count
_FIRST_VICTIMS = 6  # the most pieces in the first draft of "capture_all"


@public
def make_puzzles(
    count: SupportsIndex,
    *,
    par: SupportsIndex,
    goal: str = "stars",
    stars: SupportsIndex = 1,
    piece: str = "knight",
    avoid: str = "attacks",
    seed: SupportsIndex | None = None,
) -> list[Puzzle]:
    """`count` different puzzles for White, each with exactly one solution of `par` moves.

    `goal` is "stars" (to land on `stars` squares), "capture_all" or "check", which allows captures.
    No piece is idle: without any one that the goal does not name, the par changes or a second
    solution appears. Under "hanging" and "exchange", only the solution's last move may take a piece
    that is guarded. The same `seed`, from 0 up, gives the same puzzles, and a larger `count` adds
    to them. If a search of a few seconds finds no new puzzle, it raises `LimitError`.

    >>> (puzzle,) = bk.make_puzzles(1, par=6, goal="check", seed=1)
    >>> puzzle.solve().par, puzzle.solve().count
    (6, 1)
    """
    count = checked_count(count)
    return list(itertools.islice(Maker(par, goal, stars, piece, avoid, seed), count))


def checked_count(count: SupportsIndex) -> int:
    count = checks.integer(count, "count", 0)
    if count > limits.PUZZLES:
        raise LimitError(f"count may be at most {limits.PUZZLES:,}, got {show(count)}")
    return count


class Maker:
    """An endless supply of different puzzles of one kind."""

    def __init__(
        self,
        par: SupportsIndex,
        goal: str,
        stars: SupportsIndex,
        piece: str,
        avoid: str,
        seed: SupportsIndex | None,
    ) -> None:
        self._par = checks.integer(par, "par", 1)
        self._goal = _choice(goal, GOAL_KINDS, "goal")
        self._stars = checks.integer(stars, "stars", 1)
        self._piece = _choice(piece, MOVERS, "piece")
        self._avoid = avoid
        self._draft = np.zeros(HEADER_WORDS + 1, np.uint64)
        self._draft[MUST_CHECK] = self._draft[CAPTURE] = goal == "check"
        self._draft[AVOID] = tables.avoid_code(avoid)
        self._refuse_the_impossible()
        # Mix the kind of puzzle into the seed. Otherwise every par would start with the same stars.
        kind = f"{self._par} {goal} {piece}"
        random = Random(None if seed is None else f"{checks.integer(seed, 'seed', 0):x} {kind}")
        self._counters = np.array([random.getrandbits(64), 0], np.uint64)
        self._made: set[bytes] = set()

    def _refuse_the_impossible(self) -> None:
        if self._par > limits.PUZZLE_PAR:
            raise LimitError(
                f"par may be at most {limits.PUZZLE_PAR}, got {show(self._par)}; ask for less"
            )
        if self._goal == "stars" and self._stars > limits.PUZZLE_STARS:
            raise LimitError(
                f"stars may be at most {limits.PUZZLE_STARS}, got {show(self._stars)}; "
                "ask for fewer stars"
            )
        if self._goal == "stars" and self._stars > self._par:
            raise LimitError(
                f"{self._stars} stars cannot be reached in {count_moves(self._par)}; "
                "ask for fewer stars or a higher par"
            )
        if (self._piece, self._goal) == ("king", "check") and self._avoid not in ("none", "pawns"):
            raise LimitError(
                "a king that gives check is attacked by the other king; "
                "ask for another piece or goal, or set avoid to 'pawns' or 'none'"
            )

    def __iter__(self) -> Iterator[Puzzle]:
        while True:
            self._make_draft()
            yield self._puzzle()

    def _make_draft(self) -> None:
        """Restart the annealing until it makes a new puzzle, and double its budget each time."""
        work = 0
        while work < limits.PUZZLE_WORK:
            is_made = self._attempt(min(FIRST_WORK + work, ATTEMPT_WORK))
            if is_made and (key := self._draft[:PUZZLE_WORDS].tobytes()) not in self._made:
                self._made.add(key)
                return
            work += int(self._counters[annealing_kernel.WORK]) + _CALL_WORK
        raise LimitError(self._advice())

    def _attempt(self, max_work: int) -> bool:
        """Anneal once. Until the budget is at its largest, use one chess set and a small arena."""
        is_short = max_work < ATTEMPT_WORK
        has_stars = self._goal == "stars"
        words = max(ARENA_WORDS, _WORDS_PER_STATE << self._stars if has_stars else 0)
        request = annealing_kernel.Request(
            par=self._par,
            goal=GOAL_KINDS.index(self._goal),
            first_goals=self._stars if has_stars else min(self._par // 2 + 1, _FIRST_VICTIMS),
            mover=KNIGHTS + MOVERS.index(self._piece),
            chess_sets=1 if is_short else 3,
            max_work=max_work,
            arena_words=words if is_short else 4 * words,
        )
        arena = np.empty(request.arena_words, np.uint64)
        return annealing_kernel.make(self._draft, self._counters, request, arena)

    def _puzzle(self) -> Puzzle:
        words = self._draft.tolist()
        goal = list(bit_points(words[GOALS])) if self._goal == "stars" else self._goal
        position = Position._of(words[:START])
        square = words[START].bit_length() - 1
        return Puzzle(position, square, goal, avoid=self._avoid, capture=self._goal == "check")

    def _advice(self) -> str:
        kind = f"of par {self._par} for a {self._piece}"
        if self._made:
            found = f"only {len(self._made):,} different puzzles {kind}"
            return f"the search found {found} within its limit; ask for fewer, or for another par"
        if self._goal != "stars":
            other = "another piece or goal"
        else:
            other = "more stars" if self._stars * 2 < self._par else "fewer stars"
        return (
            f"the search found no puzzle {kind} within its limit; "
            f"ask for a lower par, or for {other}"
        )


def _choice(value: str, choices: tuple[str, ...], name: str) -> str:
    checks.instance(value, str, name)
    if value not in choices:
        listed = ", ".join(map(repr, choices[:-1]))
        raise ValueError(f"{name} must be {listed} or {choices[-1]!r}, got {show(value)}")
    return value
