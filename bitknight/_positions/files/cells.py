"""The user's own values, as the last cells of a row of CSV."""

import csv
import io
import json
import re
from collections.abc import Sequence

from bitknight._text.text import NOT_TEXT, UNDECODED

_SURROGATE = re.compile("[\ud800-\udfff]")
_NUMBER = r"[-+][0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?"
_ONLY_SIGNS = r"[-+/: ]+|[=@]"  # such as PGN's "-" for no round, or "+/-" for a forfeit
_FORMULA = re.compile(rf"(?!({_NUMBER}|{_ONLY_SIGNS})\Z)(?=[\t\r]|\s*[-+=@])")


def header(names: Sequence[str], keep: Sequence[str]) -> str:
    for name in keep:
        if [*names, *keep].count(name) > 1:
            raise ValueError(f"--keep {name} repeats a column's name; try {name.swapcase()}")
    return f"{','.join(names)}{joined(keep)}\n"


def advice_on_commas(name: str) -> str:
    """For a name that was not found."""
    return "; to keep several, repeat --keep" if "," in name else ""


def joined(values: Sequence[object]) -> str:
    """The cells, each after a comma."""
    if not values:
        return ""
    row = io.StringIO()
    csv.writer(row).writerow(["", *map(_cell, values)])
    return row.getvalue().removesuffix("\r\n")


def _cell(value: object) -> str:
    """An apostrophe stops a spreadsheet from running text as a formula."""
    if value is None:
        return ""
    if not isinstance(value, str):
        as_read = json.dumps(value, ensure_ascii=False)
        value = as_read if UNDECODED.search(as_read) else json.dumps(value)
    return f"'{value}" if _FORMULA.match(value) else value


def fault_in(cells: str) -> str | None:
    """Why these cells cannot be written, if they cannot."""
    if cells.isascii() or not _SURROGATE.search(cells):
        return None
    if UNDECODED.search(cells):
        return f"in a kept value, {NOT_TEXT}"
    return "a kept value holds half of a surrogate pair, which is no character"
