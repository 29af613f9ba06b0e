import base64
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest

import bitknight as bk


def parts(thing, tag):
    return ElementTree.fromstring(thing._repr_svg_()).findall(f".//{{*}}{tag}")


def test_text_grids():
    board = bk.Board(3, 3, blocked=["c2"])
    assert str(board) == "3 . . .\n2 . . x\n1 . . .\n  a b c"
    assert str(board.flood("a1")) == "3 6 1 4\n2 3 . x\n1 0 5 2\n  a b c"
    assert str(board.path("a1", "c1")) == "a1 b3 c1\n3 . 1 .\n2 . . x\n1 0 . 2\n  a b c"


def test_a_route_on_a_large_board_shows_its_surroundings():
    route = bk.Board(2000, blocked=["ab101"]).path("aa100", "ab102")
    assert str(route).splitlines()[3:6] == [
        "102  .  .  .  1  .  .",
        "101  .  .  .  x  .  .",
        "100  .  .  0  .  .  .",
    ]
    assert str(bk.Board(10**18)).startswith("<Board")


def test_a_heat_map_and_numbered_arrows():
    board = bk.Board(8, blocked=["c2"])
    cells = parts(board.flood("a1"), "rect")[1:]
    shades = {}
    for cell, moves in zip(cells, board.flood("a1").distances.ravel(), strict=True):
        shades.setdefault(moves, set()).add(cell.get("fill"))
    assert len(set.union(*shades.values())) == len(shades) == 8

    route = board.path("a1", "h8")
    assert sorted(t.text for t in parts(route, "text") if t.get("fill") == "#fff") == list(
        "0123456"
    )
    assert parts(route, "path")[0].get("d").count("M") == 2 * 6


def test_a_position_shows_its_pieces_and_the_squares_avoided():
    reach = bk.Position.from_fen("8/8/8/8/8/2p5/8/N7").flood("a1", avoid="pawns")
    assert {"♟", "♞"} <= {text.text[0] for text in parts(reach, "text")}
    assert sum(rect.get("opacity") is not None for rect in parts(reach, "rect")) == 2
    assert str(reach).splitlines()[5:7] == ["3 2 1 p 3 2 3 4 5", "2 3 ! 1 ! 3 4 3 4"]


def test_a_downscaled_picture_is_the_right_way_up():
    blocked = np.zeros((1000, 1000), bool)
    blocked[500:, :500] = True
    data = base64.b64decode(
        parts(bk.Board.from_array(blocked), "image")[0].get("href").split(",")[1]
    )
    rows = np.frombuffer(zlib.decompress(data[41:-16]), np.uint8).reshape(400, 1201)
    is_dark = rows[:, 1::3] < 128
    assert is_dark[:200, :200].all() and is_dark.sum() == 200 * 200


@pytest.mark.parametrize(
    "make",
    [
        lambda: bk.Board.from_array(np.random.default_rng(0).random((999, 1500)) < 0.3).flood(0),
        lambda: bk.Board(2, 10**6).flood("a1"),
        lambda: bk.Board(10**18, blocked=["c3"]),
        lambda: bk.Board(10**18).path("a1", (10**18 - 1, 10**17 + 1), 10**40),
        lambda: bk.find_tour(bk.Board(500), "a1"),
    ],
)
def test_large_pictures_have_a_bounded_size(make):
    picture = make()
    assert len(parts(picture, "*")) < 20 and len(picture.to_svg()) < 700_000


@pytest.mark.parametrize("file", range(1000, 1005))
def test_a_thin_wall_survives_downscaling(file):
    blocked = np.zeros((2000, 2000), bool)
    blocked[:, file] = True
    assert bk.Board.from_array(blocked).to_svg() != bk.Board(2000).to_svg()


def test_the_end_of_a_route_shows_its_length():
    board = bk.Board(2, 3)
    assert str(board.path("a1", "b3", 21)).splitlines()[:2] == ["a1 b3 (a1 b3)x10", "3  . 21"]
    assert str(board.path("a1", "b3", 2 * 10**99 + 1)).startswith(f"a1 b3 (a1 b3)x{10**99}\n")
    assert "1.0e5000" in str(board.path("a1", "b3", 10**5000 + 1))
