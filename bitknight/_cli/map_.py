"""Print the fewest moves from START to every square."""

from argparse import ArgumentParser, Namespace

from bitknight._cli import options, report


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser, target=False)
    parser.add_argument("more_starts", metavar="START", nargs="*", help="more: the nearest counts")
    options.add_board(parser, capture=True)


def run(arguments: Namespace) -> int:
    from bitknight._cli.setting import Setting

    setting = Setting(arguments)
    if arguments.json or not arguments.svg:
        setting.board._grid.require_floodable()
        setting.board._require_listable()
    reach = setting.flood()
    table = reach.distances if arguments.json else ()  # a picture needs no table
    rows = ([None if moves < 0 else moves for moves in row.tolist()] for row in table)
    starts = {"starts": reach.starts} if arguments.more_starts else {}
    fields = {"start": reach.start, **starts, "distances": rows}
    return report.answer(arguments, fields, report.grid(arguments, reach), reach)
