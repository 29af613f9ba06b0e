"""The thresholds and chunk sizes of the searches, with values that small boards cross."""

import functools
from random import Random

from bitknight._boards import board, reach
from bitknight._engines import exact_k, strategy
from bitknight._engines.grids import tiling, walls
from bitknight._engines.questions import lookups, ranges
from bitknight._engines.searches import closed_form, distances, far, near, queue
from bitknight._engines.searches.tiles import (
    bfs,
    bidirectional,
    corridors,
    distance_map,
    windows,
)
from bitknight._values import bool_squares
from bitknight._visits import visit
from fuzzing.seams import shrunk

SEAMS = {
    bfs: {"_WORK": [1, 40], "_FIRST_CAPACITY": [1, 30]},
    bidirectional: {"_FIRST_TURN": [1, 3]},
    board: {"_FEW_TARGETS": [0, 2]},
    closed_form: {"_LISTED_MOVES": [2, 5]},
    corridors: {"_NARROW_LAYERS": [0, 3], "_WORK": [1, 20]},
    distance_map: {"_WORK": [1, 3], "_MAX_DELTA": [1, 4]},
    distances: {"_WORK": [1, 3]},
    exact_k: {"_PROBE_NODES": [1, 8, 30]},
    far: {
        "_FIRST_RADIUS": [1, 1, 2],
        "_MOVES_PER_RADIUS": [1, 2],
        "_WORK": [1, 50],
        "_MAX_TRIES": [4, 8],
    },
    tiling: {"_WORK": [0, 3]},
    lookups: {"_WORK": [1, 20]},
    bool_squares: {"_WORK": [1, 3]},
    near: {"_SIDE": [1, 1, 4, 9, 14]},
    queue: {
        "_WORK": [1, 50],
        "_FIRST_CAPACITY": [1, 7],
        "_DIRECT_SLOTS": [0, 1],
        "_FIRST_TURN": [1, 4],
    },
    ranges: {"_WORK": [1, 7], "_UNCOUNTED_NODES": [1, 5]},
    reach: {"_TABLE_AREA": [0]},
    strategy: {
        "_SHORT_REACH": [0, 99, 99],
        "_FAR_MOVES": [1, 3],
        "_PROBE_NODES": [1, 1, 8],
        "_FIRST_TARGETS": [1, 2],
    },
    visit: {"_WORK": [1, 3]},
    walls: {
        "_PACKED_PER_ENTRY": [1, 1, 4],
        "_PACKED_PER_POINT": [0, 1],
        "_RECENT_PER_ROOT": [0, 1],
    },
    windows: {
        "SMALL_BOARD": [0, 0, 0],
        "_SPARE_MOVES": [0, 1, 1],
        "_GROWTH": [2, 2],
        "_BOARD_PER_WINDOW": [1.01, 1.01, 2],
    },
}


def with_small_seams(check):
    """Run most cases with those values, chosen by the case's salt so that a replay is the same."""

    @functools.wraps(check)
    def run(case):
        with shrunk(Random(case.salt), SEAMS if case.salt % 8 else {}):
            yield from check(case)

    return run
