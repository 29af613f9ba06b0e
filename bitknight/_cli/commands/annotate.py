"""Write a CSV row for every knight in a file of positions: FEN, EPD, CSV, JSON or PGN."""

import itertools
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from bitknight._cli import files
from bitknight._cli.arguments import options
from bitknight._cli.output import messages, writers
from bitknight._cli.output.result import Result

_WORK = 1 << 11  # positions held at once: few enough to stay in the cache
_FORMATS = {  # the names for --format, which are also the suffixes, and the reader of each
    "fen": "fen",
    "epd": "fen",
    "csv": "csv",
    "tsv": "csv",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "json": "jsonl",
    "pgn": "pgn",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the positions, or - for standard input")
    writers.add_options(parser, "csv")
    options.add_avoid(parser.add_argument)
    parser.add_argument(
        "--targets", metavar="SQUARES", action="append", default=[], help="such as 'd5 e5'"
    )
    parser.add_argument(
        "--format", type=str.lower, choices=_FORMATS, help="by default, told from the file"
    )
    parser.add_argument(
        "--column", metavar="NAME", help="the CSV column of FENs: its heading or number"
    )
    parser.add_argument(
        "--keep",
        metavar="NAME",
        action="append",
        default=[],
        help="copy this CSV column, JSON key or PGN tag into each row; may be repeated",
    )
    parser.add_argument("--skip-bad", action="store_true", help="count bad records, and go on")


def run(arguments: Namespace) -> Result:
    return Result(csv=lambda: _rows(arguments))


def _rows(arguments: Namespace) -> Iterator[str]:
    from bitknight import bitboard
    from bitknight._chess.files import annotations, formats

    targets = bitboard.mask(*options.squares(arguments.targets))
    form = _FORMATS.get(arguments.format, "")
    hint = _FORMATS.get(Path(arguments.file).suffix[1:].lower(), "")
    header = annotations.header(arguments.keep)
    done, skipped, first_fault, unseen = 0, 0, None, dict(enumerate(arguments.keep))
    with (
        files.opened(arguments.file) as source,
        messages.progress("positions", quiet=writers.is_terminal(arguments)) as show_progress,
    ):
        records = formats.records(source, form, hint, arguments.column, arguments.keep)
        chunk = list(itertools.islice(records, _WORK))  # a file that is refused gets no header
        yield header
        while chunk:
            text, faults = annotations.annotate(
                chunk, done, arguments.avoid or "none", targets, skip_bad=arguments.skip_bad
            )
            yield text
            if faults and not arguments.skip_bad:
                raise ValueError(f"{faults[0]} (--skip-bad goes on past bad records)")
            done, skipped = done + len(chunk), skipped + len(faults)
            first_fault = first_fault or next(iter(faults), None)
            for index in list(unseen):
                if any(isinstance(r, tuple) and r[2][index] not in (None, "") for r in chunk):
                    del unseen[index]
            show_progress(done)
            chunk = list(itertools.islice(records, _WORK))
    for name in unseen.values() if done else []:
        messages.warn(f"no record has a value for --keep {name}")
    if skipped:
        messages.say(f"skipped {skipped} of {done} records; the first was {first_fault}")
