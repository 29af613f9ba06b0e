"""`reach.cycle`, pictures of a frontier, and the `frontiers` command."""

import json
import pickle
import re
from xml.etree import ElementTree

import pytest
from samples import SETTLES_LAST

import bitknight as bk
from fuzzing.frontiers import naive_cycle
from fuzzing.oracle import Oracle

RINGS = bk.Piece([(1, 0), (0, 1), (-1, -1)])


@pytest.mark.parametrize(
    ("reach", "cycle"),
    [
        (lambda: bk.Board(8, blocked="b3 c2").flood("a1"), (1, 1)),
        (lambda: bk.Board(3, 2).flood("a1"), (0, 2)),
        (lambda: bk.Board(3, 2, blocked="a1").flood("a1"), (2, 1)),
        (lambda: bk.Board(8, piece=bk.KING).flood("a1"), (7, 1)),
        (lambda: bk.Board(2, piece=RINGS).flood("a1"), (0, 3)),
        (lambda: bk.parse_diagram("\n".join(SETTLES_LAST)).board.flood("b1"), (32, 2)),
        (lambda: bk.Board(5000, 1, piece=bk.WAZIR).flood("a1"), (4998, 2)),
        (lambda: bk.Board(300, 1, piece=bk.Piece([(1, 0)])).flood("a1"), (300, 1)),
    ],
)
def test_known_cycles(reach, cycle):
    found = reach().cycle()
    assert (found.settled, found.period) == cycle
    assert pickle.loads(pickle.dumps(found)).settled == cycle[0]
    assert b"_boards" not in pickle.dumps(found)


def test_a_capture_ends_its_walk():
    reach = bk.Position.from_fen("8/8/8/8/8/1p6/2P5/N7").flood("a1", capture=True)
    assert reach.cycle() == (2, 1)


def labels(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_picture_of_one_frontier():
    reach = bk.Board(8).flood("a1")
    assert labels(reach.to_svg(k=0)).count("0") == 1
    assert labels(reach.to_svg(k=11)).count("11") == 32
    assert labels(reach.to_svg(k=10**30)).count("1.0e30") == 32
    assert len(bk.Board(1000).flood("a1").to_svg(k=200)) < 200_000
    with pytest.raises(ValueError, match="k must be at least 0"):
        reach.to_svg(k=-1)


@pytest.mark.parametrize("name", ["knight", "king", "horse"])
def test_the_command_lists_and_prints_each_frontier(cli, name):
    piece = getattr(bk, name.upper())
    moves = Oracle(7, 6, [(1, 1), (3, 2)], piece.steps, piece.via).moves
    frontiers, *cycle = naive_cycle(lambda f: (to for s in f for to in moves[s]), [(0, 0)])
    command = f"frontiers a1 --size 7x6 --blocked b2,d3 --piece {name}".split()

    found = json.loads(cli(*command, "--json").out)
    assert [found["start"], found["settled"], found["period"]] == ["a1", *cycle]
    assert [{tuple(bk.Square.from_name(s)) for s in f} for f in found["frontiers"]] == frontiers

    *bands, summary = cli(*command).out.split("\n\n")
    assert summary.endswith("settle at {}, with period {}\n".format(*cycle))
    printed = []
    for titles, *rows, _ in map(str.splitlines, bands):
        for title in re.finditer(r"F\((\d+)\)", titles):
            cells = [row[title.start() :].split()[1:8] for row in reversed(rows)]
            printed.append({(f, r) for r in range(6) for f in range(7) if cells[r][f] == title[1]})
    assert printed == frontiers


def test_many_frontiers_are_past_the_limit_of_text_but_can_be_drawn(cli):
    command = "frontiers", "a1", "--size", "400"
    result = cli(*command)
    assert result.status == 2 and "with period 2" in result.err and "--svg" in result.err
    deepest = bk.Board(400).flood("a1").distances.max()
    titles = [text for text in labels(cli(*command, "--svg", "-").out) if text.startswith("F(")]
    assert (len(titles), titles[0], titles[-1]) == (36, "F(0)", f"F({deepest})")
