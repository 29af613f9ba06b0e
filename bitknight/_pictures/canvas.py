"""Where squares fall in a picture, its colours, and the SVG elements that it is made of."""

from html import escape
from typing import Any

from bitknight._values.square import Point, Window

DRAWN_SIDE = 48  # the longest side that is drawn square by square

INK = "#1c2028"
RED = "#c03a26"
GREEN = "#1e7a46"
GOLD = "#ffc83d"
WHITE = "#fff"


class Canvas:
    """Maps squares to places: complex numbers, in pixels right of and below the top left."""

    def __init__(self, window: Window, is_flipped: bool) -> None:
        self.window = window
        self._is_flipped = is_flipped
        side = max(window.width, window.height)
        self.is_drawn = side <= DRAWN_SIDE
        self.cell = min(48, 960 // side) if self.is_drawn else 640 / side
        thinnest = 1 if self.is_drawn else 32  # a strip is stretched, so that it can be seen
        self.width = max(thinnest, round(self.cell * window.width))
        self.height = max(thinnest, round(self.cell * window.height))

    def centre(self, point: Point) -> complex:
        x, y = self.place(*point)
        return complex(x, y)

    def place(self, file: Any, rank: Any) -> tuple[Any, Any]:
        """The x and y of a square's centre. It takes arrays too."""
        left, low, width, height = self.window
        x = (file - left + 0.5) / width
        y = 1 - (rank - low + 0.5) / height
        if self._is_flipped:
            x, y = 1 - x, 1 - y
        return x * self.width, y * self.height


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """An SVG element. Underscores in the names of attributes become hyphens."""
    pairs = (f' {name.replace("_", "-")}="{_plain(value)}"' for name, value in attributes.items())
    return f"<{tag}{''.join(pairs)}" + (f">{content}</{tag}>" if content else "/>")


def _plain(value: object) -> object:
    return f"{round(value, 2):g}" if isinstance(value, float) else value


def points(*places: complex) -> str:
    return " ".join(f"{round(place.real, 1):g},{round(place.imag, 1):g}" for place in places)


def text(at: complex, size: float, words: object, fill: str = INK, **style: object) -> str:
    """An escaped text element, placed so that digits and capitals are centred on `at`."""
    content = escape(str(words)).encode("ascii", "xmlcharrefreplace").decode()
    return element(
        "text", content, x=at.real, y=at.imag + size * 0.36, font_size=size, fill=fill, **style
    )


def disc(at: complex, radius: float, fill: str, **style: object) -> str:
    return element("circle", cx=at.real, cy=at.imag, r=radius, fill=fill, **style)


def box(at: complex, width: float, height: float, fill: str, **style: object) -> str:
    x = at.real - width / 2
    y = at.imag - height / 2
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, **style)
