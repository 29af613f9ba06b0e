"""Write a CSV row for every knight in a file of positions: FEN, EPD, CSV, JSON or PGN."""

import itertools
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bitknight._cli import files, options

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
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="where the CSV goes")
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


def run(arguments: Namespace) -> int:
    from bitknight import bitboard
    from bitknight._chess.files import annotations, formats

    targets = bitboard.mask(*options.squares(arguments.targets))
    files.require_distinct(arguments.file, arguments.output)
    form = _FORMATS.get(arguments.format, "")
    hint = _FORMATS.get(Path(arguments.file).suffix[1:].lower(), "")
    header = annotations.header(arguments.keep)
    done, skipped, first_fault, unseen = 0, 0, None, dict(enumerate(arguments.keep))
    with (
        files.opened(arguments.file) as source,
        files.written(arguments.output) as output,
        _progress(quiet=output.isatty()) as show_progress,
    ):
        records = formats.records(source, form, hint, arguments.column, arguments.keep)
        chunk = list(itertools.islice(records, _WORK))  # a file that is refused gets no header
        output.write(header)
        while chunk:
            text, faults = annotations.annotate(
                chunk, done, arguments.avoid or "none", targets, skip_bad=arguments.skip_bad
            )
            output.write(text)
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
        print(f"bitknight: warning: no record has a value for --keep {name}", file=sys.stderr)
    if skipped:
        summary = f"skipped {skipped} of {done} records; the first was {first_fault}"
        print(f"bitknight: {summary}", file=sys.stderr)
    return 0


@contextmanager
def _progress(*, quiet: bool) -> Iterator[Callable[[int], None]]:
    """A count on one line of a terminal, unless the rows themselves are going there."""
    is_shown = sys.stderr.isatty() and not quiet
    began = time.perf_counter()

    def show(done: int) -> None:
        if is_shown:
            rate = done / (time.perf_counter() - began)
            print(
                f"\r{done:,} positions, {rate:,.0f} a second ", end="", file=sys.stderr, flush=True
            )

    try:
        yield show
    finally:
        if is_shown:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
