"""The `bitboard` functions over arrays, where every row has its own board, squares and k.

A mask argument is one mask, a list of masks or a uint64 array, and `k` may have any integer type.
Arguments broadcast as in NumPy. `out` takes an array of the result's exact shape and dtype, and
`workers` is the number of threads, or -1 for all cores.
"""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight._batches import (
    broadcasting as _broadcasting,
    counts_kernel as _counts_kernel,
    lanes_kernel as _batch,
    paths_kernel as _paths_kernel,
    prefilter_kernel as _prefilter,
    prefilter_paths_kernel as _prefilter_paths,
    tables_kernel as _tables,
)
from bitknight._engines.searches.bitboard_kernel import MOST_SQUARES as _MOST_SQUARES
from bitknight._values import columns as _columns

__all__ = [
    "attacks",
    "can_reach",
    "count_shortest_paths",
    "distance",
    "distance_maps",
    "frontier",
    "masks",
    "paths",
    "within",
]

_Column: TypeAlias = SupportsIndex | Sequence[Any] | ArrayLike
_RowKernel: TypeAlias = Callable[..., bool | None]

_MIN_PREFILTERED_ROWS = 4096  # with fewer rows, the prefilter costs more than it saves


def masks(indices: _Column) -> NDArray[np.uint64]:
    """One-square masks for square numbers from 0 (a1) to 63 (h8).

    >>> batch.masks([0, 3]).tolist()
    [1, 8]
    """
    numbers = _columns.below(indices, "indices", 64, "on 8x8")
    return np.asarray(np.uint64(1) << numbers.astype(np.uint64))


def attacks(
    knights: _Column, *, out: NDArray[np.uint64] | None = None, workers: int = 1
) -> NDArray[np.uint64]:
    """For each row, every square that is a knight's move from one of `knights`.

    >>> batch.attacks([1, 0]).tolist() == [bitboard.mask("b3", "c2"), 0]
    True
    """
    columns = {"knights": _columns.masks(knights, "knights")}
    return _broadcasting.run(_batch.attacks, columns, np.uint64, out, workers)


def frontier(
    free: _Column,
    starts: _Column,
    k: _Column,
    *,
    out: NDArray[np.uint64] | None = None,
    workers: int = 1,
) -> NDArray[np.uint64]:
    """For each row, where a knight can stand after exactly `k` moves.

    >>> [mask.bit_count() for mask in batch.frontier(bitboard.FULL, 1, [1, 2, 99]).tolist()]
    [2, 10, 32]
    """
    columns = _boards(free, starts)
    columns["k"] = _columns.move_counts(k)
    return _broadcasting.run(
        _batch.frontier, columns, np.uint64, out, workers, by_board=_tables.frontier
    )


def within(
    free: _Column,
    starts: _Column,
    k: _Column,
    *,
    out: NDArray[np.uint64] | None = None,
    workers: int = 1,
) -> NDArray[np.uint64]:
    """For each row, where a knight can stand after at most `k` moves.

    >>> [mask.bit_count() for mask in batch.within(bitboard.FULL, 1, [1, 2, 99]).tolist()]
    [3, 12, 64]
    """
    columns = _boards(free, starts)
    columns["k"] = _columns.move_counts(k)
    return _broadcasting.run(_batch.within, columns, np.uint64, out, workers)


def can_reach(
    free: _Column,
    starts: _Column,
    targets: _Column,
    k: _Column,
    *,
    out: NDArray[np.bool_] | None = None,
    workers: int = 1,
) -> NDArray[np.bool_]:
    """For each row, whether a knight can stand on one of `targets` after exactly `k` moves.

    >>> batch.can_reach(bitboard.FULL, 1, bitboard.mask("h8"), [4, 6, 7]).tolist()
    [False, True, False]
    """
    columns = {
        "free": _columns.masks(free, "free", signed=True),
        "starts": _columns.masks(starts, "starts"),
        "targets": _columns.masks(targets, "targets"),
        "k": _columns.move_counts(k),
    }
    return _broadcasting.run(
        _batch.can_reach,
        columns,
        np.bool_,
        out,
        workers,
        for_many=_can_reach,
        by_board=_tables.can_reach,
    )


def distance(
    free: _Column,
    starts: _Column,
    targets: _Column,
    *,
    out: NDArray[np.int8] | None = None,
    workers: int = 1,
) -> NDArray[np.int8]:
    """For each row, the fewest moves to one of `targets`, or -1 if there is no route.

    >>> batch.distance([bitboard.FULL, 0], 1, bitboard.mask("h8")).tolist()
    [6, -1]
    """
    columns = _boards(free, starts)
    columns["targets"] = _columns.masks(targets, "targets")
    return _broadcasting.run(_batch.distance, columns, np.int8, out, workers, for_many=_distance)


def distance_maps(
    free: _Column, starts: _Column, *, out: NDArray[np.int8] | None = None, workers: int = 1
) -> NDArray[np.int8]:
    """For each row, the fewest moves to every square, or -1, as `[..., rank, file]`.

    >>> batch.distance_maps(bitboard.FULL, [1, 2])[:, 0].tolist()
    [[0, 3, 2, 3, 2, 3, 4, 5], [3, 0, 3, 2, 3, 2, 3, 4]]
    """
    columns = _boards(free, starts)
    return _broadcasting.run(_batch.distance_maps, columns, np.int8, out, workers, (8, 8))


def paths(
    free: _Column,
    starts: _Column,
    targets: _Column,
    *,
    out: NDArray[np.int8] | None = None,
    workers: int = 1,
) -> NDArray[np.int8]:
    """For each row, the square numbers of a shortest route from start to target, and then -1.

    The last axis has 34 items, as the longest such route does. With no route they are all -1.

    >>> batch.paths(bitboard.FULL, bitboard.mask("a1"), batch.masks([0, 2]))[:, :4].tolist()
    [[0, -1, -1, -1], [0, 17, 2, -1]]
    """
    columns = _boards(free, starts)
    columns["targets"] = _columns.masks(targets, "targets")
    return _broadcasting.run(
        _paths_kernel.search, columns, np.int8, out, workers, (_MOST_SQUARES,), for_many=_paths
    )


def count_shortest_paths(
    free: _Column,
    starts: _Column,
    targets: _Column,
    *,
    out: NDArray[np.int64] | None = None,
    workers: int = 1,
) -> NDArray[np.int64]:
    """For each row, how many routes from `starts` to `targets` have the fewest moves, or 0.

    >>> batch.count_shortest_paths(bitboard.FULL, bitboard.mask("a1"), batch.masks([0, 2, 63]))
    array([  1,   1, 108])
    """
    columns = _boards(free, starts)
    columns["targets"] = _columns.masks(targets, "targets")
    return _broadcasting.run(_count_shortest_paths, columns, np.int64, out, workers)


def _in_two_passes(prefilter: Callable[..., int], search: _RowKernel, width: int = 1) -> _RowKernel:
    """A row kernel that gives `search` only the rows that `prefilter` leaves unresolved.

    The result of a row has `width` bytes.
    """

    def kernel(*arrays: NDArray[Any]) -> bool | None:
        rows = len(arrays[-1]) // width
        if rows < _MIN_PREFILTERED_ROWS:
            return search(*arrays)
        *columns, out = arrays

        # The prefilter takes whole blocks, and lists the unresolved rows: number, then arguments.
        whole = rows - rows % _prefilter.BLOCK
        blocks = [c if len(c) > 1 else c.repeat(_prefilter.BLOCK) for c in columns]
        unresolved = np.empty((1 + len(columns), rows // 2 + _prefilter.SPARE_ROWS), np.uint64)
        count = prefilter(*blocks, out[: whole * width], unresolved)
        if count == _prefilter.TOO_MANY:
            return search(*columns, out)

        answers = np.empty(count * width, np.uint8)
        has_negative_k = search(*unresolved[1:, :count], answers)
        out.view(f"V{width}")[unresolved[0, :count].view(np.int64)] = answers.view(f"V{width}")
        if whole < rows:
            rest = [c[whole:] if len(c) > 1 else c for c in columns]
            has_negative_k = search(*rest, out[whole * width :]) or has_negative_k
        return has_negative_k

    return kernel


_can_reach = _in_two_passes(_prefilter.can_reach, _batch.can_reach)
_distance = _in_two_passes(_prefilter.distance, _batch.distance)
_paths = _in_two_passes(_prefilter_paths.paths, _paths_kernel.search, _MOST_SQUARES)


def _count_shortest_paths(*arrays: NDArray[Any]) -> None:
    free, starts, targets, out = arrays
    distances = np.empty(len(out), np.uint8)
    _distance(free, starts, targets, distances)
    _counts_kernel.count_rows(free, starts, targets, distances, out)


def _boards(free: _Column, starts: _Column) -> dict[str, NDArray[Any]]:
    return {
        "free": _columns.masks(free, "free", signed=True),
        "starts": _columns.masks(starts, "starts"),
    }
