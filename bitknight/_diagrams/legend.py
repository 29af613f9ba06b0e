"""The legend: what each symbol of a diagram means, and so how a row is cut into squares.

A row is cut in one of three ways, and the legend alone decides which:
- If it names a space, every character is a square.
- If it names a tile number, which is any integer but 0 to 9, every cell is a square.
- Otherwise every cell is a square, or the row is one run of squares, as in "..x.".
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
FREE, BLOCKED, START, TARGET = range(len(ROLES))
PADDING = " \t\xa0,;|\"'\u2502"  # what stands between cells and round them

# A tile number is read as a stand-in for its role, so that every square is one character. The
# stand-ins are Unicode's noncharacters, which text does not hold.
_STAND_INS = dict(zip(ROLES, "\ufdd0\ufdd1\ufdd2\ufdd3", strict=True))
UNKNOWN_NUMBER = "\ufdd4"  # for a number that the legend lacks
NO_SQUARE = "\ufdd5"  # for any other cell that is not one character

_DEFAULT_SYMBOLS = {"free": ".", "blocked": "xX#", "start": "NnKkSs", "target": "Tt"}
_DEFAULTS = {symbol: role for role, symbols in _DEFAULT_SYMBOLS.items() for symbol in symbols}
_MOVING_AI_ROLES = dict.fromkeys("T@OW", "blocked") | dict.fromkeys("GS", "free")
_NUMBER = re.compile(r"[-+]?[0-9]++(\.[0-9]*+)?([eE][-+]?[0-9]++)?")
_TILE_NUMBER = re.compile(r"-[1-9][0-9]*|[1-9][0-9]+")
_DECIMAL_COMMAS = re.compile(r"(?<![,0-9])[0-9]++,[0-9]++(e\+0[0-9])?[; \t|]++-?[0-9]++,[0-9]")
_TO_SPACES = str.maketrans(dict.fromkeys(PADDING, " "))


class Legend:
    """The default symbols, overridden by those of a MovingAI map, and then by the user's."""

    def __init__(self, given: GivenLegend, *, is_moving_ai: bool = False) -> None:
        self.given = named = _checked(given)
        symbols = {name: role for name, role in named.items() if len(name) == 1}
        other_case = {s.swapcase(): role for s, role in symbols.items() if s.isascii()}
        self._tiles = {name: _STAND_INS[role] for name, role in named.items() if len(name) > 1}
        stand_ins = {stand_in: named[name] for name, stand_in in self._tiles.items()}
        roles = {
            **_DEFAULTS,
            **(_MOVING_AI_ROLES if is_moving_ai else {}),
            **other_case,
            **symbols,
            **stand_ins,
        }

        self.roles = {symbol: ROLES.index(role) for symbol, role in roles.items()}
        self.free_or_blocked = {s for s, role in self.roles.items() if role in (FREE, BLOCKED)}
        self.is_moving_ai = is_moving_ai
        self.has_space = " " in symbols
        self.has_tiles = bool(self._tiles)
        self._symbols = "".join(roles)
        self.square_of = functools.lru_cache(1024)(self._square_of)  # a table repeats its cells

    def covers(self, squares: str) -> bool:
        """Whether there are squares, and each has a role."""
        return bool(squares) and not squares.strip(self._symbols)

    def squares(self, text: str) -> str:
        """A character for each square, if `text` is a row with no rank number."""
        if "…" not in self.roles:
            text = text.replace("…", "...")  # undo what word processors do
        if self.has_space or (self.covers(text) and not self.has_tiles and ".0" not in text):
            return text
        cells = split_cells(text)
        if len(joined := "".join(cells)) == len(cells):  # each cell is one character
            return joined
        if len(cells) != 1 or self.has_tiles:
            return self.squares_of(cells)
        is_decimal = ".0" in text and self.square_of(cells[0]).isdigit()
        return self.square_of(cells[0]) if is_decimal else cells[0]

    def squares_of(self, cells: Iterable[str]) -> str:
        return "".join(map(self.square_of, cells))

    def _square_of(self, cell: str) -> str:
        """A number such as 1.0 or 2.7e+01 is the digit or the tile that it equals."""
        if len(cell) == 1:
            return cell
        if not _NUMBER.fullmatch(cell):
            return NO_SQUARE
        name = cell
        if not _TILE_NUMBER.fullmatch(cell) and float(cell).is_integer():
            name = str(int(float(cell)))
        return name if len(name) == 1 else self._tiles.get(name, UNKNOWN_NUMBER)


def split_cells(text: str) -> list[str]:
    may_be_decimal = "," in text and any(separator in text for separator in "; \t|")
    if may_be_decimal and _DECIMAL_COMMAS.search(text):  # as in "0,0;1,0"
        text = text.replace(",", ".")
    return text.translate(_TO_SPACES).split()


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
