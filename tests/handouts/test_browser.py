"""Play pages and worksheets as files, in the Chromium that is on PATH."""

import base64
import re
import shutil

import pytest

import bitknight as bk

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH"),
]

TITLE = '<script>alert("$DATA")</script> & $TITLE'
LONG_TITLE = "The Tuesday group of the Under Elevens, and their homework for the first week"
QUIET = "gpu", "quic", "background-networking", "component-update", "sync"
MM = 96 / 25.4  # in pixels


def chain():
    return bk.Puzzle("8/8/2p5/3p4/8/8/8/3R4", "d1", "capture_all", avoid="attacks")


def maze():
    return bk.parse_diagram("...T\n.x..\n....\nN...")


def black():
    """Its rules are about the longest."""
    fen = "4k3/8/2P5/5B2/8/8/1r6/4K3"
    return bk.Puzzle(fen, "b2", "b5 f5 f7", avoid="hanging", ordered=True)


@pytest.fixture(scope="module")
def chromium():
    """The way to start it, and its options."""
    from playwright.sync_api import sync_playwright

    flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET)]
    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": shutil.which("chromium"), "args": flags}


@pytest.fixture(scope="module")
def browser(chromium):
    kind, options = chromium
    return kind.launch(**options)


@pytest.fixture
def saved(tmp_path):
    def address(html):
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        file.write_text(html, encoding="utf-8")
        return file.as_uri()

    return address


@pytest.fixture
def phone(browser, saved):
    """Opens a play page on a new phone."""
    pupils = []

    def opened(items, size=(360, 640), title=None, script="", **options):
        viewport = {"width": size[0], "height": size[1]}
        options |= {"has_touch": True, "is_mobile": True, "offline": True}
        context = browser.new_context(viewport=viewport, **options)
        context.add_init_script(script)
        pupils.append(Pupil(context, saved(bk.play_page(items, title=title))))
        return pupils[-1]

    yield opened
    for pupil in pupils:
        pupil.page.context.close()
        assert not pupil.faults


class Pupil:
    """At one tab. Its timers run only in `wait`, so that a slow machine changes nothing."""

    def __init__(self, context, address):
        self.faults = []
        self.page = context.new_page()
        self.page.on("pageerror", lambda fault: self.faults.append(fault))
        self.page.clock.install(time=0)
        self.page.clock.pause_at(10**6)
        self.page.goto(address)
        self.devtools = context.new_cdp_session(self.page)

    def wait(self):
        self.page.clock.run_for(1000)

    def centre(self, name):
        box = self.page.locator(f"[data-square={name}]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, names):
        for name in names.split():
            self.page.touchscreen.tap(*self.centre(name))

    def press(self, name):
        self.page.get_by_role("button", name=name).dispatch_event("click")

    def drag(self, start, end, is_touch):
        if is_touch:
            for kind, places in ("Start", [start]), ("Move", [end]), ("End", []):
                points = [{"x": x, "y": y} for x, y in places]
                event = {"type": f"touch{kind}", "touchPoints": points}
                self.devtools.send("Input.dispatchTouchEvent", event)
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=3)
            self.page.mouse.up()

    @property
    def square(self):
        return self.page.get_by_label(", your ").get_attribute("data-square")

    @property
    def message(self):
        return self.page.get_by_role("status").inner_text()

    def summary(self):
        self.press("Summary")
        lines = self.page.locator("#summary").inner_text().splitlines()
        self.press("Close")
        return lines[1:]

    def colours(self):
        """Of the board, as the screen shows them: the share of each."""
        png = base64.b64encode(self.page.screenshot(clip=self.box("#board"))).decode()
        count = """async (png) => {
            const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
            await image.decode();
            const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
            pen.drawImage(image, 0, 0);
            const { data } = pen.getImageData(0, 0, image.width, image.height);
            const pixels = new Uint32Array(data.buffer);
            const shares = {};
            for (const pixel of pixels) shares[pixel] = (shares[pixel] ?? 0) + 1 / pixels.length;
            return shares;
        }"""
        shares = self.page.evaluate(count, png)
        return {colour: share for colour, share in shares.items() if share > 0.003}

    def box(self, selector):
        return self.page.locator(selector).bounding_box()


def test_a_pupil_plays_the_page_through_and_copies_the_summary(phone):
    pupil = phone([chain(), maze()], title=TITLE, permissions=["clipboard-read", "clipboard-write"])
    assert pupil.page.get_by_role("heading").inner_text() == TITLE
    for name, words in ("d5", "attacked by the pawn on c6"), ("h1", "takes 5 moves from here"):
        pupil.tap(name)
        pupil.wait()
        assert words in pupil.message and pupil.square == "d1"
    pupil.press("Hint")
    pupil.press("Hint")  # the same one, so it counts once
    assert pupil.message == "Try c1."
    pupil.tap("c1 c6")
    assert pupil.page.get_by_role("button", name="black pawn").count() == 1
    pupil.press("Restart")
    assert pupil.page.get_by_role("button", name="black pawn").count() == 2

    keys = "Down Left . Up Up Up Up Up . Right . Down ."  # the first goes to the rook
    for key in keys.split():
        pupil.page.keyboard.press("Enter" if key == "." else f"Arrow{key}")
    assert pupil.message == "Rxd5 solves the puzzle. Well done!"
    pupil.press("Puzzle 2, not solved")
    pupil.tap("b3")
    assert "b3 is a wall" in pupil.message
    pupil.press("Puzzle 1, solved")
    pupil.press("Restart")
    pupil.tap("d5")  # a replay adds nothing
    pupil.press("Summary")
    pupil.page.get_by_role("button", name="Copy").tap()
    pupil.page.get_by_text("Copied.").wait_for()
    assert pupil.page.evaluate("navigator.clipboard.readText()").splitlines() == [
        TITLE,
        "Solved 1 of 2",
        "1. Solved, 1 hint, 2 wrong moves",
        "2. Not solved, 0 hints, 1 wrong move",
    ]


def test_without_a_clipboard_the_summary_is_selected(phone):
    pupil = phone([maze()], script="delete Navigator.prototype.clipboard")
    pupil.press("Summary")
    pupil.press("Copy")
    assert "1. Not solved" in pupil.page.evaluate("getSelection().toString()")


def test_progress_outlasts_the_browser_and_is_apart_for_each_set(chromium, saved, tmp_path):
    kind, options = chromium
    week_1, week_2 = (saved(bk.play_page([maze(), last])) for last in (chain(), black()))
    with kind.launch_persistent_context(tmp_path / "profile", has_touch=True, **options) as context:
        pupil = Pupil(context, week_1)
        pupil.tap("c2 d4")
        pupil.press("Next")
        pupil.press("Hint")
        pupil.tap("c1")
        pupil.page.reload()
        assert pupil.square == "c1"
    with kind.launch_persistent_context(tmp_path / "profile", has_touch=True, **options) as context:
        assert Pupil(context, week_2).summary()[0] == "Solved 0 of 2"
        pupil = Pupil(context, week_1)
        assert pupil.square == "c1" and not pupil.page.get_by_text("not remember").is_visible()
        assert pupil.summary()[1:] == [
            "1. Solved, 0 hints, 0 wrong moves",
            "2. Not solved, 1 hint, 0 wrong moves",
        ]


def test_a_second_tab_does_not_undo_the_first(phone):
    first = phone([maze(), chain()])
    second = Pupil(first.page.context, first.page.url)
    first.tap("c2 d4")
    second.page.get_by_label("Puzzle 1, solved").wait_for()
    second.tap("b3")
    second.press("Next")
    second.tap("c1 c6 d6 d5")
    second.page.reload()
    assert second.summary()[0] == "Solved 2 of 2"


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw Error('denied') } })",
        "Storage.prototype.setItem = () => { throw Error('full') }",
    ],
)
def test_without_storage_it_plays_and_says_that_it_will_forget(phone, refusal):
    pupil = phone([maze(), chain()], script=refusal)
    assert pupil.page.get_by_text("will not remember").is_visible()
    pupil.tap("b3 c2 d4")
    assert pupil.summary()[:2] == ["Solved 1 of 2", "1. Solved, 0 hints, 1 wrong move"]


@pytest.mark.parametrize("item", [chain, maze])
def test_the_board_keeps_its_colours(phone, item):
    plain = phone([item()]).colours()
    dark = phone([item()], color_scheme="dark")
    dark.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    forced = phone([item()], color_scheme="dark", forced_colors="active")
    assert len(plain) >= 3
    assert dark.colours() == pytest.approx(plain, abs=0.005)
    assert forced.colours() == pytest.approx(plain, abs=0.02)


@pytest.mark.parametrize("size", [(844, 340), (320, 500), (360, 640)])
@pytest.mark.parametrize("is_wordy", [False, True])
def test_the_reason_is_in_view_and_a_long_title_wraps(phone, size, is_wordy):
    items = [black() if is_wordy else chain()] * 12
    pupil = phone(items, size, LONG_TITLE if is_wordy else "Week 1")
    pupil.tap("a1" if is_wordy else "a8")
    assert pupil.message.startswith("A rook moves only")
    for part in ["#message", "h1"] + ["#board"] * (not is_wordy):
        box = pupil.box(part)
        assert 0 <= box["x"] <= size[0] - box["width"] and 0 <= box["y"] <= size[1] - box["height"]
    assert pupil.box("#board")["width"] > 230 and (pupil.box("h1")["height"] > 30) == is_wordy
    assert pupil.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_a_quick_second_tap_is_ignored_while_the_piece_is_shown_elsewhere(phone):
    pupil = phone([chain()])
    pupil.tap("h1")
    assert pupil.square == "h1"
    pupil.tap("h6 c1")
    pupil.wait()
    assert pupil.square == "d1" and pupil.message.startswith("Rh1 is allowed")
    pupil.tap("d5 d5 c1")  # a forbidden move is never shown, so only its repeat is ignored
    assert (pupil.square, pupil.summary()[1]) == ("c1", "1. Not solved, 0 hints, 2 wrong moves")


@pytest.mark.parametrize("is_touch", [False, True])
def test_dragging_moves_the_piece(phone, is_touch):
    pupil = phone([chain()])
    pupil.drag(pupil.centre("d1"), (100, 10), is_touch)  # off the board
    pupil.drag(pupil.centre("d1"), pupil.centre("c1"), is_touch)
    assert pupil.square == "c1"
    pupil.drag(pupil.centre("c1"), pupil.centre("c8"), is_touch)
    assert pupil.message.startswith("A rook cannot jump")
    pupil.page.mouse.click(*pupil.centre("c6"))
    assert (pupil.square, pupil.summary()[1]) == ("c6", "1. Not solved, 0 hints, 1 wrong move")


def test_alt_left_is_left_to_the_browser(phone):
    page = phone([chain()]).page
    page.evaluate("addEventListener('keydown', (event) => window.isTaken = event.defaultPrevented)")
    for keys, is_taken in [("ArrowLeft", True), ("Alt+ArrowLeft", False)] * 2:
        page.keyboard.press(keys)
        assert page.evaluate("isTaken") == is_taken


@pytest.mark.parametrize("is_zoomed", [False, True])
def test_a_large_maze_is_played_by_touch(phone, is_zoomed):
    """Each touch misses its square by 8 pixels, on the side away from the knight."""
    (large,) = bk.make_mazes(1, moves=20, size=30, seed=1)
    pupil = phone([large])
    if is_zoomed:
        pupil.press("Zoom")
    assert (pupil.box("[data-square=a1]")["width"] > 30) == is_zoomed
    for square in large.board.path(large.start, large.targets[0])[1:]:
        here, there = (complex(*pupil.centre(name)) for name in (pupil.square, square))
        touch = there + 8 * (there - here) / abs(there - here)
        pupil.page.touchscreen.tap(touch.real, touch.imag)
    assert pupil.summary()[1] == "1. Solved, 0 hints, 0 wrong moves"


def test_a_puzzle_for_black_is_played_from_blacks_side(phone):
    pupil = phone([black()])
    (left, low), (right, top) = pupil.centre("h8"), pupil.centre("a1")
    assert left < right and top < low
    assert pupil.page.locator("#frame span").all_inner_texts() == list("12345678hgfedcba")
    for key in "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter":
        pupil.page.keyboard.press(key)
    assert pupil.square == "b5"


def week():
    """One puzzle has no black piece, and so other rules."""
    order = {"stars": 3, "piece": "bishop", "seed": 1}
    made = [one for par in range(4, 10) for one in bk.make_puzzles(2, par=par, **order)]
    return [bk.Puzzle("8/8/8/8/8/8/8/6B1", "g1", "d2 b6 a7"), *made[1:]]


def wordy():
    made = bk.make_puzzles(10, par=14, stars=3, piece="bishop", avoid="hanging", seed=1)
    return [black(), *made, maze()]


@pytest.mark.parametrize(
    ("items", "per_page", "pages", "least_board"),
    [
        (week, 12, 1, 44),
        (week, 6, 2, 65),
        (wordy, 12, 1, 36),
        (wordy, 6, 2, 55),
        (lambda: bk.make_mazes(12, moves=33, seed=0), 12, 2, 55),
        (lambda: bk.make_mazes(2, moves=40, size=30, seed=1), 12, 2, 180),
        (lambda: bk.make_mazes(1, moves=100, size=48, seed=1), 6, 1, 170),
    ],
)
@pytest.mark.parametrize("answers", [False, True])
def test_a_sheet_fills_the_pages_it_should(
    browser, saved, items, per_page, pages, least_board, answers
):
    """Sizes are in millimetres, and the same on the screen as on paper."""
    with browser.new_page() as page:
        page.goto(saved(bk.worksheet(items(), per_page=per_page, answers=answers)))
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages

        def measured(selector, measure):
            return page.locator(selector).evaluate_all(f"(all) => all.map((e) => {measure})")

        assert min(measured("svg", "e.getBoundingClientRect().width")) > least_board * MM
        points = measured(".board span", "parseFloat(getComputedStyle(e).fontSize) * 72 / 96")
        assert min(points) >= 6
        lines = measured("li", "[e.offsetWidth, e.offsetHeight]")
        assert bool(lines) != answers
        assert all(width > 9 * MM and height > 4.4 * MM for width, height in lines)
