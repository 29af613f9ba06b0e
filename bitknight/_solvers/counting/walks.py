"""Counting walks of exactly k moves, by stepping or by matrix powers, whichever costs less."""

import math
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._engines.distances import INFINITY
from bitknight._engines.grid import Grid
from bitknight._engines.queue import Bfs
from bitknight._kernels.counting import sums
from bitknight._solvers.counting.tally import WORD_MODULUS, Tally, checked_mod, dtype_for
from bitknight._solvers.regions import empty_table, graph_of
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, show
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike
from bitknight._values.work import spans

_HALF_WORD = 2**32  # the largest modulus that `sums.multiply` takes


@public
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

    >>> bk.count_walks(bk.Board(8), "a1", "h8", 10**18, mod=10**9 + 7)
    242963495
    """
    origin, k, mod = _checked(board, start, k, mod)
    grid = board._grid
    if target is None:
        counts = _walks(graph_of(grid, k, origin), k, mod)
        total = sum(sum(counts[slice(*span)].tolist()) for span in spans(0, len(counts), 1 << 20))
        return total % mod if mod else total
    end = board._locate(target, "target")
    if (
        not grid.least_moves([origin], [end])
        <= min(k, INFINITY)
        <= grid.most_moves(origin, end, k % 2)
    ):
        return 0
    graph = graph_of(grid, k, origin, [end])
    moves = graph.level(end)
    if moves is None:
        return 0
    return int(_walks(graph, k, mod)[graph.node(end)])


@public
def walk_counts(
    board: Board, start: SquareLike, k: SupportsIndex, *, mod: SupportsIndex | None = None
) -> NDArray[Any]:
    """`count_walks` for every target, as `[rank, file]`.

    The table is int64 with a modulus up to 2**63, and holds Python ints otherwise.

    >>> bk.walk_counts(bk.Board(3), "a1", 2).tolist()
    [[2, 0, 1], [0, 0, 0], [1, 0, 0]]
    """
    origin, k, mod = _checked(board, start, k, mod)
    table = empty_table(board._grid, dtype_for(mod))
    graph = graph_of(board._grid, k, origin)
    graph.fill(table, _walks(graph, k, mod))
    return table


def _checked(
    board: Board, start: SquareLike, k: SupportsIndex, mod: SupportsIndex | None
) -> tuple[Point, int, int | None]:
    origin, k = checked_start(board, start), checks.integer(k, "k", 0)
    return origin, k, checked_mod(mod)


def _walks(graph: Bfs, k: int, mod: int | None) -> NDArray[Any]:
    """The count on each node."""
    grid, sizes = graph.grid, np.bincount(graph.depths)
    if k >= graph.size and _never_returns(grid):
        return np.zeros(graph.size, np.uint64)
    # The best case first, so that what is hopeless is refused before the links are built.
    _require_feasible(min(_estimate(grid, sizes, k, mod or 2, 1)), k, mod)
    entries = graph.predecessors()
    degree = int(sum((column < graph.size for column in entries.T), np.zeros(1, np.int16)).max())
    modulus = mod if degree > 1 else min(mod or 2, 2)  # with no choice of way, no count passes 1
    stepping, powering = _estimate(grid, sizes, k, modulus, degree)
    _require_feasible(min(stepping, powering), k, mod)
    if modulus and powering < stepping:
        return _by_powers(entries, k, modulus)
    tally = Tally(entries, modulus)
    reached = sizes.cumsum().tolist()
    for step in range(1, k + 1):
        tally.step(reached[min(step, len(reached) - 1)])
    return tally[:]


def _never_returns(grid: Grid) -> bool:
    """If every step turns left of one of them, or goes its way, no square is ever revisited."""
    return any(
        all((x * ranks - y * files, x * files + y * ranks) > (0, 0) for files, ranks in grid.steps)
        for x, y in grid.steps
    )


def _estimate(
    grid: Grid, sizes: NDArray[np.int64], k: int, mod: int | None, degree: int
) -> tuple[float, float]:
    """Rough seconds for stepping, and for powers. The constants are nanoseconds on one core."""
    size, moves = int(sizes.sum()), min(k, 2**62)
    visits = size * moves - int(sizes @ np.arange(len(sizes)))
    mod_bits = mod.bit_length() if mod else math.inf
    limbs = 1.0
    if mod is None or mod > WORD_MODULUS:
        bits = moves * math.log2(max(degree, 1))
        limbs += min(bits / 2, mod_bits + 200) / (8 * sums.LIMB_BYTES)
    stepping = 2000 * moves + 0.7 * visits * limbs * (len(grid.steps) + 2)
    product = 0.2 if mod and mod <= _HALF_WORD else 40 + (mod_bits / 30) ** 2
    powering = max(1, k.bit_length()) * (20_000 + 8 * size**2 + product * size**3)
    return stepping / 1e9, powering / 1e9


def _require_feasible(seconds: float, k: int, mod: int | None) -> None:
    if seconds > limits.COUNT_SECONDS:
        way_out = "use a smaller k or board" if mod else "pass mod= (--mod), or use a smaller k"
        raise LimitError(
            f"counting walks of {show(k)} moves on this board would pass the limit of about "
            f"{limits.COUNT_SECONDS} seconds; {way_out}. Any k is quick with a modulus up to "
            "2**32 on a few hundred squares"
        )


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
    for first, last in spans(0, len(left), 1 + 2**27 // right.size):
        sums.multiply(left[first:last], right, mod, scratch, out[first:last])
    return out
