"""Look-ups in which the last move may take a piece."""

import bitknight as bk


def test_nothing_is_taken_in_no_moves():
    """The pawn on c1 is a move from b3, where the knight stands after any odd number of moves."""
    reach = bk.Position.from_fen("8/8/8/8/8/8/8/N1p5").flood("a1", capture=True)
    assert reach.can_reach_each(2, 0, range(5)).tolist() == [False, False, True, False, True]
