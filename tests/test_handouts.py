"""Worksheets and play pages. The slow tests open them in the Chromium that is on PATH."""

import json
import re
import shutil
from html.parser import HTMLParser

import chess
import pytest

import bitknight as bk
from bitknight._values import limits

CHAIN = "8/8/2p5/3p4/8/8/8/3R4"
TITLE = '<script>alert("$DATA")</script> & $TITLE'
PHONE = {"width": 360, "height": 640}


def chain():
    return bk.Puzzle(CHAIN, "d1", "capture_all", avoid="attacks")


def maze():
    return bk.parse_diagram("...T\n.x..\n....\nN...")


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


def test_a_worksheet_has_the_tasks_and_then_the_key():
    check = bk.Puzzle("8/8/8/8/4k3/8/2p5/n6N", "h1", "check")
    twins = bk.Puzzle("8/8/8/8/8/8/8/r6r", "a1", "a3 a8")
    questions, answers = bk.worksheet([chain(), check, twins, maze()]).split("<h1>Answers")
    assert Page(questions).texts["b"] == [
        "1. Take every black piece with the white rook in 4 moves. ",
        "2. Give check with the white knight in 1 move. ",
        "3. Land on both stars with the rook on a1 in 2 moves. ",
        "4. Bring the knight from a1 to d4 in 2 moves. ",
    ]
    rules = Page(questions).texts["small"]
    assert "a black piece attacks" in rules[0] and "jump over a star" in rules[2]
    assert Page(answers).texts["b"] == [
        "1. Rc1 Rxc6 Rc5 Rxd5 (one of 2 ways)",
        "2. Nf2+ (one of 2 ways)",
        "3. Ra3 Ra8",
        "4. Nc2 Nd4",
    ]
    assert chain().to_svg() in questions and chain().to_svg(answer=True) in answers


@pytest.mark.parametrize(("per_page", "figures"), [(6, [6, 6, 1, 12, 1]), (12, [12, 1, 12, 1])])
def test_a_worksheet_is_cut_into_pages(per_page, figures):
    sections = bk.worksheet(iter([chain()] * 13), per_page=per_page).split("<section")[1:]
    assert [section.count("<figure") for section in sections] == figures
    assert sections[0].count("Never land") == 1, "a rule that all share stands once"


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
        (lambda: [bk.Puzzle(CHAIN, "d1", "check")], "item 1: no solution.*no black king"),
        (lambda: [bk.Puzzle(CHAIN, "d1", "d1")], "item 1: solved"),
        (lambda: [bk.parse_diagram("NT")], "item 1: no solution"),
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
    with pytest.raises(TypeError, match="title"):
        bk.play_page([chain()], title=1)
    monkeypatch.setattr(limits, "PLAY_POSITIONS", 5)
    with pytest.raises(bk.LimitError, match="through 6 positions"):
        bk.play_page([chain()])


def replies(html, moves):
    """What the page would say to each square, after some best moves on its first item."""
    data = json.loads(Page(html).texts["script"][0])
    level = data["levels"][0]
    step = level["steps"][0]
    for move in moves:
        step = level["steps"][step["onward"][str(move)]]
    squares = range(len(level["files"]) * level["height"])
    return [data["replies"][step["replies"].get(str(at), step["otherwise"])] for at in squares]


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


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.mark.slow
def test_a_pupil_plays_the_page_through(browser, tmp_path):
    from playwright.sync_api import expect

    file = tmp_path / "play.html"
    file.write_text(bk.play_page([chain(), maze()], title=TITLE), encoding="utf-8")
    page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True, offline=True)
    faults = []
    page.on("pageerror", faults.append)
    page.goto(file.as_uri())
    message = page.get_by_role("status")
    rook = page.get_by_label("your rook")

    def square(name):
        return page.locator(f"[data-square={name}]")

    expect(page.get_by_role("heading")).to_have_text(TITLE)
    for name, words in (
        ("d5", "d5 is attacked by the pawn on c6"),
        ("h1", "takes 5 moves from here, not 4"),
    ):
        square(name).tap()
        expect(message).to_contain_text(words)
        expect(rook).to_have_attribute("data-square", "d1")
    page.get_by_role("button", name="Hint").click()
    expect(message).to_have_text("Try c1.")
    square("c1").click()
    square("c6").tap()
    expect(page.get_by_role("button", name="black pawn")).to_have_count(1)
    page.get_by_role("button", name="Restart").click()
    expect(page.get_by_role("button", name="black pawn")).to_have_count(2)

    keys = "Down Left . Up Up Up Up Up . Right . Down ."  # the first goes to the rook
    for key in keys.split():
        page.keyboard.press("Enter" if key == "." else f"Arrow{key}")
    expect(message).to_have_text("Rxd5 solves the puzzle. Well done!")
    expect(page.get_by_text("Solved 1 of 2")).to_be_visible()
    size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    assert size[0] <= PHONE["width"] and size[1] <= PHONE["height"]

    page.get_by_role("button", name="Next puzzle").click()
    square("b3").tap()
    expect(message).to_contain_text("b3 is a wall")
    square("c2").tap()
    square("d4").tap()
    expect(page.get_by_text("Solved 2 of 2")).to_be_visible()
    assert not faults


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("per_page", "pages"), [(6, 2 + 1), (12, 1 + 1)])
@pytest.mark.parametrize("is_mixed", [False, True])
def test_a_worksheet_prints_on_the_pages_it_should(browser, paper, per_page, pages, is_mixed):
    """These rules are the longest, and a maze among them moves them into the captions."""
    items = bk.make_puzzles(12, par=14, stars=3, piece="bishop", avoid="hanging", seed=1)
    if is_mixed:
        items[5::6] = maze(), maze()
    page = browser.new_page()
    page.set_content(bk.worksheet(items, per_page=per_page))
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
