"""What the process does while a kernel compiles: it says so, and it still obeys Ctrl-C."""

import contextlib
import functools
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from numba.core import event
from numba.core.compiler_lock import global_compiler_lock


@functools.cache  # so that it speaks once, and not for each kernel
def announce() -> None:
    """Tell a person at a terminal why nothing happens."""
    with contextlib.suppress(AttributeError, OSError, ValueError):  # no stream, or a closed one
        if sys.stderr.isatty():
            print("bitknight: compiling; this happens on first use only", file=sys.stderr)


def interruptibly(compile_: Callable[[], Any]) -> Any:
    """Compile in a thread of its own, so that Ctrl-C interrupts the wait and not the compiler.

    LLVM calls back into Python, and so do finalizers. A KeyboardInterrupt in either is printed and
    then dropped. Holding it back with a signal handler would wipe one that C code had installed.
    """
    if threading.current_thread() is not threading.main_thread():  # only that one is interrupted
        return compile_()
    if global_compiler_lock.is_locked():  # by this thread, so the other would wait for ever
        return compile_()
    job = _Job(compile_)
    try:
        return job.wait()
    finally:
        job.is_abandoned = True


class _Job(event.Listener):  # type: ignore[misc]
    """One compilation. Once nobody waits for it, it stops at numba's next pass."""

    def __init__(self, compile_: Callable[[], Any]) -> None:
        self.is_abandoned = False
        self._compile = compile_
        self._outcome: Future[Any] = Future()
        self._thread = threading.Thread(target=self._run, name="bitknight compiler")

    def wait(self) -> Any:
        try:
            self._thread.start()
        except RuntimeError:  # no thread is to be had, as when Python is exiting
            return self._compile()
        self._outcome.exception()  # a `join` that is interrupted takes the thread for finished
        self._thread.join()
        return self._outcome.result()

    def _run(self) -> None:
        try:
            with event.install_listener("numba:run_pass", self):
                self._outcome.set_result(self._compile())
        except BaseException as error:
            self._outcome.set_exception(error)

    def on_start(self, _: Any) -> None:
        if self.is_abandoned and threading.current_thread() is self._thread:
            raise KeyboardInterrupt

    def on_end(self, _: Any) -> None:
        pass
