"""Backtracking for a Hamiltonian path, which tries moves in Warnsdorff's order.

A node's *degree* counts the moves into it from unvisited nodes and from the end of the path. To be
passed through, a node needs a degree of `through_degree`: 2 if moves can be reversed, and else 1.
A node with less is a *forced end*. A branch fails once it has two of those.
"""

from numba import int64

from bitknight._jit.jit import (
    Bytes,
    Int32s,
    Int32Table,
    OutInt32s,
    OutInt32Table,
    OutInts,
    inline,
    kernel,
)

FOUND, IMPOSSIBLE, UNFINISHED = range(3)

# A row of the stack: a node of the path, the step last tried from it or -1, and how many forced
# ends there were on arrival.
NODE, TRIED, FORCED_ENDS = range(3)
# The state between calls: the moves made, and the unvisited nodes on which the tour may end.
DEPTH, ENDS_LEFT = range(2)

VISITED = 1 << 20  # added to a node's degree while it is on the path
TIE_BREAKS = 1 << 23  # every tie-break is below this

_LAST_PRIORITY = VISITED // 2 << 32  # sorts after unvisited nodes, and before visited ones
_STEP_BITS = 0xFF


@inline
def _next_step(
    successors: Int32Table, degrees: OutInt32s, tie_breaks: Int32s, node: int, tried: int
) -> int:
    """The step that comes after `tried`, or -1. Steps go by degree, tie-break and number."""
    passed = -1
    if tried >= 0:
        other = successors[node, tried]
        passed = int64(degrees[other]) << 32 | int64(tie_breaks[other]) << 8 | tried
    best = _LAST_PRIORITY
    for step in range(successors.shape[1]):
        other = successors[node, step]
        priority = int64(degrees[other]) << 32 | int64(tie_breaks[other]) << 8 | step
        if passed < priority < best:
            best = priority
    return best & _STEP_BITS if best < _LAST_PRIORITY else -1


@inline
def _leave(
    successors: Int32Table, degrees: OutInt32s, may_end: Bytes, through_degree: int, node: int
) -> int:
    """Lower the degrees of the successors of `node`. Returns the number of new forced ends.

    A node that cannot even be the end counts as two, which fails the branch.
    """
    forced_ends = 0
    for step in range(successors.shape[1]):
        other = successors[node, step]
        degrees[other] -= 1
        if degrees[other] < through_degree:
            forced_ends += 1 if degrees[other] == 1 and may_end[other] else 2
    return forced_ends


@kernel
def search(
    successors: Int32Table,
    may_end: Bytes,
    through_degree: int,
    tie_breaks: Int32s,
    degrees: OutInt32s,
    stack: OutInt32Table,
    state: OutInts,
    budget: int,
) -> int:
    """Go on depth first for at most `budget` moves. Returns FOUND, IMPOSSIBLE or UNFINISHED."""
    depth = state[DEPTH]
    ends_left = state[ENDS_LEFT]
    while depth < len(successors) - 1:
        node = stack[depth, NODE]
        step = -1
        if stack[depth, FORCED_ENDS] < 2 and ends_left:
            step = _next_step(successors, degrees, tie_breaks, node, stack[depth, TRIED])

        if step < 0:  # take the last move back
            if depth == 0:
                return IMPOSSIBLE
            depth -= 1
            for undone in range(successors.shape[1]):
                degrees[successors[stack[depth, NODE], undone]] += 1
            degrees[node] -= VISITED
            ends_left += may_end[node]
            continue

        if budget == 0:
            state[DEPTH] = depth
            state[ENDS_LEFT] = ends_left
            return UNFINISHED
        budget -= 1

        # Make the move. A forced end that is entered no longer counts as one.
        successor = successors[node, step]
        forced_ends = stack[depth, FORCED_ENDS] - int64(degrees[successor] < through_degree)
        degrees[successor] += VISITED
        ends_left -= may_end[successor]
        forced_ends += _leave(successors, degrees, may_end, through_degree, node)
        stack[depth, TRIED] = step
        depth += 1
        stack[depth, NODE] = successor
        stack[depth, TRIED] = -1
        stack[depth, FORCED_ENDS] = forced_ends
    return FOUND
