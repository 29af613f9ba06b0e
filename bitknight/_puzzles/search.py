"""Running a puzzle's search: in time slices, and in the smallest arena that holds it."""

from typing import Any, TypeAlias

import numpy as np

from bitknight._positions.sliders_kernel import KINGS
from bitknight._puzzles import backward_kernel, rules_kernel, search_kernel
from bitknight._puzzles.arena_kernel import OUT_OF_MEMORY, PAUSED, UNSOLVABLE
from bitknight._puzzles.encoding import START, Encoded, enemy_of, header_words, new_arena
from bitknight._values import limits
from bitknight._values.errors import LimitError

# What a search leaves for listing and drawing solutions: its counted layers, and FIRST_LANDINGS.
Traced: TypeAlias = tuple[bytes, int]

TIME_SLICE = 1 << 15  # layers in one kernel call
# The arena's size is the limit shifted right by each of these in turn, until the search fits.
# Small sizes go first, since most puzzles are small and a small arena is quicker to clear.
ARENA_HALVINGS = 12, 8, 4, 0
# An arena needs this many times the puzzle's own words, for its header, buckets and first layer.
_SMALLEST_ARENA = 8


def solve(puzzle: Encoded) -> tuple[int, int, int, Traced] | None:
    """The par, the count, the mask of the hints, and a `Traced`. None if it is unsolvable."""
    arena, (status, par, hints, landings, first, end, low, high) = _run(puzzle, True)
    if status == UNSOLVABLE:
        return None
    is_one_word = high - low == 1
    count = arena.item(low) if is_one_word else int.from_bytes(arena[low:high].tobytes(), "little")
    return par, count, hints, (arena[first:end].tobytes(), landings)


def par_of(puzzle: Encoded) -> int | None:
    """The par, or None. It is quicker than `solve`, as it does not count the solutions."""
    _, results = _run(puzzle, False)
    status, par = results[:2]
    return None if status == UNSOLVABLE else par


def _run(puzzle: Encoded, must_count: bool) -> tuple[Any, tuple[int, ...]]:
    """The arena, and what the kernel returned when it was done."""
    for halvings in ARENA_HALVINGS:
        words = limits.PUZZLE_BYTES // 8 >> halvings
        if words >= _SMALLEST_ARENA * len(puzzle):
            arena = new_arena(puzzle, words)
            while (results := search_kernel.run(arena, TIME_SLICE, must_count))[0] == PAUSED:
                pass
            if results[0] != OUT_OF_MEMORY:
                return arena, results
            del arena  # free it now, before a larger one is made or a traceback keeps it
    raise LimitError(
        f"the search for this puzzle is past the limit of {limits.PUZZLE_BYTES >> 20} MiB; "
        "each goal, and each piece that may be taken, can double its size"
    )


def options(puzzle: Encoded) -> tuple[int, int, bool]:
    """What the mover attacks, every square that the rules leave open, and whether it is solved.

    The legal moves are the AND of the first two.
    """
    return rules_kernel.options(new_arena(puzzle, header_words(puzzle)))


def gives_check(puzzle: Encoded) -> bool:
    attacked, _, _ = options(puzzle)
    return bool(attacked & puzzle[KINGS] & enemy_of(puzzle, puzzle[START]))


def positions_on_solutions(traced: Traced) -> int:
    counted_layers, _ = traced
    layers = np.frombuffer(counted_layers, np.uint64).reshape(-1, backward_kernel.COUNTED_WORDS)
    return int.from_bytes(layers[:, backward_kernel.USED].tobytes()).bit_count()
