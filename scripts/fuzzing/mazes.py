"""Mazes: the par, the one solution, and the need for every wall."""

from dataclasses import dataclass, replace
from random import Random

import bitknight as bk
from bitknight._mazes import mazes as solver
from fuzzing.oracle import Oracle
from fuzzing.seams import shrunk

LONGEST = {3: 6, 4: 7, 5: 14, 6: 18, 7: 22, 8: 28, 9: 30, 11: 40}  # pars that can be made
SEAMS = {solver: {"_FIRST_TRIES": [1, 9], "_TRIES_PER_CALL": [4000]}}


@dataclass(frozen=True)
class Order:
    count: int
    moves: int
    size: int
    seed: int

    def __str__(self):
        return f"make_mazes({self.count}, moves={self.moves}, size={self.size}, seed={self.seed})"

    def smaller(self):
        return [replace(self, count=1)] * (self.count > 1)


def draw(random):
    size = random.choice([*LONGEST, 4, 5, 5, 8])
    moves = random.randint(1, random.choice([LONGEST[size], min(6, LONGEST[size])]))
    return Order(random.choice([1, 1, 1, 2]), moves, size, random.randrange(10**9))


def shortest(oracle, start, target):
    """The length of the shortest routes, and their number."""
    distances = oracle.distances([start])
    counts = dict.fromkeys(distances, 0) | {start: 1}
    for here, moves in distances.items():  # the nearest first
        for there in oracle.moves[here]:
            counts[there] += counts[here] * (distances[there] == moves + 1)
    return distances.get(target), counts.get(target, 0)


def faults(size, moves, start, target, walls):
    """Each check, with what was found and what is right."""
    name = f"the maze from {start} to {target} with walls {walls}"
    yield f"walls on the ends of {name}", {start, target} & set(walls), set()
    found = shortest(Oracle(size, size, walls), start, target)
    yield f"the par and the solutions of {name}", found, (moves, 1)
    others = {wall: Oracle(size, size, set(walls) - {wall}) for wall in walls}
    spare = [wall for wall, other in others.items() if shortest(other, start, target) == found]
    yield f"spare walls in {name}", spare, []


def plain(maze):
    (target,) = maze.targets
    walls = [(file, rank) for rank, file in zip(*maze.board.to_array().nonzero(), strict=True)]
    return tuple(maze.start), tuple(target), tuple((int(f), int(r)) for f, r in walls)


def mazes(case):
    with shrunk(Random(case.seed), SEAMS):
        made = bk.make_mazes(case.count, moves=case.moves, size=case.size, seed=case.seed)
    yield "different mazes", len(set(map(plain, made))), case.count
    for maze in made:
        yield "a maze's size", (maze.board.width, maze.board.height), (case.size, case.size)
        yield "parse_diagram(str(maze))", bk.parse_diagram(str(maze)), maze
        yield from faults(case.size, case.moves, *plain(maze))
