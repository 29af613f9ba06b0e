"""Reading a board's walls, which are stored as the XOR of three parts.

- `packed` is a bit a square. Each rank is padded to whole bytes, and PADDING follows the last.
  It is empty on a board with few walls.
- `sparse` is a sorted list of entries (rank, file // 64, word). It flips the bits of `packed`, so
  it holds either all the walls or the changes to them.
- `recent` is a shorter such list, of the latest changes. It is empty if `sparse` is.

All are `bytes`, which cross into a kernel several times faster than arrays do.
"""

from typing import Any

from numba import int64, types, uint64

from bitknight._jit.bits import EMPTY, ONE
from bitknight._jit.jit import Buffer, Text, Word, inline, kernel
from bitknight._jit.simd import I64, primitive

ENTRY_BYTES = 24
PADDING = bytes(7)  # so that a whole word can be loaded from any byte of the board
ROW_FILES = 56  # a word loaded at a byte and shifted to any file has this many files or more


@primitive
def word_at(_: Any, text: Any, index: Any) -> Any:
    """The eight bytes of `text` from `index` on."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data = context.make_array(text)(context, builder, values[0]).data
        pointer = builder.bitcast(builder.gep(data, [values[1]]), I64.as_pointer())
        return builder.load(pointer, align=1)

    return types.uint64(text, types.int64), emit


@inline
def find(sparse: Text, rank: int, column: int) -> int:
    """Binary search for the byte offset of an entry, or for where it would be inserted."""
    first = 0
    last = len(sparse) // ENTRY_BYTES
    while first < last:
        middle = (first + last) >> 1
        other_rank = int64(word_at(sparse, middle * ENTRY_BYTES))
        other_column = int64(word_at(sparse, middle * ENTRY_BYTES + 8))
        is_before = (other_rank < rank) | (other_rank == rank) & (other_column < column)
        first = middle + 1 if is_before else first
        last = last if is_before else middle
    return first * ENTRY_BYTES


@inline
def _flips(sparse: Text, at: int, file: int, rank: int) -> Word:
    """The bits that the entry at byte `at` flips, among the 64 files from (file, rank) on."""
    if at >= len(sparse) or int64(word_at(sparse, at)) != rank:
        return EMPTY
    offset = 64 * int64(word_at(sparse, at + 8)) - file
    word = word_at(sparse, at + 16)
    if offset <= 0:
        return word >> uint64(-offset)
    return word << uint64(offset) if offset < 64 else EMPTY


@inline
def packed_row(width: int, packed: Text, file: int, rank: int) -> Word:
    if len(packed) == 0:
        return EMPTY
    return word_at(packed, rank * ((width + 7) >> 3) + (file >> 3)) >> uint64(file & 7)


@inline
def _sparse_row(sparse: Text, file: int, rank: int) -> Word:
    if len(sparse) == 0:
        return EMPTY
    at = find(sparse, rank, file >> 6)
    return _flips(sparse, at, file, rank) ^ _flips(sparse, at + ENTRY_BYTES, file, rank)


@inline
def row(width: int, packed: Text, sparse: Text, recent: Text, file: int, rank: int) -> Word:
    """The walls of ROW_FILES files from (file, rank) on. Bits past the board's edge are junk."""
    walls = packed_row(width, packed, file, rank)
    if len(sparse) == 0:
        return walls
    return walls ^ _sparse_row(sparse, file, rank) ^ _sparse_row(recent, file, rank)


@inline
def is_blocked(width: int, packed: Text, sparse: Text, recent: Text, file: int, rank: int) -> bool:
    return bool(row(width, packed, sparse, recent, file, rank) & ONE)


find_entry = kernel(find)
is_square_blocked = kernel(is_blocked)


@kernel
def apply_flips(sparse: Text, first_byte: int, low: int, row_bytes: int, out: Buffer) -> None:
    """XOR the entries into `out`, a packed rectangle from byte `first_byte` of rank `low`."""
    first = find(sparse, low, 0)
    for at in range(first, len(sparse), ENTRY_BYTES):
        row_start = (int64(word_at(sparse, at)) - low) * row_bytes
        if int64(word_at(sparse, at)) - low >= len(out) // row_bytes:
            break
        column = 8 * int64(word_at(sparse, at + 8)) - first_byte
        for byte in range(max(0, -column), min(8, row_bytes - column)):
            out[uint64(row_start + column + byte)] ^= sparse[uint64(at + 16 + byte)]
