"""Where output goes: checking a destination, and saving several files all together or not at all.

A regular file is *replaced*: its text goes to a draft beside it, which then takes its name.
Standard output, another descriptor, a device or a pipe is a *stream*, and is only added to.
"""

import errno
import io
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TextIO

from bitknight._cli.files import PIPE, naming

# The steps that take back a `save` in progress. The signal handler in `__main__` runs them too.
UNDO = ExitStack()

_DESCRIPTOR = re.compile(r"/(?:dev|dev/fd|proc/self/fd)/(stdout|stderr|[0-9]+)")


def is_standard_output(name: str) -> bool:
    descriptor = _DESCRIPTOR.fullmatch(os.path.abspath(name))
    return name == PIPE or bool(descriptor and descriptor[1] in ("stdout", "1"))


def is_replaced(name: str) -> bool:
    if name == PIPE or _DESCRIPTOR.fullmatch(os.path.abspath(name)):
        return False
    return os.path.isfile(name) or not os.path.exists(name)


def is_same_file(name: str, output: str, stream: TextIO) -> bool:
    """Whether `name`, for which "-" means `stream`, is the regular file that `output` writes to."""
    try:
        status = os.stat(stream.fileno() if name == PIPE else name)
        written = os.stat(sys.stdout.fileno() if output == PIPE else output)
    except (OSError, AttributeError):  # no such file, or no such stream
        return False
    return stat.S_ISREG(status.st_mode) and os.path.samestat(status, written)


def require_writable(name: str) -> None:
    """Raise the error that `save` would meet, as far as it can be foreseen."""
    if name == PIPE:
        with suppress(io.UnsupportedOperation):  # a stream with no descriptor
            os.write(sys.stdout.fileno(), b"")
        return
    if not name:
        raise ValueError("the name of an output file is empty")
    if os.path.basename(name) in ("", os.curdir, os.pardir) or os.path.isdir(name):
        raise ValueError(f"{name} names a directory; give the name of a file")
    with _reported_as(name):
        if is_replaced(name):
            _require_replaceable(Path(os.path.realpath(name)))
        elif not os.access(name, os.W_OK):
            open(name, "ab").close()  # for its error


def _require_replaceable(path: Path) -> None:
    tempfile.TemporaryFile(dir=path.parent).close()
    try:
        status = path.stat()
    except FileNotFoundError:
        return
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only, so it is not replaced")
    # In a sticky folder such as /tmp, only root and these two owners may replace a file.
    folder = path.parent.stat()
    if folder.st_mode & stat.S_ISVTX and os.geteuid() not in (0, status.st_uid, folder.st_uid):
        raise PermissionError(errno.EPERM, "another user owns the file, so it cannot be replaced")


def save(outputs: Mapping[str, Iterable[str]]) -> None:
    """Write the chunks of each output. After any failure, every replaced file is as it was."""
    replaced = {name: Path(os.path.realpath(name)) for name in outputs if is_replaced(name)}
    with UNDO:
        drafts = {name: _draft(name, path, outputs[name]) for name, path in replaced.items()}
        for name in [name for name in outputs if name not in replaced]:
            _add_to_stream(name, outputs[name])
        # One rename is atomic. For several, the old files wait aside until all have succeeded.
        old_files = []
        for name, path in replaced.items():
            with _reported_as(name):
                if len(replaced) > 1:
                    old_files.append(_set_aside(path))
                drafts[name].replace(path)
        UNDO.pop_all()
    for old_file in old_files:
        old_file.unlink(missing_ok=True)


def _draft(name: str, path: Path, chunks: Iterable[str]) -> Path:
    draft = _beside(path)
    UNDO.callback(draft.unlink, missing_ok=True)
    with _reported_as(name):
        stream = draft.open("x", encoding="utf-8", newline="")
    with naming(name), stream:
        if path.exists():
            shutil.copymode(path, draft)
        _pour(chunks, stream)
    return draft


def _add_to_stream(name: str, chunks: Iterable[str]) -> None:
    with (
        suppress(BrokenPipeError),  # as under `| head`: the reader has all that it wants
        naming("standard output" if name == PIPE else name),
        nullcontext(sys.stdout) if name == PIPE else open(name, "a", encoding="utf-8") as stream,
    ):
        _pour(chunks, stream)


def _set_aside(path: Path) -> Path:
    """Move the file at `path`, if there is one, to a name from which UNDO brings it back."""
    old_file = _beside(path)
    if path.exists():
        UNDO.callback(lambda: old_file.exists() and old_file.replace(path))
        path.rename(old_file)
    else:
        UNDO.callback(path.unlink, missing_ok=True)
    return old_file


def _beside(path: Path) -> Path:
    return path.with_name(f".bitknight-{os.urandom(6).hex()}.tmp")


@contextmanager
def _reported_as(name: str) -> Iterator[None]:
    """Put the output's name on an error, in place of a temporary file's."""
    try:
        yield
    except OSError as error:
        error.filename = name
        raise


def _pour(chunks: Iterable[str], stream: TextIO) -> None:
    try:
        for chunk in chunks:
            stream.write(chunk)
        stream.flush()
    finally:
        if isinstance(chunks, Generator):  # so that it closes its input and clears its progress
            chunks.close()
