"""A puzzle as the words that the kernels read: checking what is asked, and writing it down."""

import itertools
import struct
from typing import Any, TypeAlias

import numpy as np

from bitknight._positions import tables
from bitknight._positions.sliders_kernel import BLACK, KINGS, PAWNS, WHITE
from bitknight._puzzles import arena_kernel
from bitknight._puzzles.arena_kernel import HEADER_WORDS, PUZZLE_WORDS
from bitknight._values import checks
from bitknight._values.errors import show
from bitknight._values.square import BITS, Square, SquareLike, locate, locate_all, refuse_unordered

# The first PUZZLE_WORDS of an arena, then any ordered goals. Pickles of Solutions hold it.
Encoded: TypeAlias = tuple[int, ...]

START, GOALS, MUST_CHECK, CAPTURE, AVOID = map(
    int,
    (
        arena_kernel.START,
        arena_kernel.GOALS,
        arena_kernel.MUST_CHECK,
        arena_kernel.CAPTURE,
        arena_kernel.AVOID,
    ),
)
NAMED_GOALS = "capture_all", "check"

_write_header = struct.Struct(f"{PUZZLE_WORDS}Q{8 * (HEADER_WORDS + 1 - PUZZLE_WORDS)}x").pack_into


def encode(
    masks: tuple[int, ...], square: SquareLike, goal: Any, avoid: str, capture: bool, ordered: bool
) -> Encoded:
    start = _start(masks, square)
    is_named = isinstance(goal, str) and goal in NAMED_GOALS
    order: tuple[int, ...] = ()
    if ordered is not False and checks.flag(ordered, "ordered"):
        if is_named:
            raise ValueError(f"ordered=True needs a list of squares as the goal, got {goal!r}")
        order = tuple(_order(start, goal))
        goals = sum(set(order))
    elif is_named:
        goals = 0 if goal == "check" else enemy_of(masks, start) & ~masks[KINGS]
    else:
        _require_squares(goal)
        goals = tables.mask_of_squares(goal, "goal")
    must_check = is_named and goal == "check"
    if type(capture) is not bool:
        capture = checks.flag(capture, "capture")
    question = start, goals, must_check, capture, tables.avoid_code(avoid)
    return masks + question + order


def enemy_of(masks: tuple[int, ...], start: int) -> int:
    return masks[BLACK if masks[WHITE] & start else WHITE]


def after(puzzle: Encoded, landing: int) -> Encoded:
    """The puzzle that is left once the mover has gone to `landing`."""
    order = puzzle[PUZZLE_WORDS:]
    if order:
        order = order[1:] if order[0] == landing else order
        goals = sum(set(order))
    else:
        goals = puzzle[GOALS] & ~landing
    masks = tables.moved(puzzle[:START], puzzle[START], landing)
    return *masks, landing, goals, *puzzle[MUST_CHECK:PUZZLE_WORDS], *order


def _start(masks: tuple[int, ...], square: SquareLike) -> int:
    point = locate(square, 8, 8)
    start = BITS[point]
    if not start & (masks[WHITE] | masks[BLACK]) & ~masks[PAWNS]:
        found = "holds a pawn" if start & masks[PAWNS] else "is empty"
        raise ValueError(
            f"{Square(*point)} {found}; the mover must be a knight, king, rook, bishop or queen"
        )
    return start


def _require_squares(goal: Any) -> None:
    if isinstance(goal, str) and goal.strip(", \t\r\n") and not any(map(str.isdigit, goal)):
        raise ValueError(f"goal must be squares, 'capture_all' or 'check', got {show(goal)}")


def _order(start: int, goal: Any) -> list[int]:
    """The goals in turn. One that the mover stands on when its turn comes is visited already."""
    _require_squares(goal)
    if isinstance(goal, set | frozenset):
        raise TypeError("a set has no order; with ordered=True, give the goal as a list")
    refuse_unordered(goal, "goal")
    squares = [start, *(BITS[point] for point in locate_all(goal, 8, 8, "goal"))]
    return [square for before, square in itertools.pairwise(squares) if square != before]


def header_words(puzzle: Encoded) -> int:
    """The words that the puzzle's header and order take in an arena."""
    return HEADER_WORDS + len(puzzle) - PUZZLE_WORDS + 1


def new_arena(puzzle: Encoded, words: int) -> Any:
    """An arena of `words` words that holds the puzzle. The rules alone need only `header_words`."""
    array: Any = np.empty(words, np.uint64)
    if len(puzzle) == PUZZLE_WORDS:
        _write_header(array, 0, *puzzle)
    else:
        _write_header(array, 0, *puzzle[:PUZZLE_WORDS])
        array[HEADER_WORDS : header_words(puzzle)] = *puzzle[PUZZLE_WORDS:], 0
    return array
