"""The jitted query scanner, against the Python parser on one query at a time."""

from dataclasses import dataclass, replace
from random import Random

import bitknight as bk
from bitknight._core import queries
from bitknight._diagrams import task_file
from bitknight._text import comments
from fuzzing.oracle import Oracle
from fuzzing.seams import shrunk
from fuzzing.task_files import lines_of

ROWS = [".N......", "........", "..x.....", "........", "..xxx...", *["........"] * 3]
BLOCKED = [(f, 7 - r) for r, row in enumerate(ROWS) for f, cell in enumerate(row) if cell == "x"]
ORACLE = Oracle(8, 8, BLOCKED)

SEAMS = {task_file: {"_SCANNED": [1, 2, 3]}}
_FILLERS = ["", "", "# a comment", "square,k"]  # lines that are no query
_NOISE = [
    *"\n\n\r\t ,;:|#0019aHiz@[`{/?.-+e\0é٣\u00a0\ud800\U0001d7d8",
    "",
    "",
    "10**",
    " #",
    "9" * 17,
]


@dataclass(frozen=True)
class Queries:
    texts: tuple
    seed: int  # of the seams, and of the lines between the queries in a file

    def smaller(self):
        for i in range(len(self.texts)):
            yield replace(self, texts=self.texts[:i] + self.texts[i + 1 :])


def draw(random):
    def one():
        k = random.choice([0, 10 ** random.randrange(24), 2**63, 2**64]) + random.randrange(-1, 6)
        square = random.choice("abcdefghAH") + random.choice("12345678")
        text = (
            square
            + random.choice([*"    \t,;", ", "])
            + "0" * random.choice([0, 0, 1, 19])
            + str(abs(k))
        )
        while random.random() < damage:
            at = random.randint(0, len(text))
            text = text[:at] + random.choice(_NOISE) + text[at + random.randrange(3) :]
        return text

    damage = random.choice([0, 0.05, 0.3])
    return Queries(tuple(one() for _ in range(random.randrange(9))), random.getrandbits(32))


def outcome(ask):
    try:
        return ask()
    except bk.ParseError as error:
        return error.line, error.cause.removeprefix("in the queries, ").removesuffix(
            comments.ADVICE
        )
    except bk.LimitError:
        return "past a limit"


def one_by_one(lines):
    letters = ""
    for number, text in lines:
        try:
            square, k = queries.parse(text)
            point = queries.point_of(square, 8, 8, "bottom")
        except bk.LimitError:
            raise
        except ValueError as error:
            raise bk.ParseError(str(error), number) from None
        letters += "NY"[point in ORACLE.frontier([(1, 7)], k)]
    return letters


def as_file(texts, random):
    """A task file, and its queries with their line numbers."""
    lines = list(ROWS)
    numbered = []
    # In a file, a line may also be blank, a comment or a row. Those that open as a query are not.
    for text in ["a1 1", *(t for t in texts if t.isprintable() and queries.is_query(t))]:
        lines.append(text)
        numbered.append((len(lines), text))
        if random.random() < 0.3:
            lines.append(random.choice(_FILLERS))
    return "\n".join(lines), numbered


def check(case):
    random = Random(case.seed)
    text, numbered = as_file(case.texts, random)
    with shrunk(random, SEAMS):
        answered = outcome(lambda: bk.answer_queries(ROWS, case.texts))
        solved = outcome(lambda: "".join(lines_of(text)))
    yield "answer_queries", answered, outcome(lambda: one_by_one(enumerate(case.texts, 1)))
    yield "solve", solved, outcome(lambda: one_by_one(numbered))
