"""A table of counts that cannot fit is refused early, and one that can is never refused."""

import numpy as np
import pytest

import bitknight as bk
from bitknight._solvers.counting import forecast
from bitknight._values import limits


@pytest.mark.parametrize("piece", [bk.KNIGHT, bk.KING, bk.WAZIR, bk.HORSE], ids=repr)
@pytest.mark.parametrize("density", [0, 0.05])
def test_the_forecast_refuses_only_what_cannot_fit(piece, density, monkeypatch):
    blocked = np.random.default_rng(0).random((150, 200)) < density
    blocked[:4, :4] = False
    board = bk.Board.from_array(blocked, piece=piece)
    counts = bk.shortest_path_counts(board, "a1")
    limb_bytes = 8 * (np.count_nonzero(counts) + 1)
    limbs = -(-counts.max().bit_length() // 56)

    monkeypatch.setattr(limits, "COUNT_BYTES", limbs * limb_bytes)
    forecast.require_room_for_table(board, (0, 0), None)

    monkeypatch.setattr(limits, "COUNT_BYTES", limb_bytes)
    forecast.require_room_for_table(board, (0, 0), 2**63)
    with pytest.raises(bk.LimitError, match="pass mod="):
        forecast.require_room_for_table(board, (0, 0), None)
