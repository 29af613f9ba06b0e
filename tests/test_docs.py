"""The examples in the README and the manual run, and print what they show."""

import doctest
import inspect
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from pictures import pictures

import bitknight as bk

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


COMMANDS = [
    tuple(example.split("\n", 1))
    for page in PAGES
    for block in blocks(page, "console")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


@pytest.fixture(autouse=True)
def _at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted and not result.failed


def docstrings():
    for module in bk, bk.batch, bk.bitboard:
        for thing in filter(callable, (getattr(module, name) for name in module.__all__)):
            yield thing.__name__, thing.__doc__
            for name in dir(thing) if inspect.isclass(thing) else []:
                member = getattr(thing, name)
                if name[0] != "_" and not hasattr(ValueError, name) and member.__doc__:
                    yield f"{thing.__name__}.{name}", member.__doc__


def test_each_public_docstring_has_an_example_that_runs():
    names = {"bk": bk, "np": np, "batch": bk.batch, "bitboard": bk.bitboard}
    faults = []
    for name, text in docstrings():
        test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
        result = doctest.DocTestRunner().run(test)
        faults += [name] * (result.failed or not result.attempted)
    assert not faults


@pytest.mark.parametrize(("command", "output"), COMMANDS, ids=[c for c, _ in COMMANDS])
def test_command_examples(cli, command, output):
    program, *arguments = shlex.split(command)
    assert (Path(*arguments).read_text() if program == "cat" else cli(*arguments).out) == output


def test_the_readme_commands(cli):
    readme = PAGES[0].read_text()
    puzzle, answer = re.search(r"scripts/run solve (\S+) +# prints (\w+)", readme).groups()
    assert cli("solve", puzzle).out == answer + "\n"
    drawings = re.findall(r"`scripts/run (.*) --svg (\S+)` draws", readme)
    assert len(drawings) == 2
    for command, file in drawings:
        assert cli(*command.split(), "--svg", "-").out == Path(file).read_text()


def test_the_pictures_are_current():
    for path, text in pictures().items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/pictures.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./]*)#?([\w-]*)\)", page.read_text()):
        text = (page.parent / name if name else page).read_text()
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert not anchor or anchor in [re.sub(r"[`:]", "", h).replace(" ", "-") for h in headings]
