"""The contract of TopCoder's KnightAttack task: it checks the arguments, and words the errors."""

from collections.abc import Iterable
from typing import Any

from bitknight._core import task_kernel
from bitknight._core.knight_kernel import MOST_FRONTIERS
from bitknight._core.queries import parse
from bitknight._values import checks
from bitknight._values.errors import LimitError, ParseError, show
from bitknight._values.public import public
from bitknight._values.square import Square, locate

_SEQUENCES = list, tuple


@public
def answer_queries(chessboard: Iterable[str], queries: Iterable[str]) -> str:
    """One "Y" or "N" for each query: can the knight be on that square after exactly K moves?

    `chessboard` is 8 strings of 8, rank 8 first, of "N" (the one knight), "x" (occupied) and "."
    (free). A query is a square and any K from 0 up, such as "d3 1000000000". The board is solved
    once, and each query then takes constant time.

    >>> bk.answer_queries(["N......."] + ["........"] * 7, ["b6 1", "b6 1000000000"])
    'YN'
    """
    rows: Any = chessboard if type(chessboard) in _SEQUENCES else _strings(chessboard, "chessboard")
    texts: Any = queries if type(queries) in _SEQUENCES else _strings(queries, "queries")
    try:  # no plain query holds the "?" that replaces other characters
        board = "\n".join(rows).encode("ascii", "replace")
        lines = "\n".join(texts).encode("ascii", "replace")
    except TypeError:
        _check_chessboard(_strings(rows, "chessboard"))
        _strings(texts, "queries")
        raise
    letters = bytearray(len(texts))
    outcome = task_kernel.answer(board, lines, letters) if len(rows) == 8 else task_kernel.BAD_BOARD
    if outcome == task_kernel.BAD_BOARD:
        _check_chessboard(rows)
    if outcome == task_kernel.BAD_LINES:  # some queries hold line breaks, as from `readlines`
        lines = "\n".join(t.strip().replace("\n", "?") for t in texts).encode("ascii", "replace")
        outcome = task_kernel.answer(board, lines, letters)
    # `outcome` now counts the queries that the scanner could not read. Parse those in Python, and
    # scan again.
    if outcome > 0:
        task_kernel.answer(board, _respelled(texts, letters), letters)
    return letters.decode()


@public
class KnightAttack:
    """`answer_queries`, under the task's own names.

    >>> bk.KnightAttack().isReachable(["N......."] + ["........"] * 7, ["c7 1", "c7 2"])
    'YN'
    """

    def isReachable(self, chessboard: Iterable[str], queries: Iterable[str]) -> str:
        return answer_queries(chessboard, queries)


def _respelled(texts: list[str], letters: bytearray) -> bytes:
    """The queries as lines, with each one that the scanner left unresolved in the plain form."""
    lines = (
        _plain(text, number) if letter == task_kernel.UNRESOLVED else text.strip()
        for number, (text, letter) in enumerate(zip(texts, letters, strict=True), 1)
    )
    return "\n".join(lines).encode()


def _plain(query: str, number: int) -> str:
    try:
        square, k = parse(query)
        point = locate(square, 8, 8)
    except LimitError:
        raise
    except ValueError as error:
        raise ParseError(f"in the queries, {error}", number) from None
    return f"{Square(*point)} {checks.bounded(k, MOST_FRONTIERS)}"


def _strings(value: Iterable[str], name: str) -> list[str]:
    if isinstance(value, str | set | frozenset) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of strings, got {show(value)}")
    strings = list(value)
    for string in strings:
        checks.instance(string, str, f"each item of {name}")
    return strings


def _check_chessboard(rows: list[str]) -> None:
    if len(rows) != 8:
        raise ParseError(f"chessboard must have 8 rows, got {len(rows)}; Board takes any size")
    for number, row in enumerate(rows, 1):
        if len(row) != 8:
            raise ParseError(f"a chessboard row must have 8 squares, got {show(row)}", number)
        for column, symbol in enumerate(row, 1):
            if symbol not in "Nx.":
                raise ParseError(f"{symbol!r} is not one of . x N", number, column)
    if (knights := "".join(rows).count("N")) != 1:
        raise ParseError(f"chessboard must have exactly one N, got {knights}")
