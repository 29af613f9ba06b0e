"""Sharing work among threads that live for one call, so that a later fork inherits none."""

import _thread
import contextlib
import os
from collections import deque
from collections.abc import Callable, Iterable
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


def share(solve: Callable[[Any], None], blocks: Iterable[Any], threads: int) -> None:
    """Solve every block, on this thread and others. None is at work once this returns or raises."""
    waiting = deque(blocks)
    errors: list[BaseException] = []
    busy = [_thread.allocate_lock() for _ in range(min(threads, len(waiting)) - 1)]

    def work() -> None:
        while True:
            try:
                block = waiting.popleft()
            except IndexError:
                return
            solve(block)

    def assist(lock: _thread.LockType) -> None:
        with lock:
            try:
                work()
            except BaseException as error:
                waiting.clear()
                errors.append(error)

    try:
        with contextlib.suppress(RuntimeError):  # no more threads are to be had, so use fewer
            for lock in busy:
                _thread.start_new_thread(assist, (lock,))  # Thread.start would wait for it to wake
        work()
    finally:
        waiting.clear()  # after Ctrl-C, the others stop at the end of their block
        for lock in busy:
            with lock:
                pass
    if errors:
        raise errors[0]
