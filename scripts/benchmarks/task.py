"""The main task: `answer_queries`, and `bitknight solve` as a whole process."""

import functools
import inspect
from random import Random

import chess

import bitknight as bk
from benchmarks.harness import (
    RATIO_HEADINGS,
    SCRATCH,
    child,
    command,
    duration,
    per_call,
    race,
    versus,
)
from benchmarks.words import hop

BITS = dict(zip(chess.SQUARE_NAMES, chess.BB_SQUARES, strict=True))


def in_plain_python(rows, queries):
    cells = "".join(row[::-1] for row in rows)
    free = int(cells.translate({ord("x"): "0", ord("."): "1", ord("N"): "1"}), 2)
    frontiers = [1 << 63 - cells.index("N")]
    while len(frontiers) < 3 or frontiers[-1] != frontiers[-3]:
        frontiers.append(hop(frontiers[-1]) & free)
    last = len(frontiers) - 1
    letters = []
    for query in queries:
        k = int(query[3:])
        letters.append(
            "Y" if frontiers[k if k < last else last - (k - last) % 2] & BITS[query[:2]] else "N"
        )
    return "".join(letters)


def random_task(random, queries, size=8):
    cells = random.choices(".x", [7, 3], k=size * size)
    cells[random.randrange(size * size)] = "N"
    rows = ["".join(cells[at : at + size]) for at in range(0, size * size, size)]
    squares = (bk.Square(random.randrange(size), random.randrange(size)) for _ in range(queries))
    return rows, [f"{s} {random.randint(1, random.choice([20, 1000, 10**9]))}" for s in squares]


def task():
    yield RATIO_HEADINGS
    random = Random(1)
    for queries, boards in (1, 2000), (50, 500), (100_000, 1):
        inputs = [random_task(random, queries) for _ in range(boards)]
        work = f"`answer_queries`, {queries:,} {'query' if queries == 1 else 'queries'}"
        yield per_call(
            work, bk.answer_queries, "a bitboard in Python ints", in_plain_python, inputs
        )
    yield one_task_as_a_process()


def one_task_as_a_process():
    """SciPy is hidden. A plain install lacks it, and numba imports it if it can."""
    call = f"print(answer(*{random_task(Random(1), 50)!r}))"
    ours = "import sys; sys.modules['scipy'] = None\nfrom bitknight import answer_queries as answer"
    sources = "\n".join(map(inspect.getsource, (hop, in_plain_python)))
    theirs = f"BITS = {BITS}\n{sources}\nanswer = in_plain_python"
    runs = (functools.partial(child, "-c", f"{code}\n{call}") for code in (ours, theirs))
    our_time, their_time = race(*runs)
    return versus("One task, as a whole process", our_time, "the same in plain Python", their_time)


def solve():
    runs, peaks = {}, {}
    for size, queries in (8, 7), (8, 10**6), (1000, 10**6):
        rows, lines = random_task(Random(1), queries, size)
        file = SCRATCH / f"task-{size}-{queries}.txt"
        file.write_text("\n".join([*rows, "", *lines, ""]))
        label = f"`bitknight solve`, {size}x{size}, {queries:,} queries"
        runs[label] = functools.partial(command, "solve", file)
        runs[label]()  # which fills the compile cache
        letters, peaks[label] = runs[label]()
        if size == 8:
            assert letters == in_plain_python(rows, lines)
        else:
            reach = (diagram := bk.parse_diagram("\n".join(rows))).board.flood(diagram.start)
            some = map(str.split, lines[:1000])
            assert letters[:1000] == "".join("NY"[reach.can_reach(s, int(k))] for s, k in some)
    times = race(*runs.values(), seconds=10, same=None)
    yield "Whole process", "Time", "Against the first", "Peak memory"
    for label, time in zip(runs, times, strict=True):
        yield label, duration(time), f"{time / times[0]:.2f}x", f"{peaks[label] / 1e6:.0f} MB"
