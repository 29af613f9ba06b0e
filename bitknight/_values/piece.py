"""Pieces, as sets of steps."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from bitknight import _stored
from bitknight._values import checks, limits
from bitknight._values.errors import LimitError, show
from bitknight._values.public import public
from bitknight._values.work import lazy

_Offset = tuple[int, int]


@public
@dataclass(frozen=True, init=False, repr=False)
class Piece:
    """A piece that leaps by any one of `steps`: (files, ranks) offsets, taken as given.

    `via[step]` lists offsets from the piece's square that must be free for that step. A square off
    the board is not free.

    >>> pawn = bk.Piece([(0, 1), (0, 2)], via={(0, 2): [(0, 1)]})
    >>> bk.Board(8, blocked="e3", piece=pawn).moves("e2")
    []
    """

    steps: tuple[_Offset, ...]
    _via: tuple[tuple[_Offset, tuple[_Offset, ...]], ...] = field(default=(), init=False)

    def __init__(
        self,
        steps: Iterable[Sequence[int]],
        *,
        via: Mapping[_Offset, Iterable[Sequence[int]]] | None = None,
    ) -> None:
        checks.instance(steps, Iterable, "steps")
        found = _offsets(steps, "step")
        if not found:
            raise ValueError("a piece needs at least one step, got none")
        self._set(found, {} if via is None else _checked_via(via, found))

    def _set(self, steps: Iterable[_Offset], via: Mapping[_Offset, set[_Offset]]) -> None:
        # In this order, the moves from any square come out sorted.
        object.__setattr__(self, "steps", tuple(sorted(steps, key=lambda step: step[::-1])))
        pairs = ((step, tuple(sorted(via[step]))) for step in sorted(via) if via[step])
        object.__setattr__(self, "_via", tuple(pairs))

    @classmethod
    def _load(cls, steps: Any, via: Any = ()) -> "Piece":
        return Piece(steps, via=dict(via))

    @classmethod
    def leaper(cls, a: SupportsIndex, b: SupportsIndex) -> "Piece":
        """The piece that leaps `a` squares along one axis and `b` along the other, either way.

        >>> bk.Piece.leaper(3, 1)
        CAMEL
        """
        a = checks.integer(a, "a")
        b = checks.integer(b, "b")
        signed = list(itertools.product((a, -a), (b, -b)))
        return cls(signed + [step[::-1] for step in signed])

    @property
    def via(self) -> dict[_Offset, tuple[_Offset, ...]]:
        """The steps that can be blocked on the way, each with the offsets that must be free.

        >>> bk.HORSE.via[1, 2], bk.KNIGHT.via
        (((0, 1),), {})
        """
        return dict(self._via)

    @lazy
    def is_reversible(self) -> bool:
        """Whether every move can be taken back, on any board.

        >>> bk.KNIGHT.is_reversible, bk.HORSE.is_reversible
        (True, False)
        """
        return self._backward == self

    @lazy
    def _backward(self) -> "Piece":
        """The piece whose moves undo this one's."""
        via = {(-x, -y): {(a - x, b - y) for a, b in between} for (x, y), between in self._via}
        piece = object.__new__(Piece)
        piece._set([(-x, -y) for x, y in self.steps], via)
        return piece

    def __or__(self, other: "Piece") -> "Piece":
        if not isinstance(other, Piece):
            return NotImplemented
        mine = self.via
        theirs = other.via
        via = mine | theirs
        for step in via.keys() & self.steps & set(other.steps):
            fewer, more = sorted((mine.get(step, ()), theirs.get(step, ())), key=len)
            if not set(fewer) <= set(more):
                raise ValueError(f"both pieces take the step {step}, by ways that cannot be joined")
            via[step] = fewer
        return Piece(self.steps + other.steps, via=via)

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Piece, self.steps, self._via)

    def __repr__(self) -> str:
        for name, piece in NAMED.items():
            if piece == self:
                return name.upper()
        via = f", via={self.via}" if self._via else ""
        return f"Piece({list(self.steps)}{via})"


def _checked_via(via: Mapping[_Offset, Any], steps: set[_Offset]) -> dict[_Offset, set[_Offset]]:
    checks.instance(via, Mapping, "via")
    between = {}
    for key, pairs in via.items():
        step = _offset(key, "step")
        if step not in steps:
            raise ValueError(f"via names {show(key)}, which is not one of the steps")
        between[step] = _offsets(_only_pairs(pairs, f"via[{show(key)}]"), "via square") - {step}
    return between


def _only_pairs(pairs: Any, name: str) -> Iterator[Any]:
    """Yield the pairs. A single pair given in place of a list raises TypeError."""
    checks.instance(pairs, Iterable, name)
    for pair in pairs:
        if checks.is_integer(pair):
            raise TypeError(f"{name} must be a list of pairs, as in [(0, 1)]")
        yield pair


def _offsets(pairs: Iterable[Any], kind: str) -> set[_Offset]:
    found = set()
    for pair in pairs:
        found.add(_offset(pair, kind))
        if len(found) > limits.PIECE_STEPS:
            raise LimitError(f"a piece may have at most {limits.PIECE_STEPS} {kind}s")
    return found


def _offset(pair: Any, kind: str) -> _Offset:
    if isinstance(pair, str | bytes) or not hasattr(pair, "__iter__"):
        raise TypeError(f"a {kind} must be a (files, ranks) pair, got {show(pair)}")
    parts = [checks.integer(part, f"a {kind}'s offset") for part in itertools.islice(pair, 3)]
    if len(parts) != 2 or not any(parts):
        raise ValueError(
            f"a {kind} must be a (files, ranks) pair other than (0, 0), got {show(pair)}"
        )
    if max(map(abs, parts)) > limits.SIDE:
        raise LimitError(f"a {kind} may span at most {limits.SIDE:,} squares, got {show(pair)}")
    return parts[0], parts[1]


KNIGHT = Piece.leaper(1, 2)
CAMEL = Piece.leaper(1, 3)
ZEBRA = Piece.leaper(2, 3)
GIRAFFE = Piece.leaper(1, 4)
WAZIR = Piece.leaper(0, 1)
FERZ = Piece.leaper(1, 1)
KING = WAZIR | FERZ
# Xiangqi's horse goes one square along its longer axis first.
HORSE = Piece(KNIGHT.steps, via={(x, y): [(int(x / 2), int(y / 2))] for x, y in KNIGHT.steps})

NAMED = {
    "knight": KNIGHT,
    "camel": CAMEL,
    "zebra": ZEBRA,
    "giraffe": GIRAFFE,
    "king": KING,
    "wazir": WAZIR,
    "ferz": FERZ,
    "horse": HORSE,
}
