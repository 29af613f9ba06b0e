"""Boards as games use them, a fifth blocked."""

import itertools
from random import Random

import numpy as np

import bitknight as bk
from benchmarks.boards import library_peers, map_of, queue_search, scattered
from benchmarks.harness import RATIO_HEADINGS, extra_memory, per_call, race, versus
from benchmarks.objects import bfs_layers
from fuzzing.oracle import KNIGHT

CENTRE = 500, 500


def ranges(blocked):
    """The huge board has the walls of the other, round its centre."""
    for label, size, shift in ("1000x1000", 1000, 0), ("sides of 10^9", 10**9, 10**9 // 2):
        walls = set(map(tuple, (np.argwhere(blocked)[:, ::-1] + shift).tolist()))
        starts = (shift + np.random.default_rng(1).integers(10, 990, (300, 2))).tolist()
        board = bk.Board(size, blocked=walls)

        def on_sets(start, size=size, walls=walls):
            return set().union(*itertools.islice(bfs_layers(size, walls, KNIGHT, start), 4))

        yield per_call(
            f"`within(start, 3)`, {label}",
            lambda start, board=board: board.within(start, 3),
            "a search on sets, unsorted",
            on_sets,
            [(tuple(start),) for start in starts],
            same=lambda ours, theirs: set(map(tuple, ours)) == theirs,
        )


def nearest(blocked):
    board = bk.Board.from_array(blocked)
    random = Random(1)
    squares = [(random.randrange(1000), random.randrange(1000)) for _ in range(5000)]
    far = [s for s in squares if max(abs(s[0] - 500), abs(s[1] - 500)) > 480]
    for label, targets in ("anywhere", squares[:50]), ("at the edge", far[:50]):
        yield per_call(
            f"`nearest` of 50 targets {label}, 1000x1000",
            lambda targets: board.nearest(CENTRE, targets).move_count,
            "one `flood`",
            lambda targets: min(filter(None, map(board.flood(CENTRE).distance, targets))),
            [(targets,)],
        )


def changed():
    blocked = scattered(4000, 0.2)
    board = bk.Board.from_array(blocked)
    squares = [(2001 + i, 1995 + i) for i in range(10)]

    def again():
        blocked[tuple(np.array(squares).T[::-1])] = True
        return bk.Board.from_array(blocked).distance((2000, 2000), (2003, 2001))

    times = race(lambda: board.changed(block=squares).distance((2000, 2000), (2003, 2001)), again)
    return versus(
        "`changed`, then a near question, 4000x4000", times[0], "`from_array` again", times[1]
    )


def horse(blocked):
    work = "The horse's map, 1000x1000"
    ours = map_of(blocked, CENTRE, "horse")
    times = race(ours, queue_search(blocked, CENTRE, "horse"))
    yield versus(work, times[0], "C queue", times[1])
    times = race(ours, library_peers(blocked, CENTRE)["tcod `dijkstra2d`"], same=None)
    yield versus(work, times[0], "tcod `dijkstra2d`, for the knight", times[1])

    random = np.random.default_rng(1)
    boards = [
        (bk.Board.from_array(random.random((10, 9)) < 0.2, piece=bk.HORSE),) for _ in range(200)
    ]
    for name, ask in (
        ("can_reach", lambda b, k: b.can_reach("b1", "e6", k)),
        ("frontier", lambda b, k: b.frontier("b1", k)),
    ):
        yield per_call(
            f"The horse's `{name}` on 9x10, K = 10^18",
            lambda board, ask=ask: ask(board, 10**18),
            "K = 1000",
            lambda board, ask=ask: ask(board, 1000),
            boards,
        )


def game_boards():
    blocked = scattered(1000, 0.2)
    yield from (RATIO_HEADINGS, *ranges(blocked), *nearest(blocked), changed())
    yield from horse(blocked)


def memory():
    setup = (
        "from benchmarks.game_boards import scattered\n"
        "bk.Board(99, piece=bk.KING).flood(0)\n"
        "bk.Board(9, piece=bk.HORSE).flood(0).distances; leaper = bk.Piece.leaper\n"
        "long = bk.Board(2000, piece=leaper(500, 1001) | leaper(37, 211) | bk.KNIGHT)\n"
        "horse = bk.Board.from_array(scattered(1000, 0.2), piece=bk.HORSE)"
    )
    for label, work, side in (
        ("A flood of 2000x2000 by leaps of (500,1001), (37,211) and (1,2)", "long.flood(0)", 2000),
        ("The horse's map, 1000x1000", "horse.flood((500, 500)).distances", 1000),
    ):
        yield label, f"{extra_memory(setup, work) / side**2:.2f} bytes a square"
