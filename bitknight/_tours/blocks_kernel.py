"""Splicing the knight's tours of small blocks into one tour of the board.

A square is the index `rank * width + file`. `neighbours[square]` holds the offsets to the two
squares beside it on its tour, with 0 at an open end. `parents` is a union-find over the blocks,
in which blocks with one root are on one tour.
"""

from numba import int64, uint32

from bitknight._jit.jit import Int32s, Int32Table, OutInt32s, OutInt32Table, inline, kernel

# The moves that can lead into the block on the left, or the one below.
_MOVES_BACK = (-1, -2), (-2, -1), (-2, 1), (-1, 2), (1, -2), (2, -1)


@inline
def _reconnect(neighbours: OutInt32Table, square: int, old: int, new: int) -> None:
    side = int64(neighbours[square, 0] != old - square)
    neighbours[square, side] = new - square


@inline
def _exchange(neighbours: OutInt32Table, a: int, c: int, width: int) -> bool:
    """Where tours have moves a-b and c-d, and b-d is a move too, exchange them for a-c and b-d."""
    for sides in range(4):
        b = a + neighbours[a, sides >> 1]
        d = c + neighbours[c, sides & 1]
        ranks = int64(uint32(b) // uint32(width)) - int64(uint32(d) // uint32(width))
        files = b - d - ranks * width
        if b != a and d != c and abs(files * ranks) == 2:
            _reconnect(neighbours, a, b, c)
            _reconnect(neighbours, b, a, d)
            _reconnect(neighbours, c, d, a)
            _reconnect(neighbours, d, c, b)
            return True
    return False


@inline
def _root(parents: OutInt32s, block: int) -> int:
    while parents[block] != block:
        parents[block] = parents[parents[block]]
        block = parents[block]
    return block


@inline
def _join_at(
    neighbours: OutInt32Table,
    columns: Int32s,
    rows: Int32s,
    parents: OutInt32s,
    file: int,
    rank: int,
) -> int:
    """Join the tour through a square to the other tours a move away. Returns how many."""
    width = columns.size
    square = rank * width + file
    joined = 0
    for files, ranks in _MOVES_BACK:
        if 0 <= file + files < width and 0 <= rank + ranks < rows.size:
            root = _root(parents, rows[rank] + columns[file])
            other = _root(parents, rows[rank + ranks] + columns[file + files])
            landing = square + ranks * width + files
            if root != other and _exchange(neighbours, square, landing, width):
                parents[root] = other
                joined += 1
    return joined


@kernel
def splice(
    neighbours: OutInt32Table,
    columns: Int32s,
    rows: Int32s,
    parents: OutInt32s,
    first: int,
    last: int,
) -> int:
    """Join tours at the squares from `first` to `last`. Returns the number of joins.

    The block of a square is `rows[rank] + columns[file]`.
    """
    rank = int64(uint32(first) // uint32(columns.size))
    file = first - rank * columns.size
    joined = 0
    for _ in range(first, last):
        block = rows[rank] + columns[file]
        left = rows[rank] + columns[file - int64(file > 0)]
        below = rows[rank - int64(rank > 0)] + columns[file]
        if block != left or block != below:
            root = _root(parents, block)
            if root != _root(parents, left) or root != _root(parents, below):
                joined += _join_at(neighbours, columns, rows, parents, file, rank)
        file += 1
        if file == columns.size:
            file = 0
            rank += 1
    return joined


@kernel
def follow(
    neighbours: Int32Table, width: int, points: OutInt32Table, first: int, last: int
) -> None:
    """Fill the (file, rank) rows `points[first:last]` by walking on from the rows before them."""
    square = points[first - 1, 1] * width + points[first - 1, 0]
    back = neighbours[square, 0]
    if first > 1:
        back = points[first - 2, 1] * width + points[first - 2, 0] - square
    for move in range(first, last):
        onward = neighbours[uint32(square), 0] + neighbours[uint32(square), 1] - back
        square += onward
        back = -onward
        rank = int64(uint32(square) // uint32(width))
        points[move, 0] = square - rank * width
        points[move, 1] = rank
