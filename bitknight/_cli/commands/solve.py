"""Answer a task file: a diagram, then queries such as 'd3 1000000000'."""

from argparse import ArgumentParser, Namespace

from bitknight._cli import files
from bitknight._cli.arguments import options
from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the task, or - for standard input")
    options.add_legend(parser.add_argument)


def run(arguments: Namespace) -> Result:
    from bitknight._solvers import task
    from bitknight._text import task_file

    data = files.read(arguments.file)
    answers = task.solve(task_file.parse(data, options.legend(arguments.legend)))
    return Result(text=lambda: [answers])
