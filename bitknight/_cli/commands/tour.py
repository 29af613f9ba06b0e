"""Print a route that lands on every free square once, as a grid of move numbers."""

from argparse import ArgumentParser, Namespace

import bitknight as bk
from bitknight._cli.arguments import options
from bitknight._cli.output import writers
from bitknight._cli.output.result import Result, route_fields
from bitknight._values import limits


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser, target=False)
    parser.add_argument("--closed", action="store_true", help="end with a move back to START")
    parser.add_argument("--budget", metavar="MOVES", help="the most moves that a search may try")
    options.add_board(parser)


def run(arguments: Namespace) -> Result:
    from bitknight._cli.arguments.setting import Setting

    budget = options.number(arguments.budget, "--budget")
    limit = {} if budget is None else {"budget": budget}
    setting = Setting(arguments)
    if writers.is_text_only(arguments):
        _require_printable(setting.board, setting.start, closed=arguments.closed)
    route = bk.find_tour(setting.board, setting.start, closed=arguments.closed, **limit)
    kind = "closed" if arguments.closed else "open"
    reason = None if route else f"no tour: there is no {kind} tour from {setting.start}"
    question = {"start": setting.start, "closed": arguments.closed}
    return Result(
        reason=reason,
        text=lambda: route._lines() if route else [],
        fields=lambda: {**question, **route_fields(route), "reason": reason},
        picture=lambda: route or setting.question(),
    )


def _require_printable(board: "bk.Board", start: "bk.Square", *, closed: bool) -> None:
    """Refuse a grid that is too large to print, before the tour is built.

    `find_tour` itself answers at once if there is provably no tour, or if it is past its own limit.
    """
    from bitknight._tours.tour import is_ruled_out

    has_no_tour = is_ruled_out(board._grid, (start.file, start.rank), closed=closed)
    if not has_no_tour and board.width * board.height <= limits.TOUR_SQUARES:
        board._require_listable()
