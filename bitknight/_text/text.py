"""From bytes, as people save them, to numbered lines."""

import json
import re
from typing import NamedTuple

from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError, show

INVISIBLE = "\0\x1a\ufeff\u200b"  # NUL, the DOS end-of-file mark, a BOM and a zero-width space
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1f]")


class Line(NamedTuple):
    number: int | None  # 1-based
    text: str


def encoding_of(head: bytes) -> str:
    encoding = json.detect_encoding(head)
    if _CONTROL.search(head[:256].decode(encoding, "replace")):
        raise ParseError("this is not text; if it is compressed or Parquet, pipe in its text")
    return encoding


def decode(source: str | bytes) -> str:
    """Text with plain newlines. Bytes that do not decode become U+FFFD, which no format accepts."""
    if not isinstance(source, str | bytes):
        raise TypeError(f"expected text, as str or bytes, got {show(source)}")
    if len(source) > limits.TEXT_BYTES:
        raise LimitError(f"the text is past the limit of {limits.TEXT_BYTES:,} bytes")
    text = source if isinstance(source, str) else source.decode(encoding_of(source), "replace")
    for mark in filter(text.__contains__, INVISIBLE):
        text = text.replace(mark, "")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > limits.TEXT_LINES:
        raise LimitError(f"the text is past the limit of {limits.TEXT_LINES:,} lines")
    return text


def filled_lines(text: str) -> list[Line]:
    """The lines of decoded text, less those that are blank or an empty spreadsheet row."""
    lines = enumerate(text.split("\n"), 1)
    return [Line(number, line) for number, line in lines if line.strip().strip(',;" \t')]


def spaced_lines(text: str) -> list[Line]:
    """The same where spaces are squares. A line of them stays if one beside it is as long."""
    lines = text.split("\n")
    lengths = [0, *map(len, lines), 0]  # indexed by line number
    return [
        Line(number, line)
        for number, line in enumerate(lines, 1)
        if line.strip() or (line and len(line) in (lengths[number - 1], lengths[number + 1]))
    ]
