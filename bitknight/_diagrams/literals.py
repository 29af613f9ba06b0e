"""Boards written as lists: JSON, Python, C, or the task's own `{"row", ...}{"query", ...}`."""

import functools
import json
import re

from bitknight._core.queries import is_query
from bitknight._diagrams import rows, survey
from bitknight._diagrams.layout import Layout
from bitknight._diagrams.legend import Legend
from bitknight._text.json_cursor import CLOSINGS, Cursor
from bitknight._text.text import HEAD_LINES, Line, numbered
from bitknight._values.errors import ParseError

_OPENING = re.compile(
    r"""([^=\n"']*+=)?\ *+([\w.]*array\()?\s*+  # as in `const cells =` or `np.array(`
    (?=[\[{]\s*+(["']|[\[{(]\s*+(["']|-?[0-9]|[-\w]++,)|-?[0-9.]++,))""",
    re.VERBOSE,
)
_ENDING = re.compile(r"(dtype=[^\s)]++)?\)?;?")
_OBJECT = re.compile(r'\{\s*+"[^"]*+"\s*+:')
_CELL = re.compile(r'"[^"\\\n]*+"|"\\u[0-9a-fA-F]{4}"|[-+.0-9eE]++')
_ROW = re.compile(rf"[\[{{(](?:{_CELL.pattern}|[\s,])*+[\]}})]")
_ROW_OF_NUMBERS = re.compile(r"[\[{(][-+.0-9eE\s,]++[\]})]")
_BAD_CELL = "\u2423"  # the open box, which no legend is likely to hold
_KEYS = {"chessboard": "chessboard", "board": "chessboard", "queries": "queries"}


def parse(text: str, legend: Legend) -> Layout | None:
    """None unless a list opens before any row does. The queries are the lines below."""
    rule = survey.rule(legend, survey.RUN)
    at = 0
    for line in text.split("\n", HEAD_LINES)[:HEAD_LINES]:
        if not rule.is_comment(line) and (opening := _OPENING.match(text, at)):
            return _read(text[: opening.end()], text[opening.end() :], legend)
        if not rule.skips(line):
            break
        at += len(line) + 1
    return None


def _read(above: str, text: str, legend: Legend) -> Layout:
    text = text if '"' in text else text.replace("'", '"')
    cursor = Cursor(iter([text]), above.count("\n") + 1)
    board, below = (_object if _OBJECT.match(text) else _lists)(cursor, legend)
    cursor.peek()
    cursor.take(_ENDING)
    if cursor.peek():
        raise ParseError("there is more after the lists; remove it", cursor.line)
    if not board:
        raise ParseError('expected a list of rows, bare or under "chessboard"', cursor.line)
    return Layout(numbered(above), rows.read(board, legend), below)


def _object(cursor: Cursor, legend: Legend) -> tuple[list[Line], list[Line]]:
    lists: dict[str, list[Line]] = {}
    for number in cursor.members():
        key = _KEYS.get(cursor.key().lower())
        if key in lists:
            raise ParseError(f'"{key}" is given twice', number)
        if key:
            lists[key] = _items(cursor, legend)
        else:
            cursor.value()
    return lists.get("chessboard", []), lists.get("queries", [])


def _lists(cursor: Cursor, legend: Legend) -> tuple[list[Line], list[Line]]:
    """A list of rows, which a list of queries may follow; or a list for each row."""
    lists: list[tuple[int, list[Line]]] = []
    while cursor.peek() in CLOSINGS:
        number = cursor.line
        row = cursor.take(_ROW_OF_NUMBERS)
        lists.append((number, [Line(number, _row(row, legend))] if row else _items(cursor, legend)))
    first, last = lists[0][1], lists[-1][1]
    if len(lists) == 1:
        return first, []
    if len(lists) == 2 and (not last or any(is_query(item.text) for item in last)):
        return first, last
    return [Line(at, _joined([cell.text for cell in cells], legend)) for at, cells in lists], []


def _items(cursor: Cursor, legend: Legend) -> list[Line]:
    """The strings of a list, or the lists of cells in it, as lines."""
    if cursor.peek() not in CLOSINGS:
        raise ParseError("expected a list of strings, or of lists", cursor.line)
    items = []
    for number in cursor.members():
        item = _row(row, legend) if (row := cursor.take(_ROW)) else cursor.value()
        if not isinstance(item, str):
            raise ParseError("expected a string, or a list of cells", number)
        items.append(Line(number, item))
    return items


def _row(written: str, legend: Legend) -> str:
    return _joined(list(map(_unquoted, _CELL.findall(written))), legend)


@functools.lru_cache(1024)  # a table repeats its cells
def _unquoted(cell: str) -> str:
    return str(json.loads(cell, strict=False)) if cell[0] == '"' else cell


def _joined(cells: list[str], legend: Legend) -> str:
    """The text of a row, in which no cell may vanish or become several."""
    if legend.has_space:
        return "".join(cell if len(cell) == 1 else _BAD_CELL for cell in cells)
    return " ".join(cell.strip() or _BAD_CELL for cell in cells)
