"""The options of the commands that make exercises for pupils."""

from argparse import ArgumentParser, Namespace
from random import randrange

from bitknight._text.numbers import whole_number


def add_options(parser: ArgumentParser, things: str, how_many: str = "1") -> None:
    add = parser.add_argument
    add("--count", metavar="C", help=f"how many {things}; {how_many} by default")
    add("--seed", metavar="S", help=f"the same seed gives the same {things}")
    add("--title", metavar="TEXT", help="the heading of the saved files")
    add("--per-page", choices=["6", "12"], default="6", help="on the worksheet; 6 by default")


def count(arguments: Namespace, default: int = 1) -> int:
    if arguments.count is None:
        return default
    number = whole_number(arguments.count, "--count")
    if number == 0:
        raise ValueError("--count must be at least 1, got 0")
    return number


def seed(arguments: Namespace) -> int:
    """Without the option it is drawn here, so that the output can name it."""
    return randrange(10**9) if arguments.seed is None else whole_number(arguments.seed, "--seed")
