"""From bytes to text, whole or as a stream of blocks, and from text to lines.

Bytes that do not decode become lone surrogates. They are a fault only where they are read.
"""

import codecs
import io
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError, show

BLOCK = 1 << 16  # characters read at once
HEAD_LINES = 200  # those looked at to tell the format, and to find where the data starts
INVISIBLE = "\0\x1a\ufeff\u200b"  # NUL, the DOS end-of-file mark, a BOM and a zero-width space

UNDECODED = re.compile("[\udc80-\udcff]")
NOT_TEXT = (
    "this is not text in the encoding that was expected; if the file is compressed, give it by a "
    "path that ends in .gz or .bz2, or unpack it with zcat, gzip.open or the like; if not, name "
    "its encoding, such as cp1252, with --encoding or read_pgn's encoding="
)


def blocks(stream: IO[Any], encoding: str) -> Iterator[str]:
    """The text of a binary or a text file, with "\\n" for every kind of line ending."""
    decoder = None
    if isinstance(stream.read(0), bytes):
        decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
    reader = io.IncrementalNewlineDecoder(decoder, translate=True)
    try:
        while data := stream.read(BLOCK):
            yield reader.decode(data)
        yield reader.decode(data, final=True)
    except UnicodeError:  # not every fault of UTF-16 can be escaped
        raise ParseError(NOT_TEXT) from None


def encoding_of(opening: bytes, name: str | None) -> str:
    """The one that is named, or else UTF-8, UTF-16 or UTF-32."""
    if name is None:
        return json.detect_encoding(opening)
    try:
        b"?".decode(name, "ignore")
    except LookupError:
        raise ValueError(f"{show(name)} is not the name of a text encoding") from None
    return name


def decode(source: str | bytes, encoding: str | None = None) -> str:
    """A whole text, without its invisible characters."""
    if not isinstance(source, str | bytes):
        raise TypeError(f"expected text, as str or bytes, got {show(source)}")
    if len(source) > limits.TEXT_BYTES:
        raise LimitError(f"the text is past the limit of {limits.TEXT_BYTES:,} bytes")
    if isinstance(source, str):
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(source, final=True)
    else:
        text = "".join(blocks(io.BytesIO(source), encoding_of(source, encoding)))
    text = visible(text)
    if text.count("\n") > limits.TEXT_LINES:
        raise LimitError(f"the text is past the limit of {limits.TEXT_LINES:,} lines")
    return text


def visible(text: str) -> str:
    for mark in filter(text.__contains__, INVISIBLE):
        text = text.replace(mark, "")
    return text


def is_decoded(text: str) -> bool:
    """For a long text, in which a search for UNDECODED is several times slower."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def head(
    text: Iterator[str], is_comment: Callable[[str], object]
) -> tuple[list[str], Iterator[str]]:
    """Peek at the first lines of a stream. Returns them, and the whole stream again.

    Comments are among those lines, but do not count toward HEAD_LINES. Only a hundred times as
    many are looked at, so that telling the format stays quick.
    """
    start = unfinished = ""
    first_lines: list[str] = []
    wanted = HEAD_LINES
    for block in text:
        block = block if start else block.removeprefix("\ufeff")
        start += block
        *finished, unfinished = (unfinished + block).split("\n")
        for line in finished:
            first_lines.append(line)
            wanted -= not is_comment(line)
            if not wanted or len(first_lines) == 100 * HEAD_LINES:
                return first_lines, itertools.chain([start], text)
        if len(start) > limits.RECORD_LENGTH:
            break
    if unfinished or not first_lines:
        first_lines.append(unfinished)
    return first_lines, itertools.chain([start], text)


def lines(text: Iterable[str]) -> Iterator[str]:
    return itertools.chain.from_iterable(_lines_by_block(text))


def _lines_by_block(text: Iterable[str]) -> Iterator[list[str]]:
    number = 1
    unfinished = ""
    for block in text:
        finished = (unfinished + block).split("\n")
        require_short(finished, number)
        unfinished = finished.pop()
        number += len(finished)
        yield finished
    if unfinished:
        yield [unfinished]


def require_short(some_lines: list[str], first_number: int) -> None:
    longest = max(some_lines, key=len)
    if len(longest) > limits.LINE_LENGTH:
        number = first_number + some_lines.index(longest)
        raise LimitError(f"line {number} is past the limit of {limits.LINE_LENGTH:,} characters")
