"""The user's own values, as the last cells of a row of CSV."""

import csv
import io
import json
import re
from collections.abc import Sequence

from bitknight._text.text import INVISIBLE, NOT_TEXT, UNDECODED

_SURROGATE = re.compile("[\ud800-\udfff]")
_NUMBER = r"[-+][.,]?[0-9][0-9.,]*+([eE][-+]?[0-9]+)?%?"
_ONLY_SIGNS = r"[-+/: ]+|[=@]"  # such as PGN's "-" for no round, or "+/-" for a forfeit
_HARMLESS = rf"[ ]*+({_NUMBER}|{_ONLY_SIGNS})[ ]*+\Z"
_SIGN = "[-+=@\uff0d\uff0b\uff1d\uff20]"  # each opens a formula, also in its full-width form
_PADDING = rf"[^\S\t\r\n]|[{INVISIBLE}]"
_BEFORE_FORMULA = re.compile(
    rf"""
    \A (?!{_HARMLESS}) (?= [\t\r\n] | ({_PADDING})*+ {_SIGN})
    | [;\t\r\n] (?= ({_PADDING}|")*+ {_SIGN})
    """,
    re.VERBOSE,
)


def header(names: Sequence[str], keep: Sequence[str]) -> str:
    for name in keep:
        if [*names, *keep].count(name) > 1:
            raise ValueError(f"--keep {name} repeats a column's name; try {name.swapcase()}")
    return f"{','.join(names)}{joined(keep)}\n"


def advice_on_commas(name: str) -> str:
    """The end of the message for a --keep name that was not found. It may be a list of names."""
    return "; to keep several, repeat --keep" if "," in name else ""


def joined(values: Sequence[object]) -> str:
    """The cells, each after a comma."""
    if not values:
        return ""
    row = io.StringIO()
    csv.writer(row).writerow(["", *map(_cell, values)])
    return row.getvalue().removesuffix("\r\n")


def _cell(value: object) -> str:
    """The value as text, with an apostrophe before anything that would run as a formula.

    This is OWASP's advice on CSV injection. A spreadsheet that splits at semicolons or tabs ignores
    our quotes, so a cell may also start after one of those, or after a line break. Such a cell runs
    on into our next one, so there even a number gets the apostrophe.
    """
    if value is None:
        return ""
    if not isinstance(value, str):
        as_read = json.dumps(value, ensure_ascii=False)
        value = as_read if UNDECODED.search(as_read) else json.dumps(value)
    return _BEFORE_FORMULA.sub(lambda before: f"{before[0]}'", value)


def fault_in(cells: str) -> str | None:
    """Why these cells cannot be written, if they cannot."""
    if cells.isascii() or not _SURROGATE.search(cells):
        return None
    if UNDECODED.search(cells):
        return f"in a kept value, {NOT_TEXT}"
    return "a kept value holds half of a surrogate pair, which is no character"
