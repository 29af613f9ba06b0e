"""Print the fewest moves from START to every square."""

from argparse import ArgumentParser, Namespace

from bitknight._cli import options, report


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser, target=False)
    options.add_board(parser, capture=True)


def run(arguments: Namespace) -> int:
    from bitknight._cli.setting import Setting

    reach = Setting(arguments).flood()
    if arguments.json:
        reach._require_listable()
    rows = ([None if moves < 0 else moves for moves in row.tolist()] for row in reach.distances)
    fields = {"start": reach.start, "distances": rows}
    return report.answer(arguments, fields, report.grid(arguments, reach), reach)
