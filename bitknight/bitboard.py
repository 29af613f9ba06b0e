"""One 8x8 position, with every set of squares held in a 64-bit integer.

A square number is not a mask, and nothing can tell the two apart: `chess.G1` is 6, which as a mask
means b1 and c1. Pass `chess.BB_G1` or `mask("g1")`. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.

`attacks`, `frontier`, `within`, `can_reach` and `distance` can also be called inside `@njit` code.
There a mask must have 64 bits (an int64 is read as its bits), and a negative k gives the empty
answer: no square is reached in fewer than 0 moves.
"""

from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numba import int64, types, uint64
from numba.core.errors import TypingError
from numba.extending import overload

from bitknight._core import knight_kernel as _knight
from bitknight._jit import bits as _bits
from bitknight._jit.jit import inline
from bitknight._values import checks as _checks
from bitknight._values.square import SquareLike, bit_of, locate, refuse_list
from bitknight._values.squares import Squares, squares_in

__all__ = [
    "EMPTY",
    "FULL",
    "attacks",
    "can_reach",
    "distance",
    "frontier",
    "mask",
    "squares",
    "within",
]

EMPTY: np.uint64 = _bits.EMPTY
FULL: np.uint64 = _bits.FULL


def mask(*squares: SquareLike) -> int:
    """The mask that holds the given squares.

    >>> bitboard.mask("a1", "c1")
    5
    """
    if len(squares) == 1:
        refuse_list(squares[0], "mask", "mask(*{})")
    return sum({1 << bit_of(locate(square, 8, 8)) for square in squares})


def squares(mask: SupportsIndex) -> Squares:
    """The squares in `mask`, from a1 to h8.

    >>> [str(square) for square in bitboard.squares(5)]
    ['a1', 'c1']
    """
    return squares_in(_checks.mask(mask, "mask"))


def attacks(knights: SupportsIndex) -> int:
    """Every square that is a knight's move from one of `knights`.

    >>> bitboard.attacks(bitboard.mask("a1")) == bitboard.mask("b3", "c2")
    True
    """
    return int(_knight.attacks_of_word(_checks.mask(knights, "knights")))


def frontier(free: SupportsIndex, starts: SupportsIndex, k: SupportsIndex) -> int:
    """Where a knight can stand after exactly `k` moves from one of `starts`, landing on `free`.

    `k` is any integer from 0 up, and the time does not depend on it.

    >>> bitboard.frontier(bitboard.FULL, bitboard.mask("a1"), 10**18).bit_count()
    32
    """
    free = _checks.mask(free, "free", signed=True)
    starts = _checks.mask(starts, "starts")
    return int(_knight.frontier_of_word(free, starts, _moves(k)))


def within(free: SupportsIndex, starts: SupportsIndex, k: SupportsIndex) -> int:
    """Where a knight can stand after at most `k` moves, `starts` included.

    >>> bitboard.within(~bitboard.mask("b3"), bitboard.mask("a1"), 1) == bitboard.mask("a1", "c2")
    True
    """
    free = _checks.mask(free, "free", signed=True)
    starts = _checks.mask(starts, "starts")
    return int(_knight.within_of_word(free, starts, _moves(k)))


def can_reach(
    free: SupportsIndex, starts: SupportsIndex, targets: SupportsIndex, k: SupportsIndex
) -> bool:
    """Whether a knight can stand on one of `targets` after exactly `k` moves.

    >>> bitboard.can_reach(bitboard.FULL, bitboard.mask("a1"), bitboard.mask("h8"), 7)
    False
    """
    free = _checks.mask(free, "free", signed=True)
    starts = _checks.mask(starts, "starts")
    targets = _checks.mask(targets, "targets")
    return bool(_knight.can_reach_of_word(free, starts, targets, _moves(k)))


def distance(free: SupportsIndex, starts: SupportsIndex, targets: SupportsIndex) -> int:
    """The fewest moves from one of `starts` to one of `targets`, or -1 if there is no route.

    >>> bitboard.distance(bitboard.FULL, bitboard.mask("a1"), bitboard.mask("h8"))
    6
    """
    free = _checks.mask(free, "free", signed=True)
    starts = _checks.mask(starts, "starts")
    targets = _checks.mask(targets, "targets")
    moves = _knight.distance_of_word(free, starts, targets)
    return int(moves) if moves < 64 else -1


def _moves(k: SupportsIndex) -> int:
    if type(k) is int and 0 <= k <= _checks.ALL_SQUARES:  # the usual case needs no more checks
        return k
    return _checks.bounded(_checks.integer(k, "k", 0))


# The overloads that numba compiles for jitted callers. They check types, not values.


def _stands_in_for(public: Any) -> Callable[[Any], None]:
    """Make the decorated function what numba compiles for a call of `public`."""

    def register(body: Any) -> None:
        def choose(*positional: Any, **named: Any) -> Any:
            names = body.__code__.co_varnames
            for name, kind in [*zip(names, positional, strict=False), *named.items()]:
                _check_type(name, kind)
            return body

        overload(public, strict=False)(choose)

    return register


def _check_type(name: str, kind: Any) -> None:
    if not isinstance(kind, types.Integer) or (name != "k" and kind.bitwidth != 64):
        wanted = "an integer" if name == "k" else "a 64-bit integer"
        raise TypingError(f"bitknight.bitboard: {name} must be {wanted}, got {kind}")


@inline
def _starts(starts: Any, k: Any) -> Any:
    """The starts, or none if k is negative. Raising is no option, as `prange` drops errors."""
    return EMPTY if k < 0 else uint64(starts)


@_stands_in_for(attacks)
def _jitted_attacks(knights: Any) -> Any:
    return _knight.attacks(uint64(knights))


@_stands_in_for(frontier)
def _jitted_frontier(free: Any, starts: Any, k: Any) -> Any:
    return _knight.frontier(uint64(free), _starts(starts, k), uint64(k))


@_stands_in_for(within)
def _jitted_within(free: Any, starts: Any, k: Any) -> Any:
    return _knight.within(uint64(free), _starts(starts, k), uint64(k))


@_stands_in_for(can_reach)
def _jitted_can_reach(free: Any, starts: Any, targets: Any, k: Any) -> Any:
    return _knight.can_reach(uint64(free), _starts(starts, k), uint64(targets), uint64(k)) != EMPTY


@_stands_in_for(distance)
def _jitted_distance(free: Any, starts: Any, targets: Any) -> Any:
    return int64(_knight.distance(uint64(free), uint64(starts), uint64(targets)))
