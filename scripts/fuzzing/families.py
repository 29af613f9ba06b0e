"""Each family: its share of the cases, how one is drawn, and its check."""

from fuzzing import (
    bulk,
    cases,
    checks,
    detours,
    diagrams,
    far_ends,
    game_boards,
    mazes,
    paths,
    pgn,
    puzzles,
    queries,
    reading,
    solvers,
)

FAMILIES = {
    "words": (60, lambda random: cases.draw(random, 8, 8), checks.words),
    "bulk": (0.2, bulk.draw, bulk.check),
    "queries": (5, queries.draw, queries.check),
    "boards": (15, cases.any_board, checks.boards),
    "game-boards": (10, game_boards.draw, game_boards.check),
    "far-ends": (2, far_ends.draw, far_ends.check),
    "detours": (1, detours.draw, detours.check),
    "infinite": (
        2,
        lambda random: cases.draw(random, *random.choices([3, 8, 40], k=2)),
        checks.infinite,
    ),
    "positions": (10, cases.position, checks.positions),
    "paths": (5, lambda random: cases.draw(random, 8, 8), paths.paths),
    "puzzles": (2, puzzles.draw, puzzles.puzzles),
    "reading": (2, reading.draw, reading.check),
    "pgn": (0.3, pgn.draw, pgn.check),
    "diagrams": (1, diagrams.draw, diagrams.check),
    "mazes": (1, mazes.draw, mazes.mazes),
    "counts": (5, lambda random: cases.small_board(random, 42), solvers.counts),
    "costs": (4, solvers.draw_costs, solvers.costs),
    "tours": (8, solvers.draw_tours, solvers.tours),
}
