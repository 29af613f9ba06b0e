"""Knight moves on boards with obstacles: exactly-K reachability, routes, counts and tours.

Each subject has a folder, whose `__init__.py` gives its method. To read the code, start at `_core`.
"""

import importlib as _importlib
import typing as _typing

_importlib.import_module("bitknight._stored")  # so that old pickles find their modules

__version__ = "0.5.0"

# Each name is imported on first use, so that `import bitknight` does not load numba.
_HOMES = {
    "_boards.board": ["Board"],
    "_boards.infinite": ["knight_distance"],
    "_boards.reach": ["Reach"],
    "_boards.route": ["Route"],
    "_core.task": ["KnightAttack", "answer_queries"],
    "_costs.costs": ["cheapest_costs", "cheapest_path"],
    "_counts.shortest": ["count_shortest_paths", "shortest_path_counts", "shortest_paths"],
    "_counts.walks": ["count_walks", "walk_counts"],
    "_diagrams.diagram": ["Diagram", "parse_diagram"],
    "_games.games": ["Games", "read_pgn"],
    "_handouts.handouts": ["play_page", "worksheet"],
    "_mazes.mazes": ["make_mazes"],
    "_plans": ["follow_plan"],
    "_positions.knights": ["Knights"],
    "_positions.position": ["Position"],
    "_positions.positions": ["Positions"],
    "_puzzles.making": ["make_puzzles"],
    "_puzzles.puzzle": ["Puzzle", "Turn"],
    "_puzzles.solutions": ["Solutions"],
    "_timelines.timeline": ["Timeline"],
    "_tours.tour": ["find_tour"],
    "_values.errors": ["LimitError", "ParseError"],
    "_values.piece": [
        "CAMEL",
        "FERZ",
        "GIRAFFE",
        "HORSE",
        "KING",
        "KNIGHT",
        "WAZIR",
        "ZEBRA",
        "Piece",
    ],
    "_values.square": ["Square"],
    "_visits.visit": ["visit"],
}

if _typing.TYPE_CHECKING:
    from bitknight import batch as batch, bitboard as bitboard
    from bitknight._boards.board import Board as Board
    from bitknight._boards.infinite import knight_distance as knight_distance
    from bitknight._boards.reach import Reach as Reach
    from bitknight._boards.route import Route as Route
    from bitknight._core.task import KnightAttack as KnightAttack, answer_queries as answer_queries
    from bitknight._costs.costs import (
        cheapest_costs as cheapest_costs,
        cheapest_path as cheapest_path,
    )
    from bitknight._counts.shortest import (
        count_shortest_paths as count_shortest_paths,
        shortest_path_counts as shortest_path_counts,
        shortest_paths as shortest_paths,
    )
    from bitknight._counts.walks import count_walks as count_walks, walk_counts as walk_counts
    from bitknight._diagrams.diagram import Diagram as Diagram, parse_diagram as parse_diagram
    from bitknight._games.games import Games as Games, read_pgn as read_pgn
    from bitknight._handouts.handouts import play_page as play_page, worksheet as worksheet
    from bitknight._mazes.mazes import make_mazes as make_mazes
    from bitknight._plans import follow_plan as follow_plan
    from bitknight._positions.knights import Knights as Knights
    from bitknight._positions.position import Position as Position
    from bitknight._positions.positions import Positions as Positions
    from bitknight._puzzles.making import make_puzzles as make_puzzles
    from bitknight._puzzles.puzzle import Puzzle as Puzzle, Turn as Turn
    from bitknight._puzzles.solutions import Solutions as Solutions
    from bitknight._timelines.timeline import Timeline as Timeline
    from bitknight._tours.tour import find_tour as find_tour
    from bitknight._values.errors import LimitError as LimitError, ParseError as ParseError
    from bitknight._values.piece import (
        CAMEL as CAMEL,
        FERZ as FERZ,
        GIRAFFE as GIRAFFE,
        HORSE as HORSE,
        KING as KING,
        KNIGHT as KNIGHT,
        WAZIR as WAZIR,
        ZEBRA as ZEBRA,
        Piece as Piece,
    )
    from bitknight._values.square import Square as Square
    from bitknight._visits.visit import visit as visit
else:
    __all__ = sorted(["batch", "bitboard", *(name for names in _HOMES.values() for name in names)])

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'bitknight' has no attribute {name!r}")
        home = next((home for home, names in _HOMES.items() if name in names), None)
        module = _importlib.import_module(f"bitknight.{home or name}")
        globals()[name] = getattr(module, name) if home else module
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
