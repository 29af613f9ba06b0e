"""Sharing work among threads that live for one call, so that a later fork inherits none."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from bitknight._values import checks
from bitknight._values.errors import show


def count(workers: int) -> int:
    """The number of threads for a `workers=` argument: at most one a core."""
    workers = checks.integer(workers, "workers")
    if workers < 1 and workers != -1:
        raise ValueError(f"workers must be at least 1, or -1 for all cores; got {show(workers)}")
    if workers == 1:
        return 1
    return _cores() if workers == -1 else min(workers, _cores())


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share(solve: Callable[[Any], None], blocks: Sequence[Any], threads: int) -> None:
    """Solve every block, on this thread and others. None is at work once this returns or raises."""
    waiting = iter(blocks)

    def work() -> None:
        try:
            for block in waiting:
                solve(block)
        finally:
            list(waiting)  # after an error or Ctrl-C, the others stop at the end of their block

    others = min(threads, len(blocks)) - 1
    if others == 0:
        return work()
    with ThreadPoolExecutor(others) as pool:
        outcomes = [pool.submit(work) for _ in range(others)]
        work()
    for outcome in outcomes:
        outcome.result()
