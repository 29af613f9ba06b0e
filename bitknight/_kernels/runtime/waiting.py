"""What the process does while a kernel compiles: it says so, and it still obeys Ctrl-C."""

import contextlib
import functools
import gc
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from numba.core import event


@functools.cache  # so that it speaks once, and not for each kernel
def announce() -> None:
    """Tell a person at a terminal why nothing happens."""
    with contextlib.suppress(AttributeError, OSError, ValueError):  # no stream, or a closed one
        if sys.stderr.isatty():
            print("bitknight: compiling; this happens on first use only", file=sys.stderr)


@contextlib.contextmanager
def no_garbage_collection() -> Iterator[None]:
    """numba makes so many objects that the collector would scan the whole heap again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextlib.contextmanager
def ctrl_c_between_passes() -> Iterator[None]:
    """Hold Ctrl-C back until numba starts its next pass, or is done.

    LLVM calls back into Python, and so do finalizers. An exception raised in either is printed and
    then dropped, so the program would carry on.
    """
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or not _is_main_thread():
        yield
        return
    held = _HeldSignals(handler)
    signal.signal(signal.SIGINT, held.hold)
    try:
        with event.install_listener("numba:run_pass", held):
            yield
    finally:
        signal.signal(signal.SIGINT, handler)
        held.deliver()


def _is_main_thread() -> bool:
    """Python runs signal handlers in this thread alone."""
    return threading.current_thread() is threading.main_thread()


class _HeldSignals(event.Listener):  # type: ignore[misc]
    def __init__(self, handler: Callable[..., Any]) -> None:
        self._handler = handler
        self._calls: list[tuple[Any, ...]] = []

    def hold(self, *arguments: Any) -> None:
        self._calls.append(arguments)

    def deliver(self) -> None:
        calls = self._calls
        self._calls = []
        for arguments in calls:
            self._handler(*arguments)

    def on_start(self, _: Any) -> None:
        if _is_main_thread():  # another thread may be compiling functions of its own
            self.deliver()

    def on_end(self, _: Any) -> None:
        pass
