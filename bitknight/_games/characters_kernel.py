"""The characters of PGN, one byte each, and their classes.

A character outside ASCII is scanned as a stand-in byte. So an offset into the bytes is also one
into the Python string, which gives the tags and the error messages.
"""

import string

import numpy as np
from numba import int64, uint64

from bitknight._jit.jit import Bytes, IntTable, inline

NEWLINE = ord("\n")

# A character's stand-in is the ASCII character that means the same. _LOOKALIKE is added if it means
# the same only within a move or a result. So the scanner can tell N, which alone marks a novelty,
# from a knight's figurine, which alone is a fault.
_LOOKALIKE = 0x80
_OTHER = 0xFF  # any character with no meaning in PGN
HALF = 0xFE
_DASH = ord("-") | _LOOKALIKE
ELLIPSIS = ord(".") | _LOOKALIKE
_DASHES = "\xad\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\ufe58\ufe63\uff0d"
_WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff"
_MARKS = "±∓∞⩲⩱□‼⁇⁉⁈→↑⇆⇄⟳⨀⊙○∆Δ"

STAND_INS = np.full(0x10000, _OTHER, np.uint8)  # by code point; higher ones use the last entry
STAND_INS[:128] = range(128)
STAND_INS[0x2000:0x200C] = ord(" ")
for _characters, _stand_in in (
    (_WIDE_SPACES, ord(" ")),
    (_MARKS, ord("!")),
    ("“”", ord('"')),
    ("…", ELLIPSIS),
    ("\xd7", ord("x")),
    (_DASHES, _DASH),
    ("½", HALF),
    ("♔♕♖♗♘♚♛♜♝♞", [letter | _LOOKALIKE for letter in b"KQRBNKQRBN"]),
):
    STAND_INS[list(map(ord, _characters))] = _stand_in

# Each byte's standard spelling within a move or a result: `x` for `:`, and N for a figurine.
PLAIN = np.arange(256, dtype=np.uint8) & 0x7F
PLAIN[list(b":o")] = list(b"xO")
PLAIN[HALF] = HALF
LOWER_CASE = np.frombuffer(bytes(range(256)).lower(), np.uint8)

# The character classes, a bit each. IN_WORD holds the bytes that do not end a word, and so on.
SPACE, DIGIT, DOT, MARK, IN_NAME, IN_WORD, IN_LINE, IN_COMMENT, IN_VALUE = (
    1 << bit for bit in range(9)
)
_SPACES = b" \t\n\r\v\f\0\x1a\x1c\x1d\x1e\x1f"
_CLASSES = np.full(256, IN_WORD | IN_LINE | IN_COMMENT | IN_VALUE, np.int64)
for _bytes, _class in (
    (_SPACES, SPACE),
    (string.digits.encode(), DIGIT),
    ([*b".", ELLIPSIS], DOT),
    ([*b"-+=/!?#~", _DASH], MARK),
    ([*(string.ascii_letters + string.digits + "_+#=:-").encode(), _OTHER], IN_NAME),
):
    _CLASSES[list(_bytes)] |= _class
for _bytes, _class in (
    (_SPACES + b"{}()[;$*+#", IN_WORD),
    (b"\n", IN_LINE),
    (b"\n}", IN_COMMENT),
    (b'\n"[', IN_VALUE),
):
    _CLASSES[list(_bytes)] &= ~_class


@inline
def byte_at(text: Bytes, at: int) -> int:
    """The byte at an index, or a newline outside the text, so that callers need no bounds check."""
    byte: int = int64(text[uint64(at)]) if uint64(at) < uint64(text.size) else NEWLINE
    return byte


@inline
def is_a(text: Bytes, at: int, kind: int) -> bool:
    return bool(_CLASSES[uint64(byte_at(text, at))] & kind)


@inline
def skip(text: Bytes, at: int, kind: int) -> int:
    """The first index from `at` on whose byte is not of this class."""
    while at < text.size and _CLASSES[text[uint64(at)]] & kind:
        at += 1
    return at


@inline
def opens_line(text: Bytes, at: int) -> bool:
    """Whether only spaces stand between a line break and `at`."""
    while byte_at(text, at - 1) != NEWLINE and is_a(text, at - 1, SPACE):
        at -= 1
    return byte_at(text, at - 1) == NEWLINE


@inline
def spelling(text: Bytes, start: int, end: int, table: Bytes) -> int:
    """A word packed into an integer, each byte translated by `table`.

    Only its last eight bytes fit, so the integer is unique only for a word of up to seven.
    """
    word = 0
    for at in range(start, end):
        word = word << 8 | int64(table[text[uint64(at)]])
    return word


def spelled(word: str) -> int:
    """A constant word, packed as `spelling` packs it."""
    return int.from_bytes(bytes(STAND_INS[list(map(ord, word))]), "big")


def glossary(meanings: dict[int, str]) -> IntTable:
    """A table for `look_up`. `meanings` gives each value its words, separated by spaces."""
    rows = [(spelled(word), key) for key, words in meanings.items() for word in words.split()]
    return np.array(rows, np.int64)


@inline
def look_up(word: int, table: IntTable, default: int) -> int:
    meaning = default
    for row in range(len(table)):
        if table[row, 0] == word:
            meaning = table[row, 1]
    return meaning
