"""Mazes with exactly one shortest route, and no wall to spare."""

import itertools
from random import Random

import numpy as np

from bitknight._boards.board import Board
from bitknight._kernels import mazes as kernels
from bitknight._kernels.bitboard.paths import MOST_SQUARES
from bitknight._text.diagram import Diagram
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, count_moves, show
from bitknight._values.piece import KNIGHT
from bitknight._values.public import public
from bitknight._values.square import Square

_BORDER = 2
_FIRST_STEPS = 1 << 8  # of a search that has no preferences, and so gives the most varied routes
_STEPS = 1 << 17  # in one kernel call


@public
def make_mazes(count: int, *, moves: int, size: int = 8, seed: int | None = None) -> list[Diagram]:
    """`count` different knight mazes, each with exactly one shortest route, of `moves` moves.

    Every wall is needed: freeing any one gives a second such route, or a shorter one. The same
    `seed`, from 0 up, gives the same mazes. If a search of a few seconds finds no new maze, it
    raises `LimitError`.

    >>> (maze,) = bk.make_mazes(1, moves=12, seed=1)
    >>> maze.board.distance(maze.start, maze.targets[0])
    12
    """
    count, moves = checks.integer(count, "count", 0), checks.integer(moves, "moves", 1)
    size = checks.integer(size, "size", 3)
    random = Random(None if seed is None else checks.integer(seed, "seed", 0))
    _check_limits(count, moves, size)
    site = _site(size, moves, random.getrandbits(64))
    stride, kind = size + 2 * _BORDER, f"of {count_moves(moves)} on {size}x{size}"
    inside = site.marks.reshape(stride, stride)[_BORDER:-_BORDER, _BORDER:-_BORDER]
    mazes: dict[tuple[int, int, bytes], Diagram] = {}
    wasted = 0
    while len(mazes) < count:
        if wasted > limits.MAZE_STEPS or not (steps := _find_route(site)):
            found = f"only {len(mazes):,} of {count:,} different mazes" if mazes else "no maze"
            advice = "fewer mazes" if mazes else "fewer moves"
            raise LimitError(
                f"the search found {found} {kind} within its limit; ask for {advice}, "
                "or for a larger size"
            )
        kernels.place_walls(site)
        blocked, first, last = inside != 0, int(site.route[0]), int(site.route[-1])
        key = first, last, np.packbits(blocked).tobytes()
        if key in mazes:
            wasted += steps + 4 * site.marks.size  # as long as placing the walls takes
            continue
        start, target = (Square(at % stride - _BORDER, at // stride - _BORDER) for at in key[:2])
        board = Board.from_array(blocked)
        mazes[key] = Diagram(board, start, board._listed([target]))
    return list(mazes.values())


def _check_limits(count: int, moves: int, size: int) -> None:
    if count > limits.MAZES:
        raise LimitError(f"count may be at most {limits.MAZES:,}, got {show(count)}")
    if size > limits.MAZE_SIDE:
        raise LimitError(f"a maze's size may be at most {limits.MAZE_SIDE}, got {show(size)}")
    most = (min(size * size, MOST_SQUARES) if size <= 8 else size * size) - 1
    if moves > most:
        raise ValueError(
            f"no shortest route on {size}x{size} has more than {most} moves, got {show(moves)}; "
            "ask for fewer moves, or for a larger size"
        )


def _site(size: int, moves: int, seed: int) -> kernels.Site:
    stride = size + 2 * _BORDER
    squares = np.arange(stride**2, dtype=np.int64).reshape(stride, stride)
    return kernels.Site(
        squares=squares[_BORDER:-_BORDER, _BORDER:-_BORDER].flatten(),
        hops=np.array([ranks * stride + files for files, ranks in KNIGHT.steps], np.int64),
        route=np.empty(moves + 1, np.int64),
        marks=np.empty(stride**2, np.int64),
        moves=np.empty((2, stride**2), np.int64),
        queue=np.empty(stride**2, np.int64),
        dice=np.array([seed], np.uint64),
    )


def _find_route(site: kernels.Site) -> int:
    """The steps that the search took, or 0. A long route must be packed, and so needs thrift."""
    spent, thrift, steps = 0, 0, _FIRST_STEPS
    thrifts = itertools.cycle((kernels.NOISE // 4, kernels.NOISE // 2, kernels.NOISE))
    while spent < limits.MAZE_STEPS:
        if taken := kernels.find_route(site, thrift, steps):
            return spent + taken
        spent, thrift, steps = spent + steps, next(thrifts), _STEPS
    return 0
