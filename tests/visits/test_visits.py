"""The fewest moves that land on several targets."""

import itertools
import json
from random import Random

import pytest
from samples import names

import bitknight as bk
from fuzzing.oracle import Oracle
from fuzzing.solvers import shortest_round_trip

CHESSBOARD = bk.Board(8)


def test_par():
    assert bk.visit(CHESSBOARD, "b1", "c3 d4 e2 f3 f7 g5 h8").move_count == 7
    assert bk.visit(CHESSBOARD, "a8", "b1 a2 b2 b3 c4 e6").move_count == 11
    assert (
        names(bk.visit(CHESSBOARD, "a1", ["a1"])) == names(bk.visit(CHESSBOARD, "a1", [])) == "a1"
    )
    assert names(bk.visit(CHESSBOARD, "a1", "a1 b3 b3 a1", ordered=True)) == "a1 b3 a1"


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("piece", [bk.KNIGHT, bk.HORSE, bk.Piece([(1, 0), (0, 1), (-2, -1)])])
def test_a_closed_visit_is_the_shortest_round_trip(piece, ordered):
    board = bk.Board(7, blocked="c2 e5", piece=piece)
    oracle = Oracle(7, 7, [(2, 1), (4, 4)], piece.steps, piece.via)
    for seed in range(10):
        start, *targets = Random(seed).sample(sorted(oracle.free), 5)
        route = bk.visit(board, start, targets, ordered=ordered, closed=True)
        moves = shortest_round_trip(oracle, start, targets, ordered=ordered)
        assert (route and route.move_count) == moves
        assert route is None or (route.target == route.start and all(t in route for t in targets))


def test_a_closed_visit_needs_a_way_back(cli):
    walled = bk.Board(8, blocked="a1")
    assert names(bk.visit(walled, "a1", [], closed=True)) == "a1"
    assert bk.visit(walled, "a1", "b3", closed=True) is None
    assert bk.visit(walled, "a1", "b3 c2", closed=True) is None
    fields = json.loads(cli("visit", "a1", "b3", "--closed", "--json").out)
    assert fields["closed"] and fields["route"] == ["a1", "b3", "a1"]
    fields = json.loads(cli("visit", "a1", "b3", "--closed", "--blocked", "a1", "--json").out)
    assert fields["reason"] == walled.explain("b3", "a1")


def test_every_target_is_checked():
    with pytest.raises(ValueError, match="off the"):
        bk.visit(bk.Board(3), "a1", ["b2", "z9"], ordered=True)


def test_twenty_targets_and_no_more():
    tour = bk.find_tour(CHESSBOARD, "a1")
    assert bk.visit(CHESSBOARD, "a1", sorted(tour[:21])).move_count == 20
    assert bk.visit(CHESSBOARD, "a1", tour, ordered=True) == tour
    with pytest.raises(bk.LimitError, match="ordered=True"):
        bk.visit(CHESSBOARD, "a1", tour[:22])


def test_visits_on_a_huge_board():
    board = bk.Board(10**18)
    far = 10**18 - 1
    stops = [(0, 0), (far, 0), (far, far), (0, far)]
    best = sum(itertools.starmap(board.distance, itertools.pairwise(stops)))
    assert bk.visit(board, "a1", stops).move_count == best
    way_back = board.distance(stops[-1], "a1")
    assert bk.visit(board, "a1", stops, closed=True).move_count == best + way_back
