"""The step at which a search reached each square, kept at about one byte a square.

`born[slot]` is one more than the first level at which the search entered the slot's tile, or 0.
Each of the tile's 64 `ages` is then 0 for "not reached", or one more than the levels since. One
blend records a whole frontier word in one cache line, where a `[rank, file]` table would take
eight. A square reached too long after its tile's birth has the age LATE, and its level goes
straight into `late`. That is the `[rank, file]` table, which `unpack` completes in place.
"""

from numba import int64, uint32, uint64

from bitknight._kernels.frontier import EMPTY, FULL, ONE, attacks
from bitknight._kernels.jit import (
    Bytes,
    Int32s,
    IntTable,
    OutBytes,
    OutInt32s,
    OutInt32Table,
    Word,
    inline,
    kernel,
)
from bitknight._kernels.lanes import any_of, flags_of, load, lowest_bit, splat, store, where, widen

LATE = 255


@inline
def record(
    born: OutInt32s,
    ages: OutBytes,
    late: OutInt32s,
    stride: int,
    a1_tile: int,
    width: int,
    odd: int,
    level: int,
    tile: int,
    squares: Word,
) -> None:
    """`odd` is 1 if there are two layers, else 0."""
    layer = level & odd
    slot = tile + layer * (born.size >> 1)
    birth = int64(born[uint64(slot)])
    keep = where(birth != 0, FULL, EMPTY)  # ages start out uninitialised
    birth = int64(where(birth != 0, birth, level + 1))
    born[uint64(slot)] = birth
    age = min(level + 2 - birth, LATE)
    store(ages, slot * 64, where(flags_of(squares), age, load(ages, slot * 64, 64) & keep))
    if age == LATE:
        row = int64(uint32(tile - a1_tile) // uint32(stride))
        column = tile - a1_tile - row * stride
        corner = layer * (late.size >> 1) + 8 * (row * width + column)
        while squares:
            bit = int64(lowest_bit(squares))
            late[uint64(corner + (bit >> 3) * width + (bit & 7))] = level
            squares &= squares - ONE


@kernel
def flood_word(free: Word, start: Word, ages: OutBytes) -> None:
    """The knight's whole search on a board of one tile, born at level 0. `ages` starts at zero."""
    front, age = start, 1
    while front:
        free &= ~front
        rest = front
        while rest:
            ages[lowest_bit(rest)] = age
            rest &= rest - ONE
        front, age = attacks(front) & free, age + 1


@kernel
def unpack(
    born: Int32s, ages: Bytes, late: OutInt32Table, stride: int, a1_tile: int, first: int, last: int
) -> None:
    """Complete one layer's table, for the board's tiles from `first` to `last` in row order."""
    height, width = late.shape
    columns = (width + 7) // 8
    row, column = divmod(first, columns)
    for _ in range(first, last):
        tile = a1_tile + row * stride + column
        birth = int64(born[tile])
        ranks = min(8, height - 8 * row)
        if birth == 0:
            for rank in range(ranks):
                store(late[8 * row + rank], 8 * column, splat(FULL, 8))
        else:
            has_late = any_of(load(ages, tile * 64, 64) == LATE)
            for rank in range(ranks):
                line = late[8 * row + rank]
                age = widen(load(ages, tile * 64 + rank * 8, 8))
                levels = where(age == EMPTY, FULL, age + (birth - 2))
                if has_late:
                    levels = where(age == LATE, load(line, 8 * column, 8), levels)
                store(line, 8 * column, levels)
        column += 1
        if column == columns:
            row, column = row + 1, 0


@inline
def _level_at(
    born: Int32s, ages: Bytes, late: Int32s, width: int, tile: int, file: int, rank: int
) -> int:
    """The level of one square of one layer, or -1. `tile` is the tile that holds it."""
    age = LATE  # if there is only the table
    if born.size:
        age = int(ages[tile * 64 + (rank & 7) * 8 + (file & 7)]) if born[tile] else 0
    if age == LATE:
        return int(late[rank * width + file])
    return int(born[tile]) + age - 2 if age else -1


level_at = kernel(_level_at)


@kernel
def trace(
    born: Int32s,
    ages: Bytes,
    late: Int32s,
    stride: int,
    a1_tile: int,
    width: int,
    height: int,
    odd: int,
    steps: IntTable,
    points: OutInt32Table,
    first: int,
    last: int,
) -> None:
    """Given `points[last]`, a square of that level, fill `points[first:last]` with a way to it."""
    for level in range(last - 1, first - 1, -1):
        slots = (level & odd) * (born.size >> 1) + a1_tile
        table = late[(level & odd) * width * height :]
        for step in range(len(steps)):
            file, rank = (
                points[level + 1, 0] - steps[step, 0],
                points[level + 1, 1] - steps[step, 1],
            )
            if 0 <= file < width and 0 <= rank < height:
                slot = slots + (rank >> 3) * stride + (file >> 3)
                if _level_at(born, ages, table, width, slot, file, rank) == level:
                    points[level, 0], points[level, 1] = file, rank
                    break
