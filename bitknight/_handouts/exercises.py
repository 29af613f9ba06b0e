"""One interface to a puzzle and to a maze, for the worksheet and the play page.

For a play page, `level` is a BFS over the positions that lie on a shortest solution. In each it
writes out the verdict and the reason for every square, so the page needs no rules of its own.
"""

import functools

from bitknight._counts.shortest import count_shortest_paths
from bitknight._diagrams.diagram import Diagram
from bitknight._handouts.play_page import Level, Reply, State, Thing
from bitknight._pictures.canvas import DRAWN_SIDE
from bitknight._pictures.scene import Scene
from bitknight._puzzles import encoding, notation, referee, search, wording
from bitknight._puzzles.encoding import START
from bitknight._puzzles.puzzle import Puzzle
from bitknight._puzzles.solutions import overlay_of
from bitknight._values import limits
from bitknight._values.errors import LimitError, count_moves, digits
from bitknight._values.square import BITS, Square, bit_of, file_name

_CHESS_LETTERS = {"KNIGHT": "N", "KING": "K"}


class PuzzleExercise:
    def __init__(self, puzzle: Puzzle) -> None:
        found = puzzle.solve()
        if found is None or found.par == 0:
            raise ValueError(puzzle.explain())
        self._puzzle = puzzle
        self._found = found
        self.par = found.par

    def task(self) -> str:
        return self._puzzle._task()

    def rules(self) -> list[str]:
        return self._puzzle._rules()

    def answer(self) -> str:
        """The first solution, in algebraic notation."""
        encoded = self._puzzle._encoded
        moves = []
        for square in self._found.route[1:]:
            landing = BITS[square.file, square.rank]
            move = notation.algebraic(encoded, landing)
            encoded = encoding.after(encoded, landing)
            moves.append(move + "+" * search.gives_check(encoded))
        return " ".join(moves) + _other_ways(self._found.count)

    def scene(self, *, answer: bool) -> Scene:
        return self._puzzle._picture(answer=answer)

    def level(self) -> Level:
        """Visit every position of a shortest solution, and ask the referee about each square."""
        _require_playable(search.positions_on_solutions(self._found._trace()))
        puzzles = [self._puzzle]
        indices = {self._puzzle: 0}
        states = []
        for puzzle in puzzles:  # the BFS queue, which grows in this loop
            replies = {}
            for square in range(0 if puzzle.is_solved else 64):
                turn = puzzle.play(square)
                if turn.verdict == "best" and turn.puzzle not in indices:
                    indices[turn.puzzle] = len(puzzles)
                    puzzles.append(turn.puzzle)
                onward = indices[turn.puzzle] if turn.verdict == "best" else None
                replies[square] = Reply(turn.verdict, turn.reason, onward)
            states.append(_state_of(puzzle, replies))
        rules = self.rules() + ["Each star appears in its turn."] * self._puzzle.ordered
        is_flipped = self.scene(answer=False).overlay.is_flipped
        return Level(self.task(), " ".join(rules), list("abcdefgh"), 8, [], states, is_flipped)


def _state_of(puzzle: Puzzle, replies: dict[int, Reply]) -> State:
    encoded = puzzle._encoded
    overlay = overlay_of(encoded, 0)
    goals = overlay.goals[:1] if puzzle.ordered else overlay.goals
    things = {
        bit_of(point): Thing(overlay.pieces.get(point), is_goal=point in goals)
        for point in [*overlay.pieces, *goals]
    }
    mover = encoded[START].bit_length() - 1
    things[mover] = Thing(things[mover].letter, referee.mover_of(encoded))
    return State(
        mover, things, replies, referee.HOW_IT_MOVES[notation.letter_on(encoded, encoded[START])]
    )


class MazeExercise:
    def __init__(self, maze: Diagram) -> None:
        board = maze.board
        if maze.start is None or len(maze.targets) != 1:
            raise ValueError("a maze needs a start and exactly one target")
        if max(board.width, board.height) > DRAWN_SIDE:
            raise LimitError(f"a maze's sides may be at most {DRAWN_SIDE}, so that it can be drawn")
        route = board.path(maze.start, maze.targets[0])
        if route is None:
            raise ValueError(f"no solution: no route leads from {maze.start} to {maze.targets[0]}")
        if route.move_count == 0:
            raise ValueError("solved: no move is needed")
        self._maze = maze
        self._route = route
        self.par = route.move_count
        self._piece = repr(board.piece)
        self._name = self._piece.lower() if self._piece.isalpha() else "piece"

    def task(self) -> str:
        route = self._route
        ends = f"from {route.start} to {route.target}"
        return f"Bring the {self._name} {ends} in {count_moves(self.par)}."

    def rules(self) -> list[str]:
        if self._piece != "KNIGHT":
            return [f"The dark grey squares are walls: the {self._name} may not land on them."]
        return [
            "The dark grey squares are walls: the knight may jump over them, but not land on them."
        ]

    def answer(self) -> str:
        route = self._route
        count = count_shortest_paths(self._maze.board, route.start, route.target)
        return " ".join(map(self._written, route[1:])) + _other_ways(count)

    def _written(self, square: Square) -> str:
        return f"{_CHESS_LETTERS.get(self._piece, '')}{square}"

    def scene(self, *, answer: bool) -> Scene:
        maze = self._maze
        under = self._route if answer else None
        return maze.board._marked(maze.start, maze.targets, under)._drawn_scene()

    def level(self) -> Level:
        board = self._maze.board
        target = self._route.target
        to_go = functools.cache(functools.partial(board.distance, target=target))
        squares = [self._route.start]
        indices = {self._route.start: 0}
        states = []
        for here in squares:  # the BFS queue, which grows in this loop
            replies = self._refusals(here) if here != target else {}
            for there in board.moves(here) if here != target else []:
                verdict, reason = wording.judged(self._written(there), to_go(here), to_go(there))
                if verdict == "best" and there not in indices:
                    indices[there] = len(squares)
                    squares.append(there)
                onward = indices[there] if verdict == "best" else None
                replies[self._index(there)] = Reply(verdict, reason, onward)
            things = {
                self._index(target): Thing(is_goal=True),
                self._index(here): Thing(mover=self._piece if self._piece.isalpha() else "piece"),
            }
            states.append(State(self._index(here), things, replies, self._how_it_moves()))
        files = list(map(file_name, range(board.width)))
        walls = board.to_array().ravel().nonzero()[0].tolist()
        return Level(self.task(), " ".join(self.rules()), files, board.height, walls, states)

    def _refusals(self, here: Square) -> dict[int, Reply]:
        """A refusal for each step that ends on the board. `level` overwrites the legal ones."""
        board = self._maze.board
        refusals = {}
        for files, ranks in board.piece.steps:
            if 0 <= here.file + files < board.width and 0 <= here.rank + ranks < board.height:
                there = Square(here.file + files, here.rank + ranks)
                is_free = board.is_free(there)
                reason = f"a wall is in the way to {there}" if is_free else f"{there} is a wall"
                refusals[self._index(there)] = Reply("forbidden", reason)
        return refusals

    def _how_it_moves(self) -> str:
        letter = _CHESS_LETTERS.get(self._piece)
        return (
            referee.HOW_IT_MOVES[letter] if letter else f"the {self._name} does not move that way"
        )

    def _index(self, square: Square) -> int:
        return square.rank * self._maze.board.width + square.file


def _other_ways(count: int) -> str:
    return f" (one of {digits(count)} ways)" if count > 1 else ""


def _require_playable(positions: int) -> None:
    if positions > limits.PLAY_POSITIONS:
        raise LimitError(
            f"a puzzle's shortest solutions pass through {positions:,} positions, past the limit "
            f"of {limits.PLAY_POSITIONS:,} for a play page; give it fewer goals, or an order"
        )
