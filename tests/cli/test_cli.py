import json
import os
import subprocess
import sys
import warnings

import pytest

import bitknight as bk
from bitknight._cli import main

MAZE = "T..x....T\n.........\nN........\n"
FEN = "4k3/8/8/8/8/2p5/8/1N2K3"


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("moves a1 --count", "2"),
        ("moves c2 --count", "6"),
        ("moves h1", "f2 g3"),
        ("distance 0,0 --size 4 D1", "5"),
        ("distance b1 b3 --size 3x8", "4"),
        ("distance a1 h8 --piece KING", "7"),
        ("distance a1 h8 --piece 1,1+wazir", "7"),
        ("distance a1 b3 --blocked 2,1 --blocked d4,d2", "1"),
        ("distance a1 999999999999999999,0 --size 1e18", "500000000000000001"),
        (f"distance b1 c3 --fen {FEN} --capture", "1"),
        (f"moves b1 --fen {FEN} --avoid pawns --capture", "a3 c3"),
        (f"moves a1 --fen {FEN} --color black", "c2 b3"),
        (f"moves b1 --fen {FEN} --avoid hanging", "a3"),
        ("distance (0,0) (7,7)", "6"),
        ("count a1 h8 --k 1e18 --mod 1e9+7", "242963495"),
        ("count a1 h8", "108"),
        ("count a1 h8 --mod 100", "8"),
        ("count a1 b2 --k 6", "374"),
        ("count d4 --k 30", "348841982710817748249838"),
    ],
)
def test_answers(cli, command, output):
    result = cli(*command.split())
    assert (result.status, result.out, result.err) == (0, output + "\n", "")


def test_marks_stand_in_for_squares(cli):
    def ask(*arguments, diagram=MAZE):
        return json.loads(cli(*arguments, "--board", "-", "--json", stdin=diagram).out)

    assert ask("distance") == {"start": "a1", "target": "a3", "distance": 2, "reason": None}
    assert ask("distance", "b3", diagram=MAZE.replace("T", "."))["distance"] == 1
    assert ask("distance", "h1", diagram=MAZE.replace("N", "."))["target"] == "i3"
    assert ask("moves", "--blocked", "b3")["moves"] == ["c2"]
    assert ask("path", "--k", "1", diagram="T..\n..T\nN..")["route"] == ["a1", "c2"]
    assert {"a3", "i3"} <= set(ask("visit")["route"])
    assert ask("map", "--legend", "*=blocked", diagram="*.\n..\nN.")["distances"] == [
        [0, None],
        [None, None],
        [None, 1],
    ]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("distance a1 b2 --size 3", "cut off"),
        ("path a1 h8 --k 7", "wrong parity"),
        ("visit a1 b3 b2 --size 3", "cut off"),
        ("path a1 1000000,1000000 --size 1e9 --blocked b3 --k 3", "too far"),
        ("path a1 1000000,1000000 --size 1e9 --blocked b3 --k 4 --piece horse", "too far"),
        ("tour b1 --size 5", "no tour"),
        ("tour a1 --size 8001 --closed", "no tour"),
    ],
)
def test_no_route(cli, command, reason):
    text, data = cli(*command.split()), cli(*command.split(), "--json")
    assert (text.status, text.out, data.status, data.err) == (1, "", 1, "")
    assert text.err.startswith(f"bitknight: {reason}")
    assert json.loads(data.out)["reason"].startswith(reason)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("distance a1", "no target"),
        ("map", "no start"),
        ("distance a1 i9", "off the 8x8"),
        ("distance a1 5", "file,rank"),
        ("distance a1 b2 --size 0", "at least 1"),
        ("distance a1 b2 --size 3x4x5", "WxH"),
        ("distance a1 b2 --piece rook", "--piece must be"),
        ("distance a1 b2 --avoid pawns", "needs --fen"),
        (f"distance b1 b2 --fen {FEN} --piece king", "cannot be used with"),
        (f"distance e1 b2 --fen {FEN}", "not a knight"),
        ("distance a1 b2 --fen 8/8", "2 ranks"),
        ("path a1 b2 --k x", "whole number"),
        ("map a1 --size 100000", "limit"),
        ("count a1 b2 --k 1e9", "--mod"),
        ("tour a1 --blocked d4,d5 --budget 5", "--budget"),
        ("path a1 h8 --svg - --json", "standard output"),
        ("map --board - --legend free", "--legend takes entries"),
        ("map --board - --legend ab=free", "--legend takes entries"),
        ("solve no-such-file", "no-such-file: No such file"),
        ("map a1 --svg no-such-folder/map.svg", "no-such-folder/map.svg: No such file"),
    ],
)
def test_bad_input(cli, command, message):
    result = cli(*command.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_a_blocked_start_gets_a_warning(cli):
    result = cli("distance", "a1", "b3", "--blocked", "a1")
    assert (result.status, result.out) == (0, "1\n")
    assert "warning: the start a1 is blocked" in result.err


def test_json_for_a_route_of_any_length(cli):
    found = json.loads(cli("path", "a1", "h8", "--k", "1e18", "--json").out)
    assert sum(len(leg["squares"]) * leg["repeats"] for leg in found["legs"]) == 10**18 + 1
    assert (found["distance"], found["legs"][-1]["squares"][-1]) == (6, "h8")


def test_a_count_of_any_length_is_printed(cli):
    assert len(cli("count", "a1", "--size", "3", "--k", "20000").out) == 6021 + 1  # 2**20000


@pytest.mark.parametrize(
    "command",
    [
        "distance a1 h8",
        "path a1 h8",
        "map a1",
        "moves d4",
        "count a1 h8",
        "count a1 --table",
        "visit a1 h8 a8",
        "tour a1",
    ],
)
def test_every_board_command_saves_a_picture(cli, command, tmp_path):
    assert cli(*command.split(), "--svg", tmp_path / "a.svg").out == cli(*command.split()).out
    assert os.listdir(tmp_path) == ["a.svg"]
    picture = (tmp_path / "a.svg").read_text()
    assert picture.count("<") > bk.Board(8).to_svg(start="a1").count("<")  # it shows an answer


@pytest.mark.parametrize("name", ["new/", "new/.", "old", "old/", ""])
def test_a_directory_is_no_output_file(cli, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("old")
    result = cli("map", "a1", "--svg", name)
    assert (result.status, result.out) == (2, "")
    assert ("names a directory" if name else "is empty") in result.err
    assert (os.listdir(), os.listdir("old")) == (["old"], [])


@pytest.mark.parametrize(
    ("name", "is_misleading"),
    [("x.png", True), ("x.PDF", True), ("x.SVG", False), ("x.out", False), ("x", False)],
)
def test_a_suffix_of_another_format_gets_a_warning(cli, name, is_misleading, tmp_path):
    result = cli("distance", "a1", "h8", "--svg", tmp_path / name)
    assert (result.status, result.out) == (0, "6\n")
    assert ("warning: --svg writes SVG" in result.err) == is_misleading
    assert (tmp_path / name).read_text().startswith("<svg")


def test_a_tour_that_is_too_large_to_print_is_not_built(cli, monkeypatch):
    monkeypatch.setattr(bk, "find_tour", lambda *_, **__: pytest.fail("the tour was built"))
    result = cli("tour", "a1", "--size", "8000")
    assert result.status == 2 and "--svg" in result.err


@pytest.mark.parametrize("error", [RecursionError, KeyError, AssertionError, ImportError])
def test_an_unexpected_error_is_not_status_1(error, monkeypatch, capsys):
    def fail(*_, **__):
        raise error("out of order")

    monkeypatch.setattr(bk, "find_tour", fail)
    assert main(["tour", "a1"]) == 2
    assert f"failed with {error.__name__}" in capsys.readouterr().err


@pytest.mark.filterwarnings("default")
def test_a_warning_of_the_library_takes_one_line(cli, monkeypatch):
    monkeypatch.setattr(bk, "count_walks", lambda *_, **__: warnings.warn("slow", stacklevel=1))
    assert cli("count", "a1", "--k", "2").err == "bitknight: warning: slow\n"


def test_two_formats_cannot_share_a_file(cli, tmp_path):
    page = tmp_path / "a.html"
    result = cli("maze", "--moves", "3", "--html", page, "--play", page)
    assert (result.status, page.exists()) == (2, False)
    assert "--play and --html both write to" in result.err


def test_import_and_help_do_not_load_numba(children):
    code = """
        import contextlib, io, sys
        import bitknight
        from bitknight._cli import main
        for arguments in ["--help"], ["path", "--help"]:
            with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
                main(arguments)
        print({"numba", "numpy", "chess"} & set(sys.modules))
    """
    assert children.run(code) == "set()"


def test_python_dash_m_reads_standard_input():
    command = [sys.executable, "-m", "bitknight", "solve", "-"]
    assert subprocess.check_output(command, input="..\n..\nN.\nb3 1\nb3 2", text=True) == "YN\n"
