"""Print a shortest route from START to TARGET, or one of exactly K moves."""

from argparse import ArgumentParser, Namespace

from bitknight._cli import options, report


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser)
    parser.add_argument("--k", help="take exactly K moves")
    options.add_board(parser, capture=True)


def run(arguments: Namespace) -> int:
    from bitknight._cli.setting import Setting

    k = options.number(arguments.k, "--k")
    setting = Setting(arguments, needs_target=True)
    target = setting.nearest(k)
    route = setting.ask("path", target, k)
    fields = {
        "start": setting.start,
        "target": target,
        "k": k,
        "distance": route.move_count if route and k is None else setting.ask("distance", target),
        **report.route_fields(route),
        "reason": None if route else setting.ask("explain", target, k),
    }
    return report.answer(arguments, fields, [route], route or setting.question())
