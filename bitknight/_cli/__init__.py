"""The `bitknight` command: parse the arguments, run one of `commands`, and write its result."""

import contextlib
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from bitknight._cli import files
from bitknight._cli.arguments import parser
from bitknight._cli.output import messages, writers


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 answered, 1 no route, 2 bad input, 130 interrupted."""
    # With no stream, print would write nowhere, or to the other one. These fail, and discard.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    digits = sys.get_int_max_str_digits()
    try:
        with files.naming("standard output"):
            try:
                return _run(list(sys.argv[1:] if argv is None else argv))
            finally:
                sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`: the reader has all that it wants
        return 0 if _drain(sys.stderr) else 2
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError, ModuleNotFoundError, MemoryError) as error:
        with contextlib.suppress(OSError):
            messages.say(_describe(error))
        return 2
    finally:
        sys.set_int_max_str_digits(digits)  # `count` lifts it
        _drain(sys.stdout)
        _drain(sys.stderr)


def _run(words: list[str]) -> int:
    arguments = parser.parse(words)
    writers.check(arguments)
    result = arguments.run(arguments)
    writers.write(result, arguments)
    return 1 if result.reason else 0


def _drain(stream: TextIO) -> bool:
    """Flush, or else discard: a failed flush at exit would change the exit status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return False
    return True


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "there is not enough memory for this" if isinstance(error, MemoryError) else str(error)
