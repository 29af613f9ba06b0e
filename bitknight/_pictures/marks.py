"""What stands on the squares of a small board: goals, pieces, a route and numbers."""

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
from bitknight._pictures.scene import Scene, short
from bitknight._values.square import Point

_GLYPHS = dict(zip("kqrbnp", "♚♛♜♝♞♟", strict=True))
_CHESS_FONTS = "'DejaVu Sans','Segoe UI Symbol','Noto Sans Symbols 2','Arial Unicode MS',sans-serif"
_LETTERS = {"KNIGHT": "n", "KING": "k"}
_PALE_GREEN = "#cdeccf"


def draw(scene: Scene, canvas: Canvas) -> Iterator[str]:
    """From the bottom layer up. A number on a square that holds something moves to its corner."""
    crowded = {*scene.overlay.pieces, *scene.starts, *scene.goals}
    yield from _goals(scene, canvas)
    yield from _tour(scene, canvas) if scene.is_tour else _arrows(scene, canvas, crowded)
    yield from _pieces(scene, canvas)
    if scene.written is not None:
        for row, column in np.argwhere(scene.written >= 0).tolist():
            point = scene.window.file + column, scene.window.rank + row
            number, at = short(int(scene.written[row, column])), canvas.centre(point)
            if point in crowded:
                yield from _badge(at, canvas.cell, number, INK, in_corner=True)
            else:
                yield text(at, canvas.cell * min(0.42, 1.32 / len(number)), number)
    for point, label in {} if scene.is_tour else scene.numbers().items():
        colour = GREEN if point in scene.starts else RED
        yield from _badge(
            canvas.centre(point), canvas.cell, label, colour, in_corner=point in crowded
        )


def _goals(scene: Scene, canvas: Canvas) -> Iterator[str]:
    """A star, or a gold disc under a piece."""
    cell = canvas.cell
    for point in dict.fromkeys(scene.goals):
        at = canvas.centre(point)
        if point in scene.overlay.pieces or point in scene.starts:
            yield disc(at, cell * 0.47, GOLD, stroke=INK, stroke_width=cell / 60)
        else:
            rays = (cmath.rect((0.41, 0.18)[i % 2], cmath.pi * (i / 5 - 0.5)) for i in range(10))
            star = points(*(at + cell * (ray + 0.03j) for ray in rays))
            yield element("polygon", points=star, fill=GOLD, stroke=INK, stroke_width=cell / 36)


def _pieces(scene: Scene, canvas: Canvas) -> Iterator[str]:
    cell, pieces = canvas.cell, scene.overlay.pieces
    landed = {point for _, point in scene.stops} - {*scene.starts}
    for point in dict.fromkeys([*pieces, *scene.starts]):
        at, letter = canvas.centre(point), pieces.get(point) or _LETTERS.get(scene.mover)
        if point in scene.starts:
            yield disc(at, cell * 0.43, _PALE_GREEN, stroke=GREEN, stroke_width=cell / 32)
        if letter is None:  # no chessman moves like this, so it is a counter, with any initial
            yield disc(at, cell * 0.3, INK)
            if scene.mover.isalpha():
                yield text(at, cell * 0.38, scene.mover[0], WHITE, font_weight=600)
            else:
                yield disc(at, cell * 0.17, INK, stroke=WHITE, stroke_width=cell / 24)
        elif point in landed and scene.blocked[point[::-1]]:  # it is taken
            yield element("g", _chessman(at, cell, letter), opacity=0.6)
            slash = points(at - cell * (0.3 + 0.3j), at + cell * (0.3 + 0.3j))
            slant = points(at - cell * (0.3 - 0.3j), at + cell * (0.3 - 0.3j))
            yield element("path", d=f"M{slash}M{slant}", stroke=RED, stroke_width=cell / 22)
        else:
            yield _chessman(at, cell, letter)


def _chessman(at: complex, cell: float, letter: str) -> str:
    """Both sides have the solid glyph, as the hollow one would let the square show through."""
    glyph = _GLYPHS[letter.lower()] + "\ufe0e"  # the selector asks for no emoji
    outline = {"stroke": INK, "stroke_width": cell / 22, "paint_order": "stroke"}
    fill, style = (WHITE, outline) if letter.isupper() else (INK, {})
    return text(at, cell * 0.82, glyph, fill, font_family=_CHESS_FONTS, **style)


def _tour(scene: Scene, canvas: Canvas) -> Iterator[str]:
    places = [canvas.centre(point) for _, point in scene.stops]
    yield element(
        "polyline", points=points(*places), fill="none", stroke=RED, stroke_width=canvas.cell / 18
    )
    yield disc(places[-1], canvas.cell * 0.16, RED)


def _arrows(scene: Scene, canvas: Canvas, crowded: set[Point]) -> Iterator[str]:
    """One for each different move. It bends to keep clear of its way back, and of other stops."""
    moves = dict.fromkeys(itertools.pairwise(point for _, point in scene.stops))
    labels, cell = scene.numbers(), canvas.cell
    shafts, heads = [], []
    for move in moves:
        start, end = map(canvas.centre, move)
        bend = 1.2 if any(map(labels.get, _passed(*move))) else 0.3 * (move[::-1] in moves)
        middle = (start + end) / 2 + _unit(end - start) * cell * bend * 1j
        along = _unit(end - middle) * cell
        gap = 0.4 if move[1] in crowded or len(labels[move[1]]) > 3 else 0.29
        meets_corner = move[1] in crowded and along.real < -cell / 4 and along.imag > cell / 4
        tip = end - (0.64 if meets_corner else gap) * along  # or its number would hide the head
        tail = start + 0.29 * cell * _unit(middle - start)
        shafts.append(
            f"M{points(tail)}{'Q' + points(middle) if bend else ''} {points(tip - 0.15 * along)}"
        )
        heads.append(f"M{points(tip, *(tip + along * (side - 0.24) for side in (0.11j, -0.11j)))}z")
    if shafts:  # the white edge sets an arrow off from a wall
        edge = {"stroke": WHITE, "stroke_opacity": 0.8, "fill": "none"}
        yield element("path", d="".join(shafts), **edge, stroke_width=cell / 11)
        yield element("path", d="".join(heads), **edge, stroke_width=cell / 22)
        yield element("path", d="".join(shafts), fill="none", stroke=RED, stroke_width=cell / 22)
        yield element("path", d="".join(heads), fill=RED)


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _passed(start: Point, end: Point) -> Iterator[Point]:
    """The squares whose centres lie on the line between two others."""
    files, ranks = end[0] - start[0], end[1] - start[1]
    parts = math.gcd(files, ranks)
    return ((start[0] + files * i // parts, start[1] + ranks * i // parts) for i in range(1, parts))


def _badge(at: complex, cell: float, label: str, fill: str, *, in_corner: bool) -> Iterator[str]:
    """A disc that widens with its label, up to the whole square, and then takes a second line."""
    lines = [label]
    if len(label) > 6 and (cut := re.match(r"[^,]+,[^,]+?(,|(?=\.\.))|[^,]+,", label)):
        lines = [cut[0], label[cut.end() :]]
    digits = max(len(line) - 0.5 * len(re.findall("[,.]", line)) for line in lines)
    size = cell * min(0.25 if in_corner or len(lines) > 1 else 0.33, 1.3 / digits)
    height = size * (len(lines) + 0.55)
    width = max(height, size * (0.6 * digits + 0.35))
    if in_corner:
        at += complex(cell - width, height - cell) / 2
    yield box(at, width, height, fill, rx=size * 0.78, stroke=WHITE, stroke_width=cell / 48)
    for row, line in enumerate(lines):
        yield text(
            at + size * (row - (len(lines) - 1) / 2) * 1j, size, line, WHITE, font_weight=600
        )
