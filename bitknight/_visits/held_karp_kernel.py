"""The best order in which to visit targets, by Held and Karp's dynamic programme."""

import numpy as np

from bitknight._jit.bits import ONE, lowest_bit
from bitknight._jit.jit import OutWordTable, WordTable, kernel

NO_ROUTE = np.uint64(2**63 - 1)  # two of these add up without wrapping round


@kernel
def fill(moves: WordTable, best: OutWordTable, first: int, last: int) -> None:
    """`best[left, i]`: the fewest moves from point i through the set of targets `left`.

    `moves[j, i]` is the distance from point i to target j. Smaller sets must be filled first.
    The caller fills `best[0]`, with the moves that remain after the last target.
    """
    for left in range(first, last):
        row = best[left]
        for point in range(row.size):
            row[point] = NO_ROUTE
        rest = np.uint64(left)
        while rest:
            target = lowest_bit(rest)
            rest &= rest - ONE
            onward = best[np.uint64(left) ^ ONE << target, target]
            to_target = moves[target]
            for point in range(row.size):
                row[point] = min(row[point], to_target[point] + onward)
