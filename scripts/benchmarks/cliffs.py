"""Near questions just past 8x8, and pairs of calls that should cost about the same."""

import contextlib
import functools
import itertools
from random import Random

import numpy as np

import bitknight as bk
from benchmarks.harness import RATIO_HEADINGS, per_call, race, versus
from fuzzing.oracle import KNIGHT


def moves_on_sets(size, blocked, start):
    ahead = [(start[0] + x, start[1] + y) for x, y in KNIGHT]
    return [(x, y) for x, y in ahead if 0 <= x < size and 0 <= y < size and (x, y) not in blocked]


def distance_on_sets(size, blocked, start, target):
    """BFS that stops as soon as it lands on the target."""
    layer = [start]
    visited = {start}
    for depth in itertools.count(1):
        next_layer = []
        for file, rank in layer:
            for x, y in KNIGHT:
                there = file + x, rank + y
                if there in visited or there in blocked:
                    continue
                if there == target:
                    return depth
                if 0 <= there[0] < size and 0 <= there[1] < size:
                    visited.add(there)
                    next_layer.append(there)
        if not next_layer:
            return None
        layer = next_layer


@functools.cache
def world(size, side):
    """A board whose first `side` files and ranks are a fifth blocked, and the set of its walls."""
    walls = np.argwhere(np.random.default_rng(side).random((side, side)) < 0.2)
    blocked = set(map(tuple, walls.tolist()))
    return bk.Board(size, blocked=blocked), blocked


def free_squares(side, blocked, random):
    squares = ((random.randrange(side), random.randrange(side)) for _ in itertools.count())
    return (square for square in squares if square not in blocked)


def near_inputs(size, side, most_moves, count=500):
    """A start, a target up to `most_moves` away, and a free square that is not near them."""
    random = Random(1)
    blocked = world(size, side)[1]
    free = free_squares(side, blocked, random)
    inputs = []
    while len(inputs) < count:
        start = target = next(free)
        for _ in range(random.randint(1, most_moves)):
            target = random.choice(moves_on_sets(size, blocked, target) or [target])
        wall = next(free)
        if start != target and abs(wall[0] - start[0]) > 2 * most_moves:
            inputs.append((start, target, wall))
    return inputs


def near_distance(label, size, most_moves):
    board, blocked = world(size, size)
    peer = functools.partial(distance_on_sets, size, blocked)
    inputs = [ends[:2] for ends in near_inputs(size, size, most_moves)]
    return per_call(label, board.distance, "a search on sets", peer, inputs)


def changed_then_near(label, size, side):
    board, blocked = world(size, side)

    def peer(start, target, wall):
        blocked.add(wall)
        moves = distance_on_sets(size, blocked, start, target)
        blocked.remove(wall)
        return moves

    def ours(start, target, wall):
        return board.changed(block=[wall]).distance(start, target)

    return per_call(label, ours, "a search on sets", peer, near_inputs(size, side, 4))


def near_questions():
    yield RATIO_HEADINGS
    yield near_distance("`distance` of 1 or 2 moves, 64x64", 64, 2)
    yield near_distance("`distance` of up to 6 moves, 200x200", 200, 6)
    yield near_distance("`distance` of up to 30 moves, 200x200", 200, 30)
    for size in 64, 1000:
        board, blocked = world(size, size)
        yield per_call(
            f"`moves`, {size}x{size}",
            board.moves,
            "two list comprehensions",
            functools.partial(moves_on_sets, size, blocked),
            [ends[:1] for ends in near_inputs(size, size, 1)],
            same=lambda ours, theirs: set(map(tuple, ours)) == set(theirs),
        )
    yield changed_then_near("`changed`, then up to 4 moves, 200x200", 200, 200)
    yield changed_then_near("The same, sides of 10^9 with 18,000 walls", 10**9, 300)


def pair(work, ours, peer, theirs, same=None):
    our_time, their_time = race(ours, theirs, seconds=2, same=same)
    return versus(work, our_time, peer, their_time)


def many_squares():
    board, blocked = world(300, 300)
    starts = list(itertools.islice(free_squares(300, blocked, Random(1)), 2000))
    yield pair(
        "`reach.frontier` from 2,000 starts",
        lambda: board.flood(*starts).frontier(3),
        "`reach.within`",
        lambda: board.flood(*starts).within(3),
        same=lambda frontier, within: not (frontier & ~within).any(),
    )
    board, blocked = world(1000, 1000)
    start, *targets = itertools.islice(free_squares(1000, blocked, Random(1)), 20_001)
    yield pair(
        "`nearest` of 20,000 targets, with walls",
        lambda: board.nearest(start, targets).move_count,
        "without walls",
        lambda: bk.Board(1000).nearest(start, targets).move_count,
        same=lambda with_walls, without: with_walls >= without,
    )


def sizes():
    def horse(size):
        return lambda: bk.Board(size, blocked="b3", piece=bk.HORSE).distance("a1", (800, 800))

    def changed(size):
        board = world(size, 200)[0]
        return lambda: board.changed(block=[(99, 150)]).distance((9, 9), (12, 12))

    for size in 20_000, 32_768:
        work = f"The horse across 800 squares, sides of {size:,}"
        yield pair(work, horse(size), "sides of 10^9", horse(10**9), np.array_equal)
    for size in 16_000, 32_768:
        work = f"`changed`, then a near question, sides of {size:,}"
        yield pair(work, changed(size), "sides of 200", changed(200), np.array_equal)


def far_ends():
    offsets = Random(1).sample(list(itertools.product(range(-10, 11), repeat=2)), 201)

    def question(apart):
        ends = (50, 50), (50 + apart, 50 + apart // 5)
        walls = {(x + dx, y + dy) for x, y in ends for dx, dy in offsets} - set(ends)
        board = bk.Board(10**18, blocked=walls)
        return lambda: board.distance(*ends) - bk.knight_distance(apart, apart // 5)

    work = "`distance`, 200 walls round each end, 10^17 apart"
    return pair(work, question(10**17), "10^6 apart", question(10**6), np.array_equal)


def growth():
    def add_walls(count, boards):
        random = Random(1)
        walls = [(random.randrange(10**9), random.randrange(10**9)) for _ in range(count * boards)]

        def run():
            for first in range(0, len(walls), count):
                board = bk.Board(10**9)
                for wall in walls[first : first + count]:
                    board = board.changed(block=[wall])
            return board.is_free(walls[-1])

        return run

    work = "100,000 walls, added one at a time, sides of 10^9"
    yield pair(work, add_walls(100_000, 1), "10,000 each to ten boards", add_walls(10_000, 10))

    def wazir(size, corner):
        board = bk.Board(size, piece=bk.WAZIR)
        return lambda: board.distance((corner, corner), (corner + 3999, corner + 3999))

    work = "A wazir across 4000x4000, in the middle of sides of 10^9"
    yield pair(work, wazir(10**9, 10**8), "sides of 4000", wazir(4000, 0), np.array_equal)

    def refusal(*size):
        def run():
            with contextlib.suppress(bk.LimitError):
                bk.Board(*size).within("a1", 10**9)
                raise AssertionError("it was not refused")

        return run

    yield pair("`within` refused, 10^18 by 5", refusal(10**18, 5), "sides of 10^9", refusal(10**9))


def cliffs():
    yield from (RATIO_HEADINGS, *many_squares(), *sizes(), far_ends(), *growth())
