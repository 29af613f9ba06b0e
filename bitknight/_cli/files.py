"""Reading input, and writing output whole or not at all."""

import errno
import io
import os
import re
import shutil
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TextIO, cast

from bitknight._values import limits

PIPE = "-"  # in place of a file's name: standard input or standard output
_DESCRIPTOR = re.compile(r"/(?:dev|dev/fd|proc/self/fd)/(stdout|stderr|[0-9]+)")
_ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]


@contextmanager
def opened(name: str) -> Iterator[io.BufferedReader]:
    """The file `name`, or standard input for "-"."""
    if name == PIPE and sys.stdin is None:
        raise ValueError("standard input is closed")
    with nullcontext(sys.stdin.buffer) if name == PIPE else open(name, "rb") as stream:
        reader = cast(io.BufferedReader, stream)
        with naming("standard input" if name == PIPE else name):
            reader.peek()
        yield reader


@contextmanager
def naming(name: str, draft: Path | None = None) -> Iterator[None]:
    """Put `name` on an error that names no file, as a failed read or write does not."""
    try:
        yield
    except OSError as error:
        if error.strerror and error.filename in (None, str(draft)):
            error.filename = name
        raise


def read(name: str) -> bytes:
    """Just enough of a file for a parser to see that it is past the limit, if it is."""
    with opened(name) as stream:
        return stream.read(limits.TEXT_BYTES + 1)


def require_distinct(source: str | None, output: str | None) -> None:
    """Refuse to write to the file that is read, though either may be a redirected stream."""
    if not source or not output:
        return
    with suppress(OSError, AttributeError):  # no such file, or no such stream
        read = os.stat(sys.stdin.fileno() if source == PIPE else source)
        write = os.stat(sys.stdout.fileno() if output == PIPE else output)
        if stat.S_ISREG(read.st_mode) and os.path.samestat(read, write):
            name = "standard output" if output == PIPE else output
            raise ValueError(f"{name} is the input; give the output another name")


def require_file_name(name: str) -> None:
    """Refuse a name for an output that is a folder's, or lies in a folder that does not exist."""
    if not name:
        raise ValueError("the name of an output file is empty")
    if os.path.basename(name) in ("", os.curdir, os.pardir) or os.path.isdir(name):
        raise ValueError(f"{name} names a directory; give the name of a file")
    if not os.path.exists(os.path.dirname(name) or os.curdir):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def is_replaced(name: str) -> bool:
    """Whether `written` makes a new file. It only adds to a descriptor, a device or a pipe."""
    if name == PIPE or _DESCRIPTOR.fullmatch(os.path.abspath(name)):
        return False
    return os.path.isfile(name) or not os.path.exists(name)


@contextmanager
def written(name: str) -> Iterator[TextIO]:
    """A file that takes its name only once it is complete, or standard output for "-"."""
    descriptor = _DESCRIPTOR.fullmatch(os.path.abspath(name))
    if name == PIPE or (descriptor and descriptor[1] in ("stdout", "1")):
        yield sys.stdout
        return
    if not is_replaced(name):
        with naming(name), open(name, "a", encoding="utf-8") as stream:
            yield stream
        return
    path = Path(name).resolve()
    draft = path.with_name(f".bitknight-{os.urandom(6).hex()}.tmp")
    try:
        with naming(name, draft), _ending_as_interrupt():
            with draft.open("x", encoding="utf-8", newline="") as stream:
                yield stream
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()


@contextmanager
def _ending_as_interrupt() -> Iterator[None]:
    """So that `kill` or a closed terminal leaves no draft. What `nohup` ignores stays ignored."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    fatal = [n for n in _ENDINGS if is_main_thread and signal.getsignal(n) == signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, signal.default_int_handler)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
