"""Make mazes that have exactly one shortest route, as diagrams, JSON or a worksheet."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from random import randrange

import bitknight as bk
from bitknight._cli.arguments import options
from bitknight._cli.output import writers
from bitknight._cli.output.result import Result
from bitknight._text.numbers import whole_number
from bitknight._values.errors import count_moves

_RULES = (
    "Take the knight to the star in {}. The dark grey squares are walls: the knight may jump over "
    "them, but not land on them. Each maze has just one route that is so short."
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--moves", metavar="N", required=True, help="the length of the solution")
    parser.add_argument("--count", metavar="C", default="1", help="how many mazes; 1 by default")
    parser.add_argument("--size", metavar="S", default="8", help="the board's side; 8 by default")
    parser.add_argument("--seed", metavar="S", help="the same seed gives the same mazes")
    writers.add_options(parser, "json", "html")


def run(arguments: Namespace) -> Result:
    size, height = options.size(arguments.size)
    if size != height:
        raise ValueError(f"a maze is square, so --size is one number; got {size}x{height}")
    moves, count = (
        whole_number(arguments.moves, "--moves"),
        whole_number(arguments.count, "--count"),
    )
    if count == 0:
        raise ValueError("--count must be at least 1, got 0")
    seed = randrange(10**9) if arguments.seed is None else whole_number(arguments.seed, "--seed")
    mazes = bk.make_mazes(count, moves=moves, size=size, seed=seed)
    question = {"moves": moves, "size": size, "seed": seed}
    return Result(
        text=lambda: ["\n\n".join(map(str, mazes))],
        fields=lambda: question | {"mazes": list(map(_fields, mazes))},
        worksheet=lambda: (f"{line}\n" for line in _worksheet(mazes, moves, seed)),
    )


def _solution(maze: "bk.Diagram") -> "bk.Route":
    route = maze.start and maze.board.path(maze.start, maze.targets[0])
    assert route
    return route


def _fields(maze: "bk.Diagram") -> dict[str, object]:
    ranks, files = maze.board.to_array().nonzero()
    return {
        "start": str(maze.start),
        "target": str(maze.targets[0]),
        "blocked": list(map(str, map(bk.Square, files.tolist(), ranks.tolist()))),
        "route": list(map(str, _solution(maze))),
        "diagram": str(maze),
    }


def _worksheet(mazes: list["bk.Diagram"], moves: int, seed: int) -> Iterator[str]:
    from bitknight._pictures import worksheet

    def question(index: int) -> tuple[str, str]:
        maze = mazes[index]
        return f"{maze.start} to {maze.targets[0]} in {count_moves(moves)}", maze.to_svg()

    def answer(index: int) -> tuple[str, str]:
        maze, route = mazes[index], _solution(mazes[index])
        picture = maze.board._marked(maze.start, maze.targets, route)
        return " ".join(map(str, route)), picture.to_svg()

    rules = _RULES.format(count_moves(moves))
    return worksheet.lines(len(mazes), rules, f"seed {seed}", question, answer)
