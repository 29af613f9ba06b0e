"""Knight maneuvers: runs of quiet moves by one knight, and the distance between each run's ends."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight import batch
from bitknight._games import maneuvers_kernel
from bitknight._positions import features
from bitknight._positions.positions import Positions

COLUMNS = "game", "ply", "color", "route", "moves", "fewest"

_Ints = NDArray[np.int64]
_NAMES = np.frombuffer("".join(f"{name} " for name in features.SQUARE_NAMES).encode(), "S3")


def table(
    positions: Positions,
    game: _Ints,
    ply: _Ints,
    move_from: _Ints,
    move_to: _Ints,
    avoid: str,
    gap: int,
) -> dict[str, NDArray[Any]]:
    rows, lengths = _runs(positions, ply, move_from, move_to, gap)
    ends = np.cumsum(lengths)
    first_rows = rows[ends - lengths]
    origins = move_from[first_rows]

    knights = positions[first_rows].each_knight(avoid=avoid)
    is_mover = knights.square == origins[knights.row]
    targets = batch.masks(move_to[rows[ends - 1]])
    fewest = batch.distance(knights.free[is_mover], knights.starts[is_mover], targets)

    squares = np.insert(move_to[rows], ends - lengths, origins)
    columns = (
        game[first_rows],
        ply[first_rows],
        features.colour_names(knights.color[is_mover]),
        _routes(squares, lengths + 1),
        lengths,
        fewest.astype(np.int64),
    )
    return dict(zip(COLUMNS, columns, strict=True))


def _runs(
    positions: Positions, ply: _Ints, move_from: _Ints, move_to: _Ints, gap: int
) -> tuple[_Ints, _Ints]:
    """The rows of the moves of all maneuvers, one maneuver after another, and their lengths."""
    rows = np.empty(len(ply), np.int64)
    first_rows = np.empty(len(ply), np.int64)
    count = maneuvers_kernel.find_runs(
        positions._table, ply, move_from, move_to, gap, rows, first_rows
    )
    order = np.argsort(first_rows[:count], kind="stable")
    lengths = np.unique(first_rows[order], return_counts=True)[1].astype(np.int64)
    is_maneuver = lengths >= 2
    return rows[order][np.repeat(is_maneuver, lengths)], lengths[is_maneuver]


def _routes(squares: _Ints, lengths: _Ints) -> NDArray[Any]:
    """Each route as text, such as "b1 d2 f1".

    The array holds Python strings. With a fixed width, one long route would widen them all.
    """
    if not lengths.size:
        return np.empty(0, np.str_)  # so that a data frame still makes a string column
    text = _NAMES[squares].view(np.uint8)
    text[_NAMES.itemsize * np.cumsum(lengths) - 1] = ord("\n")
    return np.array(text.tobytes().decode().splitlines(), dtype=object)
