"""Opening the files that commands read, and naming a file in its errors."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from bitknight._text import compressed
from bitknight._values import limits

PIPE = "-"  # in place of a file's name: standard input or standard output


@contextmanager
def opened(name: str) -> Iterator[Any]:
    """The bytes of the file `name`, unpacked if it is .gz or .bz2; or standard input for "-"."""
    if name == PIPE and sys.stdin is None:
        raise ValueError("standard input is closed")
    source = nullcontext(sys.stdin.buffer) if name == PIPE else compressed.opened(name)
    with source as stream, naming(shown(name)):
        yield stream


def shown(name: str) -> str:
    return "standard input" if name == PIPE else name


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put `name` on an error that names no file, as a failed read or write does not."""
    try:
        yield
    except OSError as error:
        if error.strerror and error.filename is None:
            error.filename = name
        raise


def read(name: str) -> bytes:
    """Just enough of a file for a parser to see that it is past the limit, if it is."""
    with opened(name) as stream:
        return bytes(stream.read(limits.TEXT_BYTES + 1))
