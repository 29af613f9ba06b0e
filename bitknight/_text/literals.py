"""Boards written as data: JSON, Python lists, or the task's own `{"row", ...}{"query", ...}`."""

import ast
import json
import re
from typing import Any

from bitknight._text.legend import Legend
from bitknight._text.text import Line
from bitknight._values.errors import ParseError

_START = re.compile(
    r"""(\s*+(```|//|\#\ |[0-9]+\))[^\n{]*+)*+  # a code fence, comments, or an example's number
    \s*+(\w++\ *=\ *)?
    (?=[\[{]\s*+(["']|[\[{(]\s*+(["']|-?[0-9]|[-\w]++,)|-?[0-9.]++,))""",
    re.VERBOSE,
)
_OBJECT = re.compile(r'\{\s*"[^"]*"\s*:')
# The end of a string or a list, and the start of the next if no comma comes between them.
_ITEM_END = re.compile(r'"[^"\n]*+"(?=(\s++")?)|\](?=(\s*+\[))')
_SPACED_NUMBERS = re.compile(r"(?<=[0-9.])(?=\s++-?[0-9])")
_BAD_CELL = "\u2423"  # the open box, which no legend is likely to hold
_PYTHON_ITEMS = 2**18  # a syntax tree takes about 1 kB for each


def parse(text: str, legend: Legend) -> tuple[list[Line], list[Line]] | None:
    """The rows and the queries, each with the line that it stands on; None for other text."""
    if not (start := _START.match(text)):
        return None
    text = "\n" * start[0].count("\n") + text[start.end() :].rstrip().removesuffix("```")
    text = text if '"' in text else text.replace("'", '"')
    try:
        rows, queries = _from_object(text) if _OBJECT.match(text.lstrip()) else _from_lists(text)
        if not (rows and isinstance(rows, list) and _are_queries(queries)):
            raise ValueError('"chessboard" must be a list of rows, and "queries" a list of strings')
        return _numbered(text, rows, legend), _numbered(text, queries, legend)
    except (json.JSONDecodeError, SyntaxError) as error:
        raise ParseError(f"not valid JSON or Python: {error.msg}", error.lineno) from None
    except (ValueError, TypeError, OverflowError, RecursionError, MemoryError) as error:
        raise ParseError(f"not a board written as lists: {error!s:.80}") from None


def _from_object(text: str) -> list[Any]:
    pairs = json.loads(text, object_pairs_hook=tuple)
    fields = {key.lower(): value for key, value in pairs}
    if len(fields) < len(pairs):
        raise ValueError("a key is given twice")
    return [fields.get("chessboard", fields.get("board")), fields.get("queries", [])]


def _from_lists(text: str) -> list[Any]:
    text = text.replace("{", "[").replace("}", "]").rstrip(",; \n")
    lists = _evaluated(_with_commas(text))
    if len(lists) == 2 and _are_queries(lists[1]):
        return lists
    rows = lists[0] if len(lists) == 1 else lists  # one list of rows, or a list for each row
    return [rows, []]


def _with_commas(text: str) -> str:
    """Python would join two strings that lack a comma, and NumPy prints no commas at all."""
    text = _ITEM_END.sub(lambda end: f"{end[0]}," if end.lastindex else end[0], text)
    return text if '"' in text else _SPACED_NUMBERS.sub(",", text)


def _evaluated(items: str) -> list[Any]:
    """Values with commas between them, in JSON or else in Python."""
    try:
        return list(json.loads(f"[{items}]"))
    except json.JSONDecodeError as as_json:
        if items.count(",") > _PYTHON_ITEMS:
            raise
        try:
            return list(ast.literal_eval(f"[{items}\n]"))
        except SyntaxError as as_python:  # the reading that got further names the fault
            raise as_json if as_json.lineno >= (as_python.lineno or 0) else as_python from None


def _are_queries(items: Any) -> bool:
    return isinstance(items, list) and all(isinstance(i, str) and len(i) != 1 for i in items)


def _numbered(text: str, items: Any, legend: Legend) -> list[Line]:
    """Find each item's line by looking for it after the item before.

    An item that is written with escapes is not found. It and those after it get no number.
    """
    lines = []
    position = 0
    number = 1
    for item in items:
        written = item if isinstance(item, str) else _joined(item, legend)
        found = text.find(f'"{item}"' if isinstance(item, str) else "]", position)
        if found < 0:
            position = len(text)
            lines.append(Line(None, written))
        else:
            number += text.count("\n", position, found)
            position = found + 1
            lines.append(Line(number, written))
    return lines


def _joined(cells: Any, legend: Legend) -> str:
    """A list of cells as the text of a row, in which no cell may vanish or become several."""
    if legend.has_space:
        return "".join(text if len(text) == 1 else _BAD_CELL for text in map(str, cells))
    return " ".join(str(cell).strip() or _BAD_CELL for cell in cells)
