"""Tours: a pruned search on a graph, and the splicing of small tours into a large one."""

from numba import int64, uint32

from bitknight._kernels.runtime.jit import (
    Bytes,
    Int32s,
    Int32Table,
    OutInt32s,
    OutInt32Table,
    OutInts,
    inline,
    kernel,
)

# The state between calls: the moves made, and the unvisited nodes on which the tour may end.
DEPTH, ENDS = range(2)
FOUND, IMPOSSIBLE, UNFINISHED = range(3)

VISITED = 1 << 20  # added to a node's count of ways in while it is on the path
TIES = 1 << 23


@inline
def _rank(exits: Int32Table, ways: OutInt32s, ties: Int32s, node: int, step: int) -> int:
    """Moves are tried from the lowest rank up."""
    other = exits[node, step]
    return int(ways[other]) << 32 | int(ties[other]) << 8 | step


@inline
def _leave(exits: Int32Table, node: int, ways: OutInt32s, may_end: Bytes, need: int) -> int:
    """Take `node` away as a way into its neighbours. Returns the number of new forced ends.

    A neighbour that can no longer be toured counts as two, which fails the branch.
    """
    forced = 0
    for step in range(exits.shape[1]):
        other = exits[node, step]
        ways[other] -= 1
        if ways[other] < need:
            forced += 1 if ways[other] == 1 and may_end[other] else 2
    return forced


@kernel
def search(
    exits: Int32Table,
    may_end: Bytes,
    need: int,
    ties: Int32s,
    ways: OutInt32s,
    path: OutInt32Table,
    state: OutInts,
    budget: int,
) -> int:
    """Depth first from `path[0]`, for at most `budget` moves, in Warnsdorff's order.

    `ways[node]` counts the unvisited nodes, and the head, from which it can be entered. A node
    needs `need` of them to be passed through: 2 if moves reverse, else 1. `ties` has a number below
    TIES for each node. A row of `path` holds a node, the step last tried from it or -1,
    and the count of forced ends on arrival.
    """
    size = len(exits)
    depth, ends = state[DEPTH], state[ENDS]
    while depth < size - 1:
        node, tried = path[depth, 0], path[depth, 1]
        best, choice = VISITED // 2 << 32, -1
        for step in range(exits.shape[1] if path[depth, 2] < 2 and ends else 0):
            rank = _rank(exits, ways, ties, node, step)
            if rank < best and (tried < 0 or rank > _rank(exits, ways, ties, node, tried)):
                best, choice = rank, exits[node, step]
        if choice >= 0:
            if budget == 0:
                state[DEPTH], state[ENDS] = depth, ends
                return UNFINISHED
            budget -= 1
            forced = path[depth, 2] - int64(ways[choice] < need)
            ways[choice] += VISITED
            ends -= may_end[choice]
            forced += _leave(exits, node, ways, may_end, need)
            path[depth, 1] = best & 0xFF
            depth += 1
            path[depth, 0], path[depth, 1], path[depth, 2] = choice, -1, forced
        elif depth == 0:
            return IMPOSSIBLE
        else:
            depth -= 1
            for step in range(exits.shape[1]):
                ways[exits[path[depth, 0], step]] += 1
            ways[node] -= VISITED
            ends += may_end[node]
    return FOUND


@inline
def _is_move(one: int, other: int, width: int) -> bool:
    return abs((one // width - other // width) * (one % width - other % width)) == 2


@inline
def _relink(links: OutInt32Table, square: int, old: int, new: int) -> None:
    links[square, 0 if links[square, 0] == old - square else 1] = new - square


@inline
def _swap(links: OutInt32Table, a: int, c: int, width: int) -> bool:
    """Where tours have moves a-b and c-d, and b-d is a move too, exchange them for a-c and b-d."""
    for i in range(2):
        for j in range(2):
            b, d = a + links[a, i], c + links[c, j]
            if b != a and d != c and _is_move(b, d, width):
                _relink(links, a, b, c)
                _relink(links, b, a, d)
                _relink(links, c, d, a)
                _relink(links, d, c, b)
                return True
    return False


@inline
def _root(parents: OutInt32s, block: int) -> int:
    while parents[block] != block:
        parents[block] = parents[parents[block]]
        block = parents[block]
    return block


@inline
def _are_apart(parents: OutInt32s, one: int, other: int) -> bool:
    return one != other and _root(parents, one) != _root(parents, other)


@kernel
def splice(
    links: OutInt32Table, columns: Int32s, rows: Int32s, parents: OutInt32s, first: int, last: int
) -> int:
    """Join the tours that pass squares `first` to `last` to their neighbours. Returns how many.

    `links[square]` holds the offsets of its two neighbours on its tour, with 0 at an open end. A
    square's block is `rows[rank] + columns[file]`, and `parents` is a union-find over blocks.
    """
    width, height = columns.size, rows.size
    rank, file = divmod(first, width)
    joined = 0
    for a in range(first, last):
        block = rows[rank] + columns[file]
        left, below = rows[rank] + columns[max(file - 1, 0)], rows[max(rank - 1, 0)] + columns[file]
        if _are_apart(parents, block, left) or _are_apart(parents, block, below):
            for files, ranks in ((-1, -2), (-2, -1), (-2, 1), (-1, 2), (1, -2), (2, -1)):
                if 0 <= file + files < width and 0 <= rank + ranks < height:
                    other, c = rows[rank + ranks] + columns[file + files], a + ranks * width + files
                    if _are_apart(parents, block, other) and _swap(links, a, c, width):
                        parents[_root(parents, block)] = _root(parents, other)
                        joined += 1
        file += 1
        if file == width:
            rank, file = rank + 1, 0
    return joined


@kernel
def follow(links: Int32Table, width: int, points: OutInt32Table, first: int, last: int) -> None:
    """Fill the (file, rank) rows `points[first:last]` by walking on from the rows before them."""
    here = points[first - 1, 1] * width + points[first - 1, 0]
    back = (
        points[first - 2, 1] * width + points[first - 2, 0] - here if first > 1 else links[here, 0]
    )
    for move in range(first, last):
        onward = links[uint32(here), 0] + links[uint32(here), 1] - back
        here, back = here + onward, -onward
        rank = int64(uint32(here) // uint32(width))
        points[move, 0], points[move, 1] = here - rank * width, rank
