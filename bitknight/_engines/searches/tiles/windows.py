"""Searching a window of a large board, so that a question costs what it explores."""

import math
from bisect import bisect_left

import numpy as np

from bitknight._engines.grids.grid import Grid
from bitknight._engines.grids.walls import fits
from bitknight._engines.searches.bounds import window_between, window_for
from bitknight._engines.searches.near_kernel import window_start
from bitknight._engines.searches.query import UNSETTLED, Attempt, Query, Walk
from bitknight._engines.searches.tiles import bidirectional
from bitknight._engines.searches.tiles.bfs import TiledBfs
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point, Window

SMALL_BOARD = 2**20  # squares; up to here, setting up a search of the whole board is negligible
_GROWTH = 4  # each window holds this many times the moves of the one before
_SPARE_MOVES = 32  # the first window holds 1.5 times `Query.least_moves`, plus this
_BOARD_PER_WINDOW = 16  # a window is worth cutting while the board is this many times larger


def search(grid: Grid, query: Query) -> Attempt:
    """Bidirectional BFS in ever larger windows. UNSETTLED once the next is not worth cutting."""
    if grid.width * grid.height <= SMALL_BOARD:
        return UNSETTLED
    least = query.least_moves
    moves = _SPARE_MOVES + 1 + least + least // 2
    tried = 0
    while is_worth_cutting(grid, window := _window(grid, query, moves)):
        if not fits(window.width, window.height):
            moves = _most_moves_that_fit(grid, query, range(max(least, tried + 1), moves))
        walk = _search_window(grid, query, moves)
        if walk is not UNSETTLED:
            return walk
        tried = moves
        moves *= _GROWTH
    return UNSETTLED


def is_worth_cutting(grid: Grid, window: Window) -> bool:
    area = grid.width * grid.height
    is_small = _BOARD_PER_WINDOW * window.width * window.height <= area
    return area > SMALL_BOARD and (is_small or not fits(grid.width, grid.height))


def count_near(grid: Grid, start: Point, max_depth: int, area: int) -> int:
    """A quick lower bound on the squares within `max_depth` moves: those in a window of `area`.

    The window is as near square as the board allows.
    """
    height = min(grid.height, max(math.isqrt(area), area // grid.width))
    width = min(grid.width, area // height)
    left = window_start(start[0], grid.width, width)
    low = window_start(start[1], grid.height, height)
    window = _byte_aligned(Window(left, low, width, height))
    bfs = TiledBfs(grid.crop(window), [window.local(start)], 1, stores_depths=False)
    while bfs.depth < max_depth and bfs.layer_size:
        bfs.run(min(max_depth, INFINITY))
    return bfs.visited_count()


def smallest_window(grid: Grid, query: Query) -> Window:
    return _window(grid, query, query.least_moves)


def _window(grid: Grid, query: Query, moves: int) -> Window:
    """A window that holds every walk of up to `moves` moves from the start to a target."""
    in_range = [to for to in query.targets if grid.least_moves(query.start, to) <= moves]
    if len(in_range) == 1:
        return _byte_aligned(window_between(grid, moves, query.start, in_range[0]))
    return _byte_aligned(window_for(grid, moves, [query.start], in_range))


def _byte_aligned(window: Window) -> Window:
    extra = window.file % 8
    return Window(window.file - extra, window.rank, window.width + extra, window.height)


def _most_moves_that_fit(grid: Grid, query: Query, choices: range) -> int:
    def is_too_large(moves: int) -> bool:
        window = _window(grid, query, moves)
        return not fits(window.width, window.height)

    fitting = bisect_left(choices[:INFINITY], True, key=is_too_large)
    if fitting == 0:
        raise LimitError(
            f"there is no route of up to {choices.start - 1:,} moves, and a search for a longer "
            f"one would pass the limit of {limits.FLOOD_SQUARES:,} squares, counted in whole "
            "8x8 tiles"
        )
    return choices[fitting - 1]


def _search_window(grid: Grid, query: Query, moves: int) -> Attempt:
    """Search the window for `moves` moves. UNSETTLED if a shorter walk might leave it.

    A shorter walk lies in the window for the best length so far, and it can leave this window only
    one move from a searched square. So none exists if this window holds both regions' overlap.
    """
    window = _window(grid, query, moves)
    part = grid.crop(window)
    targets = list(filter(part.contains, map(window.local, query.targets)))
    local_query = query._replace(start=window.local(query.start), targets=targets)
    walk, corners, is_forward_only = bidirectional.search(part, local_query)

    longest_that_matters = min(walk.moves if walk else INFINITY, query.max_moves)
    if longest_that_matters > moves:
        needed = _window(grid, query, longest_that_matters)
        if is_forward_only or len(targets) == len(query.targets):
            searched = [(file + window.file, rank + window.rank) for file, rank in corners()]
            needed = _overlap(needed, window_for(grid, 1, searched))
        if _overlap(needed, window) != needed:
            return UNSETTLED
    if walk is None:
        return None
    corner = np.array([window.file, window.rank], np.int64)
    return Walk(walk.moves, [Leg(leg.points + corner) for leg in walk.legs])


def _overlap(one: Window, other: Window) -> Window:
    file = max(one.file, other.file)
    rank = max(one.rank, other.rank)
    right = min(one.file + one.width, other.file + other.width)
    top = min(one.rank + one.height, other.rank + other.height)
    return Window(file, rank, right - file, top - rank)
