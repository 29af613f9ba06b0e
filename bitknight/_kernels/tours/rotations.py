"""Pósa's rotations: a path that is stuck gets a new end, and keeps all of its squares.

Where the end z has a move back to p, the part after p is turned round, and q is the end:

    start ... p q ... y z      becomes      start ... p z y ... q

Some faults lie where no rotation of one end reaches. So now and then the whole path is turned round
and its other end wanders, until that comes back to the start, which is node 0.
"""

from typing import NamedTuple

from numba import int64, uint32, uint64

from bitknight._kernels.runtime.jit import (
    Bytes,
    Int32s,
    Int32Table,
    OutInt32s,
    OutInts,
    inline,
    kernel,
)
from bitknight._kernels.tours.warnsdorff import FOUND, UNFINISHED

STALE = UNFINISHED + 1  # a fresh path is a better hope than this one

# How often the path may be stuck on one node before it changes ends, and before it is given up.
# Tried on strips and on the giraffe's 10x9, where half of either settles the same boards.
_CHANGE_AFTER, _STALE_AFTER = 8, 64

_TURNED_PER_MOVE = 32  # turning this many nodes round takes about as long as trying one move
_MIX = 0x5851F42D4C957F2D  # a large odd number with no pattern in its bits
_WORST = 1 << 62


class Path(NamedTuple):
    """The last three have an entry for each node, and one more for "no node"."""

    depth: OutInts  # one number: the index of the end
    nodes: OutInt32s
    places: OutInt32s  # one more than the node's index in `nodes`, or 0
    ways: OutInt32s  # its neighbours that are not on the path
    stalls: OutInt32s  # how often the path has been stuck on it


@inline
def _onward(exits: Int32Table, ties: Int32s, path: Path, end: int, barred: int) -> int:
    """Warnsdorff's choice of a node that is not on the path, or -1."""
    best, choice = _WORST, -1
    for step in range(exits.shape[1]):
        other = exits[end, step]
        if other != len(exits) and other != barred and not path.places[other]:
            rank = int(path.ways[other]) << 32 | int(ties[other])
            if rank < best:
                best, choice = rank, other
    return choice


@inline
def _next_end(exits: Int32Table, path: Path, depth: int) -> int:
    """The index of the node that a rotation is to make the end, or 0 if there is none.

    The one with the fewest stalls is taken, which drives the end to new parts of the board. A way
    onward counts as two fewer, and chance as up to two more.
    """
    best, choice, end = _WORST, 0, path.nodes[depth]
    for step in range(exits.shape[1]):
        after = path.places[exits[end, step]]
        if 0 < after < depth:
            node = path.nodes[after]
            mixed = uint64(int(path.stalls[end]) << 32 | node + after) * uint64(_MIX)
            chance = int64((mixed ^ mixed >> uint64(32)) * uint64(_MIX) >> uint64(64 - 9))
            rank = (path.stalls[node] - (2 if path.ways[node] else 0) << 8) + chance
            if rank < best:
                best, choice = rank, after
    return choice


@inline
def _turn(path: Path, first: int, last: int) -> int:
    """Reverse a part of the path. Returns what that costs, in moves."""
    for at in range(last + 1 - first >> 1):
        low, high = uint32(first + at), uint32(last - at)
        one, other = path.nodes[low], path.nodes[high]
        path.nodes[low], path.nodes[high] = other, one
        path.places[uint32(other)], path.places[uint32(one)] = low + 1, high + 1
    return (last - first) // _TURNED_PER_MOVE


@kernel
def search(
    exits: Int32Table, may_end: Bytes, leaf: int, ties: Int32s, path: Path, budget: int
) -> tuple[int, int]:
    """Extend the path, or else rotate it, until `budget` is spent. Returns a status and the cost.

    Every move must be reversible, except that none need lead to the start. `leaf` is a node that
    can only be the last, or -1.
    """
    depth, final, spent = path.depth[0], len(exits) - 1, 0
    while depth < final or path.nodes[0] or not may_end[path.nodes[depth]]:
        if spent >= budget:
            path.depth[0] = depth
            return UNFINISHED, spent
        spent += 1
        end = path.nodes[depth]
        node = _onward(exits, ties, path, end, leaf if depth + 1 < final else -1)
        if node >= 0:
            depth += 1
            path.nodes[depth], path.places[node] = node, depth + 1
            for step in range(exits.shape[1]):
                path.ways[exits[node, step]] -= 1
            continue
        path.stalls[end] += 1
        if path.stalls[end] == _STALE_AFTER:
            return STALE, spent
        first = _next_end(exits, path, depth) if path.stalls[end] % _CHANGE_AFTER else 0
        spent += _turn(path, first, depth)
        if first and path.nodes[depth] == 0:
            spent += _turn(path, 0, depth)
    return FOUND, spent
