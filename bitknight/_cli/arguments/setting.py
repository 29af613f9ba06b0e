"""The board, start and targets that the shared options and the arguments describe."""

import itertools
from argparse import Namespace
from typing import Any

import bitknight as bk
from bitknight._boards.pictured import Pictured
from bitknight._cli import files
from bitknight._cli.arguments import options
from bitknight._cli.output import messages
from bitknight._values.square import Square, locate


class Setting:
    """What a command about a board works on: `board`, `start`, `starts` and `targets`."""

    def __init__(self, arguments: Namespace, *, needs_target: bool = False) -> None:
        _check_options(arguments)
        diagram = _diagram(arguments)
        start, targets = _ends(arguments, diagram, needs_target)
        more_starts = options.squares(getattr(arguments, "more_starts", []))

        self.starts = [_on(diagram.board, square, "start") for square in (start, *more_starts)]
        self.start = self.starts[0]
        self.targets = [_on(diagram.board, square, "target") for square in targets]
        # Captures are known only to a Reach, so every question about a position goes to one.
        self._reach = None if arguments.fen is None else _chess_reach(arguments, self.start)
        self.board = self._reach.board if self._reach else _with_options(diagram.board, arguments)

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

        def priority(target: Square) -> tuple[bool, bool, int]:
            moves = reach.distance(target)
            return moves is None, k is not None and not reach.can_reach(target, k), moves or 0

        return min(self.targets, key=priority)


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
    if arguments.legend and arguments.board is None:
        raise ValueError("--legend needs --board")


def _on(board: bk.Board, square: object, name: str) -> Square:
    return Square(*locate(square, board.width, board.height, name))


def _chess_reach(arguments: Namespace, start: Square) -> bk.Reach:
    position = bk.Position.from_fen(arguments.fen)
    avoid = arguments.avoid or "none"
    return position.flood(start, avoid=avoid, capture=arguments.capture, color=arguments.color)


def _diagram(arguments: Namespace) -> bk.Diagram:
    if arguments.board is not None:
        legend = options.legend(arguments.legend)
        return bk.parse_diagram(files.read(arguments.board), legend=legend)
    size = "8" if arguments.size is None else arguments.size
    return bk.Diagram(bk.Board(*options.size(size)), None, [])


def _ends(
    arguments: Namespace, diagram: bk.Diagram, needs_target: bool
) -> tuple[object, list[object]]:
    """Marks in the diagram stand in for the squares that are not given."""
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
    targets: list[object] = [*(options.squares(named) or diagram.targets)]
    if needs_target and not targets:
        raise ValueError("there is no target: give a square, or mark one with T in a --board")
    return options.square(start) if start else diagram.start, targets


def _with_options(board: bk.Board, arguments: Namespace) -> bk.Board:
    piece = bk.KNIGHT if arguments.piece is None else options.piece(arguments.piece)
    blocked = [board._locate(s, "blocked: square") for s in options.squares(arguments.blocked)]
    return board._with_piece(piece).changed(block=blocked)
