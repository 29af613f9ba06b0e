"""Random positions, written out by libraries and read back."""

import csv
import io
import json
from dataclasses import dataclass
from random import Random

from bitknight._chess.files import formats, text as texts
from fuzzing import cases

NOTES = "", "7", "a|b|c|d", "a, b, c, d", "a;b", 'a "b"', '[Event "x"]\n[Site "y"]\n\n1. e4 *'


@dataclass
class Case:
    records: list  # each has a FEN and some notes
    delimiter: str

    def smaller(self):
        if len(self.records) > 1:
            yield Case(self.records[1:], self.delimiter)


def draw(random: Random):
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
    return Case(records, random.choice(",;\t|"))


def check(case):
    writer = csv.DictWriter(table := io.StringIO(), case.records[0], delimiter=case.delimiter)
    writer.writeheader()
    writer.writerows(case.records)
    for text in table.getvalue(), "\n".join(map(json.dumps, case.records)):
        stream = io.BufferedReader(io.BytesIO(text.encode()))
        source = formats.identify(texts.of_file(stream, None), "", "", None)
        found = [record[1:] for record in formats.records(source, ["a"])]
        yield f"annotate's reader on {text!r}", found, [(r["fen"], [r["a"]]) for r in case.records]
