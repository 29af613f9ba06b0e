"""Following each knight through a game, to find its runs of quiet moves."""

from numba import int64, uint64

from bitknight._jit.bits import EMPTY, ONE
from bitknight._jit.jit import Ints, OutInts, WordTable, kernel
from bitknight._jit.memory import scratch
from bitknight._positions.sliders_kernel import BLACK, KNIGHTS, WHITE


@kernel
def find_runs(
    table: WordTable,
    ply: Ints,
    move_from: Ints,
    move_to: Ints,
    gap: int,
    rows: OutInts,
    first_rows: OutInts,
) -> int:
    """List the row of every quiet knight move, and the row of the first move of its run.

    Returns the number of moves listed.
    """
    latest = scratch(64)  # by square: the index in `rows` of the last quiet knight move to it
    running = EMPTY  # the knights whose last move was quiet
    count = 0
    for row in range(ply.size):
        if ply[row] == 0:
            running = EMPTY
        if move_from[row] < 0:
            continue
        origin = ONE << uint64(move_from[row])
        target = ONE << uint64(move_to[row])
        was_running = running & origin != EMPTY
        running &= ~(origin | target)
        if not table[KNIGHTS, row] & origin or (table[WHITE, row] | table[BLACK, row]) & target:
            continue
        previous = int64(latest[move_from[row]])
        goes_on = was_running and row - rows[previous] <= gap
        rows[count] = row
        first_rows[count] = first_rows[previous] if goes_on else row
        latest[move_to[row]] = count
        running |= target
        count += 1
    return count
