"""The `bitknight` command: parse the arguments, run one of `commands`, and write its result."""

import contextlib
import io
import os
import sys
import traceback
from collections.abc import Sequence
from typing import TextIO

from bitknight._cli import files
from bitknight._cli.arguments import parser
from bitknight._cli.output import messages, writers

ANSWERED, NO_ROUTE, FAILED = 0, 1, 2  # the exit statuses


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    digits = sys.get_int_max_str_digits()
    try:
        with files.naming("standard output"), messages.warnings_on_one_line():
            _prepare_streams()
            try:
                return _run(list(sys.argv[1:] if argv is None else argv))
            finally:
                sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`: the reader has all that it wants
        return ANSWERED if _drain(sys.stderr) else FAILED
    except Exception as error:  # left to Python, it would exit with NO_ROUTE
        with contextlib.suppress(OSError):
            messages.say(_describe(error))
        return FAILED
    finally:
        sys.set_int_max_str_digits(digits)  # `count` lifts it
        _drain(sys.stdout)
        _drain(sys.stderr)


def _prepare_streams() -> None:
    # With no stream, print would write nowhere, or to the other one. The stand-in for standard
    # output fails when it is written to, and the one for standard error discards.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def _run(words: list[str]) -> int:
    arguments = parser.parse(words)
    writers.check(arguments)
    result = arguments.run(arguments)
    writers.write(result, arguments)
    return NO_ROUTE if result.reason else ANSWERED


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
    if isinstance(error, MemoryError):
        return "there is not enough memory for this"
    if isinstance(error, ValueError | OSError | ModuleNotFoundError) or type(error) is RuntimeError:
        return str(error)
    summary = f"failed with {type(error).__name__}: {error}"
    return f"{summary}\n{traceback.format_exc()}" if sys.flags.dev_mode else summary
