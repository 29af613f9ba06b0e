"""Squares, pieces and routes."""

import copy
import dataclasses
import itertools
import operator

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


def test_every_square_of_a_long_via_list_counts():
    between = [(0, 1)] * 5000 + [(0, 2)]
    piece = bk.Piece([(0, 3)], via={(0, 3): iter(between)})
    assert piece.via == {(0, 3): ((0, 1), (0, 2))}
    assert bk.Board(4, blocked="a3", piece=piece).moves("a1") == []
    with pytest.raises(TypeError, match="must be a list of pairs"):
        bk.Piece([(0, 3)], via={(0, 3): [*between, 7]})
    with pytest.raises(bk.LimitError, match="256 via squares"):
        bk.Piece([(0, 3)], via={(0, 3): ((1, rank) for rank in itertools.count())})


DERIVED_LISTS = {
    "itself": lambda squares: squares,
    "copy": lambda squares: squares.copy(),
    "copy.copy": copy.copy,
    "copy.deepcopy": copy.deepcopy,
    "slice": lambda squares: squares[1:],
    "reversing slice": lambda squares: squares[::-1],
    "sum": lambda squares: squares + squares,
    "sum with a list": lambda squares: operator.add(squares, [bk.Square(30, 30)]),
    "multiple": lambda squares: squares * 2,
    "multiple on the left": lambda squares: 2 * squares,
}


@pytest.mark.parametrize("derive", DERIVED_LISTS.values(), ids=DERIVED_LISTS)
def test_lists_of_squares_take_any_spelling(derive):
    b3 = bk.Square(1, 2)
    plain = derive([bk.Square(0, 0), bk.Square(2, 1), b3])
    for spelling in b3, "b3", "B3", (1, 2), [1, 2], 21, np.int64(21):
        squares = derive(bk.Board(10).within("a1", 1))
        assert squares == plain and spelling in squares
        assert squares.count(spelling) == plain.count(b3)
        assert squares.index(spelling) == plain.index(b3)
        squares.remove(spelling)
        assert squares.count(b3) == plain.count(b3) - 1
    for absent in "b4", "z99", "knight", 17, -1, True, None:
        assert absent not in squares and squares.count(absent) == 0
        with pytest.raises(ValueError, match="not in list"):
            squares.remove(absent)


def test_a_sum_of_lists_from_two_boards_finds_the_squares_of_both():
    squares = bk.Board(3).moves("a1") + bk.Board(30).moves("z26")
    assert "b3" in squares and "aa28" in squares


TAKERS_OF_SQUARES = {
    "blocked": lambda squares: bk.Board(8, blocked=squares),
    "block": lambda squares: bk.Board(9).changed(block=squares),
    "nearest": lambda squares: bk.Board(8).nearest("h8", squares),
    "picture": lambda squares: bk.Board(8).to_svg(targets=squares),
    "visit": lambda squares: bk.visit(bk.Board(8), "a1", squares, ordered=True),
    "puzzle": lambda squares: bk.Position.from_fen("8/" * 7 + "N7").solve("a1", squares).par,
}


@pytest.mark.parametrize("call", TAKERS_OF_SQUARES.values(), ids=TAKERS_OF_SQUARES)
def test_an_array_of_names_is_a_collection_of_squares(call):
    assert call(np.array(["b3", "e4"])) == call(["b3", "e4"])


def test_every_kind_of_array_and_series_of_names():
    pandas = pytest.importorskip("pandas")
    walls = ["b3", "e4"]
    for blocked in (
        np.array(walls, object),
        np.array([bk.Square(1, 2), bk.Square(4, 3)]),
        *(pandas.Series(walls, [7, 3], kind) for kind in (None, object, "string", "category")),
        pandas.Index(walls),
        pandas.Series(walls * 2).unique(),
    ):
        assert bk.Board(8, blocked=blocked) == bk.Board(8, blocked=walls)
    assert bk.Board(8, blocked=np.array([])) == bk.Board(8)
    for with_a_gap in pandas.Series(["b3", None]), np.ma.array(walls, mask=[0, 1]):
        with pytest.raises(TypeError, match="blocked: square must be one square"):
            bk.Board(8, blocked=with_a_gap)
    for array in np.array([1, 2]), np.array([1, 2], object), np.array([walls]):
        with pytest.raises(TypeError, match="nor a row of names"):
            bk.Board(8, blocked=array)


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
