"""A piece as the tables that `attacks_kernel` reads."""

import itertools
from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.geometry import Geometry
from bitknight._engines.searches.tiles.attacks_kernel import MAX_LEAP, leap_table
from bitknight._values.square import Point, bit_of


@lru_cache(maxsize=64)
def tables(geometry: Geometry, stride: int) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """The leap table and the shift table. A piece uses one, and the other is empty."""
    leaps = sorted({(abs(x), abs(y)) for x, y in geometry.steps})
    signed = {step for x, y in leaps for step in itertools.product((x, -x), (y, -y))}
    if signed == set(geometry.steps) and not geometry.via and geometry.reach <= MAX_LEAP:
        return leap_table(leaps), np.empty(0, np.int64)
    return leap_table([]), _shifts(geometry, stride)


def _shifts(geometry: Geometry, stride: int) -> NDArray[np.int64]:
    # For each destination tile, by its (rows, columns) offset: the source squares of each rotation.
    masks: dict[Point, Counter[int]] = defaultdict(Counter)
    for step, bit in itertools.product(geometry.steps, range(64)):
        columns, file = divmod(bit % 8 + step[0], 8)
        rows, rank = divmod(bit // 8 + step[1], 8)
        rotation = (bit_of((file, rank)) - bit) % 64
        if step in geometry.via:
            rotation += 64 * (1 + geometry.via_sets.index(geometry.via[step]))
        masks[rows, columns][rotation] |= 1 << bit

    table = []
    for (rows, columns), rotations in sorted(masks.items()):
        table += [rows * stride + columns, columns]
        for rotation, mask in rotations.items():
            table += [mask, rotation]
        table.append(0)
    return np.array([number % 2**64 for number in table], np.uint64).view(np.int64)
