"""Many queries about one flood, and bool arrays as collections of squares."""

import pickle

import chess
import numpy as np
import pytest
from samples import names

import bitknight as bk
from fuzzing.checks import marked
from fuzzing.oracle import Oracle

TRIANGLE = bk.Piece([(1, 0), (0, 1), (-1, -1)])  # it returns in three moves, and never in two


def array(squares, width=8, height=8):
    return bk.Board(width, height, blocked=squares).to_array()


@pytest.mark.parametrize("piece", [bk.KNIGHT, bk.KING, bk.HORSE, TRIANGLE], ids=repr)
@pytest.mark.parametrize("size", [(8, 8), (13, 11)], ids=str)
@pytest.mark.parametrize("share_of_starts", [0.02, 0.4])
def test_can_reach_each_against_the_oracle(piece, size, share_of_starts):
    walls, starts = np.random.default_rng(size).random((2, *size[::-1]))
    walls, starts = walls < 0.45, starts <= np.quantile(starts, share_of_starts)
    oracle = Oracle(*size, marked(walls), piece.steps, piece.via)
    reach = bk.Board(*size, blocked=walls, piece=piece).flood(starts=starts)
    k = np.array([0, 1, 2, 3, 4, 9, 10**9, 2**63, 2**64 - 2, 2**64 - 1], np.uint64)
    ranks, files = np.indices(walls.shape, np.int8)
    found = reach.can_reach_each(files, ranks, k[:, None, None])
    assert found.dtype == bool
    assert list(map(marked, found)) == [oracle.frontier(marked(starts), n) for n in k.tolist()]


def test_can_reach_each_takes_scalars_lists_and_nothing():
    reach = bk.Board(20).flood("a1")
    assert reach.can_reach_each(1, 2, 10**30 + 1).tolist() is True
    assert reach.can_reach_each([1, 0], [2, 0], range(1, 3)).tolist() == [True, True]
    assert reach.can_reach_each([], [], 1).shape == (0,)


def test_a_capture_is_only_the_last_move():
    reach = bk.Position.from_fen("8/8/8/8/8/1p6/2P5/N7").flood("a1", capture=True)
    assert reach.can_reach_each(1, 2, range(4)).tolist() == [False, True, False, False]


@pytest.mark.parametrize("side", [8, 9])
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((np.array([0, 9]), 0, 1), ValueError, "files must be from 0 to .* board, got 9"),
        ((0, np.array([-1, 0]), 1), ValueError, "ranks must be from 0 to .* got -1"),
        ((0, [10**30], 1), ValueError, "ranks must be from 0"),
        ((0, 0, np.array([1, -1], np.int8)), ValueError, "k must be at least 0"),
        ((0, 0, -1), ValueError, "k must be at least 0"),
        ((np.array([0.0]), 0, 1), TypeError, "files must hold integers"),
        ((np.array([True]), 0, 1), TypeError, "files must hold integers"),
        (("a", 0, 1), TypeError, "each of files must be an integer"),
        (([0, 1], [0, 1, 2], 1), ValueError, "do not broadcast"),
    ],
)
def test_bad_queries(side, arguments, error, message):
    with pytest.raises(error, match=message):
        bk.Board(side).flood("a1").can_reach_each(*arguments)


def test_a_huge_k_is_not_cut_to_its_parity_for_a_longer_period():
    reach = bk.Board(2, piece=TRIANGLE).flood("a1")
    assert reach.can_reach_each(0, 0, [2**62, 2**62 + 1, 2**62 + 2]).tolist() == [0, 0, 1]
    with pytest.raises(bk.LimitError, match="can_reach takes any"):
        reach.can_reach_each(0, 0, 3 * 10**30)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([[chess.B1, chess.G1]], r"flood\(\(1, 6\)\) for one .* flood\(starts=\[1, 6\]\)"),
        ([3, 4], r"flood\(\(3, 4\)\) for one .* flood\(starts=\[3, 4\]\)"),
        ([np.int64(3), np.int64(4)], "bare index"),
        (["a1", 4], r"write flood\(starts=\['a1', 4\]\)"),
        ([["a1", "b1"]], r"write flood\(starts=\['a1', 'b1'\]\)"),
        ([np.eye(8, dtype=bool)], r"flood\(starts=\.\.\.\)"),
        ([], "either"),
    ],
)
def test_flood_refuses_starts_that_could_be_read_two_ways(arguments, message):
    with pytest.raises(TypeError, match=message):
        bk.Board(8).flood(*arguments)


def test_the_ways_to_give_starts():
    board = bk.Board(8)
    assert names(board.flood((3, 4)).starts) == names(board.flood(start=35).starts) == "d5"
    assert names(board.flood([3, 4], [0, 0]).starts) == "d5 a1"
    assert names(board.flood(starts=[4, 3, 4]).starts) == "e1 d1"
    assert names(board.flood(starts=array("e2 d1")).starts) == "d1 e2"
    assert board.distance([0, 0], [1, 2]) == 1
    with pytest.raises(TypeError, match="either"):
        board.flood("a1", starts="b1")
    for nothing in [], "", array(""):
        with pytest.raises(ValueError, match="at least one square"):
            board.flood(starts=nothing)


def test_a_reach_keeps_its_own_copy_of_the_starts():
    starts = array("c2 t9", 20, 9)
    reach = bk.Board(20, 9, piece=bk.KING).flood(starts=starts)
    listed = reach.board.flood("c2", "t9")
    starts[:] = True
    assert np.array_equal(reach.frontier(3), listed.frontier(3))
    assert pickle.dumps(reach) == pickle.dumps(listed)
    assert (repr(reach), str(reach), reach.to_svg()) == (repr(listed), str(listed), listed.to_svg())


FEN = "4k3/8/8/8/8/8/8/1N6"
TAKERS = {
    "blocked": lambda squares: bk.Board(8, blocked=squares),
    "block": lambda squares: bk.Board(8, piece=bk.KING).changed(block=squares, free="h8"),
    "free": lambda squares: bk.Board(8, blocked="c3 h8").changed(free=squares),
    "nearest": lambda squares: names(bk.Board(8).nearest("a1", squares)),
    "to_svg": lambda squares: bk.Board(8).to_svg(targets=squares),
    "flood": lambda squares: bk.Board(8).flood(starts=squares).distances.tolist(),
    "visit": lambda squares: names(bk.visit(bk.Board(8), "a1", squares)),
    "more_starts": lambda squares: bk.cheapest_costs(
        bk.Board(8), "a1", np.ones((8, 8), int), more_starts=squares
    ).tolist(),
    "Puzzle": lambda squares: bk.Puzzle(FEN, "b1", squares),
    "solve": lambda squares: names(bk.Position.from_fen(FEN).solve("b1", squares).route),
    "knight_table": lambda squares: str(
        bk.Positions.from_fens([FEN]).knight_table(targets=squares)
    ),
}


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
def test_a_bool_array_is_a_collection_of_squares(take):
    squares = array("g1 c3 b7")
    assert take(squares) == take(np.asfortranarray(squares)) == take("g1 c3 b7")
    for other_shape in squares[1:], squares.ravel(), squares[None]:
        with pytest.raises(ValueError, match=r"board's shape, \[rank, file\], which is \(8, 8\)"):
            take(other_shape)
    with pytest.raises(TypeError, match="array == 1"):
        take(squares.astype(int))
    with pytest.raises(ValueError, match="masked"):
        take(np.ma.array(squares, mask=squares))


def test_an_array_has_no_order():
    with pytest.raises(TypeError, match="no order"):
        bk.visit(bk.Board(8), "a1", array("g1 c3"), ordered=True)
    with pytest.raises(TypeError, match="no order"):
        bk.Puzzle(FEN, "b1", array("g1 c3"), ordered=True)


def test_arrays_that_block_and_free_one_square():
    with pytest.raises(ValueError, match="c2 is in both"):
        bk.Board(8).changed(block=array("c2 a1"), free="c2")


def test_an_array_past_the_limit_is_refused_unread():
    with pytest.raises(bk.LimitError, match="list of squares"):
        bk.Board(10**9).nearest("a1", np.broadcast_to(True, (10**9, 10**9)))


def test_many_targets_on_a_large_picture():
    targets = np.random.default_rng(0).random((300, 300)) < 0.1
    listed = [(file, rank) for rank, file in np.argwhere(targets).tolist()]
    assert bk.Board(300).to_svg(targets=targets) == bk.Board(300).to_svg(targets=listed)


def test_numpy_sees_a_list_of_squares_as_a_list():
    moves = bk.Board(8).moves("a1")
    assert (np.size(moves), np.shape(moves), np.ndim(moves)) == (2, (2,), 1)
