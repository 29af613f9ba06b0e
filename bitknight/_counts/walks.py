"""Counting walks of exactly k moves, or of at most k."""

import math
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board, checked_start
from bitknight._counts import sums_kernel
from bitknight._counts.sums import Counts, checked_mod, empty_table, fits_word
from bitknight._engines.grids import lattice
from bitknight._engines.grids.grid import Grid
from bitknight._engines.searches.queue import Bfs, graph_of
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, show
from bitknight._values.limits import INFINITY
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike
from bitknight._values.work import spans

_HALF_WORD_MODULUS = 2**32  # the largest that `sums_kernel.multiply` takes
_PRODUCTS_PER_CALL = 1 << 27
_NODES_PER_CALL = 1 << 18  # nodes in one call of NumPy, which bounds the wait for Ctrl-C


class _Seconds(NamedTuple):
    """The estimated time of each method."""

    stepping: float
    powers: float


@public
def count_walks(
    board: Board,
    start: SquareLike,
    target: SquareLike | None,
    k: SupportsIndex,
    *,
    mod: SupportsIndex | None = None,
    at_most: bool = False,
) -> int:
    """The number of walks of exactly `k` moves to `target`, or to anywhere if it is None.

    With `at_most`, those of 0 to `k` moves. The count is exact, or modulo `mod`. Any piece will do.
    Only the squares within `k` moves are stepped, and with a modulus on a small board the time
    grows with log k. Work that would not finish raises `LimitError` at once.

    >>> bk.count_walks(bk.Board(8), "a1", "h8", 10**18, mod=10**9 + 7)
    242963495
    >>> bk.count_walks(bk.Board(8), "a1", None, 2, at_most=True)  # 1 + 2 + 12
    15
    """
    origin = checked_start(board, start)
    k = checks.integer(k, "k", 0)
    mod = checked_mod(mod)
    at_most = checks.flag(at_most, "at_most")
    if target is None:
        return _count_to_anywhere(board._grid, origin, k, mod, at_most)
    return _count_to_target(board._grid, origin, board._locate(target, "target"), k, mod, at_most)


@public
def walk_counts(
    board: Board,
    start: SquareLike,
    k: SupportsIndex,
    *,
    mod: SupportsIndex | None = None,
    at_most: bool = False,
) -> NDArray[Any]:
    """`count_walks` for every target, as `[rank, file]`.

    The table is int64 with a modulus up to 2**63, and holds Python ints otherwise.

    >>> bk.walk_counts(bk.Board(3), "a1", 2).tolist()
    [[2, 0, 1], [0, 0, 0], [1, 0, 0]]
    """
    origin = checked_start(board, start)
    k = checks.integer(k, "k", 0)
    mod = checked_mod(mod)
    at_most = checks.flag(at_most, "at_most")
    table = empty_table(board._grid, mod)
    graph = graph_of(board._grid, k, origin)
    graph.fill(table, _counts(graph, k, mod, at_most))
    return table


def _count_to_anywhere(grid: Grid, start: Point, k: int, mod: int | None, at_most: bool) -> int:
    counts = _counts(graph_of(grid, k, start), k, mod, at_most)
    total = 0
    for first, last in spans(0, len(counts), _NODES_PER_CALL):
        total += sum(counts[first:last].tolist())
    return total % mod if mod else total


def _count_to_target(
    grid: Grid, start: Point, target: Point, k: int, mod: int | None, at_most: bool
) -> int:
    moves = min(k, INFINITY)
    most_moves = grid.most_moves(start, target, None if at_most else k % 2)
    if at_most:
        moves = min(moves, most_moves)
    if not grid.least_moves(start, target) <= moves <= most_moves:
        return 0
    graph = graph_of(grid, moves, start, [target])
    node = graph.node(target)
    return 0 if node is None else int(_counts(graph, k, mod, at_most)[node])


def _counts(graph: Bfs, k: int, mod: int | None, at_most: bool) -> NDArray[Any]:
    """The number of walks to each node."""
    grid = graph.grid
    levels = _levels(graph)
    if levels is not None and k > min(int(levels.max()), graph.size - 1):  # no walk is so long
        return _by_levels(graph, levels, mod) if at_most else np.zeros(graph.size, np.uint64)

    # Refuse on an optimistic estimate first, before the predecessors are built.
    layer_sizes = np.bincount(graph.depths)
    _require_feasible(_estimate(grid, layer_sizes, k, mod or 2, 1), k, mod)

    predecessors = graph.predecessors()
    degree = _greatest_degree(predecessors)
    modulus = mod
    if degree <= 1:  # a node has at most one walk of each length, so a modulus can hold any count
        lengths = k + 1 if at_most else 1
        modulus = min(mod or lengths + 1, lengths + 1)
    seconds = _estimate(grid, layer_sizes, k, modulus, degree)
    _require_feasible(seconds, k, mod)

    if at_most:
        predecessors = _with_waiting_node(predecessors)
        layer_sizes = np.insert(layer_sizes, 0, 1)
        k += 1
    if modulus and seconds.powers < seconds.stepping:
        counts = _by_powers(predecessors, k, modulus)
    else:
        counts = _by_stepping(predecessors, layer_sizes, k, modulus)
    return counts[1:] if at_most else counts


def _with_waiting_node(predecessors: NDArray[np.int32]) -> NDArray[np.int32]:
    """The graph with a new node 0, which leads to itself and to the start.

    A walk of k + 1 moves from there waits for a while, and then makes from 0 to k real moves.
    """
    size, steps = predecessors.shape
    wider = np.empty((size + 1, steps + 1), np.int32)
    wider[0] = wider[:, steps] = size + 1
    wider[:2, steps] = 0
    for first, last in spans(0, size, _NODES_PER_CALL):
        wider[1:][first:last, :steps] = predecessors[first:last] + 1
    return wider


def _levels(graph: Bfs) -> NDArray[Any] | None:
    """A level for each node, which every move raises. None unless all steps advance one way.

    The start has level 0, so no walk has more moves than the level at which it ends.
    """
    grid = graph.grid
    direction, least_gain = max(lattice.monotone_directions(grid.steps), key=lambda way: way[1])
    if least_gain == 0:
        return None
    greatest_gain = abs(direction[0]) * grid.width + abs(direction[1]) * grid.height
    dtype = np.int64 if greatest_gain < 2**63 else object
    levels = np.empty(graph.size, np.min_scalar_type(greatest_gain // least_gain))
    for first, last in spans(0, graph.size, _NODES_PER_CALL):
        offsets = graph.points[first:last] - graph.points[0]
        levels[first:last] = offsets @ np.array(direction, dtype) // least_gain
    return levels


def _greatest_degree(predecessors: NDArray[np.int32]) -> int:
    degrees = np.zeros(len(predecessors), np.int16)
    for column in predecessors.T:  # a column at a time, to bound the wait for Ctrl-C
        degrees += column < len(predecessors)
    return int(degrees.max())


def _estimate(
    grid: Grid, layer_sizes: NDArray[np.intp], k: int, mod: int | None, degree: int
) -> _Seconds:
    """Estimate the time of each method. The constants are rough nanoseconds on one core."""
    size = int(layer_sizes.sum())
    moves = min(k, INFINITY)
    mod_bits = mod.bit_length() if mod else math.inf

    limbs = 1.0
    if not fits_word(mod):
        final_bits = moves * math.log2(max(degree, 1))
        limbs += min(final_bits / 2, mod_bits + 200) / sums_kernel.LIMB_BITS
    depths = np.arange(len(layer_sizes), dtype=np.int64)
    node_visits = size * moves - int(layer_sizes @ depths)  # no node is stepped before its depth
    stepping = 2000 * moves + 0.7 * node_visits * limbs * (len(grid.steps) + 2)

    if mod and mod <= _HALF_WORD_MODULUS:
        squaring = 0.2 * size**3
    else:  # Python ints, with zeros skipped. With degree 1, a column has at most 2 non-zeros
        squaring = (40 + (mod_bits / 30) ** 2) * size**2 * (size if degree > 1 else 2)
    powers = max(1, k.bit_length()) * (20_000 + 8 * size**2 + squaring)
    return _Seconds(stepping / 1e9, powers / 1e9)


def _require_feasible(seconds: _Seconds, k: int, mod: int | None) -> None:
    if min(seconds) > limits.COUNT_SECONDS:
        way_out = "use a smaller k or board" if mod else "pass mod= (--mod), or use a smaller k"
        raise LimitError(
            f"counting walks of {show(k)} moves on this board would pass the limit of about "
            f"{limits.COUNT_SECONDS} seconds; {way_out}. Any k is quick with a modulus up to "
            "2**32 on a few hundred squares"
        )


def _by_levels(graph: Bfs, levels: NDArray[Any], mod: int | None) -> NDArray[Any]:
    """The walks of every length, in one sweep over the nodes in order of level."""
    order = levels.argsort(kind="stable")
    numbers = np.full(graph.size + 1, graph.size, np.int32)  # each node's place in that order
    numbers[order] = np.arange(graph.size, dtype=np.int32)
    predecessors = graph.predecessors()
    in_order = np.empty_like(predecessors)
    for first, last in spans(0, graph.size, _NODES_PER_CALL):
        in_order[first:last] = numbers[predecessors[order[first:last]]]
    return Counts(in_order, mod).sweep()[:][numbers[:-1]]


def _by_stepping(
    predecessors: NDArray[np.int32], layer_sizes: NDArray[np.intp], k: int, mod: int | None
) -> NDArray[Any]:
    """One move at a time. Nodes are in order of depth, so those within reach come first."""
    counts = Counts(predecessors, mod)
    nodes_within = layer_sizes.cumsum().tolist()
    for depth in range(1, k + 1):
        counts.step(nodes_within[min(depth, len(nodes_within) - 1)])
    return counts[:]


def _by_powers(predecessors: NDArray[np.int32], k: int, mod: int) -> NDArray[Any]:
    """By repeated squaring of the adjacency matrix."""
    size = len(predecessors)
    adjacency = np.zeros((size + 1, size), np.uint64)  # [from, to], and a row for "no node"
    adjacency[predecessors, np.arange(size, dtype=np.intp)[:, None]] = 1
    power = adjacency[:size] if mod <= _HALF_WORD_MODULUS else adjacency[:size].astype(object)
    counts = np.zeros_like(power[:1])
    counts[0, 0] = 1
    for bit in range(k.bit_length()):
        if bit:
            power = _product(power, power, mod)
        if k >> bit & 1:
            counts = _product(counts, power, mod)
    return np.asarray(counts[0].astype(object) % mod)


def _product(left: NDArray[Any], right: NDArray[Any], mod: int) -> NDArray[Any]:
    """`left @ right % mod`, a few rows at a time to bound the wait for Ctrl-C."""
    out = np.empty_like(left)
    if left.dtype == object:
        for row, factors in enumerate(left):
            used = factors.nonzero()[0]
            out[row] = factors[used] @ right[used] % mod
        return out
    scratch = np.empty(len(right), np.uint64)
    for first, last in spans(0, len(left), 1 + _PRODUCTS_PER_CALL // right.size):
        sums_kernel.multiply(left[first:last], right, mod, scratch, out[first:last])
    return out
