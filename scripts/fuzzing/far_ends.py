"""The knight between far ends, with "far" forced low enough for a naive search to check."""

import itertools
from dataclasses import replace
from random import Random
from unittest import mock

from bitknight._engines import strategy
from bitknight._engines.grids import walls
from bitknight._engines.searches import near
from fuzzing import cases
from fuzzing.checks import board_of, questions, route_facts
from fuzzing.engine_seams import SEAMS
from fuzzing.oracle import KNIGHT
from fuzzing.seams import shrunk


def draw(random):
    """Walls round both ends, and a few anywhere."""
    size = random.sample([random.randint(20, 70), random.choice([3, 4, 6, 12, 40])], 2)
    squares = list(itertools.product(*map(range, size)))
    ends = random.sample(squares, 2)
    radius = random.randint(1, 5)
    density = random.choice([0.1, 0.4, 0.7, 0.9])
    blocked = set(random.sample(squares, random.choice([1, 3, 10])))
    for file, rank in squares:
        is_near = any(max(abs(file - x), abs(rank - y)) <= radius for x, y in ends)
        if is_near and random.random() < density:
            blocked.add((file, rank))
    blocked -= {ends[1]} if random.random() < 0.2 else set(ends)
    case = cases.Case(*size, KNIGHT, frozenset(blocked), (ends[0],), (ends[1],), 0, 0)
    distance = case.oracle().distances(ends[:1]).get(ends[1], 9)
    k = max(0, distance + random.choice([-2, -1, 0, 0, 1, 2, 4, 8]))
    return replace(case, k=k, salt=random.getrandbits(32))


def check(case):
    oracle = case.oracle()
    (start,), (target,) = case.starts, case.targets
    with (
        shrunk(Random(case.salt), SEAMS),
        mock.patch.object(near, "_SIDE", 1),
        mock.patch.object(walls, "_PACKED_PER_ENTRY", 1),
        mock.patch.multiple(strategy, _FAR_MOVES=1, _PROBE_NODES=1, _WALLS_PER_MOVE=10**6),
    ):
        board = board_of(case)
        yield from questions(
            "Board with far ends",
            lambda method, *rest: getattr(board, method)(start, *rest),
            start,
            target,
            case.k,
            oracle.distances([start]).get(target),
            target in oracle.frontier([start], case.k),
            lambda route: route_facts(route, oracle),
        )
