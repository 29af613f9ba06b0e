"""Print the fewest moves from START to TARGET."""

from argparse import ArgumentParser, Namespace

from bitknight._cli.arguments import options
from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser)
    options.add_board(parser, capture=True)


def run(arguments: Namespace) -> Result:
    from bitknight._cli.arguments.setting import Setting

    setting = Setting(arguments, needs_target=True)
    target = setting.nearest()
    moves = setting.ask("distance", target)
    reason = setting.ask("explain", target) if moves is None else None
    fields = {"start": setting.start, "target": target, "distance": moves, "reason": reason}
    return Result(
        reason=reason,
        text=lambda: [moves],
        fields=lambda: fields,
        picture=lambda: setting.ask("path", target) or setting.question(),
    )
