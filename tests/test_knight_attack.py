import pytest
from samples import GARDEN, SETTLES_LAST

import bitknight as bk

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
