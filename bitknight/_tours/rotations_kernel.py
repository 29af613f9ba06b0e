"""Pósa's rotations: a path that is stuck gets a new end, and keeps all of its squares.

Where the end z has a move back to p, the part after p is reversed, and q is the end:

    start ... p q ... y z      becomes      start ... p z y ... q

Rotating one end cannot repair every path. So now and then the whole path is reversed, and its other
end is rotated until that comes back to the start, which is node 0.
"""

from typing import NamedTuple

from numba import int64, uint32, uint64

from bitknight._jit.jit import Bytes, Int32s, Int32Table, OutInt32s, OutInts, inline, kernel
from bitknight._tours.warnsdorff_kernel import FOUND, UNFINISHED

ABANDONED = UNFINISHED + 1  # the caller should restart with a new path

_REVERSED_PER_MOVE = 32  # reversing this many nodes takes about as long as trying one move
_HASH_MULTIPLIER = 0x5851F42D4C957F2D  # a large odd number with no pattern in its bits
_STALL_WEIGHT = 256  # the weight of one stall in a priority
_NOISE_BITS = 9  # so the noise is worth up to two stalls
_INFINITY = 1 << 62


class Path(NamedTuple):
    """A partial tour. Its last three arrays are indexed by node, with one item for "no node"."""

    depth: OutInts  # one number: the index of the end
    nodes: OutInt32s
    places: OutInt32s  # one more than the node's index in `nodes`, or 0
    degrees: OutInt32s  # its neighbours that are not on the path
    stalls: OutInt32s  # how often the path has been stuck on it


@inline
def _next_node(
    successors: Int32Table, tie_breaks: Int32s, path: Path, end: int, excluded: int
) -> int:
    """Warnsdorff's choice of a node that is not on the path, or -1."""
    best = _INFINITY
    choice = -1
    for step in range(successors.shape[1]):
        other = successors[end, step]
        if other != len(successors) and other != excluded and not path.places[other]:
            priority = int64(path.degrees[other]) << 32 | int64(tie_breaks[other])
            if priority < best:
                best = priority
                choice = other
    return choice


@inline
def _noise(seed: int) -> int:
    """A hash of `seed`, in _NOISE_BITS bits."""
    mixed = uint64(seed) * uint64(_HASH_MULTIPLIER)
    mixed = (mixed ^ mixed >> uint64(32)) * uint64(_HASH_MULTIPLIER)
    return int64(mixed >> uint64(64 - _NOISE_BITS))  # type: ignore[no-any-return]


@inline
def _next_end(successors: Int32Table, path: Path, depth: int) -> int:
    """The index of the node that a rotation is to make the end, or 0 if there is none.

    The node with the fewest stalls is taken, which drives the end to new parts of the board. An
    unvisited neighbour counts as two stalls fewer.
    """
    end = path.nodes[depth]
    best = _INFINITY
    choice = 0
    for step in range(successors.shape[1]):
        index = path.places[successors[end, step]]  # q's index, as `places` holds p's index + 1
        if 0 < index < depth:
            node = path.nodes[index]
            stalls = path.stalls[node] - (2 if path.degrees[node] else 0)
            seed = int64(path.stalls[end]) << 32 | node + index
            priority = stalls * _STALL_WEIGHT + _noise(seed)
            if priority < best:
                best = priority
                choice = index
    return choice


@inline
def _reverse(path: Path, first: int, last: int) -> int:
    """Reverse the nodes from index `first` to `last`. Returns what that costs, in moves."""
    for offset in range(last + 1 - first >> 1):
        low = uint32(first + offset)
        high = uint32(last - offset)
        path.nodes[low], path.nodes[high] = path.nodes[high], path.nodes[low]
        path.places[uint32(path.nodes[low])] = low + 1
        path.places[uint32(path.nodes[high])] = high + 1
    return (last - first) // _REVERSED_PER_MOVE


@kernel
def search(
    successors: Int32Table,
    may_end: Bytes,
    leaf: int,
    tie_breaks: Int32s,
    path: Path,
    stalls_per_end: int,
    max_stalls: int,
    budget: int,
) -> tuple[int, int]:
    """Extend the path, or else rotate it, until `budget` is spent. Returns a status and the cost.

    Every move must be reversible, except that none need lead to the start. `leaf` is a node that
    can only be the last, or -1. The path changes ends each time that it has been stuck on one node
    `stalls_per_end` times, and is abandoned at `max_stalls`.
    """
    depth = path.depth[0]
    full_depth = len(successors) - 1
    spent = 0
    while depth < full_depth or path.nodes[0] != 0 or not may_end[path.nodes[depth]]:
        if spent >= budget:
            path.depth[0] = depth
            return UNFINISHED, spent
        spent += 1

        # Extend.
        end = path.nodes[depth]
        excluded = leaf if depth + 1 < full_depth else -1
        node = _next_node(successors, tie_breaks, path, end, excluded)
        if node >= 0:
            depth += 1
            path.nodes[depth] = node
            path.places[node] = depth + 1
            for step in range(successors.shape[1]):
                path.degrees[successors[node, step]] -= 1
            continue

        # Rotate. A rotation at index 0 changes ends.
        path.stalls[end] += 1
        if path.stalls[end] == max_stalls:
            return ABANDONED, spent
        first = _next_end(successors, path, depth) if path.stalls[end] % stalls_per_end else 0
        spent += _reverse(path, first, depth)
        if first and path.nodes[depth] == 0:  # the start is an end again, and belongs in front
            spent += _reverse(path, 0, depth)
    return FOUND, spent
