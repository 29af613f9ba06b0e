"""A board and its piece, for the kernels that take squares one by one."""

from typing import NamedTuple

from numba import uint64

from bitknight._engines.grids.walls_kernel import is_blocked
from bitknight._jit.jit import OutIntTable, Text, inline


class Rules(NamedTuple):
    width: int
    height: int
    packed: Text  # the three parts of the walls; see `walls_kernel`
    sparse: Text
    recent: Text
    steps: OutIntTable  # a row for each step: files, ranks, and its start and stop in `via`
    via: OutIntTable  # rows of files and ranks: the offsets that must be free


@inline
def is_free(rules: Rules, file: int, rank: int) -> bool:
    """The square must be on the board."""
    return not is_blocked(rules.width, rules.packed, rules.sparse, rules.recent, file, rank)


@inline
def is_clear(rules: Rules, file: int, rank: int, step: int) -> bool:
    """Whether the `via` squares of this step from a square are free."""
    for at in range(rules.steps[uint64(step), 2], rules.steps[uint64(step), 3]):
        x = file + rules.via[uint64(at), 0]
        y = rank + rules.via[uint64(at), 1]
        if not (0 <= x < rules.width and 0 <= y < rules.height and is_free(rules, x, y)):
            return False
    return True
