"""The contract of TopCoder's KnightAttack task."""

from collections.abc import Iterable

from bitknight._boards.board import Board
from bitknight._text import queries as query_format
from bitknight._text.puzzle import Puzzle
from bitknight._text.text import Line
from bitknight._values import checks
from bitknight._values.errors import ParseError, show
from bitknight._values.public import public
from bitknight._values.square import Square, bit_of


@public
def answer_queries(chessboard: Iterable[str], queries: Iterable[str]) -> str:
    """One "Y" or "N" for each query: can the knight be on that square after exactly K moves?

    `chessboard` is 8 strings of 8, rank 8 first, of "N" (the one knight), "x" (occupied) and "."
    (free). A query is a square and any K from 0 up, such as "d3 1000000000". The board is solved
    once, and each query then takes constant time.
    """
    board, knight = _chessboard(_strings(chessboard, "chessboard"))
    parsed = []
    for number, query in enumerate(_strings(queries, "queries"), 1):
        try:
            parsed.append(query_format.parse(Line(None, query), 8, 8))
        except ParseError as error:
            raise ParseError(f"in the queries, {error.cause}", number) from None
    return Puzzle(board, knight, parsed).answers()


@public
class KnightAttack:
    """`answer_queries`, under the task's own names."""

    def isReachable(self, chessboard: Iterable[str], queries: Iterable[str]) -> str:
        return answer_queries(chessboard, queries)


def _strings(value: Iterable[str], name: str) -> list[str]:
    if isinstance(value, str | set | frozenset) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of strings, got {show(value)}")
    strings = list(value)
    for string in strings:
        checks.instance(string, str, f"each item of {name}")
    return strings


def _chessboard(rows: list[str]) -> tuple[Board, Square]:
    if len(rows) != 8:
        raise ParseError(f"chessboard must have 8 rows, got {len(rows)}; Board takes any size")
    free, knights = 0, []
    for number, row in enumerate(rows, 1):
        if len(row) != 8:
            raise ParseError(f"a chessboard row must have 8 squares, got {show(row)}", number)
        for file, symbol in enumerate(row):
            if symbol not in "Nx.":
                raise ParseError(f"{symbol!r} is not one of . x N", number, file + 1)
            free |= (symbol != "x") << bit_of((file, 8 - number))
            if symbol == "N":
                knights.append(Square(file, 8 - number))
    if len(knights) != 1:
        raise ParseError(f"chessboard must have exactly one N, got {len(knights)}")
    return Board.from_mask(free), knights[0]
