"""The table of output formats. No other module reads the options that choose among them."""

import itertools
import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any, NamedTuple, TextIO

from bitknight._cli import files
from bitknight._cli.output import messages
from bitknight._cli.output.result import Result
from bitknight._values.errors import LimitError
from bitknight._values.square import Square


class Writer(NamedTuple):
    flags: str
    help: str
    suffixes: str  # of its files, the usual one first
    render: Callable[[Result], Iterable[str]]  # the output, in chunks
    takes_file: bool = True  # else the flag is a switch, and the output is printed
    default_file: str | None = None  # where the output goes without the flag

    @property
    def flag(self) -> str:
        return self.flags.split()[-1]


def _json(result: Result) -> list[str]:
    def plain(value: Any) -> Any:
        return str(value) if isinstance(value, Square) else list(value)

    return [json.dumps(result.fields(), default=plain), "\n"]


WRITERS = {
    "json": Writer("--json", "print one JSON object", ".json", _json, takes_file=False),
    "csv": Writer(
        "-o --output", "where the CSV goes", ".csv", lambda r: r.csv(), default_file=files.PIPE
    ),
    "svg": Writer("--svg", "save a picture", ".svg", lambda r: [r.picture().to_svg()]),
    "html": Writer("--html", "save a worksheet to print", ".html .htm", lambda r: r.worksheet()),
    "key": Writer("--key", "save the worksheet's answer key", ".html .htm", lambda r: r.key()),
    "play": Writer(
        "--play", "save a page to play in a browser", ".html .htm", lambda r: r.play_page()
    ),
    "pgn": Writer("--pgn", "save as PGN", ".pgn", lambda r: r.pgn()),
    "key_pgn": Writer("--key-pgn", "save as PGN, with the answers", ".pgn", lambda r: r.key_pgn()),
}
# A name with one of these endings promises a format. Others, such as .txt or .out, promise none.
_FORMAT_SUFFIXES = re.compile(
    r"\.(bmp|csv|docx?|eps|gif|gz|html?|jpe?g|jsonl?|parquet|pdf|pgn|png|svgz?|tiff?|tsv|webp"
    r"|xlsx?|zip|zst)"
)


def add_options(parser: ArgumentParser, *formats: str) -> None:
    """Offer these keys of `WRITERS`. Text needs no option: it is printed if nothing else is."""
    for name in formats:
        writer = WRITERS[name]
        how: dict[str, Any]
        if writer.takes_file:
            how = {"metavar": "FILE", "default": writer.default_file}
        else:
            how = {"action": "store_const", "const": files.PIPE}
        parser.add_argument(*writer.flags.split(), dest=f"{name}_file", help=writer.help, **how)


def check(arguments: Namespace) -> None:
    """Refuse outputs that cannot be written, before the command does its work."""
    chosen = _chosen(arguments)
    _refuse_shared_files(chosen)
    for name, file in chosen.items():
        for source in ("file", "board"):  # the arguments under which commands take input
            files.require_distinct(getattr(arguments, source, None), file)
        if file != files.PIPE:
            files.require_file_name(file)
            _warn_of_wrong_suffix(WRITERS[name], file)


def write(result: Result, arguments: Namespace) -> None:
    """Save the chosen files, then print the chosen format, or else the text."""
    chosen = _chosen(arguments)
    outputs = [(WRITERS[name].render(result), file) for name, file in chosen.items()]
    if files.PIPE not in chosen.values() and not result.reason:
        outputs.append((_text(result, is_optional=bool(chosen)), files.PIPE))
    outputs.sort(key=lambda output: output[1] == files.PIPE)
    saved = [(chunks, file) for chunks, file in outputs if files.is_replaced(file)]
    streamed = [(chunks, file) for chunks, file in outputs if not files.is_replaced(file)]
    # No file takes its name until all are complete, so a new sheet never lies beside an old key.
    with ExitStack() as drafts:
        for chunks, file in saved:
            _pour(chunks, drafts.enter_context(files.written(file)))
    for chunks, file in streamed:
        with files.written(file) as stream:
            _pour(chunks, stream)
    if result.reason and "json" not in chosen:  # the JSON holds the reason itself
        messages.say(result.reason)


def is_terminal(arguments: Namespace) -> bool:
    """Whether a chosen format goes to a terminal, where a line of progress would garble it."""
    return files.PIPE in _chosen(arguments).values() and sys.stdout.isatty()


def needs_every_square(arguments: Namespace) -> bool:
    """Whether the output lists a table in full. A picture alone can be scaled down instead."""
    return set(_chosen(arguments)) != {"svg"}


def is_text_only(arguments: Namespace) -> bool:
    """Whether text is the only output, so that text past its limit will be an error."""
    return not _chosen(arguments)


def _chosen(arguments: Namespace) -> dict[str, str]:
    """The formats that the user asked for, and the file of each."""
    named = {name: getattr(arguments, f"{name}_file", None) for name in WRITERS}
    return {name: file for name, file in named.items() if file is not None}


def _refuse_shared_files(chosen: dict[str, str]) -> None:
    for (first, file), (second, other) in itertools.combinations(chosen.items(), 2):
        both = f"{WRITERS[second].flag} and {WRITERS[first].flag} both write to"
        if file == other == files.PIPE:
            raise ValueError(f"{both} standard output; give {WRITERS[second].flag} a file")
        path, other_path = os.path.realpath(file), os.path.realpath(other)
        is_replaced = files.is_replaced(file) or files.is_replaced(other)
        if is_replaced and path.casefold() == other_path.casefold():
            where = "" if path == other_path else " on a disk that ignores case"
            raise ValueError(f"{both} {file}{where}; give each a file of its own")


def _warn_of_wrong_suffix(writer: Writer, file: str) -> None:
    suffix = os.path.splitext(file)[1].lower()
    fitting = writer.suffixes.split()
    if suffix not in fitting and _FORMAT_SUFFIXES.fullmatch(suffix):
        written = fitting[0].lstrip(".").upper()
        messages.warn(f"{writer.flag} writes {written}, though {file} ends in {suffix}")


def _text(result: Result, *, is_optional: bool) -> Iterable[str]:
    """Text that is past its limit is no error if the answer is saved in another format."""
    try:
        lines = result.text()
    except LimitError:
        if is_optional:
            return []
        raise
    return (f"{line}\n" for line in lines)


def _pour(chunks: Iterable[str], stream: TextIO) -> None:
    try:
        for chunk in chunks:
            stream.write(chunk)
        stream.flush()
    finally:
        if isinstance(chunks, Generator):  # so that it closes its input and clears its progress
            chunks.close()
