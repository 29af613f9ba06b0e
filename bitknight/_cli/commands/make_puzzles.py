"""Make chess puzzles of a chosen par with one solution, as text, JSON, PGN or pages for pupils."""

import itertools
import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator

import bitknight as bk
from bitknight._cli.arguments import handouts, options
from bitknight._cli.output import messages, writers
from bitknight._cli.output.result import Result
from bitknight._values.errors import show
from bitknight._values.numbers import whole_number


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--par", metavar="N", required=True, help="the moves of the solution, or a range: 4-9")
    add(
        "--goal",
        type=lambda word: word.lower().replace("-", "_"),
        choices=["stars", "capture_all", "check"],
        default="stars",
        help="stars by default",
    )
    add("--stars", metavar="N", help="how many squares to land on; 1 by default")
    movers = ["knight", "bishop", "rook", "queen", "king"]
    add("--piece", type=str.lower, choices=movers, default="knight", help="knight by default")
    options.add_avoid(add)
    parser.set_defaults(avoid="attacks")
    handouts.add_options(parser, "puzzles", "one of each par")
    writers.add_options(parser, "json", "html", "key", "play", "pgn", "key_pgn")


def run(arguments: Namespace) -> Result:
    from bitknight._handouts.handouts import play_page_chunks

    seed = handouts.seed(arguments)
    puzzles = []
    with messages.progress("puzzles") as show_progress:
        for puzzle in _made(arguments, seed):
            puzzles.append(puzzle)
            show_progress(len(puzzles))
    return Result(
        text=lambda: ["\n\n".join(itertools.starmap(_text, enumerate(puzzles, 1)))],
        fields=lambda: {"seed": seed, "puzzles": list(map(_fields, puzzles))},
        worksheet=lambda: handouts.worksheet(puzzles, arguments, seed, answers=False),
        key=lambda: handouts.worksheet(puzzles, arguments, seed, answers=True),
        play_page=lambda: play_page_chunks(puzzles, arguments.title),
        pgn=lambda: _games(puzzles, arguments.title, answer=False),
        key_pgn=lambda: _games(puzzles, arguments.title, answer=True),
    )


def _made(arguments: Namespace, seed: int) -> Iterator["bk.Puzzle"]:
    """Easiest first. Those of each par are the ones that `make_puzzles` gives for the seed."""
    from bitknight._puzzles.making import Maker, checked_count

    if arguments.stars is not None and arguments.goal != "stars":
        raise ValueError(f"--stars goes with --goal stars, not with --goal {arguments.goal}")
    stars = 1 if arguments.stars is None else whole_number(arguments.stars, "--stars")
    low, high = _pars(arguments.par)
    counts = _graded(low, high, checked_count(handouts.count(arguments, high - low + 1)))
    makers = [  # all before the work, since each checks its request
        Maker(par, arguments.goal, stars, arguments.piece, arguments.avoid, seed) for par in counts
    ]
    return itertools.chain.from_iterable(map(itertools.islice, makers, counts.values()))


def _pars(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]+)\s*(?:[-\u2013]\s*([0-9]+)\s*)?", text)
    if not match:
        raise ValueError(f"--par must be a number, or a range such as 4-9; got {show(text)}")
    low = whole_number(match[1], "--par")
    high = whole_number(match[2] or match[1], "--par")
    if low > high:
        raise ValueError(f"--par goes from the easiest to the hardest: write {high}-{low}")
    return low, high


def _graded(low: int, high: int, count: int) -> Counter[int]:
    """How many puzzles each par gets. If there are too few for all, they still span the range."""
    pars = high - low + 1
    if count >= pars:
        return Counter(low + index * pars // count for index in range(count))
    return Counter(low + index * (high - low) // max(count - 1, 1) for index in range(count))


def _text(number: int, puzzle: "bk.Puzzle") -> str:
    from bitknight._handouts.exercises import PuzzleExercise

    exercise = PuzzleExercise(puzzle)
    heading = f"{number}. {exercise.task()}"
    return f"{heading}\n{puzzle}\nFEN: {puzzle.position.fen()}\nAnswer: {exercise.answer()}"


def _fields(puzzle: "bk.Puzzle") -> dict[str, object]:
    found = puzzle.solve()
    assert found
    return puzzle.to_dict() | {"par": found.par, "route": found.route}


def _games(puzzles: list["bk.Puzzle"], title: str | None, *, answer: bool) -> Iterator[str]:
    for number, puzzle in enumerate(puzzles, 1):
        yield puzzle._pgn(title or "Chess puzzles", str(number), answer)
