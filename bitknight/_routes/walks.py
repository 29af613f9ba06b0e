"""Counting walks of exactly k moves, by stepping or by matrix powers, whichever costs less."""

import itertools
import math
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight import _checks, _limits
from bitknight._board import Board
from bitknight._errors import LimitError, show
from bitknight._kernels import sums
from bitknight._routes.graph import Graph, Region, levels_from
from bitknight._routes.tally import WORD_MODULUS, Tally
from bitknight._search.grid import Grid
from bitknight._square import Point, SquareLike

_HALF_WORD = 2**32  # the largest modulus that `sums.multiply` takes


def count_walks(
    board: Board,
    start: SquareLike,
    target: SquareLike | None,
    k: SupportsIndex,
    *,
    mod: SupportsIndex | None = None,
) -> int:
    """The number of walks of exactly `k` moves to `target`, or to anywhere if it is None.

    The count is exact, or modulo `mod`. Any piece will do. Only the squares within `k` moves are
    stepped, and with a modulus on a small board the time grows with log k. Work that would not
    finish raises `LimitError` at once.
    """
    origin, k, mod = _checked(board, start, k, mod)
    grid = board._grid
    if target is None:
        total = int(_walks(Region(grid, [origin], k), origin, k, mod)[1].sum())
        return total % mod if mod else total
    end = board._locate(target, "target")
    if _is_out_of_range(grid, origin, end, k):
        return 0
    region = Region(grid, [origin, end], k)
    graph, counts = _walks(region, origin, k, mod, region.local(end))
    node = graph.nodes[region.local(end)[::-1]]
    return int(counts[node]) if node < graph.size else 0


def walk_counts(
    board: Board, start: SquareLike, k: SupportsIndex, *, mod: SupportsIndex | None = None
) -> NDArray[Any]:
    """`count_walks` for every target, as `[rank, file]`.

    The table is int64 with a modulus up to 2**63, and holds Python ints otherwise.
    """
    origin, k, mod = _checked(board, start, k, mod)
    table = empty_table(board, np.int64 if mod and mod <= WORD_MODULUS else object)
    region = Region(board._grid, [origin], k)
    graph, counts = _walks(region, origin, k, mod)
    table[graph.ranks + region.corner[1], graph.files + region.corner[0]] = counts
    return table


def empty_table(board: Board, dtype: type) -> NDArray[Any]:
    if board.width * board.height > _limits.LISTED_SQUARES:
        raise LimitError(
            f"a table for a {board.width}x{board.height} board is past the limit of 2**24 squares; "
            "ask for the count to one target instead"
        )
    return np.zeros((board.height, board.width), dtype)


def _checked(
    board: Board, start: SquareLike, k: SupportsIndex, mod: SupportsIndex | None
) -> tuple[Point, int, int | None]:
    _checks.instance(board, Board, "board")
    modulus = None if mod is None else _checks.integer(mod, "mod", 1)
    return board._locate(start, "start"), _checks.integer(k, "k", 0), modulus


def _is_out_of_range(grid: Grid, start: Point, target: Point, k: int) -> bool:
    reach = [max((abs(step[axis]) for step in grid.steps), default=0) for axis in (0, 1)]
    return any(abs(a - b) > k * most for a, b, most in zip(start, target, reach, strict=True))


def _walks(
    region: Region, start: Point, k: int, mod: int | None, target: Point | None = None
) -> tuple[Graph, NDArray[Any]]:
    """The graph, and the count on each node. With `target`, only that count need be right."""
    levels = levels_from(region.grid, region.local(start))
    graph = Graph(region.grid, np.where(levels <= min(k, levels.size), levels, -1))
    if _has_no_walks(graph, k, target):
        return graph, np.zeros(graph.size, object)
    entries = graph.entries()
    degree = int((entries < graph.size).sum(axis=1).max())
    if degree <= 1:  # then no count passes 1, so a modulus changes nothing
        mod = min(mod or 2, 2)
    stepping, powering = _seconds(graph, entries.shape[1], degree, k, mod)
    if min(stepping, powering) > _limits.COUNT_SECONDS:
        way_out = "use a smaller k or board" if mod else "pass mod= (--mod), or use a smaller k"
        raise LimitError(
            f"counting walks of {show(k)} moves over {graph.size} squares is past the limit of "
            f"about a minute; {way_out}. Any k is quick with a modulus up to 2**32 on a few "
            "hundred squares"
        )
    if mod and powering < stepping:
        return graph, _by_powers(entries, k, mod)
    tally = Tally(entries, mod)
    reached = np.bincount(graph.levels).cumsum().tolist()
    for step in range(1, k + 1):
        tally.step(reached[step] if step < len(reached) else graph.size)
    return graph, tally.values()


def _has_no_walks(graph: Graph, k: int, target: Point | None) -> bool:
    """Zeros that would be out of reach by counting, when k is large."""
    if target is not None:
        node = graph.nodes[target[::-1]]
        if node == graph.size or (
            graph.grid.piece._alternates and (k - int(graph.levels[node])) % 2
        ):
            return True
    # A piece that always gains ground in some direction never revisits a square.
    return k >= graph.size and any(
        all(files * x + ranks * y > 0 for files, ranks in graph.grid.steps)
        for x, y in itertools.product((-1, 0, 1), repeat=2)
    )


def _seconds(graph: Graph, steps: int, degree: int, k: int, mod: int | None) -> tuple[float, float]:
    """Rough times for the two methods. The constants are nanoseconds on one modern core."""
    size, moves = graph.size, min(k, 2**62)
    visits = size * moves - int(graph.levels.sum(dtype=np.int64))
    mod_bits = mod.bit_length() if mod else math.inf
    limbs = 1.0
    if mod is None or mod > WORD_MODULUS:
        bits = moves * math.log2(max(degree, 1))
        limbs += min(bits / 2, mod_bits + 200) / (8 * sums.LIMB_BYTES)
    stepping = 2000 * moves + 0.7 * visits * limbs * (steps + 2)
    product = 0.2 if mod and mod <= _HALF_WORD else 40 + (mod_bits / 30) ** 2
    powering = max(1, k.bit_length()) * (20_000 + 8 * size**2 + product * size**3)
    return stepping / 1e9, powering / 1e9


def _by_powers(entries: NDArray[np.int32], k: int, mod: int) -> NDArray[Any]:
    size = len(entries)
    moves = np.zeros((size + 1, size), np.uint64)  # [from, to], and a row for "no square"
    moves[entries, np.arange(size)[:, None]] = 1
    power = moves[:size] if mod <= _HALF_WORD else moves[:size].astype(object)
    counts = np.zeros_like(power[:1])
    counts[0, 0] = 1
    for bit in range(k.bit_length()):
        power = _product(power, power, mod) if bit else power
        if k >> bit & 1:
            counts = _product(counts, power, mod)
    return np.asarray(counts[0].astype(object) % mod)


def _product(left: NDArray[Any], right: NDArray[Any], mod: int) -> NDArray[Any]:
    """A few rows at a time, so that Ctrl-C is heard."""
    out = np.empty_like(left)
    if left.dtype == object:
        for row, factors in enumerate(left):
            used = factors.nonzero()[0]
            out[row] = factors[used] @ right[used] % mod
        return out
    scratch = np.empty(len(right), np.uint64)
    rows = max(1, 2**27 // right.size)
    for first in range(0, len(left), rows):
        sums.multiply(left[first : first + rows], right, mod, scratch, out[first : first + rows])
    return out
