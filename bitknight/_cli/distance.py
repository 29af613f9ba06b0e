"""Print the fewest moves from START to TARGET."""

from argparse import ArgumentParser, Namespace

from bitknight._cli import options, report


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser)
    options.add_board(parser, capture=True)


def run(arguments: Namespace) -> int:
    from bitknight._cli.setting import Setting

    setting = Setting(arguments, needs_target=True)
    target = setting.nearest()
    moves = setting.ask("distance", target)
    reason = setting.ask("explain", target) if moves is None else None
    fields = {"start": setting.start, "target": target, "distance": moves, "reason": reason}
    route = setting.ask("path", target) if arguments.svg else None
    return report.answer(arguments, fields, [moves], route or setting.question())
