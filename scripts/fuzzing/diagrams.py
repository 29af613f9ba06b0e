"""Random boards, written out as people and libraries write them, and read back."""

import io
import json
from dataclasses import dataclass, replace
from random import Random

import numpy as np

import bitknight as bk

# A free and a blocked cell: digits, tile numbers, and numbers that a size or a rank may equal.
NUMBERS = [(0, 1), (1, 0), (-1, 27), (0, 10), (12, 3), (2**31 + 5, -40)]


@dataclass(frozen=True)
class Case:
    walls: list  # of 0 and 1, top row first
    numbers: tuple
    delimiter: str
    count: int  # for the line above the size line

    def smaller(self):
        if len(self.walls) > 2:
            yield replace(self, walls=self.walls[1:])
        if len(self.walls[0]) > 3:
            yield replace(self, walls=[row[1:] for row in self.walls])


def draw(random: Random):
    width, height = random.randint(3, 12), random.randint(2, 12)
    walls = [random.choices([0, 1], k=width) for _ in range(height)]
    return Case(walls, random.choice(NUMBERS), random.choice(",;\t| "), random.randrange(13))


def tables(case):
    """The board as a table of numbers, in each form."""
    cells = [[case.numbers[wall] for wall in row] for row in case.walls]
    yield json.dumps(cells)
    yield repr([list(map(str, row)) for row in cells])
    for pattern in "%d", "%.1f", "%.18e":
        np.savetxt(saved := io.StringIO(), cells, pattern, case.delimiter)
        header = f"{len(cells[0])} {len(cells)}\n"
        yield header + saved.getvalue()
        yield f"{case.count}\n{header}{saved.getvalue()}"
        if set(cells[0][:2]) != {len(cells[0]), len(cells) - 1}:  # else it may be a size line
            yield saved.getvalue()


def read(text, legend):
    return bk.parse_diagram(text, legend=legend).board.to_array()[::-1].tolist()


def check(case):
    legend = dict(zip(map(str, case.numbers), ["free", "blocked"], strict=True))
    for text in tables(case):
        yield f"parse_diagram({text!r})", read(text, legend), case.walls

    rows = ["".join(" #"[wall] for wall in row) for row in case.walls]
    for text in "\n".join([f"{len(rows[0])}x{len(rows)}", *rows]), json.dumps(rows):
        yield f"parse_diagram({text!r})", read(text, {" ": "free"}), case.walls
