"""Boards as other programs write them. None may be read as something else."""

import io
import json

import chess
import chess.pgn
import numpy as np
import pytest

import bitknight as bk

DIGITS = {"0": "free", "1": "blocked"}
GRID = [[0, 0, 1, 0, 0], [0, 0, 0, 0, 1], [0, 1, 1, 0, 0], [1, 0, 0, 1, 0]]
WALLS = bk.Board(5, 4, blocked="c4 e3 b2 c2 a1 d1")


def saved(**options):
    text = io.StringIO()
    np.savetxt(text, GRID, **options)
    return text.getvalue()


def indexed(pattern, **options):
    return "".join(pattern.format(*row) for row in enumerate(saved(**options).splitlines()))


GRIDS = {
    "savetxt": saved(),
    "savetxt with a header": saved(header="my maze"),
    "decimals": saved(fmt="%.1f", delimiter=","),
    "bare points": saved(fmt="%d."),
    "padded": saved(fmt="%6.2f"),
    "decimal commas": saved(fmt="%.1f", delimiter=";").replace(".", ","),
    "negative zero": saved(fmt="%.1f").replace("0.0", "-0.0"),
    "to_csv": ",0,1,2,3,4\n" + indexed("{},{}\n", fmt="%.1f", delimiter=","),
    "to_csv without an index": "0,1,2,3,4\n" + saved(fmt="%d", delimiter=","),
    "a printed frame": "   0  1  2  3  4\n" + indexed("{}  {}\n", fmt="%d", delimiter="  "),
    "to_markdown": "| | 0 | 1 | 2 | 3 | 4 |\n|--:|--:|--:|--:|--:|--:|\n"
    + indexed("| {} | {} |\n", fmt="%d", delimiter=" | "),
    "file letters": "a b c d e\n" + saved(fmt="%d"),
    "a size and more": "4 5 10\n" + saved(fmt="%d"),
    "json": json.dumps(GRID, indent=1),
    "json object": json.dumps({"board": GRID}),
    "python": "grid = [\n" + "".join(f"  {tuple(row)},  # a row\n" for row in GRID) + "]",
    "python strings": repr([list(map(str, row)) for row in GRID]),
    "strings that lack commas": "[" + saved(fmt="'%d%d%d%d%d'") + "]",
    "a list to a line": "\n".join(map(str, GRID)),
    "c": str(GRID).replace("[", "{").replace("]", "}") + ";",
    "a float array's repr": repr(np.array(GRID, float)),
    "an array's repr": f"My maze\n{np.array(GRID, np.uint8)!r}",
    "javascript": f"// walls are 1\nconst cells = {json.dumps(GRID, indent=2)};\n",
}


@pytest.mark.parametrize("name", GRIDS)
def test_one_grid_in_many_forms(name):
    assert bk.parse_diagram(GRIDS[name], legend=DIGITS).board == WALLS


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_encodings(encoding, mark):
    assert bk.parse_diagram((mark + saved()).encode(encoding), legend=DIGITS).board == WALLS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0.5 0.0 0.0\n0.0 1.0 0.0", "line 1"),
        ("0 10\n1 10", "line 1"),
        (saved(fmt="%d%d%d %d%d"), "line 1"),
        ("0 1\n0 -1", "line 2, column 3: '-1' is not in the legend"),
        ("55,55,55\n0,1,0\n0,0,0", "line 1: the size is given as 55,55,55"),
        ("0,1,0\n0,0,0\n0,#VALUE!,1", "line 3, column 3: '#VALUE!'"),
        ("5.0 0.0\n1.0 0.0", "'5.0' is not in the legend"),
        ("[[0, 1],\n [0]]", "line 1: the row '0' has 1 squares"),
        ("[[0, 1],\n [0, 10]]", "line 1: in row 2 of this list, .* '10' is not in the legend"),
        ("[['0', ''], ['1', '']]", "not a whole row"),
        ("[[0, None]]", "'None' is not in the legend"),
        ("[[0, 1],\n [x, 0]]", "line 2: not valid JSON"),
        ("[[0, 1],\n [0, 1]", "line 1: not valid JSON: the bracket that opens here never closes"),
        (str(np.array(GRID)), "line 1: not valid JSON.*nor is it Python"),
        ("[[0," * 5000 + "0" + "]]" * 5000, "line 1"),
        ("[[" + "1" * 5000 + ", 0]]", "line 1"),
        ("2 2\n0 1\n0 1", "line 1: this may be a row, or a header"),
        ("2 3 0\n0 1 0\n0 1 0", "line 1: this may be a row, or a header"),
        (",0,1,2\n0,0,0,1\n2,0,1,0", "line 3: the row labelled 2"),
    ],
)
def test_damaged_or_ambiguous_grids(text, message):
    with pytest.raises(bk.ParseError, match=message):
        bk.parse_diagram(text, legend=DIGITS | {"2": "blocked", "3": "target"})


@pytest.mark.parametrize(("top", "height"), [("3 3\n2 3 0", 3), ("2 3", 2), ("3 3 0", 3)])
def test_a_top_line_that_is_not_ambiguous(top, height):
    legend = DIGITS | {"2": "blocked", "3": "target"}
    assert bk.parse_diagram(f"{top}\n0 1 0\n0 1 0", legend=legend).board.height == height


@pytest.mark.parametrize(
    "text",
    [
        "| a | b | c |\n|-|-|-|\n| N | - | x |\n| - | - | - |\n| - | x | - |",
        "|a|b|c|\n|-|-|-|\n|N|-|x|\n|-|-|-|\n|-|x|-|",
        "| N | - | x |\n| :-: | --- | --: |\n| - | - | - |\n| - | x | - |",
        "| N | - | x |\n| - | - | - |\n| - | x | - |",
        "| | | |\n|-|-|-|\n| N | . | x |\n| . | . | . |\n| . | x | . |",
        "|   | a | b | c |\n|---|---|---|---|\n| 3 | N | . | x |\n| 2 | . | . | . |\n|1|.|x|.|",
    ],
)
def test_a_markdown_rule_is_no_row(text):
    assert bk.parse_diagram(text, legend={"-": "free"}).board == bk.Board(3, 3, blocked="c3 b1")


def test_a_dash_may_open_the_legend(cli):
    result = cli("distance", "--board", "-", "--legend", "-=free,*=blocked", stdin="--T\nN*-")
    assert result.out == "1\n"


def test_a_moving_ai_map():
    text = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n@TGS\r\n.OW.\r\n"
    assert bk.parse_diagram(text) == bk.Diagram(bk.Board(4, 2, blocked="a2 b2 b1 c1"), None, [])
    assert bk.parse_diagram(text, legend={"W": "free"}).board.is_free("c1")
    with pytest.raises(bk.ParseError, match="the size is given as 4 3, but the board is 4x2"):
        bk.parse_diagram(text.replace("height 2", "height 3"))


def test_squares_in_numbers_count_from_the_origin(cli):
    moving_ai = "type octile\nheight 3\nwidth 2\nmap\nN.\n..\n..\n"

    def run(command, *options, queries=""):
        return cli(*command.split(), "-", *options, stdin=moving_ai + queries)

    assert run("moves 0,0 --board", "--origin", "top").out == "b1\n"
    assert run("moves 0,0 --board", "--origin", "bottom").out == "b3\n"
    assert run("moves a1 --count --board", "--blocked", "1,0", "--origin", "top").out == "0\n"
    assert run("moves a1 --board").out == "b3\n"
    assert run("solve", "--origin", "top", queries="1,2 1\n1,0 1\nb1 1").out == "YNY\n"
    for refused in run("distance a1 1,2 --board"), run("solve", queries="1,2 1"):
        assert refused.status == 2 and "--origin top" in refused.err
    assert cli("distance", "0,0", "b6", "--origin", "top").out == "1\n"


def test_a_query_in_numbers_does_not_pass_for_a_row():
    with pytest.raises(bk.ParseError, match="line 3: this may be a row or a query"):
        bk.parse_diagram("0,0,0\n0,1,0\n1,1 1", legend=DIGITS)


def test_a_diagram_in_a_named_encoding(cli):
    arguments = "distance", "--board", "-", "--legend", "·=free"
    data = "··T\nN··".encode("cp1252")
    assert "--encoding" in cli(*arguments, stdin=data).err
    assert cli(*arguments, "--encoding", "cp1252", stdin=data).out == "1\n"


TILES = {"-1": "free", "27": "blocked"}
TILE_GRID = np.where(GRID, 27, -1)


def tiles_saved(**options):
    text = io.StringIO()
    np.savetxt(text, TILE_GRID, **options)
    return text.getvalue()


TILED = tiles_saved(fmt="%d", delimiter=",")
TILE_MAPS = {
    "tiled's csv": TILED,
    "a tmx layer": '<data encoding="csv">\n' + TILED.replace("\n", ",\n", 3) + "</data>",
    "savetxt": tiles_saved(),
    "aligned": tiles_saved(fmt="%3d"),
    "zero-padded": TILED.replace("27", "027"),
    "decimal commas": tiles_saved(fmt="%.1f", delimiter=";").replace(".", ","),
    "a title and a size": f"Level 27\n5 4\n{TILED}",
    "a count that is a tile": f"27\n5 4\n{TILED}",
    "to_csv": ",0,1,2,3,4\n" + "".join(f"{i},{row}\n" for i, row in enumerate(TILED.split())),
    "ranks and files": "".join(f"{4 - i} {row}\n" for i, row in enumerate(TILED.split()))
    + "a b c d e",
    "json": json.dumps(TILE_GRID.tolist()),
    "a list to a line": "\n".join(map(str, TILE_GRID.tolist())),
}


@pytest.mark.parametrize("name", TILE_MAPS)
def test_one_map_of_tile_numbers_in_many_forms(name):
    assert bk.parse_diagram(TILE_MAPS[name], legend=TILES).board == WALLS


def test_any_integer_may_have_any_role():
    flipped = 2**31 + 27  # as Tiled writes a tile that is mirrored
    legend = {0: "free", np.int64(-1): "start", "12": "target", flipped: "blocked", 2**70: "free"}
    diagram = bk.parse_diagram(f"12,{flipped},0\n-1,{2**70},x", legend=legend)
    assert diagram.board == bk.Board(3, 2, blocked="b2 c1")
    assert (diagram.start, diagram.targets) == (bk.Square(0, 0), [bk.Square(0, 1)])


def test_a_tile_number_is_one_square_and_not_its_digits():
    legend = DIGITS | {"10": "blocked"}
    assert bk.parse_diagram("10\n0\n10", legend=legend).board == bk.Board(1, 3, blocked="a1 a3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"105,106,107,108,109\n{TILED}", "line 1: the size is given as 105,106"),
        (f"{TILED}5,6,7,8,9", "line 5, column 1: '5' is not in the legend"),
        (TILED.replace("-1", "#VALUE!", 1), "line 1, column 1: '#VALUE!' is not in the legend"),
        ("-1,27\n27,-1\n28,29", "line 3, column 1: '28' is not in the legend"),
        ("2,27,-1\n1,-1,-1", "line 1, column 1: '2' is not in the legend"),
        ("28,29,30\n31,32,33", "line 1, column 1: '28' is not in the legend"),
        ("-1,27,-1\n-1,27.5,-1", "line 2, column 4: '27.5' is not in the legend"),
        ("-1,27\n-1,,-1", "line 2: this row has an empty cell"),
        (f"{TILED}-1,27", "line 5: the row '-1,27' has 2 squares"),
    ],
)
def test_damaged_maps_of_tile_numbers(text, message):
    with pytest.raises(bk.ParseError, match=message):
        bk.parse_diagram(text, legend=TILES)


SPACE = {" ": "free"}
FLOOR = ["  # T", "     ", "S## #"]
SPACED_MAZES = {
    "bare": "\n".join(FLOOR),
    "crlf, with blank lines round it": "\r\n".join(["", *FLOOR, "", ""]),
    "a title and a size": "\n".join(["My first level", "5 3", *FLOOR]),
    "a code fence": "\n".join(["```", *FLOOR, "```"]),
    "strings": json.dumps(FLOOR),
    "lists": repr(list(map(list, FLOOR))),
}


@pytest.mark.parametrize("name", SPACED_MAZES)
def test_one_maze_with_spaces_for_floor_in_many_forms(name):
    diagram = bk.parse_diagram(SPACED_MAZES[name], legend=SPACE)
    assert diagram.board == bk.Board(5, 3, blocked="c3 b1 c1 e1")
    assert (str(diagram.start), str(*diagram.targets)) == ("a1", "e3")


def test_a_size_line_makes_a_margin_floor():
    board = bk.parse_diagram("3 3\n # \n # \n # ", legend=SPACE).board
    assert board == bk.Board(3, blocked="b1 b2 b3")


def test_with_spaces_for_floor_bars_and_frames_may_be_walls():
    legend = SPACE | dict.fromkeys("+-|", "blocked")
    board = bk.parse_diagram("+--+\n|S  \n+--+", legend=legend).board
    assert board.to_array().tolist() == [[1, 1, 1, 1], [1, 0, 0, 0], [1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("####\n#S\n####", "line 2: the row '#S' has 2 squares.*even at the end of a line"),
        ("#### \n#S #\n####", "line 1: the row '#### ' has 5 squares"),
        ("S  #\n\n#  T", "stands apart"),
        ("S  #\n  \n#  T", "line 2: the row '  ' has 2 squares"),
        ("#### \n#S # \n#### ", "may be floor, or a margin"),
        ("  ####\n  #S #\n  ####", "may be floor, or a margin"),
        ("2 S #\n1 # T", "line 1, column 1: '2'"),
        ("####\n#S\t#\n####", "line 2, column 3"),
        ("[['S', ''], ['#', '']]", "in row 1 of this list"),
    ],
)
def test_damaged_mazes_with_spaces_for_floor(text, message):
    with pytest.raises(bk.ParseError, match=message):
        bk.parse_diagram(text, legend=SPACE)


@pytest.mark.parametrize("text", ["#####\n#S  #\n# #T#\n#####", "#####\n#S #T\n# # #\n#####"])
def test_spaces_for_floor_without_a_legend_point_to_one(text):
    with pytest.raises(bk.ParseError, match="' =free'"):
        bk.parse_diagram(text)


@pytest.mark.parametrize(
    ("legend", "text"),
    [
        (["-1=free,27=blocked"], "-1,-1,T\nN,27,-1"),
        (["27=blocked -1=FREE"], "-1,-1,T\nN,27,-1"),
        (["27=blocked", "--legend", "-1=free"], "-1,-1,T\nN,27,-1"),
        ([" =free"], "  T\nN# "),
        (["*=blocked, =free"], "  T\nN* "),
        (["o=free, ==blocked"], "ooT\nN=o"),
    ],
)
def test_legends_on_the_command_line(cli, legend, text):
    assert cli("distance", "--board", "-", "--legend", *legend, stdin=text).out == "1\n"


@pytest.mark.parametrize("count", ["0", "1", "2", "10", "11", "1010", "1\n"])
@pytest.mark.parametrize("size", ["5 4", "4 5 10", "5x4", "5 4\na b c d e"])
@pytest.mark.parametrize("delimiter", ["", " "])
def test_a_count_above_the_size_line(count, size, delimiter):
    text = f"{count}\n{size}\n{saved(fmt='%d', delimiter=delimiter)}"
    assert bk.parse_diagram(text, legend=DIGITS).board == WALLS


def test_a_count_that_equals_the_number_of_lines_below_it():
    text = "3\n10 2\n1011110010\n1001110000"
    assert bk.parse_diagram(text, legend=DIGITS).board.height == 2


def test_a_count_and_a_size_that_are_all_digits_of_the_legend(cli):
    text = "1\n10\n" + "0000000000\n" * 9 + "N000000001\n1\nb3 1"
    assert cli("solve", "-", "--legend", "0=free,1=blocked", stdin=text).out == "Y\n"


@pytest.mark.parametrize("text", ["10\n101\n111", "1\n3 1 0\n0 1 0\n0 0 0", "1\n3 3\n010\n000"])
def test_a_short_top_row_is_no_count(text):
    with pytest.raises(bk.ParseError, match=r"line [12]: the size is given as"):
        bk.parse_diagram(text, legend=DIGITS | {"3": "blocked"})


A, B = "4k3/8/8/4B2n/8/8/8/4K3 b - - 0 1", "N3k3/p7/8/8/8/8/8/4K3 w - - 3 9"


@pytest.mark.parametrize("fen", [A, B, chess.STARTING_FEN])
def test_a_printed_chess_position_points_to_fen(fen):
    board = chess.Board(fen)
    bars = "\n".join(f"| {' | '.join(row.split())} |" for row in str(board).split("\n"))
    for text in str(board), board.unicode(), board.unicode(borders=True), bars.replace(".", " "):
        with pytest.raises(bk.ParseError, match="--fen"):
            bk.parse_diagram(text)


@pytest.mark.parametrize("order", [1, -1])
def test_a_damaged_row_of_tiles_does_not_pass_for_a_query(order):
    lines = ["zz27 27 27", "-1 27 -1 27", "27 -1 -1 27"][::order]
    with pytest.raises(bk.ParseError, match=f"line {lines.index('zz27 27 27') + 1}"):
        bk.parse_diagram("\n".join(lines), legend=TILES)
