"""Queries such as "d3 1000000000", and whole numbers as people write them."""

import re

from bitknight import _limits
from bitknight._errors import LimitError, ParseError, show
from bitknight._formats.text import Line
from bitknight._square import Point, locate

_PADDING = "\"' \t\xa0,;|"
_QUERY = re.compile(r"([a-z]+[0-9]+)(?:([\"'\s,;:|]+)(.*))?", re.IGNORECASE | re.DOTALL)
_GROUPED = re.compile(r"[0-9]{1,3}(?:([,_' \xa0\u202f])[0-9]{3})(?:\1[0-9]{3})*")
_POWER = re.compile(r"(?:([0-9]{1,4000})e\+?|10\^|10\*\*)([0-9]{1,9})", re.IGNORECASE)
_HEADING = re.compile(
    r"(quer(y|ies)|(square|cell|target|position)s?\W+(k|moves|steps))\W*", re.IGNORECASE
)


def whole_number(text: str, name: str = "K") -> int:
    """Digits, which may be grouped in threes, or a power such as 1e9 or 10^18."""
    digits, zeros = re.sub(r"\.00?$", "", text.strip().removeprefix("+")), 0
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    elif power := _POWER.fullmatch(digits):
        digits, zeros = power[1] or "1", int(power[2])
    if not (digits.isascii() and digits.isdigit()):
        rounded = re.fullmatch(r"[0-9]+[.,][0-9]+e\+?[0-9]+", digits, re.IGNORECASE)
        advice = "; it may have been rounded, so write out its digits" if rounded else ""
        raise ParseError(f"{name} must be a whole number from 0 up, got {show(text)}{advice}")
    if len(digits) + zeros > _limits.K_DIGITS:
        raise LimitError(f"{name} is past the limit of {_limits.K_DIGITS} digits")
    return int(int(digits) * 10**zeros)


def is_heading(text: str) -> bool:
    """Whether the line is a heading over queries, such as "square,k"."""
    return bool(_HEADING.fullmatch(text.strip(_PADDING)))


def starts_like_query(text: str) -> bool:
    return bool(_QUERY.fullmatch(text.strip(_PADDING)))


def is_query(text: str) -> bool:
    match = _QUERY.fullmatch(text.strip(_PADDING))
    return bool(match and match[3] and match[3][0].isdigit())


def parse(line: Line, width: int, height: int) -> tuple[Point, int]:
    """The square and the K of one query."""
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
        return point, whole_number(k)
    except LimitError as error:
        raise LimitError(str(ParseError(str(error), line.number))) from None
    except ValueError as error:
        raise ParseError(str(error), line.number) from None
