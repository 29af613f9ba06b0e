"""The board, start and targets that the shared options and the arguments describe."""

import itertools
from argparse import Namespace
from typing import Any

import numpy as np

import bitknight as bk
from bitknight._boards.pictured import Pictured
from bitknight._cli import files
from bitknight._cli.arguments import options
from bitknight._cli.output import messages
from bitknight._core import queries
from bitknight._diagrams import diagram as diagrams
from bitknight._engines.questions.lookups import unreached_last
from bitknight._text import text
from bitknight._values.square import Square


class Setting:
    """What a command about a board works on: `board`, `start`, `starts` and `targets`."""

    def __init__(self, arguments: Namespace, *, needs_target: bool = False) -> None:
        _check_options(arguments)
        diagram, origin = _diagram(arguments)
        size = diagram.board.width, diagram.board.height

        def on_board(squares: list[object], name: str) -> list[Square]:
            points = (queries.point_of(s, *size, arguments.origin or origin, name) for s in squares)
            return list(itertools.starmap(Square, points))

        start, targets = _ends(arguments, diagram, needs_target)
        more_starts = options.squares(getattr(arguments, "more_starts", []))
        self.starts = on_board([start, *more_starts], "start")
        self.start = self.starts[0]
        self.targets = on_board(targets, "target") or diagram.targets
        blocked = on_board([*options.squares(arguments.blocked)], "blocked: square")
        # Captures are known only to a Reach, so every question about a position goes to one.
        self._reach = None if arguments.fen is None else _chess_reach(arguments, self.start)
        self.board = (
            self._reach.board if self._reach else _changed(diagram.board, arguments, blocked)
        )

        state = "blocked" if arguments.fen is None else "attacked"
        for square in itertools.filterfalse(self.board.is_free, self.starts):
            messages.warn(f"the start {square} is {state}, so it can be left but not entered again")

    def flood(self) -> bk.Reach:
        return self._reach or self.board.flood(*self.starts)

    def ask(self, question: str, target: Square, *k: int | None) -> Any:
        """Put one of the questions that a Board and a Reach share to whichever there is."""
        if self._reach:
            return getattr(self._reach, question)(target, *k)
        return getattr(self.board, question)(self.start, target, *k)

    def moves(self) -> list[Square]:
        """With --capture, the captures too."""
        return self._reach._first_moves() if self._reach else self.board.moves(self.start)

    def question(self, route: bk.Route | None = None) -> Pictured:
        """A picture of the piece and its goals, with a route or without."""
        return self.board._marked(self.start, self.targets, route)

    def nearest(self, k: int | None = None) -> Square:
        """The nearest target, of those that `k` moves can end on if there are any."""
        if len(self.targets) == 1:
            return self.targets[0]
        self._reach = reach = self.flood()

        moves = reach.distances[[s.rank for s in self.targets], [s.file for s in self.targets]]
        order = np.argsort(unreached_last(moves), kind="stable")
        nearest_first = map(self.targets.__getitem__, order.tolist())
        fitting = (target for target in nearest_first if k is None or reach.can_reach(target, k))
        return next(fitting, self.targets[order[0]])


def _check_options(arguments: Namespace) -> None:
    if arguments.fen is None:
        for name in ("avoid", "color", "capture"):
            if getattr(arguments, name):
                raise ValueError(f"--{name} needs --fen")
    else:
        for name in ("blocked", "piece"):
            if getattr(arguments, name):
                raise ValueError(f"--{name} cannot be used with --fen")
        if getattr(arguments, "more_starts", []):
            raise ValueError("with --fen one knight travels, so give one START")
    for name in ("legend", "encoding"):
        if getattr(arguments, name) and arguments.board is None:
            raise ValueError(f"--{name} needs --board")


def _chess_reach(arguments: Namespace, start: Square) -> bk.Reach:
    position = bk.Position.from_fen(arguments.fen)
    avoid = arguments.avoid or "none"
    return position.flood(start, avoid=avoid, capture=arguments.capture, color=arguments.color)


def _diagram(arguments: Namespace) -> tuple[bk.Diagram, str | None]:
    """The diagram, and the origin that holds without --origin."""
    if arguments.board is not None:
        legend = options.legend(arguments.legend)
        return diagrams.read(text.decode(files.read(arguments.board), arguments.encoding), legend)
    size = "8" if arguments.size is None else arguments.size
    return bk.Diagram(bk.Board(*options.size(size)), None, []), "bottom"


def _ends(
    arguments: Namespace, diagram: bk.Diagram, needs_target: bool
) -> tuple[object, list[object]]:
    """The start, for which the diagram's may stand in, and the targets that are named."""
    start = arguments.start
    target = getattr(arguments, "target", None)
    named = getattr(arguments, "targets", [target] if target else [])
    if needs_target and start and not named and diagram.start:
        if diagram.targets:
            raise ValueError("the diagram marks a start and a target, so give both squares or none")
        named = [start]  # the one square that was given is the target
        start = None
    if not (start or diagram.start):
        raise ValueError("there is no start: give a square, or mark one with N in a --board")
    targets: list[object] = [*options.squares(named)]
    if needs_target and not (targets or diagram.targets):
        raise ValueError("there is no target: give a square, or mark one with T in a --board")
    return options.square(start) if start else diagram.start, targets


def _changed(board: bk.Board, arguments: Namespace, blocked: list[Square]) -> bk.Board:
    piece = bk.KNIGHT if arguments.piece is None else options.piece(arguments.piece)
    return board._with_piece(piece).changed(block=blocked)
