"""What follows from a piece and the size of its board, whatever the walls."""

import itertools
import math
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.searches import near_kernel
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.square import Point
from bitknight._values.work import lazy

Steps: TypeAlias = tuple[Point, ...]


class Side(NamedTuple):
    """A side's outward normal, and its greatest dot product with any step."""

    files: int
    ranks: int
    most_gain: int


class Geometry:
    """Tables for one piece and board size. They are cached, and shared by all such boards."""

    def __init__(self, piece: Piece, width: int, height: int) -> None:
        self.is_knight = piece == KNIGHT
        # The steps that fit on the board, and the `via` offsets of those that have any.
        self.steps = tuple([(x, y) for x, y in piece.steps if abs(x) < width and abs(y) < height])
        self.via = {step: offsets for step, offsets in piece.via.items() if step in self.steps}

    @lazy
    def longest_step(self) -> Point:
        """The most files, and the most ranks, that one step covers."""
        files, ranks = zip((0, 0), *self.steps, strict=True)
        return max(map(abs, files)), max(map(abs, ranks))

    @lazy
    def pace(self) -> Point:
        """`longest_step`, but at least 1 each way, so that an offset can be divided by it."""
        files, ranks = self.longest_step
        return max(1, files), max(1, ranks)

    @lazy
    def sides(self) -> tuple[Side, ...]:
        """The sides of the convex hull of the steps and (0, 0), and of the rectangle round it."""
        points = sorted({(0, 0), *self.steps})
        corners = _half_hull(points) + _half_hull(points[::-1])[1:]
        normals = {(y - b, a - x) for (a, b), (x, y) in itertools.pairwise(corners)}
        normals |= {(1, 0), (-1, 0), (0, 1), (0, -1)}
        return tuple([Side(x, y, max(x * a + y * b for a, b in corners)) for x, y in normals])

    @lazy
    def via_sets(self) -> tuple[Steps, ...]:
        """The different sets of `via` offsets."""
        return tuple(sorted(set(self.via.values())))

    @lazy
    def via_reach(self) -> int:
        """How far from the piece a `via` square lies, along an axis."""
        offsets = itertools.chain(*self.via_sets)
        return max(map(abs, itertools.chain(*offsets)), default=0)

    @lazy
    def reach(self) -> int:
        """How far from the piece a landing or `via` square lies, along an axis."""
        return max(self.via_reach, *self.longest_step)

    @lazy
    def alternates(self) -> bool:
        """Whether some two-colouring of the squares changes with every move, as the knight's does.

        The routes between two squares are then all even or all odd.
        """
        unit = math.gcd(*itertools.chain(*self.steps))
        return any(
            all((files * x + ranks * y) // unit % 2 for files, ranks in self.steps)
            for x, y in ((1, 1), (1, 0), (0, 1))
        )

    @lazy
    def tables(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """`Rules.steps` and `Rules.via`."""
        steps = []
        offsets: list[Point] = []
        for step in self.steps:
            first = len(offsets)
            offsets += self.via.get(step, ())
            steps.append((*step, first, len(offsets)))
        return np.array(steps, np.int64).reshape(-1, 4), np.array(offsets, np.int64).reshape(-1, 2)

    @lazy
    def piece_code(self) -> bytes:
        """The piece encoded for `near_kernel`, or empty if it is past that kernel's limits."""
        sizes = [len(self.steps), *map(len, self.via_sets)]
        if self.reach >= near_kernel.MAX_SIDE or max(sizes) > near_kernel.MAX_STEPS:
            return b""
        numbers = [self.reach]
        for step in self.steps:
            offsets = self.via.get(step, ())
            numbers += [*step, len(offsets), *itertools.chain(*offsets)]
        return bytes([number & 0xFF for number in numbers])


def _half_hull(points: list[Point]) -> list[Point]:
    """Andrew's monotone chain: the corners from the first of some sorted points to the last."""
    corners: list[Point] = []
    for x, y in points:
        while len(corners) > 1:
            (a, b), (c, d) = corners[-2:]
            if (c - a) * (y - b) > (d - b) * (x - a):  # a turn to the left
                break
            corners.pop()
        corners.append((x, y))
    return corners


shared_geometry = lru_cache(maxsize=256)(Geometry)
