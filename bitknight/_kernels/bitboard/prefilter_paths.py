"""The prefilter for routes: those of up to six moves, from one start to one target.

It searches as `prefilter` does, and gives the same routes as `batch_paths`. A route is built in one
word, with a byte for each square. Depths count from the start, or from its first hop if the length
is even. So the target is at depth 1, 3 or 5.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from bitknight._kernels.bitboard import prefilter
from bitknight._kernels.bitboard.knight import attacks
from bitknight._kernels.bitboard.paths import MOST_SQUARES
from bitknight._kernels.bitboard.prefilter import BLOCK, FRONTIER_WORDS, LANES, colour_of, take
from bitknight._kernels.runtime.bits import EMPTY, FULL, ONE
from bitknight._kernels.runtime.jit import OutBytes, OutWords, OutWordTable, Words, inline, kernel
from bitknight._kernels.runtime.memory import load_whole, prefetch, scratch, store_whole
from bitknight._kernels.runtime.simd import Vector, primitive, splat, where

_SQUARE_WORDS = 6 * BLOCK  # for each depth, the square of each row
_NO_SQUARES = np.uint64(0x4040_4040_4040_4040)  # 64 in each byte
_CACHE_LINE = 64


@primitive
def _square_numbers(_: Any, lanes: Any) -> Any:
    """The number of the lowest square in each lane, or 64 if it is empty."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        signature = ir.FunctionType(values[0].type, [values[0].type, cgutils.bool_t])
        name = f"llvm.cttz.v{lanes.count}i64"
        function = cgutils.get_or_insert_function(builder.module, signature, name)
        return builder.call(function, [values[0], cgutils.false_bit])

    return lanes(lanes), emit


@primitive
def _bytes_of(_: Any, word: Any) -> Any:
    """A word as eight lanes of one byte, the lowest first."""
    result = Vector(8, 8)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(result))

    return result(word), emit


@inline
def _lowest(squares: Any) -> Any:
    return squares & ~(squares - ONE)


@inline
def _at(words: OutWords, depth: int, offset: int) -> Any:
    return load_whole(words, depth * BLOCK + offset, LANES)


@inline
def _place_targets(targets: Words, first: int, frontiers: OutWords, squares: OutWords) -> Any:
    """Put each target at its depth, and choose the square at depth 4.

    Returns the rows whose sides may meet later.
    """
    may_meet_later = EMPTY
    for offset in range(0, BLOCK, LANES):
        one, three, five, has_stopped = prefilter.meetings(frontiers, offset)
        target = take(targets, first + offset)
        not_at_one = where(one == EMPTY, target, EMPTY)
        not_at_three = where(three == EMPTY, not_at_one, EMPTY)
        at_five = where(five == EMPTY, EMPTY, not_at_three)
        store_whole(squares, 1 * BLOCK + offset, target ^ not_at_one)
        store_whole(squares, 3 * BLOCK + offset, not_at_one ^ not_at_three)
        store_whole(squares, 5 * BLOCK + offset, at_five)

        # The start's side stops at depth 3, so depth 4 is where it touches the target's first hop.
        at_three = where(at_five == EMPTY, EMPTY, five & colour_of(target))
        store_whole(
            squares, 4 * BLOCK + offset, _lowest(attacks(at_three) & _at(frontiers, 1, offset))
        )
        may_meet_later = prefilter.append_flags(
            may_meet_later, (one | five == EMPTY) & ~has_stopped
        )
    return may_meet_later


@inline
def _walk_back(frontiers: OutWords, squares: OutWords) -> None:
    """Choose the squares at depths 3 to 0. A hop changes colour, so it finds the start's side."""
    for depth in range(3, -1, -1):
        for offset in range(0, BLOCK, LANES):
            square = _lowest(
                attacks(_at(squares, depth + 1, offset)) & _at(frontiers, depth, offset)
            )
            if depth & 1:
                square |= _at(squares, depth, offset)
            store_whole(squares, depth * BLOCK + offset, square)


@inline
def _pack(start: Any, target: Any, squares: OutWords, offset: int) -> Any:
    """The route's square numbers as the bytes of a word, lowest first, and then 255."""
    route = splat(_NO_SQUARES, LANES)
    for depth in range(5, -1, -1):
        route = route << 8 | _square_numbers(_at(squares, depth, offset))
    route = where(start == target, _NO_SQUARES, route)
    first_hop = _at(squares, 0, offset)
    needs_start = (start == target) | (first_hop & ~start != EMPTY)
    route = where(needs_start, route << 8 | _square_numbers(start), route)
    unused = route & _NO_SQUARES
    return route | (unused << 2) - (unused >> 6)  # 256 - 1 in each byte that had 64


@kernel
def paths(
    free: Words, starts: Words, targets: Words, out: OutBytes, unresolved: OutWordTable
) -> int:
    """Returns the number of unresolved rows, or TOO_MANY."""
    columns = free, starts, targets
    frontiers = scratch(FRONTIER_WORDS)
    squares = scratch(_SQUARE_WORDS)
    routes = scratch(BLOCK)
    count = 0
    for first in range(0, out.size // MOST_SQUARES, BLOCK):
        # Put both ends in one word. Their colours say whether the length is even.
        unsuited = EMPTY
        for offset in range(0, BLOCK, LANES):
            start = take(starts, first + offset)
            target = take(targets, first + offset)
            is_even = target & colour_of(start) != EMPTY
            ends = prefilter.both_ends(take(free, first + offset), start, target, is_even)
            store_whole(frontiers, offset, ends)
            has_more = (start & (start - ONE)) | (target & (target - ONE)) != EMPTY
            unsuited = prefilter.append_flags(unsuited, has_more)

        prefilter.hop_three_times(columns, first, frontiers)
        may_meet_later = _place_targets(targets, first, frontiers, squares)
        _walk_back(frontiers, squares)

        # Write the rows: a route's word, over the front of 255s that fill the rest.
        for offset in range(0, BLOCK, LANES):
            start = take(starts, first + offset)
            target = take(targets, first + offset)
            store_whole(routes, offset, _pack(start, target, squares, offset))
            for line in range(0, LANES * MOST_SQUARES, _CACHE_LINE):
                prefetch(out, (first + BLOCK + offset) * MOST_SQUARES + line)
        for offset in range(BLOCK):
            at = (first + offset) * MOST_SQUARES
            store_whole(out, at + MOST_SQUARES - 32, splat(FULL, 32))
            store_whole(out, at, _bytes_of(routes[offset]))

        count = prefilter.list_rows(columns, first, unsuited | may_meet_later, unresolved, count)
        if 2 * count > first + prefilter.SPARE_ROWS:
            return prefilter.TOO_MANY
    return count
