"""`worksheet` and `play_page`. The folder's docstring has the method."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from bitknight._diagrams.diagram import Diagram
from bitknight._handouts import play_page as playing, worksheet as printing
from bitknight._handouts.exercises import MazeExercise, PuzzleExercise
from bitknight._puzzles.puzzle import Puzzle
from bitknight._values import checks
from bitknight._values.errors import show
from bitknight._values.piece import KNIGHT
from bitknight._values.public import public


@public
def worksheet(
    items: Iterable[Puzzle | Diagram],
    *,
    title: str | None = None,
    per_page: SupportsIndex = 6,
    answers: bool = False,
) -> str:
    """Puzzles and mazes as HTML to print, 6 or 12 to a page. `answers` gives the key instead.

    A large maze, or a very long solution, takes more of the page.

    >>> puzzles = [bk.Puzzle("8/8/8/8/8/8/8/N7", "a1", "b3 d4")]
    >>> "Nb3 Nd4" in bk.worksheet(puzzles), "Nb3 Nd4" in bk.worksheet(puzzles, answers=True)
    (False, True)
    """
    return "".join(worksheet_chunks(items, title, per_page, checks.flag(answers, "answers")))


@public
def play_page(items: Iterable[Puzzle | Diagram], *, title: str | None = None) -> str:
    """Puzzles and mazes as one HTML file to play in a browser, with no network and no server.

    >>> bk.play_page(bk.make_mazes(2, moves=4), title="Week 1")[:15]
    '<!DOCTYPE html>'
    """
    return "".join(play_page_chunks(items, title))


def worksheet_chunks(
    items: Iterable[Puzzle | Diagram],
    title: str | None,
    per_page: SupportsIndex,
    answers: bool,
    note: str = "",
) -> Iterator[str]:
    per_page = checks.integer(per_page, "per_page")
    if per_page not in printing.PER_PAGE:
        raise ValueError(f"per_page must be 6 or 12, got {show(per_page)}")
    listed = _listed(items)
    return printing.chunks(_exercises(listed), _title(title, listed), per_page, answers, note)


def play_page_chunks(items: Iterable[Puzzle | Diagram], title: str | None) -> Iterator[str]:
    listed = _listed(items)
    title = _title(title, listed)
    return iter([playing.page([exercise.level() for exercise in _exercises(listed)], title)])


def _listed(items: Iterable[Puzzle | Diagram]) -> list[Puzzle | Diagram]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise TypeError(f"items must be a list of puzzles and mazes, got {show(items)}")
    listed = list(items)
    if not listed:
        raise ValueError("items is empty; give at least one puzzle or maze")
    return listed


def _exercises(items: list[Puzzle | Diagram]) -> list[PuzzleExercise | MazeExercise]:
    exercises: list[PuzzleExercise | MazeExercise] = []
    for number, item in enumerate(items, 1):
        if not isinstance(item, Puzzle | Diagram):
            raise TypeError(f"item {number} must be a Puzzle or a Diagram, got {show(item)}")
        try:
            exercises.append(
                PuzzleExercise(item) if isinstance(item, Puzzle) else MazeExercise(item)
            )
        except ValueError as error:
            raise type(error)(f"item {number} cannot be handed out: {error}") from None
    return exercises


def _title(title: str | None, items: list[Puzzle | Diagram]) -> str:
    if title is not None:
        checks.instance(title, str, "title")
        return title
    are_mazes = all(isinstance(item, Diagram) and item.board.piece == KNIGHT for item in items)
    return "Knight mazes" if are_mazes else "Chess puzzles"
