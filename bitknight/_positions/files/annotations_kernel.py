"""Writing the rows of `bitknight annotate` as CSV."""

import numpy as np

from bitknight._jit.jit import Bytes, Ints, IntTable, OutBytes, kernel
from bitknight._positions.files.writing_kernel import (
    put,
    put_bytes,
    put_number,
    put_small_number,
    put_square,
)

ROW, COLOUR, SQUARE, FIRST_NUMBER = range(4)  # the rows of the table `knights`
OTHER_BYTES = 64  # the most bytes in a CSV row, apart from its FEN and its extra cells

_COMMA, _NEWLINE = b",\n"
_COLOURS = np.frombuffer(b",black,,white,", np.uint8)
_COLOUR_BYTES = len(_COLOURS) // 2


@kernel
def write(
    numbers: Ints,
    fens: Bytes,
    fen_starts: Ints,
    extra_cells: Bytes,
    extra_starts: Ints,
    knights: IntTable,
    text: OutBytes,
) -> int:
    """Write a line for each column of `knights`. Returns the number of bytes.

    A knight's ROW is the index of its position in `numbers`, `fen_starts` and `extra_starts`. The
    position's FEN, with a newline, and its extra cells each run up to the next position's start.
    """
    at = 0
    for knight in range(knights.shape[1]):
        row = knights[ROW, knight]
        colour = _COLOUR_BYTES * knights[COLOUR, knight]
        at = put(text, put_number(text, at, numbers[row]), _COMMA)
        at = put_bytes(text, at, fens, fen_starts[row], fen_starts[row + 1] - 1)
        at = put_bytes(text, at, _COLOURS, colour, colour + _COLOUR_BYTES)
        at = put_square(text, at, knights[SQUARE, knight])
        for index in range(FIRST_NUMBER, len(knights)):
            at = put_small_number(text, put(text, at, _COMMA), knights[index, knight])
        at = put_bytes(text, at, extra_cells, extra_starts[row], extra_starts[row + 1])
        at = put(text, at, _NEWLINE)
    return at
