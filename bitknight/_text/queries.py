"""Queries such as "d3 1000000000"."""

import re

from bitknight._engines.searcher import bounded_k
from bitknight._text.numbers import whole_number
from bitknight._text.text import Line
from bitknight._values.errors import LimitError, ParseError, show
from bitknight._values.square import Point, locate

_PADDING = "\"' \t\xa0,;|"
_QUERY = re.compile(r"([a-z]+[0-9]+)(?:([\"'\s,;:|]+)(.*))?", re.IGNORECASE | re.DOTALL)
_HEADING = re.compile(
    r"(quer(y|ies)|(square|cell|target|position)s?\W+(k|moves|steps))\W*", re.IGNORECASE
)


def is_heading(text: str) -> bool:
    """Whether the line is a heading over queries, such as "square,k"."""
    return bool(_HEADING.fullmatch(text.strip(_PADDING)))


def starts_like_query(text: str) -> bool:
    return bool(_QUERY.fullmatch(text.strip(_PADDING)))


def is_query(text: str) -> bool:
    match = _QUERY.fullmatch(text.strip(_PADDING))
    return bool(match and match[3] and match[3][0].isdigit())


def parse(line: Line, width: int, height: int) -> tuple[Point, int]:
    """The square and the K of one query. A huge K is replaced by one with the same answer."""
    text = re.split(r"\s(?:#|//)", line.text, maxsplit=1)[0].strip().strip(_PADDING)
    match = _QUERY.fullmatch(text)
    try:
        if not match:
            raise ValueError(f"expected a query such as 'd3 5', got {show(text)}")
        square, separator, k = match.groups()
        point = locate(square, width, height)
        if not k:
            raise ValueError(f"the query {show(text)} has no K; write it as '{square} 5'")
        if separator.strip() == "," and "," in k:
            raise ValueError(f"the query {show(text)} has more than two columns")
        return point, bounded_k(whole_number(k))
    except LimitError as error:
        raise LimitError(str(ParseError(str(error), line.number))) from None
    except ValueError as error:
        raise ParseError(str(error), line.number) from None
