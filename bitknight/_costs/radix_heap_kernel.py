"""A radix heap of squares: a priority queue in which no key is less than the last one popped.

A key is a total cost and then a number of moves, read as one number in digits of 6 bits. An entry's
*place* is that of the highest digit in which its key differs from the last key popped. There is a
bucket, as a linked list, for each place and each value of that digit. So the first occupied bucket
holds the least key. If it holds others too, it is spread over the buckets of lower places.
"""

from typing import NamedTuple

from numba import int64, uint32, uint64

from bitknight._jit.bits import EMPTY, ONE, highest_bit, lowest_bit
from bitknight._jit.jit import OutInt32s, OutIntTable, OutWords, inline
from bitknight._jit.simd import where

_DIGIT_BITS = 6
_DIGITS = 1 << _DIGIT_BITS
MOVE_PLACES = 5  # enough for 2**30 moves
PLACES = MOVE_PLACES + 11  # and for any total
BUCKETS = PLACES * _DIGITS

TOTAL, MOVES, SQUARE, NEXT = range(4)  # an entry's row


class Heap(NamedTuple):
    entries: OutIntTable  # entry 0 is the null link; its row has the last key and the free list
    heads: OutInt32s  # the first entry of each bucket
    occupied: OutWords  # for each place, a bit for each bucket; then a bit for each place
    move_places: int  # MOVE_PLACES, or 0 if every entry has 0 moves


@inline
def is_empty(heap: Heap) -> bool:
    return heap.occupied[PLACES] == EMPTY  # type: ignore[no-any-return]


@inline
def _put_in_bucket(heap: Heap, entry: int, total: int, moves: int) -> None:
    entries = heap.entries
    number = uint64(total)
    difference = uint64(total ^ entries[0, TOTAL])
    place = uint64(heap.move_places)
    if heap.move_places and difference == EMPTY:
        number = uint64(moves)
        difference = uint64(moves ^ entries[0, MOVES])
        place = EMPTY
    digits_below = highest_bit(difference | ONE) // uint64(_DIGIT_BITS)
    digit = number >> digits_below * uint64(_DIGIT_BITS) & uint64(_DIGITS - 1)
    place += digits_below

    bucket = place * uint64(_DIGITS) + digit
    entries[uint64(entry), NEXT] = heap.heads[bucket]
    heap.heads[bucket] = entry
    heap.occupied[place] |= ONE << digit
    heap.occupied[PLACES] |= ONE << place


@inline
def push(heap: Heap, total: int, moves: int, square: int) -> None:
    """The heap must have an unused entry."""
    entry = heap.entries[0, NEXT]
    row = heap.entries[uint64(entry)]
    heap.entries[0, NEXT] = row[NEXT]
    row[TOTAL] = total
    row[MOVES] = moves
    row[SQUARE] = square
    _put_in_bucket(heap, entry, total, moves)


@inline
def _redistribute(heap: Heap, entry: int) -> None:
    """Take a bucket's least key as the last key popped, and move each entry to its new bucket."""
    entries = heap.entries
    total = entries[uint64(entry), TOTAL]
    moves = entries[uint64(entry), MOVES]
    other = entries[uint64(entry), NEXT]
    while other:
        row = entries[uint64(other)]
        is_less = row[TOTAL] < total + int64(row[MOVES] < moves)
        total = int64(where(is_less, row[TOTAL], total))
        moves = int64(where(is_less, row[MOVES], moves))
        other = row[NEXT]
    entries[0, TOTAL] = total
    entries[0, MOVES] = moves

    while entry:
        row = entries[uint64(entry)]
        following = row[NEXT]
        _put_in_bucket(heap, entry, row[TOTAL], row[MOVES])
        entry = following


@inline
def pop(heap: Heap) -> tuple[int, int, int]:
    """Remove an entry with the least key, and return its fields. The heap must not be empty."""
    entries = heap.entries
    occupied = heap.occupied
    while True:
        place = lowest_bit(occupied[PLACES])
        digit = lowest_bit(occupied[place])
        bucket = place * uint64(_DIGITS) + digit
        entry = int64(uint32(heap.heads[bucket]))
        row = entries[uint64(entry)]

        # At place 0 a bucket's keys are all equal, so pop its first entry and keep the rest.
        rest = row[NEXT] * int64(place == EMPTY)
        heap.heads[bucket] = rest
        if rest == 0:
            occupied[place] ^= ONE << digit
            occupied[PLACES] ^= uint64(occupied[place] == EMPTY) << place
        if row[NEXT] == rest:
            break
        _redistribute(heap, entry)

    entries[0, TOTAL] = row[TOTAL]
    entries[0, MOVES] = row[MOVES]
    row[NEXT] = entries[0, NEXT]
    entries[0, NEXT] = entry
    return row[TOTAL], row[MOVES], row[SQUARE]
