"""The `bitknight` command. Each subcommand is a module with `configure` and `run`.

They import the engine inside `run`, so that `--help` does not wait for numba.
"""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from bitknight import __version__
from bitknight._cli import (
    annotate,
    count,
    distance,
    files,
    map_,
    maze,
    moves,
    path,
    plan,
    puzzle,
    solve,
    tour,
    visit,
)

_COMMANDS = (solve, distance, path, map_, moves, count, visit, tour, maze, plan, puzzle, annotate)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 answered, 1 no route, 2 bad input, 130 interrupted."""
    # With no stream, print would write nowhere, or to the other one. These fail, and discard.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    digits = sys.get_int_max_str_digits()
    try:
        with files.naming("standard output"):
            try:
                arguments = _parse(list(sys.argv[1:] if argv is None else argv))
                return int(arguments.run(arguments))
            finally:
                sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`: the reader has all that it wants
        return 0 if _drain(sys.stderr) else 2
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError, ModuleNotFoundError, MemoryError) as error:
        with contextlib.suppress(OSError):
            print(f"bitknight: {_describe(error)}", file=sys.stderr)
        return 2
    finally:
        sys.set_int_max_str_digits(digits)  # `count` lifts it
        _drain(sys.stdout)
        _drain(sys.stderr)


def _drain(stream: TextIO) -> bool:
    """Flush, or else discard: a failed flush at exit would change the exit status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return False
    return True


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bitknight",
        description="Knight moves on boards with obstacles.",
        epilog="Exit status: 0 answered, 1 no route, 2 bad input.",
    )
    parser.add_argument("--version", action="version", version=f"bitknight {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2].rstrip("_")
        summary = module.__doc__
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.configure(command)
        command.set_defaults(run=module.run)
    for at in reversed(range(len(argv) - 1)):  # argparse would take -=free for an option
        if argv[at] == "--legend" and argv[at + 1].startswith("-="):
            argv[at : at + 2] = [f"--legend={argv[at + 1]}"]
    if argv and argv[0] in commands.choices:  # so that options may stand between the squares
        command = commands.choices[argv[0]]
        arguments, extra = command.parse_known_intermixed_args(argv[1:])
        if extra:
            advice = "; put a FEN in quotes" if getattr(arguments, "fen", None) else ""
            command.error(f"unrecognized arguments: {' '.join(extra)}{advice}")
        return arguments
    return parser.parse_args(argv)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "there is not enough memory for this" if isinstance(error, MemoryError) else str(error)
