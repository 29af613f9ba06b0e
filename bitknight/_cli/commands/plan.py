"""Follow a plan of L, R, U and D from the top left, and print the row and column reached."""

from argparse import ArgumentParser, Namespace

from bitknight._cli import files
from bitknight._cli.arguments import options
from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a line with n, then the plan; or -")
    options.add_encoding(parser.add_argument)


def run(arguments: Namespace) -> Result:
    from bitknight import _plans

    board, steps = _plans.parse(files.read(arguments.file), arguments.encoding)
    end = _plans.follow_plan(board, (0, board.height - 1), steps)
    return Result(text=lambda: [f"{board.height - end.rank} {end.file + 1}"])
