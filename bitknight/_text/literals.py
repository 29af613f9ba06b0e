"""Puzzles written as data: a JSON object, or the task's own `{"row", ...}{"query", ...}`."""

import json
import re
from typing import Any

from bitknight._text.text import Line
from bitknight._values.errors import ParseError

# The data may follow a code fence, comments or the number of one of the task's examples.
_START = re.compile(r"(?:\s*+(?:```|//|# |[0-9]+\))[^\n{]*+)*+\s*+(?=[\[{][\s\[{]*+[\"'])")
_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_BETWEEN = re.compile(r"[\s,]*")


def parse(text: str) -> tuple[list[Line], list[Line]] | None:
    """The rows and the queries, each with the line that it stands on; None for other text."""
    if not (start := _START.match(text)):
        return None
    text = "\n" * start[0].count("\n") + text[start.end() :].rstrip().removesuffix("```")
    try:
        lists = _from_object(text) if _OBJECT.match(text) else _from_lists(text)
    except json.JSONDecodeError as error:
        raise ParseError(
            f"not valid JSON, whose strings take double quotes: {error.msg}",
            error.lineno,
            error.colno,
        ) from None
    except (RecursionError, ValueError) as error:
        raise ParseError(f"not a puzzle: {error}") from None
    for name, strings in zip(("chessboard", "queries"), lists, strict=True):
        if not isinstance(strings, list) or not all(isinstance(s, str) for s in strings):
            raise ParseError(f'"{name}" must be a list of strings')
    if not lists[0]:
        raise ParseError('"chessboard" has no rows')
    return _numbered(text, lists[0]), _numbered(text, lists[1])


def _from_object(text: str) -> list[Any]:
    pairs = json.loads(text, object_pairs_hook=tuple)
    fields = {key.lower(): value for key, value in pairs}
    if len(fields) < len(pairs):
        raise ValueError("a key is given twice")
    return [fields.get("chessboard", fields.get("board")), fields.get("queries", [])]


def _from_lists(text: str) -> list[Any]:
    text = text.replace("{", "[").replace("}", "]")
    lists: list[Any] = []
    end = 0
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        if len(lists) == 2:
            raise json.JSONDecodeError("more follows the rows and the queries", text, gap.end())
        value, end = json.JSONDecoder().raw_decode(text, gap.end())
        lists.append(value)
    return [*lists, []][:2]


def _numbered(text: str, strings: list[str]) -> list[Line]:
    """Each string is looked for after the one before. Past one written with escapes, none is."""
    lines = []
    position, number = 0, 1
    for string in strings:
        found = text.find(f'"{string}"', position) if position >= 0 else -1
        if found >= 0:
            number += text.count("\n", position, found)
        lines.append(Line(number if found >= 0 else None, string))
        position = found + 1 if found >= 0 else -1
    return lines
