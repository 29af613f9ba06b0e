"""Positions as other programs write them. None may be read as something else."""

import csv
import io
import itertools
import json
from random import Random

import chess
import chess.pgn
import pytest

A, B = "4k3/8/8/4B2n/8/8/8/4K3 b - - 0 1", "N3k3/p7/8/8/8/8/8/4K3 w - - 3 9"


def annotated(cli, text, *options, name="-"):
    result = cli("annotate", name, *options, stdin=text)
    assert result.status == 0, result.err
    rows = csv.DictReader(io.StringIO(result.out, newline=""))
    return [next(group) for _, group in itertools.groupby(rows, lambda row: row["position"])]


def fens(cli, text, *options, name="-"):
    return [row["fen"] for row in annotated(cli, text, *options, name=name)]


GAME = '"[Event ""x""]\n[Site """"]\n\n1. e4 *\n"'
FILES = {
    "underscores": f"{A}\n{B}".replace(" ", "_"),
    "a trailing slash": f"{A}\n{B}".replace("K3 ", "K3/ "),
    "json lines": f'{{"fen":"{A}","evals":[{{"cp":1}}]}}\n\n{{"id": "a,b", "FEN": "{B}"}}\n',
    "bars in a cell": f"before,fen,themes\n{B},{A},a|b|c|d\n{A},{B},a|b|c|d\n",
    "commas in a cell": f"name\tepd\na, b, c, d\t{A}\ne, f, g, h\t{B}\n",
    "games in a cell": f"url,pgn,fen\n1,{GAME},{A}\n2,{GAME},{B}\n",
    "games in a cell, without a header": f"{A};{GAME}\n{B};{GAME}\n",
    "rows that open like a pgn comment": f"id;fen;pgn\n;{A};{GAME}\n;{B};{GAME}\n",
    "a json array": f'[\n{{"fen": "{A}"}},\n{{"fen": "{B}"}}\n]',
    "a code fence": f"```csv\nid,fen\n1,{A}\n2,{B}\n```\n",
    "a list with notes": f"Mates, easy\n1. {A}, one\n2. {B}, two\n",
    "an escaped line": f"% {B}\n{A}\n% more\n{B}\n",
    "fens in pgn comments": f'% {B}\n; {B}\n{{\n{B}\n}}\n[FEN "{A}"]\n*\n[FEN "{B}"]\n*',
    "a list of fen tags": f'[FEN "{A}"]\n[FEN "{B.replace(" ", "_")}"]\n',
}


@pytest.mark.parametrize("name", FILES)
def test_one_file_in_many_forms(cli, name):
    assert fens(cli, FILES[name]) == [A, B]


@pytest.mark.parametrize(
    "odd", [f"7,{A}", f"{A},{B}", f"x\t{A}", f'{{"fen": "{A}"}}', '[Site "x"]']
)
@pytest.mark.parametrize("at", [1, 2])
def test_one_odd_line_is_one_bad_record(cli, odd, at):
    text = "\n".join([*[A, B][:at], odd, *[A, B][at:]])
    assert fens(cli, text, "--skip-bad") == [A, B]
    assert f"line {at + 1}: " in cli("annotate", "-", stdin=text).err


@pytest.mark.parametrize(
    "first", ["4k3]8/8/4B2n/8/8/8/4K3 b - -, x", "4k;8/8/4B2n/8/8/8/4K3 b - -"]
)
def test_a_damaged_first_record_is_no_header(cli, first):
    assert "line 1: bad piece" in cli("annotate", "-", stdin=f"{first}\n{A}, y\n{B}, z").err


@pytest.mark.parametrize("odd", ["[1]", '{"fen": 3}', '{"fen": null}', '{"id": 1}', '{"fen": "'])
def test_bad_json_lines(cli, odd):
    text = f'{{"fen": "{A}"}}\n{odd}\n{{"fen": "{B}"}}'
    assert fens(cli, text, "--skip-bad") == [A, B]
    assert "line 2: expected one JSON object" in cli("annotate", "-", stdin=text).err


def test_indented_json_gets_a_message(cli):
    assert (
        "one JSON object a line"
        in cli("annotate", "-", stdin=json.dumps([{"fen": A}], indent=1)).err
    )


def test_the_option_then_the_suffix_then_the_first_lines(cli, tmp_path):
    text = f'{A}\n[FEN "{B}"]\n'

    def named(name, text=text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    assert fens(cli, text, "--skip-bad") == [A]
    assert fens(cli, text, "--format", "PGN") == [B]
    assert fens(cli, "", name=named("a.PGN")) == [B]
    assert fens(cli, "", "--format", "epd", "--skip-bad", name=named("a.pgn")) == [A]
    for suffix in "pgn", "csv", "jsonl", "epd":
        for content in (
            f"{A}\n{B}",
            f"1,{A}\n2,{B}",
            FILES["json lines"],
            FILES["a list of fen tags"],
        ):
            assert fens(cli, "", name=named(f"b.{suffix}", content)) == [A, B]
    assert "there is no column 'x'" in cli("annotate", "-", "--column", "x", stdin=text).err
    assert fens(cli, f'{{"x": "{A}"}}', "--format", "ndjson", "--column", "x") == [A]


def by_python_chess(text):
    stream = io.StringIO(text)
    while game := chess.pgn.read_game(stream):
        yield from (node.board().fen() for node in [game, *game.mainline()])


ODDS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 "


@pytest.mark.parametrize(
    "text",
    [
        f'[FEN "{ODDS}1"]\n[Variant "Standard"]\n[Variant "Standard"]\n\n1. e4 e5 *',
        f'[Event "a"]\n[FEN "{ODDS}1"]\n[Event "b"]\n\n1. e4 e5 *',
        f'[FEN "{A}"]\n[FEN "{ODDS}1"]\n\n1. e4 e5 *',
        f'[FEN "{ODDS}0"]\n\n0. e4 e5 1. Nf3 Nc6 2. d4 *',
        '[Event "a"]\n\n0. e4 e5 1. Nf3 Nc6 2. d4 *',
        '[Event "a"]\n\n1. e4 {[%clk 1:00:00]} 1. ... e5 2. Nf3 *',
        '[Event "a"]\n\n1. e4\n1. e5\n1. Nf3 Nc6 3. d4 *',
        '[Event "a"]\n[White"b"]\n\ne4 e5 Nf3 *',
        "e4 e5 Nf3 Nc6",
        "1. e4\n1. e5\n2. Nf3",
        f"1. e4 {{ {A} }} e5 ; {B}\n2. Nf3 *",
        '1. d4 *\n\n[Event "a"]\n\n1. e4 *',
        '[Result "1/2-0"]\n\n1. e4 e5 1/2-0\n\n[Result "0-1/2"]\n\n0-1/2',
    ],
)
def test_pgn_as_python_chess_reads_it(cli, text):
    assert fens(cli, text) == list(by_python_chess(text))


def test_a_double_forfeit_is_not_castling(cli):
    moves = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0"
    assert len(fens(cli, f'[Result "0-0"]\n\n0-0\n\n[Result "0-0"]\n\n{moves}')) == 1 + 8
    assert len(fens(cli, f'[Result "*"]\n\n{moves}')) == 9
    assert "'1/2-0' is not a legal move" in cli("annotate", "-", stdin="1. e4 1/2-0").err


def test_random_games_as_python_chess_writes_them(cli):
    random, games = Random(1), []
    for _ in range(10):
        node = game = chess.pgn.Game()
        for _ in range(random.randrange(12)):
            moves = random.choices(list(node.board().legal_moves), k=random.choice([1, 1, 2]))
            notes = {
                "comment": random.choice(["", "", A, "1-0 (a; b"]),
                "nags": [1][: len(moves) - 1],
            }
            for move in moves:
                node.add_variation(move, **notes)
            node = node.next()
        games.append(game.accept(chess.pgn.StringExporter(columns=40)))
    text = "\n\n".join(games)
    assert fens(cli, text) == list(by_python_chess(text))


@pytest.mark.parametrize(
    "text",
    [
        f'Id,FEN,Note\n007,{A},"a, ""b"""\n8,{B}\n',
        json.dumps({"id": "007", "fen": A, "note": 'a, "b"'}) + f'\n{{"id": 8, "fen": "{B}"}}',
        f'[Id "007"]\n[FEN "{A}"]\n[Note "a, \\"b\\""]\n\n*\n\n[FEN "{B}"]\n[Id "8"]\n\n*',
    ],
    ids=["csv", "jsonl", "pgn"],
)
def test_kept_fields(cli, text):
    rows = annotated(cli, text, "--keep", "note", "--keep", "ID")
    assert [list(row.items())[9:] for row in rows] == [
        [("note", 'a, "b"'), ("ID", "007")],
        [("note", ""), ("ID", "8")],
    ]
    assert [dict(list(row.items())[:9]) for row in rows] == annotated(cli, text)


def test_kept_text_stays_text(cli):
    formulas, plain = (
        ["=1+1", "+A1", "-2+3", "@x", "\tx", " =1"],
        ["-4", "a=b", "x\ny", "x\ry", "é"],
    )
    text = "\n".join(json.dumps({"fen": A, "=k": value}) for value in formulas + plain)
    kept = [row["'=k"] for row in annotated(cli, text, "--keep", "=k")]
    assert kept == [f"'{value}" for value in formulas] + plain


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (f"id,fen\n1,{A}", "x", "there is no column 'x'; the columns are 'id', 'fen'"),
        (f"color,fen\n1,{A}", "color", "try COLOR"),
        (A, "id", "--keep does not go with"),
    ],
)
def test_what_cannot_be_kept(cli, text, name, message):
    result = cli("annotate", "-", "--keep", name, stdin=text)
    assert (result.status, result.out) == (2, "") and message in result.err


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_encodings(cli, encoding, mark):
    assert fens(cli, f"{mark}{A}\n{B}".encode(encoding)) == [A, B]
