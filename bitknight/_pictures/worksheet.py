"""A worksheet, as one HTML page that needs no other file: the questions, and then the answers."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Protocol

PER_PAGE = 6, 12  # the questions that a printed page may hold
_ANSWERS_PER_PAGE = 12

# A page's content is at most 180 by 250 mm, which fits both A4 and Letter inside these margins.
# Pictures are smaller on a page whose captions hold rules, since those take more lines.
_STYLE = """
@page { margin: 13mm 14mm }
body { margin: 0; font: 9.5pt/1.3 sans-serif; color: #1c2028; background: #fff }
section { max-width: 180mm; margin: 0 auto }
section + section { break-before: page }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 6mm }
h1 { margin: 0; font-size: 16pt; line-height: 1.2; overflow-wrap: anywhere }
header span { color: #555; font-size: 8pt; white-space: nowrap }
p { margin: 1mm 0 0 }
.grid { display: grid; grid-template-columns: repeat(2, 1fr); gap: 3.5mm 8mm; margin-top: 3mm }
figure { display: flex; flex-direction: column; margin: 0; min-width: 0; break-inside: avoid }
figcaption { flex-grow: 1; padding-left: 3.5mm; font-size: 8.5pt; line-height: 1.2 }
small { font-size: 85% }
svg { align-self: flex-start; width: auto; max-width: 100%; height: 64mm }
.wordy svg { height: 56mm }
.blank { width: 58mm; height: 4mm; margin-left: 3.5mm; border-bottom: 0.2mm solid #888 }
.twelve .grid { grid-template-columns: repeat(3, 1fr); gap: 2.5mm 4mm }
.twelve figcaption { padding-left: 2mm; font-size: 7.5pt }
.twelve svg { height: 43mm }
.twelve.wordy svg { height: 34mm }
.twelve .blank { width: 45mm; height: 3mm; margin-left: 2mm }
.answers svg { height: 46mm }
@media screen { section { padding: 8mm } }
"""


class Exercise(Protocol):
    def task(self) -> str: ...
    def rules(self) -> list[str]: ...
    def answer(self) -> str: ...
    def squares(self) -> str: ...  # of the solution, as the picture's description
    def picture(self, *, answer: bool) -> str: ...


def pieces(exercises: Sequence[Exercise], title: str, per_page: int, note: str) -> Iterator[str]:
    """The page, a piece at a time. `note` is printed beside the heading of the answers."""
    yield '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
    yield '<meta name="viewport" content="width=device-width">\n'
    yield f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n"
    numbered = list(enumerate(exercises, 1))
    for first in range(0, len(numbered), per_page):
        yield from _questions(numbered[first : first + per_page], title, per_page)
    for first in range(0, len(numbered), _ANSWERS_PER_PAGE):
        yield from _answers(numbered[first : first + _ANSWERS_PER_PAGE], note)
    yield "</html>\n"


def _questions(page: list[tuple[int, Exercise]], title: str, per_page: int) -> Iterator[str]:
    """A rule that holds for the whole page stands once, at its top."""
    rules = [exercise.rules() for _, exercise in page]
    shared = [rule for rule in rules[0] if all(rule in others for others in rules)]
    own_rules = [" ".join(rule for rule in each if rule not in shared) for each in rules]
    classes = ["questions", *["twelve"] * (per_page == 12), *["wordy"] * any(own_rules)]
    yield f'<section class="{" ".join(classes)}">\n'
    yield f"<header><h1>{escape(title)}</h1><span>Name {'_' * 28}</span></header>\n"
    yield f'<p>{escape(" ".join(shared))}</p>\n<div class="grid">\n'
    for (number, exercise), own in zip(page, own_rules, strict=True):
        small = f" <small>{escape(own)}</small>" if own else ""
        task = escape(exercise.task())
        yield f"<figure><figcaption><b>{number}.</b> {task}{small}</figcaption>\n"
        yield f'{exercise.picture(answer=False)}<div class="blank"></div></figure>\n'
    yield "</div></section>\n"


def _answers(page: list[tuple[int, Exercise]], note: str) -> Iterator[str]:
    yield '<section class="answers twelve">\n'
    yield f'<header><h1>Answers</h1><span>{escape(note)}</span></header>\n<div class="grid">\n'
    for number, exercise in page:
        yield f'<figure aria-label="{escape(exercise.squares())}">'
        yield f"<figcaption><b>{number}.</b> {escape(exercise.answer())}</figcaption>\n"
        yield f"{exercise.picture(answer=True)}</figure>\n"
    yield "</div></section>\n"
