"""Make mazes that have exactly one shortest route, as diagrams, JSON or pages for pupils."""

from argparse import ArgumentParser, Namespace

import bitknight as bk
from bitknight._cli.arguments import handouts, options
from bitknight._cli.output import writers
from bitknight._cli.output.result import Result
from bitknight._values.numbers import whole_number


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--moves", metavar="N", required=True, help="the length of the solution")
    parser.add_argument("--size", metavar="S", default="8", help="the board's side; 8 by default")
    handouts.add_options(parser, "mazes")
    writers.add_options(parser, "json", "html", "key", "play")


def run(arguments: Namespace) -> Result:
    size, height = options.size(arguments.size)
    if size != height:
        raise ValueError(f"a maze is square, so --size is one number; got {size}x{height}")
    moves = whole_number(arguments.moves, "--moves")
    seed = handouts.seed(arguments)
    mazes = bk.make_mazes(handouts.count(arguments), moves=moves, size=size, seed=seed)
    question = {"moves": moves, "size": size, "seed": seed}
    return Result(
        text=lambda: ["\n\n".join(map(str, mazes))],
        fields=lambda: question | {"mazes": list(map(_fields, mazes))},
        worksheet=lambda: handouts.worksheet(mazes, arguments, seed, answers=False),
        key=lambda: handouts.worksheet(mazes, arguments, seed, answers=True),
        play_page=lambda: [bk.play_page(mazes, title=arguments.title)],
    )


def _fields(maze: "bk.Diagram") -> dict[str, object]:
    assert maze.start
    ranks, files = maze.board.to_array().nonzero()
    return {
        "start": maze.start,
        "target": maze.targets[0],
        "blocked": list(map(bk.Square, files.tolist(), ranks.tolist())),
        "route": maze.board.path(maze.start, maze.targets[0]),
        "diagram": str(maze),
    }
