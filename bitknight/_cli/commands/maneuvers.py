"""Write a CSV row for every run of quiet moves by one knight in a PGN file."""

import functools
from argparse import ArgumentParser, Namespace

from bitknight._cli.arguments import records
from bitknight._cli.output.result import Result
from bitknight._values.numbers import whole_number


def configure(parser: ArgumentParser) -> None:
    records.add_options(parser, "games", "PGN tag")
    parser.add_argument(
        "--gap", metavar="N", default="6", help="the most half-moves from one move to the next"
    )
    parser.set_defaults(avoid="exchange")


def run(arguments: Namespace) -> Result:
    from bitknight._games import listings, maneuvers

    gap = whole_number(arguments.gap, "--gap")
    rows_of = functools.partial(listings.maneuver_rows, avoid=arguments.avoid, gap=gap)
    names = list(maneuvers.COLUMNS)
    return Result(csv=lambda: records.csv_of(arguments, names, rows_of, "games"))
