"""What a pipeline uses: routes in batches, coerced FENs and the table of knights."""

import csv
import dataclasses
import io
import pickle
from pathlib import Path
from random import Random

import chess
import numpy as np
import pytest
from samples import SETTLES_LAST, free_mask

import bitknight as bk
from bitknight import batch, bitboard
from fuzzing import cases
from fuzzing.chess_oracle import pin_and_threat

FEN = "r3k3/8/8/8/8/8/8/N7"
BOARDS = [cases.position(Random(seed)).chess_board() for seed in range(100)]


def test_the_longest_route_fills_its_row_and_no_more():
    free, start, targets = free_mask(SETTLES_LAST), bitboard.mask("b1"), batch.masks(range(64))
    for board in free, free & ~start:
        out = np.full((65, 34), 99, np.int8)
        batch.paths(board, start, targets, out=out[:64], workers=2)
        assert ((out[:64] >= 0).sum(axis=1) - 1 == batch.distance(board, start, targets)).all()
        assert (out[chess.B8, 0], out[chess.B8, 33]) == (chess.B1, chess.B8)
        assert (out[64] == 99).all()


@pytest.mark.parametrize("end", ["/", "/ w - - 0 1", "_w_-_-_0_1", "/_b"])
def test_underscores_and_a_closing_slash(end):
    assert (
        bk.Position.from_fen(FEN + end).fen() == bk.Positions.from_fens([FEN + end])[0].fen() == FEN
    )


@pytest.mark.parametrize("fen", [FEN + "//", FEN + "/8", FEN[:-1] + "/", "8/" * 7, "/" + FEN])
def test_no_other_slash_is_forgiven(fen):
    with pytest.raises(bk.ParseError):
        bk.Position.from_fen(fen)


def test_coerced_rows_line_up():
    fens = [FEN, None, "N7/N7", float("nan"), "8/8/8/8/8/8/8/8", 7, FEN] * 3000
    positions = bk.Positions.from_fens(fens, errors="coerce")
    assert positions.is_valid.tolist() == [True, False, False, False, True, False, True] * 3000
    assert not positions[~positions.is_valid].white.any()
    assert positions.knight_table()["row"].tolist() == [i for i, f in enumerate(fens) if f == FEN]
    again = pickle.loads(pickle.dumps(positions[1:5]))
    assert again.is_valid.tolist() == [False, False, False, True]
    assert not again.is_valid.flags.writeable
    assert bk.Positions.from_chess(BOARDS).is_valid.all()
    with pytest.raises(ValueError, match="'raise' or 'coerce'"):
        bk.Positions.from_fens(fens, errors="ignore")
    with pytest.raises(TypeError, match="one column"):
        bk.Positions.from_fens(np.array([[FEN]]), errors="coerce")


def test_squares_checks_and_forks():
    knights = pickle.loads(pickle.dumps(bk.Positions.from_chess(BOARDS).each_knight(avoid="pawns")))
    expected = []
    for board in BOARDS:
        for square in chess.SquareSet(board.knights):
            prey = "kqr" if board.color_at(square) else "KQR"
            hit = [
                [s for at in chess.SquareSet(hops) if (s := str(board.piece_at(at))) in prey]
                for hops in chess.BB_KNIGHT_ATTACKS
            ]
            checks = sum(1 << at for at in range(64) if prey[0] in hit[at])
            expected.append((square, checks, sum(1 << at for at in range(64) if len(hit[at]) > 1)))
    columns = knights.square, knights.checks, knights.forks
    assert list(zip(*(column.tolist() for column in columns), strict=True)) == expected
    assert len(dataclasses.fields(knights)) == 5


@pytest.mark.parametrize(
    ("fen", "row"),
    [
        ("k3r3/8/8/8/8/2p5/4N3/4K3", [0, 0, 0, -1, -1, -1, -1]),
        ("4r3/8/8/8/3k4/2p5/4N3/4K3", [0, 0, 0, 0, -1, -1, -1]),  # it gives check where it stands
        ("k3b3/8/8/8/8/2p5/4N3/4K3", [5, 1, 59, 3, 1, -1, -1]),  # a bishop pins nothing on a file
    ],
)
def test_a_pinned_knight_has_no_moves(fen, row):
    table = bk.Positions.from_fens([fen]).knight_table(targets="g1", goals=["outpost", "fork"])
    assert [column.item() for column in list(table.values())[3:]] == row
    assert bk.Position.from_fen(fen).flood("e2").distance("g1") == 1


def test_pins_and_threats_match_python_chess():
    knights = bk.Positions.from_chess(BOARDS).each_knight()
    expected = [pin_and_threat(b, square) for b in BOARDS for square in chess.SquareSet(b.knights)]
    assert list(zip(knights.is_pinned, knights.is_threatened, strict=True)) == expected
    assert len(set(expected)) == 4


def test_a_knight_is_threatened_by_more_attackers_than_defenders():
    knights = bk.Positions.from_fens(["8/8/1R2Nkpp/5p2/4r2P/8/5KP1/8"]).each_knight()
    assert knights.is_threatened.tolist() == [True]


@pytest.mark.parametrize("avoid", ["none", "pawns", "attacks", "hanging", "exchange"])
def test_a_fork_that_loses_the_knight_is_not_counted(avoid):
    fens = [
        "r3k3/8/1b6/1N6/8/8/8/4K3",  # Nc7+ Bxc7
        "r3k3/2N5/1b6/8/8/8/8/4K3",  # the knight stands there already
        "r3k3/8/8/1N6/8/8/8/4K3",
        "r3k3/2N5/8/8/8/8/8/4K3",
    ]
    positions = bk.Positions.from_fens(fens)
    table = positions.knight_table(avoid=avoid, goals=["fork"])
    assert table["moves_to_fork"].tolist() == [-1, -1, 1, 0]
    assert positions.each_knight(avoid=avoid).forks.tolist() == [bitboard.mask("c7")] * 4


def test_the_way_to_a_fork_follows_avoid_alone():
    positions = bk.Positions.from_fens(["r3k3/8/4p3/8/8/4N3/8/4K3"])  # by d5, which the pawn guards
    tables = (positions.knight_table(avoid=rule, goals=["fork"]) for rule in ("none", "exchange"))
    assert [table["moves_to_fork"].item() for table in tables] == [2, 4]


def test_tables_keep_their_types_when_empty():
    pd = pytest.importorskip("pandas")

    def types(table):
        return {name: pd.api.types.infer_dtype(column) for name, column in table.items()}

    def maneuvers(text):
        return next(bk.read_pgn(io.StringIO(text))).maneuvers()

    def knight_table(fens):
        return bk.Positions.from_fens(fens).knight_table(goals=["outpost", "fork"])

    assert types(maneuvers("1. e4 *")) == types(maneuvers("1. Nf3 a6 2. Nd4 *"))
    assert types(knight_table([])) == types(knight_table([FEN]))


@pytest.mark.parametrize("avoid", ["none", "attacks", "exchange"])
def test_the_table_holds_what_annotate_writes(cli, avoid):
    fens = [board.fen() for board in BOARDS]
    ran = cli("annotate", "-", "--avoid", avoid, "--targets", "d4 h8", stdin="\n".join(fens))
    headings, *rows = csv.reader(io.StringIO(ran.out))
    table = bk.Positions.from_fens(fens).knight_table(avoid=avoid, targets=["d4", "h8"])
    assert list(table) == ["row", *headings[2:]]
    assert [list(map(str, row)) for row in zip(*table.values(), strict=True)] == [
        [str(int(row[0]) - 1), *(cell or "-1" for cell in row[2:])] for row in rows
    ]
    assert {len(column) for column in bk.Positions.from_fens([]).knight_table().values()} == {0}


def test_released_pickles_have_the_new_columns():
    stored = pickle.loads((Path(__file__).parents[1] / "pickles/format-1.pickle").read_bytes())[0]
    positions, knights = (pickle.loads(stored[name][0]) for name in ("positions", "knights"))
    assert positions.is_valid.tolist() == [True, True]
    assert positions.knight_table()["moves_to_check"].tolist() == [3, -1]
    assert positions.each_knight().checks.tolist() == [bitboard.mask("c7", "d6", "f6", "g7"), 0]
    for old in knights, pickle.loads(pickle.dumps(knights)):
        assert old.square.tolist() == [1, 0]
        with pytest.raises(AttributeError, match="call each_knight"):  # it never held the kings
            print(old.forks)
