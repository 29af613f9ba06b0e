"""The engine for large boards: a wave from each end for one question, and one wave for a flood."""

from bisect import bisect_left
from functools import partial

import numpy as np

from bitknight._engines import corridor
from bitknight._engines.bounds import region
from bitknight._engines.distances import INFINITY, Levels
from bitknight._engines.engine import Engine, Flood, Walk
from bitknight._engines.grid import Points, fits
from bitknight._engines.linked import GLANCE, Linked, Question, too_far_apart
from bitknight._engines.meeting import Meeting
from bitknight._engines.queue import Bfs
from bitknight._engines.wave import Wave
from bitknight._kernels.bfs import tiled
from bitknight._values import limits
from bitknight._values.errors import LimitError
from bitknight._values.legs import Leg
from bitknight._values.square import Window

_SMALL_BOARD = 2**20  # squares; setting up a search of all of them takes no time to speak of
_NEAR = 4  # moves; on a small board a glance is worth a try only if the ends may be this close
_IN_TILES = ", counted in whole 8x8 tiles"
_FIRST_MOVES = 32
_SHARE = 16  # a region is worth a try while the board is this many times larger


class Tiles(Linked):
    def _answer(self, question: Question, trace: bool) -> Walk | None:
        least = self.grid.least_moves(question.starts, question.targets)
        if least > question.most:
            return None
        if least > _NEAR and self.grid.width * self.grid.height <= _SMALL_BOARD:
            return Meeting(self.grid, question, trace).walk
        return super()._answer(question, trace)

    def _search_far(self, question: Question, trace: bool) -> Walk | None:
        """Regions round the ends, each four times as wide, until one is sure to hold the answer."""
        grid, tried = self.grid, 0
        least = grid.least_moves(question.starts, question.targets)
        moves = _FIRST_MOVES + 4 * least
        while not self._is_most_of_board(self._region(question, moves)):
            if not fits(*self._region(question, moves)[2:]):
                moves = self._most_that_fit(question, least, moves, tried)
            is_sure, walk = self._search_region(question, moves, trace)
            if is_sure:
                return walk
            tried, moves = moves, 4 * moves
        return Meeting(grid, question, trace).walk

    def _is_most_of_board(self, window: Window) -> bool:
        width, height = self.grid.width, self.grid.height
        is_large = _SHARE * window.width * window.height > width * height
        return width * height <= _SMALL_BOARD or (is_large and fits(width, height))

    def _region(self, question: Question, moves: int) -> Window:
        grid, starts = self.grid, question.starts
        near = [t for t in question.targets if grid.least_moves(starts, [t]) <= moves]
        return region(grid, moves, starts, near)

    def _most_that_fit(self, question: Question, least: int, moves: int, tried: int) -> int:
        def is_too_large(moves: int) -> bool:
            return not fits(*self._region(question, moves)[2:])

        if is_too_large(least):
            raise too_far_apart(self._region(question, least), limits.FLOOD_SQUARES, _IN_TILES)
        most = bisect_left(range(min(moves, INFINITY)), True, least, key=is_too_large) - 1
        if most <= tried:
            raise LimitError(
                f"there is no route of up to {tried:,} moves, and a search for a longer one would "
                f"pass the limit of {limits.FLOOD_SQUARES:,} squares{_IN_TILES}"
            )
        return most

    def _search_region(self, whole: Question, moves: int, trace: bool) -> tuple[bool, Walk | None]:
        """The answer is sure if it is short enough, or if the search kept clear of the cut."""
        window = self._region(whole, moves)
        part = self.grid.crop(window)
        starts = list(map(window.local, whole.starts))
        targets = list(filter(part.contains, map(window.local, whole.targets)))
        meeting = Meeting(part, whole._replace(starts=starts, targets=targets), trace)
        walk, corner = meeting.walk, np.array(window[:2])
        is_sure = min(walk.moves if walk else INFINITY, whole.most) <= moves
        if not is_sure and (meeting.is_one_sided or len(targets) == len(whole.targets)):
            beyond = region(self.grid, 1, (meeting.corners() + corner).tolist())
            left, low = window.local((beyond.file, beyond.rank))
            top = left + beyond.width - 1, low + beyond.height - 1
            is_sure = part.contains((left, low)) and part.contains(top)
        if walk is None:
            return is_sure, None
        return is_sure, Walk(walk.moves, lambda: [Leg(leg.points + corner) for leg in walk.legs()])

    def flooded(self, starts: Points, deepest: int = INFINITY) -> Engine:
        if deepest == INFINITY:
            self.grid.require_floodable()
        return Flood(self.grid, partial(self._fill, starts, deepest))

    def _fill(self, starts: Points, deepest: int, layers: int) -> Levels:
        window = region(self.grid, deepest, starts)
        squares = window.width * window.height
        is_near = squares <= limits.GRAPH_SQUARES and not self._is_most_of_board(window)
        if squares <= GLANCE or is_near or not fits(self.grid.width, self.grid.height):
            return Bfs(self.grid, starts, layers).run(deepest)
        wave = Wave(self.grid, starts, layers, record=True)
        assert wave.depths
        while wave.level < deepest and wave.advance(INFINITY, deepest) != tiled.EXHAUSTED:
            if wave.thinness > wave.patience:
                return corridor.flood(self.grid, starts, last_level=deepest)
        return wave.depths
