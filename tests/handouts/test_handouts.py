"""Worksheets and play pages, as text. test_browser.py opens them."""

import itertools
import json
import re
from html.parser import HTMLParser

import chess
import pytest
from handout_items import CHAIN, TITLE, black, chain, maze

import bitknight as bk
from bitknight._pictures.canvas import RED
from bitknight._values import limits


class Page(HTMLParser):
    """The text directly inside each element, by tag."""

    def __init__(self, html):
        super().__init__()
        self.texts = {}
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.texts.setdefault(tag, []).append("")
        self.tag = tag

    def handle_data(self, data):
        if self.texts and data.strip():
            self.texts[self.tag][-1] += data


def test_a_worksheet_has_the_tasks_and_only_its_key_has_the_answers():
    check = bk.Puzzle("8/8/8/8/4k3/8/2p5/n6N", "h1", "check")
    twins = bk.Puzzle("8/8/8/8/8/8/8/r6r", "a1", "a3 a8")
    items = [chain(), check, twins, maze()]
    sheet, key = (bk.worksheet(items, title="Week 1", answers=flag) for flag in (False, True))
    for html in sheet, key:
        assert Page(html).texts["h1"] == ["Week 1"]
        assert Page(html).texts["b"][-4:] == [
            "1. Take every black piece with the white rook in 4 moves.",
            "2. Give check with the white knight in 1 move.",
            "3. Land on both stars with the rook on a1 in 2 moves.",
            "4. Bring the knight from a1 to d4 in 2 moves.",
        ]
    assert list(filter(None, Page(key).texts["div"])) == [
        "Rc1 Rxc6 Rc5 Rxd5 (one of 2 ways)",
        "Nf2+ (one of 2 ways)",
        "Ra3 Ra8",
        "Nc2 Nd4",
    ]
    assert RED in key and RED not in sheet, "the arrows"
    assert not re.search(r"\b[RN]?x?(c1|c6|c5|f2|a3|c2)\b", re.sub(' d="[^"]*"', "", sheet))
    assert " ".join(Page(sheet).texts["li"]) == "1 2 3 4 1 1 2 1 2" and "write the square" in sheet
    assert re.findall(r"<span>(.)<", sheet)[32:48] == list("12345678hgfedcba"), "Black's side"


def test_the_maze_command_saves_a_sheet_and_a_key(cli, tmp_path):
    sheet, key = tmp_path / "sheet.html", tmp_path / "key.html"
    cli("maze", "--moves", 5, "--count", 8, "--seed", 2, "--html", sheet, "--key", key)
    for made in bk.make_mazes(8, moves=5, seed=2):
        answer = " ".join(f"N{at}" for at in made.board.path(made.start, made.targets[0])[1:])
        assert answer in key.read_text() and answer not in sheet.read_text()


@pytest.mark.parametrize(
    ("diagram", "answer"),
    [
        ("...T\n....\n....\nN...", r"N(b3|c2) Nd4 \(one of 2 ways\)"),
        (".......T\n" + "........\n" * 6 + "N.......", r"(N.. ){6}\(one of 108 ways\)"),
        ("...T\n.x..\n....\nN...", "Nc2 Nd4"),
    ],
)
def test_the_key_of_a_maze_counts_its_shortest_routes(diagram, answer):
    key = bk.worksheet([bk.parse_diagram(diagram)], answers=True)
    assert re.fullmatch(answer, Page(key).texts["div"][-1])


def figures(items, per_page):
    sections = bk.worksheet(items, per_page=per_page).split("<section")[1:]
    return [section.count("<figure") for section in sections]


def test_a_worksheet_is_cut_into_pages_and_a_large_maze_takes_more_room():
    assert figures(iter([chain()] * 13), 6) == [6, 6, 1] and figures([chain()] * 13, 12) == [12, 1]
    middling, large = (bk.make_mazes(5, moves=9, size=size, seed=1) for size in (16, 30))
    assert figures(middling, 12) == [4, 1]
    assert figures([chain(), chain(), *large[:2], chain()], 12) == [2, 1, 1, 1]


def test_each_rule_stands_once_with_the_puzzles_that_it_is_for():
    lone = bk.Puzzle("8/8/8/8/8/8/8/N7", "a1", "b3", avoid="attacks")
    texts = Page(bk.worksheet([chain(), lone, chain(), chain()])).texts
    assert texts["p"][0].endswith("lands on. No other piece moves.")
    assert texts["i"] == [
        "In 1, 3-4: Never land on a square that a black piece attacks. "
        "A piece that you take is gone."
    ]
    assert "black" not in " ".join(Page(bk.worksheet([lone])).texts["p"])


def test_a_key_may_jump_over_a_visited_star_and_the_rule_says_so():
    puzzle = bk.Puzzle("8/8/8/8/8/8/8/6B1", "g1", "d2 b6 a7")
    key = bk.worksheet([puzzle], answers=True)
    assert "Bb6 Ba7 Be3 Bd2" in key and "jump over a star until you have landed on it." in key


@pytest.mark.parametrize("make", [bk.worksheet, bk.play_page])
def test_a_title_stays_text_and_no_other_file_is_needed(make):
    html = make([chain(), maze()], title=TITLE)
    texts = Page(html).texts
    assert texts["title"] == [TITLE] and texts["h1"][0] == TITLE
    assert len(texts.get("script", [])) == len(Page(make([chain()])).texts.get("script", []))
    assert not re.search(r"href|src=|url\(|<link|fetch|import", html)


@pytest.mark.parametrize("make", [bk.worksheet, bk.play_page])
@pytest.mark.parametrize(
    ("items", "message"),
    [
        (list, "items is empty"),
        (chain, "items must be a list"),
        (lambda: [chain(), CHAIN], "item 2 must be a Puzzle or a Diagram"),
        (
            lambda: [bk.Puzzle(CHAIN, "d1", "check")],
            "item 1 cannot be handed out: no solution.*no black king",
        ),
        (lambda: [bk.Puzzle(CHAIN, "d1", "d1")], "item 1 cannot be handed out: solved"),
        (lambda: [bk.parse_diagram("NT")], "item 1 cannot be handed out: no solution"),
        (lambda: [bk.parse_diagram("NTT")], "exactly one target"),
        (lambda: [bk.parse_diagram("N" + "." * 48 + "T")], "sides may be at most 48"),
    ],
)
def test_items_that_cannot_be_handed_out(make, items, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make(items())


def test_bad_options(monkeypatch):
    with pytest.raises(ValueError, match="6 or 12"):
        bk.worksheet([chain()], per_page=8)
    with pytest.raises(TypeError, match="answers must be True or False"):
        bk.worksheet([chain()], answers="no")
    with pytest.raises(TypeError, match="title"):
        bk.play_page([chain()], title=1)
    monkeypatch.setattr(limits, "PLAY_POSITIONS", 5)
    with pytest.raises(bk.LimitError, match="through 6 positions"):
        bk.play_page([chain()])


def data_of(html):
    return json.loads(Page(html).texts["script"][0])


def every_kind_of_puzzle():
    goals = [
        ("check", {"capture": True}),
        ("capture_all", {}),
        ("b3", {}),
        ("b3 c6", {"ordered": True}),
        ("a4 b3", {"capture": True}),
    ]
    rules = "none", "pawns", "attacks", "hanging"
    for avoid, letter, (goal, options) in itertools.product(rules, "NBRQK", goals):
        puzzle = bk.Puzzle(
            f"7k/6pr/2p5/4n2q/1P5b/8/2{letter}5/8", "c2", goal, avoid=avoid, **options
        )
        if (found := puzzle.solve()) and 0 < found.par < 7:
            yield puzzle
    yield from (chain(), black())


def every_kind_of_maze():
    for piece in bk.KNIGHT, bk.KING, bk.HORSE, bk.WAZIR, bk.KNIGHT | bk.FERZ:
        board = bk.Board(6, piece=piece, blocked=["b3", "d4"])
        yield bk.Diagram(board, bk.Square(0, 0), [bk.Square(4, 4)])


@pytest.mark.parametrize(
    ("items", "unnamed_id", "set_id"),
    [
        (every_kind_of_puzzle, "ea847f0b08ac7816", "3339f8b1e4e14d65"),
        (every_kind_of_maze, "5ae3e54b8bd37ae7", "2379fa513657f1b6"),
    ],
)
def test_the_ids_under_which_released_pages_saved_progress(items, unnamed_id, set_id):
    """Pupils lose their progress if an id changes. The first is 0.4.0's, and the second 0.5.0's."""
    data = data_of(bk.play_page(items()))
    assert (data["unnamedId"], data["setId"]) == (unnamed_id, set_id)


def test_a_sets_id_depends_on_its_title_and_puzzles_but_not_on_the_wording(lengthen_rules):
    def id_of(*items, title="Week 1"):
        return data_of(bk.play_page(items, title=title))["setId"]

    first = id_of(chain(), maze())
    other_rule = bk.Puzzle(CHAIN, "d1", "capture_all")
    others = id_of(maze(), chain()), id_of(other_rule, maze()), id_of(chain(), maze(), title="2")
    lengthen_rules()
    assert id_of(chain(), maze()) == first and first not in others


def replies(html, moves):
    """What the page would say to each square, after some best moves on its first item."""
    data = data_of(html)
    level = data["levels"][0]
    state = level["states"][0]
    for move in moves:
        state = level["states"][state["onward"][str(move)]]
    squares = range(len(level["files"]) * level["height"])
    return [data["replies"][state["replies"].get(str(at), state["otherwise"])] for at in squares]


def test_the_play_page_says_what_the_referee_says():
    html = bk.play_page([chain()])
    for route in chain().solve():
        puzzle = chain()
        moves = [chess.square(*square) for square in route[1:]]
        for made, move in enumerate(moves):
            turns = map(puzzle.play, range(64))
            expected = [(turn.verdict, turn.reason.lower() + ".") for turn in turns]
            said = replies(html, moves[:made])
            assert [(reply["verdict"], reply["reason"].lower()) for reply in said] == expected
            puzzle = puzzle.play(move).puzzle


def test_the_play_page_referees_a_maze(cli):
    said = replies(bk.play_page([maze()]), [])
    assert said[6] == {"verdict": "best", "reason": "Nc2 is right, with 1 move to go."}
    assert said[9] == {"verdict": "forbidden", "reason": "b3 is a wall."}
    assert said[15]["reason"].startswith("A knight moves in an L")
    said = replies(bk.play_page([maze()]), [6])
    assert [said[square]["verdict"] for square in (0, 15)] == ["slower", "best"]
    made = cli("maze", "--moves", 5, "--seed", 1, "--title", "Mine", "--play", "-").out
    assert made == bk.play_page(bk.make_mazes(1, moves=5, seed=1), title="Mine")
