"""A board's free squares, in 8x8 tiles."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._core.knight_kernel import FILE_A
from bitknight._engines.grids.geometry import Steps
from bitknight._jit.bits import FULL
from bitknight._values.bool_squares import is_bool_array
from bitknight._values.square import Point, bit_points
from bitknight._values.work import spans

_WORK = 1 << 16  # tiles laid out at once


class Tiling:
    """The free squares as 8x8 tiles, row by row, inside a blocked border of one tile."""

    def __init__(
        self, width: int, height: int, write_free_bits: Callable[[NDArray[np.uint8], int], None]
    ) -> None:
        self.rows = -(-height // 8)
        self.columns = -(-width // 8)
        self.stride = self.columns + 1  # one row's right border is the next row's left
        self.a1_tile = self.stride + 1
        # One spare word at the end lets `attack_three` load its fourth lane.
        self.free = np.zeros(2 * self.a1_tile + self.rows * self.stride, np.uint64)
        self._unblocked: dict[tuple[Steps, ...], NDArray[np.uint64]] = {}

        for first, last in spans(0, self.rows, 1 + _WORK // self.columns):
            bits = np.zeros((8 * (last - first), self.columns), np.uint8)
            write_free_bits(bits, 8 * first)
            self._write(self.free, first, bits)

    def _write(self, words: NDArray[np.uint64], row: int, bits: NDArray[np.uint8]) -> None:
        """Cut packed ranks into tiles, from that row of tiles up."""
        tile_ranks = self.inside(words)[row:, :, None].view(np.uint8)
        for rank in range(8):
            part = bits[rank::8]
            tile_ranks[: len(part), :, rank] = part

    def inside(self, words: NDArray[Any]) -> NDArray[Any]:
        """A `[row, column]` view, without the border, of an array with an item for each tile."""
        rows = words[self.a1_tile :][: self.rows * self.stride]
        return rows.reshape(self.rows, self.stride)[:, : self.columns]

    def unblocked(self, via_sets: tuple[Steps, ...]) -> NDArray[np.uint64]:
        """`[via set, tile]`: the squares from which all the offsets of that set are free."""
        if via_sets not in self._unblocked:
            masks = np.full((len(via_sets), self.free.size), FULL, np.uint64)
            for mask, offsets in zip(masks, via_sets, strict=True):
                for files, ranks in offsets:
                    words = _shifted(self.inside(self.free), ranks, 8)
                    self.inside(mask)[:] &= _shifted(words.T, files, 1).T
            self._unblocked[via_sets] = masks
        return self._unblocked[via_sets]

    def place(self, point: Point) -> tuple[int, int]:
        """The tile and the bit of a square."""
        file, rank = point
        return self.a1_tile + (rank >> 3) * self.stride + (file >> 3), (rank & 7) * 8 + (file & 7)

    def tiles_of(self, points: Sequence[Point]) -> tuple[NDArray[np.int64], NDArray[np.uint64]]:
        """The tiles that hold some squares, and the word of each."""
        if is_bool_array(points):
            words = np.zeros_like(self.free)
            self._write(words, 0, points.bits)
            tiles = np.flatnonzero(words)
            return tiles, words[tiles]
        found: dict[int, int] = {}
        for tile, bit in map(self.place, points):
            found[tile] = found.get(tile, 0) | 1 << bit
        return np.array(list(found), np.int64), np.array(list(found.values()), np.uint64)

    def points(self, tile: int, squares: int) -> list[Point]:
        """The squares of one tile's word."""
        row, column = divmod(tile - self.a1_tile, self.stride)
        return [(8 * column + file, 8 * row + rank) for file, rank in bit_points(squares)]


def _shifted(words: NDArray[np.uint64], squares: int, bits: int) -> NDArray[np.uint64]:
    """Give each square the bit that is `squares` further along axis 0. A square is `bits` bits."""
    if squares == 0:
        return words
    tiles, rest = divmod(squares, 8)
    tiles = min(max(tiles, -len(words) - 1), len(words))
    rows = np.arange(len(words) + 1, dtype=np.int64) + tiles
    moved = words.take(rows, axis=0, mode="clip")
    moved[(rows < 0) | (rows >= len(words))] = 0

    # Each result word combines two source tiles.
    low_bits = (1 << bits * (8 - rest)) - 1
    is_in_nearer = np.uint64(low_bits if bits == 8 else low_bits * int(FILE_A))
    nearer = moved[:-1] >> np.uint64(bits * rest)
    further = moved[1:] << np.uint64(bits * (8 - rest) % 64)
    return np.asarray(nearer & is_in_nearer | further & ~is_in_nearer)
