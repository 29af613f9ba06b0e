"""Answer tasks, each a diagram and then queries such as 'd3 1000000000'."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from bitknight._cli import files
from bitknight._cli.arguments import options
from bitknight._cli.output.result import Result
from bitknight._values.errors import LimitError, ParseError
from bitknight._values.piece import KNIGHT


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="any number of tasks, or - for standard input")
    add("--explain", action="store_true", help="print each query, its answer and the reason")
    options.add_piece(add)
    options.add_diagram(add)


def run(arguments: Namespace) -> Result:
    return Result(text=lambda: _lines(arguments))


def _lines(arguments: Namespace) -> Iterator[str]:
    from bitknight._diagrams import answers, task_file
    from bitknight._diagrams.legend import Legend
    from bitknight._text import text
    from bitknight._text.source import Source

    piece = KNIGHT if arguments.piece is None else options.piece(arguments.piece)
    legend = Legend(options.legend(arguments.legend))
    in_bulk = piece == KNIGHT and not legend.given and not arguments.explain
    for name in arguments.files:
        with files.opened(name) as stream:
            encoding = text.encoding_of(stream.peek(4), arguments.encoding)
            source = Source(text.blocks(stream, encoding))
            try:
                for task in task_file.read(source, legend, arguments.origin, in_bulk=in_bulk):
                    if isinstance(task, str):
                        yield task
                    elif arguments.explain:
                        yield from answers.explained(task, piece)
                    else:
                        yield answers.letters(task, piece)
            except (ParseError, LimitError) as error:
                raise ValueError(f"{files.shown(name)}: {error}") from None
