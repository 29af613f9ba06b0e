"""What is drawn over the squares of a small board: goals, pieces, a route and numbers."""

import cmath
import itertools
import math
import re
from collections.abc import Iterator

import numpy as np

from bitknight._pictures.canvas import (
    GOLD,
    GREEN,
    INK,
    RED,
    WHITE,
    Canvas,
    box,
    disc,
    element,
    points,
    text,
)
from bitknight._pictures.chessmen import chessman
from bitknight._pictures.scene import Scene, listed, short
from bitknight._values.square import Point

_LETTERS = {"KNIGHT": "n", "KING": "k"}  # the leapers that are chessmen too
_PALE_GREEN = "#cdeccf"
# The widths of characters in the widest bold sans-serif in common use, as shares of its size.
_DIGIT_WIDTH = 0.7
_COMMA_WIDTH = 0.38


def draw(scene: Scene, canvas: Canvas) -> Iterator[str]:
    """The overlays, lowest layer first. On an occupied square, a number moves to the corner."""
    goals = scene.goals or scene.overlay.goals
    occupied = {*scene.overlay.pieces, *scene.starts, *goals}
    for point in dict.fromkeys(goals):
        is_under_piece = point in scene.overlay.pieces or point in scene.starts
        yield (halo if is_under_piece else star)(canvas.centre(point), canvas.cell)
    yield from _tour(scene, canvas) if scene.is_tour else _arrows(scene, canvas, occupied)
    yield from _pieces(scene, canvas)
    yield from _written_numbers(scene, canvas, occupied)
    if scene.overlay.is_ordered and not scene.stops:
        yield from _goal_numbers(scene, canvas)
    if not scene.is_tour:
        for point, label in scene.numbers().items():
            colour = GREEN if point in scene.starts else RED
            at = canvas.centre(point)
            yield from _badge(at, canvas.cell, label, colour, in_corner=point in occupied)


def star(at: complex, cell: float) -> str:
    radii = itertools.islice(itertools.cycle([0.41, 0.18]), 10)
    corners = (cmath.rect(radius, math.pi * (i / 5 - 0.5)) for i, radius in enumerate(radii))
    outline = points(*(at + cell * (corner + 0.03j) for corner in corners))
    return element("polygon", points=outline, fill=GOLD, stroke=INK, stroke_width=cell / 36)


def halo(at: complex, cell: float) -> str:
    """The disc that replaces a goal's star when a piece stands on it."""
    edge = {"stroke_width": cell / 36, "stroke_dasharray": cell / 16}  # unlike the mover's disc
    return disc(at, cell * 0.47, GOLD, stroke=INK, **edge)


def mover(at: complex, cell: float, letter: str | None, name: str) -> str:
    """The piece that moves, on its disc. Without a FEN letter, it is drawn by its name."""
    under = disc(at, cell * 0.44, _PALE_GREEN, stroke=GREEN, stroke_width=cell / 22)
    letter = letter or _LETTERS.get(name)
    if letter:
        return under + chessman(at, cell * 0.86, letter)
    if name.isalpha():
        emblem = text(at, cell * 0.38, name[0], WHITE, font_weight=600)
    else:
        emblem = disc(at, cell * 0.17, INK, stroke=WHITE, stroke_width=cell / 24)
    return under + disc(at, cell * 0.3, INK) + emblem


def standing(at: complex, cell: float, letter: str) -> str:
    """A piece that does not move."""
    return chessman(at, cell * 0.92, letter)


def _taken(at: complex, cell: float, letter: str) -> str:
    falling = points(at - cell * (0.3 + 0.3j), at + cell * (0.3 + 0.3j))
    rising = points(at - cell * (0.3 - 0.3j), at + cell * (0.3 - 0.3j))
    cross = element("path", d=f"M{falling}M{rising}", stroke=RED, stroke_width=cell / 22)
    return element("g", standing(at, cell, letter), opacity=0.45) + cross


def _pieces(scene: Scene, canvas: Canvas) -> Iterator[str]:
    landed_on = {point for _, point in scene.stops}
    for point, letter in scene.overlay.pieces.items():
        if point not in scene.starts:
            file, rank = point
            is_taken = point in landed_on and scene.blocked[rank, file]
            yield (_taken if is_taken else standing)(canvas.centre(point), canvas.cell, letter)
    for point in dict.fromkeys(scene.starts):
        yield mover(canvas.centre(point), canvas.cell, scene.overlay.pieces.get(point), scene.mover)


def _written_numbers(scene: Scene, canvas: Canvas, occupied: set[Point]) -> Iterator[str]:
    if scene.written is None:
        return
    for row, column in np.argwhere(scene.written >= 0).tolist():
        point = scene.window.file + column, scene.window.rank + row
        number = short(int(scene.written[row, column]))
        at = canvas.centre(point)
        if point in occupied:
            yield from _badge(at, canvas.cell, number, INK, in_corner=True)
        else:
            yield text(at, canvas.cell * min(0.42, 1.32 / len(number)), number)


def _goal_numbers(scene: Scene, canvas: Canvas) -> Iterator[str]:
    turns: dict[Point, list[int]] = {}
    for turn, point in enumerate(scene.overlay.goals, 1):
        turns.setdefault(point, []).append(turn)
    for point, numbers in turns.items():
        yield from _badge(canvas.centre(point), canvas.cell, listed(numbers), INK, in_corner=True)


def _tour(scene: Scene, canvas: Canvas) -> Iterator[str]:
    places = [canvas.centre(point) for _, point in scene.stops]
    yield element(
        "polyline", points=points(*places), fill="none", stroke=RED, stroke_width=canvas.cell / 18
    )
    yield disc(places[-1], canvas.cell * 0.16, RED)


def _arrows(scene: Scene, canvas: Canvas, occupied: set[Point]) -> Iterator[str]:
    """An arrow for each distinct move. It bends to avoid other stops, or the opposite arrow."""
    steps = itertools.pairwise(point for _, point in scene.stops)
    moves = dict.fromkeys((start, end) for start, end in steps if start != end)  # a wait has none
    labels = scene.numbers()
    cell = canvas.cell
    shafts = heads = ""
    for start, end in moves:
        if any(point in labels for point in _passed(start, end)):
            bend = 1.2
        else:
            bend = 0.3 if (end, start) in moves else 0
        shaft, head = _arrow(
            canvas, start, end, bend, is_occupied=end in occupied, is_wide=len(labels[end]) > 1
        )
        shafts += shaft
        heads += head
    if moves:
        edge = {"stroke": WHITE, "stroke_opacity": 0.8, "fill": "none"}  # to stand out on a wall
        yield element("path", d=shafts, **edge, stroke_width=cell / 11)
        yield element("path", d=heads, **edge, stroke_width=cell / 22)
        yield element("path", d=shafts, fill="none", stroke=RED, stroke_width=cell / 22)
        yield element("path", d=heads, fill=RED)


def _arrow(
    canvas: Canvas, start: Point, end: Point, bend: float, *, is_occupied: bool, is_wide: bool
) -> tuple[str, str]:
    """The paths of a shaft and a head. The head stops short of what stands on `end`."""
    cell = canvas.cell
    source = canvas.centre(start)
    target = canvas.centre(end)
    control = (source + target) / 2 + _unit(target - source) * cell * bend * 1j
    heading = _unit(target - control) * cell
    if is_occupied and heading.real < -cell / 4 and heading.imag > cell / 4:
        gap = 0.64  # it comes in by the corner that holds the number
    else:
        gap = 0.4 if is_occupied or is_wide else 0.29
    tip = target - gap * heading
    tail = source + 0.29 * cell * _unit(control - source)
    curve = f"Q{points(control)}" if bend else ""
    barbs = (tip + heading * (side - 0.24) for side in (0.11j, -0.11j))
    return f"M{points(tail)}{curve} {points(tip - 0.15 * heading)}", f"M{points(tip, *barbs)}z"


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _passed(start: Point, end: Point) -> Iterator[Point]:
    """The squares whose centres lie on the line between two others."""
    files = end[0] - start[0]
    ranks = end[1] - start[1]
    parts = math.gcd(files, ranks)
    return ((start[0] + files * i // parts, start[1] + ranks * i // parts) for i in range(1, parts))


def _badge(at: complex, cell: float, label: str, fill: str, *, in_corner: bool) -> Iterator[str]:
    """A disc that widens with its label, up to the whole square, and then takes a second line."""
    lines = _wrapped(label)
    ems = max(map(_width_of, lines)) + 0.6  # with room for the rounded ends
    size = cell * min(0.25 if in_corner or len(lines) > 1 else 0.33, 0.98 / ems)
    height = size * (len(lines) + 0.55)
    width = max(height, size * ems)
    if in_corner:
        at += complex(cell - width, height - cell) / 2
    yield box(at, width, height, fill, rx=size * 0.78, stroke=WHITE, stroke_width=cell / 48)
    for row, line in enumerate(lines):
        below = size * (row - (len(lines) - 1) / 2)
        yield text(at + below * 1j, size, line, WHITE, font_weight=600)


def _wrapped(label: str) -> list[str]:
    """Split a long label in two lines: after its second number, or after the first of two."""
    first_line = re.match(r"[^,]+,[^,]+?(,|(?=\.\.))|[^,]+,", label)
    return [first_line[0], label[first_line.end() :]] if first_line and len(label) > 6 else [label]


def _width_of(line: str) -> float:
    return sum(_COMMA_WIDTH if character in ",." else _DIGIT_WIDTH for character in line)
