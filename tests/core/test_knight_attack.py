import itertools
from random import Random

import pytest
from samples import GARDEN, GARDEN_ANSWERS, GARDEN_QUERIES, SETTLES_LAST

import bitknight as bk
from fuzzing.oracle import Oracle

# The four published examples of TopCoder's KnightAttack task.
EXAMPLES = [
    (
        "........ .N...... ........ ........ ........ ........ ........ ........",
        "a5 1,c5 1,d6 1,d8 1",
        "YYYY",
    ),
    (
        "...x.... .N...... ...x.... ..x..... ..xx.... ....xx.. ...x.... ..x.....",
        "a5 1,b3 2,a1 3,c2 4,e1 5,g2 6",
        "YYYYYY",
    ),
    (
        ".x.xx..x .x.x.xx. xx..xx.. x.x.xx.. .x.xx... x..N..xx xx....xx x.xx....",
        "b3 24,e2 42,e2 13,d5 475,g6 60,h5 445,f1 404,a4 535,e2 748,g5 844,d5 683,g6 467,h1 "
        "755,h7 932,c7 81,c6 616,h1 706,e2 449,c2 109,g1 456,b1 533,b3 921,b1 65,e2 235,b1 "
        "635,c7 713,d2 351,a4 933,d6 854,a8 394,g8 603,e3 534,h4 265,e3 416,a7 638,e2 611,f3 "
        "770,e3 102,e2 205,f3 221,c7 515,c4 951,b5 557,c3 114,c6 110,f2 254,h7 830,c8 257,c2 "
        "673,b3 16",
        "YYNNYNYNYNNNNYYYYNNNNNNNNYYNNYNNYNNNYNNNYNNNYNYNNY",
    ),
    (
        "xxxxxxxx xxxxxxxx xxNxxxxx xxxxxxxx xxxxxxxx xxxxxxx. xxxxxxxx .xxxxxxx",
        "a1 33333,h3 12222",
        "NN",
    ),
]


@pytest.mark.parametrize(("rows", "queries", "answers"), EXAMPLES, ids=range(4))
def test_published_examples(rows, queries, answers):
    assert bk.answer_queries(rows.split(), queries.split(",")) == answers
    assert bk.KnightAttack().isReachable(rows.split(), queries.split(",")) == answers


def test_the_board_that_settles_last():
    queries = [f"b8 {k}" for k in (31, 32, 33, 34, 35, 10**40 + 1)]
    assert bk.answer_queries(SETTLES_LAST, queries) == "NNYNYY"


def test_occupied_squares_and_any_number_of_queries():
    assert bk.answer_queries(GARDEN, []) == ""
    assert bk.answer_queries(GARDEN, ["c4 3", "c4 4", "b8 0"] * 500) == "NNY" * 500


@pytest.mark.parametrize(
    ("rows", "query", "error", "message"),
    [
        (GARDEN[:7], "a1 1", bk.ParseError, "8 rows, got 7"),
        ([*GARDEN[:7], "." * 9], "a1 1", bk.ParseError, "line 8: .* 8 squares"),
        ([*GARDEN[:7], "...o...."], "a1 1", bk.ParseError, "line 8, column 4: 'o'"),
        ([*GARDEN[:7], "N......."], "a1 1", bk.ParseError, "exactly one N, got 2"),
        (["........"] * 8, "a1 1", bk.ParseError, "exactly one N, got 0"),
        ("".join(GARDEN), "a1 1", TypeError, "list of strings"),
        (GARDEN, "i1 1", bk.ParseError, "off the 8x8 board"),
        (GARDEN, "a1 -1", bk.ParseError, "whole number"),
        (GARDEN, ("a1", 1), TypeError, "must be of type str"),
    ],
)
def test_bad_input(rows, query, error, message):
    with pytest.raises(error, match=message):
        bk.answer_queries(rows, [query])


@pytest.mark.parametrize(
    ("query", "letter"),
    [
        ("D3\t3", "Y"),
        ("d3 3\n", "Y"),
        ("d3\n3", "Y"),
        ("d3\xa04", "N"),
        ("d3 1e18", "N"),
        (f"d3 {2**64 + 1}", "Y"),  # which would wrap round to 1
        (f"b8 {10**19 + 1}", "N"),
        ("d3 " + "0" * 30 + "3", "Y"),
    ],
)
def test_other_spellings_among_plain_ones(query, letter):
    for at in range(3):
        queries = ["d3 3", "d3 2"]
        queries.insert(at, query)
        assert bk.answer_queries(GARDEN, queries) == "YN"[:at] + letter + "YN"[at:]


@pytest.mark.parametrize("query", ["d3 3\nd3 2", "d3 \u0663", "\u01643 3", "", "d9 1", "d3 3x"])
def test_a_bad_query_keeps_its_number(query):
    with pytest.raises(bk.ParseError, match="line 2: in the queries"):
        bk.answer_queries(GARDEN, iter(["d3 3", query, "d3 2"]))


@pytest.mark.parametrize("size", [3, 8, 12, 40])
def test_solve_in_bulk_with_other_lines_mixed_in(cli, size):
    random = Random(size)
    squares = list(itertools.product(range(size), repeat=2))
    start, *walls = random.sample(squares, size * size // 3)
    oracle = Oracle(size, size, walls)
    rows = oracle.table(dict.fromkeys(walls, "x") | {start: "N"}, ".")[::-1]
    frontiers = [oracle.frontier([start], k) for k in range(40)]
    asked = [(random.choice(squares), random.randrange(40)) for _ in range(600)]
    forms = ["{} {}"] * 9 + ["{},{}", "{}  {}", "{} {}  # note", "\n# more\n{} {}", "{} {}\n"]
    lines = [random.choice(forms).format(bk.Square(*square), k) for square, k in asked]
    text = "\n".join(["week3 2024", "week4 2024", "", *map("".join, rows), "600", *lines])
    letters = "".join("NY"[square in frontiers[k]] for square, k in asked)
    assert cli("solve", "-", stdin=text).out == letters + "\n"

    text = text.replace("\n600\n", "\n\n") + "\na1 1"
    for faults in "\nzz1 1\na1 x", "\na1 x\nzz1 1":
        assert f"line {text.count(chr(10)) + 2}: " in cli("solve", "-", stdin=text + faults).err
    assert "line 2: this query stands" in cli("solve", "-", stdin=text.replace("week4", "a1")).err


@pytest.mark.parametrize("name", ["king", "camel", "horse"])
def test_solve_for_another_piece(cli, name):
    random = Random(name)
    piece = getattr(bk, name.upper())
    squares = list(itertools.product(range(9), repeat=2))
    start, *walls = random.sample(squares, 20)
    oracle = Oracle(9, 9, walls, piece.steps, piece.via)
    rows = oracle.table(dict.fromkeys(walls, "x") | {start: "N"}, ".")[::-1]
    frontiers = {k: oracle.frontier([start], k) for k in (0, 1, 2, 3, 6, 10**18, 10**18 + 1)}
    asked = list(itertools.product(squares, frontiers))
    text = "\n".join([*map("".join, rows), *(f"{bk.Square(*at)} {k}" for at, k in asked)])
    letters = "".join("NY"[at in frontiers[k]] for at, k in asked)
    assert cli("solve", "-", "--piece", name, stdin=text).out == letters + "\n"


def test_solve_takes_any_k_for_a_piece_that_cannot_step_back(cli):
    oracle = Oracle(4, 4, [(1, 1)], bk.HORSE.steps, bk.HORSE.via)
    asked = list(itertools.product(oracle.squares, [10**30, 10**30 + 1]))
    text = "....\n....\n.x..\nN...\n" + "\n".join(f"{bk.Square(*at)} {k}" for at, k in asked)
    letters = "".join("NY"[at in oracle.frontier([(0, 0)], k)] for at, k in asked)
    assert cli("solve", "-", "--piece", "horse", stdin=text).out == letters + "\n"


def test_the_task_and_bitboard_load_little(children):
    code = """
        import pathlib, sys
        import bitknight as bk
        assert bk.answer_queries(["N......."] + ["........"] * 7, ["b6 1", "b6 1e30"]) == "YN"
        assert bk.bitboard.squares(bk.bitboard.attacks(bk.bitboard.mask("a1")))
        ours = [module for name, module in sys.modules.items() if name.startswith("bitknight")]
        files = {vars(module)["__file__"] for module in ours if "__file__" in vars(module)}
        texts = [pathlib.Path(file).read_text() for file in files]
        assert not any(f"class {name}" in "".join(texts) for name in ("Board", "Scene", "Diagram"))
        print("".join(texts).count("\\n"))
    """
    assert int(children.run(code)) <= 2500


def test_queries_keep_their_order_in_a_long_file(cli):
    picks = Random(1).choices(range(len(GARDEN_QUERIES)), k=140_000)  # over twice 65,536
    lines = [GARDEN_QUERIES[pick] for pick in picks]
    for at in 135_000, 65_535, 10:
        lines.insert(at, "# a comment")
    answers = cli("solve", "-", stdin="\n".join([*GARDEN, *lines])).out.strip()
    assert len(answers) == len(picks)
    wrong = (at for at, pick in enumerate(picks) if answers[at] != GARDEN_ANSWERS[pick])
    assert next(wrong, None) is None


def test_no_text_takes_the_scanner_out_of_bounds(children):
    code = """
        import stress
        stress.main("--seed 5 --cases 1500 --only queries".split())
        stress.main("--seed 5 --cases 100 --only task-files".split())
    """
    assert children.run(code, NUMBA_BOUNDSCHECK=1).count("no mismatch") == 2
