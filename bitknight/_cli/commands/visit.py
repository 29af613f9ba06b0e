"""Print a shortest route from START that lands on every TARGET."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

import bitknight as bk
from bitknight._cli.arguments import options
from bitknight._cli.output.result import Result, route_fields
from bitknight._values.errors import count_moves

if TYPE_CHECKING:
    from bitknight._cli.arguments.setting import Setting


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser, target=False)
    parser.add_argument("targets", metavar="TARGET", nargs="*", help="or every T of the diagram")
    parser.add_argument("--ordered", action="store_true", help="take them in the order given")
    parser.add_argument("--closed", action="store_true", help="end on START")
    options.add_board(parser)


def run(arguments: Namespace) -> Result:
    from bitknight._cli.arguments.setting import Setting

    setting = Setting(arguments, needs_target=True)
    closed = arguments.closed
    route = bk.visit(
        setting.board, setting.start, setting.targets, ordered=arguments.ordered, closed=closed
    )
    reason = None if route else _reason(setting, closed)
    question = {"start": setting.start, "targets": setting.targets, "closed": closed}
    return Result(
        reason=reason,
        text=lambda: [count_moves(route.move_count), route] if route else [],
        fields=lambda: {**question, **route_fields(route), "reason": reason},
        picture=lambda: setting.question(route),
    )


def _reason(setting: "Setting", closed: bool) -> str:
    trips = [(setting.start, target) for target in setting.targets]
    if closed:
        trips += [(target, setting.start) for target in setting.targets]
    for here, there in trips:
        if setting.board.distance(here, there) is None:
            return setting.board.explain(here, there)
    return "cut off: each target can be reached, but not all of them on one route"
