"""The chessmen, as paths, so that they need no font and print the same everywhere."""

from bitknight._pictures.canvas import INK, WHITE, element

NAMES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}

# Each is drawn in a square of side 100: its outline, which stands on the base, and lines inside it.
_BASE = "M23 88h54v-6q0-6-7-6H30q-7 0-7 6z"
_OUTLINES = {
    "p": "M33 76C35 66 43 62 44 53h-7q-2-5 5-8a12 12 0 1 1 16 0q7 3 5 8h-7C57 62 65 66 67 76z",
    "n": "M31 76C31 63 45 58 48 46 43 50 38 50 34 54l-6 6q-4 2-5-3-7 0-7-7c4-8 10-14 14-23l5-5V11"
    "l9 9 5-9 4 10c20 3 25 29 19 55z",
    "b": "M33 76q8-5 8-13C28 56 31 40 47 24a6 6 0 1 1 6 0C69 40 72 56 59 63q0 8 8 13z",
    "r": "M31 76l4-33-8-7V16h11v9h7v-9h10v9h7v-9h11v20l-8 7 4 33z",
    "q": "M30 76l1-12-14-29a4.5 4.5 0 1 1 2-1l17 17-3-26a4.5 4.5 0 1 1 2-1l10 24 4-28"
    "a4.5 4.5 0 1 1 2 0l4 28 10-24a4.5 4.5 0 1 1 2 1l-3 26 17-17a4.5 4.5 0 1 1 2 1"
    "L69 64l1 12z",
    "k": "M30 76l1-12C10 50 18 32 33 35q7 1 11 6-2-8 3-11v-7h-7v-6h7V9h6v8h7v6h-7v7q5 3 3 11 4-5 "
    "11-6C82 32 90 50 69 64l1 12z",
}
_DETAILS = {
    "p": "",
    "n": "M34 34l2-2M58 29c9 7 11 24 8 40",
    "b": "M43 63h14M57 37l-8 12",
    "r": "M38 43h24",
    "q": "M34 64h32",
    "k": "M34 64h32M45 43q5 8 5 21 0-13 5-21",
}


def name_of(letter: str) -> str:
    """The name of a FEN letter's piece, such as "white knight"."""
    return f"{'white' if letter.isupper() else 'black'} {NAMES[letter.lower()]}"


def chessman(at: complex, cell: float, letter: str) -> str:
    kind = letter.lower()
    fill = WHITE if letter.isupper() else INK
    line = INK if letter.isupper() else WHITE
    body = element("path", d=_OUTLINES[kind] + _BASE, fill=fill, stroke=INK)
    details = element("path", d=_DETAILS[kind] + "M33 76h34", fill="none", stroke=line)
    corner = at - cell * (0.5 + 0.5j)
    placing = f"translate({corner.real:g} {corner.imag:g}) scale({cell / 100:g})"
    return element(
        "g", body + details, transform=placing, stroke_width=3.2, aria_label=name_of(letter)
    )
