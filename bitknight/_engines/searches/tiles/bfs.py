"""One BFS over tiles, run in bounded kernel calls."""

import numpy as np
from numpy.typing import NDArray

from bitknight._engines.grids.grid import Grid, Points
from bitknight._engines.grids.walls import fits
from bitknight._engines.searches.distances import DistanceMap
from bitknight._engines.searches.tiles import attacks, bfs_kernel, corridors
from bitknight._engines.searches.tiles.attacks_kernel import MAX_VIA_MASKS
from bitknight._engines.searches.tiles.distance_map import TiledMap, blank_depths
from bitknight._values.limits import INFINITY
from bitknight._values.square import Point

_WORK = 1 << 21  # steps times tiles in one kernel call
_FIRST_CAPACITY = 2048  # tiles in a layer
_LONG_STEP = 64  # with a longer step, even the largest window would hold too few moves
_NO_DEPTHS = blank_depths(tiles=0, parities=1, stride=0, a1_tile=0)


def can_tile(grid: Grid) -> bool:
    """Whether tiles can hold this piece on this board, or on windows of it."""
    geometry = grid.geometry
    if geometry.via:
        via_sets = max(len(geometry.via_sets), len(grid.backward.geometry.via_sets))
        if via_sets > MAX_VIA_MASKS:
            return False
    return geometry.reach <= _LONG_STEP or fits(grid.width, grid.height)


def flood(grid: Grid, starts: Points, parities: int, max_depth: int) -> DistanceMap:
    """The distance map, up to `max_depth` at least."""
    bfs = TiledBfs(grid, starts, parities, stores_depths=True)
    threshold = corridors.threshold(grid, parities)
    while bfs.depth < max_depth and bfs.layer_size:
        bfs.run(max_depth, narrow_score=threshold)
        if bfs.narrow_score > threshold:
            del bfs  # so that the queue can reuse its memory
            return corridors.flood(grid, starts, max_depth)
    assert bfs.distances
    return bfs.distances


class TiledBfs:
    """A resumable BFS on tiles. With `backward`, it follows the piece's moves in reverse."""

    def __init__(
        self,
        grid: Grid,
        starts: Points,
        parities: int,
        *,
        stores_depths: bool,
        backward: bool = False,
    ) -> None:
        tiling = self._tiling = grid.tiling
        mover = grid.backward if backward else grid
        self._max_work = 1 + _WORK // (len(grid.steps) + 1)
        self.distances = TiledMap(mover, tiling, parities) if stores_depths else None

        tiles, words = tiling.tiles_of(starts)
        capacity = _FIRST_CAPACITY + len(tiles)
        leaps, shifts = attacks.tables(mover.geometry, tiling.stride)
        search = self._search = bfs_kernel.Tiles(
            free=tiling.free,
            stride=tiling.stride,
            is_knight=grid.is_knight,
            leaps=leaps,
            shifts=shifts,
            unblocked=tiling.unblocked(mover.geometry.via_sets),
            stores_depths=stores_depths,
            planes=np.zeros(2 * parities * tiling.free.size, np.uint64),
            state=np.zeros(bfs_kernel.STATE_SIZE, np.int64),
            tiles=np.empty(capacity, np.int64),
            words=np.empty(capacity, np.uint64),
            changed=np.empty(capacity, np.int64),
        )
        search.state[bfs_kernel.LAYER_SIZE] = len(tiles)
        search.tiles[: len(tiles)] = tiles
        search.words[: len(tiles)] = words
        search.planes[tiles] = search.planes[tiling.free.size :][tiles] = words

    @property
    def depth(self) -> int:
        return int(self._search.state[bfs_kernel.DEPTH])

    @property
    def layer_size(self) -> int:
        """The entries of the layer, of which some may be empty. 0 once the search is exhausted."""
        return int(self._search.state[bfs_kernel.LAYER_SIZE])

    @property
    def narrow_score(self) -> int:
        return int(self._search.state[bfs_kernel.NARROW_SCORE])

    def run(
        self,
        max_depth: int,
        work: int = INFINITY,
        *,
        narrow_score: int = INFINITY,
        other: "TiledBfs | None" = None,
        parity: int = 0,
    ) -> bool:
        """Expand at least one whole layer, and about `work` tiles. True if it met `other`."""
        stop = bfs_kernel.Stop(
            depth=max_depth,
            work=min(work, self._max_work),
            narrow_score=narrow_score,
            on_meeting=other is not None,
            other_planes=(other or self)._search.planes,
            parity=parity,
        )
        while True:
            depths = self.distances.depths if self.distances else _NO_DEPTHS
            status = bfs_kernel.run(self._search, depths, stop)
            if status == bfs_kernel.LISTS_FULL:
                self._enlarge_lists()
            elif status == bfs_kernel.OVERFLOW_FULL and self.distances:
                self.distances.enlarge_overflow()
            elif status != bfs_kernel.PAUSED:
                return status == bfs_kernel.MET

    def _enlarge_lists(self) -> None:
        search = self._search
        self._search = search._replace(
            tiles=np.resize(search.tiles, 2 * len(search.tiles)),
            words=np.resize(search.words, 2 * len(search.words)),
            changed=np.resize(search.changed, 2 * len(search.changed)),
        )

    def _planes(self) -> NDArray[np.uint64]:
        """`[parity, attacked or visited, tile]`."""
        return np.asarray(self._search.planes.reshape(-1, 2, self._tiling.free.size))

    def meeting_points(self, other: "TiledBfs") -> list[Point]:
        """The squares of this layer that `other` has visited at depths of its current parity."""
        planes = other._planes()
        tiles = self._search.tiles[: self.layer_size]
        words = self._search.words[: self.layer_size] & planes[other.depth % len(planes), 1, tiles]
        (met,) = words.nonzero()
        entries = zip(tiles[met].tolist(), words[met].tolist(), strict=True)
        return [point for tile, word in entries for point in self._tiling.points(tile, word)]

    def touched_tiles(self) -> NDArray[np.bool_]:
        """The tiles that the search has been in or has attacked, as `[row, column]`."""
        return self._tiling.inside(np.asarray((self._planes() != 0).any(axis=(0, 1))))

    def visited_count(self) -> int:
        """The number of free squares visited, for a search with one parity."""
        return int.from_bytes((self._planes()[0, 1] & self._tiling.free).data).bit_count()
