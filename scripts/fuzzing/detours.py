"""Close squares with long ways between them, which leave any window that is too small."""

import itertools
from random import Random

from fuzzing import cases
from fuzzing.checks import board_of
from fuzzing.engine_seams import SEAMS
from fuzzing.oracle import KNIGHT, leaps
from fuzzing.seams import shrunk


def draw(random):
    """A maze of walls, dense enough that most routes wind."""
    steps, density = random.choice(
        [
            (leaps(0, 1), 0.35),
            (leaps(0, 1), 0.38),
            (leaps(0, 1) + leaps(1, 1), 0.56),
            (KNIGHT, 0.72),
        ]
    )
    width, height = random.choices(range(20, 41), k=2)
    squares = list(itertools.product(range(width), range(height)))
    blocked = frozenset(square for square in squares if random.random() < density)
    starts = tuple(random.sample(sorted(set(squares) - blocked), 3))
    return cases.Case(width, height, steps, blocked, starts, (), 0, random.getrandbits(32))


def check(case):
    """The targets are those with the longest detours."""
    oracle = case.oracle()
    board = board_of(case)
    random = Random(case.salt)
    for start in case.starts:
        distances = oracle.distances([start])
        for target in most_roundabout(start, distances):
            moves = distances[target]
            with shrunk(random, SEAMS):
                yield f"distance({start}, {target})", board.distance(start, target), moves
                yield f"can_reach({start}, {target})", board.can_reach(start, target, moves), True


def most_roundabout(start, distances):
    def detour(square):
        return distances[square] / (1 + abs(square[0] - start[0]) + abs(square[1] - start[1]))

    return sorted(distances, key=detour)[-4:]
