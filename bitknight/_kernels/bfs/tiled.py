"""Breadth-first search on a board cut into 8x8 tiles of one word each.

Tiles are numbered row by row, inside a blocked border of one tile. A search has one layer, or two
that hold the even and the odd levels apart.

A layer's `marks` are a word a tile of the squares *touched* so far, then a word a tile of those
touched when the last level was *settled*. A level is a push, which spills the frontier into the
first, then a settle, which takes the difference as the next frontier. All-zero marks mean "nothing
seen", so a search pays only for the memory that it visits.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import int64, uint32, uint64
from numpy.typing import NDArray

from bitknight._kernels.bfs.distances import Record, fetch, note
from bitknight._kernels.bitboard.knight import FILE_A, rise
from bitknight._kernels.runtime.bits import EMPTY, count_bits, lowest_bit
from bitknight._kernels.runtime.jit import (
    OutInts,
    OutWords,
    OutWordTable,
    Word,
    Words,
    inline,
    kernel,
)
from bitknight._kernels.runtime.memory import load_whole, scratch, store_whole
from bitknight._kernels.runtime.simd import bits_of, where

# The search's state between calls. CURSOR counts the frontier pushed, then the pending settled.
# THINNESS is the number of thin levels so far, less the tiles of all the other levels.
LEVEL, FRONT, PENDING, CURSOR, THINNESS, MET_TILE, MET_BIT, STATE_SIZE = range(8)
# Why a call returned.
AT_LEVEL, MID_LEVEL, NEEDS_ROOM, NEEDS_PAGES, MET, EXHAUSTED = range(6)

GATES = 8  # at most
_FRONTS = GATES + 1
_THIN_SQUARES = 40  # up to here, a queue is faster than the tiles


class Search(NamedTuple):
    """The frontier is `words[i]` in `tiles[i]`."""

    free: OutWords
    stride: int
    is_knight: bool
    spills: OutInts  # for each tile in range: offset, columns across, (mask, turn) pairs, 0
    gates: OutWordTable  # a turn is a rotation, plus 64 * (i + 1) if its squares must be in gate i
    is_recorded: bool
    marks: OutWords
    state: OutInts
    tiles: OutInts
    words: OutWords
    pending: OutInts


class Stop(NamedTuple):
    """A call returns at the first of these."""

    level: int
    work: int  # about this many tiles pushed
    thinness: int
    on_meeting: bool  # with the settled squares of
    marks: OutWords  # another search, after a total number of moves of
    parity: int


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
    up = front << load_whole(table, 0, 4) & load_whole(table, 4, 4)
    return up | front >> load_whole(table, 8, 4) & load_whole(table, 12, 4)


@inline
def _touch_three(marks: OutWords, size: int, tile: int, squares: Any) -> int:
    """Add squares to three tiles in a row. Returns a bit for each that had no new ones before."""
    before, settled = load_whole(marks, tile, 4), load_whole(marks, size + tile, 4)
    after = before | squares
    store_whole(marks, tile, after)
    return int(bits_of((before == settled) & (after != settled)))


@inline
def _push_knight(
    search: Search, record: Record, marks: OutWords, count: int, first: int, last: int, level: int
) -> int:
    """`_push_any` for the knight, with a row of three tiles in one vector.

    Listing is a loop of its own, as a store whose address hangs on a load holds up later loads. The
    tiles to list wait in the high half of `tiles`. The ages are fetched here, where there is other
    work to do meanwhile.
    """
    size, stride, tiles, words = search.free.size, search.stride, search.tiles, search.words
    for index in range(first, last):
        left, front = tiles[uint64(index)] - 1, words[uint64(index)]
        one, two = _sideways(front, _ONE_FILE), _sideways(front, _TWO_FILES)
        below = _touch_three(marks, size, left - stride, one << 48 | two << 56)
        beside = _touch_three(marks, size, left, rise(one, two))
        above = _touch_three(marks, size, left + stride, one >> 48 | two >> 56)
        tiles[uint64(index)] = left | (below | beside << 4 | above << 8) << 32
        if search.is_recorded:
            fetch(record, level, left + 1)
    for index in range(first, last):
        left, news = int64(uint32(tiles[uint64(index)])), tiles[uint64(index)] >> 32
        tiles[uint64(index)] = left + 1
        below = load_whole(_MEMBERS, 4 * (news & 7), 4) + (left - stride)
        beside = load_whole(_MEMBERS, 4 * (news >> 4 & 7), 4) + left
        above = load_whole(_MEMBERS, 4 * (news >> 8), 4) + (left + stride)
        store_whole(search.pending, count, below)
        store_whole(search.pending, count + count_bits(news & 0xF), beside)
        store_whole(search.pending, count + count_bits(news & 0xFF), above)
        count += count_bits(news)
    return count


@inline
def _push_any(search: Search, marks: OutWords, count: int, tile: int, front: Word) -> int:
    """List each tile that gets new squares once, with no branch to mispredict."""
    spills, size = search.spills, search.free.size
    fronts = scratch(_FRONTS)
    fronts[0] = front
    for gate in range(len(search.gates)):
        fronts[gate + 1] = front & search.gates[gate, uint64(tile)]
    column, at = int64(uint32(tile) % uint32(search.stride)), 0
    while at < spills.size:
        other, across = uint64(tile + spills[uint64(at)]), uint64(column + spills[uint64(at + 1)])
        other *= uint64((other < uint64(size)) & (across < uint64(search.stride)))  # or the border
        squares = EMPTY
        while spills[uint64(at + 2)]:
            turn = spills[uint64(at + 3)]
            part = fronts[uint64(turn) >> uint64(6)] & uint64(spills[uint64(at + 2)])
            squares |= part << (turn & 63) | part >> (-turn & 63)
            at += 2
        at += 3
        before = marks[other]
        marks[other] = before | squares
        search.pending[uint64(count)] = other
        count += int((squares & ~before != EMPTY) & (before == marks[uint64(size) + other]))
    return count


@inline
def _is_thin(words: OutWords, front: int) -> bool:
    squares = 0
    while front and squares + front <= _THIN_SQUARES:
        front -= 1
        squares += count_bits(words[front])
    return squares + front <= _THIN_SQUARES


@kernel
def advance(search: Search, record: Record, stop: Stop) -> int:
    free, state, tiles, words = search.free, search.state, search.tiles, search.words
    size, pending, work = free.size, search.pending, stop.work
    odd = search.marks.size // (2 * size) - 1
    most = max(12, search.spills.size // 5)  # the entries of `pending` that one tile may write
    level, front, count, cursor = state[LEVEL], state[FRONT], state[PENDING], state[CURSOR]
    status = MID_LEVEL
    while True:
        marks = search.marks[2 * size * ((level + 1) & odd) :]
        end = max(cursor, min(front, cursor + min(work, (pending.size - count) // most)))
        work -= end - cursor
        if search.is_knight:
            count = _push_knight(search, record, marks, count, cursor, end, level)
        else:
            for index in range(cursor, end):
                if search.is_recorded:
                    fetch(record, level, tiles[uint64(index)])
                count = _push_any(search, marks, count, tiles[uint64(index)], words[uint64(index)])
        for index in range(cursor, end if search.is_recorded else 0):
            if not note(record, level, tiles[uint64(index)], words[uint64(index)]):
                end, status = cursor, NEEDS_PAGES  # pushing and noting a word again does no harm
                break
        is_stuck, cursor = end == cursor, end
        if cursor < front:
            if work > 0 and not is_stuck:
                continue
            status = NEEDS_ROOM if work > 0 and status == MID_LEVEL else status
            break

        goal = 2 * size * ((level + 1 + stop.parity) & odd) + size
        end = min(front + count, cursor + 4 * work + 64)
        for index in range(cursor - front, end - front):
            tile = pending[uint64(index)]
            touched = marks[uint64(tile)]
            word = touched & ~marks[uint64(size + tile)] & free[uint64(tile)]
            touched |= ~free[uint64(tile)]  # so that a spill onto a wall is not news again
            marks[uint64(tile)] = marks[uint64(size + tile)] = touched
            tiles[uint64(index)] = where(word != EMPTY, tile, search.stride + 1)  # not the border
            words[uint64(index)] = word
            if stop.on_meeting and word & stop.marks[uint64(goal + tile)]:
                state[LEVEL], state[MET_TILE] = level + 1, tile
                state[MET_BIT] = lowest_bit(word & stop.marks[uint64(goal + tile)])
                return MET
        if end < front + count:
            cursor = end
            break

        level, front, count, cursor = level + 1, count, 0, 0
        state[THINNESS] += 1 if _is_thin(words, front) else -front
        if front == 0 or level == stop.level or work < front or state[THINNESS] > stop.thinness:
            status = AT_LEVEL if front else EXHAUSTED
            break
    state[LEVEL], state[FRONT], state[PENDING], state[CURSOR] = level, front, count, cursor
    return status
