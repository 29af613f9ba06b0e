"""Stepping a frontier until it repeats, by Brent's method.

Frontiers are compared once a *lap*, which is one pass through the frames that loop, because the
state is a frame and a frontier together. A board whose walls do not move has a lap of one frame.
"""

from numba import uint64

from bitknight._engines.searches.periods.steppers_kernel import (
    Motion,
    copy_span,
    next_frame,
    span_of,
    step,
)
from bitknight._jit.jit import OutWords, OutWordTable, inline, kernel

NOT_SAVED = -1


@kernel
def advance(
    motion: Motion,
    strings: OutWordTable,
    history: OutWordTable,
    frame: int,
    moves: int,
    saved_at: int,
    max_moves: int,
    max_work: int,
) -> tuple[int, int, bool, int]:
    """Step a frontier that has made `moves` moves and is in `frame`, until it repeats.

    `strings` holds this frontier, the one saved after `saved_at` moves, and a spare. If `history`
    has rows, each frontier is copied into the row of its moves, and no repeat is looked for.

    Returns `moves`, `saved_at`, whether those two frontiers are the same, and the work done.
    """
    frontier = strings[0]
    saved = strings[1]
    span = span_of(frontier)
    saved_span = span_of(saved)
    lap = len(motion.free) - motion.loop_from
    work = 0
    while moves < max_moves and work < max_work:
        frame = next_frame(motion, frame)
        span, step_work = step(motion, frame, motion.free[frame], frontier, strings[2], span)
        moves += 1
        work += step_work
        if len(history):
            copy_span(frontier, span, history[moves])
        elif frame == motion.loop_from:
            if saved_at != NOT_SAVED and _agree(frontier, saved, (span, saved_span)):
                return moves, saved_at, True, work
            # Save a frontier each time `moves` grows by a quarter, where Brent doubles it, to find
            # a short period sooner. Wait at least two laps, which is the usual period.
            if saved_at == NOT_SAVED or moves - saved_at >= max(saved_at // 4, 2 * lap):
                copy_span(frontier, saved_span, saved)
                copy_span(frontier, span, saved)
                saved_span = span
                saved_at = moves
    return moves, saved_at, False, work


@inline
def _agree(one: OutWords, other: OutWords, spans: tuple[tuple[int, int], ...]) -> bool:
    for low, high in spans:
        for at in range(low, high):
            if one[uint64(at)] != other[uint64(at)]:
                return False
    return True
