"""A breadth-first search over tiles, run in bounded kernel calls."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import corridor
from bitknight._engines.depths import LAST_EARLY_LEVEL, Depths
from bitknight._engines.grid import Grid, Steps
from bitknight._kernels import tiles
from bitknight._values.piece import KNIGHT
from bitknight._values.square import Point, bit_of

_WORK = 1 << 21  # steps times tiles in one kernel call
_NO_SPILLS = np.empty(0, np.int64)
_NO_GOAL = np.empty(0, np.uint64)
_NO_DEPTHS = np.empty(0, np.int32), np.empty(0, np.uint8), np.empty(0, np.int32)


@lru_cache(maxsize=64)
def _spills(steps: Steps, stride: int) -> NDArray[np.int64]:
    """Where the steps send a whole word, in the form that `tiles.advance` reads."""
    masks: dict[int, Counter[int]] = defaultdict(Counter, {0: Counter()})  # never an empty table
    for (files, ranks), bit in itertools.product(steps, range(64)):
        (across, file), (up, rank) = divmod(bit % 8 + files, 8), divmod(bit // 8 + ranks, 8)
        masks[up * stride + across][(bit_of((file, rank)) - bit) % 64] |= 1 << bit
    table = []
    for offset, terms in sorted(masks.items()):
        table += [offset % 2**64, *(n for turn, mask in terms.items() for n in (mask, turn)), 0]
    return np.array(table, np.uint64).view(np.int64)


class Wave:
    """The squares `level` moves from a start, or that many moves before it if `backward`."""

    def __init__(
        self, grid: Grid, start: Point, layers: int, *, record: bool, backward: bool = False
    ) -> None:
        self.grid = grid
        self.tiling = grid.tiling
        self.steps = grid.backward_steps if backward else grid.steps
        self.depths = Depths(grid, self.steps, layers) if record else None
        is_knight = grid.piece == KNIGHT
        self._spills = _NO_SPILLS if is_knight else _spills(self.steps, self.tiling.stride)
        self._marks = np.zeros(2 * layers * self.tiling.free.size, np.uint64)
        self._state = np.zeros(tiles.STATE_SIZE, np.int64)
        self.patience = corridor.patience(grid, layers)
        self._lists = [np.empty(2048, dtype) for dtype in (np.int64, np.uint64, np.int64)]

        tile, bit = self.tiling.place(start)
        self._marks[tile] = self._marks[self.tiling.free.size + tile] = 1 << bit
        self._lists[0][0], self._lists[1][0], self._state[tiles.FRONT] = tile, 1 << bit, 1

    @property
    def level(self) -> int:
        return int(self._state[tiles.LEVEL])

    @property
    def breadth(self) -> int:
        """The number of tiles that the frontier is in."""
        return int(self._state[tiles.FRONT])

    @property
    def thinness(self) -> int:
        return int(self._state[tiles.THINNESS])

    @property
    def meeting_point(self) -> Point:
        return self.tiling.point(*self._state[[tiles.MET_TILE, tiles.MET_BIT]].tolist())

    def advance(
        self, work: int = _WORK, last_level: int = -1, goal: "Wave | None" = None, parity: int = 0
    ) -> int:
        """Go on by whole levels, at least one, for about `work` tiles. Returns a `tiles` status."""
        tiling, depths = self.tiling, self.depths
        if depths and self.level >= LAST_EARLY_LEVEL:
            depths.make_late()
        elif depths and not 0 <= last_level <= LAST_EARLY_LEVEL:
            last_level = LAST_EARLY_LEVEL
        status = tiles.MID_LEVEL
        while status in (tiles.MID_LEVEL, tiles.NEEDS_ROOM):
            if status == tiles.NEEDS_ROOM:
                self._lists = [np.concatenate([a, np.empty_like(a)]) for a in self._lists]
            arguments: tuple[Any, ...] = (
                *(self._spills, tiling.free, tiling.stride, tiling.a1_tile, self.grid.width),
                *(self._marks, goal._marks if goal else _NO_GOAL, parity, *self._lists),
                *((depths.born, depths.ages, depths.late) if depths else _NO_DEPTHS),
                *(self._state, last_level, min(work, _WORK // (len(self.steps) + 1))),
                corridor.NEVER if goal else self.patience,
            )
            status = tiles.advance(*arguments)
        return status


def growing_work() -> Iterator[int]:
    """Small budgets first, so that a search which stops early has done little too much."""
    work = 64
    while True:
        yield work
        work = min(work + work // 8, _WORK)


def flood(
    grid: Grid,
    start: Point,
    layers: int = 1,
    *,
    backward: bool = False,
    until: Sequence[Point] = (),
) -> Depths:
    """The level of every square; with `until`, of every square no further than those."""
    if grid.is_one_word:
        return Depths.of_word(grid, start)
    wave = Wave(grid, start, layers, record=True, backward=backward)
    assert wave.depths
    for work in growing_work() if until else itertools.repeat(_WORK):
        if wave.advance(work) == tiles.EXHAUSTED:
            break
        if until and all(wave.depths.level(point) is not None for point in until):
            break
        if wave.thinness > wave.patience:
            return corridor.flood(grid, start, backward=backward, until=until)
    return wave.depths
