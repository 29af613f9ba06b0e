import itertools
import json
import math

import numpy as np
import pytest

import bitknight as bk
from bitknight._counts import shortest, sums
from bitknight._values import limits
from fuzzing.oracle import Oracle
from fuzzing.solvers import walks_up_to, walks_up_to_modulo

CHESSBOARD = bk.Board(8)


@pytest.mark.parametrize(
    ("start", "target", "k", "mod", "count"),
    [
        ("a1", "b2", 6, None, 374),
        ("d4", None, 30, None, 348841982710817748249838),
        ("a1", "h8", 10**18, 10**9 + 7, 242963495),
        ("a1", "h8", 10**9, 2**61 - 1, 2255351887854768884),
        ("a1", "h8", 10**9 + 1, None, 0),
        ("a1", "a1", 0, 1, 0),
    ],
)
def test_known_counts(start, target, k, mod, count):
    found = bk.count_walks(CHESSBOARD, start, target, k, mod=mod)
    assert (found, type(found)) == (count, int)


def test_the_phone_keypad():
    pad = bk.Board(3, 4, blocked="a1 c1")
    keys = list(filter(pad.is_free, range(12)))
    totals = [sum(bk.count_walks(pad, key, None, k) for key in keys) for k in range(4)]
    assert totals == [10, 20, 46, 104]


def test_pascals_triangle():
    pawn = bk.Piece([(0, -1), (1, -1)])
    assert bk.walk_counts(bk.Board(4, piece=pawn), "a4", 3)[0].tolist() == [1, 3, 3, 1]
    board = bk.Board(200, piece=pawn)
    table = bk.shortest_path_counts(board, "a200")[::-1].tolist()
    assert table == [[math.comb(row, column) for column in range(200)] for row in range(200)]
    assert bk.count_walks(board, "a200", None, 10**18) == 0


@pytest.mark.parametrize("mod", [None, 2**32, 2**63, 2**63 + 1, 3**200])
def test_stepping_in_calls_of_any_length(mod, monkeypatch):
    monkeypatch.setattr(sums, "_WORK", 500)
    oracle = Oracle(20, 19, [(3, 3), (9, 9)])
    counts = {at: n % mod if mod else n for at, n in oracle.walk_counts((9, 9), 200).items()}
    found = bk.walk_counts(bk.Board(20, 19, blocked="d4 j10"), "j10", 200, mod=mod)
    assert found.tolist() == oracle.table(counts, 0)
    assert found.dtype == (np.int64 if mod and mod <= 2**63 else object)


def test_only_the_part_in_reach_is_stepped():
    centre = 10**17, 10**17
    assert bk.count_walks(bk.Board(10**18), centre, None, 40) == 8**40
    assert bk.count_walks(bk.Board(10**18, blocked=["b3"]), "a1", None, 1) == 1
    assert bk.count_walks(bk.Board(10**18), "a1", centre, 40) == 0
    assert bk.count_shortest_paths(bk.Board(10**18), centre, (10**17 + 3, 10**17 + 3)) == 2


def test_counts_that_stay_small_take_any_k():
    drifter = bk.Piece([(2, -1), (-3, 2)])
    assert bk.count_walks(bk.Board(8, piece=drifter), "a4", None, 10**18) == 0
    assert bk.count_walks(bk.Board(2, 3), "a1", "b3", 10**18 + 1) == 1
    assert bk.count_walks(bk.Board(8, blocked="b3 c2"), "a1", None, 10**18) == 0


@pytest.mark.parametrize(
    ("size", "k", "mod", "way_out"), [(8, 10**9, None, "mod="), (300, 10**18, 7, "smaller")]
)
def test_a_count_that_could_not_finish_is_refused(size, k, mod, way_out):
    with pytest.raises(bk.LimitError, match=way_out):
        bk.count_walks(bk.Board(size), "a1", None, k, mod=mod)


@pytest.mark.parametrize("mod", [1, 10**9 + 7, 2**32 + 1, 2**63, 10**30])
@pytest.mark.parametrize("piece", [bk.KNIGHT, bk.KING, bk.HORSE], ids=repr)
def test_at_most_a_billion_moves(piece, mod):
    board = bk.Board(4, 3, blocked="b2", piece=piece)
    oracle = Oracle(4, 3, [(1, 1)], piece.steps, piece.via)
    for k in 0, 1, 70, 10**9:
        found = bk.walk_counts(board, "a1", k, mod=mod, at_most=True)
        assert found.tolist() == oracle.table(walks_up_to_modulo(oracle, (0, 0), k, mod), 0)


def test_at_most_counts_the_other_parity_and_a_blocked_start_once():
    assert bk.count_walks(CHESSBOARD, "a1", "h8", 7, at_most=True) == 108
    assert bk.count_walks(CHESSBOARD, "a1", "h8", 5, at_most=True) == 0
    assert bk.count_walks(bk.Board(8, blocked="a1"), "a1", "a1", 50, at_most=True) == 1


def test_at_most_with_the_most_steps():
    steps = [(x, y) for x in range(-8, 9) for y in range(-8, 9) if x and y]
    oracle = Oracle(17, 17, steps=steps)
    found = bk.walk_counts(bk.Board(17, piece=bk.Piece(steps)), (8, 8), 18, at_most=True)
    assert found.tolist() == oracle.table(walks_up_to(oracle, (8, 8), 18), 0)


@pytest.mark.parametrize("steps", [[(1, 0), (0, 1), (1, 1)], [(2, -1), (-3, 2), (-1, 1)], [(0, 2)]])
def test_at_most_for_a_piece_that_never_returns(steps):
    board = bk.Board(9, blocked="f5", piece=bk.Piece(steps))
    oracle = Oracle(9, 9, [(5, 4)], steps)
    for k in *range(30), 10**18:
        right = oracle.table(walks_up_to(oracle, (3, 1), min(k, 81)), 0)
        assert bk.walk_counts(board, "d2", k, at_most=True).tolist() == right


def test_at_most_takes_any_k_where_exactly_k_does():
    k = 10**30
    rook = bk.Piece([(1, 0), (0, 1)])
    for side in 200, 10**18:
        count = bk.count_walks(bk.Board(side, piece=rook), "a1", (199, 199), k, at_most=True)
        assert count == math.comb(398, 199)
    giant = bk.Board(10**18, piece=bk.Piece([(4 * 10**17, 1), (1, 4 * 10**17)]))
    assert bk.count_walks(giant, "a1", None, 3, at_most=True) == 1 + 2 + 4 + 6
    ring = bk.Board(250, 1, piece=bk.Piece([(1, 0), (-249, 0)]))
    assert bk.count_walks(ring, "a1", "a1", k, at_most=True) == k // 250 + 1
    assert bk.count_walks(bk.Board(8, blocked="b3 c2"), "a1", None, k, at_most=True) == 1


def test_the_count_command_takes_at_most(cli):
    assert cli("count", "a1", "--k", 2, "--at-most").out == "15\n"
    result = cli("count", "a1", "--size", 3, "--table", "--k", 2, "--at-most", "--json")
    fields = json.loads(result.out)
    assert fields["at_most"] and fields["counts"] == [[3, 0, 1], [0, 0, 1], [1, 1, 0]]
    assert "--at-most needs --k" in cli("count", "a1", "h8", "--at-most").err


def test_flags_are_true_or_false():
    with pytest.raises(TypeError, match="at_most"):
        bk.count_walks(CHESSBOARD, "a1", None, 2, at_most=5)
    with pytest.raises(TypeError, match="at_most"):
        bk.walk_counts(CHESSBOARD, "a1", 2, at_most=5)
    with pytest.raises(TypeError, match="closed"):
        bk.visit(CHESSBOARD, "a1", "b3", closed="a1")


def test_shortest_paths_are_counted_and_listed_lazily():
    assert bk.count_shortest_paths(CHESSBOARD, "a1", "h8") == 108
    for board in bk.Board(400), bk.Board(400, blocked=["c1"]):
        ends = (0, 200), (398, 200)
        assert bk.count_shortest_paths(board, *ends) > 10**40
        first, second = itertools.islice(bk.shortest_paths(board, *ends), 2)
        assert first.move_count == second.move_count == 200 and list(first) < list(second)
    with pytest.raises(ValueError, match="off the"):
        bk.shortest_paths(CHESSBOARD, "a1", "z9")


@pytest.mark.parametrize("piece", [bk.KNIGHT, bk.KING, bk.WAZIR, bk.HORSE], ids=repr)
@pytest.mark.parametrize("density", [0, 0.05])
def test_a_table_of_counts_is_refused_early_only_if_it_cannot_fit(piece, density, monkeypatch):
    blocked = np.random.default_rng(0).random((150, 200)) < density
    blocked[:4, :4] = False
    board = bk.Board.from_array(blocked, piece=piece)
    counts = bk.shortest_path_counts(board, "a1")
    limb_bytes = 8 * (np.count_nonzero(counts) + 1)
    limbs = -(-counts.max().bit_length() // 56)

    monkeypatch.setattr(limits, "COUNT_BYTES", limbs * limb_bytes)
    shortest._require_room_for_table(board, (0, 0), None)

    monkeypatch.setattr(limits, "COUNT_BYTES", limb_bytes)
    shortest._require_room_for_table(board, (0, 0), 2**63)
    with pytest.raises(bk.LimitError, match="pass mod="):
        shortest._require_room_for_table(board, (0, 0), None)
