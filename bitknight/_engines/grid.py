"""A board's plain data, and its layout in tiles."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import lattice
from bitknight._engines.tiling import Tiling
from bitknight._kernels.bfs.hashed import Rules
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.square import Point, Window
from bitknight._values.work import lazy

Steps: TypeAlias = tuple[Point, ...]
Points: TypeAlias = Sequence[Point]

_NO_WALLS = np.empty((0, 2), np.int64)


def fits(width: int, height: int) -> bool:
    """Whether a rectangle may be laid out in tiles."""
    return 64 * -(-width // 8) * -(-height // 8) <= limits.FLOOD_SQUARES


def _require_floodable(width: int, height: int) -> None:
    if not fits(width, height):
        raise LimitError(
            f"this covers the whole {width}x{height} board, which is past the limit of "
            f"{limits.FLOOD_SQUARES:,} squares, counted in whole 8x8 tiles; distance, path and "
            "within search only as far as they must"
        )


@lru_cache(maxsize=64)
def _tables(piece: Piece, steps: Steps) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The last two fields of `Rules`."""
    via, rows, ways = piece.via, [], list[Point]()
    for step in steps:
        ways += via.get(step, ())
        rows.append((*step, len(ways) - len(via.get(step, ())), len(ways)))
    return np.array(rows, np.int64).reshape(-1, 4), np.array(ways, np.int64).reshape(-1, 2)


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
        if not first or not fits(width, height):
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

    def changed(self, block: set[Point], free: set[Point]) -> "Grid":
        width, height, piece = self.width, self.height, self.piece
        if isinstance(self.walls, frozenset):
            return Grid.from_points(width, height, piece, (self.walls | block) - free)
        edits: dict[int, int] = {}
        for file, rank in block | free:
            at, bit = rank * -(-width // 8) + (file >> 3), 1 << (file & 7)
            byte = edits.get(at, self.walls[at])
            edits[at] = byte | bit if (file, rank) in block else byte & ~bit
        old, parts, done = memoryview(self.walls), list[bytes | memoryview](), 0
        for at, byte in sorted(edits.items()):  # so that the walls are copied once
            parts += old[done:at], bytes([byte])
            done = at + 1
        walls = b"".join([*parts, old[done:]])
        is_open = not any(edits.values()) and walls == bytes(len(walls))
        return Grid(width, height, piece, frozenset() if is_open else walls)

    def crop(self, window: Window) -> "Grid":
        """A rectangle that `fits`, as a board of its own."""
        left, low, width, height = window
        if isinstance(self.walls, bytes):
            return Grid.from_array(self.piece, self.blocked(*window))
        first, last = np.searchsorted(self._sorted_walls[:, 0], [low, low + height])
        ranks, files = (self._sorted_walls[first:last] - (low, left)).T
        is_inside = (files >= 0) & (files < width)
        inside = zip(files[is_inside].tolist(), ranks[is_inside].tolist(), strict=True)
        return Grid.from_points(width, height, self.piece, inside)

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def least_moves(self, starts: Points, targets: Points) -> int:
        """No route has fewer moves, as a step goes only so far along each axis."""
        files, ranks = (longest or 1 for longest in self.longest_step)
        pairs = itertools.product(starts, targets)
        return min(
            max(-(-abs(a - c) // files), -(-abs(b - d) // ranks)) for (a, b), (c, d) in pairs
        )

    def most_moves(self, start: Point, target: Point, parity: int | None) -> int:
        return lattice.most_moves(self.steps, (target[0] - start[0], target[1] - start[1]), parity)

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
        """The squares to which a step is clear, blocked or not, in order."""
        (file, rank), via = point, self.piece.via
        return [
            to
            for step in self.steps
            if self.contains(to := (file + step[0], rank + step[1]))
            and (not via or all(self.is_free((file + x, rank + y)) for x, y in via.get(step, ())))
        ]

    def moves(self, point: Point) -> list[Point]:
        return [step for step in self.around(point) if self.is_free(step)]

    def bounce(self, point: Point) -> Point | None:
        """A square to which the piece can go from `point`, and straight back."""
        moves = self.moves(point) if self.is_free(point) else []
        return next(
            (to for to in moves if self.piece.is_reversible or point in self.around(to)), None
        )

    @lazy
    def steps(self) -> Steps:
        """The piece's steps that fit on this board."""
        width, height = self.width, self.height
        return tuple([s for s in self.piece.steps if abs(s[0]) < width and abs(s[1]) < height])

    @lazy
    def backward(self) -> "Grid":
        """The same board, for the piece whose moves undo this one's."""
        grid = Grid(self.width, self.height, self.piece._backward, self.walls)
        grid._sorted_walls = self._sorted_walls
        return grid

    @lazy
    def _sorted_walls(self) -> NDArray[np.int64]:
        """The (rank, file) rows of the walls that are not packed."""
        if isinstance(self.walls, bytes) or not self.walls:
            return _NO_WALLS
        points = np.fromiter(itertools.chain.from_iterable(self.walls), np.int64).reshape(-1, 2)
        return np.ascontiguousarray(points[np.lexsort(points.T), ::-1])

    @lazy
    def rules(self) -> Rules:
        bits = self.walls if isinstance(self.walls, bytes) else b""
        tables = self._sorted_walls, *_tables(self.piece, self.steps)
        return Rules(self.width, self.height, bool(bits), bits, *tables)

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
    def ways(self) -> list[tuple[Point, ...]]:
        """The different sets of offsets that steps need free."""
        return sorted({way for step, way in self.piece._via if step in self.steps})

    @lazy
    def margin(self) -> int:
        """How far from the piece those offsets lie."""
        return max((abs(part) for way in self.ways for offset in way for part in offset), default=0)

    @lazy
    def tiling(self) -> Tiling:
        self.require_floodable()
        return Tiling(self.width, self.height, self.write_free_bits)
