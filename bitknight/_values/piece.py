"""Pieces, as sets of steps."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bitknight import _stored
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, show
from bitknight._values.public import public
from bitknight._values.work import lazy


@public
@dataclass(frozen=True, init=False, repr=False)
class Piece:
    """A piece that leaps by any one of `steps`: (files, ranks) offsets, taken as given.

    >>> bk.Piece([(0, 1), (0, 2)]).steps
    ((0, 1), (0, 2))
    """

    steps: tuple[tuple[int, int], ...]

    def __init__(self, steps: Iterable[Sequence[int]]) -> None:
        checks.instance(steps, Iterable, "steps")
        found = set()
        for step in steps:
            found.add(_checked_step(step))
            if len(found) > limits.PIECE_STEPS:
                raise LimitError(f"a piece may have at most {limits.PIECE_STEPS} steps")
        if not found:
            raise ValueError("a piece needs at least one step, got none")
        # In this order, the moves from any square come out sorted.
        object.__setattr__(self, "steps", tuple(sorted(found, key=lambda step: step[::-1])))

    @classmethod
    def leaper(cls, a: int, b: int) -> "Piece":
        """The piece that leaps `a` squares along one axis and `b` along the other, either way.

        >>> bk.Piece.leaper(3, 1)
        CAMEL
        """
        a, b = checks.integer(a, "a"), checks.integer(b, "b")
        signed = list(itertools.product((a, -a), (b, -b)))
        return cls(signed + [step[::-1] for step in signed])

    @lazy
    def is_reversible(self) -> bool:
        """Whether every move can be taken back. Questions about exactly k moves need this.

        >>> bk.KNIGHT.is_reversible, bk.Piece([(0, 1)]).is_reversible
        (True, False)
        """
        return set(self.steps) == {(-files, -ranks) for files, ranks in self.steps}

    def __or__(self, other: "Piece") -> "Piece":
        return Piece(self.steps + other.steps) if isinstance(other, Piece) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Piece, self.steps)

    def __repr__(self) -> str:
        names = (name.upper() for name, piece in NAMED.items() if piece == self)
        return next(names, None) or f"Piece({list(self.steps)})"


def _checked_step(step: Any) -> tuple[int, int]:
    if type(step) is not tuple and (
        isinstance(step, str | bytes) or not isinstance(step, Iterable)
    ):
        raise TypeError(f"a step must be a (files, ranks) pair, got {show(step)}")
    parts = [checks.integer(part, "a step's offset") for part in itertools.islice(step, 3)]
    if len(parts) != 2 or not any(parts):
        raise ValueError(
            f"a step must be a (files, ranks) pair other than (0, 0), got {show(step)}"
        )
    if max(map(abs, parts)) > limits.SIDE:
        raise LimitError(f"a step may span at most {limits.SIDE:,} squares, got {show(step)}")
    return parts[0], parts[1]


KNIGHT = Piece.leaper(1, 2)
CAMEL = Piece.leaper(1, 3)
ZEBRA = Piece.leaper(2, 3)
GIRAFFE = Piece.leaper(1, 4)
WAZIR = Piece.leaper(0, 1)
FERZ = Piece.leaper(1, 1)
KING = WAZIR | FERZ

NAMED = {
    "knight": KNIGHT,
    "camel": CAMEL,
    "zebra": ZEBRA,
    "giraffe": GIRAFFE,
    "king": KING,
    "wazir": WAZIR,
    "ferz": FERZ,
}
