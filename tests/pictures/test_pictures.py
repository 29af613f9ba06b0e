import base64
import itertools
import pickle
import re
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest

import bitknight as bk
from bitknight._boards import pictured
from bitknight._pictures.canvas import GOLD, RED
from bitknight._values.square import Window

MOVERS = "knight", "bishop", "rook", "queen", "king"


def parts(thing, tag):
    svg = thing if isinstance(thing, str) else thing._repr_svg_()
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def square_under(x, y):
    """On an 8x8 board."""
    return str(bk.Square(int(float(x) // 48), 7 - int(float(y) // 48)))


def labels(thing):
    """The bold text on each square. A letter's place is its foot, so look a little higher."""
    found = {}
    for text in parts(thing, "text"):
        if text.get("font-weight"):
            square = square_under(text.get("x"), float(text.get("y")) - 4)
            found[square] = found.get(square, "") + text.text
    return found


def square_of(chessman):
    return square_under(*re.findall(r"[\d.]+", chessman.get("transform"))[:2])


def chessmen(thing):
    named = (group for group in parts(thing, "g") if group.get("aria-label"))
    return {square_of(group): group.get("aria-label") for group in named}


def stars(thing):
    tips = (star.get("points").split()[0].split(",") for star in parts(thing, "polygon"))
    return {square_under(*tip) for tip in tips}


def ringed(thing):
    discs = (disc for disc in parts(thing, "circle") if disc.get("fill") == GOLD)
    return {square_under(disc.get("cx"), disc.get("cy")) for disc in discs}


def taken(thing):
    return {square_of(group[0]) for group in parts(thing, "g") if group.get("opacity")}


def hatched(thing):
    """The squares that hold the middle of a diagonal stroke, which shows without colour."""
    tinted = {rect.get("fill") for rect in parts(thing, "rect") if rect.get("opacity")}
    paths = (path.get("d") for path in parts(thing, "path") if path.get("stroke") in tinted)
    ends = np.array(re.findall(r"[\d.]+", "".join(paths)), np.float64).reshape(-1, 2, 2)
    return {square_under(*middle) for middle in ends.mean(axis=1)}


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
    cells = parts(board.flood("a1"), "rect")[1:65]
    shades = {}
    for cell, moves in zip(cells, board.flood("a1").distances.ravel(), strict=True):
        shades.setdefault(moves, set()).add(cell.get("fill"))
    assert len(set.union(*shades.values())) == len(shades) == 8

    route = board.path("a1", "h8")
    assert sorted(t.text for t in parts(route, "text") if t.get("fill") == "#fff") == list(
        "0123456"
    )
    (heads,) = (path for path in parts(route, "path") if path.get("fill") == RED)
    assert heads.get("d").count("z") == 6


def test_a_position_shows_its_pieces_and_the_squares_avoided():
    reach = bk.Position.from_fen("8/8/8/8/8/2p5/8/N7").flood("a1", avoid="pawns")
    assert chessmen(reach) == {"a1": "white knight", "c3": "black pawn"}
    assert hatched(reach) == {"b2", "d2"}
    assert not re.search("&#|[^ -~\n]", reach.to_svg()), "it needs no font with chessmen"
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
    assert str(board.path("a1", "b3", 21)).splitlines()[:2] == [
        "a1 b3 (a1 b3)x10",
        "3  . 21",
    ]
    assert str(board.path("a1", "b3", 2 * 10**99 + 1)).startswith(f"a1 b3 (a1 b3)x{10**99}\n")
    assert "1.0e5000" in str(board.path("a1", "b3", 10**5000 + 1))


def test_a_question_shows_its_piece_and_its_goals():
    board = bk.Board(8, blocked="c2 c3")
    picture = board.to_svg(start="a1", targets="h8 c3")
    assert (chessmen(picture), stars(picture), labels(picture)) == (
        {"a1": "black knight"},
        {"h8", "c3"},
        {},
    )
    assert not chessmen(board) and not stars(board)
    diagram = bk.Diagram(board, bk.Square(0, 0), [bk.Square(7, 7), bk.Square(2, 2)])
    assert diagram.to_svg() == diagram._repr_svg_() == picture
    for wrong in {"start": "a9"}, {"targets": ["i1"]}:
        with pytest.raises(ValueError, match=next(iter(wrong))):
            board.to_svg(**wrong)


def test_any_piece_has_a_marker():
    def marked(piece):
        return bk.Board(8, piece=piece).to_svg(start="b2")

    assert chessmen(marked(bk.KING)) == {"b2": "black king"}
    assert labels(marked(bk.CAMEL)) == {"b2": "C"}
    assert len(parts(marked(bk.Piece([(0, 1)])), "circle")) == 3


@pytest.mark.parametrize("command", ["path", "distance", "count", "visit"])
def test_a_command_with_no_route_draws_the_question(cli, command):
    picture = cli(command, "a1", "h8", "--blocked", "b3 c2", "--svg", "-").out
    assert (chessmen(picture), stars(picture)) == ({"a1": "black knight"}, {"h8"})


@pytest.mark.parametrize("size", [(1, 1), (2, 2), (5, 1), (1, 5), (8, 8), (30, 11)])
def test_a_printed_diagram_reads_back(size):
    random = np.random.default_rng(size)
    for _ in range(20):
        roles = random.choice(list("..xT"), size[::-1])
        roles.flat[random.integers(roles.size)] = random.choice(list("N."))
        diagram = bk.parse_diagram("\n".join(map("".join, roles)))
        assert bk.parse_diagram(str(diagram)) == diagram


def test_a_square_visited_again_keeps_its_numbers():
    board = bk.Board(8)
    routes = [bk.visit(board, "b1", "h8 a8"), bk.visit(board, "a1", "b3 a1", ordered=True)]
    routes += [board.path("a1", "c1", k) for k in range(2, 20, 2)]
    for route in routes:
        visits = {}
        for move, square in enumerate(route):
            visits.setdefault(str(square), []).append(str(move))
        right = {
            square: ",".join(moves) if len(moves) <= 4 else f"{moves[0]},{moves[1]}..{moves[-1]}"
            for square, moves in visits.items()
        }
        assert labels(route) == right


@pytest.mark.parametrize("closed", [False, True])
def test_a_tour_is_one_line(closed):
    tour = bk.find_tour(bk.Board(8), "d4", closed=closed)
    (line,) = parts(tour, "polyline")
    corners = [square_under(*corner.split(",")) for corner in line.get("points").split()]
    assert corners == list(map(str, tour))
    assert not labels(tour) and len(parts(tour, "circle")) == 2 and "," not in str(tour)


def test_a_chess_route_shows_what_was_taken():
    position = bk.Position.from_fen("4k3/8/2p2b2/3p4/6n1/8/1P6/1N1R2K1")
    route = position.solve("d1", "capture_all", avoid="attacks").route
    assert taken(route) == {"c6", "d5", "f6", "g4"} and chessmen(route)["d1"] == "white rook"
    assert taken(position.solve("g1", "g4").route) == {"g4"}
    assert taken(position.flood("b1", capture=True).path("d5")) == {"d5"}
    assert not taken(position.board("b1").path("c3", "b1"))  # the knight has left b1


@pytest.mark.parametrize(
    ("goal", "starred", "rings"),
    [("a8 c6", {"a8"}, {"c6"}), ("capture_all", set(), {"c6", "f6"}), ("check", set(), {"e8"})],
)
@pytest.mark.parametrize("rank_2", ["8", "PP6"], ids=["solved", "shut in"])
def test_a_puzzle_shows_its_goals(cli, goal, starred, rings, rank_2):
    fen = f"4k3/8/2p2b2/8/8/8/{rank_2}/RK6"
    picture = cli("puzzle", "a1", *goal.split(), "--fen", fen, "--svg", "-").out
    assert ringed(picture) == rings
    assert (stars(picture), bool(labels(picture))) == (starred, rank_2 == "8")


@pytest.mark.parametrize(("letter", "name"), list(zip("NBRQK", MOVERS, strict=True)))
def test_a_question_has_stars_and_is_shaded_only_if_asked(letter, name):
    puzzle = bk.Puzzle(f"8/8/8/3p4/8/8/8/{letter}7", "a1", "c3 e5", avoid="attacks")
    question = puzzle.to_svg()
    assert chessmen(question) == {"a1": f"white {name}", "d5": "black pawn"}
    assert (stars(question), hatched(question), labels(question)) == ({"c3", "e5"}, set(), {})
    assert hatched(puzzle.to_svg(shade=True)) == {"c4", "e4"}
    answer = puzzle.to_svg(answer=True)
    route = puzzle.solve().route
    assert labels(answer) == labels(route) and not hatched(answer)
    assert stars(answer) == stars(route) == {"c3", "e5"}


def test_a_puzzle_for_black_is_drawn_from_blacks_side(cli):
    """`square_under` reads a picture from White's side, so each square shows as its opposite."""
    fen = "8/8/8/8/8/8/2P5/n7"
    puzzle = bk.Puzzle(fen, "a1", "b3", avoid="pawns")
    assert hatched(puzzle.to_svg(shade=True)) == {"g6", "e6"}
    puzzle = bk.Puzzle(fen, "a1", "b3")
    route = puzzle.solve().route
    command = cli("puzzle", "a1", "b3", "--fen", fen, "--svg", "-").out
    for picture in puzzle, puzzle.to_svg(answer=True), pickle.loads(pickle.dumps(route)), command:
        assert chessmen(picture) == {"h8": "black knight", "f7": "white pawn"}
        assert stars(picture) == {"g6"}
        axes = [text for text in parts(picture, "text") if not text.get("font-weight")]
        axes.sort(key=lambda text: (float(text.get("y")), float(text.get("x"))))
        assert "".join(text.text for text in axes) == "12345678hgfedcba"
    assert labels(route) == {"h8": "0", "g6": "1"}
    assert chessmen(puzzle.play("b3").puzzle)["g6"] == "black knight", "also once it is solved"
    assert chessmen(puzzle.position.flood("a1"))["a1"] == "black knight", "a flood is no puzzle"


def test_ordered_stars_are_numbered():
    puzzle = bk.Puzzle("8/8/8/8/8/8/8/R7", "a1", "a4 h4 a4 a1", ordered=True)
    assert labels(puzzle) == {"a4": "1,3", "h4": "2", "a1": "4"}


@pytest.mark.parametrize("k", [4, 6, 8, 20, 10**5, 10**18])
def test_a_label_fits_its_disc_and_the_disc_its_square(k):
    """The widths are those of DejaVu Sans Bold, the widest of the usual sans-serif fonts."""
    everything = parts(bk.Board(8).path("a1", "c1", k), "*")
    badges = [(a, b) for a, b in itertools.pairwise(everything) if a.get("rx")]
    assert any("," in text.text for _, text in badges)
    for disc, text in badges:
        ems = sum(0.38 if character in ",." else 0.696 for character in text.text)
        assert (ems + 0.5) * float(text.get("font-size")) < float(disc.get("width")) <= 48


@pytest.mark.parametrize("shape", [(37, 91), (3, 700), (700, 3), (64, 64)])
def test_downscaling_in_parts_loses_no_square(shape, monkeypatch):
    monkeypatch.setattr(pictured, "WORK", 256)
    blocked = np.random.default_rng(1).random(shape) < 0.2
    reach = bk.Board.from_array(blocked, piece=bk.KING | bk.KNIGHT).flood((2, 2))
    scene = reach._scene(pictured.View(reach._window(), 10, 0))
    rows, columns = (
        [slice(i * side // count, (i + 1) * side // count) for i in range(count)]
        for side, count in zip(shape, scene.depths.shape, strict=True)
    )
    cells = list(itertools.product(rows, columns))
    assert scene.depths.ravel().tolist() == [reach.distances[cell].max() for cell in cells]
    assert np.allclose(scene.blocked.ravel(), [blocked[cell].mean() for cell in cells])
    part = reach._flood.distances().part(Window(1, 2, shape[1] - 2, shape[0] - 2))
    assert np.array_equal(part, reach.distances[2:, 1:-1])


def test_huge_pictures_fit_under_a_memory_cap_and_hear_ctrl_c(children, tmp_path):
    """A signal's handler runs when Ctrl-C would, so the gaps between its runs are the waits."""
    code = f"""
        import os, resource, signal, time
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
        import numpy as np
        import bitknight as bk
        from bitknight._cli import main

        for command in "tour a1 --size 8000", "map a1 --size 20000":
            assert main([*command.split(), "--svg", {str(tmp_path / "out.svg")!r}]) == 0
            assert os.path.getsize({str(tmp_path / "out.svg")!r}) > 1000

        reach, heard = bk.Board(20000, blocked=["c3"]).flood("a1"), [time.process_time()]
        signal.signal(signal.SIGALRM, lambda *_: heard.append(time.process_time()))
        signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
        assert "<image" in reach.to_svg()
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(np.diff([*heard, time.process_time()]).max() < 0.5)
    """
    assert children.run(code) == "True"
