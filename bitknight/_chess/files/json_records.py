"""Positions in JSON: one object a line, or a document that holds a list.

The standard library parses each record. This module walks the brackets round them, so that a long
list is never in memory whole.
"""

import itertools
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bitknight._chess.files import fen
from bitknight._values import limits
from bitknight._values.errors import ParseError, show

OPENS_LINE = r'(\[?\{\s*+"[^"]*+|fen)"\s*+:'
_FENCE = r"(```.*+\s*+)?"
_OPENS_DOCUMENT = re.compile(rf'\s*+{_FENCE}(?=\[\s*+["\]]|\[?\s*+\{{\s*+"[^"]*+"\s*+:)')
_SPACE = re.compile(r"(\s++|[\0\x1a\ufeff]|```.*+)*+")
_AROUND_OBJECT = f"{fen.BLANK}[],"


def opens_json(head: list[str]) -> bool:
    return bool(_OPENS_DOCUMENT.match("\n".join(head)))


def is_document(head: list[str], key: str) -> bool:
    """Whether these first lines of a file open JSON that cannot be read a line at a time."""
    text = "\n".join(head)
    opening = _OPENS_DOCUMENT.match(text)
    if not opening:
        return False
    first_line = text[opening.end() :].lstrip(f"[{fen.BLANK}").partition("\n")[0]
    if first_line.rstrip().endswith(("[", "{")):
        return True
    return not any(_is_record(_object_on(line), key) for line in head)


def _is_record(value: Any, key: str) -> bool:
    """Whether it has the key, with anything under it but a list of positions."""
    if not _has_key(value, key):
        return False
    field = next(field for name, field in value.items() if name.lower() == key.lower())
    return not (isinstance(field, list) and field and _is_position(field[0], key))


def from_lines(
    lines: Iterable[tuple[int, str]], key: str, keep: Sequence[str]
) -> Iterator[fen.Record]:
    for number, line in lines:
        text = line.strip(_AROUND_OBJECT)
        if text and text[0] not in fen.NOT_A_RECORD:
            yield _record(number, _object_on(text), key, keep, "one JSON object a line")


def from_document(text: Iterator[str], key: str, keep: Sequence[str]) -> Iterator[fen.Record]:
    """The items of a list, which is bare or under one key of an object. They are FENs or objects.

    An object with no such list is itself a record. More lists or objects may follow.
    """
    cursor = _Cursor(text)
    while opening := cursor.peek():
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


class _Cursor:
    """A place in a stream of JSON, with enough text ahead of it for any one record."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.line = 1
        self._blocks = blocks
        self._text = ""
        self._at = 0
        self._is_all_read = False
        self._decoder = json.JSONDecoder()

    def peek(self) -> str:
        """Move to the next character that is not a space, and return it; "" at the end."""
        while True:
            self._read_ahead()
            space = _SPACE.match(self._text, self._at)
            if not space or space.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._move_to(space.end())

    def take(self, expected: str) -> str:
        """Pass one of the `expected` characters, and return it."""
        found = self.peek()
        if not found or found not in expected:
            choices = " or ".join(map(repr, expected))
            raise ParseError(f"not valid JSON: expected {choices}", self.line)
        self._move_to(self._at + 1)
        return found

    def value(self) -> Any:
        self.peek()
        try:
            value, end = self._decoder.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            self._move_to(error.pos)
            raise ParseError(self._describe(error), self.line) from None
        except (ValueError, RecursionError):
            raise ParseError("this JSON is too deep, or a number too long", self.line) from None
        self._move_to(end)
        return value

    def _describe(self, error: json.JSONDecodeError) -> str:
        cause = f"not valid JSON: {error.msg.removesuffix(' starting at').removesuffix(' at')}"
        if self._is_all_read:
            return cause
        return f"{cause}; or a record is past the limit of {limits.LINE_LENGTH:,} characters"

    def _move_to(self, at: int) -> None:
        self.line += self._text.count("\n", self._at, at)
        self._at = at

    def _read_ahead(self) -> None:
        if self._is_all_read or len(self._text) - self._at > limits.LINE_LENGTH:
            return
        self._text = self._text[self._at :]
        self._at = 0
        while not self._is_all_read and len(self._text) <= 2 * limits.LINE_LENGTH:
            block = next(self._blocks, None)
            self._is_all_read = block is None
            self._text += block or ""


def _members(cursor: _Cursor, opening: str, closing: str) -> Iterator[int]:
    """Stop at each member of a list or an object, which the caller must read. Yields its line."""
    cursor.take(opening)
    if cursor.peek() == closing:
        cursor.take(closing)
        return
    while True:
        cursor.peek()
        yield cursor.line
        if cursor.take(f",{closing}") == closing:
            return


def _items(cursor: _Cursor) -> Iterator[tuple[int, Any]]:
    return ((number, cursor.value()) for number in _members(cursor, "[", "]"))


def _positions_in_object(cursor: _Cursor, key: str) -> Iterator[tuple[int, Any]]:
    """The items of the object's list of positions, or else the object itself."""
    first_line = cursor.line
    fields: dict[str, Any] = {}
    has_list = False
    for number in _members(cursor, "{", "}"):
        name = str(cursor.value())
        cursor.take(":")
        if cursor.peek() != "[" or _has_key(fields, key):
            fields[name] = cursor.value()
            continue
        items = _items(cursor)
        first = list(itertools.islice(items, 1))
        if not (first and _is_position(first[0][1], key)):
            fields[name] = [item for _, item in itertools.chain(first, items)]
            continue
        if has_list:
            raise ParseError(f"{show(name)} is a second list of positions in one object", number)
        has_list = True
        yield from itertools.chain(first, items)
    if not has_list:
        yield first_line, fields


def _is_position(item: object, key: str) -> bool:
    if isinstance(item, str):
        return bool(fen.OPENS_WITH_FEN.match(item))
    return _has_key(item, key)
