"""What a piece's steps alone say about the walks between two squares, whatever the walls."""

from functools import lru_cache

from bitknight._engines.grids.geometry import Steps
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point

_Vector = tuple[int, ...]  # files, ranks and moves


def most_moves(steps: Steps, offset: Point, parity: int | None) -> int:
    """An upper bound on the moves that cover `offset`. Negative if the steps rule them all out."""
    parities = (0, 1) if parity is None else (parity,)
    if not any(_is_sum(steps, (*offset, moves)) for moves in parities):
        return -1
    bound = INFINITY
    for (x, y), least_gain in monotone_directions(steps):
        gain = x * offset[0] + y * offset[1]
        if gain < 0:
            return -1
        if least_gain:
            bound = min(bound, gain // least_gain)
    return bound


@lru_cache(maxsize=64)
def reaches_everywhere(steps: Steps) -> bool:
    """Whether `most_moves` rules nothing out, when either parity will do."""
    neighbours = (1, 0), (-1, 0), (0, 1), (0, -1)
    return all(most_moves(steps, offset, None) == INFINITY for offset in neighbours)


def _is_sum(steps: Steps, goal: _Vector) -> bool:
    """Whether whole multiples of the steps add up to these files, ranks and moves modulo 2."""
    for axis, pivot in enumerate(_echelon_basis(steps)):
        if pivot[axis]:
            goal = _subtract(goal, goal[axis] // pivot[axis], pivot)
    return not any(goal)


@lru_cache(maxsize=64)
def _echelon_basis(steps: Steps) -> list[_Vector]:
    """An echelon basis of the lattice of (files, ranks, moves mod 2), by Euclid's algorithm."""
    vectors: list[_Vector] = [(0, 0, 2), *((*step, 1) for step in steps)]
    pivots = []
    for axis in range(3):
        pivot: _Vector = 0, 0, 0
        for index, vector in enumerate(vectors):
            while vector[axis]:
                pivot, vector = vector, _subtract(pivot, pivot[axis] // vector[axis], vector)
            vectors[index] = vector
        pivots.append(pivot)
    return pivots


def _subtract(vector: _Vector, times: int, other: _Vector) -> _Vector:
    return tuple(a - times * b for a, b in zip(vector, other, strict=True))


@lru_cache(maxsize=64)
def monotone_directions(steps: Steps) -> list[tuple[Point, int]]:
    """Directions whose dot product with every step is at least 0, each with the least one."""

    def least_gain(direction: Point) -> int:
        return min((direction[0] * x + direction[1] * y for x, y in steps), default=0)

    candidates = (direction for x, y in steps for direction in ((x, y), (-y, x), (y, -x)))
    directions = [direction for direction in candidates if least_gain(direction) >= 0]
    directions.append((sum(x for x, _ in directions), sum(y for _, y in directions)))
    return [(direction, least_gain(direction)) for direction in directions]
