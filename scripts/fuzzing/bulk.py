"""Thousands of 8x8 boards a case, against a jitted oracle that works square by square.

The oracle holds no bitboard and assumes no period: it compares each frontier with all before it.
"""

from dataclasses import dataclass, replace
from random import Random

import numba
import numpy as np

from bitknight import batch
from bitknight._batches import broadcasting
from bitknight._core import task_kernel
from fuzzing.cases import Case
from fuzzing.oracle import KNIGHT, Oracle
from fuzzing.seams import shrunk

SIZE = 8192
QUERIES = 4  # for each board, in the task
SEAMS = {
    batch: {"_MIN_PREFILTERED_ROWS": [64, 100]},
    broadcasting: {"_ROWS_PER_CALL": [500, 1031], "_COPIED_ROWS_PER_CALL": [777]},
}

_MOVES = np.full((64, 9), -1)  # the squares a move from each, then -1
for (_file, _rank), _squares in Oracle(8, 8).moves.items():
    _MOVES[8 * _rank + _file, : len(_squares)] = [8 * rank + file for file, rank in _squares]


@numba.njit
def _history(free, starts, frontiers):
    """Fill in F(0), F(1), ... until one repeats. Returns its index, and that of its twin."""
    frontiers[0] = starts
    for step in range(1, len(frontiers)):
        frontiers[step] = False
        for square in range(64):
            if frontiers[step - 1, square]:
                for to in _MOVES[square]:
                    if to < 0:
                        break
                    frontiers[step, to] = free[to]
        for earlier in range(step):
            differences = 0
            for square in range(64):
                differences += frontiers[earlier, square] != frontiers[step, square]
            if not differences:
                return step, earlier
    raise AssertionError("the history is too short")


@numba.njit
def _answers(free, starts, k):
    """For each board, the frontier at each of its row of k, and the first step on each square."""
    frontiers = np.empty((500, 64), np.bool_)
    found = np.empty((*k.shape, 64), np.bool_)
    first = np.full(free.shape, -1, np.int8)
    for row in range(len(free)):
        step, twin = _history(free[row], starts[row], frontiers)
        for column, moves in enumerate(k[row]):
            index = int(moves)
            if moves >= np.uint64(step):
                index = twin + int((moves - np.uint64(twin)) % np.uint64(step - twin))
            found[row, column] = frontiers[int(index)]
        for moves in range(step - 1, -1, -1):
            for square in range(64):
                first[row, square] = moves if frontiers[moves, square] else first[row, square]
    return found, first


@numba.njit
def _nearest_target(depths, targets):
    """The lowest square among the nearest, or -1."""
    nearest = -1
    for square in range(64):
        if targets[square] and depths[square] >= 0:
            nearest = square if nearest < 0 or depths[square] < depths[nearest] else nearest
    return nearest


@numba.njit
def _routes(first, targets):
    """For each board, how many shortest routes there are, and the one that `batch` promises."""
    totals = np.zeros(len(first), np.int64)
    routes = np.full((len(first), 34), -1, np.int8)
    for row in range(len(first)):
        depths = first[row]
        end = _nearest_target(depths, targets[row])
        if end < 0:
            continue
        counts = np.zeros(64, np.int64)
        parents = np.full(64, 64)
        for depth in range(depths[end] + 1):
            for square in range(64):
                if depths[square] == depth:
                    counts[square] = depth == 0
                    for before in _MOVES[square]:
                        if depth and before >= 0 and depths[before] == depth - 1:
                            counts[square] += counts[before]
                            parents[square] = min(parents[square], before)
                    totals[row] += counts[square] * (depth == depths[end] and targets[row, square])
        for depth in range(depths[end], -1, -1):
            routes[row, depth] = end
            end = parents[end]
    return totals, routes


@numba.njit
def _corridor(random, free, path):
    """Free a winding path on which no square is a move from a distant one. Returns its length."""
    near = np.zeros(64, np.int8)
    length = 1
    free[:] = False
    path[0] = random.integers(0, 64)
    while True:
        free[path[length - 1]] = True
        choice = -1
        best = 99.0
        for to in _MOVES[path[length - 1]]:
            if to >= 0:
                near[to] += 1
                score = (_MOVES[to] >= 0).sum() + 4 * random.random()  # edges lead further
                if near[to] == 1 and not free[to] and score < best:
                    choice = to
                    best = score
        if choice < 0:
            return length
        path[length] = choice
        length += 1


@numba.njit
def _draw(random, size, several):
    """The kinds of `cases.draw`. `several` is the share of rows with more than two ends."""
    free, starts, targets = np.zeros((3, size, 64), np.bool_)
    path = np.empty(64, np.int64)
    corners = 0, 7, 56, 63
    for row in range(size):
        for end in range(2):
            is_corner = random.random() < 0.2
            path[end] = corners[random.integers(0, 4)] if is_corner else random.integers(0, 64)
        start, target = path[0], path[1]
        shape = random.random()
        if shape < 0.2:
            length = _corridor(random, free[row], path)
            start, target = path[0], path[length - 1]
            free[row, random.integers(0, 64)] |= shape < 0.1
        else:
            density = (0.0, 0.1, 0.3, 0.5, 0.5, 0.7, 1.0, random.random())[random.integers(0, 8)]
            for square in range(64):
                free[row, square] = random.random() >= density
        if 0.2 <= shape < 0.35:  # boxed in, or left with a move or so
            for to in _MOVES[start if shape < 0.28 else target]:
                free[row, to] &= to < 0 or random.random() < 0.1
        if random.random() < 0.1:
            target = start if random.random() < 0.5 else _MOVES[start, random.integers(0, 2)]
        starts[row, start] = targets[row, target] = True
        free[row, target] |= random.random() < 0.8
        free[row, start] = random.random() < 0.8
        for _ in range(random.integers(1, 8) if random.random() < several else 0):
            (starts if random.random() < 0.5 else targets)[row, random.integers(0, 64)] = True
    return free, starts, targets


@dataclass(frozen=True)
class Boards:
    """Rows of 64 bools, and a row of k for each. Batches take the first k."""

    free: np.ndarray
    starts: np.ndarray
    targets: np.ndarray
    k: np.ndarray

    @property
    def size(self):
        return len(self.k)

    def _rows(self, rows):
        return Boards(self.free[rows], self.starts[rows], self.targets[rows], self.k[rows])

    def _case(self):
        squares = (
            np.flatnonzero(row[0]).tolist() for row in (~self.free, self.starts, self.targets)
        )
        blocked, starts, targets = (tuple((s % 8, s // 8) for s in row) for row in squares)
        return Case(8, 8, KNIGHT, frozenset(blocked), starts, targets, int(self.k[0, 0]), 0)

    def __str__(self):
        others = f"\nwith {self.size - 1} more rows" if self.size > 1 else ""
        return f"{self._case()}\nthe task's k: {self.k[0].tolist()}{others}"

    def smaller(self):
        if self.size > 1:
            yield from (self._rows(slice(self.size // 2)), self._rows(slice(self.size // 2, None)))
            return
        for case in self._case().smaller():
            oracle = case.oracle()
            k = self.k.copy()
            k[0, 0] = case.k
            sets = oracle.free, case.starts, case.targets
            free, starts, targets = (
                np.array([[s in part for s in oracle.squares]]) for part in sets
            )
            yield replace(self, free=free, starts=starts, targets=targets, k=k)


def draw(random):
    generator = np.random.default_rng(random.getrandbits(64))
    free, starts, targets = _draw(generator, SIZE, random.choice([0.0, 0.1, 0.3, 1.0]))
    first = batch.distance_maps(_masks(free), _masks(starts)).reshape(SIZE, 64)  # only to aim k
    to_target = first[np.arange(SIZE), targets.argmax(axis=1)]
    near = np.array([0 * to_target, 0 * to_target + 3, first.max(axis=1), to_target, to_target])
    shape = SIZE, QUERIES
    small = near[generator.integers(5, size=shape), np.arange(SIZE)[:, None]]
    small = np.maximum(small + generator.integers(-3, 4, shape), 0).astype(np.uint64)
    bases = np.array([128, 10**9, 2**31, 2**32, 10**18, 2**63, 2**64 - 4], np.uint64)
    large = (
        generator.choice(bases, shape)
        - np.uint64(3)
        + generator.integers(7, size=shape, dtype="u8")
    )
    return Boards(free, starts, targets, np.where(generator.random(shape) < 0.6, small, large))


def _masks(rows):
    return np.packbits(rows, axis=1, bitorder="little").view(np.uint64)[:, 0]


def _first_difference(name, found, expected):
    row = np.argmax((found != expected).reshape(len(found), -1).any(axis=1))
    return name, found[row].tolist(), expected[row].tolist()


def check(boards):
    frontiers, first = _answers(boards.free, boards.starts, boards.k)
    counts, routes = _routes(first, boards.targets)
    k = boards.k[:, 0]
    reached = first >= 0
    expected = {
        "frontier": _masks(frontiers[:, 0]),
        "within": _masks(reached & (first <= np.minimum(k, 99).astype(np.int8)[:, None])),
        "can_reach": (frontiers[:, 0] & boards.targets).any(axis=1),
        "distance": np.where(boards.targets, first, -1).view(np.uint8).min(axis=1).view(np.int8),
        "distance_maps": first.reshape(-1, 8, 8),
        "count_shortest_paths": counts,
        "paths": routes,
    }
    # A case that is being shrunk is padded with easy rows, to take the same kernels as a whole one.
    given = (*map(_masks, (boards.free, boards.starts, boards.targets)), k)
    free, starts, targets, k = (np.pad(c, (0, SIZE - len(c)), constant_values=1) for c in given)
    for name, arguments in (
        ("frontier", [k]),
        ("within", [k]),
        ("can_reach", [targets, k]),
        ("distance", [targets]),
        ("distance_maps", []),
        ("count_shortest_paths", [targets]),
        ("paths", [targets]),
    ):
        with shrunk(Random(int(boards.k[0, 1])), SEAMS):
            found = getattr(batch, name)(free, starts, *arguments)[: boards.size]
        yield _first_difference(f"batch.{name}", found, expected[name])
    yield from _tables(boards, frontiers)
    yield from _task(boards)


def _tables(boards, frontiers):
    """Several queries a board, so that each board gets a table of its frontiers."""
    random = Random(int(boards.k[0, 1]))
    picks = random.choices(range(QUERIES), k=random.choice([4, 5, 19, 70, 130]))
    rows = boards.free, boards.starts, boards.targets
    free, starts, targets = (_masks(squares)[:, None] for squares in rows)
    targets = targets << np.arange(len(picks), dtype=np.uint64) % np.uint64(3)
    expected = _masks(frontiers.reshape(-1, 64)).reshape(-1, QUERIES)[:, picks]
    k = np.ascontiguousarray(boards.k[:, picks])
    with shrunk(random, SEAMS):
        squares = batch.frontier(free, starts, k)
        answers = batch.can_reach(free, starts, targets, k)
    yield _first_difference("batch.frontier, by board", squares, expected)
    yield _first_difference("batch.can_reach, by board", answers, expected & targets != 0)


@numba.njit
def _write_number(line, first, number):
    """Returns the index after its last digit."""
    end = first + 1
    while number >= 10 ** (end - first):
        end += 1
    for at in range(end - 1, first - 1, -1):
        line[at] = ord("0") + number % 10
        number //= 10
    return end


@numba.njit
def _texts(free, knights, squares, k):
    """For each board, its rows and its queries as lines of text, padded with zero bytes."""
    rows = np.full((len(k), 71), ord("\n"), np.uint8)
    queries = np.zeros((len(k), 22 * QUERIES), np.uint8)
    for row in range(len(k)):
        for square in range(64):
            symbol = (
                ord("N") if knights[row, square] else ord(".") if free[row, square] else ord("x")
            )
            rows[row, 9 * (7 - square // 8) + square % 8] = symbol
        line = queries[row]
        end = -1
        for query, square in enumerate(squares[row]):
            line[end + 1] = ord("a") + square % 8
            line[end + 2] = ord("1") + square // 8
            line[end + 3] = ord(" ")
            end = _write_number(line, end + 4, np.int64(k[row, query]))
            line[end] = ord("\n") if query < QUERIES - 1 else 0
    return rows, queries


def _task(boards):
    """The task's kernel. Each board keeps only its first start, which is then free."""
    knights = np.arange(64) == boards.starts.argmax(axis=1)[:, None]
    k = boards.k % np.uint64(10**18)  # a longer one is for the careful parser
    frontiers, _ = _answers(boards.free | knights, knights, k)
    squares = (boards.targets.argmax(axis=1)[:, None] + [0, 0, 10, 17]) % 64
    expected = frontiers[np.arange(boards.size)[:, None], range(QUERIES), squares]
    texts = (
        t.view(f"S{t.shape[1]}")[:, 0].tolist() for t in _texts(boards.free, knights, squares, k)
    )
    letters = [bytearray(QUERIES) for _ in range(boards.size)]
    yield "the task's unread queries", any(map(task_kernel.answer, *texts, letters)), False
    found = np.frombuffer(b"".join(letters), "S1").reshape(expected.shape)
    yield _first_difference("the task", found, np.where(expected, b"Y", b"N"))
