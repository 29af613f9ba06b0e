"""The one place where a board gets its engine."""

from bitknight._engines.engine import Engine
from bitknight._engines.grid import Grid, fits
from bitknight._engines.linked import GLANCE, Linked
from bitknight._engines.open_board import OpenBoard
from bitknight._engines.tiles import Tiles
from bitknight._engines.word import Word

_LONG_STEP = 64  # past this, a region of tiles would hold too few moves


def engine_for(grid: Grid) -> Engine:
    if grid.is_knight and grid.width == grid.height == 8:
        return Word(grid, grid.free_word)
    if grid.is_knight and not grid.walls and min(grid.width, grid.height) >= 5:
        return OpenBoard(grid)
    if grid.piece._via or grid.width * grid.height <= GLANCE:
        return Linked(grid)
    is_far_flung = not fits(grid.width, grid.height) and max(grid.longest_step) > _LONG_STEP
    return Linked(grid) if is_far_flung else Tiles(grid)
