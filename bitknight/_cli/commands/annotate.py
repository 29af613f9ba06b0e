"""Write a CSV row for every knight in a file of positions: FEN, EPD, CSV, JSON or PGN."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from bitknight._cli.arguments import options, records
from bitknight._cli.output.result import Result

if TYPE_CHECKING:
    from bitknight._positions.files.annotations import Chunk
    from bitknight._positions.files.tally import Tally

_FORMATS = {  # the names for --format, which are also the suffixes, and the reader of each
    "fen": "fen",
    "epd": "fen",
    "csv": "csv",
    "tsv": "csv",
    "jsonl": "json",
    "ndjson": "json",
    "json": "json",
    "pgn": "pgn",
}


def configure(parser: ArgumentParser) -> None:
    records.add_options(parser, "positions", "CSV column, JSON key or PGN tag")
    parser.add_argument(
        "--targets", metavar="SQUARES", action="append", default=[], help="such as 'd5 e5'"
    )
    parser.add_argument(
        "--goals",
        metavar="outpost,fork",
        action="append",
        default=[],
        help="add a column of the moves to each",
    )
    parser.add_argument(
        "--moves", action="store_true", help="for PGN: add the game, the ply and the move played"
    )
    parser.add_argument(
        "--format", type=str.lower, choices=_FORMATS, help="by default, told from the file"
    )
    parser.add_argument(
        "--column", metavar="NAME", help="the CSV column of FENs: its heading or number"
    )


def run(arguments: Namespace) -> Result:
    from bitknight import bitboard
    from bitknight._positions import features
    from bitknight._positions.files import annotations

    targets = bitboard.mask(*options.squares(arguments.targets))
    goals = features.checked_goals(" ".join(arguments.goals).lower().replace(",", " ").split())
    names = annotations.column_names(goals, with_moves=arguments.moves)

    def rows_of(text: Iterator[str], tally: "Tally") -> Iterator[str]:
        for chunk in _chunks(arguments, text, tally):
            yield annotations.rows(chunk, arguments.avoid or "none", targets, goals)

    return Result(csv=lambda: records.csv_of(arguments, names, rows_of, "positions"))


def _chunks(arguments: Namespace, text: Iterator[str], tally: "Tally") -> Iterator["Chunk"]:
    from bitknight._positions.files import annotations, formats

    form = _FORMATS.get(arguments.format, "")
    unpacked = Path(arguments.file.removesuffix(".gz").removesuffix(".bz2"))
    hint = _FORMATS.get(unpacked.suffix[1:].lower(), "")
    source = formats.identify(text, form, hint, arguments.column)
    if source.form == "pgn":
        from bitknight._games import listings

        return listings.chunks_of(source.text, tally, with_moves=arguments.moves)
    if arguments.moves:
        raise ValueError(f"--moves needs PGN, and this is {source.form.upper()}")
    return annotations.chunks_of(formats.records(source, tally.keep), tally)
