"""Making a maze: first its route, then as few walls as keep that route the only shortest one.

Squares are indices into a board with a border, so `square + step` is always inside the arrays.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from bitknight._jit.bits import lowest_bit, random_below
from bitknight._jit.jit import OutInts, OutWords, inline, kernel

NOISE = 256  # the range of the random part of a square's score

_INFINITY = 1 << 30


class Workspace(NamedTuple):
    squares: OutInts  # the board's squares without the border, in any order
    steps: OutInts  # the knight's steps, as differences of indices
    route: OutInts
    random_state: OutWords  # one word
    # The rest have an item for each square, the border included.
    adjacent: OutInts  # how many squares of the route are a move away; 2 more for one on the route
    is_blocked: OutInts
    from_start: OutInts  # distances
    from_target: OutInts
    queue: OutInts


@inline
def _count_adjacent(space: Workspace, square: int, change: int) -> None:
    """Update `adjacent` as `square` joins the route (`change` is 1) or leaves it (-1)."""
    space.adjacent[square] += 2 * change
    for step in space.steps:
        space.adjacent[square + step] += change


@inline
def _next_square(space: Workspace, end: int, degree_weight: int, is_last: bool) -> int:
    """Choose a square that is a move from `end` and from no other square of the route, or -1.

    The lowest score wins: random noise plus the weighted degree, as in Warnsdorff's rule. The
    degree counts the neighbours that the route could still use. It will use one, and lose the rest.
    """
    best = _INFINITY
    choice = -1
    for step in space.steps:
        square = end + step
        if space.adjacent[square] == 1:
            degree = 0
            for onward in space.steps:
                degree += space.adjacent[square + onward] == 0
            score = degree_weight * degree + random_below(space.random_state, NOISE)
            if score < best and (degree > 0 or is_last):
                best = score
                choice = square
    return choice


@inline
def _moves_to_take_back(space: Workspace) -> int:
    """How far to backtrack: 2 + h * h // 2 moves, where h is geometrically distributed."""
    heads_in_a_row = int64(
        lowest_bit(np.uint64(random_below(space.random_state, 1 << 30) | 1 << 30))
    )
    return int(2 + heads_in_a_row * heads_in_a_row // 2)


@kernel
def find_route(space: Workspace, degree_weight: int, max_tries: int) -> int:
    """Fill `route` with a random induced path. Returns the tries, or 0 on failure."""
    route = space.route
    for square in range(space.adjacent.size):
        space.adjacent[square] = _INFINITY  # the border keeps this, so the walk never enters it
    for square in space.squares:
        space.adjacent[square] = 0

    length = 0
    for tries in range(1, max_tries + 1):
        if length == 0:
            square = space.squares[random_below(space.random_state, space.squares.size)]
        else:
            square = _next_square(space, route[length - 1], degree_weight, length == route.size - 1)
        if square >= 0:
            route[length] = square
            _count_adjacent(space, square, 1)
            length += 1
            if length == route.size:
                return tries
        else:
            for _ in range(min(length, _moves_to_take_back(space))):
                length -= 1
                _count_adjacent(space, route[length], -1)
    return 0


@inline
def _distance_if_free(space: Workspace, distances: OutInts, square: int) -> int:
    least = _INFINITY
    for step in space.steps:
        least = min(least, distances[square + step] + 1)
    return least


@inline
def _relax(space: Workspace, distances: OutInts, freed: int) -> None:
    """Update `distances` by a BFS from a square just freed. A distance can only decrease."""
    distances[freed] = _distance_if_free(space, distances, freed)
    space.queue[0] = freed
    head = 0
    tail = 1
    while head < tail:
        square = space.queue[head]
        head += 1
        for step in space.steps:
            successor = square + step
            if not space.is_blocked[successor] and distances[square] + 1 < distances[successor]:
                distances[successor] = distances[square] + 1
                space.queue[tail] = successor
                tail += 1


@inline
def _block_all_but_the_route(space: Workspace) -> None:
    for square in range(space.is_blocked.size):
        space.is_blocked[square] = True
        space.from_start[square] = _INFINITY
        space.from_target[square] = _INFINITY
    for move, square in enumerate(space.route):
        space.is_blocked[square] = False
        space.from_start[square] = move
        space.from_target[square] = space.route.size - 1 - move


@kernel
def place_walls(space: Workspace) -> None:
    """Block all but the route, then free each square in random order unless that makes a rival.

    A rival is another route of at most as many moves. It passes through the freed square, so its
    length is the sum of that square's distances to the ends.
    """
    _block_all_but_the_route(space)
    squares = space.squares
    par = space.route.size - 1
    for untried in range(squares.size, 0, -1):  # a Fisher-Yates shuffle
        pick = random_below(space.random_state, untried)
        squares[pick], squares[untried - 1] = squares[untried - 1], squares[pick]
        square = squares[untried - 1]
        if space.is_blocked[square]:
            moves_before = _distance_if_free(space, space.from_start, square)
            moves_after = _distance_if_free(space, space.from_target, square)
            if moves_before + moves_after > par:
                space.is_blocked[square] = False
                _relax(space, space.from_start, square)
                _relax(space, space.from_target, square)
