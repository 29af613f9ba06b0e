import re
from random import Random

import chess
import chess.svg
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from samples import names

import bitknight as bk
from bitknight import batch
from fuzzing import cases, checks
from fuzzing.chess_oracle import chess_view
from fuzzing.oracle import Oracle

COLUMNS = ["white", "black", "pawns", "knights", "bishops", "rooks", "queens", "kings"]


def test_the_knight_does_not_shield_the_squares_behind_it():
    position = bk.Position.from_fen("r3k3/8/8/8/N7/8/8/4K3")
    found = [position.board("a4", avoid=rule).distance("a4", "a3") for rule in ("none", "attacks")]
    assert found == [3, None]


def test_attacked_squares_are_not_moves():
    position = bk.Position.from_fen("4k3/8/8/4B2n/8/8/8/4K3")
    assert [len(position.board("h5", avoid=r).moves("h5")) for r in ("none", "attacks")] == [4, 0]


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("k7/8/8/8/1p6/8/1P6/1N5K", "d2"),  # a pawn would take it, defended or not
        ("k1r5/8/8/8/8/8/8/1N5K", "d2 a3"),  # nothing defends c3 from the rook
        ("k1r5/8/8/8/8/8/1P6/1N5K", "d2 a3 c3"),
        ("k7/8/8/4b3/8/8/3P4/1N5K", "a3 c3"),  # a bishop for a knight is a fair trade
    ],
)
def test_hanging_closes_the_squares_where_the_knight_would_be_lost(fen, moves):
    assert names(bk.Position.from_fen(fen).board("b1", avoid="hanging").moves("b1")) == moves


def test_taking_a_piece_worth_at_least_the_knight_never_hangs():
    fen = "r1b2rk1/p1p1b1pp/4q3/N1P2p2/4p3/2Q3P1/nP2PPBP/R1B2RK1"
    reach = bk.Position.from_fen(fen).flood("a2", avoid="hanging", capture=True)
    assert (reach.distance("c3"), reach.distance("c1")) == (1, 1)
    table = bk.Positions.from_fens([fen]).knight_table(avoid="hanging")
    assert (table["square"][0], table["captures"][0]) == ("a2", 2)
    guarded_pawn = bk.Position.from_fen("8/8/8/8/3p4/2p5/8/1N6")
    assert guarded_pawn.flood("b1", avoid="hanging", capture=True).distance("c3") is None


@pytest.mark.parametrize(
    ("fen", "is_open"),
    [
        ("8/8/8/4b3/8/2P5/8/8", True),  # a bishop for a knight
        ("3r4/8/8/4b3/8/2P5/8/8", False),  # the rook then takes the pawn, which "hanging" misses
        ("3r4/8/8/4b3/8/2P5/8/3R4", True),
        ("3r4/3r4/8/8/8/2P5/8/8", True),  # two rooks, but the first would go for a pawn's recapture
        ("7q/8/8/4b3/8/2P5/8/8", False),  # the bishop uncovers the queen
        ("7b/8/8/4q3/8/2P5/8/8", True),  # the queen must go first
        ("7B/8/8/4b3/8/8/8/8", True),  # our bishop defends through theirs
        ("8/5n2/2n5/8/8/2P5/8/b7", False),  # our pawn uncovers their bishop
        ("8/8/8/3k4/8/2P5/8/8", True),
        ("3r4/8/8/8/8/2K5/8/8", True),
        ("3r4/8/8/8/8/2K5/8/b7", False),  # the king may not take back
        ("3R4/8/8/3k4/8/8/8/8", True),  # nor may theirs take, with a rook behind it
        ("3r4/8/8/3k4/8/2K5/8/8", True),  # nor next to our king, though their rook is behind it
        ("8/8/8/3kb3/8/2K5/8/B7", False),  # and the same holds for ours
    ],
)
@pytest.mark.parametrize("color", chess.COLORS)
def test_exchange_plays_out_the_captures_on_a_square(fen, is_open, color):
    """A knight is tried on d4. For Black the board is mirrored."""
    board = chess.BaseBoard(fen)
    board.set_piece_at(chess.B5, chess.Piece(chess.KNIGHT, chess.WHITE))
    start, square = ("b5", "d4") if color else ("b4", "d5")
    position = bk.Position.from_chess(board if color else board.mirror())
    assert position.board(start, avoid="exchange").is_free(square) == is_open
    knights = bk.Positions.from_fens([position.moved(start, square).fen()]).each_knight()
    assert knights.is_threatened[knights.color == color].tolist() == [not is_open]


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("8/8/8/4p3/3b4/1N6/8/8", 1),  # a bishop pays for the knight
        ("8/8/8/4p3/3p4/1N6/8/8", None),  # a pawn does not
        ("3r4/8/8/4b3/3p4/1NP5/8/8", 1),  # it wins a pawn and a bishop, for a knight and a pawn
        ("3r4/8/8/4b3/3p4/1N6/8/3R4", None),
    ],
)
def test_what_a_floods_capture_takes_counts_in_the_exchange(fen, moves):
    reach = bk.Position.from_fen(fen).flood("b3", avoid="exchange", capture=True)
    assert reach.distance("d4") == moves


def test_a_capture_is_only_ever_the_last_move():
    reach = bk.Position.from_fen("4k3/8/8/8/8/2p5/8/1N2K3").flood("b1", capture=True)
    assert [reach.can_reach("c3", k) for k in (0, 1, 2, 3, 5)] == [False, True, False, True, True]
    assert names(reach.path("c3", 5)).count("c3") == 1
    assert (reach.distance("e8"), reach.distance("d5")) == (None, 4)


def test_a_capture_can_be_possible_sooner_and_later_but_not_now():
    position = bk.Position.from_fen("8/8/4p3/5N2/5ppb/4p3/8/8")
    reach = position.flood("f5", avoid="attacks", capture=True)
    assert [reach.can_reach("h4", k) for k in (1, 3, 5)] == [True, False, True]
    assert reach.explain("h4", 3) == "too far: h4 is taken in 1 move, or else in more than 3"


def test_a_kingless_drill():
    board = bk.Position.from_fen("7N/8/8/3q4/8/8/8/8").board("h8", avoid="attacks")
    safe = sorted(chess.SquareSet(board.to_mask()), reverse=True)
    assert (len(safe), bk.visit(board, "h8", safe, ordered=True).move_count) == (36, 158)


def test_a_knight_tried_on_an_empty_square():
    position = bk.Position.from_chess(chess.Board())
    for color, moves in (chess.WHITE, "c3 g3 c5 g5"), ("black", "c5 g5 d6 f6"):
        assert names(position.board("e4", avoid="pawns", color=color).moves("e4")) == moves


@pytest.mark.parametrize(
    ("square", "options", "message"),
    [
        ("e4", {}, "give its color"),
        ("e1", {}, "not a knight"),
        ("g1", {"color": chess.BLACK}, "not black"),
        ("g1", {"avoid": "all"}, "avoid must be"),
        ("g1", {"capture": "no"}, "True or False"),
    ],
)
def test_bad_rules(square, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bk.Position.from_fen(chess.STARTING_FEN).flood(square, **options)


def test_routes_turn_into_python_chess_objects():
    route = bk.Position.from_chess(chess.Board()).flood("g1").path("g5")
    assert [move.uci()[:2] for move in route.to_chess_moves()] == names(route).split()[:-1]
    assert route.to_chess_moves()[-1].to_square == route.to_chess_arrows()[-1].head == chess.G5
    assert chess.svg.board(arrows=route.to_chess_arrows()).count("<polygon") == 2
    with pytest.raises(ValueError, match="8x8"):
        bk.Board(9).path("a1", "b3").to_chess_moves()


def assert_every_knight_matches_python_chess(count):
    boards = [cases.position(Random(seed)).chess_board() for seed in range(count)]
    positions = bk.Positions.from_fens(board.fen() for board in boards)
    everywhere = set(Oracle(8, 8).squares)
    for avoid in "none", "pawns", "attacks", "hanging", "exchange":
        knights = positions.each_knight(avoid=avoid)
        k = np.resize([0, 1, 2, 3, 6, 7, 10**18, 10**18 + 1, 5], len(knights))
        maps = batch.distance_maps(knights.free, knights.starts)
        frontiers = batch.frontier(knights.free, knights.starts, k)
        listed = [(row, s) for row, b in enumerate(boards) for s in chess.SquareSet(b.knights)]
        assert knights.row.tolist() == [row for row, _ in listed]
        for i, (row, square) in enumerate(listed):
            free, capturable = chess_view(boards[row], square, avoid)
            oracle, starts = Oracle(8, 8, everywhere - free), [(square % 8, square // 8)]
            assert int(knights.free[i]) == checks.mask(free)
            assert int(knights.capturable[i]) == checks.mask(capturable)
            assert maps[i].tolist() == oracle.table(oracle.distances(starts), -1)
            assert int(frontiers[i]) == checks.mask(oracle.frontier(starts, int(k[i])))


def test_every_knight():
    assert_every_knight_matches_python_chess(110)


@pytest.mark.slow
def test_every_knight_of_ten_thousand_positions():
    assert_every_knight_matches_python_chess(10_000)


def test_columns_go_in_and_out():
    fens = [chess.STARTING_FEN, " 7N/8/8/3q4/8/8/8/8 é nonsense\n", "8/8/8/8/8/8/8/8"] * 6000
    read = bk.Positions.from_fens(np.array(fens))
    again = bk.Positions(**{name: getattr(read, name) for name in COLUMNS})
    assert again.each_knight().row[-2:].tolist() == [17997, 17998]
    assert again[-3] == bk.Position.from_chess(chess.Board()) != again[-2]
    assert list(read[read.knights == 2**63][:1]) == list(read[1:2]) == list(read[[4]])
    assert bk.Position.from_fen("\ufeff" + fens[0]) == read[0]
    with pytest.raises(AttributeError):
        read.knights = read.pawns
    assert len(bk.Positions.from_fens([]).each_knight()) == len(bk.Positions.from_chess([])) == 0
    with pytest.raises(ValueError, match="disagree at index 0"):
        bk.Positions(**{name: getattr(read, name) for name in COLUMNS} | {"pawns": 0})


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "it is empty"),
        ("8/8/8/8/8/8/8", "it has 7 ranks"),
        ("8/8/8/8/8/8/8/8/8", "it has more than 8 ranks"),
        ("8/7/8/8/8/8/8/8", "rank 7 has 7 squares"),
        ("8/8/8/8/8/8/8/7 w", "rank 1 has 7 squares"),
        ("8/8/p8/8/8/8/8/8", "rank 6 has more than 8"),
        ("44/8/8/8/8/8/8/8", "rank 8 has two digits in a row"),
        ("8/8/8/8/9/8/8/8", "'9' is not a piece"),
        ("8/8/8/8/7♞/8/8/8", "'♞' is not a piece"),
    ],
)
def test_a_bad_placement_names_its_row_and_cause(fen, cause):
    with pytest.raises(bk.ParseError, match=cause) as caught:
        bk.Positions.from_fens([chess.STARTING_FEN] * 20_000 + [fen])
    assert caught.value.line == 20_001


@pytest.mark.parametrize("fens", [chess.STARTING_FEN, [chess.STARTING_FEN, None], 5])
def test_fens_must_be_strings_in_a_collection(fens):
    with pytest.raises(TypeError, match="fens"):
        bk.Positions.from_fens(fens)


RANKS = st.sampled_from(["8", "rnbqkbnr", "3Pp3", "N7", "44", "7", "p8", "", "1K1k1Q1q", "9"])


@settings(max_examples=600)
@given(
    st.text()
    | st.lists(st.just("2n4B") | st.just("8") | RANKS, min_size=7, max_size=9).map("/".join)
)
def test_the_scanner_accepts_what_python_chess_accepts(text):
    placement = re.split("[ _\t\r\n\0;\ufeff]", re.sub(r"^[\0- _\ufeff]+", "", text))[0]
    try:
        expected = bk.Position.from_chess(chess.BaseBoard(placement.removesuffix("/")))
    except ValueError:
        with pytest.raises(bk.ParseError):
            bk.Position.from_fen(text)
    else:
        assert bk.Position.from_fen(text) == expected


def test_no_bytes_take_the_scanner_out_of_bounds(children):
    code = """
        import numpy as np
        from bitknight._positions.fen_kernel import scan

        def faults_in(text, ends):
            table, faults = np.empty((8, len(ends)), np.uint64), np.empty(len(ends), np.int64)
            scan(text, ends, table, faults)
            return faults

        random = np.random.default_rng(0)
        sound = np.frombuffer(b"r1bqkb1r/pp2pppp/2np1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R", np.uint8)
        for alphabet in np.arange(256), sound, list(b"8/"), list(b"p"), list(b" "):
            for damage in 0.01, 0.1, 1:
                text = np.tile(sound, 20_000)
                hit = random.random(text.size) < damage
                text[hit] = random.choice(alphabet, hit.sum())
                cuts = np.sort(random.integers(text.size, size=20_000))
                for ends in np.arange(1, 20_001) * sound.size, np.append(cuts, text.size):
                    assert (faults_in(text, ends) <= np.diff(ends, prepend=0)).all()
        try:
            faults_in(sound, np.array([99]))
        except IndexError:
            print("the bounds checks were on")
    """
    assert children.run(code, NUMBA_BOUNDSCHECK=1) == "the bounds checks were on"


def test_on_a_dask_cluster():
    import dask.bag
    from distributed import Client, LocalCluster

    def moves_to_centre(fens):
        knights = bk.Positions.from_fens(fens).each_knight(avoid="pawns")
        return batch.distance(knights.free, knights.starts, chess.BB_CENTER).tolist()

    board, random, fens = chess.Board(), Random(0), []
    while len(fens) < 60 and not board.is_game_over():
        board.push(random.choice(list(board.legal_moves)))
        fens.append(board.fen())
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **local) as cluster,
        Client(cluster),
    ):
        found = (
            dask.bag.from_sequence(fens, npartitions=6).map_partitions(moves_to_centre).compute()
        )
    assert found == moves_to_centre(fens) and len(set(found)) > 1
