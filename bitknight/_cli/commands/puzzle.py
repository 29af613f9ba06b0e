"""Solve a chess puzzle: the fewest moves in which the piece on SQUARE meets its GOAL."""

from argparse import ArgumentParser, Namespace

import bitknight as bk
from bitknight._cli.arguments import options
from bitknight._cli.output import writers
from bitknight._cli.output.result import Result
from bitknight._values.errors import digits, show
from bitknight._values.square import Square, locate, locate_all

_NAMED_GOALS = "capture_all", "check"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("square", metavar="SQUARE", help="any piece but a pawn, such as e4")
    parser.add_argument(
        "goal", metavar="GOAL", nargs="+", help="some squares, capture_all or check"
    )
    parser.add_argument("--fen", required=True, help="the position")
    options.add_avoid(parser.add_argument)
    parser.add_argument(
        "--capture", action="store_true", help="any move may take any enemy piece but the king"
    )
    parser.add_argument("--ordered", action="store_true", help="visit the squares in their order")
    writers.add_options(parser, "json", "svg")


def run(arguments: Namespace) -> Result:
    position = bk.Position.from_fen(arguments.fen)
    start = Square(*locate(options.square(arguments.square), 8, 8))
    goal = _goal(arguments.goal)
    if arguments.ordered and isinstance(goal, str):
        raise ValueError(f"--ordered needs squares as the GOAL, got {goal}")
    puzzle = bk.Puzzle(
        position,
        start,
        goal,
        avoid=arguments.avoid or "none",
        capture=arguments.capture,
        ordered=arguments.ordered,
    )
    found = puzzle.solve()
    fields: dict[str, object] = {"start": start, "goal": goal}
    if found is None:
        reason = puzzle.explain()
        fields |= {"par": None, "count": 0, "hints": [], "route": None, "reason": reason}
        return Result(reason=reason, fields=lambda: fields, picture=lambda: puzzle)
    route = found.route
    fields |= {"par": found.par, "count": found.count, "hints": found.hints, "route": route}
    verdict = "unique" if found.count == 1 else f"not unique: {digits(found.count)} solutions"
    return Result(
        text=lambda: [f"par {found.par}, {verdict}", route],
        fields=lambda: fields | {"reason": None},
        picture=lambda: route,
    )


def _goal(words: list[str]) -> str | list[Square]:
    named = [name for word in words if (name := word.lower().replace("-", "_")) in _NAMED_GOALS]
    if {"w", "b"} & set(words):
        raise ValueError("part of the FEN stands among the goals; put a FEN in quotes")
    if named and len(words) > 1:
        raise ValueError(f"{named[0]} is a goal by itself, and cannot be joined with others")
    if named:
        return named[0]
    if not all(any(map(str.isdigit, word)) for word in words):
        raise ValueError(f"GOAL must be squares, capture_all or check, got {show(' '.join(words))}")
    return [Square(*point) for point in locate_all(options.squares(words), 8, 8, "goal")]
