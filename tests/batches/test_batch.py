import itertools
import threading
import tracemalloc
from random import Random

import chess
import numpy as np
import pytest
from samples import SETTLES_LAST, free_mask

from bitknight import Square, batch, bitboard
from bitknight._batches import broadcasting
from bitknight.bitboard import FULL
from fuzzing import cases, checks
from fuzzing.oracle import Oracle


@pytest.fixture(scope="module")
def sample():
    """Columns of hard cases, and the oracle's answers."""
    drawn = [cases.draw(Random(seed), 8, 8) for seed in range(330)]
    drawn = [case for case in drawn if case.k < 2**64][:240]
    rows = [(*map(checks.mask, (c.blocked, c.starts, c.targets)), c.k) for c in drawn]
    blocked, *rest = np.array(rows, np.uint64).T.copy()
    answers = list(map(checks.word_answers, drawn))
    return (~blocked, *rest), {name: [row[name] for row in answers] for name in answers[0]}


def read_only(column):
    return np.frombuffer(column.tobytes(), column.dtype)


def unaligned(column):
    return np.frombuffer(b"\0" + column.tobytes(), column.dtype, offset=1)


LAYOUTS = {
    "plain": lambda column: column,
    "read-only": read_only,
    "unaligned": unaligned,
    "strided": lambda column: np.repeat(column, 3)[::3],
    "reversed": lambda column: column[::-1].copy()[::-1],
    "big-endian": lambda column: column.astype(">u8"),
    "fortran": lambda column: np.asfortranarray(column.reshape(2, 3, 40)),
    "list": lambda column: column.reshape(6, 40).tolist(),
}


@pytest.mark.parametrize("workers", [1, 2, -1])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_in_any_number_of_blocks(sample, layout, workers, monkeypatch):
    monkeypatch.setattr(broadcasting, "_ROWS_PER_CALL", 48)
    monkeypatch.setattr(broadcasting, "_COPIED_ROWS_PER_CALL", 24)
    monkeypatch.setattr(broadcasting, "_SHARED_ROWS_PER_CALL", 12)
    monkeypatch.setattr(broadcasting, "_cores", lambda: 3)
    (free, starts, targets, k), expected = map(LAYOUTS[layout], sample[0]), sample[1]
    for name, arguments, dtype in (
        ("attacks", [starts], np.uint64),
        ("frontier", [free, starts, k], np.uint64),
        ("within", [free, starts, k], np.uint64),
        ("can_reach", [free, starts, targets, k], np.bool_),
        ("distance", [free, starts, targets], np.int8),
        ("distance_maps", [free, starts], np.int8),
    ):
        found = getattr(batch, name)(*arguments, workers=workers)
        assert found.dtype == dtype
        assert found.reshape(240, *found.shape[np.ndim(free) :]).tolist() == expected[name]


@pytest.mark.parametrize("plain_share", [0, 0.6, 1])
@pytest.mark.parametrize("shared", [None, 0, 1, 2, 3])
def test_two_passes_give_what_one_gives(sample, plain_share, shared):
    """Few rows take one pass. Many take two, unless the first finds that they are mostly hard."""
    random = np.random.default_rng(0)
    hard = np.array(sample[0])[:, random.integers(240, size=5003)]
    plain = [hard[0], *batch.masks(random.integers(64, size=(2, 5003))), hard[3]]
    given = list(np.where(random.random(5003) < plain_share, plain, hard))
    if shared is not None:
        given[shared] = given[shared][:1]
    for ask in batch.can_reach, batch.distance, batch.paths, batch.count_shortest_paths:
        arguments = given if ask is batch.can_reach else given[:3]
        halves = [np.array_split(c, 2) if len(c) > 1 else [c, c] for c in arguments]
        assert np.array_equal(ask(*arguments), np.concatenate(list(map(ask, *halves))))


@pytest.mark.parametrize("row", [0, 4000, 5002])
def test_a_negative_k_among_many_rows(row):
    k = np.full(5003, 3)
    k[row] = -2
    with pytest.raises(ValueError, match="at least 0"):
        batch.can_reach(FULL, 1, 2, k)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("rows_per_call", [7, 100, 2**19])
@pytest.mark.parametrize(
    "shapes",
    [
        [(), (), (1003,), (1003,)],
        [(37, 1), (37, 1), (37, 21), (37, 21)],
        [(37, 1), (), (21,), (37, 1)],
        [(), (37, 1), (), (4,)],
        [(18, 1), (18, 1), (), (18, 150)],
        [(18, 1), (18, 1), (18, 150), ()],
        [(3, 1, 1), (5, 1), (3, 5, 9), (9,)],
        [(5, 1, 1), (5, 1, 1), (3, 1), (6,)],
        [(9,), (9,), (40, 1), (40, 9)],
    ],
    ids=str,
)
def test_queries_that_share_a_board(sample, shapes, rows_per_call, workers, monkeypatch):
    for name in "_ROWS_PER_CALL", "_COPIED_ROWS_PER_CALL", "_SHARED_ROWS_PER_CALL":
        monkeypatch.setattr(broadcasting, name, rows_per_call)
    random = np.random.default_rng(len(shapes[3]))
    given = [random.choice(column, shape) for column, shape in zip(sample[0], shapes, strict=True)]
    free, starts, targets, k = given
    frontier = np.vectorize(lambda *row: bitboard.frontier(*row), [np.uint64])(free, starts, k)
    assert np.array_equal(batch.frontier(free, starts, k, workers=workers), frontier)
    assert np.array_equal(batch.can_reach(*given, workers=workers), frontier & targets != 0)


@pytest.mark.parametrize("query", [0, 63, 64, 69])
def test_a_negative_k_among_the_queries_of_a_board(query):
    k = np.full((300, 70), 300)
    k[299, query] = -2
    with pytest.raises(ValueError, match="k must be at least 0, got -2"):
        batch.can_reach(np.full((300, 1), FULL), 1, 2, k)


def test_broadcasting():
    squares = batch.masks(np.arange(64))
    table = batch.distance(FULL, squares[:, None], squares)
    assert table.tolist() == [
        [chess.square_knight_distance(a, b) for b in range(64)] for a in range(64)
    ]
    assert batch.distance(FULL, 1, 2**63).shape == ()
    assert batch.distance_maps(free_mask(SETTLES_LAST), 2)[7, 1] == 33


def test_routes_and_counts_broadcast():
    starts = batch.masks([[0], [63]])
    targets = batch.masks([0, 17, 63])
    assert batch.count_shortest_paths(-1, starts, targets).tolist() == [[1, 1, 108], [108, 54, 1]]
    routes = batch.paths(-1, starts, targets)
    assert routes.shape == (2, 3, 34) and routes[0, 1, :3].tolist() == [0, 17, -1]
    assert batch.paths(0, 1, 2).tolist() == [-1] * 34 and batch.paths([], 1, 2).shape == (0, 34)


@pytest.mark.parametrize(
    ("blocked", "starts", "targets"),
    [
        ("", "a1 b1 c1 d1 e1 f1 g1 h1", "a8 b8 c8 d8 e8 f8 g8 h8"),
        ("a1 g1 f2 e4 a5 g5 a6 f7 b8 d8 h8", "a1 c1 e1 g1 f2 h2 g5", "c8"),
    ],
    ids=["in all", "on one square"],
)
def test_counts_that_pass_a_byte(blocked, starts, targets):
    blocked, starts, targets = (
        [tuple(Square.from_name(name)) for name in names.split()]
        for names in (blocked, starts, targets)
    )
    oracle = Oracle(8, 8, blocked)
    moves = min(map(oracle.distances(starts).get, targets))
    count = sum(oracle.walk_counts(start, moves)[target] for start in starts for target in targets)
    masks = ~checks.mask(blocked), checks.mask(starts), checks.mask(targets)
    assert batch.count_shortest_paths(*masks) == count > 255


def longest_route_with_no_shortcut(route, unused, wanted):
    """Try every route on which only neighbours are a move apart, unless it is too short."""
    onward = chess.BB_KNIGHT_ATTACKS[route[-1]] & unused
    unused ^= onward
    dark = (unused & chess.BB_DARK_SQUARES).bit_count()
    if len(route) + 2 + 2 * min(dark, unused.bit_count() - dark) < wanted:  # the colours alternate
        return route
    longer = (
        longest_route_with_no_shortcut([*route, to], unused, wanted)
        for to in chess.scan_forward(onward)
    )
    return max(longer, key=len, default=route)


@pytest.mark.slow
def test_the_longest_shortest_route_just_fills_a_row_of_paths():
    width = batch.paths(FULL, 1, 1).size
    an_eighth_of_the_board = [8 * rank + file for rank in range(4) for file in range(rank + 1)]
    routes = (
        longest_route_with_no_shortcut([start], chess.BB_ALL ^ 1 << start, width)
        for start in an_eighth_of_the_board
    )
    route = max(routes, key=len)
    ends = 1 << route[0], 1 << route[-1]
    assert batch.paths(chess.SquareSet(route), *ends).tolist() == route


def test_a_route_of_34_squares():
    route = batch.paths(free_mask(SETTLES_LAST), chess.BB_B1, chess.BB_B8).tolist()
    assert (route[0], route[-1]) == (chess.B1, chess.B8)
    assert all(chess.square_knight_distance(*move) == 1 for move in itertools.pairwise(route))


def test_empty_input():
    assert batch.can_reach([], 1, 1, []).shape == (0,)
    assert batch.distance_maps(np.empty((3, 0), np.uint64), 1).shape == (3, 0, 8, 8)
    assert batch.masks([]).dtype == np.uint64


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i4", "i8", "u8"])
def test_k_of_any_integer_type(dtype):
    assert batch.can_reach(FULL, 1, 1, np.array([0, 1, 126], dtype)).tolist() == [True, False, True]


def test_lists_keep_every_bit():
    assert batch.within(0, [1, 2**63 + 1, chess.SquareSet(4)], 2**70).tolist() == [1, 2**63 + 1, 4]


def test_out(sample):
    (free, starts, _, k), expected = sample
    wide = np.zeros((240, 8, 16), np.int8)
    out = wide[:, :, ::2]
    assert batch.distance_maps(free, starts, out=out) is out
    assert out.tolist() == expected["distance_maps"] and not wide[:, :, 1::2].any()

    guarded = np.full(32, 7, np.uint64)
    batch.frontier(free[:19], starts[:19], k[:19], out=guarded[:19])
    assert guarded.tolist() == expected["frontier"][:19] + [7] * 13


def test_out_may_overlap_an_input(sample):
    (_, starts, _, _), expected = sample
    shared = np.append(starts, np.uint64(0))
    assert batch.attacks(shared[:-1], out=shared[1:]).tolist() == expected["attacks"]
    same = starts.copy()
    assert batch.attacks(same, out=same).tolist() == expected["attacks"]


def test_out_may_be_the_k_of_one_board():
    k = np.arange(5000, dtype=np.uint64) % np.uint64(40)
    expected = [bitboard.frontier(FULL, 1, moves) for moves in k]
    assert batch.frontier(FULL, 1, k, out=k).tolist() == expected


def test_a_bad_k_leaves_an_input_that_is_also_out_whole():
    starts = np.array([1, 2, 4], np.uint64)
    with pytest.raises(ValueError, match="at least 0"):
        batch.frontier(FULL, starts, np.array([1, -1, 3]), out=starts)
    assert starts.tolist() == [1, 2, 4]


def test_an_error_on_another_thread_is_raised_here():
    caller, failed = threading.get_ident(), threading.Event()

    def solve(_):
        if threading.get_ident() != caller:
            failed.set()
            raise OSError("elsewhere")
        failed.wait(60)

    before = threading.active_count()
    with pytest.raises(OSError, match="elsewhere"):
        broadcasting._share(solve, range(9), 2)
    assert threading.active_count() == before


def test_scalars_and_broadcasts_are_never_expanded():
    out = np.empty((2000, 2000), np.bool_)
    starts = batch.masks(np.arange(2000) % 64)
    batch.can_reach(FULL, starts[:99, None], starts, 2)  # loads the kernels
    tracemalloc.start()
    batch.can_reach(FULL, starts[:, None], starts, 2, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < out.size  # one expanded column would be eight times this


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"starts": np.arange(3, dtype="i8")}, TypeError, r"batch\.masks.*view\(np\.uint64\)"),
        ({"starts": np.arange(3, dtype="i4")}, TypeError, r"batch\.masks.* square numbers$"),
        ({"starts": np.array([1, 2.0**63])}, TypeError, "got float64; a float cannot .* uint64$"),
        ({"starts": np.array([1, 2**63], object)}, TypeError, r"pass \.tolist\(\)$"),
        ({"starts": np.array([True])}, TypeError, "from a board$"),
        ({"starts": [1, 2.0]}, TypeError, "64-bit mask"),
        ({"starts": [1, -1]}, ValueError, "from 0"),
        ({"starts": [[1], [1, 2]]}, ValueError, "rectangular"),
        ({"starts": np.ma.masked_all(2, np.uint64)}, ValueError, "masked"),
        ({"starts": [1, 2], "k": [1, 2, 3]}, ValueError, r"starts \(2,\), k \(3,\)"),
        ({"k": np.array([1, -1])}, ValueError, "at least 0"),
        ({"k": np.array([1, -1], np.int8)}, ValueError, "at least 0"),
        ({"k": np.array([True])}, TypeError, "integers"),
        ({"out": np.empty((), np.int64)}, TypeError, "dtype uint64"),
        ({"out": np.empty(2, np.uint64)}, ValueError, "shape"),
        ({"out": np.broadcast_to(FULL, ())}, ValueError, "writable"),
        ({"workers": 0}, ValueError, "workers"),
    ],
)
def test_bad_arguments(change, error, message):
    with pytest.raises(error, match=message):
        batch.frontier(**{"free": FULL, "starts": 1, "k": 1} | change)


@pytest.mark.parametrize("indices", [[64], [-1], np.array([0, 64]), np.array([-1, 3]), 10**30])
def test_masks_refuses_other_numbers(indices):
    with pytest.raises(ValueError, match="from 0 to 63"):
        batch.masks(indices)
