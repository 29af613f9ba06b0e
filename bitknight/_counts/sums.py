"""A count of any size on each node of a graph, summed over predecessors in bounded kernel calls."""

from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight._counts import sums_kernel
from bitknight._engines.grids.grid import Grid
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError
from bitknight._values.work import spans

_WORD_MODULUS = 2**63  # the largest modulus that is applied inside the kernel
_WORK = 1 << 24  # additions in one kernel call
_STEPS_PER_REDUCTION = 64  # steps between reductions by a modulus over _WORD_MODULUS


def checked_mod(mod: SupportsIndex | None) -> int | None:
    return None if mod is None else checks.integer(mod, "mod", 1)


def fits_word(mod: int | None) -> bool:
    """Whether a count modulo `mod` takes one word. Any other is held in limbs."""
    return mod is not None and mod <= _WORD_MODULUS


def require_listable(grid: Grid) -> None:
    if grid.width * grid.height > limits.LISTED_SQUARES:
        raise LimitError(
            f"a table for a {grid.width}x{grid.height} board is past the limit of "
            f"{limits.LISTED_SQUARES:,} squares; ask for the count to one target instead"
        )


def empty_table(grid: Grid, mod: int | None) -> NDArray[Any]:
    """A count of 0 for each square, as `[rank, file]`."""
    require_listable(grid)
    return np.zeros((grid.height, grid.width), np.int64 if fits_word(mod) else object)


def require_room(nodes: int, limbs: int, tables: int = 1) -> None:
    """Raise LimitError if so many tables of counts would take too much memory."""
    if 8 * limbs * (nodes + 1) * tables > limits.COUNT_BYTES:
        raise LimitError(
            f"counts of about {sums_kernel.LIMB_BITS * limbs:,} bits or more on {nodes:,} squares "
            f"are past the limit of {limits.COUNT_BYTES:,} bytes; use a smaller board, or pass "
            "mod= (--mod) of up to 2**63"
        )


class Counts:
    """A count for each node: at first 1 on node 0. Each is summed over `predecessors[node]`.

    A count is a row of limbs. The row after the last node's stays 0, and stands for "no node".
    """

    def __init__(self, predecessors: NDArray[np.int32], mod: int | None) -> None:
        self._predecessors = predecessors
        self._mod = mod
        self._steps = 0
        self._counts = np.zeros((len(predecessors) + 1, 1), np.uint64)
        self._counts[0] = 0 if mod == 1 else 1
        self._next_counts: NDArray[np.uint64] | None = None  # a sweep works in place without it

    def sweep(self, bits: int = 0) -> Self:
        """Sum the counts in node order. `bits` is a lower bound on the largest's length."""
        if not fits_word(self._mod):
            self._widen(1 + int(bits * 1.01) // sums_kernel.LIMB_BITS)  # `bits` was rounded down
        self._add(1, len(self._predecessors))
        return self

    def step(self, nodes: int) -> None:
        """Advance the first `nodes` counts by one move. `nodes` must never decrease."""
        if self._next_counts is None:
            self._next_counts = np.zeros_like(self._counts)
        self._add(0, nodes)
        self._counts, self._next_counts = self._next_counts, self._counts
        self._steps += 1
        if self._steps % _STEPS_PER_REDUCTION == 0 and self._mod and not fits_word(self._mod):
            self._reduce()

    def __getitem__(self, nodes: slice) -> NDArray[Any]:
        """The counts: uint64 while they all fit one limb, and then Python ints."""
        counts = self._counts[:-1][nodes]
        if counts.shape[1] == 1:
            return counts[:, 0]
        values = (int.from_bytes(row.tobytes(), "little") for row in _limb_bytes(counts))
        return np.array([value % self._mod if self._mod else value for value in values], object)

    def _reduce(self) -> None:
        """Apply a modulus that is too large for the kernel."""
        limbs = _limb_bytes(self._counts[:-1])
        data = b"".join(value.to_bytes(limbs[0].size, "little") for value in self[:].tolist())
        limbs[:] = np.frombuffer(data, np.uint8).reshape(limbs.shape)

    def _add(self, node: int, end: int) -> None:
        in_word = fits_word(self._mod)
        while node < end:
            old = self._counts
            new = old if self._next_counts is None else self._next_counts
            limbs = old.shape[1]
            last = min(end, node + 1 + _WORK // (limbs * (self._predecessors.shape[1] + 1)))
            if in_word:
                sums_kernel.add_modulo(self._predecessors, old, new, node, last, self._mod)
                node = last
                continue
            node = sums_kernel.add_exact(self._predecessors, old, new, node, last)
            if node < last:
                self._widen(1 + limbs * 5 // 4)

    def _widen(self, limbs: int) -> None:
        require_room(len(self._predecessors), limbs, 1 if self._next_counts is None else 2)
        self._counts = _padded(self._counts, limbs)
        if self._next_counts is not None:
            self._next_counts = _padded(self._next_counts, limbs)


def _limb_bytes(counts: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """A view of the bytes in use, as `[node, limb, byte]`."""
    return counts.view(np.uint8).reshape(*counts.shape, 8)[..., : sums_kernel.LIMB_BYTES]


def _padded(counts: NDArray[np.uint64], limbs: int) -> NDArray[np.uint64]:
    wider = np.zeros((len(counts), limbs), np.uint64)
    for first, last in spans(0, len(counts), 1 + _WORK // 8 // limbs):
        wider[first:last, : counts.shape[1]] = counts[first:last]
    return wider
