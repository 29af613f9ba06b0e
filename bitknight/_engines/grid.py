"""A board's plain data, and its layout in tiles."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._kernels.graphs import Rules
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.square import Point, Window
from bitknight._values.work import lazy, spans

Steps: TypeAlias = tuple[Point, ...]
Points: TypeAlias = Sequence[Point]

_WORK = 1 << 16  # tiles laid out at once


def _fits(width: int, height: int) -> bool:
    return 64 * -(-width // 8) * -(-height // 8) <= limits.FLOOD_SQUARES


def _require_floodable(width: int, height: int) -> None:
    if not _fits(width, height):
        raise LimitError(
            f"a {width}x{height} board is past the limit of {limits.FLOOD_SQUARES:,} squares, "
            "counted in whole 8x8 tiles; beyond it only a knight's distance, can_reach and path "
            "are answered, on boards with nothing blocked and both sides at least 5"
        )


@dataclass(unsafe_hash=True)  # never changed, but a frozen one takes five times as long to make
class Grid:
    """`walls` is a bit a square, each rank padded to whole bytes.

    A board with no walls, or too large to flood, has a set of points instead. So equal boards
    have equal fields, and an open board takes no memory.
    """

    width: int
    height: int
    piece: Piece
    walls: bytes | frozenset[Point]

    @classmethod
    def from_points(cls, width: int, height: int, piece: Piece, walls: Iterable[Point]) -> "Grid":
        walls = iter(walls)
        first = list(itertools.islice(walls, 1))
        if not first or not _fits(width, height):
            return cls(width, height, piece, frozenset([*first, *walls]))
        row_bytes = -(-width // 8)
        bits = bytearray(height * row_bytes)
        for file, rank in itertools.chain(first, walls):
            bits[rank * row_bytes + (file >> 3)] |= 1 << (file & 7)
        return cls(width, height, piece, bytes(bits))

    @classmethod
    def from_array(cls, piece: Piece, blocked: NDArray[np.bool_]) -> "Grid":
        height, width = blocked.shape
        _require_floodable(width, height)
        bits = np.packbits(blocked, axis=1, bitorder="little")
        return cls(width, height, piece, bits.tobytes() if bits.any() else frozenset())

    @classmethod
    def from_word(cls, free: int) -> "Grid":
        walls = free ^ checks.ALL_SQUARES
        return cls(8, 8, KNIGHT, walls.to_bytes(8, "little") if walls else frozenset())

    def crop(self, window: Window) -> "Grid":
        left, low, width, height = window
        if (width, height) == (self.width, self.height):
            return self
        if isinstance(self.walls, frozenset):
            moved = ((file - left, rank - low) for file, rank in self.walls)
            inside = (p for p in moved if 0 <= p[0] < width and 0 <= p[1] < height)
            return Grid.from_points(width, height, self.piece, inside)
        return Grid.from_array(self.piece, self.blocked(left, low, width, height))

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def least_moves(self, start: Point, target: Point) -> int:
        """No route has fewer moves, as a step goes only so far along each axis."""
        axes = zip(start, target, self.longest_step, strict=True)
        return max(-(-abs(a - b) // max(1, longest)) for a, b, longest in axes)

    def require_floodable(self) -> None:
        _require_floodable(self.width, self.height)

    def is_free(self, point: Point) -> bool:
        """False off the board too."""
        if not self.contains(point):
            return False
        if isinstance(self.walls, frozenset):
            return point not in self.walls
        file, rank = point
        return not self.walls[rank * -(-self.width // 8) + (file >> 3)] >> (file & 7) & 1

    def around(self, point: Point) -> list[Point]:
        """The squares one step away, blocked or not, in order."""
        steps = ((point[0] + files, point[1] + ranks) for files, ranks in self.steps)
        return [step for step in steps if self.contains(step)]

    def moves(self, point: Point) -> list[Point]:
        return [step for step in self.around(point) if self.is_free(step)]

    def bounce(self, point: Point) -> Point | None:
        """A square to which the piece can go from `point`, and straight back."""
        return next(iter(self.moves(point)), None) if self.is_free(point) else None

    @lazy
    def steps(self) -> Steps:
        """The piece's steps that fit on this board."""
        steps = self.piece.steps
        return tuple(s for s in steps if abs(s[0]) < self.width and abs(s[1]) < self.height)

    @lazy
    def backward(self) -> "Grid":
        """The same board, for the piece whose moves undo this one's."""
        piece = self.piece
        if not piece.is_reversible:
            piece = Piece((-files, -ranks) for files, ranks in piece.steps)
        return Grid(self.width, self.height, piece, self.walls)

    @lazy
    def rules(self) -> Rules:
        steps = np.fromiter(itertools.chain(*self.steps), np.int64).reshape(-1, 2)
        if isinstance(self.walls, bytes):
            return Rules(self.width, self.height, True, self.walls, steps[:0], steps)
        walls = np.array(sorted(wall[::-1] for wall in self.walls), np.int64).reshape(-1, 2)
        return Rules(self.width, self.height, False, b"", walls, steps)

    @lazy
    def longest_step(self) -> Point:
        """The most files, and the most ranks, that one step covers."""
        files, ranks = zip((0, 0), *self.steps, strict=True)
        return max(map(abs, files)), max(map(abs, ranks))

    @lazy
    def alternates(self) -> bool:
        """True if some two-colouring changes with every move, so that no closed walk is odd."""
        unit = math.gcd(*itertools.chain(*self.steps))
        return any(
            all((files * x + ranks * y) // unit % 2 for files, ranks in self.steps)
            for x, y in ((1, 1), (1, 0), (0, 1))
        )

    @property
    def is_knight(self) -> bool:
        return self.piece is KNIGHT or self.piece == KNIGHT

    @property
    def free_word(self) -> int:
        """The free squares of an 8x8 board."""
        return int.from_bytes(self.walls or b"", "little") ^ checks.ALL_SQUARES  # type: ignore[arg-type]

    @lazy
    def wall_count(self) -> int:
        walls = self.walls
        return len(walls) if isinstance(walls, frozenset) else int.from_bytes(walls).bit_count()

    def wall_bits(self) -> NDArray[np.uint8]:
        self.require_floodable()
        shape = self.height, -(-self.width // 8)
        if isinstance(self.walls, frozenset):
            return np.broadcast_to(np.uint8(0), shape)
        return np.frombuffer(self.walls, np.uint8).reshape(shape)

    def write_free_bits(self, out: NDArray[np.uint8], low: int = 0) -> None:
        """The opposite of `wall_bits` from rank `low` up, with zeros past the last file."""
        bits = self.wall_bits()[low : low + len(out)]
        inside = out[: len(bits), : bits.shape[1]]
        np.invert(bits, out=inside)
        inside[:, -1] &= 0xFF >> (-self.width % 8)

    def blocked(self, left: int, low: int, width: int, height: int) -> NDArray[np.bool_]:
        """A rectangle of the board as `[rank, file]`."""
        bits = self.wall_bits()[low : low + height, left // 8 : (left + width + 7) // 8]
        return np.unpackbits(bits, 1, left % 8 + width, "little")[:, left % 8 :].view(np.bool_)

    @lazy
    def tiling(self) -> "Tiling":
        return Tiling(self)


class Tiling:
    """The free squares as 8x8 tiles, row by row, inside a blocked border of one tile."""

    def __init__(self, grid: Grid) -> None:
        grid.require_floodable()
        self.rows, self.columns = -(-grid.height // 8), -(-grid.width // 8)
        self.stride = self.columns + 1  # one row's right border is the next row's left
        self.a1_tile = self.stride + 1
        self.free = np.zeros(2 * self.a1_tile + self.rows * self.stride, np.uint64)

        inside = self.free[self.a1_tile :][: self.rows * self.stride]
        ranks = inside.view(np.uint8).reshape(self.rows, self.stride, 8)[:, : self.columns]
        for first, last in spans(0, self.rows, 1 + _WORK // self.columns):
            bits = np.zeros((8 * (last - first), self.columns), np.uint8)
            grid.write_free_bits(bits, 8 * first)
            for rank in range(8):
                ranks[first:last, :, rank] = bits[rank::8]

    def place(self, point: Point) -> tuple[int, int]:
        """The tile and the bit of a square."""
        file, rank = point
        return self.a1_tile + (rank >> 3) * self.stride + (file >> 3), (rank & 7) * 8 + (file & 7)

    def point(self, tile: int, bit: int) -> Point:
        row, column = divmod(tile - self.a1_tile, self.stride)
        return 8 * column + (bit & 7), 8 * row + (bit >> 3)
