"""What `explain` says of a square that holds a chess piece."""

import pytest

import bitknight as bk

POSITION = bk.Position.from_fen("8/8/8/8/1p5p/k1p5/3P4/1N6")


@pytest.mark.parametrize(
    ("target", "capture", "words"),
    [
        ("c3", True, "because it is defended"),
        ("a3", True, "the king stands on it"),
        ("a3", False, "the king stands on it"),
        ("d2", True, "own side"),
        ("d2", False, "own side"),
        ("b2", True, "because it is attacked"),
        ("h4", False, "capture=True"),
    ],
)
def test_advice_is_given_only_where_it_could_help(target, capture, words):
    reason = POSITION.flood("b1", avoid="attacks", capture=capture).explain(target)
    assert reason.startswith("blocked: ") and words in reason
    assert ("capture=True" in reason) == (target == "h4")


def test_captures_were_asked_for_though_there_are_none():
    reach = bk.Position.from_fen("8/8/8/8/1k6/2p5/8/1N6").flood("b1", avoid="attacks", capture=True)
    assert reach.explain("c3").endswith("because it is defended")


def test_visit_does_not_advise_an_option_that_it_lacks(cli):
    result = cli("visit", "b1", "h4", "--fen", POSITION.fen(), "--avoid", "attacks")
    assert result.status == 1 and result.err.endswith("because a piece stands on it\n")
