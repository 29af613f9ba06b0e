import itertools
from random import Random

import pytest

import bitknight as bk
from bitknight._tours import search
from fuzzing.checks import points
from fuzzing.oracle import Oracle

# The move on which each square is reached.
RELEASED_TOURS = {
    "one block": (
        "a1",
        """
        25 34 11 58 27 32  9  6
        12 57 26 33 10  7 28 31
        35 24 59 50 61 30  5  8
        56 13 62 37 54 49 52 29
        23 36 55 60 51 44 19  4
        14 63 38 45 20 53 48 43
        39 22  1 16 41 46  3 18
         0 15 40 21  2 17 42 47
        """,
    ),
    "an odd block and an even one": (
        "c3",
        """
        74  3 14  9 72 17 26 43 24 57 28 31 34 59 54
        13  8 73  4 15 44 41 18 27 30 33 58 55 50 35
         2 67  0 71 10 19 16 25 42 23 56 29 32 53 60
         7 12 69 66  5 40 45 64 21 38 47 62 51 36 49
        68  1  6 11 70 65 20 39 46 63 22 37 48 61 52
        """,
    ),
}


def has_valid_tour(width, height, start, *, closed=False, blocked=(), piece=bk.KNIGHT):
    tour = bk.find_tour(bk.Board(width, height, blocked=blocked, piece=piece), start, closed=closed)
    oracle = Oracle(width, height, blocked, piece.steps)
    assert tour is None or oracle.is_tour(points(tour), start, closed=closed)
    return tour is not None


def assert_closed_tours(sides):
    """Schwenk's exceptions, written as he lists them."""
    random = Random(0)
    for width, height in itertools.product(sides, repeat=2):
        m, n = sorted((width, height))
        is_excepted = (m % 2 and n % 2) or m in (1, 2, 4) or (m == 3 and n in (4, 6, 8))
        start = random.randrange(width), random.randrange(height)
        assert has_valid_tour(width, height, start, closed=True) != bool(is_excepted)


def assert_open_tours(sizes):
    for width, height in sizes:
        for start in itertools.product(range(width), range(height)):
            is_possible = width * height % 2 == 0 or sum(start) % 2 == 0
            assert has_valid_tour(width, height, start) == is_possible


def test_closed_tours_of_every_board_up_to_30():
    assert_closed_tours(range(1, 31))


def test_open_tours_from_every_start_of_small_boards():
    assert_open_tours(itertools.product([5, 6, 7, 9, 11], repeat=2))


@pytest.mark.slow
def test_open_tours_from_every_start_of_larger_boards():
    assert_open_tours(itertools.product([*range(5, 13), *range(13, 28, 2)], repeat=2))


@pytest.mark.parametrize(("width", "height"), [(41, 41), (76, 76), (3, 1002), (1000, 3), (5, 999)])
def test_large_tours(width, height):
    assert has_valid_tour(width, height, (0, 0))


@pytest.mark.parametrize("name", RELEASED_TOURS)
def test_open_boards_keep_their_released_tours(name):
    start, drawing = RELEASED_TOURS[name]
    move_numbers = [list(map(int, row.split())) for row in reversed(drawing.strip().splitlines())]
    tour = bk.find_tour(bk.Board(len(move_numbers[0]), len(move_numbers)), start)
    assert [move_numbers[rank][file] for file, rank in tour] == list(range(len(tour)))


def test_narrow_boards_agree_with_brute_force():
    for width, height in [(3, 4), (3, 5), (6, 3), (3, 7), (4, 4), (4, 5)]:
        oracle = Oracle(width, height)
        for start in oracle.squares:
            assert has_valid_tour(width, height, start) == oracle.has_tour(start, closed=False)


def assert_narrow_tours(side, length, count=None):
    """Each start, or `count` of them, has a tour unless colours or the inner lines forbid it."""
    for width, height in (side, length), (length, side):
        board, oracle = bk.Board(width, height), Oracle(width, height)
        for start in Random(length).sample(oracle.squares, count or side * length):
            tour = bk.find_tour(board, start)
            if tour is not None:
                assert oracle.is_tour(points(tour), start, closed=False), (width, height, start)
            elif side * length <= 24:
                assert not oracle.has_tour(start, closed=False), (width, height, start)
            elif side == 3:
                assert length % 2 and sum(start) % 2, (width, height, start)
            else:
                assert start[width != 4] in (1, 2), (width, height, start)


@pytest.mark.parametrize("side", [3, 4])
def test_a_sample_of_starts_on_narrow_boards(side):
    for length in range(9, 201, 7):
        assert_narrow_tours(side, length, 6)


@pytest.mark.slow
@pytest.mark.parametrize("side", [3, 4])
def test_every_start_on_narrow_boards_up_to_200(side):
    for length in range(1, 201):
        assert_narrow_tours(side, length)


def test_tours_that_backtracking_alone_misses():
    assert has_valid_tour(4, 50, (0, 25))
    for start in (0, 0), (1, 0), (4, 4):
        assert has_valid_tour(10, 9, start, closed=True, piece=bk.GIRAFFE)


def test_rotations_alone_find_most_tours_and_no_false_one(monkeypatch):
    """Some starts are blocked, and some boards have a square that can only be the last."""
    monkeypatch.setattr(
        search, "_backtrack", lambda *_: (search.warnsdorff_kernel.UNFINISHED, None)
    )
    monkeypatch.setattr(search, "_STEPS_PER_CALL", 30)
    random, found, possible = Random(0), 0, 0
    for _ in range(300):
        piece, width, height = random.choice([(bk.KNIGHT, 5, 4), (bk.WAZIR, 4, 4), (bk.KING, 5, 2)])
        squares = Oracle(width, height).squares
        blocked, start = random.sample(squares, random.randrange(4)), random.choice(squares)
        board = bk.Board(width, height, blocked=blocked, piece=piece)
        oracle, closed = Oracle(width, height, blocked, piece.steps), random.random() < 0.3
        try:
            tour = bk.find_tour(board, start, closed=closed, budget=20_000)
        except bk.LimitError:
            tour = None
        assert tour is None or oracle.is_tour(points(tour), start, closed=closed)
        found += tour is not None
        possible += oracle.has_tour(start, closed=closed)
    assert found > 0.9 * possible > 50


def test_searched_tours():
    assert has_valid_tour(30, 30, (0, 0), closed=True, blocked=[(3, 3), (3, 4)])
    assert has_valid_tour(10, 10, (0, 0), closed=True, piece=bk.ZEBRA)
    assert has_valid_tour(9, 9, (4, 4), closed=True, piece=bk.KING)
    assert not has_valid_tour(8, 8, (0, 0), piece=bk.CAMEL)


def test_a_spent_budget_is_not_a_proof():
    board = bk.Board(8, blocked="d4 d5")
    with pytest.raises(bk.LimitError, match="budget="):
        bk.find_tour(board, "a1", budget=60)
    assert bk.find_tour(board, "a1").move_count == 61


@pytest.mark.parametrize(
    "question",
    [
        "bk.Board(4096, blocked=['j9']), 'a1', budget=10**6",
        pytest.param("bk.Board(4096, blocked=['j9']), 'a1'", marks=pytest.mark.slow),
        pytest.param("bk.Board(4096, blocked='j9 j10'), 'a1', closed=True", marks=pytest.mark.slow),
    ],
)
def test_the_largest_search_hears_signals_throughout_and_fits_2_gb(children, question):
    """Python runs any signal's handler when it would run Ctrl-C's.

    The clock is the process's user time, which neither load nor slow page faults move.
    """
    code = f"""
        import contextlib, os, resource, signal
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        import numpy as np
        import bitknight as bk

        bk.find_tour(bk.Board(4, 50), (0, 25))  # compiles both searches
        heard = [os.times().user]
        signal.signal(signal.SIGALRM, lambda *_: heard.append(os.times().user))
        signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
        with contextlib.suppress(bk.LimitError):
            bk.find_tour({question})
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(len(heard), np.diff([*heard, os.times().user]).max())
    """
    count, longest_wait = map(float, children.run(code).split())
    assert count > 20 and longest_wait < 0.5
