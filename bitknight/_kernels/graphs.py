"""From a table of levels to numbered nodes and their links."""

from bitknight._kernels.jit import (
    Int32s,
    Int32Table,
    IntTable,
    OutInt32s,
    OutInt32Table,
    OutInts,
    kernel,
)


@kernel
def number(
    levels: Int32s,
    width: int,
    following: OutInts,
    nodes: OutInt32s,
    points: OutInt32Table,
    first: int,
    last: int,
) -> None:
    """A counting sort: `following[level]` is the next unused node of that level.

    A square with no level, or a level past the end of `following`, gets the node `len(points)`.
    """
    for square in range(first, last):
        level, node = levels[square], len(points)
        if 0 <= level < following.size:
            node = following[level]
            following[level] += 1
            points[node, 1], points[node, 0] = divmod(square, width)
        nodes[square] = node


@kernel
def link(
    points: Int32Table,
    nodes: Int32Table,
    steps: IntTable,
    out: OutInt32Table,
    first: int,
    last: int,
) -> None:
    height, width = nodes.shape
    for node in range(first, last):
        for step in range(len(steps)):
            file, rank = points[node, 0] + steps[step, 0], points[node, 1] + steps[step, 1]
            is_inside = 0 <= file < width and 0 <= rank < height
            out[node, step] = nodes[rank, file] if is_inside else len(points)
