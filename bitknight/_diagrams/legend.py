"""The legend: what each symbol of a diagram means, and so how a row is cut into squares.

A row is cut in one of three ways, and the legend alone decides which:
- If it names a space, every character is a square.
- If it names a tile number, which is any integer but 0 to 9, every cell is a square.
- Otherwise a cell may also be a run of squares, as in "..x.".
"""

import functools
import operator
import re
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import TypeAlias

from bitknight._values import checks
from bitknight._values.errors import show

GivenLegend: TypeAlias = Mapping[str, str] | Mapping[int, str] | Mapping[str | int, str]

ROLES = ("free", "blocked", "start", "target")
AMBIGUOUS = "*01"  # a wall in some sources and a free square in others
DIGITS = "0123456789"
PADDING = " \t\xa0,;|\"'\u2502"  # what stands between cells and round them
NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]*+)(\.[0-9]*+)?([eE][-+]?[0-9]++)?")

# So that every square is one character, a tile number is read as a stand-in for its role. These
# are Unicode's noncharacters, which text does not hold.
_STAND_INS = dict(zip(ROLES, "\ufdd0\ufdd1\ufdd2\ufdd3", strict=True))
_UNKNOWN_TILE = "\ufdd4"
_LIKELY = f"{AMBIGUOUS}_·□{_UNKNOWN_TILE}"

_DEFAULT_SYMBOLS = {"free": ".", "blocked": "xX#", "start": "NnKkSs", "target": "Tt"}
_DEFAULTS = {symbol: role for role, symbols in _DEFAULT_SYMBOLS.items() for symbol in symbols}
_TILE_NUMBER = re.compile(r"-[1-9][0-9]*|[1-9][0-9]+")
_LEADING_ZEROS = re.compile(r"^0+(?=[0-9])")
_DECIMAL_COMMAS = re.compile(r"(?<![,0-9])[0-9]++,[0-9]++(e\+0[0-9])?[; \t|]++-?[0-9]++,[0-9]")
_TO_SPACES = str.maketrans(dict.fromkeys(PADDING, " "))


class Legend:
    """The default symbols, then those of the file's format, then the user's, which come first."""

    def __init__(self, given: GivenLegend, of_format: Mapping[str, str]) -> None:
        named = _checked(given)
        symbols = {name: role for name, role in named.items() if len(name) == 1}
        other_case = {s.swapcase(): role for s, role in symbols.items() if s.isascii()}
        self._tiles = {name: _STAND_INS[role] for name, role in named.items() if len(name) > 1}
        stand_ins = {stand_in: named[name] for name, stand_in in self._tiles.items()}

        self.roles = {**_DEFAULTS, **of_format, **other_case, **symbols, **stand_ins}
        # The symbols of free and of blocked squares.
        self.ground = {symbol for symbol, role in self.roles.items() if role in ROLES[:2]}
        self.likely = {*self.roles, *_LIKELY}  # to be squares, with a legend or for want of one
        self.has_space = " " in symbols
        self.has_tiles = bool(self._tiles)
        self.has_numbers = self.has_tiles or any(map(str.isdigit, symbols))
        self.symbols_of = functools.lru_cache(1024)(self._symbols_of)  # a table repeats its cells

    def cells(self, text: str) -> list[str]:
        return [text] if self.has_space else split_cells(text)

    def covers(self, symbols: str) -> bool:
        """Whether each of the symbols has a role."""
        return not symbols.strip("".join(self.roles))

    def _symbols_of(self, cell: str) -> str:
        """One symbol for a number such as 1.0, or for a tile number. Any other cell as it is."""
        if self.has_space:
            return cell
        if self.has_tiles:
            cell = _LEADING_ZEROS.sub("", cell)
        if not NUMBER.fullmatch(cell):
            return cell
        name = integer_name(cell)
        if len(name) == 1:
            return name
        return self._tiles.get(name, _UNKNOWN_TILE) if self.has_tiles else cell


def split_cells(text: str) -> list[str]:
    may_be_decimal = "," in text and any(separator in text for separator in "; \t|")
    if may_be_decimal and _DECIMAL_COMMAS.search(text):  # as in "0,0;1,0"
        text = text.replace(",", ".")
    return text.translate(_TO_SPACES).split()


def shape_of(text: str) -> str:
    """Where a row's cells stand, as dots among spaces."""
    return re.sub(r"\S", ".", text.strip(PADDING).translate(_TO_SPACES))


def integer_name(cell: str) -> str:
    """The integer that a cell such as "2.7e+01" equals, as "27". Any other cell as it is."""
    if _TILE_NUMBER.fullmatch(cell) or not NUMBER.fullmatch(cell):
        return cell
    value = float(cell)
    return str(int(value)) if value.is_integer() else cell


def is_mostly(symbols: Iterable[str], text: str) -> bool:
    return 2 * sum(text.count(symbol) for symbol in symbols if symbol in text) > len(text)


def _checked(given: GivenLegend) -> dict[str, str]:
    checks.instance(given, Mapping, "legend")
    named = {_name(symbol): role for symbol, role in given.items()}
    for name, role in named.items():
        _check_name(name, has_space=" " in named)
        if role not in ROLES:
            raise ValueError(f"a symbol must mean one of {', '.join(ROLES)}; got {show(role)}")
    return named


def _name(symbol: object) -> str:
    if isinstance(symbol, Integral) and not isinstance(symbol, bool):
        return str(operator.index(symbol))
    checks.instance(symbol, str, "a legend symbol")
    return str(symbol)


def _check_name(name: str, *, has_space: bool) -> None:
    if has_space:
        is_valid = len(name) == 1
        rule = "one character when the legend names a space"
    else:
        is_valid = bool(_TILE_NUMBER.fullmatch(name) or (len(name) == 1 and split_cells(name)))
        rule = "an integer, or one character that is not a tab, a quote or one of , ; |"
    if not is_valid:
        raise ValueError(f"a legend symbol must be {rule}; got {show(name)}")
