"""Running a puzzle's search: in time slices, and in the smallest arena that holds it."""

from typing import Any, TypeAlias

import numpy as np

from bitknight._chess.puzzles.encoding import START, Encoded, enemy_of, header_words, new_arena
from bitknight._kernels.bitboard.sliders import KINGS
from bitknight._kernels.puzzles import backward, forward, rules
from bitknight._kernels.puzzles.arena import OUT_OF_MEMORY, PAR, PAUSED, SOLVED, UNSOLVABLE
from bitknight._values import limits
from bitknight._values.errors import LimitError

# What solutions are listed and drawn from: the counted layers, and the mask of the first landings.
Traced: TypeAlias = tuple[bytes, int]

TIME_SLICE = 1 << 15  # layers in one kernel call
# The sizes that are tried in turn, as halvings of the limit. Most puzzles are small, and a small
# arena is quicker to clear.
ARENA_HALVINGS = 12, 8, 4, 0
_SMALLEST_ARENA = 8  # times the puzzle's own words: room for its header, buckets and first layer


def solve(puzzle: Encoded) -> tuple[int, int, int, Traced] | None:
    """The par, the count, the mask of the hints and what was traced. None if it is unsolvable."""
    for halvings in ARENA_HALVINGS:
        status, arena = _bfs(puzzle, halvings)
        if status == UNSOLVABLE:
            return None
        while status != OUT_OF_MEMORY:
            status, par, hints, landings, first, end, low, high = backward.run_count(
                arena, TIME_SLICE
            )
            if status == SOLVED:
                count = int.from_bytes(arena[low:high].tobytes(), "little")
                return par, count, hints, (arena[first:end].tobytes(), landings)
    del arena  # or the traceback would keep it
    raise _past_the_limit()


def par_of(puzzle: Encoded) -> int | None:
    """The par alone, which saves the count."""
    for halvings in ARENA_HALVINGS:
        status, arena = _bfs(puzzle, halvings)
        if status != OUT_OF_MEMORY:
            return int(arena[PAR]) if status == SOLVED else None
    del arena
    raise _past_the_limit()


def first_move(puzzle: Encoded) -> tuple[int, int, bool]:
    """What the mover attacks, where it may land, and whether the puzzle is solved already."""
    return rules.first_move(new_arena(puzzle, header_words(puzzle)))


def gives_check(puzzle: Encoded) -> bool:
    attacked, _, _ = first_move(puzzle)
    return bool(attacked & puzzle[KINGS] & enemy_of(puzzle, puzzle[START]))


def positions_on_solutions(traced: Traced) -> int:
    counted_layers, _ = traced
    layers = np.frombuffer(counted_layers, np.uint64).reshape(-1, backward.COUNTED_WORDS)
    return int.from_bytes(layers[:, backward.USED].tobytes()).bit_count()


def _bfs(puzzle: Encoded, halvings: int) -> tuple[int, Any]:
    words = limits.PUZZLE_BYTES // 8 >> halvings
    if words < _SMALLEST_ARENA * len(puzzle):
        return OUT_OF_MEMORY, None
    arena = new_arena(puzzle, words)
    while (status := forward.run_bfs(arena, TIME_SLICE)) == PAUSED:
        pass
    return status, arena


def _past_the_limit() -> LimitError:
    return LimitError(
        f"the search for this puzzle is past the limit of {limits.PUZZLE_BYTES >> 20} MiB; "
        "each goal, and each piece that may be taken, can double its size"
    )
