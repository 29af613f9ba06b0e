"""Worksheets and keys, printed to PDF by Chromium and by Firefox."""

import base64
import functools

import numpy as np
import pytest
from handout_items import LONG_TITLE, black, maze

import bitknight as bk

pytestmark = pytest.mark.slow

PAPERS = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}  # in centimetres
MM = 96 / 25.4  # in pixels
SQUARE_COLOURS = (250, 248, 242), (222, 214, 196), (72, 77, 89)


class ChromiumPrinter:
    def __init__(self, browser):
        self.page = browser.new_page()
        self.open = self.page.goto
        self.evaluate = self.page.evaluate

    def pdf(self, paper):
        return self.page.pdf(format=paper)


class FirefoxPrinter:
    def __init__(self, browser):
        self.browser = browser
        self.open = browser.get

    def evaluate(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def pdf(self, paper):
        """With Firefox's default, which shrinks a page that is too wide."""
        from selenium.webdriver.common.print_page_options import PrintOptions

        options = PrintOptions()
        options.page_width, options.page_height = PAPERS[paper]
        return base64.b64decode(self.browser.print_page(options))


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def printer(request):
    kind = ChromiumPrinter if request.param == "chromium" else FirefoxPrinter
    return kind(request.getfixturevalue(request.param))


def week():
    """One puzzle has no black piece, and so other rules."""
    order = {"stars": 3, "piece": "bishop", "seed": 1}
    made = [one for par in range(4, 10) for one in bk.make_puzzles(2, par=par, **order)]
    return [bk.Puzzle("8/8/8/8/8/8/8/6B1", "g1", "d2 b6 a7"), *made[1:]]


@functools.cache
def wordy(par=14):
    made = bk.make_puzzles(10, par=par, stars=3, piece="bishop", avoid="hanging", seed=1)
    return [black(), *made, maze()]


def measured(printer, selector, measure):
    return printer.evaluate(f"[...document.querySelectorAll('{selector}')].map((e) => {measure})")


def square_pixels(page):
    """How many pixels of a printed page have the colour of a square."""
    pixels = page.render(scale=96 / 72, rev_byteorder=True).to_numpy()[..., :3].astype(np.int64)
    return sum((abs(pixels - colour).max(axis=2) <= 2).sum() for colour in SQUARE_COLOURS)


def check_printing(printer, pages, least_board):
    """Sizes are in millimetres, and must be the same on paper as on the screen."""
    import pypdfium2

    sides = measured(printer, "svg", "e.getBoundingClientRect().width")
    assert min(sides) > least_board * MM
    for paper in PAPERS:
        printed = pypdfium2.PdfDocument(printer.pdf(paper))
        assert len(printed) == pages
        bare_share = sum(map(square_pixels, printed)) / sum(side**2 for side in sides)
        assert 0.55 < bare_share < 1, "pieces, arrows and grid lines cover the rest"
    points = measured(printer, ".board span", "parseFloat(getComputedStyle(e).fontSize) * 72 / 96")
    assert min(points) >= 6
    lines = measured(printer, "li", "[e.offsetWidth, e.offsetHeight]")
    assert all(width > 9 * MM and height > 4.4 * MM for width, height in lines)
    return lines


@pytest.mark.parametrize(
    ("items", "per_page", "pages", "least_board"),
    [
        (week, 12, 1, 44),
        (week, 6, 2, 65),
        (wordy, 12, 1, 36),
        (wordy, 6, 2, 55),
        (lambda: bk.make_mazes(12, moves=9, seed=0), 12, 1, 44),
        (lambda: bk.make_mazes(12, moves=33, seed=0), 12, 2, 55),
        (lambda: bk.make_mazes(2, moves=40, size=30, seed=1), 12, 2, 180),
        (lambda: bk.make_mazes(1, moves=100, size=48, seed=1), 6, 1, 170),
    ],
)
@pytest.mark.parametrize("answers", [False, True])
def test_a_sheet_fills_the_pages_it_should(
    printer, saved, items, per_page, pages, least_board, answers
):
    printer.open(saved(bk.worksheet(items(), per_page=per_page, answers=answers)))
    assert bool(check_printing(printer, pages, least_board)) != answers


@pytest.mark.parametrize("par", [9, 14])
def test_a_long_title_and_long_rules_take_no_further_page(printer, saved, lengthen_rules, par):
    lengthen_rules()
    printer.open(saved(bk.worksheet(wordy(par), title=LONG_TITLE, per_page=12)))
    check_printing(printer, 1, 32)
