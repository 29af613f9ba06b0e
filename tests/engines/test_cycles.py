"""Exactly k moves on a still board, for a piece that cannot always step back."""

import numpy as np
import pytest

import bitknight as bk
from bitknight._engines.grids.grid import Grid
from bitknight._engines.searches.periods import cycles, steppers
from bitknight._values import limits
from fuzzing.checks import points
from fuzzing.oracle import Oracle

TRIANGLE = bk.Piece([(1, 0), (0, 1), (-1, -1)])
RINGS = 3, 5, 7, 11, 13


def flood_of_rings():
    """Each start is on a ring of its own, one way round, so the period is their product."""
    back = {
        (1 - n, 0): [(-x, 0) for x in range(1, n - 1)] + [(0, 1 + i)] for i, n in enumerate(RINGS)
    }
    blocked = np.ones((35, 20), bool)
    for i, n in enumerate(RINGS):
        blocked[7 * i, :n] = blocked[7 * i + 1 + i, n - 1] = False
    board = bk.Board.from_array(blocked, piece=bk.Piece([(1, 0), *back], via=back))
    return board.flood(*((0, 7 * i) for i in range(len(RINGS))))


def test_a_period_of_three():
    board = bk.Board(5, piece=TRIANGLE)
    assert [board.can_reach("c3", "c3", 3 * 10**30 + i) for i in range(4)] == [1, 0, 0, 1]
    assert board.explain("c3", "c3", 4).startswith("wrong length: c3 is reached in 0 moves")


@pytest.mark.parametrize("k", [300, 3 * 10**30])
def test_a_route_goes_round_the_cycle(k):
    route = bk.Board(5, piece=TRIANGLE).path("c3", "c3", k)
    assert (str(route.start), str(route.target), route.move_count) == ("c3", "c3", k)
    for part in route[:301], route[-301:]:
        assert Oracle(5, 5, steps=TRIANGLE.steps).is_walk(points(part))


def test_a_long_period():
    k = 10**18 + 7
    expected = [[7 * i, k % n] for i, n in enumerate(RINGS)]
    assert np.argwhere(flood_of_rings().frontier(k)).tolist() == expected


@pytest.mark.parametrize(
    ("reach", "cause"),
    [
        (flood_of_rings, "very long period"),
        (lambda: bk.Board(900, piece=TRIANGLE).flood("a1"), "still reaching new squares"),
    ],
)
def test_the_budget_names_its_cause_and_a_k_that_works(monkeypatch, reach, cause):
    monkeypatch.setattr(limits, "CYCLE_WORK", 10**6)
    monkeypatch.setattr(cycles, "_WORK", 5000)
    with pytest.raises(bk.LimitError, match=cause) as refusal:
        reach().frontier(10**18)
    k = int(str(refusal.value).partition("a k of up to ")[2].partition(", or")[0].replace(",", ""))
    assert reach().frontier(k).any()


def test_a_reach_keeps_its_cycle(monkeypatch):
    reach = bk.Board(9, piece=TRIANGLE).flood("a1")
    assert reach.can_reach("a1", 999)
    monkeypatch.setattr(limits, "CYCLE_WORK", 150)  # three moves of the frontier
    monkeypatch.setattr(cycles, "_WORK", 1)
    monkeypatch.setattr(cycles, "_WORK_PER_WORD", 0)
    assert [reach.can_reach("b1", k) for k in (1000, 10**18, 10**18 + 1)] == [True, True, False]
    with pytest.raises(bk.LimitError):
        reach.board.flood("a1").can_reach("b1", 1000)


def test_a_route_whose_frontiers_do_not_fit(monkeypatch):
    monkeypatch.setattr(limits, "COUNT_BYTES", 1000)
    with pytest.raises(bk.LimitError, match=r"a route of 300 moves exists, but .* 1,000 bytes"):
        bk.Board(5, piece=TRIANGLE).path("c3", "c3", 300)


@pytest.mark.parametrize(
    ("side", "scale", "kind"),
    [
        (300, 1, steppers.ShiftStepper),
        (3000, 1000, steppers.GraphStepper),
        (3 * 10**9, 10**9, steppers.GraphStepper),
    ],
)
def test_shifts_serve_unless_the_board_is_sparse_or_huge(side, scale, kind):
    piece = bk.Piece((scale * x, scale * y) for x, y in TRIANGLE.steps)
    grid = Grid.from_points(side, side, piece, [])
    assert type(steppers.stepper_for(grid, [(0, 0)], 10**18, grid.whole)) is kind
    frontier = points(bk.Board(side, piece=piece).frontier("a1", 3 * 10**18))
    multiples = range(side // scale)
    assert frontier == [
        (scale * x, scale * y) for y in multiples for x in multiples if (x + y) % 3 == 0
    ]


def test_a_thin_frontier_far_across_a_large_board(monkeypatch):
    """Shifts would take many times this budget."""
    monkeypatch.setattr(limits, "CYCLE_WORK", 10**7)
    board = bk.Board(10**9, piece=bk.Piece([(4, 0), (0, 4)]))
    assert points(board.frontier("a1", 1200)) == [(4800 - y, y) for y in range(0, 4801, 4)]


def test_a_list_of_too_many_squares(monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_SQUARES", 100)
    board = bk.Board(30, piece=bk.HORSE)
    with pytest.raises(bk.LimitError, match="100 squares"):
        board.frontier("a1", 10**18)


def test_the_horse_on_a_large_board():
    """Far from the few walls, it is on every square of its colour."""
    frontier = bk.Board(2000, blocked="a2 d4", piece=bk.HORSE).flood("a1").frontier(10**18)
    assert np.array_equal(frontier[8:], np.indices((1992, 2000)).sum(axis=0) % 2 == 0)
