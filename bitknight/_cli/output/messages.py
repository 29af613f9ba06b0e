"""What goes to standard error: messages, warnings and progress."""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def say(message: str) -> None:
    print(f"bitknight: {message}", file=sys.stderr)


def warn(message: str) -> None:
    say(f"warning: {message}")


@contextmanager
def warnings_on_one_line() -> Iterator[None]:
    """Show the library's warnings like the command's own, with no file name or source line."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: warn(str(message))
        yield


@contextmanager
def progress(noun: str, *, quiet: bool = False) -> Iterator[Callable[[int], None]]:
    """Give a function that shows a count, such as "12 positions", on one line of a terminal."""
    is_shown = sys.stderr.isatty() and not quiet
    began = time.perf_counter()

    def show(done: int) -> None:
        if is_shown:
            rate = done / (time.perf_counter() - began)
            print(f"\r{done:,} {noun}, {rate:,.0f} a second ", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if is_shown:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
