"""Which search is tried when: `shortest_walk` for one question, and `flood` for many."""

import itertools
from functools import partial

import numpy as np

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.grids.walls import fits
from bitknight._engines.questions.flood import Flood
from bitknight._engines.searches import bitboard, bounds, closed_form, far, near, queue
from bitknight._engines.searches.distances import DistanceMap
from bitknight._engines.searches.query import UNSETTLED, Attempt, Query, Walk, parity_count
from bitknight._engines.searches.tiles import bfs as tiled_bfs, bidirectional, windows
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point, Window

_SHORT_REACH = 4  # a piece with longer steps gets few moves out of the near search's window
_FAR_MOVES = 256  # the ends are far apart if `Query.least_moves` is more than this
_WALLS_PER_MOVE = 1  # past this many walls for each move, a window is cheaper than `far`
_PROBE_NODES = 1024
_SEALED_NODES = 2**16, 2**23  # the bounds on the nodes of `_sealed_or_refused`
_FIRST_TARGETS = 64


def shortest_walk(
    grid: Grid,
    starts: Points,
    targets: Points,
    k: int | None = None,
    trace: bool = False,
    flood: Flood | None = None,
) -> Walk | None:
    """A shortest walk to the nearest target, or None if there is none. `trace` asks for its legs.

    With `k`, it returns a walk with the parity of k and at most k moves, if one exists. If none
    does, it may return another walk, so the caller must check. `k` is at most INFINITY + 1.

    Several starts are allowed only for the knight on 8x8, or with a `flood` from them.
    """
    # 1. The knight on 8x8: the board is one word.
    if grid.is_bitboard:
        return bitboard.search(grid.free_word, starts, targets, k, trace)

    # 2. A flood already has the distance map.
    if flood:
        parities = parity_count(grid, starts, k)
        return flood.distances(parities).walk_to(starts, targets, (k or 0) % parities, trace)

    # 3. The knight with no walls: a formula.
    start = starts[0]
    if grid.is_open and closed_form.applies(grid):
        return closed_form.search(grid, start, targets, trace)

    # 4. Near ends: BFS in a window round the start, with one word a rank.
    if start in targets and (k is None or k % 2 == 0):
        return Walk(0, [Leg([start])])
    walk = near.search(grid, start, targets, k, trace)
    if walk is not UNSETTLED:
        return walk

    # 5. Arithmetic rules out targets that are blocked, out of range, of the wrong parity (for a
    # knight, the wrong colour), or no sum of the piece's steps.
    query = bounds.query_for(grid, start, targets, k, trace)
    if query is None:
        return None

    # 6. Searches for large boards and unusual pieces. Each is UNSETTLED if it does not apply. The
    # last two raise LimitError if the question is too large for any search.
    for search in _probe, _far_ends, _queue_if_no_window_fits, _windows:
        walk = search(grid, query)
        if walk is not UNSETTLED:
            return walk

    # 7. Bidirectional BFS on the tiles of the whole board.
    return bidirectional.search(grid, query).walk


def _probe(grid: Grid, query: Query) -> Attempt:
    """A short queue BFS. It finds a boxed-in end, or a near target of a piece with long steps."""
    is_small = grid.width * grid.height <= windows.SMALL_BOARD
    is_far = not is_small and query.least_moves > _FAR_MOVES
    if is_far or grid.geometry.reach > _SHORT_REACH:
        return queue.search(grid, query, _PROBE_NODES)
    return UNSETTLED


def _far_ends(grid: Grid, query: Query) -> Attempt:
    """Run `far` for the knight, if the walls are few or if no window fits."""
    if not grid.is_knight or grid.walls.are_many or query.least_moves <= _FAR_MOVES:
        return UNSETTLED
    window = windows.smallest_window(grid, query)
    if grid.wall_count > _WALLS_PER_MOVE * query.least_moves and fits(window.width, window.height):
        return UNSETTLED
    return far.search(grid, query)


def _queue_if_no_window_fits(grid: Grid, query: Query) -> Attempt:
    """The queue BFS, for what no window of tiles can hold: an unusual piece, or far ends."""
    if not tiled_bfs.can_tile(grid):
        closest = [min(query.targets, key=partial(grid.least_moves, query.start))]
        window = bounds.window_for(grid, query.least_moves, [query.start], closest)
        files, ranks = grid.geometry.pace
        if window.width // files * (window.height // ranks) <= limits.GRAPH_SQUARES:
            return queue.search(grid, query)
        return _sealed_or_refused(grid, query, _too_far_apart(window, can_tile=False))
    if fits(grid.width, grid.height):
        return UNSETTLED
    window = windows.smallest_window(grid, query)
    if fits(window.width, window.height):
        return UNSETTLED
    return _sealed_or_refused(grid, query, _too_far_apart(window, can_tile=True))


def _windows(grid: Grid, query: Query) -> Attempt:
    try:
        return windows.search(grid, query)
    except LimitError as refusal:
        return _sealed_or_refused(grid, query, refusal)


def _sealed_or_refused(grid: Grid, query: Query, refusal: LimitError) -> Walk | None:
    """The last resort: a bounded queue BFS, which finds a sealed end. Else raise `refusal`."""
    # 4 * W * W nodes are enough: W walls seal off about W * W / 2 squares, each has two parities,
    # and the BFS from the targets gets a quarter of the nodes.
    least_nodes, most_nodes = _SEALED_NODES
    budget = min(limits.GRAPH_SQUARES, limits.GRAPH_STEPS // len(grid.steps))
    nodes = min(max(4 * grid.wall_count**2, least_nodes), most_nodes, budget // 2)
    walk = queue.search(grid, query, nodes)
    if walk is UNSETTLED:
        raise refusal
    return walk


def _too_far_apart(window: Window, can_tile: bool) -> LimitError:
    limit = limits.FLOOD_SQUARES if can_tile else limits.GRAPH_SQUARES
    return LimitError(
        f"the ends are too far apart: the rectangle that holds a search between them is at least "
        f"{window.width}x{window.height} squares, past the limit of {limit:,}, counted in whole "
        f"{'8x8 tiles' if can_tile else 'steps'}. Further than that, only a knight's route is "
        "found, and only if the walls are round its ends or out of its way"
    )


def nearest_walk(grid: Grid, start: Point, targets: Points) -> Walk | None:
    """`shortest_walk`, traced, for any number of targets."""
    try:
        return _nearest_together(grid, start, targets)
    except LimitError:
        if len(targets) == 1:
            raise
    return _nearest_one_by_one(grid, start, targets)


def _nearest_one_by_one(grid: Grid, start: Point, targets: Points) -> Walk | None:
    """Search for each target alone, as a sealed one and a far one need different searches."""
    best = None
    for least, target in sorted({(grid.least_moves(start, to), to) for to in targets}):
        if best and best.moves <= least:
            break
        walk = shortest_walk(grid, [start], [target], trace=True)
        if walk and (best is None or walk.moves < best.moves):
            best = walk
    return best


def _nearest_together(grid: Grid, start: Point, targets: Points) -> Walk | None:
    """Search for many targets at once, beginning with those whose lower bounds are least."""
    if len(targets) <= _FIRST_TARGETS:
        return shortest_walk(grid, [start], targets, trace=True) if targets else None
    points = np.fromiter(itertools.chain.from_iterable(targets), np.int64).reshape(-1, 2)
    least = bounds.least_moves_to_each(grid, start, points)
    count = _FIRST_TARGETS
    while True:
        order = np.argpartition(least, min(count, len(least) - 1))
        closest = [targets[index] for index in order[:count].tolist()]
        walk = shortest_walk(grid, [start], closest, trace=True)
        if count >= len(targets) or (walk and walk.moves <= least[order[count]]):
            return walk
        # Only a target whose bound is less than that walk's length can be nearer.
        count = int(np.count_nonzero(least < walk.moves)) if walk else 8 * count


def flood(grid: Grid, starts: Points, max_depth: int = INFINITY) -> Flood | None:
    """A search for many questions about these starts, none past `max_depth` moves.

    It is None where `shortest_walk` is as fast without one: one word, or the closed form.
    """
    if grid.is_bitboard or (max_depth < INFINITY and closed_form.applies(grid)):
        return None
    return Flood(grid, starts, partial(_distance_map, grid, starts, max_depth))


def _distance_map(grid: Grid, starts: Points, max_depth: int, parities: int) -> DistanceMap:
    area = grid.width * grid.height
    if max_depth < INFINITY:
        window = bounds.window_for(grid, max_depth, starts)
        is_near = window.width * window.height <= limits.GRAPH_SQUARES
        is_near &= windows.is_worth_cutting(grid, window)
        if is_near or not (tiled_bfs.can_tile(grid) and fits(grid.width, grid.height)):
            return queue.Bfs(grid, starts, parities).run(max_depth)
    if tiled_bfs.can_tile(grid):
        return tiled_bfs.flood(grid, starts, parities, max_depth)
    if area > limits.GRAPH_SQUARES:
        raise LimitError(
            f"a flood for this piece is limited to {limits.GRAPH_SQUARES:,} squares, and the "
            f"board is {grid.width}x{grid.height}; ask for a distance or a path instead"
        )
    return queue.Bfs(grid, starts, parities).reserve().run(max_depth)
