"""The options that commands share, and the values written in them."""

import re
from argparse import ArgumentParser
from collections.abc import Callable
from functools import reduce

from bitknight._cli.output import writers
from bitknight._values.errors import show
from bitknight._values.numbers import whole_number
from bitknight._values.piece import NAMED, Piece
from bitknight._values.square import Point

SQUARE = "a name such as e4, or a zero-based file,rank"
_LEGEND_ENTRY = re.compile(r"(-?[0-9]++|.)=(\w++)(?![^\s,])")
_PAIR = r"([0-9]{1,20})\s*,\s*([0-9]{1,20})"


def add_board(parser: ArgumentParser, *, capture: bool = False) -> None:
    board = parser.add_argument_group("board (an open 8x8 by default)")
    source = board.add_mutually_exclusive_group()
    source.add_argument("--size", metavar="N|WxH", help="an open board of this size")
    source.add_argument("--board", metavar="FILE", help="a diagram, or - for standard input")
    source.add_argument("--fen", help="a chess position, in which START is a knight")
    board.add_argument(
        "--blocked", metavar="SQUARES", action="append", default=[], help="such as 'b3 c2'"
    )
    add_piece(board.add_argument)
    add_diagram(board.add_argument)
    chess = parser.add_argument_group("with --fen")
    add_avoid(chess.add_argument)
    chess.add_argument("--color", choices=["white", "black"], help="try a knight on an empty START")
    if capture:
        chess.add_argument("--capture", action="store_true", help="the last move may capture")
    parser.set_defaults(capture=False)
    writers.add_options(parser, "json", "svg")


def add_ends(parser: ArgumentParser, *, target: bool = True) -> None:
    parser.add_argument("start", metavar="START", nargs="?", help=f"{SQUARE}; or the diagram's N")
    if target:
        parser.add_argument("target", metavar="TARGET", nargs="?", help="or the diagram's T")


def add_diagram(add: Callable[..., object]) -> None:
    examples = "'*=blocked,0=free', '-1=free,27=blocked' or ' =free'"
    add("--legend", action="append", default=[], help=f"more diagram symbols: {examples}")
    add("--origin", choices=["bottom", "top"], help="where a square in numbers has rank 0")
    add_encoding(add)


def add_encoding(add: Callable[..., object]) -> None:
    add("--encoding", metavar="NAME", help="such as cp1252; by default, UTF-8, UTF-16 or UTF-32")


def add_piece(add: Callable[..., object]) -> None:
    add("--piece", metavar="NAME|a,b", help=f"{', '.join(NAMED)} or a leap")


def add_avoid(add: Callable[..., object]) -> None:
    rules = ["none", "pawns", "attacks", "hanging", "exchange"]
    add("--avoid", choices=rules, help="enemy attacks to keep clear of")


def number(text: str | None, name: str) -> int | None:
    return None if text is None else whole_number(text, name)


def square(text: str) -> str | Point:
    pair = re.fullmatch(_PAIR, text.strip("()[] "))
    if not pair and not text.strip()[:1].isalpha():
        raise ValueError(f"a square is {SQUARE}; got {show(text)}")
    return (int(pair[1]), int(pair[2])) if pair else text


def squares(texts: list[str]) -> list[str | Point]:
    """Names and file,rank pairs, with spaces, commas or semicolons between them."""
    text = re.sub(r"[()]", " ", " ".join(texts))
    words = re.finditer(rf"{_PAIR}(?![^\s,;])|[^\s,;]+", text)
    return [square(word[0]) for word in words]


def size(text: str) -> tuple[int, int]:
    sides = re.split("[xX\xd7]", text)
    if len(sides) > 2 or "," in text:
        raise ValueError(f"--size must be N or WxH, such as 8 or 12x5; got {show(text)}")
    return whole_number(sides[0], "--size"), whole_number(sides[-1], "--size")


def piece(text: str) -> Piece:
    """A name or a leap, or several of them joined by +."""
    pieces = []
    for part in text.lower().split("+"):
        leap = re.fullmatch(_PAIR, part.strip())
        if not leap and part.strip() not in NAMED:
            raise ValueError(
                f"--piece must be one of {', '.join(NAMED)}, or a leap as in 1,3; got {show(text)}"
            )
        pieces.append(Piece.leaper(*map(int, leap.groups())) if leap else NAMED[part.strip()])
    return reduce(Piece.__or__, pieces)


def legend(texts: list[str]) -> dict[str, str]:
    """Entries such as `*=blocked`, `-1=free` or ` =free`, with commas or spaces between them."""
    roles: dict[str, str] = {}
    for text in texts:
        if _LEGEND_ENTRY.sub("", text).strip(", \t\n"):
            raise ValueError(
                f"--legend takes entries such as '*=blocked', '27=blocked' or ' =free', each for "
                f"one character or number; got {show(text)}"
            )
        roles |= {symbol: role.lower() for symbol, role in _LEGEND_ENTRY.findall(text)}
    return roles
