"""`make_mazes`. The folder's docstring has the method."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import SupportsIndex

import numpy as np

from bitknight._boards.board import Board
from bitknight._diagrams.diagram import Diagram
from bitknight._engines.searches.bitboard_kernel import MOST_SQUARES
from bitknight._mazes import mazes_kernel
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, count_moves, show
from bitknight._values.piece import KNIGHT
from bitknight._values.public import public
from bitknight._values.square import Square

_BORDER = 2
# A try is one iteration of `find_route`: it extends the walk by a square, or backtracks.
_FIRST_TRIES = 1 << 8  # the budget of the first, unbiased search, whose routes vary most
_TRIES_PER_CALL = 1 << 17
_TRIES_PER_WALL = 4  # the cost of `place_walls` for each square, in tries


@public
def make_mazes(
    count: SupportsIndex,
    *,
    moves: SupportsIndex,
    size: SupportsIndex = 8,
    seed: SupportsIndex | None = None,
) -> list[Diagram]:
    """`count` different knight mazes, each with exactly one shortest route, of `moves` moves.

    Every wall is needed: freeing any one gives a second such route, or a shorter one. The same
    `seed`, from 0 up, gives the same mazes. If a search of a few seconds finds no new maze, it
    raises `LimitError`.

    >>> (maze,) = bk.make_mazes(1, moves=12, seed=1)
    >>> maze.board.distance(maze.start, maze.targets[0])
    12
    """
    count = checks.integer(count, "count", 0)
    moves = checks.integer(moves, "moves", 1)
    size = checks.integer(size, "size", 3)
    random = Random(None if seed is None else checks.integer(seed, "seed", 0))
    _check_limits(count, moves, size)

    mazes = list(itertools.islice(_different_mazes(size, moves, random.getrandbits(64)), count))
    if len(mazes) < count:
        found = f"only {len(mazes):,} of {count:,} different mazes" if mazes else "no maze"
        advice = "fewer mazes" if mazes else "fewer moves"
        raise LimitError(
            f"the search found {found} of {count_moves(moves)} on {size}x{size} within its limit; "
            f"ask for {advice}, or for a larger size"
        )
    return mazes


def _check_limits(count: int, moves: int, size: int) -> None:
    if count > limits.MAZES:
        raise LimitError(f"count may be at most {limits.MAZES:,}, got {show(count)}")
    if size > limits.MAZE_SIDE:
        raise LimitError(f"a maze's size may be at most {limits.MAZE_SIDE}, got {show(size)}")
    max_squares = min(size * size, MOST_SQUARES) if size <= 8 else size * size
    limit = max_squares - 1
    if moves > limit:
        raise ValueError(
            f"no shortest route on {size}x{size} has more than {limit} moves, got {show(moves)}; "
            "ask for fewer moves, or for a larger size"
        )


def _different_mazes(size: int, moves: int, seed: int) -> Iterator[Diagram]:
    """Yield distinct mazes, until no route is found or duplicates have used up the budget."""
    stride = size + 2 * _BORDER
    space = _workspace(stride, moves, seed)
    is_blocked = space.is_blocked.reshape(stride, stride)[_BORDER:-_BORDER, _BORDER:-_BORDER]
    made: set[tuple[int, int, bytes]] = set()
    wasted = 0
    while wasted <= limits.MAZE_STEPS and (tries := _find_route(space)):
        mazes_kernel.place_walls(space)
        blocked = is_blocked != 0
        ends = int(space.route[0]), int(space.route[-1])
        key = *ends, np.packbits(blocked).tobytes()
        if key in made:
            wasted += tries + _TRIES_PER_WALL * stride**2
            continue
        made.add(key)
        start, target = (Square(end % stride - _BORDER, end // stride - _BORDER) for end in ends)
        board = Board.from_array(blocked)
        yield Diagram(board, start, board._listed([target]))


def _workspace(stride: int, moves: int, seed: int) -> mazes_kernel.Workspace:
    squares = np.arange(stride**2, dtype=np.int64).reshape(stride, stride)
    return mazes_kernel.Workspace(
        squares=squares[_BORDER:-_BORDER, _BORDER:-_BORDER].flatten(),
        steps=np.array([ranks * stride + files for files, ranks in KNIGHT.steps], np.int64),
        route=np.empty(moves + 1, np.int64),
        random_state=np.array([seed], np.uint64),
        adjacent=np.empty(stride**2, np.int64),
        is_blocked=np.empty(stride**2, np.int64),
        from_start=np.empty(stride**2, np.int64),
        from_target=np.empty(stride**2, np.int64),
        queue=np.empty(stride**2, np.int64),
    )


def _find_route(space: mazes_kernel.Workspace) -> int:
    """Fill `space.route`. Returns the number of tries, or 0 if no route was found.

    A long route must be packed tightly, so later attempts prefer squares of low degree.
    """
    if tries := mazes_kernel.find_route(space, 0, _FIRST_TRIES):
        return tries
    degree_weights = itertools.cycle(
        (mazes_kernel.NOISE // 4, mazes_kernel.NOISE // 2, mazes_kernel.NOISE)
    )
    for spent in range(_FIRST_TRIES, limits.MAZE_STEPS, _TRIES_PER_CALL):
        if tries := mazes_kernel.find_route(space, next(degree_weights), _TRIES_PER_CALL):
            return spent + tries
    return 0
