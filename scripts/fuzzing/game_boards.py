"""Boards as games use them: several starts and targets, ranges, edits and huge boards."""

import itertools
import pickle
from dataclasses import replace
from random import Random

import bitknight as bk
from fuzzing import cases
from fuzzing.checks import board_of, marked, points, questions, route_facts
from fuzzing.engine_seams import with_small_seams


def draw(random):
    if random.random() < 0.15:
        return cases.draw(random, 8, 8, ends=(1, 2, 5))
    size = random.choices([1, 2, 3, 5, 8, 9, 13, 17], k=2)
    return cases.with_any_via(
        random, cases.draw(random, *size, cases.any_steps(random), ends=(1, 2, 5))
    )


def in_order(squares):
    return sorted(squares, key=lambda square: square[::-1])


@with_small_seams
def check(case):
    oracle = case.oracle()
    board = board_of(case)
    start = case.starts[0]
    random = Random(case.salt)
    yield from several_starts(case, oracle, board)
    yield from one_start("Board", case, oracle, board, lambda square: square)

    flipped = set(random.sample(oracle.squares, min(len(oracle.squares), random.randrange(5))))
    for edits in flipped, case.blocked:
        changed = board.changed(block=edits - case.blocked, free=edits & case.blocked)
        after = replace(case, blocked=case.blocked ^ edits)
        yield "changed", changed, board_of(after)
        yield "changed, as an array", marked(changed.to_array()), after.blocked
        yield "changed, pickled", pickle.loads(pickle.dumps(changed)), changed
        found = changed.distance(start, case.targets[0])
        yield (
            "changed, then distance",
            found,
            after.oracle().distances([start]).get(case.targets[0]),
        )

    # The same board, walled in on a huge one.
    thick = max(2, *(abs(part) for step in case.steps for part in step))
    if thick <= 4:
        left, low = (random.choice([0, random.randrange(9), 10**17]) for _ in "xy")
        ring = itertools.product(
            range(-thick, case.width + thick), range(-thick, case.height + thick)
        )
        walls = [(left + x, low + y) for x, y in set(ring) - oracle.free]
        huge = bk.Board(10**18, blocked=[w for w in walls if min(w) >= 0], piece=board.piece)
        yield from one_start(
            "walled-in Board", case, oracle, huge, lambda s: (left + s[0], low + s[1])
        )
        outside = left + case.width + thick + 1, low
        yield (
            "distance into the walls",
            huge.distance(outside, (left + start[0], low + start[1])),
            None,
        )


def several_starts(case, oracle, board):
    reach = board.flood(*case.starts)
    frontier = oracle.frontier(case.starts, case.k)
    distances = oracle.distances(case.starts)
    yield "Reach.starts", points(reach.starts), list(dict.fromkeys(case.starts))
    yield "Reach.distances", reach.distances.tolist(), oracle.table(distances, -1)
    yield "Reach.frontier", marked(reach.frontier(case.k)), frontier

    def facts(route):
        found = route_facts(route, oracle)
        return found and (found[0] in case.starts, *found[1:])

    def ask(method, *rest):
        return getattr(reach, method)(*rest)

    for target in case.targets:
        truth = case.k, distances.get(target), target in frontier
        yield from questions("Reach of several starts", ask, True, target, *truth, facts)


def one_start(name, case, oracle, board, place):
    """`place` says where a square of the case lies on `board`."""
    start = place(case.starts[0])
    home = {place(square): square for square in oracle.squares}
    distances = oracle.distances(case.starts[:1])
    frontier = oracle.frontier(case.starts[:1], case.k)
    within = [square for square in distances if distances[square] <= case.k]
    for method, squares in ("within", within), ("frontier", frontier):
        found = points(getattr(board, method)(start, case.k))
        yield f"{name}.{method}", found, list(map(place, in_order(squares)))
    target = case.targets[0]
    yield f"{name}.distance", board.distance(start, place(target)), distances.get(target)
    yield f"{name}.can_reach", board.can_reach(start, place(target), case.k), target in frontier
    route = board.nearest(start, list(map(place, case.targets)))
    fewest = min((distances[t] for t in case.targets if t in distances), default=None)
    yield f"{name}.nearest", route and route.move_count, fewest
    if route:
        walk = list(map(home.get, points(route)))
        is_sound = walk[0] == case.starts[0] and walk[-1] in case.targets and oracle.is_walk(walk)
        yield f"{name}.nearest's route {walk} is sound", is_sound, True
