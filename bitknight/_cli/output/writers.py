"""The table of output formats. No other module reads the options that choose among them."""

import itertools
import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bitknight._cli import files
from bitknight._cli.output import messages, saving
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
    outputs = {WRITERS[name].flag: file for name, file in chosen.items()}
    if _prints_text(chosen):
        outputs["standard output"] = files.PIPE
    _refuse_shared_files(outputs)
    for file in outputs.values():
        if any(saving.is_same_file(source, file, sys.stdin) for source in _inputs(arguments)):
            name = "standard output" if file == files.PIPE else file
            raise ValueError(f"{name} is the input; give the output another name")
        saving.require_writable(file)
    for name, file in chosen.items():
        _warn_of_wrong_suffix(WRITERS[name], file)


def write(result: Result, arguments: Namespace) -> None:
    """Save the chosen formats, and print the text if none of them is printed."""
    chosen = _chosen(arguments)
    outputs = {file: WRITERS[name].render(result) for name, file in chosen.items()}
    if _prints_text(chosen) and not result.reason:
        outputs[files.PIPE] = _text(result, is_optional=bool(chosen))
    saving.save(outputs)
    if result.reason and "json" not in chosen:  # the JSON holds the reason itself
        messages.say(result.reason)


def prints_to_terminal(arguments: Namespace) -> bool:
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
    return {
        name: files.PIPE if saving.is_standard_output(file) else file
        for name, file in named.items()
        if file is not None
    }


def _prints_text(chosen: dict[str, str]) -> bool:
    """A command that writes CSV has no other text."""
    return files.PIPE not in chosen.values() and "csv" not in chosen


def _inputs(arguments: Namespace) -> list[str]:
    named = [getattr(arguments, "file", None), getattr(arguments, "board", None)]
    return [name for name in [*named, *getattr(arguments, "files", [])] if name]


def _refuse_shared_files(outputs: dict[str, str]) -> None:
    """`outputs` has the file of each flag."""
    for (first, file), (second, other) in itertools.combinations(outputs.items(), 2):
        both = f"{second} and {first} both write to"
        if file == other == files.PIPE:
            raise ValueError(f"{both} standard output; give {second} a file")
        name = other if file == files.PIPE else file
        if saving.is_same_file(file, other, sys.stdout):
            raise ValueError(f"{both} {name}; give each a file of its own")
        if files.PIPE in (file, other) or os.devnull in (file, other):
            continue
        path, other_path = os.path.realpath(file), os.path.realpath(other)
        if path.casefold() == other_path.casefold():
            where = "" if path == other_path else " on a disk that ignores case"
            raise ValueError(f"{both} {name}{where}; give each a file of its own")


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
