"""The parser of the command line, with a subcommand for each of `COMMANDS`."""

import re
from argparse import ArgumentParser, Namespace

from bitknight import __version__
from bitknight._cli.commands import COMMANDS


def parse(words: list[str]) -> Namespace:
    """The arguments, with the command's function under `run`."""
    parser, subparsers = _parsers()
    words = _with_legends_joined(words)
    if not words or words[0] not in subparsers:
        return parser.parse_args(words)
    # Only a command's own parser can take options that stand between the squares.
    subparser = subparsers[words[0]]
    arguments, extra = subparser.parse_known_intermixed_args(words[1:])
    if extra:
        advice = "; put a FEN in quotes" if getattr(arguments, "fen", None) else ""
        subparser.error(f"unrecognized arguments: {' '.join(extra)}{advice}")
    return arguments


def _parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    parser = ArgumentParser(
        prog="bitknight",
        description="Knight moves on boards with obstacles.",
        epilog="Exit status: 0 answered, 1 no route, 2 bad input or another failure.",
    )
    parser.add_argument("--version", action="version", version=f"bitknight {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in COMMANDS.items():
        summary = module.__doc__
        command = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.configure(command)
        command.set_defaults(run=module.run, command=name)
    return parser, dict(subparsers.choices)


def _with_legends_joined(words: list[str]) -> list[str]:
    """Join `--legend -1=free` into one word, or argparse would take the value for an option."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--legend"] and re.match("-[0-9]*=", word):
            joined[-1] = f"--legend={word}"
        else:
            joined.append(word)
    return joined
