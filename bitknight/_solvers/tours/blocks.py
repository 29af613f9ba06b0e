"""The knight's tour of an open board in linear time: tour small blocks, then splice them.

Every block gets a closed tour, except that a board of odd area has one block of odd area. It is
placed round the start, and its open tour begins there. Splicing a cycle into a path or a cycle
keeps it one path or one cycle, with the same ends.
"""

import itertools
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grid import Grid
from bitknight._kernels.tours import warnsdorff
from bitknight._solvers.tours import search
from bitknight._values.piece import KNIGHT
from bitknight._values.square import Point
from bitknight._values.work import spans

_WORK = 1 << 20  # squares in one kernel call
_BLOCK_BUDGET = 10**9  # far more than any block needs


def has_closed_tour(width: int, height: int) -> bool:
    """Schwenk's theorem (1991), for an open board."""
    short, long = sorted((width, height))
    return short * long % 2 == 0 and short not in (1, 2, 4) and (short != 3 or long >= 10)


def build(width: int, height: int, start: Point, *, closed: bool) -> NDArray[np.int32]:
    """The board must have a closed tour, or sides of 5 or more and a start of a corner's colour."""
    area = width * height
    across, up = _cuts(width, start[0], height), _cuts(height, start[1], width)
    for seed in itertools.count():  # should some blocks fail to join, others are drawn
        links = _block_links(across, up, start, seed).reshape(area, 2)
        columns = np.repeat(np.arange(len(across), dtype=np.int32), across)
        rows = np.repeat(np.arange(len(up), dtype=np.int32) * len(across), up)
        parents = np.arange(len(across) * len(up), dtype=np.int32)
        joins = sum(
            warnsdorff.splice(links, columns, rows, parents, *span)
            for span in spans(0, area, _WORK)
        )
        if joins == len(parents) - 1:
            break
    points = np.empty((area + closed, 2), np.int32)
    points[0] = start
    for span in spans(1, len(points), _WORK):
        warnsdorff.follow(links, width, points, *span)
    return points


def _cuts(side: int, start: int, other_side: int) -> list[int]:
    """Block lengths along one side. At most one is odd; it holds `start`, at an even offset."""
    if other_side == 3:
        return [10 + (side - 10) % 4, *[4] * ((side - 10) // 4)]
    if side % 2 == 0:
        return _even_cuts(side)
    for length in range(5, side, 2):
        for before in range(max(0, start - length + 1), start + 1):
            after = side - before - length
            if before % 2 == 0 and after >= 0 and not {before, after} & {2, 4}:
                return [*_even_cuts(before), length, *_even_cuts(after)]
    return [side]


def _even_cuts(side: int) -> list[int]:
    return [*[10] * ((side - 6) // 10), 6 + (side - 6) % 10] if side else []


def _runs(cuts: list[int]) -> list[tuple[int, int, int]]:
    """The first square, the length and the number of each run of equal blocks."""
    runs, first = [], 0
    for length, group in itertools.groupby(cuts):
        runs.append((first, length, len(list(group))))
        first += length * runs[-1][2]
    return runs


def _block_links(across: list[int], up: list[int], start: Point, seed: int) -> NDArray[np.int32]:
    width = sum(across)
    links = np.empty((sum(up), width, 2), np.int32)
    for (left, files, copies), (low, ranks, rows) in itertools.product(_runs(across), _runs(up)):
        is_open = files * ranks % 2 == 1
        begin = (start[0] - left, start[1] - low) if is_open else (0, 0)
        points = _block_tour(files, ranks, begin, seed)
        squares = points[:, 1] * width + points[:, 0]
        offsets = np.stack([np.roll(squares, 1), np.roll(squares, -1)], axis=1) - squares[:, None]
        if is_open:
            offsets[0, 0] = offsets[-1, 1] = 0
        block = np.empty((ranks, 1, files, 2), np.int32)
        block[points[:, 1], 0, points[:, 0]] = offsets
        area = links[low : low + ranks * rows, left : left + files * copies]
        for first, last in spans(0, rows, 1 + _WORK // (ranks * width)):
            area.reshape(rows, ranks, copies, files, 2)[first:last] = block
    return links


@lru_cache(maxsize=256)
def _block_tour(width: int, height: int, start: Point, seed: int) -> NDArray[np.int32]:
    grid = Grid(width, height, KNIGHT, frozenset())
    ends: list[Point] | None = None if width * height % 2 else grid.moves(start)
    if width * height == 12:
        # 3x4 has no closed tour, but a path that ends beside its start. The gap counts as a move,
        # and is the only one that can be spliced to the block before, which removes it.
        ends = [(0, 1) if height == 3 else (1, 0)]
    # Backtracking is enough for a block, and a second kernel would have to be compiled.
    points = search.find(grid, start, ends, _BLOCK_BUDGET, seed, rotate=False)
    assert points is not None
    return points
