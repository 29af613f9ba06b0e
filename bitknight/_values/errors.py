"""The exceptions bitknight raises, and how a value is quoted in their messages."""

import reprlib
from typing import Any

from bitknight import _stored
from bitknight._values.limits import K_DIGITS
from bitknight._values.public import public


class _Error(ValueError):
    def __reduce__(self) -> tuple[Any, ...]:
        return *_stored.reduced(type(self), *self.args), vars(self)


@public
class ParseError(_Error):
    """Text could not be read. `line` and `column` are 1-based, or None where there is none.

    >>> try:
    ...     bk.parse_diagram("N..\\n.o.")
    ... except bk.ParseError as error:
    ...     print(error.line, error.column)
    2 2
    """

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause, line, column)
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        places = (("line", self.line), ("column", self.column))
        where = ", ".join(f"{name} {number}" for name, number in places if number is not None)
        return f"{where}: {self.cause}" if where else self.cause


@public
class LimitError(_Error):
    """The question is valid, but answering it would pass one of the documented limits.

    >>> bk.Board(10**19)
    Traceback (most recent call last):
    bitknight.LimitError: width may be at most 1,000,000,000,000,000,000, got 10000000000000000000
    """


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        if x.bit_length() > 128:  # Python refuses to print very long integers
            return f"<{'negative ' if x < 0 else ''}integer of {x.bit_length()} bits>"
        return repr(x)


_brief = _Brief()
_brief.maxstring = _brief.maxother = 80


def show(value: object) -> str:
    """A repr of bounded length, safe for values of any size."""
    return _brief.repr(value)


_TOO_LONG = 10**K_DIGITS


def digits(number: int) -> str:
    """A number in full, or abbreviated if it has more than K_DIGITS digits."""
    return str(number) if number < _TOO_LONG else show(number)


def count_moves(moves: int) -> str:
    return "1 move" if moves == 1 else f"{digits(moves)} moves"
