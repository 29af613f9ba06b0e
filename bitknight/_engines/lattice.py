"""What a piece's steps alone say about the routes between two squares, whatever the walls."""

from functools import lru_cache

from bitknight._engines.distances import INFINITY
from bitknight._values.square import Point

_Steps = tuple[Point, ...]
_Vector = tuple[int, ...]


def most_moves(steps: _Steps, offset: Point, parity: int | None) -> int:
    """No walk that goes `offset` has more moves. It is negative if no walk of this parity does."""
    if not any(_is_sum(steps, (*offset, odd)) for odd in ((0, 1) if parity is None else [parity])):
        return -1
    most = INFINITY
    for (x, y), least_gain in _slopes(steps):
        gain = x * offset[0] + y * offset[1]
        most = min(most, gain // least_gain if least_gain else INFINITY if gain >= 0 else -1)
    return most


def _is_sum(steps: _Steps, goal: _Vector) -> bool:
    """Whether whole multiples of the steps add up to these files, ranks and moves modulo 2."""
    for axis, pivot in enumerate(_echelon(steps)):
        goal = _less(goal, goal[axis] // pivot[axis], pivot) if pivot[axis] else goal
    return not any(goal)


@lru_cache(maxsize=64)
def _echelon(steps: _Steps) -> list[_Vector]:
    """Three vectors with the same sums, by Euclid's algorithm. The i-th starts with i zeros."""
    vectors: list[_Vector] = [(0, 0, 2), *((*step, 1) for step in steps)]
    pivots = []
    for axis in range(3):
        pivot: _Vector = 0, 0, 0
        for index, vector in enumerate(vectors):
            while vector[axis]:
                pivot, vector = vector, _less(pivot, pivot[axis] // vector[axis], vector)
            vectors[index] = vector
        pivots.append(pivot)
    return pivots


def _less(vector: _Vector, times: int, other: _Vector) -> _Vector:
    return tuple(a - times * b for a, b in zip(vector, other, strict=True))


@lru_cache(maxsize=64)
def _slopes(steps: _Steps) -> list[tuple[Point, int]]:
    """Directions in which no step loses ground, each with the least that a step gains."""

    def gain(way: Point) -> int:
        return min((way[0] * files + way[1] * ranks for files, ranks in steps), default=0)

    ways = [way for x, y in steps for way in ((x, y), (-y, x), (y, -x)) if gain(way) >= 0]
    ways.append((sum(x for x, _ in ways), sum(y for _, y in ways)))
    return [(way, gain(way)) for way in ways]
