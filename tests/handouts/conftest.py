"""The browsers that are on PATH. A test that needs a missing one is skipped."""

import shutil

import pytest

QUIET = "gpu", "quic", "background-networking", "component-update", "sync"


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH")


@pytest.fixture(scope="module")
def chromium_launcher():
    """Playwright's launcher, and the options to give it."""
    flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET)]
    options = {"executable_path": program("chromium"), "args": flags}
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium, options


@pytest.fixture(scope="module")
def chromium(chromium_launcher):
    launcher, options = chromium_launcher
    return launcher.launch(**options)


@pytest.fixture(scope="module")
def firefox():
    """Selenium drives it, since Playwright needs a patched build of its own."""
    binary, driver = program("firefox"), program("geckodriver")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    # Users have this default, which gives each file its own storage. geckodriver turns it off.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@pytest.fixture
def saved(tmp_path):
    def address(html):
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        file.write_text(html, encoding="utf-8")
        return file.as_uri()

    return address


@pytest.fixture
def lengthen_rules(monkeypatch):
    """Adds 240 characters to each rule on where to land."""
    from bitknight._handouts.exercises import PuzzleExercise

    more = " Both sides may go on taking on that square, each with its cheapest piece first." * 3
    rules = PuzzleExercise.rules

    def longer(exercise):
        return [rule + more * rule.startswith("Never") for rule in rules(exercise)]

    return lambda: monkeypatch.setattr(PuzzleExercise, "rules", longer)
