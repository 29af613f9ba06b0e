"""Print where the piece can stand after exactly 0, 1, 2, ... moves, until that repeats."""

from argparse import ArgumentParser, Namespace

from bitknight._cli.commands import map_
from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    map_.configure(parser)


def run(arguments: Namespace) -> Result:
    from bitknight._cli.arguments.setting import Setting
    from bitknight._cli.output.views import FrontierStrip

    reach = Setting(arguments).flood()
    strip = FrontierStrip(reach)

    def fields() -> dict[str, object]:
        starts = {"starts": reach.starts} if arguments.more_starts else {}
        cycle = {"settled": strip.settled, "period": strip.period}
        return {"start": reach.start, **starts, **cycle, "frontiers": strip.squares_by_frontier()}

    return Result(text=strip.lines, fields=fields, picture=lambda: strip)
