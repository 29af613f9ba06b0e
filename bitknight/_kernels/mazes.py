"""Making a maze: first its route, then as few walls as keep that route the only shortest one.

Squares are indices into a board with a border, so `square + hop` is always inside the arrays.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from bitknight._kernels.runtime.bits import ONE, lowest_bit
from bitknight._kernels.runtime.jit import OutInts, OutIntTable, OutWords, inline, kernel

FAR = 1 << 30  # the mark of the border and of a wall, and the distance to where no route leads
NOISE = 256  # the range of the random part of a square's score
_MULTIPLIER = np.uint64(6364136223846793005)  # of Knuth's 64-bit congruential generator


class Site(NamedTuple):
    squares: OutInts  # those of the board, in any order
    hops: OutInts
    route: OutInts
    marks: OutInts
    moves: OutIntTable  # from the start, and from the target
    queue: OutInts
    dice: OutWords  # one word of state


@inline
def _below(site: Site, bound: int) -> int:
    """A random number. `bound` is at most 2**31."""
    site.dice[0] = site.dice[0] * _MULTIPLIER + ONE
    return int(int64(site.dice[0] >> 32) * bound >> 32)


@inline
def _touch(site: Site, square: int, change: int) -> None:
    site.marks[square] += 2 * change
    for hop in site.hops:
        site.marks[square + hop] += change


@inline
def _choose(site: Site, here: int, thrift: int, is_last: bool) -> int:
    """A square to go on to, or -1. Each square that it would put out of use counts `thrift`."""
    choice, best = -1, FAR
    for hop in site.hops:
        if site.marks[here + hop] == 1:
            onward = 0
            for further in site.hops:
                onward += site.marks[here + hop + further] == 0
            score = thrift * onward + _below(site, NOISE)
            if score < best and (onward > 0 or is_last):
                choice, best = here + hop, score
    return choice


@kernel
def find_route(site: Site, thrift: int, steps: int) -> int:
    """Fill `route` with a walk that has no shortcut. Returns the steps that took, or 0 if too many.

    `marks` counts the walk's squares that are a move away, so it may go on to those marked 1.
    When it is stuck it takes moves back: two, or more with ever smaller chances.
    """
    route, marks = site.route, site.marks
    for square in range(marks.size):
        marks[square] = FAR
    for square in site.squares:
        marks[square] = 0
    length = 0
    for step in range(1, steps + 1):
        if length == 0:
            choice = site.squares[_below(site, site.squares.size)]
        else:
            choice = _choose(site, route[length - 1], thrift, length == route.size - 1)
        if choice >= 0:
            route[length] = choice
            _touch(site, choice, 1)
            length += 1
            if length == route.size:
                return step
        else:
            rarity = int64(lowest_bit(np.uint64(_below(site, FAR) | FAR)))
            for _ in range(min(length, 2 + rarity * rarity // 2)):
                length -= 1
                _touch(site, route[length], -1)
    return 0


@inline
def _entry(site: Site, moves: OutInts, square: int) -> int:
    least = FAR
    for hop in site.hops:
        least = min(least, moves[square + hop] + 1)
    return least


@inline
def _spread(site: Site, moves: OutInts, opened: int) -> None:
    """Bring `moves` up to date now that a square is free. They can only fall."""
    moves[opened] = _entry(site, moves, opened)
    site.queue[0], head, tail = opened, 0, 1
    while head < tail:
        here = site.queue[head]
        head += 1
        for hop in site.hops:
            if site.marks[here + hop] == 0 and moves[here] + 1 < moves[here + hop]:
                moves[here + hop] = moves[here] + 1
                site.queue[tail] = here + hop
                tail += 1


@kernel
def place_walls(site: Site) -> None:
    """Block all but the route, then free each square in random order unless that makes a rival.

    A rival passes through the freed square, so its length is the sum of that square's distances
    to the ends. Freeing more squares only adds routes, so a wall that was needed once stays needed,
    and one pass is enough. Afterwards `marks` is 0 on the free squares.
    """
    squares, par = site.squares, site.route.size - 1
    outward, inward = site.moves[0], site.moves[1]
    for square in range(site.marks.size):
        site.marks[square] = outward[square] = inward[square] = FAR
    for move, square in enumerate(site.route):
        site.marks[square], outward[square], inward[square] = 0, move, par - move
    for left in range(squares.size, 0, -1):
        pick = _below(site, left)
        square = squares[pick]
        squares[pick], squares[left - 1] = squares[left - 1], square
        if (
            site.marks[square]
            and _entry(site, outward, square) + _entry(site, inward, square) > par
        ):
            site.marks[square] = 0
            _spread(site, outward, square)
            _spread(site, inward, square)
