"""Landing costs, in the forms in which people have them."""

from random import Random

import numpy as np
import pytest
from samples import names

import bitknight as bk
from fuzzing.oracle import Oracle

BOARD = bk.Board(3, 2, blocked="b1", piece=bk.WAZIR)
TOTALS = [[0, -1, 15], [3, 7, 12]]
BLOCK_OF_80 = bk.Piece([(x, y) for x in range(-4, 5) for y in range(-4, 5) if x or y])


def with_wall(cost):
    return [[1, cost, 3], [3, 4, 5]]


@pytest.mark.parametrize(
    "costs",
    [
        *map(with_wall, [0, -1, 2**80, 0.5, float("inf"), float("nan"), None, "x", [1]]),
        [[1.0, 0, np.float32(3)], [np.int8(3), 4, 5]],
        [np.array([1, -1, 3]), np.array([3, 4, 5])],
        (np.array([1, np.inf, 3]), [3, 4, 5]),
        *(np.array(with_wall(-1), dtype) for dtype in ("i1", ">i2", "i4", "i8", "f2", "f8")),
        np.array(with_wall(2**64 - 1), np.uint64),
        np.array(with_wall(np.nan), np.float32, order="F"),
        np.ma.masked_equal(with_wall(9), 9),
        list(np.ma.masked_equal(with_wall(9), 9)),
    ],
    ids=repr,
)
def test_whole_numbers_in_any_form_and_anything_on_a_wall(costs):
    assert bk.cheapest_costs(BOARD, "a1", costs).tolist() == TOTALS
    assert names(bk.cheapest_path(BOARD, "a1", "c1", costs)) == "a1 a2 b2 c2 c1"


@pytest.mark.parametrize(
    ("costs", "error", "message"),
    [
        ([[1, 1, 1], [1, 1.5, 1]], TypeError, "must be an integer, got 1.5 .* scale and round"),
        (np.array([[1, 1, 1], [1, 1.5, 2]]), TypeError, "must be an integer, got 1.5"),
        (np.full((2, 3), np.inf), TypeError, "got inf on a free square; block that square"),
        (np.array([[1, 1, 1], [1, np.nan, 2]]), TypeError, "got nan"),
        ([[1, 1, 1], [1, "2", 1]], TypeError, "must be an integer"),
        ([[1, 1, 1], [1, True, 1]], TypeError, "must be an integer"),
        (np.ones((2, 3), bool), TypeError, "integers"),
        (np.full((2, 3), -1, np.int8), ValueError, "from 0 to 2"),
        (np.full((2, 3), 2**31, np.uint32), ValueError, "from 0 to 2"),
        (np.full((2, 3), 2**31, np.float32), ValueError, "from 0 to 2"),
        (np.ma.masked_equal(with_wall(0), 4), ValueError, "masked entries on free squares"),
        (np.ones((3, 2), int), ValueError, r"\(2, 3\); got \(3, 2\)"),
        ([[1, 1, 1], [1, 1]], ValueError, "rows of different lengths"),
        (1, ValueError, "shape"),
    ],
)
def test_bad_costs(costs, error, message):
    with pytest.raises(error, match=message):
        bk.cheapest_path(BOARD, "a1", "c2", costs)


def test_the_callers_array_is_left_as_it_was():
    for wall in 0, -1:
        costs = np.array(with_wall(wall), np.int32)
        bk.cheapest_costs(BOARD, "a1", costs)
        assert costs.flags.writeable and costs.tolist() == with_wall(wall)


def test_more_starts():
    costs = with_wall(0)
    assert bk.cheapest_costs(BOARD, "a1", costs, more_starts="c2 a1").tolist() == [
        [0, -1, 3],
        [3, 4, 0],
    ]
    with pytest.raises(ValueError, match="more_starts"):
        bk.cheapest_costs(BOARD, "a1", costs, more_starts=["z9"])


@pytest.mark.parametrize("limit", [0, 1, 8, 30, 10**30])
def test_a_total_above_the_limit_is_minus_one(limit):
    costs = np.random.default_rng(limit).choice([0, 1, 2, 9], (30, 30))
    oracle = Oracle(30, 30, [(3, 3)], bk.WAZIR.steps)
    best = oracle.cheapest((5, 5), costs.tolist())
    within = {square: total for square, (total, _) in best.items() if total <= limit}
    found = bk.cheapest_costs(bk.Board(30, blocked="d4", piece=bk.WAZIR), "f6", costs, limit=limit)
    assert found.tolist() == oracle.table(within, -1)


@pytest.mark.parametrize(
    ("limit", "error"), [(-1, ValueError), (2.5, TypeError), (True, TypeError)]
)
def test_bad_limits(limit, error):
    with pytest.raises(error, match="limit must be"):
        bk.cheapest_costs(BOARD, "a1", with_wall(0), limit=limit)


@pytest.mark.parametrize("piece", [bk.KING, bk.KNIGHT, bk.HORSE], ids=repr)
@pytest.mark.parametrize("cost", [0, 7])
def test_with_equal_costs_the_route_is_that_of_path(piece, cost):
    board = bk.Board(12, blocked="c2 f5", piece=piece)
    for target in "l1", "l12", "e11":
        route = bk.cheapest_path(board, "a1", target, np.full((12, 12), cost))
        assert route == board.path("a1", target)


@pytest.mark.parametrize("greatest", [1, 9, 3000, 2**31 - 1])
@pytest.mark.parametrize(
    ("piece", "side"), [(bk.HORSE, 40), (BLOCK_OF_80, 20)], ids=["horse", "80 steps"]
)
def test_a_board_whose_heap_grows(piece, side, greatest):
    random = Random(greatest)
    costs = [[random.randint(0, greatest) for _ in range(side)] for _ in range(side)]
    oracle = Oracle(side, side, [(3, 3), (9, 8)], piece.steps, piece.via)
    totals = {square: total for square, (total, _) in oracle.cheapest((5, 5), costs).items()}
    found = bk.cheapest_costs(bk.Board(side, blocked="d4 j9", piece=piece), "f6", costs)
    assert (found.dtype, found.tolist()) == (np.int64, oracle.table(totals, -1))


@pytest.mark.parametrize("cost", [0, 2**31 - 1])
def test_totals_and_moves_of_many_digits(cost):
    board = bk.Board(2, 300_000, piece=bk.KING)
    costs = np.full((board.height, 2), cost)
    assert bk.cheapest_path(board, "a1", (1, 299_999), costs).move_count == 299_999
    assert bk.cheapest_costs(board, "a1", costs)[-1, 0] == 299_999 * cost
