"""A board's layout in 8x8 tiles."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._kernels.bitboard.knight import FILE_A
from bitknight._kernels.runtime.bits import FULL
from bitknight._values.square import Point
from bitknight._values.work import spans

_WORK = 1 << 16  # tiles laid out at once
_Ways = tuple[tuple[Point, ...], ...]


class Tiling:
    """The free squares as 8x8 tiles, row by row, inside a blocked border of one tile."""

    def __init__(
        self, width: int, height: int, write_free_bits: Callable[[NDArray[np.uint8], int], None]
    ) -> None:
        self.rows, self.columns = -(-height // 8), -(-width // 8)
        self._gates: dict[_Ways, NDArray[np.uint64]] = {}
        self.stride = self.columns + 1  # one row's right border is the next row's left
        self.a1_tile = self.stride + 1
        self.free = np.zeros(2 * self.a1_tile + self.rows * self.stride, np.uint64)

        ranks = self.inside(self.free)[..., None].view(np.uint8)
        for first, last in spans(0, self.rows, 1 + _WORK // self.columns):
            bits = np.zeros((8 * (last - first), self.columns), np.uint8)
            write_free_bits(bits, 8 * first)
            for rank in range(8):
                ranks[first:last, :, rank] = bits[rank::8]

    def inside(self, words: NDArray[Any]) -> NDArray[Any]:
        """An item for each tile, as `[row, column]` without the border."""
        rows = words[self.a1_tile :][: self.rows * self.stride]
        return rows.reshape(self.rows, self.stride)[:, : self.columns]

    def gates(self, ways: _Ways) -> NDArray[np.uint64]:
        """`[way, tile]`: the squares from which all of that way's offsets are free."""
        if ways not in self._gates:
            gates = np.full((len(ways), self.free.size), FULL)
            for gate, way in zip(gates, ways, strict=True):
                for files, ranks in way:
                    words = _shifted(self.inside(self.free), ranks, 8)
                    self.inside(gate)[:] &= _shifted(words.T, files, 1).T
            self._gates[ways] = gates
        return self._gates[ways]

    def place(self, point: Point) -> tuple[int, int]:
        """The tile and the bit of a square."""
        file, rank = point
        return self.a1_tile + (rank >> 3) * self.stride + (file >> 3), (rank & 7) * 8 + (file & 7)

    def point(self, tile: int, bit: int) -> Point:
        row, column = divmod(tile - self.a1_tile, self.stride)
        return 8 * column + (bit & 7), 8 * row + (bit >> 3)


def _shifted(words: NDArray[np.uint64], squares: int, bits: int) -> NDArray[np.uint64]:
    """Each square's neighbour `squares` on along the first axis, where a square is `bits` bits."""
    tiles, rest = divmod(squares, 8)
    low = (1 << bits * (8 - rest)) - 1  # the squares whose neighbour is in the nearer tile
    near = np.uint64(low if bits == 8 else low * int(FILE_A))
    rows = np.arange(len(words) + 1) + min(max(tiles, -len(words) - 1), len(words))
    moved = words.take(rows, axis=0, mode="clip")
    moved[(rows < 0) | (rows >= len(words))] = 0
    ahead = moved[1:] << np.uint64(bits * (8 - rest) % 64)
    return np.asarray(moved[:-1] >> np.uint64(bits * rest) & near | ahead & ~near)
