"""Print a route that lands on every free square once, as a grid of move numbers."""

from argparse import ArgumentParser, Namespace

import bitknight as bk
from bitknight._cli import options, report


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser, target=False)
    parser.add_argument("--closed", action="store_true", help="end with a move back to START")
    parser.add_argument("--budget", metavar="MOVES", help="the most moves that a search may try")
    options.add_board(parser)


def run(arguments: Namespace) -> int:
    from bitknight._cli.setting import Setting

    budget = options.number(arguments.budget, "--budget")
    limit = {} if budget is None else {"budget": budget}
    setting = Setting(arguments)
    route = bk.find_tour(setting.board, setting.start, closed=arguments.closed, **limit)
    kind = "closed" if arguments.closed else "open"
    fields = {
        "start": setting.start,
        "closed": arguments.closed,
        **report.route_fields(route),
        "reason": None if route else f"no tour: there is no {kind} tour from {setting.start}",
    }
    text = report.grid(arguments, route) if route else []
    return report.answer(arguments, fields, text, route or setting.question())
