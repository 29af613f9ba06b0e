"""Walls that move, and still boards for a piece that cannot step back, which share a stepper."""

import functools
import itertools
import pickle
from dataclasses import dataclass, replace
from random import Random

import numpy as np

import bitknight as bk
from bitknight._engines.searches.periods import cycles, steppers
from bitknight._timelines import timed
from fuzzing import cases
from fuzzing.oracle import leaps
from fuzzing.seams import shrunk
from fuzzing.timeline_oracle import TimelineOracle

SEAMS = {
    cycles: {"_WORK": [1, 300], "_WORK_PER_WORD": [0]},
    steppers: {
        "_WORK": [1, 40],
        "_TRACE_WORK": [1, 20],
        "_SMALL_AREA": [0, 0],
        "_LARGE_AREA": [0],
        "_SQUARES_PER_NODE": [1, 1, 10**6],
    },
    timed: {
        "_WORK": [1, 300],
        "_WORDS_PER_SQUARE": [1, 3, 10**6],
        "_LEAST_WORDS": [0, 4],
        "_STRETCH": [1, 2],
        "_MAX_LISTED": [1, 20, 60],
        "_FIRST_TRAIL": [1, 7],
    },
}
LISTED_MOVES = 150  # a route of up to this many is compared square by square


@dataclass(frozen=True)
class Case:
    width: int
    height: int
    frames: tuple  # of sets of blocked squares
    steps: tuple
    via: tuple
    wait: bool
    loop_from: int
    starts: tuple
    k: int
    at: int
    salt: int

    @functools.cached_property
    def oracle(self):
        piece = self.steps, self.via, self.wait
        return TimelineOracle(self.width, self.height, self.frames, *piece, self.loop_from)

    @functools.cached_property
    def target(self):
        """More often than not, a square of the frontier."""
        random = Random(self.salt)
        reached = sorted(self.oracle.frontier(self.starts[:1], self.k, self.at))
        is_reached = reached and random.random() < 0.7
        return random.choice(reached if is_reached else self.oracle.boards[0].squares)

    def smaller(self):
        for name in "k", "at":
            number = getattr(self, name)
            for bit in reversed(range(number.bit_length())):
                yield replace(self, **{name: number - 2**bit})
        for time, blocked in enumerate(self.frames):
            before, after = self.frames[:time], self.frames[time + 1 :]
            if -len(self.frames) < self.loop_from < len(self.frames) - 1 and (before or after):
                yield replace(self, frames=before + after)
            for square in blocked:
                yield replace(self, frames=(*before, blocked - {square}, *after))


def draw(random):
    size = random.choices([1, 2, 3, 4, 5, 7, 8], k=2)
    if random.random() < 0.02:
        size = random.sample([random.choice([20, 64, 70]), random.choice([1, 3, 12])], 2)
    one_way = random.sample([(1, 0), (0, 1), (-1, -1), (-2, 0), (0, -2), (1, -1), (-1, 2)], 3)
    steps = random.choice([leaps(0, 1), tuple(one_way), *[cases.any_steps(random)] * 2])
    still = cases.with_any_via(random, cases.draw(random, *size, steps))

    squares = list(itertools.product(*map(range, size)))
    lasting = random.choice([still.blocked, frozenset()])
    density = random.choice([0, 0.05, 0.2, 0.4, 0.6])
    frames = tuple(
        lasting | {square for square in squares if random.random() < density}
        for _ in range(random.choice([1, 1, 1, 2, 3, 4, 7]))
    )
    return Case(
        *size,
        frames,
        steps,
        still.via,
        wait=random.random() < 0.3,
        loop_from=random.choice([0, random.randrange(-len(frames), len(frames))]),
        starts=still.starts,
        k=still.k if len(squares) <= 64 else min(still.k, 90),
        at=random.choice([0, random.randrange(9), 10**30 + random.randrange(9)]),
        salt=random.getrandbits(32),
    )


class Setting:
    """The case's board within a larger one that is blocked, so that it lies across many words."""

    def __init__(self, case, random):
        margins = [*random.choices([0, 1, 60, 300], k=2), *random.choices([0, 1, 20], k=2)]
        self.left, right, self.low, top = margins if random.random() < 0.6 else [0] * 4
        shape = self.low + case.height + top, self.left + case.width + right
        self.frames = np.ones((len(case.frames), *shape), bool)
        self.frames[:, self.low :, self.left :][:, : case.height, : case.width] = False
        for frame, blocked in zip(self.frames, case.frames, strict=True):
            frame |= self.table(blocked)

    def place(self, square):
        return square[0] + self.left, square[1] + self.low

    def home(self, square):
        file, rank = square
        return file - self.left, rank - self.low

    def table(self, squares):
        table = np.zeros(self.frames.shape[1:], bool)
        for square in squares:
            table[self.place(square)[::-1]] = True
        return table

    def squares(self, table):
        return set(map(self.home, np.argwhere(table)[:, ::-1].tolist()))


def check(case):
    random = Random(case.salt)
    setting = Setting(case, random)
    piece = bk.Piece(case.steps, via=dict(case.via))
    with shrunk(random, SEAMS if case.salt % 8 else {}):
        yield from moving(case, setting, piece, random)
        if len(case.frames) == 1 and not case.wait and not piece.is_reversible:
            yield from still(case, setting, piece, random)


def moving(case, setting, piece, random):
    oracle = case.oracle
    frames = random.choice([np.asarray, np.asfortranarray, boards_of])(setting.frames)
    timeline = bk.Timeline(frames, piece=piece, wait=case.wait, loop_from=case.loop_from)
    if random.random() < 0.2:
        timeline = pickle.loads(pickle.dumps(timeline))
    start, target, k, at = case.starts[0], case.target, case.k, case.at
    ends = setting.place(start), setting.place(target)

    frontier = oracle.frontier([start], k, at)
    yield "Timeline.frontier", setting.squares(timeline.frontier(ends[0], k, at=at)), frontier
    yield "Timeline.can_reach", timeline.can_reach(*ends, k, at=at), target in frontier
    first = random.randint(0, k)
    halfway = timeline.frontier(setting.table(case.starts), first, at=at)
    chained = setting.squares(timeline.frontier(halfway, k - first, at=at + first))
    yield "Timeline.frontier, chained", chained, oracle.frontier(case.starts, k, at)

    distance = oracle.distance(start, target, at)
    yield "Timeline.distance", timeline.distance(*ends, at=at), distance
    for name, route, moves in (
        ("Timeline.path", timeline.path(*ends, at=at), distance),
        ("Timeline.path with k", timeline.path(*ends, k, at=at), k if target in frontier else None),
    ):
        yield from route_checks(name, route, moves, case, setting, oracle)
        if route and moves <= LISTED_MOVES:
            straightest = oracle.straightest_route(start, target, moves, at)
            yield f"{name}'s squares", list(map(setting.home, route)), straightest


def boards_of(frames):
    return map(bk.Board.from_array, frames)


def still(case, setting, piece, random):
    """One Reach is asked about several k, so that it answers from what it kept."""
    oracle = case.oracle
    board = bk.Board.from_array(setting.frames[0], piece=piece)
    start, target = setting.place(case.starts[0]), setting.place(case.target)
    reach = board.flood(start)
    for k in random.sample([case.k, case.k + 1, case.k // 2, random.randrange(30)], 4):
        frontier = oracle.frontier(case.starts[:1], k, 0)
        yield f"Reach.frontier({k})", setting.squares(reach.frontier(k)), frontier
        yield f"Board.frontier({k})", set(map(setting.home, board.frontier(start, k))), frontier
        moves = k if case.target in frontier else None
        for name, route in (
            ("Reach", reach.path(target, k)),
            ("Board", board.path(start, target, k)),
        ):
            yield from route_checks(f"{name}.path({k})", route, moves, case, setting, oracle)


def route_checks(name, route, moves, case, setting, oracle):
    """A long route is checked where its legs meet, and where each of them starts again."""
    yield name, route and route.move_count, moves
    if route:
        ends = setting.home(route.start), setting.home(route.target)
        yield f"{name}'s ends", ends, (case.starts[0], case.target)
        for offset, leg in zip(route._offsets, route._legs, strict=False):
            first = max(0, offset - 1)
            squares = map(setting.home, route[first : offset + 2 * len(leg.points) + 1])
            for move, (here, to) in enumerate(itertools.pairwise(squares), first + 1):
                yield f"{name}'s move {move}", to in oracle.moves(here, case.at + move), True
