"""Positions as other programs write them. None may be read as something else."""

import csv
import gzip
import io
import itertools
import json
from random import Random

import chess
import chess.pgn
import pytest

from bitknight._text import text as texts
from bitknight._values import limits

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
    "objects on one line and on two": f'[\n{{"fen": "{A}"}},\n{{"id": 2,\n"fen": "{B}"}}\n]',
    "indented objects": json.dumps({"fen": A}, indent=1) + json.dumps({"fen": B}, indent=1),
    "a list in a code fence": f'```json\n{{"all": [\n{{"fen": "{A}"}},\n{{"fen": "{B}"}}\n]}}\n```',
    "markdown": f"| Position | Theme |\n| :-- | --- |\n| {A} | fork |\n| {B} | |\n",
    "markdown without outer bars": f"id | fen\n-|-\n1 | {A}\n2 | {B}",
    "a code fence": f"```csv\nid,fen\n1,{A}\n2,{B}\n```\n",
    "json under a comment": f'// saved\nForks\n[\n "{A}", // one\n "{B}"\n]',
    "a list with notes": f"Mates, easy\n1. {A}, one\n2. {B}, two\n",
    "answers": f"{A} 1... Nf4 2. Bxf4\n{B} Nc7+, mate in 3 moves\n",
    "semicolon comments": f"; Easy\n{A}; bm Nf4\n;{A}\n;; {A}\n;Harder\n{B}; bm Nc7\n",
    "a fen that is commented out": f";{A}\n{A}\n{B}",
    "rows with an empty first cell": f";position\n;{A}\n;{B}\n",
    "an escaped line": f"% {B}\n{A}\n% more\n{B}\n",
    "fens in pgn comments": f'% {B}\n; {B}\n{{\n{B}\n}}\n[FEN "{A}"]\n*\n[FEN "{B}"]\n*',
    "a list of fen tags": f'[FEN "{A}"]\n[FEN "{B.replace(" ", "_")}"]\n',
}


@pytest.mark.parametrize("name", FILES)
def test_one_file_in_many_forms(cli, name):
    assert fens(cli, FILES[name]) == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"id,position\n1,{A}\n2,{B}",
        f"{A}\t1\n{B}\t2",
        FILES["markdown"],
        FILES["json lines"],
        FILES["a list of fen tags"],
        json.dumps({"all": [{"fen": A}, {"fen": B}]}, indent=1),
        json.dumps([{"fen": A}, {"fen": B}], indent=1),
    ],
    ids=range(8),
)
def test_a_comment_line_is_skipped_anywhere(cli, text):
    comments = [f"// 3,{B}", ' // fen,"open', f'// {{"fen": "{A}"}}', f"//| {A} | 1. e4 e5 {{"]
    lines = ["", *text.split("\n"), ""]
    for comment in comments:
        assert fens(cli, f"\n{comment}\n".join(lines)) == [A, B]


def test_a_line_of_a_quoted_cell_is_no_comment(cli):
    (row,) = annotated(cli, f'fen,note\n{A},"a\n// b"\n', "--keep", "note")
    assert row["note"] == "a\n// b"


@pytest.mark.parametrize("mark", ["#", "%", ";", "//"])
@pytest.mark.parametrize("name", ["underscores", "markdown", "json lines", "a list of fen tags"])
def test_comments_do_not_count_toward_the_lines_that_tell_the_format(cli, name, mark):
    assert fens(cli, "Forks\n" + f"{mark} a note\n" * 250 + FILES[name]) == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\nPart two\n{B}",
        f"{A}\n1... Nf4\n{B}",
        f"1,{A}\nPart two\n2,{B}",
        f"fen,id\nPart two\n{B},2",
        f'{{"fen": "{A}"}}\nPart two\n{{"fen": "{B}"}}',
        f'["{A}",\nPart two\n"{B}"]',
        f'["{A}"]\nPart two\n["{B}"]',
    ],
    ids=range(7),
)
def test_an_error_about_a_line_of_text_names_the_comment(cli, text):
    message = cli("annotate", "-", stdin=text).err
    assert "line 2: " in message and "// at its start makes it a comment" in message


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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"startpos\n{B}", "line 1: startpos is not a FEN"),
        (f"Board 1:{A}\n{B}", "line 1: bad piece"),
        (f"rnbqk\n{B}", "line 1: bad piece"),
        (f"{A}\n`{B}`", "line 2: bad piece"),
        (f"id,fen\n1,{A}\n2,#{B}", "line 3: bad piece"),
        (f'One: {{"fen": "{A}"}}\n{{"fen": "{B}"}}', "line 1: "),
        (f"{A} moves h5f4", "line 1: moves follow this FEN"),
        (f"{A} moves a7a8q", "line 1: moves follow this FEN"),
        (f"{A[:-8]} moves h5f4", "line 1: moves follow this FEN"),
        (f"{A}\n1... Nf4\n{B}", "line 2: these are moves"),
        (A.replace(" b", "/Nn b"), "pockets of crazyhouse"),
        (str([{"fen": A}]), "line 1: not valid JSON"),
        (str([A, B]), "line 1: not valid JSON"),
        (f'{{fen: "{A}"}}', "line 1: not valid JSON"),
        (A.replace(" b", "[Nn] b"), "pockets of crazyhouse"),
        (f"{A}\n\u00e9{B}".encode("cp1252"), "line 2: this is not text"),
    ],
)
def test_a_line_that_could_hold_a_position_is_read_or_refused(cli, text, message):
    result = cli("annotate", "-", stdin=text)
    assert result.status == 2 and message in result.err


@pytest.mark.parametrize("odd", ["[1]", '{"fen": 3}', '{"fen": null}', '{"id": 1}', '{"fen": "'])
def test_bad_json_lines(cli, odd):
    text = f'{{"fen": "{A}"}}\n{odd}\n{{"fen": "{B}"}}'
    assert fens(cli, text, "--skip-bad") == [A, B]
    cause = "expected one JSON object" if odd[-1] in "]}" else "not valid JSON: Unterminated"
    assert f"line 2: {cause}" in cli("annotate", "-", stdin=text).err


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize(
    "document",
    [
        [A, B],
        [{"id": 1, "FEN": A}, {"fen": B, "moves": ["e4"]}],
        {"positions": [A, B]},
        {"fen": [A, B]},
        {"v": 1, "tags": ["a", "b"], "none": [], "puzzles": [{"fen": A}, {"fen": B}], "n": {}},
    ],
)
def test_a_json_list_bare_or_under_a_key(cli, document, indent):
    assert fens(cli, json.dumps(document, indent=indent)) == [A, B]


def test_a_json_list_streams_past_the_limit_of_a_line(cli, monkeypatch):
    monkeypatch.setattr(limits, "LINE_LENGTH", 100)
    monkeypatch.setattr(limits, "RECORD_LENGTH", 100)
    monkeypatch.setattr(texts, "BLOCK", 7)
    assert fens(cli, json.dumps({"all": [{"fen": A}, B] * 20})) == [A, B] * 20
    long_record = json.dumps([{"fen": A, "note": "x" * 900}, B])
    assert "past the limit of 100 characters" in cli("annotate", "-", stdin=long_record).err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f'[\n"{A}",\n7,\n"{B}"]',
            "line 3: expected a JSON object, with a FEN under 'fen' (--skip",
        ),
        (f'{{"all": ["8/9", "{A}"]}}', "line 1: bad piece placement in '8/9'"),
        (f'["{A}",\n{{"fen":\n"{B}', "line 3: not valid JSON: Unterminated string"),
        (f'["{A}"', "line 1: not valid JSON"),
        (f'{{"a": ["{A}"],\n"b": ["{B}"]}}', "line 2: 'b' is a second list of positions"),
        (f'["{A}", {"[" * 10**5}', "line 1: this JSON is too deep"),
        (json.dumps({"fen": {"0": A, "1": B}}), 'to_json(orient="records")'),
    ],
    ids=range(7),
)
def test_a_damaged_json_list(cli, text, message):
    assert message in cli("annotate", "-", stdin=text).err


def test_cells_of_markdown_and_tsv_are_kept_as_they_were_meant(cli):
    markdown = (
        f'# Forks\n\n| Name | FEN |\n|:-|-:|\n| a \\| b | `{A}` |\n| "c" d | {B} |\n\nThe end'
    )
    tsv = f'fen\tname\n{A}\t"Family" fork\n{B}\t"Open\n{A}\t"a ""b""\nc"\n{B}\t"last\n'
    for text, names in (
        (markdown, ["a | b", '"c" d']),
        (tsv, ['"Family" fork', '"Open', 'a "b"\nc', '"last']),
    ):
        assert [row["name"] for row in annotated(cli, text, "--keep", "name")] == names


def test_a_long_csv_field(cli, monkeypatch):
    text = f'note,fen\n{"x" * 200_000},{A}\n"{"y " * 100_000}\n",{B}\n'
    assert fens(cli, text) == [A, B]
    endless = f'fen,note\n{A},"' + f"{'z' * 999}\n" * 5000
    assert "line 2: a quote opens here and does not end its cell: field larger" in (
        cli("annotate", "-", stdin=endless).err
    )


@pytest.mark.parametrize(
    "text",
    [
        f"fen,name,city\n{A},Müller,Köln\n{B},Tal,Köln\n",
        f'\n{{"fen": "{A}", "name": "Müller", "city": "Köln"}}\n{{"fen": "{B}", "name": "Tal"}}',
        f'[City "Köln"] [FEN "{A}"]\n[Name "Müller"]\n{{süß}} *\n[FEN "{B}"][Name "Tal"] *',
    ],
    ids=["csv", "json", "pgn"],
)
def test_bytes_that_do_not_decode_matter_only_if_they_are_kept(cli, text):
    data = text.encode("cp1252")
    assert fens(cli, data) == [A, B]
    rows = annotated(cli, data, "--keep", "name", "--encoding", "cp1252")
    assert [row["name"] for row in rows] == ["Müller", "Tal"]
    stopped = cli("annotate", "-", "--keep", "name", stdin=data)
    assert stopped.status == 2 and "line 2: " in stopped.err and "--encoding" in stopped.err
    (row,) = annotated(cli, data, "--keep", "name", "--skip-bad")
    assert (row["position"], row["name"]) == ("2", "Tal")


def test_half_a_surrogate_pair_is_a_bad_record(cli):
    text = "\n".join(json.dumps({"fen": A, "k": value}) for value in ["\ufffd", "\ud83d", "😀"])
    assert "line 2: a kept value holds half" in cli("annotate", "-", "--keep", "k", stdin=text).err
    kept = [row["k"] for row in annotated(cli, text, "--keep", "k", "--skip-bad")]
    assert kept == ["\ufffd", "😀"]


@pytest.mark.parametrize("name", ["klingon", "zip"])
def test_an_unknown_encoding(cli, name):
    assert "not the name of a text" in cli("annotate", "-", "--encoding", name, stdin=A).err


def test_the_option_then_the_suffix_then_the_first_lines(cli, tmp_path):
    text = f'{A}\n[FEN "{B}"]\n'

    def named(name, text=text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    assert fens(cli, text, "--skip-bad") == [A]
    assert fens(cli, text, "--format", "PGN", "--skip-bad") == [B]
    assert fens(cli, "", "--skip-bad", name=named("a.PGN")) == [B]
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
    assert "'1/2-0' is not a move" in cli("annotate", "-", stdin="1. e4 1/2-0").err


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
    formulas = ["=1+1", "+A1", "-2+3", "@x", "\tx", " =1", "-+A1", "--1+1", "-.5+A1", "\nx"]
    formulas += ["\uff1d1+1", "\uff0bA1", "\uff0dA1", "\uff20x", "\u3000=1", "\0=1"]
    plain = ["-4", "-1e-07", "-", "--", "+/-", "=", "a=b", "x\ny", "x\ry", "é", "a; b"]
    plain += ["-.5", "-0,5", "+5.", "-1,234.5", "-3%", " -4", "a,=b"]
    text = "\n".join(json.dumps({"fen": A, "=k": value}) for value in formulas + plain)
    kept = [row["'=k"] for row in annotated(cli, text, "--keep", "=k")]
    assert kept == [f"'{value}" for value in formulas] + plain


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(cli, delimiter):
    values = ["".join(letters) for letters in itertools.product('x;\t\n\r", =', repeat=3)]
    values = [f"{value}{sign}A1" for value in values for sign in "-\uff1d"]
    text = "\n".join(json.dumps({"fen": A, "k": value}) for value in values)
    written = cli("annotate", "-", "--keep", "k", stdin=text).out
    rows = csv.reader(io.StringIO(written, newline=""), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith((*"-=\uff1d",))]
    kept = [row["k"] for row in csv.DictReader(io.StringIO(written, newline=""))]
    assert [value.replace("'", "") for value in kept] == values


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (f"id,fen\n1,{A}", "x", "there is no column 'x'; the columns are 'id', 'fen'"),
        (f"color,fen\n1,{A}", "color", "try COLOR"),
        (f"id,fen\n1,{A}", "id,fen", "repeat --keep"),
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


def test_extra_cells_matter_only_if_a_kept_value_is_in_doubt(cli):
    text = f"id,FEN,name\n1,{A},Carlsen, M\n2,{B},Tal,\n"
    assert fens(cli, text) == fens(cli, text, "--keep", "id") == [A, B]
    assert "line 2: this row has more" in cli("annotate", "-", "--keep", "name", stdin=text).err
    assert [row["name"] for row in annotated(cli, text, "--keep", "name", "--skip-bad")] == ["Tal"]


def test_kept_tags_stay_with_their_game_past_text_between_games(cli):
    text = "\nRound 2\n".join(f'[White "{name}"]\n1. Nf3 a6 2. Nd4 *' for name in "ab")
    rows = cli("maneuvers", "-", "--keep", "White", "--skip-bad", stdin=text).out.splitlines()
    assert [(row[0], row[-1]) for row in rows[1:]] == [("0", "a"), ("1", "b")]
    assert "repeat --keep" in cli("maneuvers", "-", "--keep", "a,b", "--skip-bad", stdin=text).err


@pytest.mark.parametrize("command", ["annotate", "maneuvers"])
def test_a_compressed_file_without_its_suffix_is_refused(cli, tmp_path, command):
    path = tmp_path / "cup.pgn"
    path.write_bytes(gzip.compress(b"1. e4 *", mtime=0))
    assert cli(command, path, "--skip-bad").status == 2
    assert "zcat" in cli(command, path).err


def test_a_spreadsheet_error_in_place_of_a_fen_is_a_bad_record(cli):
    result = cli("annotate", "-", stdin="name,fen\na,#N/A\nb,8/8/8/8/8/8/8/N7\n")
    assert result.status == 2 and "line 2" in result.err


ONE, TWO = "4k3/8/8/4B2n/8/8/8/4K3 b - - 0 1", "N3k3/p7/8/8/8/8/8/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'id,fen,note\n1,{ONE},"odd\n2,{TWO},x"\n', "line 2: a quote opens here"),
        (f'id\tfen\tnote\n1\t{ONE}\t"\n2\t{TWO}\t"\n', "records up to line 3"),
        (f"id,fen\n1,{ONE}2,{TWO}\n3,{ONE}\n", "line 2: there is more than one FEN"),
        (f"fen\n{ONE}\n{ONE},{TWO}\n", "line 3: there is more than one FEN"),
        (f'{TWO}\n{ONE} id "a"; {TWO}\n', "line 2: there is more than one FEN"),
    ],
)
def test_no_record_hides_in_another(cli, text, message):
    result = cli("annotate", "-", stdin=text)
    assert result.status == 2 and message in result.err


@pytest.mark.parametrize(
    "text",
    [
        f'id,fen,note\n1,{ONE},"compare\nwith {TWO}"\n',
        f"fen,after\n{ONE},{TWO}\n",
        f"{ONE}; Nf4 Bxf4\n",
        f'{ONE} c0 "3 moves after {TWO}";\n',
        f"{ONE} # was {TWO}\n",
        f"{ONE[:-4]} bm Nf4 Ng3; pv Nf4 Bxf4;\n",
    ],
)
def test_notes_may_hold_fens_and_moves(cli, text):
    result = cli("annotate", "-", stdin=text)
    assert result.status == 0 and len(result.out.splitlines()) == 2


@pytest.mark.parametrize(
    ("fields", "note"),
    [("w", "mate in 2"), ("b", "is best"), ("w", "bad bishop"), ("w KQ", "Nf6"), ("w Hb -", "a")],
)
def test_a_note_stays_out_of_the_fen(cli, fields, note):
    fen = f"4k3/8/8/4B2n/8/8/8/4K3 {fields}"
    assert cli("annotate", "-", stdin=f"{fen} {note}").out.split("\n")[1].split(",")[1] == fen
