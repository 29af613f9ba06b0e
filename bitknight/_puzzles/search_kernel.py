"""The kernel that solves a puzzle: the BFS, and then the count."""

from bitknight._kernels.puzzles import backward, forward
from bitknight._kernels.puzzles.arena import (
    CURSOR,
    FIRST_COUNTED,
    FIRST_LANDINGS,
    LOW,
    PAR,
    SIZE,
    SOLVED,
    pointer_to,
)
from bitknight._kernels.runtime.bits import EMPTY
from bitknight._kernels.runtime.jit import OutWords, Word, kernel


@kernel
def run(
    memory: OutWords, max_layers: int, must_count: bool
) -> tuple[int, Word, Word, Word, Word, Word, Word, Word]:
    """Run one time slice. Returns how it ended, and results that mean something once it is SOLVED.

    They are the par, and with `must_count`: the squares that begin a solution, FIRST_LANDINGS, the
    addresses between which the counted layers lie, and those between which the count lies.
    """
    arena = pointer_to(memory)
    arena[SIZE] = memory.size
    status = SOLVED if arena[FIRST_COUNTED] else forward.bfs(arena, max_layers)
    last = EMPTY
    if status == SOLVED and must_count:
        status = backward.count_solutions(arena, max_layers)
        last = arena[CURSOR] if status == SOLVED else EMPTY
    count = arena[last + backward.COUNTS]
    return (
        status,
        arena[PAR],
        arena[last + backward.ONWARD],
        arena[FIRST_LANDINGS],
        arena[FIRST_COUNTED],
        arena[LOW],
        count,
        count + backward.count_words(arena),
    )
