"""A chess puzzle as a value, with a referee for the moves that a pupil tries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from bitknight import _stored
from bitknight._boards.pictured import Pictured, View
from bitknight._pictures import svg
from bitknight._pictures.scene import Scene
from bitknight._positions import avoid_kernel
from bitknight._positions.position import Position
from bitknight._positions.sliders_kernel import BLACK, WHITE
from bitknight._puzzles import diagnosis, encoding, notation, pgn, referee, search, wording
from bitknight._puzzles.arena_kernel import PUZZLE_WORDS
from bitknight._puzzles.encoding import AVOID, CAPTURE, GOALS, START, Encoded
from bitknight._puzzles.solutions import Solutions, overlay_of
from bitknight._values import checks
from bitknight._values.errors import count_moves, digits, show
from bitknight._values.public import public
from bitknight._values.square import POINTS, Square, SquareLike, Window, square_at
from bitknight._values.squares import Squares, squares_in
from bitknight._values.work import lazy

if TYPE_CHECKING:
    import chess

_TASKS = {
    "capture_all": "take every enemy piece but the king",
    "check": "give check",
    None: "land on every goal",
}


@public
@dataclass(frozen=True)
class Turn:
    """The referee's answer to a move.

    `verdict` is "best", "slower", "lost" (no solution is left) or "forbidden". `reason` is words
    for the pupil. `puzzle` is the puzzle after the move, or the same one if the move is forbidden.

    >>> turn = bk.Puzzle("8/8/8/8/8/8/8/N7", "a1", "d4").play("Nb3")
    >>> turn.verdict, turn.reason, str(turn.puzzle.square)
    ('best', 'Nb3 is right, with 1 move to go', 'b3')
    """

    verdict: str
    reason: str
    puzzle: "Puzzle"

    def to_dict(self) -> dict[str, Any]:
        """The three fields as plain data, for JSON.

        >>> bk.Puzzle("8/8/8/8/8/8/8/N7", "a1", "d4").play("Nb3").to_dict()["puzzle"]["square"]
        'b3'
        """
        return {"verdict": self.verdict, "reason": self.reason, "puzzle": self.puzzle.to_dict()}

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Turn, self.verdict, self.reason, self.puzzle)


@public
class Puzzle(Pictured):
    """A position, the piece that moves, its goal and the rules. It is immutable.

    `position` is a `Position`, a FEN or a python-chess board. The rest is as in `Position.solve`.

    >>> puzzle = bk.Puzzle("8/8/2p5/3p4/8/8/8/3R4", "d1", "capture_all", avoid="attacks")
    >>> puzzle.play("Rxd5").reason
    'd5 is attacked by the pawn on c6'
    """

    _encoded: Encoded
    _named_goal: str | None  # None if the goal is squares
    _ordered: bool

    def __init__(
        self,
        position: "Position | str | chess.BaseBoard",
        square: SquareLike,
        goal: str | Iterable[SquareLike] | Square,
        *,
        avoid: str = "none",
        capture: bool = False,
        ordered: bool = False,
    ) -> None:
        masks = _position_of(position)._masks
        words = list(encoding.encode(masks, square, goal, avoid, capture, ordered))
        if not ordered:
            words[GOALS] &= ~words[START]  # so that equal puzzles have equal words
        self._encoded = tuple(words)
        self._named_goal = goal if isinstance(goal, str) and goal in encoding.NAMED_GOALS else None
        self._ordered = bool(ordered)

    @classmethod
    def _of(cls, encoded: Encoded, named_goal: str | None, ordered: bool) -> "Puzzle":
        puzzle = cls.__new__(cls)
        puzzle._encoded = encoded
        puzzle._named_goal = named_goal
        puzzle._ordered = ordered
        return puzzle

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Puzzle":
        """Read what `to_dict` gives. Any fault in the data is a `ValueError`.

        "avoid", "capture" and "ordered" may be left out, and other keys are ignored.

        >>> bk.Puzzle.from_dict({"fen": "8/8/8/8/8/8/8/N7", "square": "a1", "goal": ["b3"]})
        Puzzle('8/8/8/8/8/8/8/N7', 'a1', 'b3')
        """
        _check_dict(data)
        rules = {key: data[key] for key in ("avoid", "capture", "ordered") if key in data}
        try:
            return cls(data["fen"], data["square"], data["goal"], **rules)
        except TypeError as error:
            raise ValueError(str(error)) from None

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as plain data, for JSON. It does not hold the answer.

        >>> list(bk.Puzzle("8/8/8/8/8/8/8/N7", "a1", "d4 b3").to_dict().values())
        ['8/8/8/8/8/8/8/N7', 'a1', ['b3', 'd4'], 'none', False, False]
        """
        return {
            "fen": self.position.fen(),
            "square": str(self.square),
            "goal": self._named_goal or list(map(str, self.goal)),
            "avoid": self.avoid,
            "capture": self.capture,
            "ordered": self.ordered,
        }

    @property
    def position(self) -> Position:
        return Position._of(self._encoded[:START])

    @property
    def square(self) -> Square:
        return square_at(POINTS[self._encoded[START].bit_length() - 1])

    @property
    def goal(self) -> str | Squares:
        """The squares still to visit, or else "check" or "capture_all".

        >>> print(*bk.Puzzle("8/8/8/8/8/8/8/N7", "a1", "d4 b3").play("b3").puzzle.goal)
        d4
        """
        if self._named_goal or not self._ordered:
            return self._named_goal or squares_in(self._encoded[GOALS])
        points = (POINTS[square.bit_length() - 1] for square in self._encoded[PUZZLE_WORDS:])
        return Squares._of((8, 8), map(square_at, points))

    @property
    def avoid(self) -> str:
        return avoid_kernel.AVOID[self._encoded[AVOID]]

    @property
    def capture(self) -> bool:
        return bool(self._encoded[CAPTURE])

    @property
    def ordered(self) -> bool:
        return self._ordered

    @property
    def is_solved(self) -> bool:
        return search.options(self._encoded)[2]

    def solve(self) -> Solutions | None:
        """The shortest solutions from here, or None if there are none.

        >>> bk.Puzzle("8/8/8/8/8/8/8/N7", "a1", "d4 b3").solve()
        <Solutions: par 2, count 1, hints b3>
        """
        return self._solutions

    @lazy
    def _solutions(self) -> Solutions | None:
        found = search.solve(self._encoded)
        return None if found is None else Solutions._of(self._encoded, *found)

    def moves(self) -> Squares:
        """The squares that the rules allow now, in index order. There are none once it is solved.

        >>> print(*bk.Puzzle("8/8/8/8/p7/8/8/N7", "a1", "h8", avoid="pawns").moves())
        c2
        """
        attacked, landings, is_solved = search.options(self._encoded)
        return notation.moves_in(self._encoded, 0 if is_solved else attacked & landings)

    def play(self, move: "SquareLike | chess.Move") -> Turn:
        """Referee a move: a square, "b1c3", "Nc3" or a `chess.Move`.

        >>> bk.Puzzle("8/8/8/8/8/8/8/3R4", "d1", "d4 d8").play("d8").reason
        'a rook cannot jump over the star on d4'
        """
        encoded = self._encoded
        landing = notation.read_move(encoded, move)
        attacked, landings, is_solved = search.options(encoded)
        if is_solved:
            reason = "the puzzle is already solved"
        elif landing is None:
            reason = f"only {referee.piece_on(encoded, encoded[START])} may move"
        elif not landing & attacked & landings:
            reason = referee.why_forbidden(encoded, landing)
        else:
            return self._judge(landing)
        return Turn("forbidden", reason, self)

    def _judge(self, landing: int) -> Turn:
        """Judge a move that the rules allow, by the par before it and after it."""
        after = self._of(encoding.after(self._encoded, landing), self._named_goal, self._ordered)
        move = notation.algebraic(self._encoded, landing)
        verdict, reason = wording.judged(move, self._par, after._par)
        return Turn(verdict, reason, after)

    @lazy
    def _par(self) -> int | None:
        """The par, cached. A turn computes it for the next puzzle, so each move costs one BFS."""
        return search.par_of(self._encoded)

    def explain(self) -> str:
        """A sentence that gives the par, or says why there is no solution.

        >>> bk.Puzzle("8/8/8/8/8/8/8/B7", "a1", "h1").explain().partition("because ")[2]
        'it stays on dark squares, and h1 is light'
        """
        found = self._solutions
        if found is None:
            return (
                f"no solution: the piece on {self.square} cannot {_TASKS[self._named_goal]} "
                f"under these rules, because {diagnosis.cause(self._encoded)}"
            )
        if found.par == 0:
            return "solved: no move is needed"
        ways = "one way" if found.count == 1 else f"{digits(found.count)} ways"
        return f"solvable: it takes {count_moves(found.par)}, in {ways}"

    def to_svg(self, *, answer: bool = False, shade: bool = False) -> str:
        """A picture of the question as SVG text, from the side of the piece that moves.

        `answer` adds the first solution, if there is one. `shade` marks the squares that `avoid`
        closes now.

        >>> bk.Puzzle("8/8/8/8/8/8/8/R7", "a1", "h8").to_svg(answer=True)[:4]
        '<svg'
        """
        answer = checks.flag(answer, "answer")
        return svg.picture(self._picture(answer=answer, shade=checks.flag(shade, "shade")))

    def to_pgn(self, *, answer: bool = False) -> str:
        """A game with no moves, whose comment has the task. `answer` adds the first solution.

        >>> bk.Puzzle("8/8/8/8/8/8/8/N7", "a1", "b3").to_pgn().splitlines()[7]
        '[FEN "8/8/8/8/8/8/8/N7 w - - 0 1"]'
        """
        return self._pgn("Chess puzzle", "-", checks.flag(answer, "answer"))

    def _pgn(self, event: str, number: str, answer: bool) -> str:
        found = self._solutions if answer else None
        return pgn.game(
            {"Event": event, "Round": number},
            f"{self.position.fen()} {'w' if self._encoded[WHITE] & self._encoded[START] else 'b'}",
            " ".join([self._task(), *self._rules()]),
            [str(Square(*point)) for point in dict.fromkeys(overlay_of(self._encoded, 0).goals)],
            list(map(str, found.route)) if found else [],
        )

    def _task(self) -> str:
        return wording.task(self._encoded, self._named_goal, self._par)

    def _rules(self) -> list[str]:
        return wording.rules(self._encoded, self._named_goal)

    def _window(self) -> Window:
        return Window(0, 0, 8, 8)

    def _scene(self, view: View) -> Scene:
        return self._picture()

    def _picture(self, *, answer: bool = False, shade: bool = False) -> Scene:
        encoded = self._encoded
        others = (encoded[WHITE] | encoded[BLACK]) ^ encoded[START]
        closed = ~(search.options(encoded)[1] | others) if shade else 0
        overlay = overlay_of(encoded, closed)
        blocked = np.zeros((8, 8), np.bool_)
        start = self.square.file, self.square.rank
        for file, rank in overlay.pieces.keys() - {start}:
            blocked[rank, file] = True
        found = self._solutions if answer else None
        route = list(found.route) if found else []
        stops = list(enumerate((square.file, square.rank) for square in route))
        return Scene(
            self._window(), blocked, overlay, starts=[start], goals=overlay.goals, stops=stops
        )

    def _key(self) -> tuple[Encoded, str | None, bool]:
        return self._encoded, self._named_goal, self._ordered

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Puzzle, *self._key())

    def __repr__(self) -> str:
        goal = self._named_goal or " ".join(map(str, self.goal))
        arguments = [repr(self.position.fen()), repr(str(self.square)), repr(goal)]
        if self.avoid != "none":
            arguments.append(f"avoid={self.avoid!r}")
        arguments += [f"{flag}=True" for flag in ("capture", "ordered") if getattr(self, flag)]
        return f"Puzzle({', '.join(arguments)})"


def _check_dict(data: object) -> None:
    """Check the keys and types. Squares must be names, since [3, 4] could be one square or two."""
    if not isinstance(data, Mapping):
        advice = "; read JSON text with json.loads first" if isinstance(data, str | bytes) else ""
        raise ValueError(f"a puzzle's data must be a dict, got {show(data)}{advice}")
    if missing := [repr(key) for key in ("fen", "square", "goal") if key not in data]:
        keys = show(list(data))
        raise ValueError(f"a puzzle's data lacks {' and '.join(missing)}; its keys are {keys}")
    for key in "fen", "square":
        if not isinstance(data[key], str):
            raise ValueError(f"{key} must be text, got {show(data[key])}")
    goal = data["goal"]
    if not all(isinstance(name, str) for name in (goal if isinstance(goal, list) else [goal])):
        raise ValueError(
            f"goal must be a list of names such as 'e4', 'capture_all' or 'check', got {show(goal)}"
        )


def _position_of(position: Any) -> Position:
    if isinstance(position, Position):
        return position
    if isinstance(position, str):
        return Position.from_fen(position)
    if hasattr(position, "occupied_co"):
        return Position.from_chess(position)
    raise TypeError(f"position must be a Position, a FEN or a chess.Board, got {show(position)}")
