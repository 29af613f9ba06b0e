"""A file's text, as a stream of blocks or of lines."""

import codecs
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from bitknight._text.text import encoding_of
from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError, show

BLOCK = 1 << 16  # characters read at once
HEAD_LINES = 200  # those looked at to tell the format, and to find where the records start

# Bytes that do not decode become this surrogate, which no decoded text holds. U+FFFD would not
# tell them from a name that was already damaged when the file was written.
UNDECODED = "\udcff"
SURROGATE = re.compile("[\ud800-\udfff]")
_MARK_UNDECODED = "bitknight.undecoded"
# Control characters, or the NULs between the letters of UTF-16 and UTF-32.
_NOT_TEXT = re.compile(r"[\x01-\x08\x0e-\x19\x1f]|(\0{1,3}[^\0]){4}")
# The byte order mark of UTF-8, as cp1252, cp1250 and cp1251 read it.
_MISREAD_MARK = re.compile("ï»¿|ď»ż|п»ї")


def _mark_undecoded(error: Any) -> tuple[str, int]:
    return UNDECODED, error.end


codecs.register_error(_MARK_UNDECODED, _mark_undecoded)


def blocks(stream: IO[Any], encoding: str) -> Iterator[str]:
    """The text of a binary or a text file, with "\\n" for every kind of line ending."""
    decoder = None
    if isinstance(stream.read(0), bytes):
        decoder = codecs.getincrementaldecoder(encoding)(_MARK_UNDECODED)
    reader = io.IncrementalNewlineDecoder(decoder, translate=True)
    while data := stream.read(BLOCK):
        yield reader.decode(data)
    yield reader.decode("" if decoder is None else b"", final=True)


def require_encoding(encoding: str) -> None:
    """Refuse an unknown name, or that of a codec such as "zip" that does not give text."""
    try:
        b"?".decode(encoding, "ignore")
    except LookupError:
        raise ValueError(f"{show(encoding)} is not the name of a text encoding") from None


def require_text(text: Iterator[str], advice: str) -> Iterator[str]:
    first = next(text)
    if _NOT_TEXT.search(first[:256]):
        raise ParseError(f"this is not text in that encoding; {advice}")
    if _MISREAD_MARK.match(first):
        raise ParseError("this opens with the byte order mark of UTF-8, so read it as utf-8", 1)
    return itertools.chain([first], text)


def of_file(stream: io.BufferedReader, encoding: str | None) -> Iterator[str]:
    """For a command. With no `encoding`, the file is in UTF-8, UTF-16 or UTF-32."""
    if encoding is None:
        return blocks(stream, encoding_of(stream.peek()))
    require_encoding(encoding)
    return require_text(blocks(stream, encoding), "if it is compressed, pipe in its text")


def head(text: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    """The first lines, and the whole text again, with those lines in its first block."""
    start = ""
    for block in text:
        start += block
        if start.count("\n") >= HEAD_LINES or len(start) > limits.RECORD_LENGTH:
            break
    start = start.removeprefix("\ufeff")
    first_lines = start.removesuffix("\n").split("\n", HEAD_LINES)[:HEAD_LINES]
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
