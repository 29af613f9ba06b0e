"""Tasks within KnightAttack's constraints, through every entry point that answers one.

Random boards are weak tests, since hardly any is deeper than 18 moves. So a third of the boards are
mazes, of every depth up to 33, and a sixth box the knight in.

This family needs only bitknight's own dependencies.
"""

import itertools
from dataclasses import dataclass, replace

import bitknight as bk
from bitknight import batch, bitboard
from bitknight._core import bulk_kernel
from fuzzing.oracle import Oracle

MOST_QUERIES = 50
MOST_K = 10**9
DEEPEST = 33  # no 8x8 board has a longer shortest route

SQUARES = list(itertools.product(range(8), repeat=2))
_MOVES = Oracle(8, 8).moves
DEEPEST_MAZE = [  # from b1 to b8
    "x...x..x",
    "..xxx.x.",
    "..xxx...",
    "..xxxxxx",
    "..xxx.xx",
    "..xxx..x",
    "..xxx...",
    "xN....x.",
]


@dataclass(frozen=True)
class Task:
    free: frozenset  # with the start
    start: tuple
    asked: tuple  # of (square, K)

    def rows(self):
        marks = dict.fromkeys(self.free, ".") | {self.start: "N"}
        return ["".join(marks.get((f, r), "x") for f in range(8)) for r in reversed(range(8))]

    def queries(self):
        return [f"{'abcdefgh'[file]}{rank + 1} {k}" for (file, rank), k in self.asked]

    def oracle(self):
        return Oracle(8, 8, set(SQUARES) - self.free)

    def letters(self):
        oracle = self.oracle()
        return "".join("NY"[square in oracle.frontier([self.start], k)] for square, k in self.asked)

    def __str__(self):
        return "\n".join([*self.rows(), str(len(self.asked)), *self.queries()])

    def smaller(self):
        """Half of the queries, or else all but one."""
        if (count := len(self.asked)) > 1:
            parts = [self.asked[: count // 2], self.asked[count // 2 :]]
            parts += [self.asked[:i] + self.asked[i + 1 :] for i in range(count * (count > 2))]
            yield from (replace(self, asked=part) for part in parts)


def depths(free, start):
    found = {start: 0}
    for here in (queue := [start]):
        for there in _MOVES[here]:
            if there in free and there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


def _corridor(random):
    """A path on which no square is a move from a distant one. Along the edges it gets further."""
    path = [random.choice(SQUARES)]
    closed = {*path}
    while ahead := [square for square in _MOVES[path[-1]] if square not in closed]:
        closed.update(ahead)
        path.append(min(ahead, key=lambda square: len(_MOVES[square]) + 4 * random.random()))
    return path


def _deepest_corridor(random):
    """The known deepest maze, turned or mirrored, from either end."""
    free = {(f, r) for f, r in SQUARES if DEEPEST_MAZE[7 - r][f] != "x"}
    found = depths(free, (1, 0))
    path = sorted(found, key=found.get)
    files, ranks, axes, order = random.choices([1, -1], k=4)
    return [(range(8)[::files][f], range(8)[::ranks][r])[::axes] for f, r in path][::order]


def _maze(random):
    """A corridor of some depth, and more free squares that make it no shorter or longer."""
    depth = random.randint(random.choice([1, 20]), DEEPEST)
    path = max((_corridor(random) for _ in range(5)), key=len)
    path = path if len(path) > depth else _deepest_corridor(random)
    path = path[random.randrange(len(path) - depth) :][: depth + 1]
    free = set(path)
    for square in random.sample(SQUARES, random.randrange(32)):
        found = depths(free | {square}, path[0])
        if found[path[-1]] == depth == max(found.values()):
            free.add(square)
    return free, path[0]


def _board(random):
    shape = random.randrange(6)
    if shape < 2:
        return _maze(random)
    start = random.choice(SQUARES)
    density = random.choice([0, 0.1, 0.3, 0.5, 0.7, random.random()])
    free = {square for square in SQUARES if random.random() >= density}
    if shape == 2:  # boxed in, or left with one move
        free -= set(random.sample(_MOVES[start], len(_MOVES[start]) - (random.random() < 0.3)))
    return free | {start}, start


def draw(random):
    free, start = _board(random)
    found = depths(free, start)
    deep_end = sorted(found, key=found.get)[-3:]

    def query():
        square = random.choice(random.choice([deep_end, deep_end, [start], sorted(free)]))
        depth = found.get(square, 0)
        near = depth + random.randint(-2, 3)
        far = MOST_K - random.randrange(4)
        k = random.choice([near, near, far, random.randint(1, 10 ** random.randint(1, 9))])
        return square, max(k, 1)

    count = random.choice([MOST_QUERIES, random.randint(1, MOST_QUERIES)])
    return Task(frozenset(free), start, tuple(query() for _ in range(count)))


def in_bulk(text):
    """What the bulk kernel of `solve` prints for a whole file, as far as its tasks are plain."""
    out = bytearray(len(text))
    _, _, written = bulk_kernel.answer_run(text.encode(), 0, True, out)
    return out[:written].decode()


def check(task):
    def mask(squares):
        return sum(1 << 8 * rank + file for file, rank in squares)

    def spelled(answers):
        return "".join("NY"[bool(answer)] for answer in answers)

    expected = task.letters()
    free, start = mask(task.free), mask([task.start])
    targets, k = zip(*((mask([square]), k) for square, k in task.asked), strict=True)
    one_by_one = (bitboard.can_reach(free, start, *q) for q in zip(targets, k, strict=True))
    yield "answer_queries", bk.answer_queries(task.rows(), task.queries()), expected
    yield "bitboard.can_reach", spelled(one_by_one), expected
    yield "batch.can_reach", spelled(batch.can_reach(free, start, targets, k)), expected
    yield "the bulk kernel of solve", in_bulk(f"{task}\n{task}\n"), f"{expected}\n" * 2
