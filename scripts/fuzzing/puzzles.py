"""Chess puzzles, for each mover, colour, goal and rule: solving them, and refereeing moves."""

import itertools
import re
from dataclasses import dataclass, replace
from random import Random

import chess

import bitknight as bk
from bitknight._puzzles import search
from fuzzing.chess_oracle import Search, is_avoided
from fuzzing.seams import shrunk

ROUTES = 2000  # compared in one case, from the first on; few cases have more
TURNS = 3  # played in one case
AVOID = "none", "pawns", "attacks", "hanging", "exchange", "exchange"
SEAMS = {search: {"TIME_SLICE": [1, 2, 7], "ARENA_HALVINGS": [(22, 19, 17, 16, 15, 14, 12, 4)]}}


@dataclass(frozen=True)
class Case:
    pieces: tuple  # (square number, FEN letter) pairs, the mover first
    goal: str | tuple
    avoid: str
    capture: bool
    ordered: bool
    seed: int  # of the seams, and of the moves that are played

    def board(self):
        board = chess.BaseBoard.empty()
        board.set_piece_map({square: chess.Piece.from_symbol(s) for square, s in self.pieces})
        return board

    def question(self):
        return self.pieces[0][0], self.goal if isinstance(self.goal, str) else list(self.goal)

    def rules(self):
        return {"avoid": self.avoid, "capture": self.capture, "ordered": self.ordered}

    def __str__(self):
        return f"{self.board()}\n{bk.Puzzle(self.board(), *self.question(), **self.rules())!r}"

    def smaller(self):
        for i in range(1, len(self.pieces)):
            yield replace(self, pieces=self.pieces[:i] + self.pieces[i + 1 :])
        for i in range(0 if isinstance(self.goal, str) else len(self.goal)):
            yield replace(self, goal=self.goal[:i] + self.goal[i + 1 :])


def draw(random):
    """Friends make mazes. There are few enemies if all may be taken, as the oracle is slow."""
    capture = random.random() < 0.5
    kind = random.choice(["squares", "ordered", "capture_all", "check"])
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
    goals = [random.choice(random.choice(places)) for _ in range(random.choice([0, 1, 1, 2, 3]))]
    if kind == "ordered" and goals:
        goals += random.choices(goals, k=random.randrange(3))
    goal = kind if kind in ("capture_all", "check") else tuple(goals)
    pieces = tuple(zip(squares, letters, strict=True))
    return Case(
        pieces, goal, random.choice(AVOID), capture, kind == "ordered", random.getrandbits(32)
    )


def numbers(squares):
    return [8 * rank + file for file, rank in squares]


def puzzles(case):
    with shrunk(Random(case.seed), SEAMS):
        return list(solving(case))


def turns(case):
    with shrunk(Random(case.seed), SEAMS):
        return list(playing(case))


def solving(case):
    board = case.board()
    position = bk.Position.from_chess(board)
    found = position.solve(*case.question(), **case.rules())
    naive = Search(board, *case.question(), **case.rules())
    yield "Position.solve finds a solution", found is not None, naive.count > 0
    words = bk.Puzzle(board, *case.question(), **case.rules()).explain()
    yield "Puzzle.explain finds no solution", words.startswith("no solution"), naive.count == 0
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


def playing(case):
    """At each turn every square is tried, and then the game goes on with a random allowed move."""
    random = Random(case.seed)
    board = case.board()
    here, goal = case.question()
    puzzle = bk.Puzzle(board, here, goal, **case.rules())
    naive = Search(board, here, goal, **case.rules())
    for _ in range(TURNS):
        is_solved = naive.is_solved(board, *naive.first[1:])
        yield "Puzzle.is_solved", puzzle.is_solved, is_solved
        plays = [] if is_solved else list(naive.plays(board, *naive.first[1:]))
        allowed = [there for _, there, _ in plays]
        yield "Puzzle.moves", numbers(puzzle.moves()), allowed
        for there in range(64):
            turn = puzzle.play(there)
            yield f"play({there}) is forbidden", turn.verdict == "forbidden", there not in allowed
            is_best = there in naive.hints
            yield f"play({there}) is best", turn.verdict == "best", is_best
            if turn.verdict == "forbidden":
                yield f"the puzzle after the forbidden play({there})", turn.puzzle, puzzle
                yield turn.reason, is_true(turn.reason, board, here, there), True
        if not plays:
            return
        board, there, goals = random.choice(plays)
        turn = puzzle.play(
            random.choice([there, chess.Move(here, there), chess.Move(here, there).uci()])
        )
        here = there
        goal = goal if isinstance(goal, str) else list(goals)
        puzzle = turn.puzzle
        naive = Search(board, here, goal, **case.rules())
        yield "the move is lost", turn.verdict == "lost", naive.count == 0
        yield "Turn.puzzle", puzzle, bk.Puzzle(board, here, goal, **case.rules())


def is_true(reason, board, here, there):
    """Whether the piece that a refusal names is there, and does what the refusal says."""
    named = re.search(r"the (\w+) on (\w\d)", reason)
    if not named:
        lone = chess.BaseBoard.empty()
        lone.set_piece_at(here, board.piece_at(here))
        return " moves " not in reason or there not in lone.attacks(here)
    kind, square = named[1], chess.parse_square(named[2])
    if kind != (
        chess.piece_name(board.piece_type_at(square)) if board.piece_at(square) else "star"
    ):
        return False
    if "cannot jump" in reason:
        return square in chess.SquareSet(chess.between(here, there))
    if "is attacked" not in reason:
        return square == there
    after = board.copy()
    after.set_piece_at(there, after.remove_piece_at(here))
    is_defended = bool(after.attackers(board.color_at(here), there))
    if ("none of your" if is_defended else "go on taking") in reason:
        return False
    if "last move" in reason and is_avoided(after, there, "exchange", board.piece_at(there)):
        return False
    return square in after.attackers(not after.color_at(there), there)
