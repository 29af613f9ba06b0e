"""A count of any size on each node of a graph, summed along links in bounded kernel calls."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bitknight._kernels.counting import sums
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError
from bitknight._values.work import spans

WORD_MODULUS = 2**63  # the largest modulus that is applied inside the kernel

_WORK = 1 << 24  # additions in one kernel call
_REDUCE_EVERY = 64  # steps between reductions by a larger modulus


def checked_mod(mod: SupportsIndex | None) -> int | None:
    return None if mod is None else checks.integer(mod, "mod", 1)


def dtype_for(mod: int | None) -> type:
    return np.int64 if mod and mod <= WORD_MODULUS else object


class Tally:
    """Starts as 1 on node 0. `links[node]` lists the nodes whose counts flow into it."""

    def __init__(self, links: NDArray[np.int32], mod: int | None) -> None:
        self._links = links
        self._mod = mod
        self._in_word = mod is not None and mod <= WORD_MODULUS
        self._steps = 0
        self._counts = np.zeros((len(links) + 1, 1), np.uint64)  # the last row stays 0: "no node"
        self._counts[0] = mod != 1
        self._spare = np.zeros_like(self._counts)

    def step(self, nodes: int) -> None:
        """Replace the first `nodes` counts, all at once. `nodes` may not shrink between steps."""
        self._add(0, nodes, in_place=False)
        self._counts, self._spare = self._spare, self._counts
        self._steps += 1
        if self._mod and not self._in_word and self._steps % _REDUCE_EVERY == 0:
            self._store(self[:])

    @classmethod
    def swept(cls, links: NDArray[np.int32], mod: int | None, bits: int) -> "Tally":
        """Each count from those of the nodes before it. The largest has at least `bits` bits."""
        tally = cls(links, mod)
        tally._spare = tally._spare[:0]
        if not tally._in_word:
            tally._widen(1 + int(bits * 1.01) // (8 * sums.LIMB_BYTES))
        tally._add(1, len(links), in_place=True)
        return tally

    def __getitem__(self, nodes: slice) -> NDArray[Any]:
        """The counts: uint64 while they all fit one limb, and then Python ints."""
        counts = self._counts[:-1][nodes]
        if counts.shape[1] == 1:
            return counts[:, 0]
        limbs = counts.view(np.uint8).reshape(*counts.shape, 8)[..., : sums.LIMB_BYTES]
        values = (int.from_bytes(row.tobytes(), "little") for row in limbs)
        return np.array([value % self._mod if self._mod else value for value in values], object)

    def _store(self, values: NDArray[Any]) -> None:
        limbs = self._counts.view(np.uint8).reshape(*self._counts.shape, 8)[
            :-1, :, : sums.LIMB_BYTES
        ]
        data = b"".join(value.to_bytes(limbs[0].size, "little") for value in values.tolist())
        limbs[:] = np.frombuffer(data, np.uint8).reshape(limbs.shape)

    def _add(self, node: int, end: int, *, in_place: bool) -> None:
        while node < end:
            tables = self._links, self._counts, self._counts if in_place else self._spare
            cost = self._counts.shape[1] * (self._links.shape[1] + 1)
            last = min(end, node + 1 + _WORK // cost)
            if self._in_word:
                sums.add_modulo(*tables, node, last, self._mod)
                node = last
            elif (node := sums.add_exact(*tables, node, last)) < last:
                self._widen(1 + self._counts.shape[1] * 5 // 4)

    def _widen(self, limbs: int) -> None:
        if 8 * limbs * (len(self._counts) + len(self._spare)) > limits.COUNT_BYTES:
            raise LimitError(
                f"counts of about {8 * sums.LIMB_BYTES * limbs:,} bits on {len(self._links):,} "
                f"squares are past the limit of {limits.COUNT_BYTES:,} bytes; use a smaller board, "
                "or pass mod= (--mod) of up to 2**63"
            )
        self._counts, self._spare = _padded(self._counts, limbs), _padded(self._spare, limbs)


def _padded(table: NDArray[np.uint64], limbs: int) -> NDArray[np.uint64]:
    wider = np.zeros((len(table), limbs), np.uint64)
    for first, last in spans(0, len(table), 1 + _WORK // 8 // limbs):
        wider[first:last, : table.shape[1]] = table[first:last]
    return wider
