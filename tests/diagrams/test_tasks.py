"""Tasks and their diagrams, as people save or type them."""

import contextlib
import gzip
import json

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from samples import GARDEN, GARDEN_ANSWERS, GARDEN_QUERIES, names

import bitknight as bk
from bitknight import _plans
from bitknight._cli.arguments import parser
from bitknight._diagrams import lists
from fuzzing.task_files import lines_of

BOARD, QUERIES = "\n".join(GARDEN), "\n".join(GARDEN_QUERIES)
CLEAN = f"{BOARD}\n\n{QUERIES}\n"


def labelled(pattern):
    rows = (pattern.format(rank=8 - i, row=r, spaced=" ".join(r)) for i, r in enumerate(GARDEN))
    return "\n".join(rows)


SAME = {
    "clean": CLEAN,
    "no blank line": f"{BOARD}\n{QUERIES}",
    "crlf and bom": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "latin-1 title": f"Jardín, día 3\n{CLEAN}".encode("latin-1"),
    "title and case": "Walled garden, week 3\n\n" + CLEAN.swapcase().replace(" ", "\t"),
    "title as wide as a row, set apart": f"Puzzle 12\n\n{CLEAN}",
    "double spaced": CLEAN.replace("\n", "  \n\n"),
    "judge": f"8\n{BOARD.replace('N', 'K').replace('x', '#')}\n7\n{QUERIES}",
    "labelled": f"{labelled('{rank} {row}')}\n  abcdefgh\n{QUERIES}",
    "spaced": f"  a b c d e f g h\n{labelled('{rank} {spaced} {rank}')}\n\n{QUERIES}",
    "labels on the right": f"{labelled('{row} {rank}')}\n\n{QUERIES}",
    "framed": f"  +--------+\n{labelled('{rank} |{row}|')}\n  +--------+\n{QUERIES}",
    "csv": f"{BOARD}\nsquare,k\n{QUERIES.replace(' ', ',').replace('1000000000', '1e9')}",
    "spreadsheet": labelled("{spaced}").replace(" ", ";") + "\n;;;\n" + QUERIES.replace(" ", ";"),
    "grouped digits": CLEAN.replace("999999999", "999,999,999").replace("1000000000", "10^9"),
    "comments": f"# week 3\n{BOARD}\n\n# the queries\n{QUERIES}  # the start",
    "a query that is a comment": f"{BOARD}\n# d3 4\n// d3 5\n{QUERIES}",
    "comments among the rows": CLEAN.replace("..x.x...", "// a gap\n..x.x..."),
    "headings": f"Level 123\n{BOARD}\nAnswer these:\n{QUERIES}\nGood luck!",
    "short comments": f"{BOARD}\n# max K\n# e.g. c2\n#d3 5\n#see d3 5\n# 8x8\n{QUERIES}\n# v1.2",
    "a heading as wide as a row": f"{BOARD}\nQueries:\n{QUERIES}",
    "a count and a size": f"1\n8 8\n{CLEAN}",
    "a list, and queries in lines": f"{json.dumps(GARDEN)}\n{QUERIES}",
    "json with other keys": json.dumps(
        {"id": {"board": 1, "Board": 2}, "board": GARDEN, "queries": GARDEN_QUERIES}
    ),
    "a python dict": repr({"chessboard": GARDEN, "queries": GARDEN_QUERIES}),
    "powers": CLEAN.replace("999999999", "10**9 - 1").replace("1000000000", "2^64"),
    "fenced task literal": f"```\n0)\n{json.dumps(GARDEN)}\n{json.dumps(GARDEN_QUERIES)}\n```",
    "squares in numbers": CLEAN.replace("d3 3", "3,2 3").replace("h1 ", "(7, 0) "),
    "a count among comments": f"{BOARD}\n# the queries\n7\n// all of them\n{QUERIES}",
    "word processor": CLEAN.replace("...", "…"),
    "json": json.dumps({"queries": GARDEN_QUERIES, "chessboard": GARDEN}, indent=1),
    "task literal": "".join(f"{{{json.dumps(part)[1:-1]}}}" for part in (GARDEN, GARDEN_QUERIES)),
}


@pytest.mark.parametrize("name", SAME)
def test_one_task_in_many_forms(cli, name):
    result = cli("solve", "-", stdin=SAME[name])
    assert (result.status, result.out, result.err) == (0, GARDEN_ANSWERS + "\n", "")


def with_row(index, row):
    return "\n".join([*GARDEN[:index], row, *GARDEN[index + 1 :], "", QUERIES])


REFUSED = [
    ("", "there is no board"),
    (gzip.compress(CLEAN.encode(), mtime=0), "this is not text"),
    (BOARD, "line 8: no queries"),
    (f"{BOARD}\n\nd3 3\nh1", "line 11: the query 'h1' has no K"),
    (f"{BOARD}\nd3 -1", "line 9: K must be a whole number"),
    (f"{BOARD}\nd3 1.5", "line 9: K must be a whole number"),
    (f"{BOARD}\nd3 1.00E+09", "may have been rounded"),
    (f"{BOARD}\nd3,1,000", "more than two columns"),
    (f"{BOARD}\nd3 1e5000", "line 9: K is past the limit"),
    (f"{BOARD}\ni9 2", "line 9: square 'i9' is off"),
    (f"{BOARD}\nd3 3\nd3 and so on", "line 10: K must be a whole number"),
    (f"{BOARD}\nd3 3\nLast one: d3 4", "line 10: expected a query"),
    (f"{BOARD}\nd3 3\n3 4\nd3 4", "line 10: expected a query"),
    (f"#####\n# ex 1\n#####\n\n{CLEAN}", "line 2"),
    (f"{BOARD}\nd3 3 100", "line 9: K must be a whole number"),
    (f"{BOARD}\n3\nd3 3\nd3 2", "line 9: the number of queries is given as 3, but 2"),
    (f"d3 3\n{CLEAN}", "line 1: this query stands above"),
    (f"{BOARD}\n\n########\nd3 3", "line 10: this line stands apart"),
    ("N...\n....\n\n...x\n....\na1 0", "line 4: this line stands apart"),
    ("N,.,.\n,,\n.,.,x\na1 0", "line 2, column 1: this is not a whole row"),
    ("N,,.\n.,,.\na1 0", "line 1: this row has an empty cell"),
    ("N,.,\n,.,.\na1 0", "line 2: this row has an empty cell"),
    ("#N  #\n#  .#\na1 0", "line 1, column 1: the cell '#N' holds several squares"),
    ("N...\n....\n....  third rank here\na1 0", "line 3: '....  third rank here' holds 4 squares"),
    ("N__\n___\na1 0", "line 1, column 2: '_'"),
    ("Mazes\nN....\na1 0", "line 1, column 1: 'M' is not one of"),
    ("8" + " " * 200_000 + "rows\nN.", "no queries"),
    (with_row(7, "#oo#oo#"), "line 8"),
    ('{"board": ["N"], "queries": ["a1 0"], "queries": []}', "given twice"),
    ("{'board': ['N'], 'queries': ['a1 0'], 'queries': ['a1 1']}", '"queries" is given twice'),
    (with_row(7, "..o..... // note"), "line 8, column 1: '..o.....'"),
    ("# .yy.\nN # . #\n. . # #\na1 1", "line 1"),
    ("N...\n....\n..x // last\nc1 1", "line 3"),
    ("N,.,.\n.,.,.\nwall,wall,.\nb1,1", "line 3, column 1: 'wall'"),
    *((f"{CLEAN}{query}", "line 17") for query in ("reach c2 in 1", "c2 -> 1", "#REF!,1")),
    ('5 5\n["N..", "..."]\nc1 1', "line 1: the size is given as 5 5"),
    ("N..\n...\nc1 1\n2,1,1\n3 2\nN..\n...\nc1 1", "line 4: expected a query"),
    ("N..\n...\nc1 1\n3,2,1\nN..\n...\nc1 1", "line 4: expected a query"),
    (with_row(0, "........"), "line 1: the board that starts here has no knight"),
    (with_row(2, "....N..."), "line 3: there is more than one knight"),
    (with_row(4, "..xxx.."), "line 5: the row '..xxx..' has 7 squares"),
    (with_row(4, "..***..."), "line 5, column 3: '*' is a wall in some sources"),
    (with_row(7, "...o...."), "line 8, column 4: 'o'"),
    (with_row(7, "oooooooo"), "line 8, column 1: 'o'"),
    (with_row(7, "..."), "line 8: the row '...' has 3 squares"),
    (with_row(0, "-N------"), "line 1, column 1: '-'"),
    (with_row(0, ".N......."), "line 1: the row '.N.......' has 9 squares"),
    (f"9 8\n{CLEAN}", "line 1: the size is given as 9 8"),
    (f"{BOARD}\nabcdefg\n{QUERIES}", "line 9: 7 files are named"),
    ("1 N..\n2 ...\n3 ...\na1 0", "line 1: the row labelled 1"),
    ("0 1 0\n1 0 0\n0 0 1\na1 0", "--legend"),
    ('{"chessboard": ["N.",\n".o"], "queries": ["a1 1"]}', "line 1: in row 2 of this list"),
    ('{"chessboard": ["N."],\n"queries": ["a1 1"', "line 1: not valid JSON"),
    ('{"chessboard": ["N."], "queries": [7]}', "a list of strings"),
    ('{"board": ["N."], "queries": ["a1 0"], "piece": "king"}', 'the key "piece"'),
    ('{"board": ["N."], "queries": ["a1 0"], "Blocked": "b1"}', 'the key "blocked"'),
    (f"{BOARD}\n4,4,7", "line 9: expected a query"),
    (f"{BOARD}\n8,0 7", "line 9: square (8, 0) is off"),
    (f"{BOARD}\nd3 3\nd\u00e9 3".encode("cp1252"), "line 10: this is not text"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_damaged_tasks(cli, text, message):
    result = cli("solve", "-", stdin=text)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("N...\n....\n.oo\n", 3),
        ("N...\n....\n\n.oo\n", 4),
        ("Level 3: ......\nN.....\n......", 1),
        ("N.....\n......\n...... the bottom of the cave", 3),
        ("#### the top wall\n#N.#\n####", 1),
        ("# . . # the top row\n# N . #\n# . . #", 1),
        ("N..\n...\nRow1: . . .", 3),
        ('cave = """......\n.xxxx.\n.xxxx.', 1),
        ('First: ["x", "."]\n["N", "."]\n[".", "."]', 1),
    ],
)
def test_a_line_that_could_hold_a_row_is_read_or_refused(text, line):
    with pytest.raises(bk.ParseError) as caught:
        bk.parse_diagram(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "title",
    [
        "Exercise 1.",
        "Maze no. 3",
        "maze.txt",
        "An 8 x 8 board",
        "### Week 3 mazes",
        "// N.x..",
        "Level 10",
        "K = 3",
    ],
)
@pytest.mark.parametrize("legend", [{}, {0: "free", 1: "blocked"}])
def test_a_plain_title_or_caption_is_skipped(title, legend):
    rows = "N.x..x.....x\n............"
    assert bk.parse_diagram(f"{title}\n{rows}\n{title}", legend=legend) == bk.parse_diagram(rows)


def test_equal_diagrams_have_one_hash():
    assert len({bk.parse_diagram(text) for text in ("N.\n.T", "n .\n. t", "N.\nT.")}) == 2


def test_any_rectangle_and_its_marks():
    diagram = bk.parse_diagram("t.#.T\ns.X..\n\nA caption, which is ignored")
    assert diagram.board == bk.Board(5, 2, blocked="c1 c2")
    assert (str(diagram.start), names(diagram.targets)) == ("a1", "a2 e2")
    assert bk.parse_diagram(".").start is None


@pytest.mark.parametrize("text", ["100\n0S1", "3 2\n1 0 0\n0 S 1", "2 100\n1 0S1", "1,0,0\n0,S,1"])
def test_a_legend_of_digits(text):
    diagram = bk.parse_diagram(text, legend={"0": "free", "1": "blocked"})
    assert (diagram.board, str(diagram.start)) == (bk.Board(3, 2, blocked="a2 c1"), "b1")


def test_a_top_row_with_a_cell_like_a_number_is_no_title():
    diagram = bk.parse_diagram("4 1. 4\n3 .N 3\n2 .. 2\n1 .. 1", legend={"1": "blocked"})
    assert diagram.board == bk.Board(2, 4, blocked="a4")


def test_digits_of_the_legend_are_not_rank_labels():
    legend = {"0": "free", "1": "blocked", "2": "start"}
    assert bk.parse_diagram("2 0 0 1\n1 0 1 0", legend=legend).board == bk.Board(
        4, 2, blocked="a1 c1 d2"
    )


BAD_LEGENDS = [
    {"*": "wall"},
    {"**": "free"},
    {",": "free"},
    {"007": "free"},
    {"-0": "free"},
    {" ": "free", "27": "blocked"},
    {0.5: "free"},
    {True: "free"},
    "*",
]


@pytest.mark.parametrize("legend", BAD_LEGENDS)
def test_bad_legends(legend):
    with pytest.raises((TypeError, ValueError), match=r"legend|must mean"):
        bk.parse_diagram("N.", legend=legend)


def test_parse_errors_carry_their_place():
    with pytest.raises(bk.ParseError) as caught:
        bk.parse_diagram("title\n\n2 N . .\n1 . o .")
    assert (caught.value.line, caught.value.column) == (4, 5)


@given(st.integers(1, 30), st.integers(1, 30), st.floats(0, 1), st.integers(0, 2**32))
def test_printing_then_parsing_a_board_returns_it(width, height, density, seed):
    board = bk.Board.from_array(np.random.default_rng(seed).random((height, width)) < density)
    assert bk.parse_diagram(str(board)).board == board


FRAGMENTS = [
    *'.xN#T*018a \n\n\r,;|"{}[]:+-e^R\0é',
    "d3 3",
    "1e",
    "chessboard",
    "....\n",
    "2 ",
    "1 ",
]


def damaged(sample):
    data = sample if isinstance(sample, bytes) else sample.encode()
    edit = st.integers(0, len(data)), st.integers(0, 9), st.sampled_from(FRAGMENTS)
    return st.builds(lambda at, cut, new: data[:at] + new.encode() + data[at + cut :], *edit)


@settings(max_examples=1500)
@given(
    st.binary()
    | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)
    | st.sampled_from(list(SAME.values())).flatmap(damaged),
    st.sampled_from([None, {"0": "free", "1": "blocked"}]),
)
def test_any_bytes_give_a_result_or_a_parse_error(data, legend):
    refusals = bk.ParseError, bk.LimitError
    with contextlib.suppress(refusals):
        assert isinstance(bk.parse_diagram(data, legend=legend).board, bk.Board)
    with contextlib.suppress(refusals):
        assert set("".join(lines_of(data, legend))) <= {"Y", "N"}
    with contextlib.suppress(refusals):
        assert set(_plans.parse(data)[1]) <= set("LRUD")


@pytest.mark.parametrize("title", ["Start at N. Get to T.\n", "**Maze 1**"])
def test_titles_with_marks_in_them(title):
    assert bk.parse_diagram(f"{title}\nN....\n.x...\n....T\n").board == bk.Board(5, 3, blocked="b2")


TITLES = """Level 12; Level 123; Puzzle #12; Maze 1; Task 2; Test 10; Case #3:; Exercise 3.
Week 3, day 2; Knight's tour; The walled garden; Problem A; Round 1 of 4; Homework (hard); 8x8 board
Map: forest; === Level 4 ===; ## Maze 7; **Bonus**; maze_01.txt; Due 2026-12-31; Sample input 1
Übung 5; 第3题; N is the knight, x is a wall; From b8 to d3; Name: ________; Version 1.2
Get out!; Exam 2"""


@pytest.mark.parametrize("title", TITLES.replace("\n", "; ").split("; "))
def test_an_ordinary_title_right_above_the_board(title):
    assert list(lines_of(f"{title}\n{CLEAN}")) == [GARDEN_ANSWERS]


@pytest.mark.parametrize("line", ["Ex. 2", "Exercise", "Board: ........", "..o.....", "d3 3"])
def test_an_error_about_text_gives_its_line_and_a_way_out(line):
    with pytest.raises(bk.ParseError, match=r"^line 2\b.*// at its start makes it a comment"):
        list(lines_of(f"Week 3\n{line}\n{CLEAN}"))
    assert list(lines_of(f"Week 3\n//{line}\n{CLEAN}")) == [GARDEN_ANSWERS]


def test_a_query_in_numbers_does_not_pass_for_column_numbers():
    assert list(lines_of("..N\n...\n...\n0,1 2\n0,1 1\n")) == ["NY"]


def test_every_option_about_a_board_is_refused_as_a_key():
    _, commands = parser._parsers()
    names = {action.dest for name in ("solve", "map") for action in commands[name]._actions}
    others = {"help", "files", "start", "more_starts", "board", "json_file", "svg_file"}
    assert names - others == lists.OPTIONS


@pytest.mark.parametrize("text", ["N000\n0000\n001\nc1 1", "001\nN000\n0000\nc1 1"])
def test_a_short_row_of_digits_is_no_count(text):
    with pytest.raises(bk.ParseError, match="the row '001' has 3 squares"):
        list(lines_of(text, {0: "free", 1: "blocked"}))
