"""Walking through JSON, with the line of each value.

The standard library parses the values. The cursor walks the brackets round them, so a long list is
never in memory whole. Between values it skips comments and code fences, and needs no commas.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from bitknight._text import comments
from bitknight._values import limits
from bitknight._values.errors import ParseError

CLOSINGS = {"[": "]", "{": "}"}
_SPACE = re.compile(r"([\s,\0\x1a\ufeff]++|```\w*+|(//|#++\s).*+)*+")
_COMMENT_LINE = re.compile(r"\n[ \t]*+//.*+(?=\n)")  # no string can hold one


def syntax_fault(error: json.JSONDecodeError, line: int, more: str = "") -> ParseError:
    cause = error.msg.removesuffix(" starting at").removesuffix(" at")
    line_start = error.doc.rfind("\n", 0, error.pos) + 1
    opens_line = not error.doc[line_start : error.pos].strip()
    advice = comments.ADVICE if opens_line and error.doc[error.pos :].strip() else ""
    return ParseError(f"not valid JSON: {cause}{more}{advice}", line)


class Cursor:
    """A place in a stream of text, with enough ahead of it for any one record."""

    def __init__(self, blocks: Iterator[str], line: int) -> None:
        self.line = line
        self._blocks = blocks
        self._text = ""
        self._at = 0
        self._is_all_read = False
        self._decoder = json.JSONDecoder()

    def peek(self) -> str:
        """Move to the next character that counts, and return it; "" at the end."""
        while True:
            self._read_ahead()
            space = _SPACE.match(self._text, self._at)
            assert space
            self._move_to(space.end())
            if not space[0] or self._is_all_read:
                return self._text[self._at : self._at + 1]

    def members(self) -> Iterator[int]:
        """Stop at each member of the brackets that open here, for the caller to read.

        Yields its line.
        """
        closing = CLOSINGS[self.peek()]
        self._at += 1
        while (found := self.peek()) != closing:
            if not found:
                raise self.fault(f"expected {closing!r}")
            yield self.line
        self._at += 1

    def key(self) -> str:
        name = str(self.value())
        if self.peek() != ":":
            raise self.fault("expected ':'")
        self._at += 1
        self.peek()
        return name

    def value(self) -> Any:
        """The value that `peek`, `members` or `key` has stopped at."""
        try:
            value, end = self._decoder.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            self._move_to(error.pos)
            too_long = f"; or a record is past the limit of {limits.LINE_LENGTH:,} characters"
            raise syntax_fault(error, self.line, "" if self._is_all_read else too_long) from None
        except (ValueError, RecursionError):
            raise ParseError("this JSON is too deep, or a number too long", self.line) from None
        self._move_to(end)
        return value

    def fault(self, cause: str) -> ParseError:
        return ParseError(f"not valid JSON: {cause}", self.line)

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
        self._text = _COMMENT_LINE.sub("\n", self._text)
