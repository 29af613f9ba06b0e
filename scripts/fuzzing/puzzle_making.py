"""Puzzles that are made to order: the par, the one solution, and the need for every piece."""

import itertools
from dataclasses import asdict, dataclass, replace
from random import Random

import chess

import bitknight as bk
from bitknight._puzzles import making
from fuzzing.chess_oracle import Search, is_avoided
from fuzzing.puzzles import AVOID, numbers
from fuzzing.seams import shrunk

SEAMS = {making: {"FIRST_WORK": [1, 500], "ATTEMPT_WORK": [1 << 17], "ARENA_WORDS": [700]}}


@dataclass(frozen=True)
class Order:
    count: int
    par: int
    goal: str
    stars: int
    piece: str
    avoid: str
    seed: int

    def __str__(self):
        return f"make_puzzles(**{asdict(self)})"

    def smaller(self):
        return [replace(self, count=1)] * (self.count > 1)


def draw(random):
    piece = random.choice(making.MOVERS)
    goal = random.choice(making.GOAL_KINDS)
    avoid = random.choice(["none", "pawns"] if (piece, goal) == ("king", "check") else AVOID)
    par = random.randint(1, 5)
    stars = random.randint(1, min(par, 3)) if goal == "stars" else 1
    return Order(random.choice([1, 1, 2]), par, goal, stars, piece, avoid, random.getrandbits(32))


def check(order):
    with shrunk(Random(order.seed), SEAMS):
        made = bk.make_puzzles(**asdict(order))
    yield "different puzzles", len(set(made)), order.count
    for puzzle in made:
        yield from faults(puzzle, order)


def recaptures(board, route):
    """The squares on which the route takes a piece that another guards."""
    board = board.copy()
    for here, there in itertools.pairwise(route):
        victim = board.piece_at(there)
        board.set_piece_at(there, board.remove_piece_at(here))
        if victim and board.attackers(victim.color, there):
            yield there


def faults(puzzle, order):
    """Each check, with what was found and what is right."""
    board = chess.BaseBoard(puzzle.position.fen())
    (start,) = numbers([puzzle.square])
    goal = numbers(puzzle.goal) if order.goal == "stars" else order.goal

    def solved(board):
        naive = Search(board, start, goal, order.avoid, capture=order.goal == "check")
        return naive.par, naive.count

    def without(square):
        fewer = board.copy()
        fewer.remove_piece_at(square)
        return fewer

    mover = board.piece_at(start)
    yield (
        f"the mover of {puzzle!r}",
        (mover.color, chess.piece_name(mover.piece_type)),
        (chess.WHITE, order.piece),
    )
    yield (
        f"the rules of {puzzle!r}",
        (puzzle.avoid, puzzle.capture),
        (order.avoid, order.goal == "check"),
    )
    if order.goal == "stars":
        yield (
            f"the free stars of {puzzle!r}",
            sum(not board.piece_at(at) for at in goal),
            order.stars,
        )
    yield f"the par and the solutions of {puzzle!r}", solved(board), (order.par, 1)
    if order.avoid in ("hanging", "exchange"):
        route = numbers(puzzle.solve().route)
        yield f"recaptures that {puzzle!r} ignores", list(recaptures(board, route[:-1])), []
    yield f"pawns on a back rank of {puzzle!r}", board.pawns & chess.BB_BACKRANKS, 0
    yield f"the start of {puzzle!r} is closed", is_avoided(board, start, order.avoid), False
    black = board.occupied_co[chess.BLACK]
    named = {"stars": 0, "capture_all": black, "check": black & board.kings}[order.goal]
    others = chess.SquareSet(board.occupied & ~named & ~(1 << start))
    idle = [square for square in others if solved(without(square)) == (order.par, 1)]
    yield f"idle pieces of {puzzle!r}", idle, []
