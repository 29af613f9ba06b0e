"""Positions in JSON: one object a line, or a document that holds a list."""

import itertools
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from bitknight._positions.files import clues, fen
from bitknight._text import comments, text as texts
from bitknight._text.json_cursor import Cursor, syntax_fault
from bitknight._values.errors import ParseError, show

OPENS_LINE = re.compile(r'(\[?\{\s*+"[^"]*+|fen)"\s*+:').match
# Python's and JavaScript's spellings count too, so that they are refused as JSON.
_STRING = r"""("[^"]*+"|'[^']*+')"""
_OPENING = re.compile(
    rf"""\s*+(
        \[\s*+(["\]]|{_STRING}\s*+[,\]])  # a list of strings
        |\[?\s*+\{{\s*+({_STRING}\s*+:|fen:\s*+{_STRING})  # an object, or a list of them
    )""",
    re.VERBOSE,
)
_AROUND_OBJECT = f"{clues.BLANK}[],"


def opening_line(head: list[str]) -> int | None:
    """The index of the line on which the JSON opens, or None if other data comes first."""
    lines = _without_comments(head)
    text = "\n".join(lines)
    at = 0
    for index, line in enumerate(lines):
        if line.strip() and _OPENING.match(text, at):
            return index
        if not (clues.is_title(line) and clues.is_pgn_title(line)):
            break
        at += len(line) + 1
    return None


def _without_comments(lines: list[str]) -> list[str]:
    return ["" if comments.is_comment(line) else line for line in lines]


def records(
    head: list[str], text: Iterator[str], key: str, keep: Sequence[str]
) -> Iterator[fen.Record]:
    """The records of a JSON text. It is read line by line if it can be, to survive a bad line."""
    titles = opening_line(head)
    if titles is not None and _is_document(_without_comments(head[titles:]), key):
        start = next(text)[sum(len(title) + 1 for title in head[:titles]) :]
        yield from _from_document(Cursor(itertools.chain([start], text), titles + 1), key, keep)
        return
    titles = clues.count_titles(head) if titles is None else titles
    for number, line in itertools.islice(enumerate(texts.lines(text), 1), titles, None):
        if not clues.is_no_record(line.strip(_AROUND_OBJECT)):
            yield _from_line(number, line, key, keep)


def _from_line(number: int, line: str, key: str, keep: Sequence[str]) -> fen.Record:
    try:
        value = _object_on(line) or json.loads(line)
    except json.JSONDecodeError as error:
        return syntax_fault(error, number)
    except (ValueError, RecursionError):
        value = None
    return _record(number, value, key, keep, "one JSON object a line")


def _is_document(lines: list[str], key: str) -> bool:
    """Whether the JSON that opens with these lines is anything but one object a line."""
    text = "\n".join(lines)
    first_line = text.lstrip(f"[{clues.BLANK}").partition("\n")[0]
    if first_line.rstrip().endswith(("[", "{")):
        return True
    are_records = {
        _is_record(_object_on(line), key) for line in lines if line.strip(_AROUND_OBJECT)
    }
    return True not in are_records or (False in are_records and _is_valid_so_far(text))


def _is_valid_so_far(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError) as error:
        return getattr(error, "pos", None) == len(text)
    return True


def _is_record(value: Any, key: str) -> bool:
    """Whether a value is one record: an object whose `key` does not hold a list of positions."""
    if not _has_key(value, key):
        return False
    field = next(field for name, field in value.items() if name.lower() == key.lower())
    return not (isinstance(field, list) and field and _is_position(field[0], key))


def _from_document(cursor: Cursor, key: str, keep: Sequence[str]) -> Iterator[fen.Record]:
    """The records of a document: the FENs or objects in a list, bare or under one key.

    An object with no such list is itself a record. More lists or objects may follow.
    """
    while opening := cursor.peek():
        if opening not in "[{":
            raise cursor.fault(f"expected a list or an object{comments.ADVICE}")
        items = _items(cursor) if opening == "[" else _positions_in_object(cursor, key)
        for number, item in items:
            fields = {key: item} if isinstance(item, str) else item
            yield _record(number, fields, key, keep, "a JSON object")


def _object_on(line: str) -> Any:
    try:
        return json.loads(line.strip(_AROUND_OBJECT))
    except (ValueError, RecursionError):
        return None


def _has_key(value: object, key: str) -> bool:
    return isinstance(value, dict) and key.lower() in map(str.lower, value)


def _record(number: int, value: object, key: str, keep: Sequence[str], expected: str) -> fen.Record:
    fields = {}
    if isinstance(value, dict):
        fields = {name.lower(): field for name, field in value.items()}
    text = fields.get(key.lower())
    if not isinstance(text, str):
        advice = '; from pandas, use to_json(orient="records")' if isinstance(text, dict) else ""
        return ParseError(f"expected {expected}, with a FEN under {show(key)}{advice}", number)
    return fen.record(number, text, [fields.get(name.lower()) for name in keep])


def _items(cursor: Cursor) -> Iterator[tuple[int, Any]]:
    return ((number, cursor.value()) for number in cursor.members())


def _positions_in_object(cursor: Cursor, key: str) -> Iterator[tuple[int, Any]]:
    """The items of the object's list of positions, or else the object itself."""
    first_line = cursor.line
    fields: dict[str, Any] = {}
    has_list = False
    for number in cursor.members():
        name = cursor.key()
        if cursor.peek() != "[" or _has_key(fields, key):
            fields[name] = cursor.value()
            continue
        items = _items(cursor)
        opening = []  # the items up to the first position
        for item in items:
            opening.append(item)
            if _is_position(item[1], key):
                break
        else:
            fields[name] = [value for _, value in opening]
            continue
        if has_list:
            raise ParseError(f"{show(name)} is a second list of positions in one object", number)
        has_list = True
        yield from itertools.chain(opening, items)
    if not has_list or _has_key(fields, key):
        yield first_line, fields


def _is_position(item: object, key: str) -> bool:
    if isinstance(item, str):
        return bool(clues.OPENS_WITH_FEN(item))
    return _has_key(item, key)
