"""Random grids and positions, written out by libraries and read back."""

import csv
import io
import json
from dataclasses import dataclass
from random import Random

import numpy as np

import bitknight as bk
from bitknight._chess.files import formats
from fuzzing import cases

NOTES = "", "7", "a|b|c|d", "a, b, c, d", "a;b", 'a "b"', '[Event "x"]\n[Site "y"]\n\n1. e4 *'


@dataclass
class Case:
    grid: list  # of 0 and 1, top row first
    records: list  # each has a FEN and some notes
    delimiter: str

    def smaller(self):
        if len(self.grid) > 2:
            yield Case(self.grid[1:], self.records, self.delimiter)
        if len(self.records) > 1:
            yield Case(self.grid, self.records[1:], self.delimiter)


def draw(random: Random):
    width, height = random.randint(3, 12), random.randint(2, 12)
    names = random.sample(["fen", "a", "b", "c"], 4)
    records = [
        {
            name: cases.position(random).chess_board().fen()
            if name == "fen"
            else random.choice(NOTES)
            for name in names
        }
        for _ in range(random.randint(1, 3))
    ]
    grid = [random.choices([0, 1], k=width) for _ in range(height)]
    return Case(grid, records, random.choice(",;\t|"))


def check(case):
    texts = [json.dumps(case.grid), repr([list(map(str, row)) for row in case.grid])]
    for pattern in "%d", "%.1f", "%.18e":
        np.savetxt(saved := io.StringIO(), case.grid, pattern, case.delimiter)
        texts.append(saved.getvalue())
    for text in texts:
        board = bk.parse_diagram(text, legend={"0": "free", "1": "blocked"}).board
        yield f"parse_diagram({text!r})", board.to_array()[::-1].tolist(), case.grid

    writer = csv.DictWriter(table := io.StringIO(), case.records[0], delimiter=case.delimiter)
    writer.writeheader()
    writer.writerows(case.records)
    for text in table.getvalue(), "\n".join(map(json.dumps, case.records)):
        stream = io.BufferedReader(io.BytesIO(text.encode()))
        found = [record[1:] for record in formats.records(stream, "", "", None, ["a"])]
        yield f"annotate's reader on {text!r}", found, [(r["fen"], [r["a"]]) for r in case.records]
