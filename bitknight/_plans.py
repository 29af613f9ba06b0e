"""Plans: strings of L, R, U and D, and the exercise file that holds one."""

import re
from collections.abc import Iterable

from bitknight._boards.board import Board, checked_start
from bitknight._text import comments
from bitknight._text.text import NOT_TEXT, UNDECODED, decode
from bitknight._values import checks
from bitknight._values.errors import LimitError, ParseError, show
from bitknight._values.numbers import whole_number
from bitknight._values.public import public
from bitknight._values.square import Square, SquareLike

_STEPS = {"L": (-1, 0), "R": (1, 0), "U": (0, 1), "D": (0, -1)}
_STRANGE = re.compile(r'[^LRUDlrud\s,;"]')


@public
def follow_plan(board: Board, start: SquareLike, plan: str | Iterable[str]) -> Square:
    """Where a walk of one-square steps such as "R R U D" ends. U goes to a higher rank.

    A step that would leave the board or land on a blocked square is ignored. The board's piece
    plays no part.

    >>> str(bk.follow_plan(bk.Board(8, blocked="c1"), "a1", "R R U"))
    'b2'
    """
    file, rank = checked_start(board, start)
    for letter in _letters(plan):
        files, ranks = _STEPS[letter]
        if board._grid.is_free((file + files, rank + ranks)):
            file, rank = file + files, rank + ranks
    return Square(file, rank)


def _letters(plan: str | Iterable[str], first_line: int = 1) -> str:
    if not isinstance(plan, str):
        checks.instance(plan, Iterable, "plan")
        plan = list(plan)
        for step in plan:
            checks.instance(step, str, "a step of a plan")
        plan = " ".join(plan)
    if strange := _STRANGE.search(plan):
        at = strange.start()
        line = first_line + plan.count("\n", 0, at)
        column = at - plan.rfind("\n", 0, at)
        raise ParseError(f"{show(strange[0])} is not one of L R U D", line, column)
    return re.sub("[^LRUD]+", "", plan.upper())


def parse(source: str | bytes, encoding: str | None = None) -> tuple[Board, str]:
    """The n by n board and the plan of a file: perhaps a title, a line with n, then the plan."""
    lines = decode(source, encoding).split("\n")
    try:
        return _parse(["" if comments.is_comment(line) else line for line in lines])
    except ParseError as error:
        if UNDECODED.search(lines[(error.line or 1) - 1]):
            raise ParseError(NOT_TEXT, error.line) from None
        advice = comments.ADVICE if error.line else ""
        raise ParseError(error.cause + advice, error.line, error.column) from None


def _parse(lines: list[str]) -> tuple[Board, str]:
    for number, line in enumerate(lines, 1):
        word = re.sub(r"(?i)^n ?[=:] ?(?=.)", "", line.strip().strip(',;" \t'))
        if not word:
            continue
        if not _STRANGE.search(line):
            raise ParseError("the plan must come after a line with the board's size", number)
        if word[0].isalpha() or word[0] == "#":
            continue
        try:
            name = "the board's size"
            board = Board(checks.integer(whole_number(word, name), name, 1))
        except LimitError:
            raise
        except ValueError as error:
            raise ParseError(str(error), number) from None
        return board, _letters("\n".join(lines[number:]), number + 1)
    raise ParseError("expected a line with the board's size, then a line with the plan")
