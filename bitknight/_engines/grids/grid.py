"""A board as the searches see it: its size, its piece and its walls."""

from collections.abc import Iterable, Sequence, Set
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids import lattice
from bitknight._engines.grids.geometry import Geometry, Steps, shared_geometry
from bitknight._engines.grids.grid_kernel import Rules
from bitknight._engines.grids.tiling import Tiling
from bitknight._engines.grids.walls import Walls, require_fit
from bitknight._engines.grids.walls_kernel import PADDING
from bitknight._values.checks import ALL_SQUARES
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.square import Point, Window
from bitknight._values.work import lazy

Points: TypeAlias = Sequence[Point]

_KNIGHT_ON_8X8 = Geometry(KNIGHT, 8, 8)


class Grid:
    """A piece on a board with walls. It is immutable, apart from lazily cached values."""

    def __init__(self, piece: Piece, walls: Walls, geometry: Geometry | None = None) -> None:
        self.width = walls.width
        self.height = walls.height
        self.piece = piece
        self.walls = walls
        self.geometry = geometry or shared_geometry(piece, walls.width, walls.height)
        self.is_open = not walls.packed and not walls.sparse
        self.is_knight = self.geometry.is_knight
        self.is_bitboard = self.is_knight and walls.width == walls.height == 8
        self.free_word = walls.word() ^ ALL_SQUARES if self.is_bitboard else 0

    @classmethod
    def from_points(cls, width: int, height: int, piece: Piece, walls: Iterable[Point]) -> "Grid":
        return cls(piece, Walls.from_points(width, height, walls))

    @classmethod
    def from_array(cls, piece: Piece, blocked: NDArray[np.bool_]) -> "Grid":
        height, width = blocked.shape
        require_fit(width, height)
        return cls(piece, Walls.from_bits(width, np.packbits(blocked, axis=1, bitorder="little")))

    @classmethod
    def from_word(cls, free: int, piece: Piece = KNIGHT) -> "Grid":
        blocked = free ^ ALL_SQUARES
        walls = Walls(8, 8, blocked.to_bytes(8, "little") + PADDING if blocked else b"")
        return cls(piece, walls, _KNIGHT_ON_8X8 if piece is KNIGHT else None)

    def changed(self, block: Set[Point], free: Set[Point]) -> "Grid":
        return Grid(self.piece, self.walls.changed(block, free), self.geometry)

    def crop(self, window: Window) -> "Grid":
        """A window as a board of its own. `Walls.crop` has the preconditions."""
        return Grid(self.piece, self.walls.crop(window))

    @lazy
    def backward(self) -> "Grid":
        """The same board, for the piece whose moves undo this one's."""
        return Grid(self.piece._backward, self.walls)

    @property
    def steps(self) -> Steps:
        return self.geometry.steps

    @property
    def alternates(self) -> bool:
        return self.geometry.alternates

    @property
    def wall_count(self) -> int:
        return self.walls.count

    @property
    def whole(self) -> Window:
        return Window(0, 0, self.width, self.height)

    # One square at a time.

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def is_free(self, point: Point) -> bool:
        """Whether a square is on the board and not blocked."""
        file, rank = point
        is_on_board = 0 <= file < self.width and 0 <= rank < self.height
        return is_on_board and not self.walls.is_blocked(file, rank)

    def attacks(self, point: Point) -> list[Point]:
        """The squares, free or not, reached by the steps whose `via` squares are free."""
        file, rank = point
        via = self.geometry.via
        return [
            to
            for step in self.steps
            if self.contains(to := (file + step[0], rank + step[1]))
            and (not via or all(self.is_free((file + x, rank + y)) for x, y in via.get(step, ())))
        ]

    def moves(self, point: Point) -> list[Point]:
        return [to for to in self.attacks(point) if not self.walls.is_blocked(*to)]

    # Bounds that hold whatever the walls.

    def least_moves(self, start: Point, target: Point) -> int:
        """A lower bound on a walk's moves, from the most that one step gains each way."""
        files, ranks = target[0] - start[0], target[1] - start[1]
        bounds = [-(-(x * files + y * ranks) // most) for x, y, most in self.geometry.sides if most]
        return max([0, *bounds])

    def most_moves(self, start: Point, target: Point, parity: int | None) -> int:
        """An upper bound on a walk's moves. Negative if the steps rule out any of this parity."""
        return lattice.most_moves(self.steps, (target[0] - start[0], target[1] - start[1]), parity)

    # The whole board at once.

    def require_floodable(self) -> None:
        require_fit(self.width, self.height)

    @lazy
    def rules(self) -> Rules:
        walls = self.walls
        parts = walls.packed, walls.sparse, walls.recent
        return Rules(self.width, self.height, *parts, *self.geometry.tables)

    @lazy
    def tiling(self) -> Tiling:
        self.require_floodable()
        return Tiling(self.width, self.height, self.write_free_bits)

    def write_free_bits(self, out: NDArray[np.uint8], low: int = 0) -> None:
        """Write packed ranks of the free squares from rank `low` up, with zeros past the edge."""
        self.require_floodable()
        blocked = self.walls.bits(Window(0, low, self.width, min(len(out), self.height - low)))
        free = out[: len(blocked), : blocked.shape[1]]
        np.invert(blocked, out=free)
        free[:, -1] &= 0xFF >> (-self.width % 8)

    def blocked(self, left: int, low: int, width: int, height: int) -> NDArray[np.bool_]:
        """A window of the board as `[rank, file]`."""
        require_fit(width, height)
        extra = left % 8
        bits = self.walls.bits(Window(left - extra, low, extra + width, height))
        return np.unpackbits(bits, 1, extra + width, "little")[:, extra:].view(np.bool_)
