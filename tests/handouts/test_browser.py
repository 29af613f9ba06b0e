"""The play page as a file, in Chromium and in Firefox."""

import base64
import datetime
import json
import re

import pytest
from handout_items import LONG_TITLE, TITLE, black, chain, maze

import bitknight as bk

pytestmark = pytest.mark.slow

NOW = datetime.datetime(2027, 3, 9, 12)

# The localStorage of release 0.4.0's page for [maze(), chain(), black()] with the title "Week 1".
SAVED_BY_0_4_0 = {
    "bitknight e2e294f840f9d41a 0": '{"state":2,"isSolved":true,"hints":1,"wrongMoves":1}',
    "bitknight e2e294f840f9d41a 1": '{"state":2,"isSolved":false,"hints":2,"wrongMoves":2}',
    "bitknight e2e294f840f9d41a open": "1",
}


@pytest.fixture
def phone(chromium, saved):
    """Opens a play page on a new phone."""
    pupils = []

    def opened(items, size=(360, 640), title=None, script="", name="Ann", **options):
        viewport = {"width": size[0], "height": size[1]}
        options |= {"has_touch": True, "is_mobile": True, "offline": True}
        context = chromium.new_context(viewport=viewport, **options)
        context.add_init_script(script)
        pupils.append(Pupil(context, saved(bk.play_page(items, title=title)), name))
        return pupils[-1]

    yield opened
    for pupil in pupils:
        pupil.page.context.close()
        assert not pupil.faults


class Pupil:
    """At one tab. Its timers run only in `wait`, so that a slow machine changes nothing."""

    def __init__(self, context, address, name=None):
        self.faults = []
        self.page = context.new_page()
        self.page.on("pageerror", lambda fault: self.faults.append(fault))
        self.page.clock.install(time=0)
        self.page.clock.pause_at(NOW)
        self.page.goto(address)
        self.devtools = context.new_cdp_session(self.page)
        if name:
            self.give(name)

    def give(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")

    def hand_to(self, name):
        self.press("Change")
        self.give(name)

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
    def name(self):
        return self.page.locator("#pupil").inner_text()

    @property
    def hinted(self):
        return [one.get_attribute("data-square") for one in self.page.locator(".hint").all()]

    @property
    def message(self):
        return self.page.get_by_role("status").inner_text()

    def summary(self):
        self.press("Summary")
        lines = self.page.locator("#summary").inner_text().splitlines()
        self.press("Close")
        return lines[3:]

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

    def sees(self, selector):
        """Whether all of an element is on the screen, with nothing over it."""
        is_uncovered = """(element) => {
            const { left, right, top, bottom } = element.getBoundingClientRect();
            const isTop = (x, y) => element.contains(document.elementFromPoint(x, y));
            return [left + 3, right - 3].every((x) => isTop(x, top + 3) && isTop(x, bottom - 3));
        }"""
        return self.page.locator(selector).evaluate(is_uncovered)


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
    pupil.page.get_by_role("button", name="Restart").tap()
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
    name, set_name, *rest = pupil.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert name == "Ann" and re.fullmatch(rf"{re.escape(TITLE)} \(set \w{{4}}\)", set_name)
    assert rest == [
        "9 March 2027",
        "Solved 1 of 2",
        "1. Solved, 1 hint, 2 wrong moves",
        "2. Not solved, 0 hints, 1 wrong move",
    ]


def test_without_a_clipboard_the_summary_is_selected(phone):
    pupil = phone([maze()], script="delete Navigator.prototype.clipboard")
    pupil.press("Summary")
    pupil.press("Copy")
    assert "1. Not solved" in pupil.page.evaluate("getSelection().toString()")


def test_progress_outlasts_the_browser_and_is_apart_for_each_set(
    chromium_launcher, saved, tmp_path
):
    kind, options = chromium_launcher
    week_1, week_2 = (saved(bk.play_page([maze(), last])) for last in (chain(), black()))
    with kind.launch_persistent_context(tmp_path / "profile", has_touch=True, **options) as context:
        pupil = Pupil(context, week_1, "Ann")
        pupil.tap("c2 d4")
        pupil.press("Next")
        pupil.press("Hint")
        pupil.tap("c1")
        pupil.page.reload()
        assert pupil.square == "c1"
    with kind.launch_persistent_context(tmp_path / "profile", has_touch=True, **options) as context:
        assert Pupil(context, week_2, "Ann").summary()[0] == "Solved 0 of 2"
        pupil = Pupil(context, week_1)
        assert pupil.square == "c1" and not pupil.page.get_by_text("not remember").is_visible()
        assert pupil.summary()[1:] == [
            "1. Solved, 0 hints, 0 wrong moves",
            "2. Not solved, 1 hint, 0 wrong moves",
        ]


def test_each_pupil_has_a_record(phone):
    pupil = phone([maze(), chain()])
    pupil.tap("c2 d4")
    pupil.press("Next")
    pupil.tap("c1")
    pupil.hand_to("Ben")
    assert (pupil.name, pupil.square, pupil.summary()[0]) == ("Ben", "a1", "Solved 0 of 2")
    pupil.press("Hint")
    pupil.tap("b3 c2 d4")
    pupil.hand_to("  aNN ")
    assert (pupil.name, pupil.square) == ("Ann", "c1")
    assert pupil.summary()[1] == "1. Solved, 0 hints, 0 wrong moves"
    pupil.press("Change")
    assert pupil.page.locator("#names button").all_inner_texts() == ["Ann", "Ben"]
    pupil.press("Ben")
    pupil.page.reload()
    assert (pupil.name, pupil.summary()[1]) == ("Ben", "1. Solved, 1 hint, 1 wrong move")


def test_nobody_plays_without_a_name(phone):
    pupil = phone([maze()], name="   ")
    for _ in range(3):
        pupil.page.keyboard.press("Escape")
        pupil.page.get_by_text("Who is playing?").wait_for()
    assert not pupil.page.get_by_text("progress so far").is_visible()
    pupil.give("Ann")
    pupil.press("Change")
    pupil.press("Cancel")
    pupil.tap("c2")
    assert (pupil.name, pupil.square) == ("Ann", "c2")


def test_a_name_stays_text(phone):
    names = ["__proto__", "<b>", "<img src=x onerror=fail()>", "null", "names", '" 0', "Зоя"]
    pupil = phone([maze()], (320, 500), name="W" * 40)
    assert pupil.page.evaluate("document.documentElement.scrollWidth") == 320
    for name in names:
        pupil.hand_to(name)
        assert pupil.square == "a1"
        pupil.tap("c2")
        pupil.wait()
        pupil.page.reload()
        assert (pupil.name, pupil.square) == (name, "c2")
        pupil.summary()
        assert pupil.page.locator("#summary").text_content().startswith(f"{name}\n")
    pupil.press("Change")
    assert pupil.page.locator("#names button").all_inner_texts()[:-1] == names[::-1]


@pytest.mark.parametrize("is_full", [False, True])
def test_progress_saved_by_0_4_0_goes_to_the_first_name(phone, is_full):
    script = f"Object.assign(localStorage, {json.dumps(SAVED_BY_0_4_0)});"
    script += "Storage.prototype.setItem = () => { throw Error('full') }" * is_full
    pupil = phone([maze(), chain(), black()], title="Week 1", script=script, name=None)
    assert pupil.page.get_by_text("progress so far").is_visible()
    pupil.give("Ann")
    pupil.hand_to("Ben")
    assert (pupil.square, pupil.summary()[0]) == ("a1", "Solved 0 of 3")
    pupil.hand_to("Ann")
    assert pupil.square == "c6"
    assert pupil.summary() == [
        "Solved 1 of 3",
        "1. Solved, 1 hint, 1 wrong move",
        "2. Not solved, 2 hints, 2 wrong moves",
        "3. Not solved, 0 hints, 0 wrong moves",
    ]


def route_of(made):
    return [str(square) for square in made.board.path(made.start, made.targets[0])]


def test_every_tab_follows_the_saved_state(phone):
    (made,) = bk.make_mazes(1, moves=9, seed=1)
    route = route_of(made)
    first = phone([made])
    second = Pupil(first.page.context, first.page.url)
    first.tap(" ".join(route[1:8]))
    first.press("Hint")
    second.page.locator(f"[data-square={route[8]}].hint").wait_for()
    assert second.square == route[7]
    second.press("Hint")
    second.tap(route[8])
    first.page.get_by_label(f"{route[8]}, your").wait_for()
    first.tap(route[9])
    second.page.get_by_label("Puzzle 1, solved").wait_for()
    assert second.summary()[1] == "1. Solved, 1 hint, 0 wrong moves"


def test_a_tab_that_missed_a_change_judges_no_move_on_its_old_board(phone):
    first = phone([chain()])
    second = Pupil(first.page.context, first.page.url)
    second.page.evaluate("onstorage = null")
    first.tap("c1 c6")
    second.tap("c1")
    assert (second.square, second.summary()[1]) == ("c6", "1. Not solved, 0 hints, 0 wrong moves")


def test_two_pupils_keep_a_tab_each(phone):
    ann = phone([chain()])
    ben = Pupil(ann.page.context, ann.page.url)
    ben.hand_to("Ben")
    ben.tap("c1 c6")
    ann.tap("c1")
    for pupil, expected in (ann, ("Ann", "c1")), (ben, ("Ben", "c6")):
        pupil.page.reload()
        assert (pupil.name, pupil.square) == expected


def test_two_pupils_and_two_tabs_in_firefox(firefox, saved):
    from selenium.webdriver import Keys
    from selenium.webdriver.support.wait import WebDriverWait

    def find(selector):
        return firefox.find_element("css selector", selector)

    def wait_for_piece_on(name):
        WebDriverWait(firefox, 20).until(lambda _: find(f"[data-square={name}].mover"))

    address = saved(bk.play_page([maze(), chain(), black()], title="Week 1"))
    firefox.get(address)
    firefox.execute_script("Object.assign(localStorage, arguments[0])", SAVED_BY_0_4_0)
    firefox.refresh()
    find("#name").send_keys("Ann", Keys.ENTER)
    first = firefox.current_window_handle
    firefox.switch_to.new_window("tab")
    firefox.get(address)
    wait_for_piece_on("c6")
    find("[data-square=d6]").click()
    find("#switch").click()
    find("#name").send_keys("Ben", Keys.ENTER)
    assert find("#score").text == "Solved 0 of 3"
    firefox.switch_to.window(first)
    wait_for_piece_on("d6")
    find("[data-square=d5]").click()
    firefox.refresh()
    assert (find("#pupil").text, find("#score").text) == ("Ann", "Solved 2 of 3")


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
    pupil.hand_to("Ben")
    assert pupil.summary()[0] == "Solved 0 of 2"
    pupil.hand_to("Ann")
    assert pupil.summary()[0] == "Solved 1 of 2"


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
@pytest.mark.parametrize("words", ["few", "many", "most"])
def test_the_whole_board_and_the_reason_are_in_view(phone, lengthen_rules, size, words):
    if words == "most":
        lengthen_rules()
    is_wordy = words != "few"
    pupil = phone([black() if is_wordy else chain()] * 12, size, LONG_TITLE if is_wordy else "1")
    assert pupil.sees("h1") and (pupil.box("h1")["height"] > 30) == is_wordy
    assert is_wordy or (pupil.sees("#board") and pupil.sees("#summarise"))
    pupil.page.locator("[data-square=a3]").tap()
    assert pupil.message.startswith("A rook moves only")
    assert pupil.sees("#board") and pupil.sees("#message")
    assert pupil.box("#board")["width"] > 240 and not pupil.page.get_by_text("Zoom").is_visible()
    assert pupil.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_next_skips_the_puzzles_that_are_solved(phone):
    pupil = phone([maze()] * 4)
    pupil.press("Puzzle 2")
    opened = []
    for moves in "c2 d4", "c2 d4", "", "", "c2 d4":
        pupil.tap(moves)
        pupil.wait()
        pupil.press("Next")
        opened.append(pupil.page.locator("#number").inner_text())
    assert opened == ["3.", "4.", "1.", "4.", "1."]
    assert pupil.page.get_by_label("Next").is_disabled()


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


NO_HELP = "1. Not solved, 0 hints, 0 wrong moves"


def large_maze(size=30):
    return bk.make_mazes(1, moves=20, size=size, seed=1)[0]


@pytest.mark.parametrize(("size", "is_zoomed"), [(8, False), (10, False), (12, True), (30, True)])
def test_a_maze_opens_zoomed_if_its_squares_would_be_too_small(phone, size, is_zoomed):
    pupil = phone([large_maze(size)] * 2)
    for _ in range(2):
        assert pupil.box("[data-square=a1]")["width"] >= 30 and pupil.sees(".mover")
        assert pupil.page.get_by_role("button", name="Zoom", pressed=True).count() == is_zoomed
        if is_zoomed:
            pupil.press("Zoom")
            assert pupil.sees("#board")
        pupil.press("Next")


@pytest.mark.parametrize(("is_zoomed", "miss"), [(False, 8), (True, 27)])
def test_a_large_maze_is_played_by_touch(phone, is_zoomed, miss):
    """Each touch is `miss` pixels from its square's centre, on the side away from the knight."""
    pupil = phone([large_maze()])
    if not is_zoomed:
        pupil.press("Zoom")
    for square in route_of(large_maze())[1:]:
        here, there = (complex(*pupil.centre(name)) for name in (pupil.square, square))
        touch = there + miss * (there - here) / abs(there - here)
        pupil.page.touchscreen.tap(touch.real, touch.imag)
        pupil.wait()
    assert pupil.summary()[1] == "1. Solved, 0 hints, 0 wrong moves"


def test_on_small_squares_only_a_direct_hit_counts_as_a_wrong_move(phone):
    pupil = phone([bk.Diagram(bk.Board(30), bk.Square(9, 9), [bk.Square(11, 10)])])
    pupil.press("Zoom")
    for name, words, count in ("t20", "moves in an L", 0), ("g8", "Nh9", 0), ("h9", "Nh9", 1):
        pupil.tap(name)
        pupil.wait()
        assert words in pupil.message and f"{count} wrong" in pupil.summary()[1]


def test_a_double_tap_in_a_zoomed_maze_is_one_move(phone):
    pupil = phone([large_maze()])
    for square in route_of(large_maze())[1:]:
        x, y = pupil.centre(square)
        pupil.page.touchscreen.tap(x, y)
        pupil.page.clock.run_for(250)
        pupil.page.touchscreen.tap(x + 5, y - 5)
        assert pupil.square == square and pupil.message.startswith(f"N{square}")
        pupil.wait()
    assert pupil.summary()[1] == "1. Solved, 0 hints, 0 wrong moves"


def test_a_double_tap_on_a_dialogs_button_does_not_reach_the_board(phone):
    pupil = phone([chain()])
    pupil.press("Change")
    box = pupil.box("#names button")
    for _ in range(2):
        pupil.page.touchscreen.tap(box["x"] + 100, box["y"] + 20)
    assert pupil.summary()[1] == NO_HELP


def test_a_held_enter_key_is_one_move(phone):
    pupil = phone([chain()])
    pupil.page.locator("[data-square=d5]").focus()
    for _ in range(4):
        pupil.page.keyboard.down("Enter")
        pupil.wait()
    pupil.page.keyboard.up("Enter")
    assert pupil.summary()[1] == "1. Not solved, 0 hints, 1 wrong move"


@pytest.mark.parametrize("is_touch", [False, True])
def test_a_tap_on_the_piece_may_slide_onto_the_next_square(phone, is_touch):
    pupil = phone([chain()])
    box = pupil.box(".mover")
    x, y = box["x"] + box["width"] - 3, box["y"] + 10
    pupil.drag((x, y), (x + 8, y), is_touch)
    assert pupil.message == "Now choose the square to move to." and pupil.summary()[1] == NO_HELP


def test_a_hint_stays_until_the_move_is_made_and_counts_once(phone):
    pupil = phone([chain(), maze()])
    pupil.press("Hint")
    for interruption in (
        lambda: pupil.tap("d1"),
        lambda: pupil.tap("h1"),
        lambda: pupil.drag(pupil.centre("d1"), (100, 10), True),
        lambda: (pupil.press("Next"), pupil.press("Next")),
        lambda: pupil.press("Restart"),
        pupil.page.reload,
    ):
        interruption()
        pupil.wait()
        assert pupil.hinted == ["c1"]
        pupil.press("Hint")
    pupil.tap("c1")
    assert pupil.hinted == []
    pupil.press("Restart")
    assert pupil.hinted == []
    pupil.press("Hint")
    assert pupil.summary()[1] == "1. Not solved, 1 hint, 1 wrong move"


@pytest.mark.parametrize("leap", [2, 9])
def test_a_hint_is_brought_into_view(phone, leap):
    board = bk.Board(30, piece=bk.Piece.leaper(1, leap))
    item = bk.Diagram(board, bk.Square(9, 9), [bk.Square(10, 9 + leap)])
    pupil = phone([item] * 24, (320, 500), LONG_TITLE)
    pupil.page.evaluate("view.scrollTo(9999, 9999), scrollTo(0, 9999)")
    pupil.press("Hint")
    assert pupil.sees(".hint") and pupil.sees("#message")


def test_a_puzzle_for_black_is_played_from_blacks_side(phone):
    pupil = phone([black()])
    (left, low), (right, top) = pupil.centre("h8"), pupil.centre("a1")
    assert left < right and top < low
    assert pupil.page.locator("#frame span").all_inner_texts() == list("12345678hgfedcba")
    for key in "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter":
        pupil.page.keyboard.press(key)
    assert pupil.square == "b5"
