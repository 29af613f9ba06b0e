"""Exactly k moves for many squares at once, each at the cost of one look-up."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._core import knight_kernel
from bitknight._engines.exact_k import SURE_BOUNCE
from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.questions import lookups_kernel
from bitknight._engines.questions.flood import Flood
from bitknight._engines.searches import bitboard
from bitknight._values.checks import bounded
from bitknight._values.limits import INFINITY
from bitknight._values.work import spans

_Words: TypeAlias = NDArray[np.uint64]
# A kernel for `broadcasting.run`: given files, ranks and k, it writes 1 where F(k) has the square.
_RowKernel: TypeAlias = Callable[[_Words, _Words, _Words, NDArray[np.uint8]], None]

_WORK = 1 << 20  # squares in one kernel call
# Other values for `sure_bounce`, the least depth at which a bounce is assumed and not checked.
_CHECK_EVERY_BOUNCE, _ASSUME_A_BOUNCE = INFINITY, 0
_ONE = np.uint64(1)


def on_one_word(grid: Grid, starts: Points, capturable: int) -> _RowKernel:
    """For the knight on 8x8. The last move may land on `capturable`."""

    def frontiers(k: _Words) -> _Words:
        squares = np.empty_like(k)
        knight_kernel.frontier_at_each(grid.free_word, bitboard.mask(starts), k, squares)
        return squares

    def look_up(files: _Words, ranks: _Words, k: _Words, out: NDArray[np.uint8]) -> None:
        squares = frontiers(k)
        if capturable:
            squares |= knight_kernel.attacks(frontiers(k - _ONE)) * (k > 0) & np.uint64(capturable)
        out[:] = squares >> (ranks * np.uint64(8) + files) & _ONE

    return look_up


def in_flood(grid: Grid, flood: Flood) -> _RowKernel:
    tables = flood.table_for(0), flood.table_for(1)

    def look_up(files: _Words, ranks: _Words, k: _Words, out: NDArray[np.uint8]) -> None:
        if grid.piece.is_reversible:
            lookups_kernel.each_query(grid.rules, SURE_BOUNCE, *tables, files, ranks, k, out)
            return

        # `out` is a lower bound and `may_hold` an upper one. Where they differ, step the frontiers.
        may_hold = np.empty_like(out)
        lookups_kernel.each_query(grid.rules, _CHECK_EVERY_BOUNCE, *tables, files, ranks, k, out)
        lookups_kernel.each_query(grid.rules, _ASSUME_A_BOUNCE, *tables, files, ranks, k, may_hold)
        if len(rest := np.flatnonzero(may_hold != out)):
            files, ranks, k = (np.broadcast_to(c, out.shape)[rest] for c in (files, ranks, k))
            points = np.column_stack([files, ranks]).astype(np.int64)
            out[rest] = flood.frontiers.holds_each(points, k)

    return look_up


def frontier(grid: Grid, k: int, flood: Flood) -> NDArray[np.bool_]:
    """F(k) as `[rank, file]`."""
    table = np.zeros((grid.height, grid.width), np.bool_)
    if not grid.piece.is_reversible:
        flood.frontiers.stepper.fill(table, flood.frontiers.at(k))
        return table

    depths = flood.table_for(k)
    for low, high in spans(0, grid.height, 1 + _WORK // grid.width):
        out = table[low:high].view(np.uint8).ravel()
        lookups_kernel.each_square(grid.rules, SURE_BOUNCE, depths[low:high], low, bounded(k), out)
    return table


def within(distances: NDArray[np.int32], k: int) -> NDArray[np.bool_]:
    """F(0) to F(k) together."""
    return unreached_last(distances) <= min(k, np.iinfo(np.int32).max)


def unreached_last(distances: NDArray[np.int32]) -> NDArray[np.uint32]:
    """An unsigned view, in which the -1 for "no route" is greater than any distance."""
    return distances.view(np.uint32)
