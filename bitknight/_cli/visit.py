"""Print a shortest route from START that lands on every TARGET."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

import bitknight as bk
from bitknight._cli import options, report
from bitknight._values.errors import count_moves

if TYPE_CHECKING:
    from bitknight._cli.setting import Setting


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser, target=False)
    parser.add_argument("targets", metavar="TARGET", nargs="*", help="or every T of the diagram")
    parser.add_argument("--ordered", action="store_true", help="take them in the order given")
    options.add_board(parser)


def run(arguments: Namespace) -> int:
    from bitknight._cli.setting import Setting

    setting = Setting(arguments, needs_target=True)
    route = bk.visit(setting.board, setting.start, setting.targets, ordered=arguments.ordered)
    fields = {
        "start": setting.start,
        "targets": setting.targets,
        **report.route_fields(route),
        "reason": None if route else _reason(setting),
    }
    text = [count_moves(route.move_count), route] if route else []
    return report.answer(arguments, fields, text, setting.question(route))


def _reason(setting: "Setting") -> str:
    for target in setting.targets:
        if setting.board.distance(setting.start, target) is None:
            return setting.board.explain(setting.start, target)
    return "cut off: each target can be reached, but not all of them on one route"
