"""Opening a file that may be compressed. Its suffix says whether it is."""

import contextlib
import fileinput
import os
import zlib
from collections.abc import Iterator
from typing import IO

from bitknight._values.errors import ParseError


@contextlib.contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """The file's bytes, unpacked if it is .gz or .bz2. Damage shows as they are read."""
    try:
        with fileinput.hook_compressed(path, "rb") as stream:
            yield stream
    except (EOFError, zlib.error, OSError) as error:
        if getattr(error, "errno", None):  # the error is the system's, not the decompressor's
            raise
        raise ParseError(f"{os.fspath(path)} cannot be unpacked: {error}") from None
