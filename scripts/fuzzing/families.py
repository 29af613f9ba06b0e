"""The families of cases. Each is imported only when it runs, since most need python-chess."""

import pkgutil
from typing import NamedTuple


class Family(NamedTuple):
    share: float  # of the cases, under --all
    draw: str  # the function that makes a case from a Random
    check: str  # the function that yields (entry point, its answer, the oracle's) for a case
    summary: str

    def load(self):
        return tuple(pkgutil.resolve_name(f"fuzzing.{name}") for name in (self.draw, self.check))


FAMILIES = {
    "tasks": Family(
        5, "tasks:draw", "tasks:check", "the task: answer_queries, bitboard, batch, solve"
    ),
    "task-files": Family(2, "task_files:draw", "task_files:check", "files of several tasks"),
    "queries": Family(5, "queries:draw", "queries:check", "queries in odd spellings, and bad ones"),
    "words": Family(60, "cases:on_8x8", "checks:words", "bitboard and batch, in @njit code too"),
    "bulk": Family(0.2, "bulk:draw", "bulk:check", "8,192 boards a case, through batch"),
    "paths": Family(5, "cases:on_8x8", "paths:paths", "routes and their counts in batches"),
    "boards": Family(15, "cases:any_board", "checks:boards", "Board and Reach, for any piece"),
    "frontiers": Family(2, "frontiers:draw", "frontiers:check", "where the frontiers repeat"),
    "game-boards": Family(10, "game_boards:draw", "game_boards:check", "boards that change"),
    "far-ends": Family(2, "far_ends:draw", "far_ends:check", "the knight between far squares"),
    "detours": Family(1, "detours:draw", "detours:check", "routes that must leave their window"),
    "infinite": Family(2, "cases:narrow_or_wide", "checks:infinite", "knight_distance"),
    "timelines": Family(3, "timelines:draw", "timelines:check", "walls that move"),
    "counts": Family(5, "cases:countable", "solvers:counts", "counts of walks, and visits"),
    "costs": Family(4, "solvers:draw_costs", "solvers:costs", "cheapest routes"),
    "tours": Family(8, "solvers:draw_tours", "solvers:tours", "tours"),
    "mazes": Family(1, "mazes:draw", "mazes:mazes", "make_mazes"),
    "positions": Family(10, "cases:position", "checks:positions", "knights in chess positions"),
    "puzzles": Family(2, "puzzles:draw", "puzzles:puzzles", "solving chess puzzles"),
    "turns": Family(1, "puzzles:draw", "puzzles:turns", "refereeing chess puzzles"),
    "made-puzzles": Family(0.5, "puzzle_making:draw", "puzzle_making:check", "make_puzzles"),
    "handouts": Family(1, "puzzles:draw", "handouts:check", "worksheets and pages to play"),
    "diagrams": Family(1, "diagrams:draw", "diagrams:check", "one board in many spellings"),
    "reading": Family(2, "reading:draw", "reading:check", "files of positions, in each format"),
    "pgn": Family(0.3, "pgn:draw", "pgn:check", "games in PGN, against python-chess"),
    "damage": Family(2, "damage:draw", "damage:check", "files with a damaged line lose no data"),
}
