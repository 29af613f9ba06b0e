"""The prefilter for routes: those of up to six moves, from one start to one target.

It searches as `prefilter_kernel` does, and gives the same routes as `paths_kernel`. A route is
built in one word, with a byte for each square. Depths count from the start, or from its first hop
if the length is even. So the target is at depth 1, 3 or 5.
"""

from typing import Any

import numpy as np
from llvmlite import ir

from bitknight._batches import prefilter_kernel
from bitknight._batches.prefilter_kernel import BLOCK, FRONTIER_WORDS, LANES, colour_of, take
from bitknight._core.knight_kernel import attacks
from bitknight._engines.searches.bitboard_kernel import MOST_SQUARES
from bitknight._jit.bits import EMPTY, FULL, ONE
from bitknight._jit.jit import OutBytes, OutWords, OutWordTable, Words, inline, kernel
from bitknight._jit.memory import load_whole, prefetch, scratch, store_whole
from bitknight._jit.simd import I32, Vector, primitive, splat, where

_SQUARE_WORDS = 6 * BLOCK  # for each depth, the square of each row
_HAS_SQUARE = np.uint64(0x8080_8080_8080_8080)  # the top bit of each byte
_CACHE_LINE = 64


@primitive
def _exponents(_: Any, squares: Any) -> Any:
    """128 + the number of each lane's one square, in the top byte of its 32-bit half; else 0.

    AVX2 has no bit scan, so this converts to float and reads the exponent, which is biased by 127.
    """
    halves = ir.VectorType(I32, 2 * squares.count)
    floats = ir.VectorType(ir.FloatType(), 2 * squares.count)

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        powers = builder.sitofp(builder.bitcast(values[0], halves), floats)
        powers = builder.fmul(powers, floats([2.0, 2.0**33] * squares.count))
        bits = builder.bitcast(powers, halves)
        return builder.bitcast(builder.add(bits, bits), values[0].type)  # which drops the sign

    return squares(squares), emit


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
        one, three, five, has_stopped = prefilter_kernel.meetings(frontiers, offset)
        target = take(targets, first + offset)
        not_at_one = where(one == EMPTY, target, EMPTY)
        not_at_three = where(three == EMPTY, not_at_one, EMPTY)
        at_five = where(five == EMPTY, EMPTY, not_at_three)
        store_whole(squares, 1 * BLOCK + offset, target ^ not_at_one)
        store_whole(squares, 3 * BLOCK + offset, not_at_one ^ not_at_three)
        store_whole(squares, 5 * BLOCK + offset, at_five)

        # The start's side stops at depth 3, so depth 4 is where it touches the target's first hop.
        at_three = where(at_five == EMPTY, EMPTY, five & colour_of(target))
        at_four = attacks(at_three) & _at(frontiers, 1, offset)
        store_whole(squares, 4 * BLOCK + offset, _lowest(at_four))

        is_missed = one | five == EMPTY
        may_meet_later = prefilter_kernel.append_flags(may_meet_later, is_missed & ~has_stopped)
    return may_meet_later


@inline
def _walk_back(frontiers: OutWords, squares: OutWords) -> None:
    """Choose the squares at depths 3 to 0. Colour alone keeps each on the start's side."""
    for depth in range(3, -1, -1):
        for offset in range(0, BLOCK, LANES):
            choices = attacks(_at(squares, depth + 1, offset)) & _at(frontiers, depth, offset)
            square = _lowest(choices)
            if depth & 1:  # a target may be here already
                square |= _at(squares, depth, offset)
            store_whole(squares, depth * BLOCK + offset, square)


@inline
def _four_bytes(a: Any, b: Any, c: Any, d: Any) -> Any:
    """For each of four squares, a byte that is 128 + its number, or 0 if there is no square."""
    halves = _exponents(a) >> 24 | _exponents(b) >> 16 | _exponents(c) >> 8 | _exponents(d)
    return (halves | halves >> 32) & 0xFFFF_FFFF


@inline
def _pack(start: Any, target: Any, squares: OutWords, offset: int) -> Any:
    """The route's square numbers as the bytes of a word, lowest first, and then 255."""
    zero = _at(squares, 0, offset)
    front = _four_bytes(start, zero, _at(squares, 1, offset), _at(squares, 2, offset))
    three = _at(squares, 3, offset)
    nothing = splat(EMPTY, LANES)
    back = _four_bytes(three, _at(squares, 4, offset), _at(squares, 5, offset), nothing)
    route = front | back << 32

    # Drop the first byte if it repeats the start (an odd length), or if there is no route.
    route = where(zero & ~start == EMPTY, route >> 8, route)
    route = where(start == target, front & 0xFF, route)

    unused = ~route & _HAS_SQUARE
    return route & ~_HAS_SQUARE | (unused << 1) - (unused >> 7)  # 256 - 1 in each unused byte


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
            ends = prefilter_kernel.both_ends(take(free, first + offset), start, target, is_even)
            store_whole(frontiers, offset, ends)
            has_more = (start & (start - ONE)) | (target & (target - ONE)) != EMPTY
            unsuited = prefilter_kernel.append_flags(unsuited, has_more)

        prefilter_kernel.hop_three_times(columns, first, frontiers)
        may_meet_later = _place_targets(targets, first, frontiers, squares)
        _walk_back(frontiers, squares)

        # Write each row: 255 in its last 32 bytes, and then the route's word in its first 8.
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

        count = prefilter_kernel.list_rows(
            columns, first, unsuited | may_meet_later, unresolved, count
        )
        if 2 * count > first + prefilter_kernel.SPARE_ROWS:
            return prefilter_kernel.TOO_MANY
    return count
