"""Boards that several tests share."""

from fuzzing.tasks import DEEPEST_MAZE

SETTLES_LAST = DEEPEST_MAZE  # b8 is 33 moves from the knight

GARDEN = [
    ".N......",
    "........",
    "........",
    "........",
    "..xxx...",
    "..x.x...",
    "..xxx...",
    "........",
]
GARDEN_QUERIES = ["d3 3", "d3 2", "d3 4", "h1 999999999", "h1 1000000000", "a6 1", "b8 0"]
GARDEN_ANSWERS = "YNNYNYY"


def names(squares):
    return " ".join(map(str, squares))


def free_mask(rows):
    return sum((symbol != "x") << bit for bit, symbol in enumerate("".join(reversed(rows))))
