"""Solving a chess puzzle: checking what is asked, and running the search within its memory."""

import struct
from typing import Any, TypeAlias

import numpy as np

from bitknight._chess import tables
from bitknight._kernels.bitboard.sliders import BLACK, KINGS, PAWNS, WHITE
from bitknight._kernels.puzzles import backward, forward
from bitknight._kernels.puzzles.arena import BUCKETS, CRAMPED, PAUSED, SOLVED, UNSOLVABLE
from bitknight._kernels.puzzles.rules import PUZZLE_WORDS
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, show
from bitknight._values.square import BITS, Square, SquareLike, locate

Puzzle: TypeAlias = tuple[int, ...]  # as `puzzle_rules` lays it out, and as pickles hold it

_write_puzzle = struct.Struct(f"{PUZZLE_WORDS}Q{8 * (BUCKETS - PUZZLE_WORDS)}x").pack_into


def posed(
    masks: tuple[int, ...], square: SquareLike, goal: Any, avoid: str, capture: bool
) -> Puzzle:
    point = locate(square, 8, 8)
    start = BITS[point]
    if not start & (masks[WHITE] | masks[BLACK]) & ~masks[PAWNS]:
        found = "holds a pawn" if start & masks[PAWNS] else "is empty"
        raise ValueError(
            f"{Square(*point)} {found}; the mover must be a knight, king, rook, bishop or queen"
        )
    if not isinstance(goal, str) or goal not in ("capture_all", "check"):
        goals, must_check = _squares(goal), False
    elif goal == "check":
        goals, must_check = 0, True
    else:
        goals, must_check = masks[BLACK if masks[WHITE] & start else WHITE] & ~masks[KINGS], False
    return (
        *masks,
        start,
        goals,
        must_check,
        checks.flag(capture, "capture"),
        tables.avoid_code(avoid),
    )


def _squares(goal: Any) -> int:
    try:
        return tables.mask_of_squares(goal, "goal")
    except ValueError:
        if isinstance(goal, str) and not any(map(str.isdigit, goal)):
            raise ValueError(
                f"goal must be squares, 'capture_all' or 'check', got {show(goal)}"
            ) from None
        raise


def search(puzzle: Puzzle) -> tuple[int, int, int, bytes] | None:
    """The par, the count, the mask of the hints and the stages, or None if there is no solution.

    Most puzzles are small, so a search starts in little memory, and starts again if cramped.
    """
    for halvings in 12, 8, 4, 0:
        memory: Any = np.empty(limits.PUZZLE_BYTES // 8 >> halvings, np.uint64)
        _write_puzzle(memory, 0, *puzzle)
        while (status := forward.search(memory)) == PAUSED:
            pass
        if status == UNSOLVABLE:
            return None
        while status != CRAMPED:
            status, par, hints, first, end, low, high = backward.trace(memory)
            if status == SOLVED:
                count = int.from_bytes(memory[low:high].tobytes(), "little")
                return par, count, hints, memory[first:end].tobytes()
    del memory  # or the traceback would keep it
    raise LimitError(
        f"the search for this puzzle is past the limit of {limits.PUZZLE_BYTES >> 20} MiB; "
        "each goal, and each piece that may be taken, can double its size"
    )
