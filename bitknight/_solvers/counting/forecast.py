"""Refusing a table of shortest routes' counts that cannot fit, before its graph is built."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board
from bitknight._engines.grid import Grid
from bitknight._kernels.counting import sums
from bitknight._solvers.counting import tally
from bitknight._values import limits
from bitknight._values.square import Point

_BEAM_WIDTH = 12
_MAX_LAYERS = 1536  # counts gain about a bit a layer, so this is also about the most bits foreseen


def require_room_for_table(board: Board, start: Point, mod: int | None) -> None:
    """Raise LimitError if the counts are sure to pass their limit. They still may if it returns."""
    foreseeable_bytes = 8 * (1 + _MAX_LAYERS // sums.LIMB_BITS) * board.width * board.height
    if tally.fits_word(mod) or foreseeable_bytes <= limits.COUNT_BYTES:
        return
    distances = board.flood(start).distances
    nodes = int(np.count_nonzero(distances >= 0))
    for count in _lower_bounds(board._grid, distances):
        tally.require_room(nodes, -(-count.bit_length() // sums.LIMB_BITS))


def _lower_bounds(grid: Grid, distances: NDArray[np.int32]) -> Iterator[int]:
    """Lower bounds on the number of shortest routes to the farthest square.

    A beam search goes back from that square, and keeps only the largest counts of each layer. Every
    route that it counts is the end of a shortest route of its own.
    """
    rank, file = divmod(int(distances.argmax()), grid.width)
    greatest = int(distances[rank, file])
    backward = grid.backward
    beam = [((file, rank), 1)]
    for depth in range(greatest - 1, max(0, greatest - _MAX_LAYERS), -1):
        counts: Counter[Point] = Counter()
        for square, count in beam:
            for file, rank in backward.moves(square):
                if distances[rank, file] == depth:
                    counts[file, rank] += count
        beam = counts.most_common(_BEAM_WIDTH)
        yield sum(count for _, count in beam)
