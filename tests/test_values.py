"""Squares, pieces and routes."""

import dataclasses
import itertools

import numpy as np
import pytest
from samples import names

import bitknight as bk


def test_square_names_run_on_past_z():
    files = {0: "a", 25: "z", 26: "aa", 701: "zz", 702: "aaa"}
    for file, letters in files.items():
        assert str(bk.Square(file, 26)) == f"{letters}27"
        assert bk.Square.from_name(f"{letters.upper()}27") == bk.Square(file, 26)
    corner = bk.Square(10**18 - 1, 10**18 - 1)
    assert bk.Square.from_name(str(corner)) == corner


def test_a_square_is_not_a_tuple():
    square = bk.Square(np.int64(4), 1)
    assert (*square, square.cell, type(square.file)) == (4, 1, (1, 4), int)
    assert names(sorted(map(bk.Square.from_name, ["a2", "h1", "b1"]))) == "b1 h1 a2"
    with pytest.raises(IndexError):
        np.zeros((8, 8))[square]
    with pytest.raises(AttributeError):
        square.file = 0


def test_pieces():
    assert bk.Piece.leaper(2, 1) == bk.KNIGHT != bk.CAMEL
    assert bk.WAZIR | bk.FERZ == bk.KING
    assert (len(bk.KING.steps), bk.Piece([(0, 1), [0, 1]]).steps) == (8, ((0, 1),))
    assert dataclasses.replace(bk.KNIGHT, steps=[(1, 0)]) == bk.Piece([(1, 0)])
    assert repr(bk.Piece.leaper(3, 2)) == "ZEBRA"


@pytest.mark.parametrize("steps", [[], [(0, 0)], [(1,)], [(1, 2, 3)], [(1.0, 2)], (1, 2), "knight"])
def test_bad_pieces(steps):
    with pytest.raises((TypeError, ValueError), match="step"):
        bk.Piece(steps)


def test_a_route_of_any_length():
    k = 10**30
    route = bk.Board(8).path("a1", "h8", k)
    assert route and route.move_count == k
    assert names([route[0], route[k], route[-1], route[-k - 1]]) == "a1 h8 h8 a1"
    assert route[k - 3 :] == list(itertools.islice(reversed(route), 4))[::-1]
    assert "h8" in route and "a8" not in route
    assert str(route).splitlines()[0].endswith(f" h8)x{(k - 6) // 2}")
    assert "bits" in repr(bk.Board(8).path("a1", "h8", 10**5000))
    with pytest.raises(IndexError):
        route[k + 1]
    with pytest.raises(bk.LimitError):
        route[:]


def test_routes_are_equal_if_their_squares_are():
    board = bk.Board(2, 3)
    bounced = board.path("a1", "b3", 5)
    visited = bk.visit(board, "a1", "b3 a1 b3 a1 b3", ordered=True)
    assert list(bounced) == list(visited) and len({bounced, visited}) == 1
    assert bounced != board.path("a1", "b3", 7)
    assert board.path("a1", "b3", 10**18 + 1) == board.path("a1", "b3", 10**18 + 1)
    assert len(set(bk.shortest_paths(bk.Board(8), "a1", "h8"))) == 108


def test_membership_of_a_route_that_repeats_a_shift():
    route = bk.Board(5, 400).path("a1", "e400")
    squares = itertools.product(range(5), range(400))
    assert {square for square in squares if square in route} == set(map(tuple, route))
