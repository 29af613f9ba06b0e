"""The options of the commands that make exercises for pupils, and the pages that they shape."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from random import randrange

import bitknight as bk
from bitknight._values.numbers import whole_number


def add_options(parser: ArgumentParser, things: str, how_many: str = "1") -> None:
    add = parser.add_argument
    add("--count", metavar="C", help=f"how many {things}; {how_many} by default")
    add("--seed", metavar="S", help=f"the same seed gives the same {things}")
    add("--title", metavar="TEXT", help="the heading of the saved files")
    add(
        "--per-page",
        choices=["6", "12"],
        default="6",
        help="on the worksheet and its key; 6 by default",
    )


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


def worksheet(
    items: Sequence["bk.Puzzle | bk.Diagram"], arguments: Namespace, seed: int, *, answers: bool
) -> Iterator[str]:
    """The sheet names its seed as the key does, so that its key can be found, or made later."""
    from bitknight._handouts.handouts import worksheet_chunks

    per_page = int(arguments.per_page)
    return worksheet_chunks(items, arguments.title, per_page, answers, f"seed {seed}")
