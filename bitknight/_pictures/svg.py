"""A scene as SVG: square by square if it is small, else as one embedded image of bounded size."""

import base64
import itertools
import math
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._pictures.scene import Scene, short
from bitknight._values.square import Point, Window, file_name

DRAWN_SIDE = 48  # the longest side that is drawn square by square
IMAGE_SIDE = 400  # the most pixels along a side of an embedded image

_LIGHT, _DARK, _WALL = (245, 242, 234), (224, 218, 202), (58, 62, 72)
_HEAT = np.array([(255, 240, 160), (160, 218, 160), (90, 184, 200), (112, 136, 216)])
_INK, _LINE, _START, _AVOIDED = "#1c2028", "#c8402c", "#1e7a46", "#d9534a"
_GLYPHS = dict(zip("kqrbnp", "♚♛♜♝♞♟", strict=True))
_MARGIN = 26


def picture(scene: Scene) -> str:
    canvas = _Canvas(scene.window)
    drawings = [_cells, _pieces, _numbers] if canvas.is_drawn else [_image]
    parts = [part for draw in (*drawings, _route, _axes) for part in draw(scene, canvas)]
    width, height = canvas.left + canvas.width + _MARGIN // 2, canvas.height + _MARGIN * 3 // 2
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            f'<g transform="translate({canvas.left} {_MARGIN // 2})">',
            *parts,
            "</g></svg>\n",
        ]
    )


class _Canvas:
    """Where squares fall, in pixels from the top left corner of the window."""

    def __init__(self, window: Window) -> None:
        self.window = window
        side = max(window.width, window.height)
        self.is_drawn = side <= DRAWN_SIDE
        self.cell = min(48, 960 // side) if self.is_drawn else 640 / side
        thinnest = 1 if self.is_drawn else 32  # a strip is stretched, so that it can be seen
        self.width = max(thinnest, round(self.cell * window.width))
        self.height = max(thinnest, round(self.cell * window.height))
        self.left = 14 + 8 * len(str(window.rank + window.height))

    def centre(self, point: Point) -> tuple[float, float]:
        left, low, width, height = self.window
        x, y = (point[0] - left + 0.5) / width, 1 - (point[1] - low + 0.5) / height
        return x * self.width, y * self.height


def _colours(scene: Scene, *, chequered: bool) -> NDArray[np.uint8]:
    """`[rank, file, rgb]`: the plain board, under the heat map, and then the walls."""
    ranks, files = np.indices(scene.blocked.shape)
    dark = (ranks + files + (scene.window.file + scene.window.rank) % 2) % 2 == 0
    colours = np.where((dark & chequered)[..., None], _DARK, _LIGHT).astype(float)
    walls = scene.blocked.astype(float)
    for file, rank in (*scene.scenery.pieces, *scene.scenery.avoided):
        walls[rank, file] = 0
    if scene.levels is not None:
        reached = scene.levels >= 0
        share = scene.levels / max(1, int(scene.levels.max()))
        heat = [np.interp(share, np.linspace(0, 1, len(_HEAT)), channel) for channel in _HEAT.T]
        colours[reached] = np.stack(heat, axis=-1)[reached]
        walls[reached] *= 0 if chequered else 0.4
    if scene.stops and not chequered:
        walls *= 0.4  # so that the route's thin line stands out
    return np.asarray(colours + (_WALL - colours) * walls[..., None], np.uint8)


def _text(x: float, y: float, size: float, text: object, style: str = f'fill="{_INK}"') -> str:
    return (
        f'<text x="{x:.1f}" y="{y + size * 0.36:.1f}" font-size="{size:.1f}" {style}>{text}</text>'
    )


def _cells(scene: Scene, canvas: _Canvas) -> Iterator[str]:
    colours = _colours(scene, chequered=True)
    size = canvas.cell
    yield '<g shape-rendering="crispEdges">'
    for row, column in np.ndindex(scene.blocked.shape):
        box = f'x="{column * size}" y="{canvas.height - (row + 1) * size}" '
        box += f'width="{size}" height="{size}"'
        yield f'<rect {box} fill="#{colours[row, column].tobytes().hex()}"/>'
        if (column, row) in scene.scenery.avoided:
            yield f'<rect {box} fill="{_AVOIDED}" opacity=".45"/>'
    yield "</g>"


def _pieces(scene: Scene, canvas: _Canvas) -> Iterator[str]:
    for point, letter in scene.scenery.pieces.items():
        style = f'fill="{"#fff" if letter.isupper() else _INK}" stroke="{_INK}" stroke-width=".9"'
        glyph = f"&#{ord(_GLYPHS[letter.lower()])};&#xfe0e;"  # the selector asks for no emoji
        yield _text(*canvas.centre(point), canvas.cell * 0.8, glyph, style)


def _label_place(scene: Scene, canvas: _Canvas, point: Point) -> tuple[float, float, float]:
    """The centre and the radius of a square's label. It gives way to a piece."""
    x, y = canvas.centre(point)
    if point in scene.scenery.pieces:
        return x + canvas.cell * 0.3, y - canvas.cell * 0.3, canvas.cell * 0.19
    return x, y, canvas.cell * 0.3


def _numbers(scene: Scene, canvas: _Canvas) -> Iterator[str]:
    if scene.written is None:
        return
    for row, column in np.argwhere(scene.written >= 0).tolist():
        point = scene.window.file + column, scene.window.rank + row
        x, y, radius = _label_place(scene, canvas, point)
        level = short(int(scene.written[row, column]))
        yield _text(x, y, radius * min(1.4, 4.4 / len(level)), level)


def _route(scene: Scene, canvas: _Canvas) -> Iterator[str]:
    if not scene.stops:
        return
    centres = [canvas.centre(point) for _, point in scene.stops]
    stroke = f'stroke="{_LINE}" stroke-linejoin="round" fill="none"'
    if not canvas.is_drawn or len(centres) > 200:
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in centres)
        yield f'<polyline points="{line}" {stroke} stroke-width="2"/>'
    else:
        arrows = " ".join(_arrow(*ends, canvas.cell) for ends in itertools.pairwise(centres))
        yield f'<path d="{arrows}" {stroke} stroke-width="{canvas.cell / 22:.1f}"/>'
    if not canvas.is_drawn:
        for (x, y), colour in (centres[-1], _LINE), (centres[0], _START):
            yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5" fill="{colour}" stroke="#fff"/>'
        return
    for point, label in scene.numbers().items():
        x, y, radius = _label_place(scene, canvas, point)
        colour = _START if label == "0" else _LINE
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}"/>'
        yield _text(x, y, radius * min(1.3, 2.8 / len(label)), label, 'fill="#fff"')


def _arrow(tail: tuple[float, float], head: tuple[float, float], cell: float) -> str:
    """Path commands for an arrow that stops short of the labels at its ends."""
    start, end = complex(*tail), complex(*head)
    along = (end - start) / math.dist(tail, head) * cell
    tip = end - 0.34 * along
    barbs = (tip + along * complex(-0.2, side) for side in (0.11, -0.11))
    corners = [f"{p.real:.1f} {p.imag:.1f}" for p in (start + 0.3 * along, tip, *barbs)]
    return "M{0}L{1}M{2}L{1}L{3}".format(*corners)


def _image(scene: Scene, canvas: _Canvas) -> Iterator[str]:
    data = base64.b64encode(_png(_colours(scene, chequered=False)[::-1])).decode()
    yield (
        f'<image width="{canvas.width}" height="{canvas.height}" preserveAspectRatio="none" '
        f'style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>'
    )
    if scene.levels is not None and scene.labels is None:
        key = f"0 (yellow) to about {scene.levels.max()} (blue) moves"
        if canvas.width > 8 * len(key):
            yield _text(canvas.width / 2, canvas.height + 13, 12, key)


def _png(pixels: NDArray[Any]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    height, width, _ = pixels.shape
    rows = b"".join(b"\0" + row.tobytes() for row in pixels)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def _axes(scene: Scene, canvas: _Canvas) -> Iterator[str]:
    left, low, width, height = scene.window
    right, top = left + width - 1, low + height - 1
    name_width = 8 * len(file_name(right))
    if canvas.is_drawn:
        files = range(left, right + 1, math.ceil(name_width / canvas.cell))
        labels = [(canvas.centre((file, low))[0], file) for file in files]
    else:
        labels = [(name_width / 2, left), (canvas.width - name_width / 2, right)]
    for x, file in labels:
        yield _text(x, canvas.height + 13, 12, file_name(file))
    for rank in range(low, top + 1) if canvas.is_drawn else (low, top):
        yield _text(-canvas.left / 2, canvas.centre((left, rank))[1], 12, rank + 1)
