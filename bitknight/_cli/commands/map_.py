"""Print the fewest moves from START to every square."""

from argparse import ArgumentParser, Namespace

from bitknight._cli.arguments import options
from bitknight._cli.output import writers
from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser, target=False)
    parser.add_argument("more_starts", metavar="START", nargs="*", help="more: the nearest counts")
    options.add_board(parser, capture=True)


def run(arguments: Namespace) -> Result:
    from bitknight._cli.arguments.setting import Setting

    setting = Setting(arguments)
    if writers.needs_every_square(arguments):
        setting.board._grid.require_floodable()
        setting.board._require_listable()
    reach = setting.flood()

    def fields() -> dict[str, object]:
        rows = ([None if moves < 0 else moves for moves in row.tolist()] for row in reach.distances)
        starts = {"starts": reach.starts} if arguments.more_starts else {}
        return {"start": reach.start, **starts, "distances": rows}

    return Result(text=reach._lines, fields=fields, picture=lambda: reach)
