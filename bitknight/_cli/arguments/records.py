"""What the commands that stream a file of chess records share: options, input and messages."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from bitknight._cli import files
from bitknight._cli.arguments import options
from bitknight._cli.output import messages, writers

if TYPE_CHECKING:
    from bitknight._positions.files.tally import Tally


def add_options(parser: ArgumentParser, contents: str, kept: str) -> None:
    parser.add_argument("file", metavar="FILE", help=f"the {contents}, or - for standard input")
    writers.add_options(parser, "csv")
    options.add_avoid(parser.add_argument)
    parser.add_argument(
        "--keep",
        metavar="NAME",
        action="append",
        default=[],
        help=f"copy this {kept} into each row; may be repeated",
    )
    options.add_encoding(parser.add_argument)
    parser.add_argument("--skip-bad", action="store_true", help="count bad records, and go on")


def csv_of(
    arguments: Namespace,
    names: list[str],
    rows_of: Callable[[Iterator[str], "Tally"], Iterator[str]],
    noun: str,
) -> Iterator[str]:
    """The header of these columns, and then the rows made from the text of the file."""
    from bitknight._positions.files import cells
    from bitknight._positions.files.tally import Tally
    from bitknight._text import text

    header = cells.header(names, arguments.keep)
    tally = Tally(arguments.keep, skip_bad=arguments.skip_bad)
    with (
        files.opened(arguments.file) as stream,
        messages.progress(noun, quiet=writers.prints_to_terminal(arguments)) as show_progress,
    ):
        encoding = text.encoding_of(stream.peek(4), arguments.encoding)
        chunks = rows_of(text.blocks(stream, encoding), tally)
        yield header + next(chunks, "")  # so a file that is refused gets no header
        show_progress(tally.records)
        for chunk in chunks:
            yield chunk
            show_progress(tally.records)
    for name in tally.unseen_names():
        messages.warn(f"no record has a value for --keep {name}{cells.advice_on_commas(name)}")
    if tally.skipped:
        count = f"{tally.skipped} of {tally.records} records"
        messages.say(f"skipped {count}; the first was {tally.first_fault}")
