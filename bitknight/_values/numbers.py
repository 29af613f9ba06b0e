"""Whole numbers, as people write them."""

import math
import re

from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError, show

_GROUPED = re.compile(r"[0-9]{1,3}([,_'\xa0\u202f])[0-9]{3}(?:\1[0-9]{3})*")
_POWER = re.compile(r"([0-9]{1,99})(e\+?|\^|\*\*)([0-9]{1,9}) ?([-+] ?[0-9]{1,99})?", re.IGNORECASE)


def whole_number(text: str, name: str = "K") -> int:
    """Digits, which may be grouped in threes, or a power as in 1e18, 10^9+7 or 2**61-1."""
    digits = re.sub(r"\.00?$", "", text.strip().removeprefix("+"))
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if digits.isascii() and digits.isdigit():
        _require_short(len(digits), name)
        return int(digits)
    if power := _POWER.fullmatch(digits):
        number = _evaluated(power, name)
        if number >= 0:
            return number
    rounded = re.fullmatch(r"[0-9]+[.,][0-9]+e\+?[0-9]+", digits, re.IGNORECASE)
    advice = "; it may have been rounded, so write out its digits" if rounded else ""
    raise ParseError(f"{name} must be a whole number and not negative, got {show(text)}{advice}")


def _evaluated(power: re.Match[str], name: str) -> int:
    left, operator, exponent, addend = power.groups("0")
    factor, base = (int(left), 10) if operator[0] in "eE" else (1, int(left))
    _require_short(len(str(factor)) + int(exponent) * math.log10(base or 1), name)
    number: int = factor * base ** int(exponent) + int(addend.replace(" ", ""))
    return number


def _require_short(digits: float, name: str) -> None:
    if digits > limits.K_DIGITS:
        raise LimitError(f"{name} is past the limit of {limits.K_DIGITS:,} digits")
