"""Timing, the C peers, and child processes."""

import ctypes
import functools
import gc
import json
import operator
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

SCRIPTS = Path(__file__).parent.parent
_SCRATCH = tempfile.TemporaryDirectory()
SCRATCH = Path(_SCRATCH.name)

RATIO_HEADINGS = "Work", "bitknight", "Peer", "Peer's time", "Ratio (range)"
RUNS = 5


class Timing(float):
    """The median of several runs, in seconds. It keeps the runs when it is scaled by a number."""

    def __new__(cls, runs):
        timing = super().__new__(cls, statistics.median(runs))
        timing.runs = runs
        return timing

    def __mul__(self, factor):
        return Timing([run * float(factor) for run in self.runs])

    __rmul__ = __mul__

    def __truediv__(self, divisor):
        if isinstance(divisor, Timing):
            return float(self) / float(divisor)
        return Timing([run / divisor for run in self.runs])


def race(*contestants, seconds=3, same=np.array_equal):
    """The `Timing` of each, over `RUNS` runs that together take at least `seconds`.

    Their answers must agree, unless `same` is None.
    """
    answers = [contestant() for contestant in contestants]
    if same and not all(same(answers[0], answer) for answer in answers):
        raise AssertionError("the answers differ")
    del answers
    gc.collect()
    gc.freeze()  # or a full collection of the inputs would fall on whichever side came next
    runs = [_run(contestants, seconds / RUNS) for _ in range(RUNS)]
    gc.unfreeze()
    return [Timing(times) for times in zip(*runs, strict=True)]


def _run(contestants, seconds):
    """The median time of each. They take turns, so a slow spell of the machine hits them alike."""
    times = [[] for _ in contestants]
    deadline = time.perf_counter() + seconds
    while not times[0] or time.perf_counter() < deadline:
        for contestant, own_times in zip(contestants, times, strict=True):
            start = time.perf_counter()
            contestant()
            own_times.append(time.perf_counter() - start)
    return list(map(statistics.median, times))


def duration(seconds):
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 0):
        if seconds >= size:
            return f"{three_digits(seconds / (size or 1e-9))} {unit}"


def three_digits(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def ratio(above, below):
    """The ratio of two times. For timings, it is the median over the runs, with their range."""
    ratios = _ratios(above, below)
    median = f"{three_digits(statistics.median(ratios))}x"
    if len(ratios) == 1:
        return median
    return f"{median} ({three_digits(min(ratios))} to {three_digits(max(ratios))})"


def _ratios(above, below):
    if isinstance(above, Timing) and isinstance(below, Timing):
        return list(map(operator.truediv, above.runs, below.runs))
    return [float(above) / float(below)]


def versus(work, ours, peer, theirs):
    """A row of a table. The ratio is in bold where bitknight loses."""
    cell = ratio(theirs, ours)
    if statistics.median(_ratios(theirs, ours)) < 1:
        cell = f"**{cell}**"
    return work, duration(ours), peer, duration(theirs), cell


def per_call(work, ours, peer, theirs, inputs, same=operator.eq):
    """The row for two functions that are each called once for every input."""

    def loop(function):
        return lambda: [function(*arguments) for arguments in inputs]

    times = race(
        loop(ours), loop(theirs), seconds=2, same=lambda a, b: a is b or all(map(same, a, b))
    )
    return versus(work, times[0] / len(inputs), peer, times[1] / len(inputs))


def for_each_width(table):
    """A table with both sides held to AVX2, and then again for AVX-512 if the processor has it."""

    @functools.wraps(table)
    def rows():
        name = f"{table.__module__}.{table.__name__}.__wrapped__"
        code = f"import json, {table.__module__}; print(json.dumps(list({name}())))"
        yield from json.loads(child("-c", code, NUMBA_CPU_NAME="x86-64-v3", NUMBA_CPU_FEATURES=""))
        if "avx512bw" in Path("/proc/cpuinfo").read_text():
            yield from ((f"{work}, AVX-512", *rest) for work, *rest in list(table())[1:])

    return rows


@functools.cache
def _library():
    march = os.environ.get("NUMBA_CPU_NAME", "native")  # C gets the instructions that numba gets
    command = ["cc", "-O3", f"-march={march}", "-shared", "-fPIC", "-o", SCRATCH / "peers.so"]
    subprocess.run([*command, *sorted(SCRIPTS.glob("benchmarks/*.c"))], check=True)
    return ctypes.CDLL(SCRATCH / "peers.so")


def c(name, *arguments):
    """Call a function of the C peers with integers and arrays."""
    values = (
        ctypes.c_void_p(value.ctypes.data)
        if isinstance(value, np.ndarray)
        else ctypes.c_long(value)
        for value in arguments
    )
    return getattr(_library(), name)(*values)


def child(*arguments, **variables):
    """The output of Python in a fresh process."""
    environment = (
        os.environ | {"PYTHONPATH": str(SCRIPTS)} | {k: str(v) for k, v in variables.items()}
    )
    return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)


def command(*arguments):
    """What the bitknight command prints in a fresh process, and its peak memory."""
    code = (
        "import sys, bitknight._cli as cli, benchmarks.harness as harness\n"
        "assert cli.main(sys.argv[1:]) == 0; print(harness.peak_bytes())"
    )
    output, _, peak = child("-c", code, *arguments).rstrip().rpartition("\n")
    return output, int(peak)


def peak_bytes():
    """This process's peak resident memory, on Linux."""
    status = Path("/proc/self/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


def extra_memory(setup, work):
    """How far `work` raises resident memory, in a fresh process that has run `setup`."""
    code = (
        "import numpy as np, bitknight as bk\nfrom benchmarks.harness import peak_bytes\n"
        f"{setup}\nwith open('/proc/self/clear_refs', 'w') as reset: reset.write('5')\n"
        f"before = peak_bytes()\n{work}\nprint(peak_bytes() - before)"
    )
    return int(child("-c", code, MALLOC_MMAP_THRESHOLD_=65536))  # so freed memory is not reused
