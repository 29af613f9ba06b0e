"""The `bitknight` command. Each subcommand is a module with `configure` and `run`.

They import the engine inside `run`, so that `--help` does not wait for numba.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from bitknight import __version__
from bitknight._cli import annotate, count, distance, map_, moves, path, plan, solve, tour, visit

_COMMANDS = (solve, distance, path, map_, moves, count, visit, tour, plan, annotate)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 answered, 1 no route, 2 bad input, 130 interrupted."""
    arguments = _parse(list(sys.argv[1:] if argv is None else argv))
    digits = sys.get_int_max_str_digits()
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`: the reader has all that it wants
        if isinstance(sys.stdout, io.TextIOWrapper):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError, ModuleNotFoundError, MemoryError) as error:
        print(f"bitknight: {_describe(error)}", file=sys.stderr)
        return 2
    finally:
        sys.set_int_max_str_digits(digits)  # `count` lifts it
    return status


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
