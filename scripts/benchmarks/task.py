"""The main task: `answer_queries`, and `bitknight solve` as a whole process."""

import functools
import inspect
import itertools
import json
import operator
import subprocess
import sys
from random import Random

import chess

import bitknight as bk
from benchmarks.harness import (
    RATIO_HEADINGS,
    SCRATCH,
    SCRIPTS,
    Timing,
    child,
    command,
    duration,
    per_call,
    race,
    versus,
)
from benchmarks.words import hop

HIDE_SCIPY = "import sys; sys.modules['scipy'] = None"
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


def plain_python_source():
    return "\n".join([f"BITS = {BITS}", *map(inspect.getsource, (hop, in_plain_python))])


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
    ours = f"{HIDE_SCIPY}\nfrom bitknight import answer_queries as answer"
    theirs = f"{plain_python_source()}\nanswer = in_plain_python"
    runs = (functools.partial(child, "-c", f"{code}\n{call}") for code in (ours, theirs))
    our_time, their_time = race(*runs)
    return versus("One task, as a whole process", our_time, "the same in plain Python", their_time)


READ_TASKS = """
import sys
lines = map(str.rstrip, open(sys.argv[1]))
for first in lines:
    rows = [first, *(next(lines) for _ in range(7))]
    print(in_plain_python(rows, [next(lines) for _ in range(int(next(lines)))]))
"""
READ_BYTES = "import sys\nfile = open(sys.argv[1], 'rb')\nwhile file.read(1 << 16): pass"


def many_tasks():
    """Whole processes, which print into a file. SciPy is hidden, as for one task."""
    yield RATIO_HEADINGS
    random = Random(1)
    tasks = [random_task(random, 50) for _ in range(200_000)]
    texts = ["\n".join([*rows, "50", *queries, ""]) for rows, queries in tasks]
    peer = SCRATCH / "solve"
    source = SCRIPTS / "benchmarks/solve.c"
    subprocess.run(["cc", "-O3", "-march=native", "-DMAIN", "-o", peer, source], check=True)
    python = sys.executable, "-c"
    ours = *python, f"{HIDE_SCIPY}\nfrom bitknight.__main__ import run; run()", "solve"
    plain = *python, plain_python_source() + READ_TASKS

    def runner(program, name, parts=None):
        if parts:
            (SCRATCH / name).write_bytes("".join(parts).encode())

        def run():
            with open(SCRATCH / "answers", "wb") as answers:
                subprocess.run([*program, SCRATCH / name], stdout=answers, check=True)

        run()
        return run, (SCRATCH / "answers").read_bytes()

    def timed(*runners):
        return race(*(run for run, _ in runners), seconds=10, same=None)

    whole, in_c, in_python = runner(ours, "all", texts), runner([peer], "all"), runner(plain, "all")
    assert whole[1] == in_c[1] == in_python[1]
    one = runner(ours, "one", texts[:1])
    reads = (runner([*python, READ_BYTES], name) for name in ("all", "one"))
    total, start_up, c_time, read_all, read_one = timed(whole, one, in_c, *reads)
    net, floor = (
        Timing(list(map(operator.sub, a.runs, b.runs)))
        for a, b in ((total, start_up), (read_all, read_one))
    )
    work = "`solve`, 200,000 tasks of 50 queries, whole process"
    yield versus(work, total, "C with `fgets` and `atol`", c_time)
    yield versus("The same, less the time of one task", net, "C with `fgets` and `atol`", c_time)
    yield versus("The same, less the time of one task", net, "the floor: reading the bytes", floor)
    total, python_time = timed(whole, in_python)
    yield versus(work, total, "a bitboard in Python ints", python_time)

    crlf = runner(ours, "crlf", [text.replace("\n", "\r\n") for text in texts])
    assert crlf[1] == whole[1]
    crlf_time, c_time = timed(crlf, runner([peer], "crlf"))
    yield versus("The same, with CRLF", crlf_time, "C with `fgets` and `atol`", c_time)

    some = runner(plain, "some", texts[:10_000])
    objects = (json.dumps({"chessboard": r, "queries": q}) + "\n" for r, q in tasks[:10_000])
    titled = (f"Task {number}\n{text}" for number, text in enumerate(texts[:10_000]))
    for form, parts in ("each with a title", titled), ("as JSON", objects):
        other = runner(ours, "other", parts)
        assert other[1] == some[1]
        our_time, their_time = timed(other, some)
        work = f"`solve`, 10,000 tasks {form}, whole process"
        yield versus(work, our_time, "plain Python, on the plain file", their_time)


def memory():
    random = Random(1)
    file = SCRATCH / "tasks.txt"
    with file.open("w") as stream:
        for _ in range(200_000):
            print(*itertools.chain(*random_task(random, 50)), sep="\n", file=stream)
    peak = command("solve", file)[1]
    yield "`solve`, 200,000 tasks of 50 queries, whole process", f"{peak / 1e6:.0f} MB"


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
