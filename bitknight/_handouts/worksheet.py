"""A worksheet, as one HTML page that needs no other file. Its key is the same sheet, filled in.

Each printed page is a grid of slots, and a slot holds a task, a board and a line for each move.
This module chooses the grid from estimates of the text's height. The browser then gives the boards
the height that the text really leaves. Lengths are in millimetres.
"""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple, Protocol

from bitknight._pictures import svg
from bitknight._pictures.scene import Scene
from bitknight._values.square import file_name

PER_PAGE = 6, 12  # the most exercises on a page

# For each number of slots on a page, the grids that have it, as (across, down).
_GRIDS = {12: [(3, 4), (4, 3)], 6: [(2, 3), (3, 2)], 4: [(2, 2)], 2: [(1, 2)], 1: [(1, 1)]}
_WIDTH, _HEIGHT = 190, 258  # the printed area, which fits both A4 and Letter
_HEADING = 24  # the usual height of the title and the rules
_TITLE_LINE, _TITLE_CHARACTERS = 6.4, 32  # the height and the usual length of a line of the title
_RULE_LINE, _RULE_CHARACTERS = 4, 115  # the height and the usual length of a line of the rules
_TASK = 7  # the usual height of a task
_GROWTH = 3  # the most by which a board may outgrow its planned size
_GAP = 3  # between slots
_COORDINATES = 3.6  # the width of the strips for rank numbers and file letters
_LINE_WIDTH, _LINE_HEIGHT = 11, 5  # the least room in which to write a move
_LETTER_WIDTH = 2.5  # added to a line for each character of a square's name beyond two
_GOOD_SQUARE = 4.5  # an exercise whose squares would be smaller takes a larger slot
_LEAST_SQUARE = 3.6  # the smallest square that has room for a two-letter file name

_INSTRUCTION = "On the numbered lines, write the square that each move lands on."

_STYLE = f"""
@page {{ margin: 10mm 9mm }}
:root {{
  --width: {_WIDTH}mm; --height: {_HEIGHT}mm; --gap: {_GAP}mm; --coordinates: {_COORDINATES}mm;
  --least-square: {_LEAST_SQUARE}mm
}}"""
_STYLE += """
* { box-sizing: border-box }
html { color-scheme: only light }
body { margin: 0; font: 9pt/1.25 sans-serif; color: #1c2028; background: #fff }
section {
  display: flex; flex-direction: column; width: var(--width); min-height: var(--height);
  margin: 0 auto
}
section + section { break-before: page }
header { display: flex; align-items: baseline; gap: 5mm; margin-bottom: 1mm }
h1 { flex: 1; margin: 0; font-size: 15pt; line-height: 1.2; overflow-wrap: anywhere }
header small { color: #555; font-size: 7pt; max-width: 40mm; overflow-wrap: anywhere }
p { margin: 0 }
.slots {
  flex: 1; display: grid; gap: var(--gap); margin-top: 2mm;
  grid-template: repeat(var(--down), 1fr) / repeat(var(--across), minmax(0, 1fr))
}
figure { gap: 0.5mm; margin: 0 }
figcaption { grid-column: 1 / -1; font-size: 8pt; line-height: 1.15 }

/* The board is as tall as its room, up to the size that its width allows. The coordinates hang
   outside it, and keep their size. Firefox prints container units wrongly, so none is used. */
.room {
  position: relative; min-height: calc(var(--ranks) * var(--least-square) + var(--coordinates))
}
.board {
  position: absolute; top: 0; left: var(--coordinates); aspect-ratio: var(--files) / var(--ranks);
  height: min(100% - var(--coordinates), var(--ranks) * var(--largest-square));
  font-size: 6.5pt; line-height: 1
}
.board > * { position: absolute }
svg { width: 100%; height: 100%; overflow: visible; forced-color-adjust: none }
.ranks, .files { display: flex }
.ranks { flex-direction: column; right: 100%; width: var(--coordinates); height: 100% }
.files { top: 100%; width: 100%; height: var(--coordinates) }
.board span { flex: 1 1 0; min-width: 0; min-height: 0; display: grid; place-content: center }

/* The moves stand in columns beside the board, or in rows below it, and take the spare room. */
.beside {
  display: grid; grid-template-rows: auto 1fr;
  grid-template-columns: calc(var(--files) * var(--largest-square) + var(--coordinates)) 1fr
}
.below { display: flex; flex-direction: column }
.below .room {
  flex: 99; max-height: calc(var(--ranks) * var(--largest-square) + var(--coordinates))
}
.moves {
  flex: 1 0 auto; display: grid; font-size: 8pt; word-spacing: 1mm; overflow-wrap: anywhere
}
ol {
  display: grid; max-height: calc(var(--rows) * 8mm); margin: 0; padding: 0; list-style: none;
  grid-template: repeat(var(--rows), minmax(4.6mm, 1fr)) / repeat(var(--columns), 1fr)
}
.beside .moves { padding-left: 0.5mm }
.beside ol { grid-auto-flow: column }
li {
  display: flex; align-items: end; margin-right: 0.7mm; border-bottom: 0.2mm solid #777;
  color: #555; font-size: 6.5pt; break-inside: avoid
}
@media screen { section { margin: 8mm auto } }
"""


class Exercise(Protocol):
    par: int

    def task(self) -> str: ...
    def rules(self) -> list[str]: ...
    def answer(self) -> str: ...
    def scene(self, *, answer: bool) -> Scene: ...


class _Item(NamedTuple):
    number: int
    exercise: Exercise
    scene: Scene


class _Layout(NamedTuple):
    """The layout of one slot. Layouts compare by `square` first, so `max` picks the best."""

    square: float  # the side of the board's squares
    place: str  # where the lines for the moves go: "beside" the board or "below" it
    columns: int  # of those lines
    rows: int
    largest_square: float  # to which the squares may grow, if the text is shorter than planned


def chunks(
    exercises: Sequence[Exercise], title: str, per_page: int, answers: bool, note: str
) -> Iterator[str]:
    """The page, a chunk at a time. `note` is printed beside the title."""
    yield '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
    yield f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n"
    owner = "<b>Answers</b>" if answers else f"<span>Name {'_' * 28}</span>"
    items = (_Item(n, one, one.scene(answer=answers)) for n, one in enumerate(exercises, 1))
    for page, slots in _pages(items, per_page):
        heading = _heading_height(title, page)
        across, down = _best_grid(page, slots, heading)
        yield f"<section><header><h1>{escape(title)}</h1>"
        yield f"<small>{escape(note)}</small>{owner}</header>\n"
        yield from _rules(page, [] if answers else [_INSTRUCTION])
        yield f'<div class="slots" style="--across:{across};--down:{down}">\n'
        yield from (_figure(item, _layout(item, across, down, heading), answers) for item in page)
        yield "</div></section>\n"
    yield "</html>\n"


def _pages(items: Iterator[_Item], per_page: int) -> Iterator[tuple[list[_Item], int]]:
    """Yield each page's items and number of slots. The item that needs most room sets that."""
    page: list[_Item] = []
    slots = per_page
    for item in items:
        most = _most_slots(item, per_page)
        if len(page) >= min(slots, most):
            yield page, slots
            page = []
            slots = per_page
        page.append(item)
        slots = min(slots, most)
    yield page, slots


def _most_slots(item: _Item, per_page: int) -> int:
    for slots, grids in _GRIDS.items():
        if slots <= per_page and any(_layout(item, *grid).square >= _GOOD_SQUARE for grid in grids):
            return slots
    return 1


def _heading_height(title: str, page: list[_Item]) -> float:
    """Estimate the height of the sheet's title and rules. The key uses it too, for one layout."""
    rules = _rules(page, [_INSTRUCTION])
    title_lines = math.ceil(len(title) / _TITLE_CHARACTERS)
    rule_lines = sum(math.ceil(len(rule) / _RULE_CHARACTERS) for rule in rules)
    return max(_HEADING, title_lines * _TITLE_LINE + rule_lines * _RULE_LINE)


def _best_grid(page: list[_Item], slots: int, heading: float) -> tuple[int, int]:
    """The grid that maximises the smallest square on the page."""

    def smallest_square(grid: tuple[int, int]) -> float:
        return min(_layout(item, *grid, heading).square for item in page)

    return max(_GRIDS[slots], key=smallest_square)


def _layout(item: _Item, across: int, down: int, heading: float = _HEADING) -> _Layout:
    """Put the lines for the moves beside or below the board, whichever leaves larger squares.

    Lines that do not fit even on a whole page go below, where they can run on to the next page.
    """
    width = (_WIDTH + _GAP) / across - _GAP
    height = max((_HEIGHT - heading + _GAP) / down - _GAP - _TASK, _LINE_HEIGHT)
    files, ranks = item.scene.window.width, item.scene.window.height
    par = item.exercise.par

    line_width = _LINE_WIDTH + _LETTER_WIDTH * (len(f"{file_name(files - 1)}{ranks}") - 2)

    def with_lines(place: str, columns: int) -> _Layout:
        rows = math.ceil(par / columns)
        by_width = (width - _COORDINATES - columns * line_width * (place == "beside")) / files
        by_height = (height - _COORDINATES - rows * _LINE_HEIGHT * (place == "below")) / ranks
        largest = max(min(by_width, by_height + _GROWTH / ranks), _LEAST_SQUARE)
        return _Layout(min(by_width, by_height), place, columns, rows, largest)

    below = with_lines("below", int(width / line_width))
    beside = with_lines("beside", math.ceil(par / int(height / _LINE_HEIGHT)))
    return max(beside, below) if beside.square >= _LEAST_SQUARE else below


def _rules(page: list[_Item], instructions: list[str]) -> Iterator[str]:
    """The page's rules, each once. A rule for only some exercises starts with their numbers."""
    numbers_of: dict[str, list[int]] = {}
    for item in page:
        for rule in [*instructions, *item.exercise.rules()]:
            numbers_of.setdefault(rule, []).append(item.number)
    rules_of: dict[tuple[int, ...], list[str]] = {}
    for rule, numbers in numbers_of.items():
        rules_of.setdefault(tuple(numbers), []).append(rule)
    for group in sorted(rules_of, key=len, reverse=True):
        label = f"<i>In {_ranges(group)}:</i> " if len(group) < len(page) else ""
        yield f"<p>{label}{escape(' '.join(rules_of[group]))}</p>\n"


def _ranges(numbers: Sequence[int]) -> str:
    """Write ascending numbers as ranges, such as "1, 3-12"."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    runs = zip(firsts, lasts, strict=True)
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)


def _figure(item: _Item, layout: _Layout, answers: bool) -> str:
    number, exercise, scene = item
    if answers:
        moves = escape(exercise.answer())
    else:
        moves = f"<ol>{''.join(f'<li>{move + 1}</li>' for move in range(exercise.par))}</ol>"
    files, ranks = scene.window.width, scene.window.height
    sizes = (
        f"--files:{files};--ranks:{ranks};--columns:{layout.columns};--rows:{layout.rows};"
        f"--largest-square:{layout.largest_square:.2f}mm"
    )
    return (
        f'<figure class="{layout.place}" style="{sizes}">\n'
        f"<figcaption><b>{number}.</b> {escape(exercise.task())}</figcaption>\n"
        f'<div class="room">{_board(scene)}</div>\n'
        f'<div class="moves">{moves}</div></figure>\n'
    )


def _board(scene: Scene) -> str:
    left, low, width, height = scene.window
    files = [f"<span>{file_name(left + file)}</span>" for file in range(width)]
    ranks = [f"<span>{low + rank}</span>" for rank in range(height, 0, -1)]
    if scene.overlay.is_flipped:
        files.reverse()
        ranks.reverse()
    return (
        f'<div class="board"><div class="ranks">{"".join(ranks)}</div>\n'
        f'{svg.bare_picture(scene)}<div class="files">{"".join(files)}</div></div>'
    )
