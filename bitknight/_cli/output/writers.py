"""The table of output formats. No other module reads the options that choose among them."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator, Iterable
from typing import Any, NamedTuple

from bitknight._cli import files
from bitknight._cli.output import messages
from bitknight._cli.output.result import Result
from bitknight._values.errors import LimitError
from bitknight._values.square import Square


class Writer(NamedTuple):
    flags: str
    help: str
    render: Callable[[Result], Iterable[str]]  # the output, in pieces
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
    "json": Writer("--json", "print one JSON object", _json, takes_file=False),
    "csv": Writer("-o --output", "where the CSV goes", lambda r: r.csv(), default_file=files.PIPE),
    "svg": Writer("--svg", "save a picture", lambda r: [r.picture().to_svg()]),
    "html": Writer("--html", "save a worksheet, with the answers", lambda r: r.worksheet()),
    "play": Writer("--play", "save a page to play in a browser", lambda r: r.play_page()),
    "pgn": Writer("--pgn", "save as PGN", lambda r: r.pgn()),
}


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
    """Refuse outputs that clash with each other or with the input, before the command runs."""
    chosen = _chosen(arguments)
    printed = [WRITERS[name] for name, file in chosen.items() if file == files.PIPE]
    if len(printed) > 1:
        first, last = (f"{w.flag} -" if w.takes_file else w.flag for w in printed[:2])
        raise ValueError(
            f"{last} and {first} both write to standard output; give {printed[1].flag} a file"
        )
    for file in chosen.values():
        for source in ("file", "board"):
            files.require_distinct(getattr(arguments, source, None), file)


def write(result: Result, arguments: Namespace) -> None:
    """Save the chosen files, then print the chosen format, or else the text."""
    chosen = _chosen(arguments)
    # Rendering may refuse, so it comes before the first file is saved.
    outputs = [(WRITERS[name].render(result), file) for name, file in chosen.items()]
    if files.PIPE not in chosen.values() and not result.reason:
        outputs.append((_text(result, is_optional=bool(chosen)), files.PIPE))
    for pieces, file in sorted(outputs, key=lambda output: output[1] == files.PIPE):
        _pour(pieces, file)
    if result.reason and "json" not in chosen:  # the JSON holds the reason itself
        messages.say(result.reason)


def is_terminal(arguments: Namespace) -> bool:
    """Whether a chosen format goes to a terminal, where a line of progress would garble it."""
    return files.PIPE in _chosen(arguments).values() and sys.stdout.isatty()


def needs_every_square(arguments: Namespace) -> bool:
    """Whether the output lists a table in full. A picture alone can be scaled down instead."""
    return set(_chosen(arguments)) != {"svg"}


def _chosen(arguments: Namespace) -> dict[str, str]:
    """The formats that the user asked for, and the file of each."""
    named = {name: getattr(arguments, f"{name}_file", None) for name in WRITERS}
    return {name: file for name, file in named.items() if file is not None}


def _text(result: Result, *, is_optional: bool) -> Iterable[str]:
    """Text that is past its limit is no error if the answer is saved in another format."""
    try:
        lines = result.text()
    except LimitError:
        if is_optional:
            return []
        raise
    return (f"{line}\n" for line in lines)


def _pour(pieces: Iterable[str], file: str) -> None:
    try:
        with files.written(file) as stream:
            for piece in pieces:
                stream.write(piece)
    finally:
        if isinstance(pieces, Generator):  # so that it closes its input and clears its progress
            pieces.close()
