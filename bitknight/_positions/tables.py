"""Positions as tables of eight masks each, read from FENs or from python-chess boards."""

import operator
import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._batches import lanes_kernel
from bitknight._positions import fen_kernel
from bitknight._positions.avoid_kernel import AVOID
from bitknight._positions.sliders_kernel import COLUMNS
from bitknight._values.errors import ParseError, show
from bitknight._values.square import BITS, Point, bit_points, locate_all, mask_of_names

Table: TypeAlias = NDArray[np.uint64]  # indexed by [one of COLUMNS, position]

_PIECE_MASKS = operator.attrgetter(*COLUMNS[2:])


def avoid_code(avoid: object) -> int:
    if not isinstance(avoid, str) or avoid not in AVOID:
        error = ValueError if isinstance(avoid, str) else TypeError
        listed = ", ".join(map(repr, AVOID[:-1]))
        raise error(f"avoid must be {listed} or {AVOID[-1]!r}, got {show(avoid)}")
    return AVOID.index(avoid)


def _bytes_of(text: str) -> bytes:
    """One byte for each character, so that an offset in the bytes is an offset in the text."""
    return text.replace("\ufeff", " ").encode("ascii", "replace")


def read(fen: str) -> tuple[int, ...]:
    """The eight masks of one FEN."""
    masks, fault = fen_kernel.read(_bytes_of(fen))
    if fault >= 0:
        raise ParseError(describe_fault(fen, fault), 1, fault + 1)
    return masks


def scan(fens: Sequence[str]) -> tuple[Table, NDArray[np.int64]]:
    """The table, and for each FEN the offset of its fault or -1. A faulty FEN's masks are junk."""
    text = _bytes_of("".join(fens))
    ends = np.fromiter(map(len, fens), np.int64, len(fens)).cumsum()
    table = np.empty((len(COLUMNS), len(fens)), np.uint64)
    faults = np.empty(len(fens), np.int64)
    fen_kernel.scan(np.frombuffer(text, np.uint8), ends, table, faults)
    return table, faults


def describe_fault(fen: str, offset: int) -> str:
    """Why the scanner stopped at `offset`."""
    ranks = re.sub(r"^[\0- _\ufeff]+", "", fen[:offset]).split("/")
    symbol = fen[offset : offset + 1] or " "
    return f"bad piece placement in {show(str(fen))}: {_cause(ranks, symbol)}"


def _cause(ranks: list[str], symbol: str) -> str:
    """Why `symbol` cannot follow these ranks, of which the last may be unfinished."""
    kind = fen_kernel.KINDS[min(ord(symbol), 255)]
    rank = 9 - len(ranks)
    filled = sum(int(letter) if letter.isdigit() else 1 for letter in ranks[-1])
    if symbol == "[" and (rank, filled) == (1, 8):
        return "the pockets of crazyhouse are not read"
    if kind == fen_kernel.UNKNOWN:
        return f"{symbol!r} is not a piece letter, a digit from 1 to 8 or a slash"
    if kind == fen_kernel.DIGIT and ranks[-1][-1:].isdigit():
        return f"rank {rank} has two digits in a row"
    if kind <= fen_kernel.DIGIT:
        return f"rank {rank} has more than 8 squares"
    if kind == fen_kernel.END and ranks == [""]:
        return "it is empty"
    if filled < 8:
        return f"rank {rank} has {filled} squares, not 8"
    if kind == fen_kernel.SLASH:
        return "it has more than 8 ranks"
    return f"it has {len(ranks)} ranks, not 8"


def mask_of_squares(squares: Any, name: str) -> int:
    return mask_of_names(squares) or sum({BITS[p] for p in locate_all(squares, 8, 8, name)})


def pieces_of(masks: Sequence[int]) -> dict[Point, str]:
    """The FEN letter on each occupied square."""
    return {
        point: letter
        for side, letters in zip(masks[:2], ("PNBRQK", "pnbrqk"), strict=True)
        for kind, letter in zip(masks[2:], letters, strict=True)
        for point in bit_points(side & kind)
    }


def masks_of(board: Any) -> tuple[int, ...]:
    """The eight masks of a `chess.Board` or `chess.BaseBoard`."""
    try:
        return board.occupied_co[True], board.occupied_co[False], *_PIECE_MASKS(board)
    except AttributeError:
        raise TypeError(f"expected a chess.Board, got {show(board)}") from None


def count_squares(masks: NDArray[np.uint64]) -> NDArray[np.uint8]:
    counts = np.empty(len(masks), np.uint8)
    lanes_kernel.count_squares(masks, counts)
    return counts


def moved(masks: tuple[int, ...], origin: int, landing: int) -> list[int]:
    """A position's masks once the piece on `origin` stands on `landing`, in place of any other."""
    return [mask & ~origin | landing if mask & origin else mask & ~landing for mask in masks]
