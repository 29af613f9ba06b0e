"""What there is to say about each knight of some positions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight import batch
from bitknight._chess.positions import Knights, Positions
from bitknight._kernels import rows


def _count(masks: NDArray[np.uint64]) -> NDArray[np.uint8]:
    counts = np.empty(len(masks), np.uint8)
    rows.count_squares(masks, counts)
    return counts


def of_knights(positions: Positions, knights: Knights, targets: int) -> list[NDArray[Any]]:
    """Square number, quiet moves, captures, squares in reach, moves to check, moves to a target."""
    free, starts = knights.free, knights.starts
    hops = batch.attacks(starts)
    enemy = np.where(knights.color, positions.black[knights.row], positions.white[knights.row])
    checks = batch.attacks(positions.kings[knights.row] & enemy)
    return [
        _count(starts - np.uint64(1)),
        _count(hops & free),
        _count(hops & knights.capturable),
        _count(batch.within(free, starts, 64) & ~starts),
        batch.distance(free, starts, checks),
        batch.distance(free, starts, targets),
    ]
