"""Answer a task file: a diagram, then queries such as 'd3 1000000000'."""

from argparse import ArgumentParser, Namespace

from bitknight._cli import files
from bitknight._cli.arguments import options
from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the task, or - for standard input")
    options.add_piece(parser.add_argument)
    options.add_diagram(parser.add_argument)


def run(arguments: Namespace) -> Result:
    from bitknight._diagrams import task_file

    piece = options.piece("knight" if arguments.piece is None else arguments.piece)
    data = files.read(arguments.file)
    legend = options.legend(arguments.legend)
    task = task_file.parse(data, legend, origin=arguments.origin, encoding=arguments.encoding)
    answers = task_file.solve(task, piece)
    return Result(text=lambda: [answers])
