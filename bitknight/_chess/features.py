"""What there is to say about each knight of some positions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight import batch
from bitknight._chess.knights import Knights
from bitknight._chess.tables import count_squares
from bitknight._values.square import Square, bit_points

FIGURES = "quiet_moves", "captures", "reachable", "moves_to_check", "moves_to_target"

_COLOURS = np.array(["black", "white"])
_NAMES = np.array([str(Square(*point)) for point in bit_points(-1)])


def figures_of(knights: Knights, targets: int) -> list[NDArray[Any]]:
    free, starts = knights.free, knights.starts
    hops = batch.attacks(starts)
    return [
        count_squares(hops & free),
        count_squares(hops & knights.capturable),
        count_squares(batch.within(free, starts, 64) & ~starts),
        batch.distance(free, starts, knights.checks),
        batch.distance(free, starts, targets),
    ]


def table(knights: Knights, targets: int) -> dict[str, NDArray[Any]]:
    """The figures are int64, so that sums and differences in a data frame do not wrap round."""
    figures = (figure.astype(np.int64) for figure in figures_of(knights, targets))
    return {
        "row": knights.row,
        "color": _COLOURS[knights.color.view(np.uint8)],
        "square": _NAMES[knights.square],
        **dict(zip(FIGURES, figures, strict=True)),
    }
