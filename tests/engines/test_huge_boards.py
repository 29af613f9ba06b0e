"""A question costs the region that it searches, whatever the size of the board."""

import itertools
import pickle
import tracemalloc
from random import Random

import numpy as np
import pytest

import bitknight as bk
from bitknight._engines.searches import bounds
from bitknight._values import limits
from fuzzing import cases
from fuzzing.checks import points
from fuzzing.oracle import Oracle, leaps

FAR = 10**17
PAWN = bk.Piece([(0, 1), (1, 1)])


@pytest.mark.parametrize("piece", [bk.KNIGHT, bk.KING, bk.CAMEL, bk.HORSE, PAWN], ids=repr)
def test_near_questions_among_scattered_walls(piece):
    random = Random(1)
    shift = FAR - 100
    walls = {(random.randrange(200), random.randrange(200)) for _ in range(7000)} - {(100, 100)}
    expected = Oracle(200, 200, walls, piece.steps, piece.via).distances([(100, 100)])
    board = bk.Board(10**18, blocked=[(shift + x, shift + y) for x, y in walls], piece=piece)
    for x, y in itertools.product((75, 98, 101, 130), (90, 103, 128)):
        route = board.path((FAR, FAR), (shift + x, shift + y))
        assert (route and route.move_count) == expected.get((x, y))
    near = {(x - shift, y - shift) for x, y in board.within((FAR, FAR), 9)}
    assert near == {square for square, moves in expected.items() if moves <= 9}


def test_long_leaps():
    board = bk.Board(10**18, blocked=["a1"], piece=bk.Piece.leaper(1, 10**9))
    assert board.distance((FAR, FAR), (FAR + 6, FAR + 2 * 10**9)) == 6
    assert bk.count_walks(board, (FAR, FAR), None, 3) == 8**3
    with pytest.raises(bk.LimitError, match="too far apart"):
        board.distance((FAR, FAR), (FAR + 10**15, FAR))


@pytest.mark.parametrize("flip", [1, -1])
def test_a_long_strip(flip):
    def at(across, along):
        return (across, 5 * 10**8 + along)[::flip]

    strip = bk.Board(*(4, 10**9)[::flip])
    assert strip.distance(at(0, 0), at(0, 40_000)) == 20_000
    assert strip.can_reach(at(0, 0), at(1, 2), 10**18 + 1)
    assert strip.distance(at(0, 0), at(0, 4 * 10**8)) == 2 * 10**8


def test_what_the_steps_rule_out_needs_no_search():
    def board(piece):
        return bk.Board(10**18, blocked=["a1"], piece=piece)

    here = FAR, FAR
    assert board(bk.CAMEL).distance(here, (FAR, FAR + 1)) is None
    assert board(bk.Piece.leaper(3, 6)).distance(here, (FAR + 2, FAR + 4)) is None
    assert board(PAWN).distance(here, (FAR + 5, FAR + 4)) is None
    assert not board(PAWN).can_reach(here, (FAR, FAR + 4), 10**18)
    assert not board(bk.KNIGHT).can_reach(here, (10**6, 10**6 + 1), 10**18)
    assert not board(bk.HORSE).can_reach(here, (FAR + 1, FAR + 2), 10**18)


def room(corner, side):
    ring = itertools.product(range(-2, side + 2), repeat=2)
    return [(corner + x, corner + y) for x, y in ring if not (0 <= x < side and 0 <= y < side)]


@pytest.mark.parametrize("side", [1, 150])
@pytest.mark.parametrize("size", [16000, 10**18])
@pytest.mark.parametrize("piece", [bk.KNIGHT, bk.HORSE], ids=repr)
def test_a_search_that_has_run_out_is_final(size, side, piece):
    def ask(size):
        board = bk.Board(size, blocked=room(500, side), piece=piece)
        tracemalloc.start()
        inside = (500, 500)
        outside = (490, 500)
        answers = board.distance(outside, inside), board.path(inside, outside)
        answers += (bk.visit(board, outside, [(480, 480), inside]),)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return answers, peak

    ask(5000)  # which loads the kernels
    answers, peak = ask(size)
    assert answers == (None, None, None) and peak < 10**7


def test_a_winding_route_needs_only_the_region_that_it_winds_in():
    fences = [(x, y) for y in range(1, 400, 2) for x in range(400) if x != 399 * (y // 2 % 2)]
    walls = [*room(FAR, 400), *((FAR + x, FAR + y) for x, y in fences)]
    board = bk.Board(10**18, blocked=walls, piece=bk.WAZIR)
    assert board.distance((FAR, FAR), (FAR, FAR + 398)) == 2 + 198 * 401


def test_a_short_way_outside_the_first_window_beats_a_long_one_inside():
    walls = [(0, y) for y in range(-24, 25) if y != 18]
    walls += [(x, y) for x in range(-15, 0) for y in (17, 19)]
    board = bk.Board(10**9, blocked=[(10**6 + x, 10**6 + y) for x, y in walls], piece=bk.WAZIR)
    assert board.distance((10**6 - 1, 10**6), (10**6 + 1, 10**6)) == 52


def test_ends_that_are_too_far_apart():
    board = bk.Board(10**18, blocked=["c3"], piece=bk.HORSE)
    ends = (FAR, FAR), (FAR + 10**6, FAR)
    with pytest.raises(bk.LimitError, match=r"too far apart: .* 10000\d\dx\d+ squares"):
        board.distance(*ends)
    assert board.explain(*ends, 4).startswith("too far: no route of up to 4 moves")
    assert board.explain(*ends, 10**9 + 1).startswith("wrong parity")


def test_a_window_holds_every_walk_between_its_ends():
    random = Random(4)
    for _ in range(300):
        steps = cases.any_steps(random)
        grid = bk.Board(10**9, piece=bk.Piece(steps))._grid
        start = 1000, 1000
        moves = random.randint(1, 3 if len(steps) > 16 else 8)
        offsets = [{(0, 0)}]  # of the walks of up to 0, 1, 2 ... moves
        for _ in range(moves):
            offsets.append(offsets[-1] | {(x + a, y + b) for x, y in offsets[-1] for a, b in steps})
        files, ranks = random.choice(sorted(offsets[-1]))
        target = 1000 + files, 1000 + ranks
        fewest = min(count for count in range(moves + 1) if (files, ranks) in offsets[count])
        assert grid.least_moves(start, target) <= fewest
        window = bounds.window_between(grid, moves, start, target)
        for before, after in zip(offsets, offsets[::-1], strict=True):
            for x, y in before & {(files - x, ranks - y) for x, y in after}:
                file, rank = window.local((1000 + x, 1000 + y))
                assert 0 <= file < window.width and 0 <= rank < window.height


def test_a_symmetric_piece_has_room_for_ends_30000_apart():
    random = Random(5)
    for _ in range(100):
        pairs = [(random.randint(0, 8), random.randint(1, 8)) for _ in range(random.randint(1, 3))]
        piece = bk.Piece({step for pair in pairs for step in leaps(*pair)})
        grid = bk.Board(10**18, piece=piece)._grid
        ends = (FAR, FAR), (FAR + 30_000, FAR + random.choice([30_000, random.randrange(30_000)]))
        window = bounds.window_between(grid, grid.least_moves(*ends) + 100, *ends)
        assert max(window.width, window.height) < 2**15 - 8


LOPSIDED = bk.Piece([(8, 0), (0, 8), (-1, 0), (0, -1)])


@pytest.mark.parametrize(
    ("piece", "offset", "moves"),
    [
        (bk.WAZIR, (1900, 1900), 3800),
        (bk.KING, (1900, -700), 1900),
        (bk.HORSE, (-1800, 1800), 1200),
        (LOPSIDED, (-1900, -1900), 3800),
        (LOPSIDED, (1900, -1900), 238 + 4 + 1900),
    ],
    ids=repr,
)
def test_ends_almost_a_window_apart(monkeypatch, piece, offset, moves):
    monkeypatch.setattr(limits, "FLOOD_SQUARES", 2048**2)
    board = bk.Board(10**18, piece=piece)
    ends = (FAR, FAR), (FAR + offset[0], FAR + offset[1])
    assert board.distance(*ends) == board.path(*ends).move_count == moves


@pytest.mark.slow
def test_a_wazir_across_the_largest_window():
    assert bk.Board(10**18, piece=bk.WAZIR).distance((FAR, FAR), (FAR + 32_000,) * 2) == 64_000


def peak_memory_of_refusal(ask, message):
    tracemalloc.start()
    with pytest.raises(bk.LimitError, match=message):
        ask()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize(
    ("piece", "offset"),
    [(bk.WAZIR, (33_000, 33_000)), (bk.Piece([(1, 8), (1, -8), (-1, 8), (-1, -8)]), (20_000, 0))],
    ids=repr,
)
def test_ends_that_no_window_holds_are_refused_before_the_search(piece, offset):
    def ask():
        bk.Board(10**18, piece=piece).distance((FAR, FAR), (FAR + offset[0], FAR + offset[1]))

    peak_memory_of_refusal(ask, "too far apart")  # which loads the kernels
    assert peak_memory_of_refusal(ask, "too far apart") < 2 * 10**7


def test_the_budget_of_a_search_counts_steps(monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_STEPS", 2**18)
    steps = [(x, y) for x in range(-8, 8) for y in range(-8, 8) if x or y]
    piece = bk.Piece([*steps, (100, 100)])
    board = bk.Board(10**18, piece=piece)
    assert board.distance((FAR, FAR), (FAR + 107, FAR + 100)) == 2
    with pytest.raises(bk.LimitError, match="with 256 steps is 1,024 squares"):
        board.distance((FAR, FAR), (FAR + 20_000, FAR))
    with pytest.raises(bk.LimitError, match="262,144 steps tried"):
        board.within((FAR, FAR), 30)
    assert len(bk.Board(200, piece=piece).within("a1", 10**9)) == 200**2  # sure to end


def assert_is_route(board, route, start, target):
    """A leg repeats one pair of moves, so its ends show that all its moves are a knight's."""
    assert (tuple(route.start), tuple(route.target)) == (start, target)
    seams = {at + near for at in route._offsets for near in range(-4, 4)}
    for index in (i for i in seams if 0 <= i < route.move_count):
        assert route[index + 1] in board.moves(route[index])


def test_one_wall_does_not_stop_a_far_question():
    board = bk.Board(10**9, blocked=[(5, 5)])
    target = 10**6, 10**6
    assert board.can_reach((0, 0), target, 10**18) and not board.can_reach((0, 0), target, 666_666)
    assert board.distance((0, 0), target) == 666_668
    assert board.explain((0, 0), target, 3).startswith("too far: it takes 666668 moves")
    route = board.path((0, 0), target, 10**18)
    assert route.move_count == 10**18 and (5, 5) not in route
    assert_is_route(board, route, (0, 0), target)


def test_walls_round_far_ends_cost_the_same_detour_at_any_distance():
    random = Random(3)
    offsets = random.sample(list(itertools.product(range(-9, 10), repeat=2)), 200)
    detours = set()
    for apart in 600, 6 * 10**6, 6 * 10**16:
        ends = (50, 50), (50 + apart, 50 + apart // 6)
        walls = {(x + dx, y + dy) for x, y in ends for dx, dy in offsets} - set(ends)
        board = bk.Board(10**18, blocked=walls)
        route = board.path(*ends)
        assert_is_route(board, route, *ends)
        assert not any(wall in route for wall in walls)
        if apart == 600:
            assert route.move_count == bk.Board(800, blocked=walls).flood(ends[0]).distance(ends[1])
        detours.add(route.move_count - bk.knight_distance(apart, apart // 6))
    assert len(detours) == 1


def test_a_far_answer_that_cannot_be_proved_is_refused():
    """The only route of the open board's length runs into the wall."""
    wall = 10**6, 10**6 // 2
    board = bk.Board(10**9, blocked=[wall])
    target = 2 * 10**6, 10**6
    with pytest.raises(bk.LimitError, match="too far apart"):
        board.distance("a1", target)
    assert wall not in board.path("a1", target, 10**6 + 100)


@pytest.mark.parametrize("piece", [bk.WAZIR, bk.Piece([(1, 0), (0, 1), (-1, 0), (0, -1), (99, 0)])])
def test_an_end_that_is_sealed_in_settles_a_far_question(piece):
    thickness = max(x for x, _ in piece.steps)
    walls = [(199 - y + x, y) for y in range(200) for x in range(thickness)]
    board = bk.Board(10**6, blocked=walls + [(x, 200) for x in range(thickness)], piece=piece)
    corner = 10**6 - 1, 10**6 - 1
    assert board.distance("a1", corner) is board.path(corner, "a1") is None


def test_a_sealed_end_that_touches_every_window():
    """This piece keeps to its rank, so each window is cut just above and below it."""
    piece = bk.Piece([(2, 0), (-2, 0)], via={(2, 0): [(1, 0)], (-2, 0): [(-1, 0)]})
    board = bk.Board(10**18, blocked=[(FAR - 1, FAR), (FAR + 3, FAR)], piece=piece)
    assert board.distance((FAR + 20, FAR), (FAR, FAR)) is None


def test_a_start_that_cannot_be_entered_again():
    assert not bk.Board(10**9, blocked="b2", piece=bk.HORSE).can_reach("a1", "a1", 10**18)


def test_a_board_with_few_walls_takes_room_by_its_walls():
    blocked = np.zeros((3000, 3000), bool)
    blocked[2, 1] = True
    for board in bk.Board(32768, blocked="b3"), bk.Board.from_array(blocked):
        assert len(pickle.dumps(board)) < 300
    assert bk.Board.from_array(blocked) == bk.Board(3000).changed(block="b3")


def test_walls_added_one_at_a_time():
    random = Random(6)
    board = bk.Board(10**9)
    squares = list(itertools.product(range(0, 2560, 32), range(40)))
    walls = set()
    for count in range(3000):
        square = random.choice(squares)
        board = board.changed(**{"free" if square in walls else "block": [square]})
        walls ^= {square}
        if count % 97 == 0:
            fresh = bk.Board(10**9, blocked=walls)
            assert board == fresh and board.within(square, 3) == fresh.within(square, 3)
    assert all(board.is_free(square) != (square in walls) for square in squares)


def test_a_changed_board_shares_most_of_its_walls():
    boards = [bk.Board(10**9, blocked=[(0, rank) for rank in range(100_000)]).changed(block="b1")]
    tracemalloc.start()
    for rank in range(100):
        boards.append(boards[-1].changed(block=[(100, rank)]))
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < 10**6  # one copy of the walls takes 2.4 MB


@pytest.mark.parametrize("size", [(10**9, 10**9), (10**18, 5), (5, 10**18), (100, 10**18)])
def test_too_many_squares_are_refused_before_they_are_listed(size):
    bk.Board(2000).within("a1", 3)
    message = "limit of 16,777,216 squares"
    peak = peak_memory_of_refusal(lambda: bk.Board(*size).within("a1", 10**9), message)
    assert peak < 2 * 10**8  # the squares up to the limit would take over 400 MB


def test_a_search_that_outgrows_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "FLOOD_SQUARES", 2**22)
    monkeypatch.setattr(limits, "GRAPH_SQUARES", 2**14)
    wall = [(file, 10**8 + rank) for file in range(4) for rank in range(2)]
    with pytest.raises(bk.LimitError, match=r"no route of up to [\d,]+ moves"):
        bk.Board(4, 10**9, blocked=wall).distance((0, 10**8 - 1), (0, 10**8 + 2))
    with pytest.raises(bk.LimitError, match="passed its limit of 16,384 squares"):
        bk.Board(10**9).within("a1", 10**9)


def test_the_nearest_of_targets_near_and_far():
    board = bk.Board(10**18, blocked=["c3"])
    route = board.nearest((FAR, FAR), [(0, 0), (FAR + 600, FAR + 300), (FAR - 900, FAR)])
    assert (route.move_count, points(route[-1:])) == (300, [(FAR + 600, FAR + 300)])
    assert board.nearest("a1", []) is board.nearest("a1", ["c3"]) is None


@pytest.mark.parametrize("sealed_count", [1, 70])
def test_the_nearest_of_sealed_targets_and_far_ones(monkeypatch, sealed_count):
    monkeypatch.setattr(limits, "FLOOD_SQUARES", 2**24)
    sealed = [(FAR + 100 + 10 * index, FAR) for index in range(sealed_count)]
    open_board = bk.Board(10**18)
    board = open_board.changed(block=[wall for to in sealed for wall in open_board.moves(to)])
    far = [(FAR - 10**6, FAR + 1000), (FAR - 10**6 - 4, FAR), (0, 0)]
    route = board.nearest((FAR, FAR), [*far[::-1], *sealed])
    assert (route.move_count, tuple(route.target)) == (500_000, far[0])
    with pytest.raises(bk.LimitError, match="too far apart"):
        board._with_piece(bk.HORSE).nearest((FAR, FAR), [*sealed, *far])
