"""Plans, as people save or type them."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "5\nR R R U D D",
        "// 9\n5\nR R R\n  // not L\nU D D\n// end",
        b"\xef\xbb\xbf5\r\n\r\nr,r,r,u\r\nd d",
        "Exercise 1\nn = 5\nRRRUDD\n",
    ],
)
def test_plans(cli, text):
    assert cli("plan", "-", stdin=text).out == "3 4\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5\nR X", "line 2, column 3"),
        ("// a\n5\nTitle", "line 3, column 1: 'T' is not one of L R U D; if"),
        ("R R", "line 1"),
        ("0\nR", "at least 1"),
        ("", "expected"),
    ],
)
def test_bad_plans(cli, text, message):
    result = cli("plan", "-", stdin=text)
    assert result.status == 2 and message in result.err
