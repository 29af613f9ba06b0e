"""Making mazes."""

from functools import partial
from random import Random

import bitknight as bk
from benchmarks.harness import RATIO_HEADINGS, SCRIPTS, child, race, versus
from fuzzing.mazes import faults, plain
from fuzzing.oracle import Oracle

HOPS = [sum(1 << 8 * rank + file for file, rank in moves) for moves in Oracle(8, 8).moves.values()]
NOT_A, NOT_AB = (int(f"{byte:02x}" * 8, 16) for byte in (0xFE, 0xFC))


def attacks(knights):
    one = knights << 1 & NOT_A | (knights & NOT_A) >> 1
    two = knights << 2 & NOT_AB | (knights & NOT_AB) >> 2
    return one << 16 | one >> 16 | two << 8 | two >> 8


def python_route(random, moves):
    route = []
    closed = 0
    while len(route) <= moves:
        options = HOPS[route[-1]] & ~closed if route else -1
        if not options:
            route = []
            closed = 0
            continue
        if route:
            closed |= HOPS[route[-1]] | 1 << route[-1]
        route.append(random.choice([at for at in range(64) if options >> at & 1]))
    return route


def python_maze(random, moves):
    """A square is freed if its distances to the two ends add up to more than `moves`."""
    route = python_route(random, moves)
    free = sum(1 << at for at in route)
    ends = 1 << route[0] | 1 << route[-1]
    walls = []
    for square in random.sample(sorted(set(range(64)) - set(route)), 63 - moves):
        seen = 1 << square
        total = 0
        while total <= moves and (left := ends & ~seen):
            total += left.bit_count()
            seen |= attacks(seen) & free
        if total > moves:
            free |= 1 << square
        else:
            walls.append(square)
    start, target, *walls = ((at % 8, at // 8) for at in (route[0], route[-1], *walls))
    return start, target, tuple(walls)


def python_mazes(count, moves):
    random = Random(1)
    made = set()
    while len(made) < count:
        made.add(python_maze(random, moves))
    return made


def mazes():
    yield RATIO_HEADINGS
    command = partial(child, "-m", "bitknight")
    ours, theirs = race(
        partial(command, "maze", "--moves", "12", "--count", "100"),
        partial(command, "solve", SCRIPTS.parent / "docs/examples/walled-garden.txt"),
        same=None,
    )
    yield versus("`bitknight maze`, 100 mazes of par 12", ours, "`bitknight solve`", theirs)

    make = partial(bk.make_mazes, 100, moves=12, seed=1)
    peer = partial(python_mazes, 100, 12)
    for maze in *map(plain, make()), *peer():
        assert all(found == right for _, found, right in faults(8, 12, *maze))
    ours, theirs = race(make, peer, same=None)
    yield versus("`make_mazes`, 100 of par 12", ours, "the same method in Python", theirs)
