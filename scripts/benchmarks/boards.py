"""Large boards."""

import functools
from random import Random

import numpy as np
import tcod
from scipy import sparse

import bitknight as bk
from benchmarks.harness import (
    RATIO_HEADINGS,
    c,
    duration,
    extra_memory,
    for_each_width,
    race,
    versus,
)
from fuzzing.cases import corridor

PAD = 3
LEAPS = (np.abs(np.outer(range(-2, 3), range(-2, 3))) == 2).astype(int)


def scattered(size, density):
    blocked = np.random.default_rng(size).random((size, size), np.float32) < density
    blocked[size // 2, size // 2] = blocked[-1, -1] = False
    return blocked


def serpentine(size, lane):
    """One corridor, `lane` squares wide, between walls too thick to jump."""
    blocked = np.zeros((size, size), bool)
    for turn, rank in enumerate(range(size // 2 % (lane + 2) + lane, size, lane + 2)):
        blocked[rank : rank + 2, slice(lane, None) if turn % 2 else slice(-lane)] = True
    return blocked


def zigzag(size):
    """A corridor one square wide, on which every move is forced, in a regular pattern."""
    blocked = np.ones((size, size), bool)
    last = (size - 8) // 4 * 4
    for turn, rank in enumerate(range(0, size - 8, 4)):
        blocked[rank, 4 : last + 1 : 4] = blocked[rank + 1, 6:last:4] = False
        blocked[rank + 2, 3 if turn % 2 else last + 1] = False
    return blocked


def winding(size):
    """A corridor one square wide that winds at random, and a start halfway along it."""
    path = corridor(Random(1), size, size, bk.KNIGHT.steps)
    blocked = np.ones((size, size), bool)
    blocked[tuple(np.array(path).T[::-1])] = False
    return blocked, path[len(path) // 2]


def queue_search(blocked, start, piece="knight", target=None):
    """The C peer, with its padded grid and its scratch space made beforehand."""
    grid = np.pad(~blocked, PAD).view(np.uint8)
    scratch = np.empty_like(grid), np.empty(grid.size, np.int32)
    kept = np.empty(grid.shape, np.int32)
    width = grid.shape[1]
    ends = [(end[1] + PAD) * width + end[0] + PAD if end else -1 for end in (start, target)]

    def run():
        moves = kept if target else np.empty_like(kept)  # like ours, a map is a new array
        found = c(f"bfs_{piece}", grid.size, width, grid, *scratch, moves, *ends)
        return found if target else moves[PAD:-PAD, PAD:-PAD]

    return run


def map_of(blocked, start, piece="knight"):
    board = bk.Board.from_array(blocked, piece=getattr(bk, piece.upper()))
    return lambda: board.flood(start).distances


def library_peers(blocked, start):
    size = len(blocked)

    def with_tcod():
        moves = tcod.path.maxarray(blocked.shape)
        moves[start[::-1]] = 0
        return tcod.path.dijkstra2d(moves, cost, edge_map=LEAPS, out=moves)

    cost = (~blocked).astype(np.int8)
    nodes = np.pad(
        np.where(blocked, -1, np.arange(size**2).reshape(size, size)), 2, constant_values=-1
    )
    pairs = np.hstack([[nodes.ravel(), np.roll(nodes, s, (1, 0)).ravel()] for s in bk.KNIGHT.steps])
    pairs = pairs[:, (pairs >= 0).all(axis=0)].astype(np.int32)
    graph = sparse.csr_array((np.ones(pairs.shape[1]), tuple(pairs)), shape=(size**2, size**2))
    source = start[1] * size + start[0]
    return {
        "tcod `dijkstra2d`": with_tcod,
        "scipy `csgraph`, graph ready": lambda: sparse.csgraph.dijkstra(graph, indices=source),
    }


def same_map(ours, theirs):
    return np.array_equal(ours.ravel(), np.where(theirs < 2**31 - 1, theirs, -1).ravel())


@for_each_width
def large_boards():
    yield RATIO_HEADINGS
    centre = 500, 500
    maps = [
        ("1000x1000, 20% blocked", scattered(1000, 0.2), centre, "knight"),
        ("4000x4000, 20% blocked", scattered(4000, 0.2), (2000, 2000), "knight"),
        *((f"{d:.0%} blocked", scattered(1000, d), centre, "knight") for d in (0, 0.5, 0.7)),
        *((f"{p}, 20% blocked", scattered(1000, 0.2), centre, p) for p in ("camel", "king")),
        *((f"one corridor, {n} wide", serpentine(1000, n), centre, "knight") for n in (8, 4)),
        ("one corridor, 1 wide, winding", *winding(1000), "knight"),
        ("one corridor, 1 wide, regular", zigzag(1000), centre, "knight"),
    ]
    for label, *problem in maps:
        ours, theirs = race(map_of(*problem), queue_search(*problem))
        yield versus(f"Map, {label}", ours, "C queue", theirs)
    label, blocked, start, _ = maps[0]
    for name, peer in library_peers(blocked, start).items():
        ours, theirs = race(map_of(blocked, start), peer, same=same_map)
        yield versus(f"Map, {label}", ours, name, theirs)

    _, blocked, start, _ = maps[1]
    board = bk.Board.from_array(blocked)
    corner = 3999, 3999
    run = functools.partial(board.distance, start, corner)
    ours, theirs = race(run, queue_search(blocked, start, target=corner))
    yield versus("`distance` to a far corner, 4000x4000", ours, "C queue, from one end", theirs)


def scaling():
    def square(size):
        return f"Map, {size}x{size}, 20% blocked", map_of(scattered(size, 0.2), (size // 2,) * 2)

    def strip(size):
        return f"Map, 2x{size}, open", map_of(np.zeros((size, 2), bool), (1, size // 2))

    def near(size):
        ask = functools.partial(bk.Board(size, blocked=["a1"]).distance, (500, 500), (501, 500))
        return f"`distance` to a square 3 moves away, {size}x{size}", ask

    yield "Work", "Time", "Against the row above"
    for make, *sizes in (
        (square, 316, 1000, 3162, 10**4),
        (strip, 10**6, 10**7),
        (near, 1000, 30000),
    ):
        labels, runs = zip(*map(make, sizes), strict=True)
        # Each runs twice in a row, so that a large one does not slow a small one.
        times = race(*(run for run in runs for _ in range(2)), seconds=10, same=None)[1::2]
        for label, time, before in zip(labels, times, [None, *times], strict=False):
            yield label, duration(time), f"{time / before:.1f}x" if before else ""


def memory():
    setup = (
        "from benchmarks.boards import scattered\nblocked = scattered(4000, 0.2)\n"
        "board = bk.Board(99, blocked='a2'); board.flood(0).distances\n"
        "board.distance(0, 1), board.distance(0, 9800)"
    )
    for label, call in (
        ("`distance` to a far corner", "distance((2000, 2000), (3999, 3999))"),
        ("The map", "flood((2000, 2000)).distances"),
    ):
        used = extra_memory(setup, f"bk.Board.from_array(blocked).{call}")
        yield f"{label}, 4000x4000, the board included", f"{used / 4000**2:.2f} bytes a square"
