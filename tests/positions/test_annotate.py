import contextlib
import csv
import io
import os
import pty
import subprocess
import sys
from random import Random

import chess
import pytest
from hypothesis import given, settings, strategies as st

import bitknight as bk
from bitknight._games import listings
from bitknight._positions.files import annotations, formats
from bitknight._positions.files.tally import Tally
from bitknight._text import text as texts
from fuzzing import cases
from fuzzing.chess_oracle import chess_view, pin_and_threat
from fuzzing.oracle import KNIGHT, Oracle

A, B = "4k3/8/8/4B2n/8/8/8/4K3 b - - 0 1", "N3k3/p7/8/8/8/8/8/4K3 w - - 3 9"
HEADER = "position,fen,color,square,quiet_moves,captures,reachable,moves_to_check,moves_to_target\n"
COMMAND = [sys.executable, "-m", "bitknight", "annotate"]


def rows(result):
    return list(csv.DictReader(io.StringIO(result.out)))


@pytest.mark.parametrize("avoid", ["none", "pawns", "attacks"])
def test_every_column_against_the_oracle(cli, avoid):
    fens, expected = [], []
    for number in range(1, 40):
        board = cases.position(Random(number)).chess_board()
        fens.append(board.fen())
        for square in chess.SquareSet(board.knights):
            free, capturable = chess_view(board, square, avoid)
            if pin_and_threat(board, square)[0]:
                free = capturable = set()
            start, colour = (square % 8, square // 8), board.color_at(square)
            moves = Oracle(8, 8, set(Oracle(8, 8).squares) - free).distances([start])
            hops = {(start[0] + x, start[1] + y) for x, y in KNIGHT}
            kings = board.pieces(chess.KING, not colour)
            checks = [(king % 8 + x, king // 8 + y) for king in kings for x, y in KNIGHT]
            nearest = [
                min((moves[s] for s in goal if s in moves), default="")
                for goal in (checks, [(3, 4), (0, 0)])
            ]
            counts = len(hops & free), len(hops & capturable), len(moves) - 1
            cells = number, fens[-1], chess.COLOR_NAMES[colour], chess.square_name(square)
            expected.append(",".join(map(str, [*cells, *counts, *nearest])))
    result = cli("annotate", "-", "--avoid", avoid, "--targets", "d5,a1", stdin="\n".join(fens))
    assert result.out.splitlines()[1:] == expected


SAME = {
    "lines": f"{A}\n{B}",
    "crlf, bom and blanks": f"\ufeff{A}\r\n\r\n  {B} \r\n\r\n",
    "utf-16": f"{A}\n{B}\n".encode("utf-16"),
    "title and comments": f"Endgames, 1/2/2024\n{A}\n# the second\n{B}\n",
    "epd with nul": f'{A} ; bm Nf4\0\n{B}; id "a, b";\0\n',
    "dashes": f"{A}\n{B}".replace("-", "\u2013"),
    "quoted": f'"{A}"\n"{B}"\n',
    "csv": f'Id,FEN,Note\n1,{A},"two\nlines, here"\n2,{B},\n',
    "csv with a title": f"Export\n\nid;Fen\n1;{A}\n;\n2;{B}\n",
    "tsv": f"start_fen\tid\n{A}\t1\n{B}\t2\n",
    "csv without a header": f"1,{A},x\n2,{B},y\n",
    "csv of one column": f"fen\n{A}\n{B}\n",
    "two csv files joined": f"id,fen\n1,{A}\nid,fen\n2,{B}\n",
    "numbered list": f"1. e4 openings\n1. {A}\nFEN: {B}\n",
    "a title that mentions fen": f"Puzzles, FEN, today\nid,rating,FEN\n1,9,{A}\n2,9,{B}\n",
    "rows that open with a hash": f"#1,{A}\n#2,{B}\n",
    "pgn tags alone": f'[Event "1"]\n[FEN "{A}"]\n\n[Event "2"] [Fen “{B}”]\n',
    "pgn": f'\ufeff[FEN "{A}"]\n\n*\n\n[Event "?"]\n[FEN "{B}"]\n\n*\n',
}


@pytest.mark.parametrize("name", SAME)
def test_one_file_in_many_forms(cli, name):
    found = rows(cli("annotate", "-", stdin=SAME[name]))
    assert [(r["position"], r["fen"], r["square"]) for r in found] == [
        ("1", A, "h5"),
        ("2", B, "a8"),
    ]


def test_pgn_gives_every_position_of_the_main_line(cli):
    found = rows(cli("annotate", "-", stdin="1. Nf3 {a note} (1. Nh3) Nc6 *"))
    assert [row["square"] for row in found if row["position"] == "3"] == ["b1", "f3", "c6", "g8"]
    assert len(found) == 12


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"] 1. e4 e5 2.Nf3!? $1 Nc6 *',
        '[Event "a"]\n\n\n{Intro\n\nover lines}\n\n1. e4 e5\n\n2. ♘f3 ♞c6\n\n1-0\n',
        "{first} 1. e4‼ {smile :-{ } e5 ⩲ 2. Nf3± N Nc6 1/2",
        "1. e4 ; rest of line\n1... e5 (1... c5 (1... d5) 2. c3) 2. Nf3 +- Nc6 1/2-1/2",
    ],
)
def test_one_game_in_many_forms(cli, text):
    last = rows(cli("annotate", "-", stdin=text))[-1]
    assert last["position"] == "5"
    assert last["fen"] == "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"


@pytest.mark.parametrize(
    ("fen", "moves", "placement"),
    [
        (
            "4k3/P2p4/8/4P3/8/8/8/1N2K2R b K - 0 40",
            "1... d5 2. e\xd7d6ep Kf7 3. o-o++ Ke6 4. a8(N)",
            "N7/8/3Pk3/8/8/8/8/1N3RK1",
        ),
        (
            "1n2kr2/8/8/8/8/8/8/1N2KR2 w Ff - 0 1",
            "1. Nc3 -- 2. Rh1 O-O",
            "1n3rk1/8/8/8/8/2N5/8/4K2R",
        ),
    ],
)
def test_other_spellings_and_chess960(cli, fen, moves, placement):
    result = cli("annotate", "-", stdin=f'[FEN "{fen}"]\n\n{moves} *')
    assert (result.err, rows(result)[-1]["fen"].split()[0]) == ("", placement)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. e4 e5 2. Nf3 Nc6\n5. Bc4", "line 2: move 5 stands where move 3 belongs"),
        ('[Variant "Atomic"]\n1. e4', "line 1: only standard chess"),
        ("1. e4\n* The end", "line 2: 'The' stands outside any game"),
    ],
)
def test_bad_pgn(cli, text, message):
    assert message in cli("annotate", "-", stdin=text).err


@pytest.mark.parametrize("text", ["1. e4 e5 1-0\n1. Nf3 0-1", "1. e4 e5\n1. Nf3"])
def test_a_result_or_another_first_move_ends_a_game(cli, text):
    found = rows(cli("annotate", "-", stdin=text))
    assert [row["position"] for row in found if row["fen"] == chess.STARTING_FEN][::4] == ["1", "4"]


def test_users_text_stays_out_of_the_csv(cli):
    text = f'{A.split()[0]} =cmd,"x"\n{B.split()[0]} w KQ - bm Nb6; c0 "a,b"\n'
    assert [row["fen"].split()[1:] for row in rows(cli("annotate", "-", stdin=text))] == [
        [],
        ["w", "KQ", "-"],
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{A}\n\n8/8 w\n{B}", 3),
        (f"{A.replace('k', 'x')}\n{A}\n{B}", 1),
        (f"id,fen\n1,{A}\n2\n3,{B}", 3),
        (f'id,fen\n1,{A}\n2,"{A}"x\n3,{B}', 3),
        (f"{A}\n{B}{A}\n{B}", 2),
        (A.replace("/", " ") + f"\n{A}\n{B}", 1),
        (f'[FEN "{A}"]\n*\n[Event "a"]\n[FEN "{A}]\n[Site "b"]\n1. e4 *\n[FEN "{B}"]', 4),
        (f"id,pos\n1,n/a\n2,{A}\n3,{B}", 2),
        (A.replace("/", "\\") + f"\n{A}\n{B}", 1),
        (f'[FEN "{A}"]\n\n1... Sf4 *\n\n[FEN "{B}"]\n\n*', 3),
        (f'[FEN "{A}"]\n\n(1... Nf4 *\n\n[FEN "{B}"]\n\n*', 3),
        (f'[FEN "{A}"]\n\n1... {{open *\n\n[FEN "{B}"]\n\n{{shut}} *', 3),
        (f'[FEN "{A}"]\n\n1... Qd4 *\n\n[FEN "{B}"]\n\n*', 3),
    ],
)
def test_a_bad_record_stops_it_or_is_skipped(cli, tmp_path, text, line):
    output = tmp_path / "out.csv"
    output.write_text("before")
    stopped = cli("annotate", "-", "-o", output, stdin=text)
    assert stopped.status == 2 and f"line {line}: " in stopped.err
    assert (os.listdir(tmp_path), output.read_text()) == (["out.csv"], "before")

    skipped = cli("annotate", "-", "--skip-bad", "-o", output, stdin=text)
    assert skipped.status == 0 and "skipped 1 of 3" in skipped.err
    assert [row.split(",")[1] for row in output.read_text().splitlines()] == ["fen", A, B]


def test_a_choice_of_columns(cli):
    text = f"fen_before,fen_after\n{A},{B}\n"
    assert "--column" in cli("annotate", "-", stdin=text).err
    assert "--column" in cli("annotate", "-", stdin=f"id,a,b\n1,,{B}\n2,{A},{B}").err
    assert "'fen_before'" in cli("annotate", "-", "--column", "x", stdin=text).err
    assert rows(cli("annotate", "-", "--column", "2", stdin=f"{A},{B}"))[0]["fen"] == B
    assert rows(cli("annotate", "-", "--column", "FEN_after", stdin=text))[0]["fen"] == B


def test_goals_and_moves_add_columns_before_the_kept_ones(cli):
    text = '[Id "a"] [FEN "r3k2r/6P1/8/1N6/2P5/8/8/4K3 w k - 0 1"] 1. g8=N -- 2. Ne7 *\n'
    text += '[Id "b"] [FEN "n3k2r/8/8/8/8/8/8/4K3 b k - 0 1"] O-O *'
    result = cli("annotate", "-", "--goals", "outpost,fork", "--moves", "--keep", "id", stdin=text)
    found = [line.split(",")[9:] for line in result.out.splitlines() if ",g8," not in line]
    assert [",".join(cells) for cells in found] == [
        "moves_to_outpost,moves_to_fork,game,ply,move,id",
        "0,1,0,0,g7g8n,a",
        "0,1,0,1,0000,a",
        "0,1,0,2,g8e7,a",
        "0,1,0,3,,a",
        "1,2,0,3,,a",
        ",,1,0,e8g8,b",
        ",,1,1,,b",
    ]
    assert "--moves needs PGN" in cli("annotate", "-", "--moves", stdin=A).err
    assert "'outpost' or 'fork'" in cli("annotate", "-", "--goals", "pin", stdin=A).err


@pytest.mark.parametrize(
    ("variant", "back_rank", "rights", "move", "expected"),
    [
        ("Standard", "R3K2R", "KQ", "O-O", "e1g1"),
        ("Standard", "R3K2R", "KQ", "O-O-O", "e1c1"),
        ("Chess960", "R3K2R", "KQ", "O-O", "e1h1"),
        ("Chess960", "R3K2R", "KQ", "O-O-O", "e1a1"),
        ("Chess960", "5K1R", "K", "O-O", "f1h1"),
        ("Chess960", "5K1R", "K", "Kg1", "f1g1"),
        ("Chess960", "6KR", "H", "O-O", "g1h1"),
        ("", "R1K5", "Q", "O-O-O", "c1a1"),  # the rights alone show that it is Chess960
        ("", "1R2K2R", "KQ", "O-O", "e1h1"),
    ],
)
def test_in_chess960_the_king_takes_its_rook(cli, variant, back_rank, rights, move, expected):
    fen = f"n5k1/8/8/8/8/8/8/{back_rank} w {rights} - 0 1"
    text = f'[Variant "{variant}"] [FEN "{fen}"] {move} *'
    assert rows(cli("annotate", "-", "--moves", stdin=text))[0]["move"] == expected


def test_files_without_positions(cli):
    assert cli("annotate", "-", "--format", "pgn").out == HEADER
    assert "the input is empty" in cli("annotate", "-", stdin="\n").err
    assert cli("annotate", "-", stdin="id,FEN\n").out == HEADER
    assert "no positions found" in cli("annotate", "-", stdin="a,b\n1,2\n").err


def test_it_streams_and_ends_quietly_when_the_reader_leaves():
    endless = subprocess.Popen(["yes", A], stdout=subprocess.PIPE)
    pipes = {"stdin": endless.stdout, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with endless, subprocess.Popen([*COMMAND, "-"], **pipes) as process:
        assert process.stdout.readline().startswith(b"position,")
        assert process.stdout.readline().startswith(b"1,4k3")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
        endless.kill()


def test_a_terminal_shows_progress():
    screen, terminal = pty.openpty()
    subprocess.run([*COMMAND, "-", "-o", os.devnull], input=f"{A}\n".encode() * 9, stderr=terminal)
    assert b"9 positions" in os.read(screen, 1000)


FRAGMENTS = [A, B, *'\n\n\r,;\t"/8 #\0[]{(é', "fen", "1. e4", "Nf3", '[FEN "', '[Variant "x"]\n']
FRAGMENTS += ['{"fen": "', '"}', '["', "|---|", "\\", "*", ")"]


@settings(max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(FRAGMENTS)).map(lambda p: "".join(p).encode()))
def test_any_bytes_give_rows_or_a_parse_error(data):
    tally = Tally([], skip_bad=True)
    with contextlib.suppress(bk.ParseError):
        text = texts.blocks(io.BytesIO(data), texts.encoding_of(data, None))
        source = formats.identify(text, "", "", None)
        if source.form == "pgn":
            chunks = listings.chunks_of(source.text, tally, with_moves=False)
        else:
            chunks = annotations.chunks_of(formats.records(source, []), tally)
        written = "".join(annotations.rows(chunk, "attacks", 1, []) for chunk in chunks)
        assert all(len(row) == 9 for row in csv.reader(io.StringIO(written)))


def test_a_kept_name_that_no_record_has_gets_a_warning(cli, tmp_path):
    (file := tmp_path / "a.jsonl").write_text(f'{{"id": 0, "pos": "{A}"}}')
    result = cli("annotate", file, "--column", "pos", "--keep", "id", "--keep", "idd")
    assert (result.status, result.out[-4:]) == (0, ",0,\n")
    assert result.err == "bitknight: warning: no record has a value for --keep idd\n"
