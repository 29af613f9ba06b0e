"""The parser for a query in any form, such as "d3 1e9" or "3,2 5". It words the errors."""

import re

from bitknight._values.errors import show
from bitknight._values.numbers import whole_number
from bitknight._values.square import Point, locate

PADDING = "\"' \t\xa0,;|"

_QUERY = re.compile(
    r"""(?: (?P<name>[a-z]+[0-9]+)
          | \(? (?P<file>[0-9]{1,20}) ,[ ]? (?P<rank>[0-9]{1,20}) \)?
            (?! , | .*[0-9],[0-9] )  # or it would be a row of a table
        )
        (?: (?P<separator>["'\s,;:|]+) (?P<k>.*) )?""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_COMMENT = re.compile(r"\s(?:#|//)")


def is_query(text: str) -> bool:
    """Whether a line has the form of one, though its square or its K may be bad."""
    match = _QUERY.fullmatch(text.strip(PADDING))
    return bool(match and match["k"] and match["k"][0].isdigit())


def parse(line: str) -> tuple[str | Point, int]:
    """The square, as a name or a pair, and K."""
    text = _COMMENT.split(line, maxsplit=1)[0].strip().strip(PADDING)
    match = _QUERY.fullmatch(text)
    if not match:
        raise ValueError(f"expected a query such as 'd3 5', got {show(text)}")
    name, file, rank, separator, k = match.groups()
    if not k:
        raise ValueError(f"the query {show(text)} has no K; write it as '{text} 5'")
    if separator.strip() == "," and "," in k:
        raise ValueError(f"the query {show(text)} has more than two columns")
    return name or (int(file), int(rank)), whole_number(k)


def point_of(
    square: object, width: int, height: int, origin: str | None, name: str = "square"
) -> Point:
    """`locate`, where a pair of numbers counts ranks from `origin`, or is refused if it is None."""
    if isinstance(square, tuple) and origin is None:
        raise ValueError(
            "a MovingAI map counts rows from the top, and bitknight from the bottom; "
            "for a square in numbers, give --origin top or --origin bottom"
        )
    file, rank = locate(square, width, height, name)
    return file, height - 1 - rank if isinstance(square, tuple) and origin == "top" else rank
