"""Random positions, written out by libraries and read back."""

import csv
import io
import json
from dataclasses import dataclass
from random import Random

from bitknight._positions.files import formats
from bitknight._text import text as texts
from fuzzing import cases
from fuzzing.seams import shrunk

SEAMS = {texts: {"BLOCK": [1, 7, 100], "HEAD_LINES": [30]}}

NOTES = "", "7", "a|b|c|d", "a, b, c, d", "a;b", 'a "b"', '[Event "x"]\n[Site "y"]\n\n1. e4 *'
COMMENT = '// fen,"a\t8/8/8/8/8/8/8/8|{\n'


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


def forms(case):
    """The records as CSV, JSON lines, two JSON documents and, if its cells allow, Markdown."""
    table = io.StringIO()
    writer = csv.DictWriter(table, case.records[0], delimiter=case.delimiter)
    writer.writeheader()
    writer.writerows(case.records)
    yield table.getvalue()
    yield "\n".join(map(json.dumps, case.records))
    yield json.dumps(case.records)
    yield json.dumps({"notes": NOTES, "positions": case.records, "count": 1}, indent=1)
    rows = [case.records[0], ["---"] * 4, *(record.values() for record in case.records)]
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows]
    if "\n" not in "".join(lines):
        yield "".join(f"| {line} |\n" for line in lines)


def check(case):
    expected = [(record["fen"], [record["a"]]) for record in case.records]
    with shrunk(Random(repr(case)), SEAMS):
        for form in forms(case):
            text = f"{COMMENT}{form}\n{COMMENT}"
            stream = io.BufferedReader(io.BytesIO(text.encode()))
            source = formats.identify(texts.blocks(stream, "utf-8"), "", "", None)
            found = [record[1:] for record in formats.records(source, ["a"])]
            yield f"annotate's reader on {text!r}", found, expected
