"""The knight's tour of an open board in linear time: tour small blocks, then splice them.

Every block gets a closed tour, except that a board of odd area has one block of odd area. It is
placed round the start, and its open tour begins there. Splicing a cycle into a path or a cycle
keeps it one path or one cycle, with the same ends.
"""

import itertools
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bitknight._engines.grids.grid import Grid
from bitknight._tours import blocks_kernel, search
from bitknight._tours.search import Int32s
from bitknight._values.piece import KNIGHT
from bitknight._values.square import Point
from bitknight._values.work import spans

_SQUARES_PER_CALL = 1 << 20
_BLOCK_BUDGET = 10**9  # far more than any block needs


class _Run(NamedTuple):
    """Blocks of one length that lie side by side along an axis."""

    first: int
    length: int
    copies: int

    @property
    def squares(self) -> slice:
        return slice(self.first, self.first + self.length * self.copies)


def has_closed_tour(width: int, height: int) -> bool:
    """Schwenk's theorem (1991), for an open board."""
    short, long = sorted((width, height))
    return short * long % 2 == 0 and short not in (1, 2, 4) and (short != 3 or long >= 10)


def build(width: int, height: int, start: Point, *, closed: bool) -> Int32s:
    """The board must have a closed tour, or sides of 5 or more and a start of a corner's colour."""
    widths = _block_lengths(width, start[0], height)
    heights = _block_lengths(height, start[1], width)
    for seed in itertools.count():  # should some blocks fail to join, other tours are drawn
        neighbours = _tour_each_block(widths, heights, start, seed).reshape(-1, 2)
        if _splice(neighbours, widths, heights):
            break

    points = np.empty((width * height + closed, 2), np.int32)
    points[0] = start
    for first, last in spans(1, len(points), _SQUARES_PER_CALL):
        blocks_kernel.follow(neighbours, width, points, first, last)
    return points


def _block_lengths(side: int, start: int, other_side: int) -> list[int]:
    """Cut a side into block lengths. At most one is odd; it holds `start` at an even offset."""
    if other_side == 3:
        return [10 + (side - 10) % 4, *[4] * ((side - 10) // 4)]
    if side % 2 == 0:
        return _even_lengths(side)
    for length in range(5, side, 2):
        for before in range(max(0, start - length + 1), start + 1):
            after = side - before - length
            if before % 2 == 0 and after >= 0 and not {before, after} & {2, 4}:
                return [*_even_lengths(before), length, *_even_lengths(after)]
    return [side]


def _even_lengths(side: int) -> list[int]:
    """Tens, and then one length from 6 to 14."""
    if side == 0:
        return []
    tens, rest = divmod(side - 6, 10)
    return [*[10] * tens, 6 + rest]


def _runs(lengths: list[int]) -> list[_Run]:
    runs = []
    first = 0
    for length, group in itertools.groupby(lengths):
        run = _Run(first, length, len(list(group)))
        runs.append(run)
        first = run.squares.stop
    return runs


def _tour_each_block(widths: list[int], heights: list[int], start: Point, seed: int) -> Int32s:
    """`[rank, file]`: the offsets to a square's two neighbours on the tour of its block."""
    board_width = sum(widths)
    neighbours = np.empty((sum(heights), board_width, 2), np.int32)
    for across, up in itertools.product(_runs(widths), _runs(heights)):
        start_in_block = start[0] - across.first, start[1] - up.first
        block = _block_neighbours(across.length, up.length, start_in_block, board_width, seed)

        shape = up.copies, up.length, across.copies, across.length, 2
        copies = neighbours[up.squares, across.squares].reshape(shape)
        rows_per_call = 1 + _SQUARES_PER_CALL // (up.length * board_width)
        for first, last in spans(0, up.copies, rows_per_call):
            copies[first:last] = block[:, None]
    return neighbours


def _block_neighbours(width: int, height: int, start: Point, board_width: int, seed: int) -> Int32s:
    """As `_tour_each_block`, for one block. `start` matters only if its area is odd."""
    is_open = width * height % 2 == 1
    points = _block_tour(width, height, start if is_open else (0, 0), seed)
    squares = points[:, 1] * board_width + points[:, 0]
    offsets = np.stack([np.roll(squares, 1), np.roll(squares, -1)], axis=1) - squares[:, None]
    if is_open:
        offsets[0, 0] = offsets[-1, 1] = 0
    neighbours = np.empty((height, width, 2), np.int32)
    neighbours[points[:, 1], points[:, 0]] = offsets
    return neighbours


@lru_cache(maxsize=256)
def _block_tour(width: int, height: int, start: Point, seed: int) -> Int32s:
    grid = Grid.from_points(width, height, KNIGHT, [])
    ends: list[Point] | None = None if width * height % 2 else grid.moves(start)
    if width * height == 12:
        # 3x4 has no closed tour, so take a path that ends beside its start, and close it with a
        # false move. Only that move can be spliced to the previous block, so splicing removes it.
        ends = [(0, 1) if height == 3 else (1, 0)]
    # Backtracking is enough for a block, and rotations would be one more kernel to compile.
    points = search.find(grid, start, ends, _BLOCK_BUDGET, may_rotate=False, seed=seed)
    assert points is not None
    return points


def _splice(neighbours: Int32s, widths: list[int], heights: list[int]) -> bool:
    """Join the blocks' tours. Returns whether they all became one."""
    block_count = len(widths) * len(heights)
    if block_count == 1:
        return True
    columns = np.repeat(np.arange(len(widths), dtype=np.int32), widths)
    rows = np.repeat(np.arange(0, block_count, len(widths), dtype=np.int32), heights)
    parents = np.arange(block_count, dtype=np.int32)
    joins = sum(
        blocks_kernel.splice(neighbours, columns, rows, parents, first, last)
        for first, last in spans(0, len(neighbours), _SQUARES_PER_CALL)
    )
    return joins == block_count - 1
