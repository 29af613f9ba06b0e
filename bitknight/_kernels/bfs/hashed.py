"""The textbook queue search for any piece, which numbers the squares as it reaches them.

A *node* is a square, or with two layers a square and a parity. `slots` finds a node from its
square: by a hash while few are reached, and by plain indexing once that takes little more room.
"""

from typing import Any, NamedTuple

from numba import int64, uint32, uint64

from bitknight._kernels.runtime.bits import EMPTY, ONE, lowest_bit
from bitknight._kernels.runtime.jit import (
    Int32s,
    Int32Table,
    IntTable,
    OutInt32s,
    OutInt32Table,
    OutIntTable,
    Text,
    inline,
    kernel,
)
from bitknight._kernels.runtime.simd import where

FILE, RANK, LEVEL = range(3)  # a node's row
NONE = -1

_MIX = 0x5851F42D4C957F2D, 0x2545F4914F6CDD1D  # large odd numbers with no pattern in their bits


class Rules(NamedTuple):
    """A board and its piece."""

    width: int
    height: int
    is_packed: bool
    bits: Text  # if so, a bit a square for the walls, each rank padded to whole bytes
    walls: OutIntTable  # if not, their (rank, file) rows, sorted
    steps: OutIntTable  # rows of files, ranks, and the first and the end row of the step's `via`
    via: OutIntTable  # offsets that must be free


class Nodes(NamedTuple):
    rows: OutIntTable
    slots: OutInt32s  # one more than a node, or 0; if hashed, a power of two of them
    is_hashed: bool
    layers: int
    left: int  # the search keeps to this rectangle
    low: int
    width: int
    height: int


@inline
def is_free(rules: Rules, file: int, rank: int) -> bool:
    """For a square of the board."""
    if rules.is_packed:
        return not rules.bits[uint64(rank * (rules.width + 7 >> 3) + (file >> 3))] >> (file & 7) & 1
    first, last = 0, len(rules.walls)
    while first < last:
        middle = first + last >> 1
        wall = rules.walls[uint64(middle), 0], rules.walls[uint64(middle), 1]
        if wall == (rank, file):
            return False
        first, last = (middle + 1, last) if wall < (rank, file) else (first, middle)
    return True


@inline
def is_clear(rules: Rules, file: int, rank: int, step: int) -> bool:
    """Whether nothing stands in the way of this step from a square, its landing aside."""
    for at in range(rules.steps[step, 2], rules.steps[step, 3]):
        x, y = file + rules.via[uint64(at), 0], rank + rules.via[uint64(at), 1]
        if not (0 <= x < rules.width and 0 <= y < rules.height and is_free(rules, x, y)):
            return False
    return True


@inline
def _holds(nodes: Nodes, file: int, rank: int) -> bool:
    is_across = uint64(file - nodes.left) < uint64(nodes.width)
    return bool(is_across & (uint64(rank - nodes.low) < uint64(nodes.height)))


@inline
def _slot(nodes: Nodes, file: int, rank: int, level: int) -> int:
    """Where the node of a square of the rectangle is, or belongs."""
    layer = level & nodes.layers - 1
    if not nodes.is_hashed:
        return ((rank - nodes.low) * nodes.width + file - nodes.left) * nodes.layers + layer
    mixed = (uint64(file) * uint64(_MIX[0]) + uint64(2 * rank + layer)) * uint64(_MIX[1])
    slot = int64((mixed ^ mixed >> uint64(32)) * uint64(_MIX[0]) >> uint64(33))
    while True:
        slot = slot + 1 & nodes.slots.size - 1
        if not nodes.slots[uint64(slot)]:
            return int(slot)
        row = nodes.rows[uint64(nodes.slots[uint64(slot)] - 1)]
        if (row[FILE], row[RANK], row[LEVEL] & nodes.layers - 1) == (file, rank, layer):
            return int(slot)


@inline
def _node(nodes: Nodes, file: int, rank: int, layer: int) -> int:
    is_inside = _holds(nodes, file, rank)
    return int(nodes.slots[uint64(_slot(nodes, file, rank, layer))] - 1) if is_inside else NONE


node = kernel(_node)


@inline
def _may_be_new(rules: Rules, nodes: Nodes, file: int, rank: int, level: int) -> bool:
    """False if the square is outside, or if one load can tell that it is blocked or known."""
    may_be = _holds(nodes, file, rank)
    file, rank = int64(where(may_be, file, nodes.left)), int64(where(may_be, rank, nodes.low))
    if rules.is_packed:
        may_be &= is_free(rules, file, rank)
    if not nodes.is_hashed:
        may_be &= nodes.slots[uint64(_slot(nodes, file, rank, level))] == 0
    return may_be


@kernel
def grow(
    rules: Rules, nodes: Nodes, known: int, head: int, tail: int, last: int, deepest: int
) -> tuple[int, int]:
    """Give slots to the nodes from `known` to `tail`, then take the moves from node `head` on.

    It stops at node `last`, at level `deepest`, or when `rows` is full. Returns head and tail.
    """
    rows, slots, steps = nodes.rows, nodes.slots, rules.steps
    for at in range(known, tail):
        slots[_slot(nodes, rows[at, FILE], rows[at, RANK], rows[at, LEVEL])] = at + 1
    while head < min(tail, last) and tail + len(steps) <= len(rows):
        here = rows[uint64(head), FILE], rows[uint64(head), RANK]
        level = rows[uint64(head), LEVEL] + 1
        if level > deepest:
            break
        for first in range(0, len(steps), 64):
            found = EMPTY  # the steps worth a closer look, gathered with no branch to mispredict
            for step in range(min(first + 64, len(steps)) - 1, first - 1, -1):
                file, rank = here[0] + steps[uint64(step), 0], here[1] + steps[uint64(step), 1]
                found = found + found + uint64(_may_be_new(rules, nodes, file, rank, level))
            while found:
                step, found = first + int64(lowest_bit(found)), found & found - ONE
                file, rank = here[0] + steps[uint64(step), 0], here[1] + steps[uint64(step), 1]
                slot = uint64(_slot(nodes, file, rank, level))
                is_new = not slots[slot] and (rules.is_packed or is_free(rules, file, rank))
                if is_new and is_clear(rules, here[0], here[1], step):
                    row = rows[uint64(tail)]
                    row[FILE], row[RANK], row[LEVEL] = file, rank, level
                    slots[slot] = tail = tail + 1
        head += 1
    return head, tail


@kernel
def link(rules: Rules, nodes: Nodes, points: IntTable, none: int, out: OutInt32Table) -> None:
    """`out[i, step]`: the node that the step leads to from the square of `points[i]`, or `none`."""
    for at in range(len(points)):
        for step in range(len(rules.steps)):
            file, rank = points[at, FILE], points[at, RANK]
            found = _node(nodes, file + rules.steps[step, 0], rank + rules.steps[step, 1], 0)
            out[at, step] = found if found != NONE and is_clear(rules, file, rank, step) else none


@kernel
def step(exits: Int32Table, front: Int32s, stamp: int, stamps: OutInt32s, out: OutInt32s) -> int:
    """List and stamp the nodes that are one move from `front`. Returns how many there are."""
    stamps[len(exits)], count = stamp, 0
    for node in front:
        for other in exits[uint32(node)]:
            out[uint64(count)] = other
            count += int(stamps[uint32(other)] != stamp)
            stamps[uint32(other)] = stamp
    return count


@kernel
def spread(rows: IntTable, layers: int, layer: int, out: OutInt32Table) -> None:
    """Write the levels of one layer's nodes on their squares."""
    for at in range(len(rows)):
        level = rows[at, LEVEL]
        if level & layers - 1 == layer:
            out[uint64(rows[at, RANK]), uint64(rows[at, FILE])] = level


@inline
def trace_back(
    level_in: Any, levels: Any, rules: Rules, points: Any, first: int, last: int
) -> None:
    """Given `points[last]`, a square of that level, fill `points[first:last]` with a way to it."""
    for level in range(last - 1, first - 1, -1):
        for step, move in enumerate(rules.steps):
            file, rank = points[level + 1, 0] - move[0], points[level + 1, 1] - move[1]
            is_inside = 0 <= file < rules.width and 0 <= rank < rules.height
            is_before = is_inside and level_in(levels, file, rank, level & 1) == level
            if is_before and is_clear(rules, file, rank, step):
                points[level, 0], points[level, 1] = file, rank
                break


@inline
def _level(nodes: Nodes, file: int, rank: int, layer: int) -> int:
    found = _node(nodes, file, rank, layer)
    return NONE if found == NONE else int(nodes.rows[found, LEVEL])


level = kernel(_level)


@kernel
def trace(nodes: Nodes, rules: Rules, points: OutIntTable, first: int, last: int) -> None:
    trace_back(_level, nodes, rules, points, first, last)
