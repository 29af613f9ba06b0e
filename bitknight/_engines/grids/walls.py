"""A board's blocked squares. `walls_kernel` describes their three parts."""

import itertools
import math
import struct
from collections.abc import Iterable, Set
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids import walls_kernel
from bitknight._engines.grids.walls_kernel import ENTRY_BYTES, PADDING
from bitknight._values import limits
from bitknight._values.bool_squares import is_bool_array
from bitknight._values.errors import LimitError
from bitknight._values.square import Point, Window
from bitknight._values.work import lazy

_Entry: TypeAlias = tuple[int, int, int]

_ENTRY = struct.Struct("<qqQ")
_PACKED_PER_ENTRY = 4 * ENTRY_BYTES  # packed bytes for each sparse entry that is allowed
_RECENT_PER_ROOT = 4  # `recent` is merged at this many times the root of the sparse entries
_PACKED_PER_POINT = 16  # bytes that one point takes in a pickle, roughly


def fits(width: int, height: int) -> bool:
    """Whether a rectangle is small enough to be held as a bit a square."""
    return 64 * -(-width // 8) * -(-height // 8) <= limits.FLOOD_SQUARES


def require_fit(width: int, height: int) -> None:
    if not fits(width, height):
        raise LimitError(
            f"this covers the whole {width}x{height} board, which is past the limit of "
            f"{limits.FLOOD_SQUARES:,} squares, counted in whole 8x8 tiles; distance, path and "
            "within search only as far as they must"
        )


def _max_entries(width: int, height: int) -> int:
    """Past this many entries, the sparse part is merged into the packed one."""
    return height * -(-width // 8) // _PACKED_PER_ENTRY


class Walls:
    """An immutable set of squares.

    `changed` copies only `recent`, and shares the other parts. It merges `recent` into `sparse` at
    a few times the square root of that list's length, which balances copying against merging.
    """

    def __init__(
        self, width: int, height: int, packed: bytes = b"", sparse: bytes = b"", recent: bytes = b""
    ) -> None:
        self.width = width
        self.height = height
        self.packed = packed
        self.sparse = sparse
        self.recent = recent

    @classmethod
    def from_points(cls, width: int, height: int, points: Iterable[Point]) -> "Walls":
        if is_bool_array(points):
            require_fit(width, height)
            return cls.from_bits(width, points.bits)
        if not fits(width, height):
            return cls(width, height, sparse=_flipped(b"", _entries_of_points(set(points))))
        points = iter(points)
        few = _max_entries(width, height)
        first = list(itertools.islice(points, few + 1))
        if len(first) <= few:
            return cls(width, height, sparse=_flipped(b"", _entries_of_points(set(first))))
        row_bytes = -(-width // 8)
        packed = bytearray(height * row_bytes + len(PADDING))
        for file, rank in itertools.chain(first, points):
            packed[rank * row_bytes + (file >> 3)] |= 1 << (file & 7)
        return cls(width, height, bytes(packed))

    @classmethod
    def from_bits(cls, width: int, bits: NDArray[np.uint8]) -> "Walls":
        """`bits` has a row of bytes for each rank, with zeros past the last file."""
        height = len(bits)
        if np.count_nonzero(bits) > _max_entries(width, height):
            return cls(width, height, b"".join([np.ascontiguousarray(bits).data, PADDING]))
        return cls(width, height, sparse=_entries_of_bits(bits))

    @classmethod
    def from_stored(cls, width: int, height: int, stored: bytes | Set[Point]) -> "Walls":
        if isinstance(stored, bytes):
            return cls.from_bits(width, np.frombuffer(stored, np.uint8).reshape(height, -1))
        return cls.from_points(width, height, stored)

    @lazy
    def stored(self) -> bytes | frozenset[Point]:
        """The canonical form, for pickles and equality: points if few, else packed bits."""
        packed_size = self.height * -(-self.width // 8)
        is_few = self.count * _PACKED_PER_POINT < packed_size
        if is_few or not fits(self.width, self.height):
            return frozenset(map(tuple, self.points.tolist()))
        return self.bits(self._whole()).tobytes()

    @property
    def are_many(self) -> bool:
        """Whether the walls are packed. That is never so on a board too large for `fits`."""
        return bool(self.packed)

    def __bool__(self) -> bool:
        return self.count > 0

    @lazy
    def count(self) -> int:
        if self.packed and self.sparse:
            return int.from_bytes(self.bits(self._whole()).data).bit_count()
        return int.from_bytes(self.packed or _fields(self._merged())[2].tobytes()).bit_count()

    @lazy
    def points(self) -> NDArray[np.int64]:
        """A (file, rank) row for each wall."""
        sparse = _entries_of_bits(self.bits(self._whole())) if self.packed else self._merged()
        ranks, columns, words = _fields(sparse)
        squares = np.unpackbits(words.copy().view(np.uint8), bitorder="little")
        entries, bits = np.divmod(np.flatnonzero(squares), 64)
        return np.column_stack([64 * columns[entries] + bits, ranks[entries]])

    def word(self) -> int:
        """The walls of an 8x8 board."""
        return int.from_bytes(
            self.bits(self._whole()).data if self.sparse else self.packed, "little"
        )

    def is_blocked(self, file: int, rank: int) -> bool:
        """The square must be on the board."""
        if self.sparse:
            return walls_kernel.is_square_blocked(
                self.width, self.packed, self.sparse, self.recent, file, rank
            )
        at = rank * -(-self.width // 8) + (file >> 3)
        return bool(self.packed and self.packed[at] >> (file & 7) & 1)

    def changed(self, block: Set[Point], free: Set[Point]) -> "Walls":
        flips = [point for point in {*block, *free} if self.is_blocked(*point) != (point in block)]
        new = _entries_of_points(flips)
        entries = len(self.sparse) // ENTRY_BYTES
        count = len(self.recent) // ENTRY_BYTES + len(new)
        # `recent` is kept shorter than `sparse`, so that their XOR is never empty.
        if count < entries and count < _RECENT_PER_ROOT * math.isqrt(entries):
            recent = _flipped(self.recent, new)
            return Walls(self.width, self.height, self.packed, self.sparse, recent)
        sparse = _flipped(self._merged(), new)
        walls = Walls(self.width, self.height, self.packed, sparse)
        is_due = len(sparse) > ENTRY_BYTES * _max_entries(self.width, self.height)
        return walls.crop(self._whole()) if is_due and fits(self.width, self.height) else walls

    def crop(self, window: Window) -> "Walls":
        """The walls of a window that `fits`, and whose first file is a multiple of 8."""
        return Walls.from_bits(window.width, self.bits(window))

    def bits(self, window: Window) -> NDArray[np.uint8]:
        """A window's walls as zero-padded packed ranks, maybe read-only. See `crop`."""
        first_byte = window.file // 8
        row_bytes = -(-window.width // 8)
        packed = self._packed_ranks()[window.rank :, first_byte:][: window.height, :row_bytes]
        if self.packed and not self.sparse and window.file + window.width == self.width:
            return packed
        buffer = bytearray(window.height * row_bytes)
        bits = np.frombuffer(buffer, np.uint8).reshape(window.height, row_bytes)
        if self.packed:
            bits[:] = packed
        for flips in filter(None, (self.sparse, self.recent)):
            walls_kernel.apply_flips(flips, first_byte, window.rank, row_bytes, buffer)
        bits[:, -1] &= 0xFF >> (-window.width % 8)
        return bits

    def _packed_ranks(self) -> NDArray[np.uint8]:
        packed = np.frombuffer(self.packed, np.uint8)[: -len(PADDING)]
        return packed.reshape(self.height if self.packed else 1, -1)

    def _whole(self) -> Window:
        return Window(0, 0, self.width, self.height)

    def _merged(self) -> bytes:
        """The sparse and the recent part, as one list."""
        if self.recent:
            return _flipped(self.sparse, _ENTRY.iter_unpack(self.recent))
        return self.sparse


# Sorted lists of entries.


def _fields(sparse: bytes) -> NDArray[np.int64]:
    """A list's three columns: rank, file // 64 and word."""
    return np.frombuffer(sparse, np.int64).reshape(-1, 3).T


def _flipped(sparse: bytes, flips: Iterable[_Entry]) -> bytes:
    """The XOR of two lists. It takes a binary search for each of `flips`, and one copy."""
    old = memoryview(sparse)
    parts: list[bytes | memoryview] = []
    copied = 0
    for rank, column, word in flips:
        at = walls_kernel.find_entry(sparse, rank, column) if sparse else 0
        if at > copied:
            parts.append(old[copied:at])
        copied = at
        if at < len(sparse) and (entry := _ENTRY.unpack_from(sparse, at))[:2] == (rank, column):
            word ^= entry[2]
            copied += ENTRY_BYTES
        if word:
            parts.append(_ENTRY.pack(rank, column, word))
    parts.append(old[copied:])
    return b"".join(parts)


def _entries_of_points(points: Iterable[Point]) -> list[_Entry]:
    words: dict[tuple[int, int], int] = {}
    for file, rank in points:
        key = rank, file >> 6
        words[key] = words.get(key, 0) | 1 << (file & 63)
    return sorted([(*key, word) for key, word in words.items()])


def _entries_of_bits(bits: NDArray[np.uint8]) -> bytes:
    """The sparse form of packed ranks."""
    ranks, places = np.divmod(np.flatnonzero(bits.reshape(-1) != 0), bits.shape[1])
    parts = bits[ranks, places].astype(np.int64) << 8 * (places % 8)
    columns = places // 8
    firsts = np.flatnonzero(np.diff(ranks, prepend=-1) | np.diff(columns, prepend=-1))
    words = np.bitwise_or.reduceat(parts, firsts)
    return np.column_stack([ranks[firsts], columns[firsts], words]).tobytes()
