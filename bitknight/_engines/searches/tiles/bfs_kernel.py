"""Bit-parallel BFS on a board that is cut into 8x8 tiles of one word each.

Tiles are numbered row by row, inside a blocked border of one tile. Only the tiles that hold the
current layer are worked on. Each depth has two phases:

1. *Expand*: add the layer's attacks to the `attacked` plane, and list the tiles that changed.
2. *Collect*: in each listed tile, the attacked squares that are free and not in the `visited`
   plane are the next layer.

`planes` holds those two planes, a word a tile each, and holds them twice if even and odd depths
are kept apart. They start as zeros, so a search pays only for the memory that it visits.

Between depths the two planes are equal, so a tile is listed when they first differ. Collecting a
tile makes them equal again, and adds its walls to both, so that an attack on a wall lists no tile
twice. A listed tile may have no new square. It stays in the layer as an empty entry, because
dropping it would take a branch.
"""

from typing import NamedTuple

from numba import int64, uint32, uint64

from bitknight._engines.searches.tiles.attacks_kernel import (
    KNIGHT_LEAPS,
    attack_by_shifts,
    attack_three,
    leap_attacks,
    list_nine,
)
from bitknight._engines.searches.tiles.distance_map_kernel import (
    TileDepths,
    prefetch_tile,
    store_depth,
)
from bitknight._jit.bits import EMPTY, count_bits
from bitknight._jit.jit import OutInts, OutWords, OutWordTable, inline, kernel
from bitknight._jit.simd import where

# The items of `Tiles.state`.
DEPTH = 0
LAYER_SIZE = 1  # in entries
CHANGED = 2  # entries in `Tiles.changed`
EXPANDED = 3  # entries of the layer
COLLECTED = 4  # entries of `changed`
NARROW_SCORE = 5  # up by 1 for each narrow layer, and down by the entries of each other layer
HAS_MET = 6
STATE_SIZE = 7

# Why `run` returned.
BETWEEN_DEPTHS, PAUSED, LISTS_FULL, OVERFLOW_FULL, MET, EXHAUSTED = range(6)

_NARROW_SQUARES = 40  # for a layer of up to this many, a queue is faster than tiles


class Tiles(NamedTuple):
    """A search. Its current layer is the squares `words[i]` of tile `tiles[i]`."""

    free: OutWords
    stride: int
    is_knight: bool
    leaps: OutWords  # if empty, `shifts` and `unblocked` give the moves; see `attacks_kernel`
    shifts: OutInts
    unblocked: OutWordTable
    stores_depths: bool
    planes: OutWords
    state: OutInts
    tiles: OutInts
    words: OutWords
    changed: OutInts


class Stop(NamedTuple):
    """The conditions on which `run` returns."""

    depth: int
    work: int  # about this many tiles expanded
    narrow_score: int
    on_meeting: bool  # when a layer meets the visited squares of another search
    other_planes: OutWords
    parity: int  # the required parity of the sum of the two searches' depths


@inline
def _planes_start(search: Tiles, depth: int) -> int:
    """Where the two planes for this depth begin."""
    both = 2 * search.free.size
    return both if depth & 1 and search.planes.size > both else 0


@inline
def _expand_by_leaps(
    search: Tiles, depths: TileDepths, planes: OutWords, first: int, last: int
) -> None:
    """Attack the 3x3 tiles round each entry, and then list those that changed.

    Listing has its own loop, because a store whose address depends on a load stalls later loads.
    Between the loops, each entry's flags are kept in the high 32 bits of `tiles`.
    """
    size = search.free.size
    stride = search.stride
    depth = search.state[DEPTH]
    for index in range(first, last):
        left = search.tiles[uint64(index)] - 1
        squares = search.words[uint64(index)]
        if search.is_knight:  # a constant table folds into the code
            below, beside, above = leap_attacks(KNIGHT_LEAPS, squares)
        else:
            below, beside, above = leap_attacks(search.leaps, squares)
        flags = attack_three(planes, size, left - stride, below)
        flags |= attack_three(planes, size, left, beside) << 4
        flags |= attack_three(planes, size, left + stride, above) << 8
        search.tiles[uint64(index)] = left | flags << 32
        if search.stores_depths:
            prefetch_tile(depths, depth, left + 1)
    count = search.state[CHANGED]
    for index in range(first, last):
        entry = search.tiles[uint64(index)]
        left = int64(uint32(entry))
        search.tiles[uint64(index)] = left + 1
        count = list_nine(search.changed, count, left, stride, entry >> 32)
    search.state[CHANGED] = count


@inline
def _expand(search: Tiles, depths: TileDepths, first: int, last: int) -> None:
    """Expand the entries of the layer from `first` to `last`."""
    depth = search.state[DEPTH]
    planes = search.planes[_planes_start(search, depth + 1) :]
    if search.leaps.size:
        _expand_by_leaps(search, depths, planes, first, last)
        return
    count = search.state[CHANGED]
    for index in range(first, last):
        tile = search.tiles[uint64(index)]
        squares = search.words[uint64(index)]
        if search.stores_depths:
            prefetch_tile(depths, depth, tile)
        count = attack_by_shifts(
            search.shifts,
            search.unblocked,
            planes,
            search.stride,
            tile,
            squares,
            search.changed,
            count,
        )
    search.state[CHANGED] = count


@inline
def _store_depths(search: Tiles, depths: TileDepths, first: int, last: int) -> bool:
    """Store these entries' depth. False if `depths.overflow` is full; a retry is then safe."""
    depth = search.state[DEPTH]
    for index in range(first, last):
        tile = search.tiles[uint64(index)]
        if not store_depth(depths, depth, tile, search.words[uint64(index)]):
            return False
    return True


@inline
def _expand_layer(search: Tiles, depths: TileDepths, work: int) -> int:
    """Expand up to `work` more entries. Returns BETWEEN_DEPTHS if that completes the layer."""
    state = search.state
    end = min(state[LAYER_SIZE], state[EXPANDED] + work)
    listed_per_entry = max(12, search.shifts.size // 5)  # at most
    while state[EXPANDED] < end:
        first = state[EXPANDED]
        room = search.changed.size - state[CHANGED]
        last = end if room >= (end - first) * listed_per_entry else first + room // listed_per_entry
        if last == first:
            return LISTS_FULL
        _expand(search, depths, first, last)
        if search.stores_depths and not _store_depths(search, depths, first, last):
            return OVERFLOW_FULL
        state[EXPANDED] = last
    return BETWEEN_DEPTHS if end == state[LAYER_SIZE] else PAUSED


@inline
def _collect(search: Tiles, stop: Stop, first: int, last: int) -> None:
    """Make entries of the next layer from the changed tiles from `first` to `last`."""
    size = search.free.size
    depth = search.state[DEPTH] + 1
    attacked = search.planes[_planes_start(search, depth) :]
    visited = attacked[size:]
    other_visited = stop.other_planes[_planes_start(search, depth + stop.parity) + size :]
    a1_tile = search.stride + 1  # the tile of an empty entry, as all its neighbours exist
    for index in range(first, last):
        tile = uint64(search.changed[uint64(index)])
        free = search.free[tile]
        new = attacked[tile] & free & ~visited[tile]
        attacked[tile] = visited[tile] = attacked[tile] | ~free
        search.tiles[uint64(index)] = where(new != EMPTY, tile, a1_tile)
        search.words[uint64(index)] = new
        if stop.on_meeting and new & other_visited[tile]:
            search.state[HAS_MET] = 1


@inline
def _is_narrow(words: OutWords, tiles: int) -> bool:
    squares = 0
    while tiles and squares + tiles <= _NARROW_SQUARES:
        tiles -= 1
        squares += count_bits(words[uint64(tiles)])
    return squares + tiles <= _NARROW_SQUARES


@inline
def _begin_next_depth(search: Tiles) -> None:
    state = search.state
    state[DEPTH] += 1
    state[LAYER_SIZE] = state[CHANGED]
    state[CHANGED] = state[EXPANDED] = state[COLLECTED] = 0
    state[NARROW_SCORE] += 1 if _is_narrow(search.words, state[LAYER_SIZE]) else -state[LAYER_SIZE]


@kernel
def run(search: Tiles, depths: TileDepths, stop: Stop) -> int:
    """Take the search further. Either phase may pause, and the next call resumes it."""
    state = search.state
    work = stop.work
    while True:
        expanded = state[EXPANDED]
        status = _expand_layer(search, depths, work)
        if status != BETWEEN_DEPTHS:
            return status
        work -= state[EXPANDED] - expanded

        last = min(state[CHANGED], state[COLLECTED] + 4 * stop.work)  # collecting costs less
        _collect(search, stop, state[COLLECTED], last)
        state[COLLECTED] = last
        if last < state[CHANGED]:
            return PAUSED

        _begin_next_depth(search)
        if state[HAS_MET]:
            return MET
        if state[LAYER_SIZE] == 0:
            return EXHAUSTED
        is_out_of_work = work < state[LAYER_SIZE]
        if is_out_of_work or state[DEPTH] == stop.depth or state[NARROW_SCORE] > stop.narrow_score:
            return BETWEEN_DEPTHS
