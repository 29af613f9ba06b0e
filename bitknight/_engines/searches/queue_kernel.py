"""The textbook queue BFS, for any piece. It numbers the squares in the order that it finds them.

A *node* is a square, or with two parities a square and the parity of its depth. `slots` finds the
node of a square. It is a hash table while few squares are reached, and is indexed directly once
that takes little more room.
"""

from typing import NamedTuple

from numba import int64, uint64

from bitknight._engines.grids.grid_kernel import Rules, is_clear, is_free
from bitknight._engines.grids.walls_kernel import packed_row
from bitknight._engines.searches.trace_kernel import Beeline, trace_back
from bitknight._jit.bits import EMPTY, ONE, lowest_bit
from bitknight._jit.jit import IntTable, OutInt32s, OutInt32Table, OutIntTable, Word, inline, kernel
from bitknight._jit.simd import where

FILE, RANK, DEPTH = range(3)  # the columns of `Nodes.rows`
NONE = -1

_MIX = 0x5851F42D4C957F2D, 0x2545F4914F6CDD1D  # large odd numbers with no pattern in their bits


class Nodes(NamedTuple):
    rows: OutIntTable  # this is also the queue
    slots: OutInt32s  # a node plus 1, or 0 if empty; a hash table's size is a power of two
    is_hashed: bool
    parities: int
    left: int  # the search keeps to this window
    low: int
    width: int
    height: int


@inline
def _is_in_window(nodes: Nodes, file: int, rank: int) -> bool:
    is_in_files = uint64(file - nodes.left) < uint64(nodes.width)
    is_in_ranks = uint64(rank - nodes.low) < uint64(nodes.height)
    return bool(is_in_files & is_in_ranks)


@inline
def _direct_slot(nodes: Nodes, file: int, rank: int, depth: int) -> int:
    square = (rank - nodes.low) * nodes.width + file - nodes.left
    return square * nodes.parities + (depth & (nodes.parities - 1))


@inline
def _slot(nodes: Nodes, file: int, rank: int, depth: int) -> int:
    """The slot that holds a square's node, or the empty one for it. Hashing probes linearly."""
    if not nodes.is_hashed:
        return _direct_slot(nodes, file, rank, depth)
    parity = depth & (nodes.parities - 1)
    mixed = (uint64(file) * uint64(_MIX[0]) + uint64(2 * rank + parity)) * uint64(_MIX[1])
    slot = int64((mixed ^ mixed >> uint64(32)) * uint64(_MIX[0]) >> uint64(33))
    while True:
        slot = (slot + 1) & (nodes.slots.size - 1)
        if not nodes.slots[uint64(slot)]:
            return int(slot)
        node = uint64(nodes.slots[uint64(slot)] - 1)
        is_same_square = nodes.rows[node, FILE] == file and nodes.rows[node, RANK] == rank
        if is_same_square and nodes.rows[node, DEPTH] & (nodes.parities - 1) == parity:
            return int(slot)


@inline
def _node(nodes: Nodes, file: int, rank: int, parity: int) -> int:
    if not _is_in_window(nodes, file, rank):
        return NONE
    return int(nodes.slots[uint64(_slot(nodes, file, rank, parity))] - 1)


@inline
def _depth(nodes: Nodes, file: int, rank: int, parity: int) -> int:
    found = _node(nodes, file, rank, parity)
    return NONE if found == NONE else int(nodes.rows[uint64(found), DEPTH])


node_at = kernel(_node)


@inline
def _candidates(rules: Rules, nodes: Nodes, node: int, first: int, last: int) -> Word:
    """A bit for each step from `first` to `last` that may find a new node.

    It is a branch-free filter with only the cheap tests. `_try_step` makes the rest.
    """
    candidates = EMPTY
    depth = nodes.rows[uint64(node), DEPTH] + 1
    for step in range(last - 1, first - 1, -1):
        file = nodes.rows[uint64(node), FILE] + rules.steps[uint64(step), 0]
        rank = nodes.rows[uint64(node), RANK] + rules.steps[uint64(step), 1]
        may_be_new = _is_in_window(nodes, file, rank)
        file = int64(where(may_be_new, file, nodes.left))
        rank = int64(where(may_be_new, rank, nodes.low))
        if len(rules.sparse) == 0:
            may_be_new &= packed_row(rules.width, rules.packed, file, rank) & ONE == EMPTY
        if not nodes.is_hashed:
            may_be_new &= nodes.slots[uint64(_direct_slot(nodes, file, rank, depth))] == 0
        candidates = candidates << ONE | uint64(may_be_new)
    return candidates


@inline
def _try_step(rules: Rules, nodes: Nodes, node: int, step: int, tail: int) -> bool:
    """If a candidate step finds a new node, write that at `tail` and return True."""
    rows = nodes.rows
    file = rows[uint64(node), FILE] + rules.steps[uint64(step), 0]
    rank = rows[uint64(node), RANK] + rules.steps[uint64(step), 1]
    depth = rows[uint64(node), DEPTH] + 1
    slot = uint64(_slot(nodes, file, rank, depth))
    if nodes.slots[slot] or (len(rules.sparse) and not is_free(rules, file, rank)):
        return False
    if not is_clear(rules, rows[uint64(node), FILE], rows[uint64(node), RANK], step):
        return False
    rows[uint64(tail), FILE] = file
    rows[uint64(tail), RANK] = rank
    rows[uint64(tail), DEPTH] = depth
    nodes.slots[slot] = tail + 1
    return True


@kernel
def run(
    rules: Rules, nodes: Nodes, slotted: int, head: int, tail: int, last: int, max_depth: int
) -> tuple[int, int]:
    """Give slots to the nodes from `slotted` on, and expand the queue from `head` on.

    It stops at node `last`, at `max_depth`, or when `rows` is full. Returns the head and the tail.
    """
    rows = nodes.rows
    for node in range(slotted, tail):
        nodes.slots[_slot(nodes, rows[node, FILE], rows[node, RANK], rows[node, DEPTH])] = node + 1
    step_count = len(rules.steps)
    while head < min(tail, last) and tail + step_count <= len(rows):
        if rows[uint64(head), DEPTH] >= max_depth:
            break
        for first in range(0, step_count, 64):
            candidates = _candidates(rules, nodes, head, first, min(first + 64, step_count))
            while candidates:
                step = first + int64(lowest_bit(candidates))
                candidates &= candidates - ONE
                tail += int(_try_step(rules, nodes, head, step, tail))
        head += 1
    return head, tail


@kernel
def link(rules: Rules, nodes: Nodes, points: IntTable, none: int, out: OutInt32Table) -> None:
    """`out[i, step]`: the node that the step leads to from the square of `points[i]`, or `none`."""
    for at in range(len(points)):
        file = points[at, FILE]
        rank = points[at, RANK]
        for step in range(len(rules.steps)):
            found = _node(nodes, file + rules.steps[step, 0], rank + rules.steps[step, 1], 0)
            out[at, step] = found if found != NONE and is_clear(rules, file, rank, step) else none


@kernel
def scatter(rows: IntTable, parities: int, parity: int, out: OutInt32Table) -> None:
    """Write the depths of one parity's nodes on their squares."""
    for node in range(len(rows)):
        depth = rows[node, DEPTH]
        if depth & (parities - 1) == parity:
            out[uint64(rows[node, RANK]), uint64(rows[node, FILE])] = depth


@kernel
def trace(nodes: Nodes, rules: Rules, line: Beeline, points: OutIntTable, first: int) -> None:
    trace_back(_depth, nodes, rules, line, points, first)
