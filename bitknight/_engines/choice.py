"""The one place where a board gets its engine."""

from bitknight._engines.engine import Engine
from bitknight._engines.grid import Grid
from bitknight._engines.linked import Linked
from bitknight._engines.open_board import OpenBoard
from bitknight._engines.tiles import Tiles
from bitknight._engines.word import Word

_SMALL_BOARD = 1024  # squares; a search of them all costs less than laying out tiles


def engine_for(grid: Grid) -> Engine:
    if grid.is_knight and grid.width == grid.height == 8:
        return Word(grid, grid.free_word)
    if grid.is_knight and not grid.walls and min(grid.width, grid.height) >= 5:
        return OpenBoard(grid)
    return Linked(grid) if grid.width * grid.height <= _SMALL_BOARD else Tiles(grid)
