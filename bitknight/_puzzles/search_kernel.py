"""The kernel that solves a puzzle: the BFS, and then the count."""

from bitknight._jit.bits import EMPTY
from bitknight._jit.jit import OutWords, Word, kernel
from bitknight._puzzles import backward_kernel, forward_kernel
from bitknight._puzzles.arena_kernel import (
    CURSOR,
    FIRST_COUNTED,
    FIRST_LANDINGS,
    LOW,
    PAR,
    SIZE,
    SOLVED,
    pointer_to,
)


@kernel
def run(
    memory: OutWords, max_layers: int, must_count: bool
) -> tuple[int, Word, Word, Word, Word, Word, Word, Word]:
    """Run one time slice. Returns its status, and then results that are valid once it is SOLVED.

    The first result is the par. The others need `must_count`: the squares that begin a solution,
    FIRST_LANDINGS, the start and end of the counted layers, and the start and end of the count.
    """
    arena = pointer_to(memory)
    arena[SIZE] = memory.size
    status = SOLVED if arena[FIRST_COUNTED] else forward_kernel.bfs(arena, max_layers)
    last = EMPTY
    if status == SOLVED and must_count:
        status = backward_kernel.count_solutions(arena, max_layers)
        last = arena[CURSOR] if status == SOLVED else EMPTY
    count = arena[last + backward_kernel.COUNTS]
    return (
        status,
        arena[PAR],
        arena[last + backward_kernel.ONWARD],
        arena[FIRST_LANDINGS],
        arena[FIRST_COUNTED],
        arena[LOW],
        count,
        count + backward_kernel.count_words(arena),
    )
