"""Landing costs, counts, visits and tours, with their chunk sizes and thresholds shrunk."""

import itertools
from collections import Counter
from random import Random

import numpy as np

import bitknight as bk
from bitknight._costs import costs as cost_solver
from bitknight._counts import sums, walks
from bitknight._tours import blocks, search
from fuzzing import cases, checks
from fuzzing.checks import board_of, points
from fuzzing.oracle import KNIGHT, Oracle
from fuzzing.seams import shrunk

COST_SEAMS = {cost_solver: {"_STEPS_PER_CALL": [1, 30], "_EXTRA_ENTRIES": [0, 1]}}
COUNT_SEAMS = {
    sums: {"_WORK": [60, 500], "_STEPS_PER_REDUCTION": [7, 20]},
    walks: {"_PRODUCTS_PER_CALL": [1, 1000], "_NODES_PER_CALL": [1, 5]},
}
TOUR_SEAMS = {
    blocks: {"_SQUARES_PER_CALL": [1, 7, 150]},
    search: {
        "_SLICE_NODES": [1, 5],
        "_MAX_SORTED_NODES": [0],
        "_STEPS_PER_CALL": [100, 1000],
        "_FIRST_ALLOWANCE": [1],
        "_RESTART_COST": [0],
        "_STALLS_PER_END": [1, 2],
        "_MAX_STALLS": [3],
    },
}
COST_RANGES = [[0], [0, 0, 1], range(1, 10), range(200), range(10**5), [0, 1, 2**31 - 1]]


def draw_costs(random):
    size = random.choices([1, 2, 3, 5, 8, 9, 13, 17], k=2)
    block_of_80 = tuple((x, y) for x in range(-4, 5) for y in range(-4, 5) if x or y)
    steps = block_of_80 if random.random() < 0.04 else cases.any_steps(random)
    return cases.with_any_via(random, cases.draw(random, *size, steps, ends=(1, 2, 5)))


def _as_given(random, table, blocked):
    """The costs in one of the forms that callers have, perhaps with rubbish on the walls."""
    greatest = max(map(max, table))
    dtypes = [
        t for t in ("i1", "u1", "i2", ">u2", "i4", ">i8", "u8") if greatest <= np.iinfo(t).max
    ]
    dtype = np.dtype(random.choice([*dtypes, "f8", "O"]))
    array = np.array(table, dtype, order=random.choice("CF"))
    rubbish = {"i": [-1], "u": [0], "f": [np.inf, np.nan, -0.5], "O": [None, "x", 2**80]}
    for file, rank in blocked if random.random() < 0.5 else ():
        array[rank, file] = random.choice(rubbish[dtype.kind])
    return random.choice([array, array, list(array), array.tolist()])


def _straightest_cheapest_route(oracle, start, target, best, table):
    """The oracle's shortest route, on a board that has only the moves of the best routes."""

    def is_best(here, there):
        total, moves = best[here]
        return best[there] == (total + table[there[1]][there[0]], moves + 1)

    only_best = Oracle(oracle.width, oracle.height, steps=oracle.steps)
    only_best.moves = {
        here: [there for there in oracle.moves[here] if is_best(here, there)] for here in best
    }
    return only_best.straightest_route(start, target, only_best.distances([start]))


def costs(case):
    random = Random(case.salt)
    oracle = case.oracle()
    board = board_of(case)
    cost_range = random.choice(COST_RANGES)
    table = [random.choices(cost_range, k=case.width) for _ in range(case.height)]
    given = _as_given(random, table, case.blocked)
    start, *more_starts = case.starts
    target = case.targets[0]
    with shrunk(random, COST_SEAMS):
        found_totals = bk.cheapest_costs(board, start, given, more_starts=more_starts)
        route = bk.cheapest_path(board, start, target, given)

    best_from = {origin: oracle.cheapest(origin, table) for origin in case.starts}
    totals = {}
    for best in best_from.values():
        for square, (total, _) in best.items():
            totals[square] = min(total, totals.get(square, total))
    yield f"cheapest_costs of {given!r}", found_totals.tolist(), oracle.table(totals, -1)

    limit = max(0, random.choice([*totals.values(), 2**70]) - random.randrange(2))
    with shrunk(random, COST_SEAMS):
        found = bk.cheapest_costs(board, start, given, more_starts=more_starts, limit=limit)
    within = {square: total for square, total in totals.items() if total <= limit}
    yield f"cheapest_costs of {given!r}, limit={limit}", found.tolist(), oracle.table(within, -1)

    right_route = None
    if target in best_from[start]:
        right_route = _straightest_cheapest_route(oracle, start, target, best_from[start], table)
    yield f"cheapest_path of {given!r}", route and points(route), right_route


def walks_up_to(oracle, start, k):
    """The walks of 0 to `k` moves to each square, added up length by length."""
    totals = Counter()
    counts = Counter([start])
    for _ in range(k + 1):
        totals += counts
        before = counts
        counts = Counter()
        for here, count in before.items():
            counts.update(dict.fromkeys(oracle.moves[here], count))
    return totals


def walks_up_to_modulo(oracle, start, k, mod):
    """The same for any `k`: a geometric series of matrices, whose terms are doubled bit by bit."""
    squares = oracle.squares
    move = np.array([[int(to in oracle.moves[at]) for to in squares] for at in squares], object)
    power = np.identity(len(squares), object)
    series = 0 * power  # the sum of the powers below `power`
    for bit in f"{k + 1:b}":
        series, power = (series + power @ series) % mod, power @ power % mod
        if bit == "1":
            series, power = (series + power) % mod, power @ move % mod
    return dict(zip(squares, series[squares.index(start)], strict=True))


def _at_most(case):
    random = Random(f"{case.salt} at most")
    oracle = case.oracle()
    board = board_of(case)
    start = case.starts[0]
    target = case.targets[0]
    k = random.randrange(random.choice([8, 200]))
    exact = walks_up_to(oracle, start, k)
    mod = random.choice([1, 2, 10**9 + 7, 2**32, 2**32 + 1, 2**63, 2**63 + 1, 10**30])
    questions = [(k, None, exact), (k, mod, {square: n % mod for square, n in exact.items()})]
    if len(oracle.squares) <= 16:
        questions.append((case.k, mod, walks_up_to_modulo(oracle, start, case.k, mod)))
    for k, mod, right in questions:
        name = f"at most {k}, mod={mod}"
        table = bk.walk_counts(board, start, k, mod=mod, at_most=True)
        yield f"walk_counts, {name}", table.tolist(), oracle.table(right, 0)
        found = bk.count_walks(board, start, target, k, mod=mod, at_most=True)
        yield f"count_walks, {name}", found, right.get(target, 0)
        found = bk.count_walks(board, start, None, k, mod=mod, at_most=True)
        total = sum(right.values())
        yield f"count_walks to anywhere, {name}", found, total % mod if mod else total


def shortest_round_trip(oracle, start, targets, *, ordered):
    """The least, over every order allowed, of the moves through the targets and then the start."""
    orders = [targets] if ordered else itertools.permutations(set(targets))
    lengths = {oracle.visit(start, (*order, start), ordered=True) for order in orders}
    return min(lengths - {None}, default=None)


def _closed_visits(case):
    oracle = case.oracle()
    start = case.starts[0]
    for ordered in False, True:
        route = bk.visit(board_of(case), start, list(case.targets), ordered=ordered, closed=True)
        moves = shortest_round_trip(oracle, start, case.targets, ordered=ordered)
        yield f"closed visit, ordered={ordered}", route and route.move_count, moves
        if route:
            squares = points(route)
            rest = iter(squares) if ordered else squares
            lands = all(square in rest for square, _ in itertools.groupby(case.targets))
            is_sound = squares[0] == squares[-1] == start and oracle.is_walk(squares) and lands
            yield f"closed visit's route {squares} is sound", is_sound, True


def counts(case):
    with shrunk(Random(f"{case.salt} counts"), COUNT_SEAMS):
        answers = [*checks.counts(case), *_at_most(case), *_closed_visits(case)]
    yield from answers


def draw_tours(random):
    """A board small enough for brute force, or else an open one of several blocks."""
    if random.random() < 0.9:
        return cases.small_board(random, 16)
    width, height = random.choice([(3, 2 * random.randint(5, 15)), random.sample(range(5, 28), 2)])
    start = random.randrange(width), random.randrange(height)
    return cases.Case(width, height, KNIGHT, frozenset(), (start,), (), 0, random.getrandbits(32))


def tours(case):
    oracle = case.oracle()
    start = case.starts[0]
    area = case.width * case.height
    for closed in False, True:
        with shrunk(Random(case.salt), TOUR_SEAMS):
            tour = bk.find_tour(board_of(case), start, closed=closed)
        if tour is not None:
            is_sound = oracle.is_tour(points(tour), start, closed=closed)
            yield f"find_tour's route {points(tour)}, closed={closed}, is sound", is_sound, True
        elif area <= 16:
            yield f"find_tour, closed={closed}", False, oracle.has_tour(start, closed=closed)
        else:
            colours_allow = area % 2 == 0 or (not closed and sum(start) % 2 == 0)
            yield f"find_tour, closed={closed}", False, colours_allow
