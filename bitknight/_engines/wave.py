"""A breadth-first search over tiles, run in bounded kernel calls."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bitknight._engines import corridor
from bitknight._engines.depths import Depths, blank_record
from bitknight._engines.distances import INFINITY
from bitknight._engines.grid import Grid, Steps
from bitknight._kernels.bfs import tiled
from bitknight._values.square import Point, bit_of

_WORK = 1 << 21  # steps times tiles in one kernel call
_UNRECORDED = blank_record(0)


@lru_cache(maxsize=64)
def _spills(steps: Steps, gates: tuple[int, ...], stride: int) -> NDArray[np.int64]:
    """Where the steps send a whole word, in the form that `tiled.advance` reads."""
    masks: dict[Point, Counter[int]] = defaultdict(Counter)
    for ((files, ranks), gate), bit in itertools.product(zip(steps, gates, strict=True), range(64)):
        (across, file), (up, rank) = divmod(bit % 8 + files, 8), divmod(bit // 8 + ranks, 8)
        masks[up, across][(bit_of((file, rank)) - bit) % 64 + 64 * gate] |= 1 << bit
    table = []
    for (up, across), terms in sorted(masks.items()):
        pairs = (number for turn, mask in terms.items() for number in (mask, turn))
        table += [(up * stride + across) % 2**64, across % 2**64, *pairs, 0]
    return np.array(table, np.uint64).view(np.int64)


class Wave:
    """The squares `level` moves from the starts, or that many moves before them if `backward`."""

    def __init__(
        self,
        grid: Grid,
        starts: Sequence[Point],
        layers: int,
        *,
        record: bool,
        backward: bool = False,
    ) -> None:
        self._tiling = tiling = grid.tiling
        grid = grid.backward if backward else grid
        steps, via = () if grid.is_knight else grid.steps, grid.piece.via
        gates = tuple(1 + grid.ways.index(via[step]) if step in via else 0 for step in steps)
        self._most_work = _WORK // (len(grid.steps) + 1)
        self.depths = Depths(grid, tiling, layers) if record else None
        self.patience = corridor.patience(grid, layers)
        front: Counter[int] = Counter()
        for tile, bit in map(tiling.place, starts):
            front[tile] |= 1 << bit
        self._state = np.zeros(tiled.STATE_SIZE, np.int64)
        self._search = search = tiled.Search(
            tiling.free,
            tiling.stride,
            grid.is_knight,
            _spills(steps, gates, tiling.stride),
            tiling.gates(tuple(grid.ways)),
            record,
            np.zeros(2 * layers * tiling.free.size, np.uint64),
            self._state,
            *(np.empty(2048 + len(front), dtype) for dtype in (np.int64, np.uint64, np.int64)),
        )
        self._state[tiled.FRONT] = len(front)
        for index, (tile, word) in enumerate(front.items()):
            search.tiles[index], search.words[index] = tile, word
            search.marks[tile] = search.marks[tiling.free.size + tile] = word

    @property
    def level(self) -> int:
        return int(self._state[tiled.LEVEL])

    @property
    def breadth(self) -> int:
        """The number of tiles that the frontier is in."""
        return int(self._state[tiled.FRONT])

    @property
    def thinness(self) -> int:
        return int(self._state[tiled.THINNESS])

    @property
    def meeting_point(self) -> Point:
        return self._tiling.point(*self._state[[tiled.MET_TILE, tiled.MET_BIT]].tolist())

    def reached(self) -> NDArray[np.bool_]:
        """The tiles that the wave has been in, as `[row, column]`."""
        tiling = self._tiling
        touched = (self._search.marks.reshape(-1, tiling.free.size) != 0).any(axis=0)
        return tiling.inside(np.asarray(touched))

    def advance(
        self, work: int = _WORK, last_level: int = -1, goal: "Wave | None" = None, parity: int = 0
    ) -> int:
        """Go on by whole levels, at least one, for about `work` tiles. Returns a `tiles` status."""
        marks, patience = (goal or self)._search.marks, INFINITY if goal else self.patience
        stop = tiled.Stop(
            last_level, min(work, self._most_work), patience, bool(goal), marks, parity
        )
        while True:
            record = self.depths.record if self.depths else _UNRECORDED
            status = tiled.advance(self._search, record, stop)
            if status == tiled.NEEDS_ROOM:
                lists = (np.concatenate([a, np.empty_like(a)]) for a in self._search[-3:])
                self._search = tiled.Search(*self._search[:-3], *lists)
            elif status == tiled.NEEDS_PAGES and self.depths:
                self.depths.add_pages()
            elif status != tiled.MID_LEVEL:
                return status
