"""Chess puzzles, for each mover, colour, goal and rule."""

import itertools
from dataclasses import dataclass, replace

import chess

import bitknight as bk
from fuzzing.puzzle_oracle import Search

ROUTES = 2000  # compared in one case, from the first on; few cases have more


@dataclass(frozen=True)
class Puzzle:
    pieces: tuple  # (square number, FEN letter) pairs, the mover first
    goal: str | tuple
    avoid: str
    capture: bool

    def board(self):
        board = chess.BaseBoard.empty()
        board.set_piece_map({square: chess.Piece.from_symbol(s) for square, s in self.pieces})
        return board

    def __str__(self):
        goal = self.goal if isinstance(self.goal, str) else list(self.goal)
        return (
            f"{self.board()}\nPosition.from_fen({self.board().board_fen()!r}).solve("
            f"{self.pieces[0][0]}, {goal!r}, avoid={self.avoid!r}, capture={self.capture})"
        )

    def smaller(self):
        for i in range(1, len(self.pieces)):
            yield replace(self, pieces=self.pieces[:i] + self.pieces[i + 1 :])
        for i in range(0 if isinstance(self.goal, str) else len(self.goal)):
            yield replace(self, goal=self.goal[:i] + self.goal[i + 1 :])


def draw(random):
    """Friends make mazes. There are few enemies if all may be taken, as the oracle is slow."""
    capture, kind = (
        random.random() < 0.5,
        random.choice(["squares", "squares", "capture_all", "check"]),
    )
    enemies = random.randint(0, 4 if capture or kind == "capture_all" else 9)
    letters = [
        random.choice("NKRBQ"),
        *random.choices("pppnbrq", k=enemies),
        *"k" * random.choice([0, 1, 1, 1, 2]),
        *random.choices("PPNBRQK", k=random.choice([0, 3, 10, 20, 30])),
    ]
    squares = random.sample(range(64), len(letters))
    if random.random() < 0.5:
        letters = [letter.swapcase() for letter in letters]
    empty = sorted(set(range(64)) - set(squares))
    places = [empty] * 6 + [squares[: enemies + 2]] * 3 + [squares]
    goals = tuple(
        random.choice(random.choice(places)) for _ in range(random.choice([0, 1, 1, 2, 3]))
    )
    avoid = random.choice(["none", "pawns", "attacks", "attacks"])
    pieces = tuple(zip(squares, letters, strict=True))
    return Puzzle(pieces, goals if kind == "squares" else kind, avoid, capture)


def numbers(squares):
    return [8 * rank + file for file, rank in squares]


def puzzles(case):
    board, start = case.board(), case.pieces[0][0]
    goal = case.goal if isinstance(case.goal, str) else list(case.goal)
    position = bk.Position.from_chess(board)
    found = position.solve(start, goal, avoid=case.avoid, capture=case.capture)
    naive = Search(board, start, goal, case.avoid, case.capture)
    yield "Position.solve finds a solution", found is not None, naive.count > 0
    if found is None:
        return
    yield "Solutions.par", found.par, naive.par
    yield "Solutions.count", found.count, naive.count
    yield "Solutions.hints", numbers(found.hints), naive.hints
    routes = list(itertools.islice(naive.routes(), ROUTES))
    yield "Solutions.route", numbers(found.route), routes[0]
    yield "iter(Solutions)", list(map(numbers, itertools.islice(found, ROUTES))), routes
    for here, there in itertools.pairwise(routes[0]):
        board.set_piece_at(there, board.remove_piece_at(here))
        position = position.moved(here, there)
        yield "Position.moved(...).fen()", position.fen(), board.board_fen()
