import copy
import itertools
import pickle
import tracemalloc
from random import Random

import chess
import numpy as np
import pytest
from samples import names

import bitknight as bk
from bitknight._engines.searches.tiles import bfs, corridors, distance_map
from bitknight._values.limits import INFINITY
from fuzzing import cases, checks
from fuzzing.oracle import KNIGHT, Oracle, leaps
from stress import mismatch


@pytest.mark.parametrize(
    ("size", "start", "target", "moves"),
    [
        ((8, 8), "a1", "b2", 4),
        ((8, 8), "a1", "h8", 6),
        ((4, 4), "a1", "d1", 5),
        ((3, 8), "b1", "b3", 4),
        ((3, 3), "a1", "b2", None),
        ((2, 8), "a1", "a3", None),
        ((2, 8), "a1", "a5", 2),
        ((1, 1), "a1", "a1", 0),
    ],
)
def test_known_distances(size, start, target, moves):
    board = bk.Board(*size)
    assert board.distance(start, target) == board.flood(start).distance(target) == moves


def test_known_values():
    board = bk.Board(8, blocked="h3 h5 g2 g3 g6 f3 e5 e6 d4 d5 c1 c3 c5 b2")
    assert board.distance("g1", "b7") == 7
    assert (len(route := bk.Board(8).path("a1", "h8")), route.move_count) == (7, 6)
    assert bk.Board(10).flood("a1").frontier(2).sum() == 10
    assert names(bk.Board(8).moves("h1")) == "f2 g3"


def test_the_infinite_board():
    offsets = [(1, 1), (-1, -1), (0, 2), (1, 0), (2, 2), (0, 0), (2 * 10**30, -(10**30))]
    assert [bk.knight_distance(*offset) for offset in offsets] == [2, 2, 2, 3, 4, 0, 10**30]
    near = np.arange(-40, 41)
    expected = [[checks.PLANE[80 + dx, 80 + dy] for dx in near] for dy in near]
    assert bk.knight_distance(near, near[:, None]).tolist() == expected
    extremes = [-(2**63), 2**63 - 1, 2**53 + 1, 0]
    found = bk.knight_distance(np.array(extremes), np.array(extremes)[:, None]).tolist()
    assert found == [[bk.knight_distance(dx, dy) for dx in extremes] for dy in extremes]
    assert bk.knight_distance(np.array([-128], np.int8), 0).tolist() == [64]
    with pytest.raises(TypeError, match="integers"):
        bk.knight_distance(np.array([1.0]), 1)
    with pytest.raises(bk.LimitError, match="int64"):
        bk.knight_distance(np.array([2**63], np.uint64), 1)


def assert_closed_forms_match_the_flood(width, height):
    board = bk.Board(width, height)
    squares = list(itertools.product(range(width), range(height)))
    for start in squares:
        reach = board.flood(start)
        for target in squares:
            moves = reach.distance(target)
            assert board.distance(start, target) == moves, (width, height, start, target)
            k = max(0, (moves or 0) + (sum(start) + 2 * target[0]) % 5 - 2)
            assert board.can_reach(start, target, k) == reach.can_reach(target, k)


@pytest.mark.parametrize("size", [(4, 5), (5, 5), (5, 6), (9, 7), (5, 20)])
def test_closed_forms(size):
    assert_closed_forms_match_the_flood(*size)


@pytest.mark.slow
def test_closed_forms_on_every_small_board_and_on_strips():
    for size in [*itertools.product(range(1, 13), repeat=2), (5, 70), (71, 5)]:
        assert_closed_forms_match_the_flood(*size)


@pytest.mark.parametrize("size", [(5, 10**18), (10**18, 6), (10**18, 10**18), (5, 300), (200, 201)])
def test_routes_on_open_boards_of_any_size(size):
    board = bk.Board(*size)
    random = Random(1)
    for _ in range(12):
        start, target = (
            [random.choice([0, 1, n - 1, random.randrange(n)]) for n in size] for _ in "st"
        )
        route = board.path(start, target)
        assert (list(route.start), list(route.target)) == (start, target)
        assert route.move_count == board.distance(start, target)
        seams = {at + near for at in route._offsets for near in range(-4, 4)}
        for index in (i for i in seams if 0 <= i < route.move_count):
            assert route[index + 1] in board.moves(route[index])


@pytest.mark.parametrize("steps", [KNIGHT, leaps(0, 1) + leaps(1, 1), leaps(1, 4), leaps(2, 3)])
@pytest.mark.parametrize("work", [20, 1 << 15])
@pytest.mark.parametrize("narrow_layers", [0, INFINITY], ids=["by queue", "by tiles"])
def test_corridors_and_wide_layers_in_calls_of_any_length(steps, work, narrow_layers, monkeypatch):
    for module in bfs, distance_map, corridors:
        monkeypatch.setattr(module, "_WORK", work)
    monkeypatch.setattr(corridors, "_NARROW_LAYERS", narrow_layers)
    random = Random(work)
    squares = set(itertools.product(range(70), range(61)))
    path = cases.corridor(random, 70, 61, steps)
    assert len(path) > 255  # so that tiles are entered again after their deltas have overflowed
    room = {(file, rank) for file, rank in squares if abs(file - path[-1][0]) < 12 and rank % 20}
    for free in {*path}, {*path, *room}, {s for s in squares if random.random() < 0.7}:
        for start in path[0], path[len(path) // 2]:
            ends = (start,), (path[-1], path[1])
            case = cases.Case(70, 61, steps, frozenset(squares - free), *ends, 61, 0)
            assert mismatch(checks.boards, case) is None


def test_a_piece_with_more_steps_than_a_word_has_bits():
    steps = [step for step in itertools.product(range(-4, 5), repeat=2) if any(step)]
    board = bk.Board(9, piece=bk.Piece(steps))
    assert len(board.moves("e5")) == 80 and len(board.within("e5", 1)) == 81
    assert board.distance("a1", "i9") == board.flood("a1").distance("i9") == 2


@pytest.mark.parametrize("size", [8, 20, 100, 3000])
@pytest.mark.parametrize("blocked", ["", "a8"])
def test_routes_keep_near_the_straight_line(size, blocked):
    king = bk.Board(size, blocked=blocked, piece=bk.KING)
    assert {square.rank for square in king.path("a1", (size - 1, 0))} == {0}
    knight = bk.Board(size, blocked=blocked)
    routes = knight.path("a1", "h8"), knight.nearest("a1", "h8"), knight.flood("a1").path("h8")
    assert set(map(names, routes)) == {"a1 b3 c1 d3 e5 g6 h8"}


def test_a_layer_that_outgrows_its_lists():
    steps = leaps(9, 20) + leaps(3, 35)
    expected = Oracle(300, 300, steps=steps)
    found = bk.Board(300, piece=bk.Piece(steps)).flood((150, 150)).distances
    assert found.tolist() == expected.table(expected.distances([(150, 150)]), -1)


def test_long_leaps_take_no_more_memory_than_short_ones():
    piece = bk.Piece.leaper(500, 1001) | bk.Piece.leaper(37, 211) | bk.KNIGHT
    bk.Board(99, piece=piece).flood(0)  # loads the kernel
    tracemalloc.start()
    bk.Board(2000, piece=piece).flood(0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * 2000**2


@pytest.mark.parametrize("size", [(2, 10**6 + 1), (10**6 + 1, 2)])
def test_thin_boards(size):
    board = bk.Board(*size)
    far = tuple(side - 1 if side > 2 else 0 for side in size)
    assert board.distance("a1", far) == board.flood("a1").distances[far[::-1]] == 500_000


@pytest.mark.parametrize("piece", [bk.KNIGHT, bk.KING])
def test_a_near_question_costs_only_its_surroundings(piece):
    def ask(size):
        board = bk.Board(size, blocked=["a1"], piece=piece)
        tracemalloc.start()
        answers = board.distance("z9", "aa11"), board.path("z9", "z9", 3 + (piece == bk.KNIGHT))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return answers, peak

    expected, _ = ask(99)  # which also loads the kernels
    found, peak = ask(16000)
    assert found[0] == expected[0] and found[1].move_count == expected[1].move_count
    assert peak < 10**6


def test_a_search_for_k_moves_gives_up_after_them(monkeypatch):
    floods = []
    search = corridors.flood
    monkeypatch.setattr(
        corridors, "flood", lambda *a, **k: floods.append(search(*a, **k)) or floods[-1]
    )
    # The way up the left side is 150,000 moves long, so the ends are not plainly out of range.
    board = bk.Board(3, 150_000, blocked=[(1, rank) for rank in range(149_999)], piece=bk.WAZIR)
    assert not board.can_reach("a1", "c1", 20_000)
    assert 20_000 <= floods[0].table().max() < 100_000


@pytest.mark.parametrize(
    ("blocked", "piece", "target", "k", "reason"),
    [
        ("h8", bk.KNIGHT, "h8", None, "blocked"),
        ("a1", bk.KNIGHT, "a1", 2, "blocked"),
        ("b3 c2", bk.KNIGHT, "h8", 6, "cannot move"),
        ("b3 c2", bk.KNIGHT, "a1", 2, "cannot move"),
        ("a1 a5 c5 d4 d2 c1", bk.KNIGHT, "b3", 3, "cannot move"),
        ("f7 g6", bk.KNIGHT, "h8", None, "cut off"),
        ("", bk.KNIGHT, "h8", 4, "too far"),
        ("", bk.KNIGHT, "h8", 7, "wrong parity"),
        ("", bk.KING, "a1", 1, "wrong parity"),
        ("", bk.KING, "a1", 3, "reachable"),
    ],
)
def test_explain(blocked, piece, target, k, reason):
    board = bk.Board(8, blocked=blocked, piece=piece)
    assert board.explain("a1", target, k) == board.flood("a1").explain(target, k)
    assert board.explain("a1", target, k).startswith(f"{reason}: ")


def test_a_one_way_piece():
    board = bk.Board(8, piece=bk.Piece([(0, 1)]))
    assert names(board.path("e2", "e4")) == names(board.path("e2", "e4", 2)) == "e2 e3 e4"
    assert board.distance("e4", "e2") is None and not board.can_reach("e2", "e4", 4)


def test_in_takes_any_spelling_of_a_move():
    moves = bk.Board(8).moves("a1")
    assert isinstance(moves, list) and moves == [bk.Square(2, 1), bk.Square(1, 2)]
    for kept in moves, pickle.loads(pickle.dumps(moves)), copy.copy(moves):
        assert all(move in kept for move in ("b3", "B3", chess.B3, (1, 2), bk.Square(1, 2)))
        assert not any(other in kept for other in ("b2", chess.C3, "z9", None, 1.5, "", [1]))
    assert len(pickle.dumps(bk.Board(8000, blocked="c3").moves("a1"))) < 300
    assert bk.Square(1, 2) in type(moves)(moves) == copy.copy(type(moves)(moves))
    assert 12 in bk.Board(10).moves("a1") and 10 not in bk.Board(10).moves("a1")


def test_in_takes_any_spelling_in_every_list_of_squares():
    position = bk.Position.from_fen("8/8/8/8/8/8/8/N7")
    for squares in (
        position.solve("a1", "b3").hints,
        bk.parse_diagram(".T\n..\nN.").targets,
        bk.bitboard.squares(chess.BB_B3),
        bk.Board(9).within("a1", 1),
    ):
        assert "b3" in squares and (1, 2) in squares and "b2" not in squares


def test_an_array_of_no_dimensions_is_an_integer():
    k = bk.batch.distance(-1, 1, 2**63)
    board = bk.Board(np.array(8), blocked=[np.array(9)])
    assert board.can_reach(np.array(0), (np.array(7), 7), k) and board.path(0, 63, k)[k].file == 7
    assert bk.bitboard.can_reach(-1, 1, 2**63, k) and bk.count_walks(bk.Board(8), 0, 63, k) == 108
    for wrong in np.array(6.0), np.array(True), np.array([6]), np.ma.masked_array(6, True):
        with pytest.raises(TypeError, match="k must be an integer"):
            board.can_reach(0, 63, wrong)


def test_boards_are_values():
    array = np.zeros((8, 8), bool)
    array.ravel()[chess.E4] = True
    same = [
        bk.Board(8, blocked=["e4"]),
        bk.Board(8, blocked=bk.Square(4, 3)),
        bk.Board(8, blocked=chess.SquareSet([chess.E4])),
        bk.Board(8, 8, blocked=[(4, 3), chess.E4, "E4"]),
        bk.Board.from_array(array),
        bk.Board.from_mask(~chess.BB_E4),
    ]
    array[:] = True
    same[0].to_array()[:] = True
    assert len(set(same)) == 1 and same[0].to_mask() == chess.BB_ALL ^ chess.BB_E4
    assert bk.Board(8) == bk.Board.from_mask(-1) == bk.Board.from_array(~array)
    assert bk.Board(8) != bk.Board(8, piece=bk.KING)
    assert not bk.Board(10, blocked=chess.SquareSet([chess.E4])).is_free("e4")
    reach = same[0].flood("a1")
    assert reach.distances is not reach.distances  # or setting its shape would change the reach
    with pytest.raises(ValueError, match="read-only"):
        same[0].flood("a1").distances[0, 0] = 1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: bk.Board(0), ValueError, "at least 1"),
        (lambda: bk.Board(["N.", ".."]), TypeError, "parse_diagram"),
        (lambda: bk.Board(8).moves((8, 8)), ValueError, r"from \(0, 0\) to \(7, 7\)"),
        (lambda: bk.Board(8).moves(np.array([7, 7])), TypeError, r"tuple\(array\)"),
        (lambda: bk.Board(8).flood(["a1", "h8"]), TypeError, r"flood\(starts="),
        (lambda: bk.cheapest_costs(bk.Board(2), 0, [[1, 1], [1.5, 1]]), TypeError, "for a2"),
        (lambda: bk.Board(8.0), TypeError, "integer"),
        (lambda: bk.Board(10**18 + 1), bk.LimitError, "at most"),
        (lambda: bk.Board(8, piece="king"), TypeError, "Piece"),
        (lambda: bk.Board(8, blocked=(3, 4)), TypeError, "ambiguous"),
        (lambda: bk.Board(8, blocked=np.ones((8, 8), int)), TypeError, "array == 1"),
        (lambda: bk.Board(8, blocked=5), TypeError, "collection"),
        (lambda: bk.Board(8, blocked=["i1"]), ValueError, "off the 8x8"),
        (lambda: bk.Board.from_array(np.ones((2, 2), int)), TypeError, "bool"),
        (lambda: bk.Board.from_array(np.ones(2, bool)), ValueError, "2-D"),
        (lambda: bk.Board.from_array(np.ma.masked_equal(np.eye(2) > 0, 1)), ValueError, "masked"),
        (lambda: bk.Reach(bk.Board(9), (-20, -20)), TypeError, "Board.flood"),
        (lambda: bk.Route(bk.Board(9), []), TypeError, "Board.path"),
        (lambda: bk.Board(9).to_mask(), ValueError, "8x8"),
        (lambda: bk.Board(8).distance(-1, 0), ValueError, "off the 8x8"),
        (lambda: bk.Board(8).moves(chess.SquareSet(1)), TypeError, "one square"),
        (lambda: bk.Board(8).can_reach(0, 1, -1), ValueError, "at least 0"),
        (lambda: bk.Board(32769, 32768).flood(0), bk.LimitError, "whole 8x8 tiles"),
        (lambda: bk.Board(1, 2**27 + 1).flood(0), bk.LimitError, "whole 8x8 tiles"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
