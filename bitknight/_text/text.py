"""From bytes, as people save them, to numbered lines."""

import codecs
import re
from typing import NamedTuple, TypeAlias

from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError, show

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ARCHIVES = {b"\x1f\x8b": "gzip", b"\x28\xb5\x2f\xfd": "zstd", b"BZh9": "bzip2", b"PK\3\4": "zip"}

INVISIBLE = "\0\x1a\ufeff\u200b"  # NUL, the DOS end-of-file mark, a BOM and a zero-width space
_INVISIBLE = re.compile(f"[{INVISIBLE}]")


Record: TypeAlias = tuple[int, str | ParseError]  # a line number, and a FEN or what is wrong


class Line(NamedTuple):
    number: int | None  # 1-based
    text: str


def encoding_of(head: bytes) -> str:
    """The encoding of a file that begins with `head`."""
    for magic, kind in _ARCHIVES.items():
        if head.startswith(magic):
            raise ParseError(f"this is a {kind} file, not text; unpack it first, or pipe it in")
    for mark, name in _MARKED_ENCODINGS:
        if head.startswith(mark):
            return name
    for name, zeros, others in ("utf-16-le", 1, 0), ("utf-16-be", 0, 1):
        if len(head) >= 4 and not any(head[zeros:16:2]) and all(head[others:16:2]):
            return name
    return "utf-8-sig"


def decode(source: str | bytes) -> str:
    """Text with plain newlines. Bytes that do not decode become U+FFFD, which no format accepts."""
    if not isinstance(source, str | bytes):
        raise TypeError(f"expected text, as str or bytes, got {show(source)}")
    if len(source) > limits.TEXT_BYTES:
        raise LimitError(f"the text is past the limit of {limits.TEXT_BYTES:,} bytes")
    text = source if isinstance(source, str) else source.decode(encoding_of(source), "replace")
    text = (
        _INVISIBLE.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    )
    if text.count("\n") > limits.TEXT_LINES:
        raise LimitError(f"the text is past the limit of {limits.TEXT_LINES:,} lines")
    return text


def filled_lines(text: str) -> list[Line]:
    """The lines of decoded text, less those that are blank or an empty spreadsheet row."""
    lines = enumerate(text.split("\n"), 1)
    return [Line(number, line) for number, line in lines if line.strip().strip(',;" \t')]
