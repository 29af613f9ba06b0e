"""A board's walls, in each of the three parts that store them."""

import numpy as np
import pytest

from bitknight._engines.grids.walls import Walls
from bitknight._values.square import Window


@pytest.mark.parametrize("window", [Window(0, 0, 1000, 1000), Window(8, 3, 61, 20)])
def test_a_window_shows_the_latest_changes(window):
    diagonal = {(n, n) for n in range(100)}
    walls = Walls.from_points(1000, 1000, diagonal).changed(block={(20, 5)}, free={(9, 9)})
    assert walls.recent  # or this would test the sparse part alone

    ranks, files = np.unpackbits(walls.bits(window), axis=1, bitorder="little").nonzero()
    found = set(zip((files + window.file).tolist(), (ranks + window.rank).tolist(), strict=True))
    assert found == {
        (file, rank)
        for file, rank in diagonal ^ {(20, 5), (9, 9)}
        if 0 <= file - window.file < window.width and 0 <= rank - window.rank < window.height
    }
