"""Blockable steps, several starts, and edits."""

import json
import pickle

import pytest
from samples import names

import bitknight as bk


def test_the_horse_is_hobbled_one_way_only():
    board = bk.Board(9, 10, blocked="a2", piece=bk.HORSE)
    assert names(board.moves("a1")) == "c2" and "a1" in board.moves("b3")
    assert (board.distance("a1", "b3"), board.distance("b3", "a1")) == (3, 1)


def test_pieces_with_via_are_values():
    elephant = bk.Piece([(2, 2), (-2, -2)], via={(2, 2): [(1, 1)], (-2, -2): [[-1, -1]]})
    assert elephant.is_reversible and not bk.HORSE.is_reversible and bk.HORSE != bk.KNIGHT
    assert bk.HORSE | bk.KNIGHT == bk.KNIGHT == bk.Piece(bk.KNIGHT.steps, via={(1, 2): []})
    assert (bk.HORSE | bk.WAZIR).via == bk.HORSE.via
    assert (
        pickle.loads(pickle.dumps(elephant))
        == elephant
        == eval(repr(elephant), {"Piece": bk.Piece})
    )
    with pytest.raises(ValueError, match="cannot be joined"):
        bk.HORSE | bk.Piece([(1, 2)], via={(1, 2): [(1, 1)]})


@pytest.mark.parametrize(
    "via", [{(2, 1): [(1, 0)]}, {(1, 2): [(0, 0)]}, {(1, 2): (0, 1)}, {(1, 2): 1}, [(0, 1)]]
)
def test_bad_via(via):
    with pytest.raises((TypeError, ValueError), match="via"):
        bk.Piece([(1, 2)], via=via)


def test_starts_of_both_colours():
    reach = bk.Board(40).flood("a1", "b1", "a1")
    assert names(reach.starts) == "a1 b1" and reach.frontier(10**18).all()
    again = pickle.loads(pickle.dumps(reach))
    assert names(again.path("c3")) == "b1 c3" and again.path("c3", 4).start == reach.start


def test_the_commands(cli):
    assert cli("distance", "a1", "b3", "--piece", "horse", "--blocked", "a2").out == "3\n"
    assert cli("moves", "a1", "--piece", "horse+ferz", "--blocked", "a2").out == "b2 c2\n"
    found = json.loads(cli("map", "a1", "c1", "--size", "3x2", "--json").out)
    assert found == {
        "start": "a1",
        "starts": ["a1", "c1"],
        "distances": [[0, None, 0], [1, None, 1]],
    }
    assert "one START" in cli("map", "a1", "b1", "--fen", "8/8/8/8/8/8/8/NN6").err


def test_changed_leaves_the_old_board_alone():
    for size in 9, 10**9:
        board = bk.Board(size, blocked="b3")
        assert board.changed(free="b3") == bk.Board(size) != board
        assert board.changed(block=["c2"]).moves("a1") == [] and names(board.moves("a1")) == "c2"
    with pytest.raises(ValueError, match="b3 is in both"):
        board.changed(block="b3", free=[(1, 2)])
