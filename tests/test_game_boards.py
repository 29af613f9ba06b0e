"""Blockable steps, exact k for one-way pieces, several starts, edits and costs."""

import json
import pickle
from random import Random

import numpy as np
import pytest
from samples import names

import bitknight as bk
from bitknight._values import limits
from fuzzing.checks import points
from fuzzing.oracle import Oracle

TRIANGLE = bk.Piece([(1, 0), (0, 1), (-1, -1)])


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


def test_a_period_of_three():
    board = bk.Board(5, piece=TRIANGLE)
    assert [board.can_reach("c3", "c3", 3 * 10**30 + i) for i in range(4)] == [1, 0, 0, 1]
    route = board.path("c3", "c3", 300)
    assert route.move_count == 300 and Oracle(5, 5, steps=TRIANGLE.steps).is_walk(points(route))
    assert board.explain("c3", "c3", 4).startswith("wrong length: c3 is reached in 0 moves")
    with pytest.raises(bk.LimitError, match="up to 65,536 moves"):
        board.path("c3", "c3", 3 * 10**6)


def test_a_long_period_and_the_budget(monkeypatch):
    """Each start is on a ring of its own, one way round, so the period is their product."""
    lengths = 3, 5, 7, 11, 13
    piece = bk.Piece(
        [(1, 0), *((1 - n, 0) for n in lengths)],
        via={
            (1 - n, 0): [(-x, 0) for x in range(1, n - 1)] + [(0, 1 + i)]
            for i, n in enumerate(lengths)
        },
    )
    blocked = np.ones((35, 20), bool)
    for i, n in enumerate(lengths):
        blocked[7 * i, :n] = blocked[7 * i + 1 + i, n - 1] = False
    reach = bk.Board.from_array(blocked, piece=piece).flood(*((0, 7 * i) for i in range(5)))
    k = 10**18 + 7
    assert np.argwhere(reach.frontier(k)).tolist() == [
        [7 * i, k % n] for i, n in enumerate(lengths)
    ]
    monkeypatch.setattr(limits, "CYCLE_MOVES", 10**7)
    with pytest.raises(bk.LimitError, match="has not repeated"):
        reach.frontier(k)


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


@pytest.mark.parametrize("top", [1, 9, 3000, 2**31 - 1])
@pytest.mark.parametrize(
    "piece",
    [bk.KNIGHT, bk.HORSE, bk.Piece([(x, y) for x in range(-4, 5) for y in range(-4, 5) if x or y])],
    ids=["knight", "horse", "80 steps"],
)
def test_costs_on_a_board_whose_queue_grows(piece, top):
    random, side = Random(top), 60 if len(piece.steps) == 8 else 20
    costs = [[random.randint(0, top) for _ in range(side)] for _ in range(side)]
    oracle = Oracle(side, side, [(3, 3), (9, 8)], piece.steps, piece.via)
    totals = {square: total for square, (total, _) in oracle.cheapest((5, 5), costs).items()}
    array = np.asfortranarray(costs, np.int32)
    found = bk.cheapest_costs(bk.Board(side, blocked="d4 j9", piece=piece), "f6", array)
    assert (found.dtype, found.tolist()) == (np.int64, oracle.table(totals, -1))


@pytest.mark.parametrize(
    ("costs", "error", "message"),
    [
        (np.ones((2, 3)), TypeError, "integers, got an array of float64"),
        ([[1, 1, 1], [1, 1.5, 1]], TypeError, "a cost must be an integer"),
        (np.ones((2, 3), bool), TypeError, "integers"),
        (-np.ones((2, 3), int), ValueError, "from 0 to 2"),
        (np.full((2, 3), 2**31), ValueError, "from 0 to 2"),
        (np.ones((3, 2), int), ValueError, r"\(2, 3\); got \(3, 2\)"),
        (1, ValueError, "shape"),
    ],
)
def test_bad_costs(costs, error, message):
    with pytest.raises(error, match=message):
        bk.cheapest_path(bk.Board(3, 2), "a1", "c2", costs)


def test_costs_are_left_as_they_were():
    costs = np.ones((8, 8), np.int32)
    assert (
        bk.cheapest_path(bk.Board(8), "a1", "h8", costs).move_count == 6 and costs.flags.writeable
    )
