"""A scene as SVG: square by square if it is small, else as one embedded image of bounded size."""

import base64
import math
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._pictures import overlays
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
from bitknight._pictures.scene import Scene
from bitknight._values.bool_squares import rows_of
from bitknight._values.square import Point, file_name

IMAGE_SIDE = 400  # the most pixels along a side of an embedded image

_LIGHT = 250, 248, 242
_DARK = 222, 214, 196
_WALL = 72, 77, 89
_HEAT = np.array([(255, 240, 160), (160, 218, 160), (90, 184, 200), (112, 136, 216)], np.float64)
_AVOIDED = "#d9534a"
_GRID = "#c4beae"
_MARGIN = 13
_TITLE = 72  # the height of the titles of a strip
_HATCHES = 5  # the lines that meet each side of an avoided square
_DOT = 5  # the radius of a start or a goal on an image


def picture(scene: Scene) -> str:
    """The SVG of a scene, with its coordinates in a margin."""
    width, height, parts = _panel(scene, 0, 0)
    return _document(width, height, element("rect", width=width, height=height, fill=WHITE), *parts)


def strip(scenes: Iterable[tuple[str, Scene]]) -> str:
    """Pictures side by side, each under its title."""
    width = height = 0
    parts = []
    for title, scene in scenes:
        right, height, panel = _panel(scene, width, _TITLE)
        parts += [text(complex((width + right) / 2, 0.6 * _TITLE), 0.7 * _TITLE, title), *panel]
        width = right
    return _document(width, height, element("rect", width=width, height=height, fill=WHITE), *parts)


def _panel(scene: Scene, x: int, y: int) -> tuple[int, int, list[str]]:
    """Draw a board and its coordinates at (x, y). Returns its right, its bottom and its parts."""
    canvas = Canvas(scene.window, scene.overlay.is_flipped)
    left = x + 14 + 8 * len(str(scene.window.rank + scene.window.height))
    group = f'<g transform="translate({left} {y + _MARGIN})">'
    parts = [group, *_board(scene, canvas), *_axes(scene, canvas), "</g>"]
    return left + canvas.width + _MARGIN, y + canvas.height + 3 * _MARGIN, parts


def bare_picture(scene: Scene) -> str:
    """The board alone, for a page that writes the coordinates in a size of its own."""
    canvas = Canvas(scene.window, scene.overlay.is_flipped)
    return _document(canvas.width, canvas.height, *_board(scene, canvas))


def _document(width: int, height: int, *parts: str) -> str:
    """An SVG document. Its `color-scheme` stops a dark theme turning black pieces white."""
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle" '
        'stroke-linejoin="round" stroke-linecap="round" style="color-scheme:only light">'
    )
    return "\n".join([opening, *parts]) + "</svg>\n"


def _board(scene: Scene, canvas: Canvas) -> Iterator[str]:
    for layer in (_cells, overlays.draw) if canvas.is_drawn else (_image, _traces):
        yield from layer(scene, canvas)


def _colours(scene: Scene, *, chequered: bool) -> NDArray[np.uint8]:
    """`[rank, file, rgb]`: the plain board, under the heat map, and then the walls."""
    ranks, files = np.indices(scene.blocked.shape, np.int64)
    dark = (ranks + files + (scene.window.file + scene.window.rank) % 2) % 2 == 0
    colours = np.where((dark & chequered)[..., None], _DARK, _LIGHT).astype(float)
    walls = scene.blocked.astype(float)
    for file, rank in (*scene.overlay.pieces, *scene.overlay.avoided):
        walls[rank, file] = 0
    if scene.depths is not None:
        reached = scene.depths >= 0
        share = scene.depths / max(1, int(scene.depths.max()))
        heat = [np.interp(share, np.linspace(0, 1, len(_HEAT)), channel) for channel in _HEAT.T]
        colours[reached] = np.stack(heat, axis=-1)[reached]
        walls[reached] *= 0 if chequered else 0.4
    if scene.starts and scene.depths is None and not chequered:
        walls *= 0.4  # so that dots and a thin line stand out
    return np.asarray(colours + (_WALL - colours) * walls[..., None], np.uint8)


def _cells(scene: Scene, canvas: Canvas) -> Iterator[str]:
    """Draw the squares. One that the route lands on is not shaded, as its attacker was captured."""
    colours = _colours(scene, chequered=True)
    avoided = scene.overlay.avoided - {point for _, point in scene.stops[1:]}
    size = int(canvas.cell)
    width, height = canvas.width, canvas.height
    yield '<g shape-rendering="crispEdges">'
    for row, column in np.ndindex(scene.blocked.shape):
        point = scene.window.file + column, scene.window.rank + row
        yield box(canvas.centre(point), size, size, f"#{colours[row, column].tobytes().hex()}")
        if point in avoided:
            yield box(canvas.centre(point), size, size, _AVOIDED, opacity=0.22)
    yield "</g>"
    if avoided:
        yield _hatching(sorted(avoided), canvas)
    lines = [f"M{x} 0v{height}" for x in range(size, width, size)]
    lines += [f"M0 {y}h{width}" for y in range(size, height, size)]
    yield element("path", d="".join(lines), stroke=_GRID, stroke_width=max(1, size / 36))
    yield element("path", d=f"M0 0h{width}v{height}H0z", fill="none", stroke=INK, stroke_width=1.5)


def _hatching(squares: list[Point], canvas: Canvas) -> str:
    """Diagonal lines, which tell a shaded square from a dark one where there is no colour."""
    strokes = []
    for point in squares:
        top_left = canvas.centre(point) - canvas.cell * (0.5 + 0.5j)
        for line in range(1, 2 * _HATCHES):
            along = min(line, _HATCHES) * canvas.cell / _HATCHES
            across = max(line - _HATCHES, 0) * canvas.cell / _HATCHES
            ends = top_left + complex(along, across), top_left + complex(across, along)
            strokes.append(f"M{points(*ends)}")
    return element("path", d="".join(strokes), stroke=_AVOIDED, stroke_width=canvas.cell / 36)


def _image(scene: Scene, canvas: Canvas) -> Iterator[str]:
    data = base64.b64encode(_png(_colours(scene, chequered=False)[::-1])).decode()
    yield (
        f'<image width="{canvas.width}" height="{canvas.height}" preserveAspectRatio="none" '
        f'style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>'
    )
    yield element("rect", width=canvas.width, height=canvas.height, fill="none", stroke=INK)
    if scene.depths is not None and scene.labels is None:
        key = f"0 (yellow) to about {scene.depths.max()} (blue) moves"
        if canvas.width > 8 * len(key):
            yield text(complex(canvas.width / 2, canvas.height + _MARGIN), 12, key)


def _png(pixels: NDArray[Any]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    height, width, _ = pixels.shape
    rows = b"".join(b"\0" + row.tobytes() for row in pixels)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def _traces(scene: Scene, canvas: Canvas) -> Iterator[str]:
    """A line and dots over an image. Of dots that would cover each other, one is drawn."""
    places = [canvas.centre(point) for _, point in scene.stops]
    if places:
        width = 1 if scene.is_tour else 2
        yield element(
            "polyline", points=points(*places), fill="none", stroke=RED, stroke_width=width
        )
        yield disc(places[-1], _DOT, RED, stroke=WHITE)
    for squares, fill, edge in (scene.goals, GOLD, INK), (scene.starts, GREEN, WHITE):
        x, y = canvas.place(*rows_of(squares).T)
        _, apart = np.unique(y // (2 * _DOT) * canvas.width + x // (2 * _DOT), return_index=True)
        yield from (disc(at, _DOT, fill, stroke=edge) for at in (x + 1j * y)[apart].tolist())


def _axes(scene: Scene, canvas: Canvas) -> Iterator[str]:
    left, low, width, height = scene.window
    right = left + width - 1
    top = low + height - 1
    name_width = 8 * len(file_name(right))
    if canvas.is_drawn:
        files = range(left, right + 1, math.ceil(name_width / canvas.cell))
        labels = [(canvas.centre((file, low)).real, file) for file in files]
    else:
        labels = [(name_width / 2, left), (canvas.width - name_width / 2, right)]
    size = 15 if canvas.cell >= 40 and name_width == 8 else 12
    for x, file in labels:
        yield text(complex(x, canvas.height + _MARGIN), size, file_name(file))
    for rank in range(low, top + 1) if canvas.is_drawn else (low, top):
        yield text(complex(-7, canvas.centre((left, rank)).imag), size, rank + 1, text_anchor="end")
