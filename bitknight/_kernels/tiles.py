"""Breadth-first search on a board cut into 8x8 tiles of one word each.

Tiles are numbered row by row, inside a blocked border as wide as the longest leap. A search has one
layer, or two that hold the even and the odd levels apart.

A layer's `marks` are a word a tile of the squares *touched* so far, then a word a tile of those
touched when the last level was *settled*. A level is a push, which spills the frontier into the
first, then a settle, which takes the difference as the next frontier. All-zero marks mean "nothing
seen", so a search pays only for the memory that it visits.
"""

from typing import Any

import numpy as np
from numba import uint64
from numpy.typing import NDArray

from bitknight._kernels.depths import record
from bitknight._kernels.frontier import EMPTY, FILE_A, rise
from bitknight._kernels.jit import (
    Ints,
    OutBytes,
    OutInt32s,
    OutInts,
    OutWords,
    Word,
    Words,
    inline,
    kernel,
)
from bitknight._kernels.lanes import bits_of, count_bits, load, lowest_bit, prefetch, store

# The search's state between calls. CURSOR counts the frontier pushed, then the pending settled.
# THINNESS is the number of thin levels so far, less the tiles of all the other levels.
LEVEL, FRONT, PENDING, CURSOR, FOUND, THINNESS, MET_TILE, MET_BIT, STATE_SIZE = range(9)
# Why a call returned.
AT_LEVEL, MID_LEVEL, NEEDS_ROOM, MET, EXHAUSTED = range(5)

_AHEAD = 16  # tiles; fetching their ages early saves a tenth on a large map
_THIN_SQUARES = 40  # up to here, a queue is faster than the tiles


@inline
def _touch(marks: OutWords, pending: OutInts, count: int, tile: int, squares: Word) -> int:
    """Add `squares` to a tile, and list the tile if any is new, with no branch to mispredict."""
    before = marks[uint64(tile)]
    marks[uint64(tile)] = before | squares
    pending[uint64(count)] = tile
    return count + int(squares & ~before != EMPTY)


def _sideways_table(files: int) -> NDArray[np.uint64]:
    """Half of a knight's hop, in lanes for the tile to the left, the same tile and the right one.

    The rows are a shift up and its mask, then a shift down and its mask.
    """
    low, high = int(FILE_A) * (0xFF >> 8 - files), int(FILE_A) * (0xFF << 8 - files & 0xFF)
    rows = [8 - files, files, 0], [high, ~low, 0], [0, files, 8 - files], [0, ~high, low]
    return np.array([[lane % 2**64 for lane in (*row, 0)] for row in rows], np.uint64).ravel()


_ONE_FILE, _TWO_FILES = _sideways_table(1), _sideways_table(2)
# For each set of three lanes, its members first.
_MEMBERS = np.array([sorted(range(4), key=lambda i: ~lanes >> i & 1) for lanes in range(8)]).ravel()


@inline
def _sideways(front: Word, table: Words) -> Any:
    up = front << load(table, 0, 4) & load(table, 4, 4)
    return up | front >> load(table, 8, 4) & load(table, 12, 4)


@inline
def _touch_three(marks: OutWords, pending: OutInts, count: int, tile: int, squares: Any) -> int:
    """`_touch` for three tiles in a row. The fourth lane holds no squares."""
    before = load(marks, tile, 4)
    store(marks, tile, before | squares)
    new = bits_of(squares & ~before != EMPTY)
    store(pending, count, load(_MEMBERS, 4 * (new & 7), 4) + tile)
    return count + int(count_bits(new))


@inline
def _push_knight(
    marks: OutWords, pending: OutInts, count: int, tile: int, stride: int, front: Word
) -> int:
    """`_push_any` for the knight, with a row of three tiles in one vector."""
    one, two = _sideways(front, _ONE_FILE), _sideways(front, _TWO_FILES)
    count = _touch_three(marks, pending, count, tile - 1 - stride, one << 48 | two << 56)
    count = _touch_three(marks, pending, count, tile - 1, rise(one, two))
    return _touch_three(marks, pending, count, tile - 1 + stride, one >> 48 | two >> 56)


@inline
def _push_any(
    marks: OutWords, pending: OutInts, count: int, tile: int, spills: Ints, front: Word
) -> int:
    """`spills` holds, for each tile in range: its offset, pairs of mask and rotation, and a 0."""
    at = 0
    while at < spills.size:
        offset = spills[uint64(at)]
        squares = EMPTY
        while spills[uint64(at + 1)]:
            part, turn = front & uint64(spills[uint64(at + 1)]), spills[uint64(at + 2)]
            squares |= part << (turn & 63) | part >> (-turn & 63)
            at += 2
        at += 2
        count = _touch(marks, pending, count, tile + offset, squares)
    return count


@inline
def _is_thin(words: OutWords, front: int) -> bool:
    squares = 0
    while front and squares + front <= _THIN_SQUARES:
        front -= 1
        squares += count_bits(words[front])
    return squares + front <= _THIN_SQUARES


@kernel
def advance(
    spills: Ints,
    free: Words,
    stride: int,
    a1_tile: int,
    width: int,
    all_marks: OutWords,
    goal_marks: Words,
    goal_parity: int,
    tiles: OutInts,
    words: OutWords,
    pending: OutInts,
    born: OutInt32s,
    ages: OutBytes,
    late: OutInt32s,
    state: OutInts,
    last_level: int,
    work: int,
    patience: int,
) -> int:
    """Run until `last_level`, a meeting with the goal, the end, or about `work` tiles of work.

    It also returns once THINNESS passes `patience`.

    The frontier is `words[i]` in `tiles[i]`. Empty `spills` means the knight, empty `goal_marks`
    no goal, and empty `born` that depths are not recorded.
    """
    size = free.size
    odd = all_marks.size // (2 * size) - 1
    most = max(12, spills.size // 2)  # the entries of `pending` that one tile may write
    level, front, count, cursor = state[LEVEL], state[FRONT], state[PENDING], state[CURSOR]
    status = MID_LEVEL
    while True:
        marks = all_marks[2 * size * ((level + 1) & odd) :]
        room = (pending.size - count) // most
        first, cursor = cursor, max(cursor, min(front, cursor + min(work, room)))
        work -= cursor - first
        for index in range(first, cursor):
            tile, word = tiles[uint64(index)], words[uint64(index)]
            if spills.size:
                count = _push_any(marks, pending, count, tile, spills, word)
            else:
                count = _push_knight(marks, pending, count, tile, stride, word)
            if born.size:
                prefetch(ages, 64 * tiles[uint64(min(index + _AHEAD, cursor - 1))])
                record(born, ages, late, stride, a1_tile, width, odd, level, tile, word)
        if cursor < front:
            status = NEEDS_ROOM if work > 0 else MID_LEVEL
            break

        goal = 2 * size * ((level + 1 + goal_parity) & odd) + size
        found = state[FOUND]
        stop = min(front + count, cursor + 4 * work + 64)
        for index in range(cursor - front, stop - front):
            tile = pending[uint64(index)]
            touched = marks[uint64(tile)]
            word = touched & ~marks[uint64(size + tile)] & free[uint64(tile)]
            touched |= ~free[uint64(tile)]  # so that a spill onto a wall is not news again
            marks[uint64(tile)] = marks[uint64(size + tile)] = touched
            tiles[uint64(found)], words[uint64(found)] = tile, word
            found += int(word != EMPTY)
            if goal_marks.size and word & goal_marks[uint64(goal + tile)]:
                state[LEVEL], state[MET_TILE] = level + 1, tile
                state[MET_BIT] = lowest_bit(word & goal_marks[uint64(goal + tile)])
                return MET
        if stop < front + count:
            cursor, state[FOUND] = stop, found
            break

        level, front, count, cursor, state[FOUND] = level + 1, found, 0, 0, 0
        state[THINNESS] += 1 if _is_thin(words, front) else -front
        if front == 0 or level == last_level or work < front or state[THINNESS] > patience:
            status = AT_LEVEL if front else EXHAUSTED
            break
    state[LEVEL], state[FRONT], state[PENDING], state[CURSOR] = level, front, count, cursor
    return status
