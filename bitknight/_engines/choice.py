"""The one place where a board gets its engine."""

from bitknight._engines.closed_form import OpenBoard
from bitknight._engines.engine import Engine
from bitknight._engines.grid import Grid, fits
from bitknight._engines.linked import GLANCE, Linked
from bitknight._engines.tiles import Tiles
from bitknight._engines.word import OpenWord, Word
from bitknight._kernels.bfs.tiled import GATES

_LONG_STEP = 64  # past this, a region of tiles would hold too few moves


def engine_for(grid: Grid) -> Engine:
    if grid.is_knight and grid.width == grid.height == 8:
        return (Word if grid.walls else OpenWord)(grid, grid.free_word)
    if grid.is_knight and not grid.walls and min(grid.width, grid.height) >= 5:
        return OpenBoard(grid)
    if grid.width * grid.height <= GLANCE:
        return Linked(grid)
    if grid.ways and max(len(grid.ways), len(grid.backward.ways)) > GATES:
        return Linked(grid)
    may_be_cut = max(grid.margin, *grid.longest_step) <= _LONG_STEP
    return Tiles(grid) if may_be_cut or fits(grid.width, grid.height) else Linked(grid)
