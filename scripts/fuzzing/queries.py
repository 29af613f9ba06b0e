"""The jitted query scanner, against the careful parser on one query at a time."""

from dataclasses import dataclass, replace
from unittest import mock

import bitknight as bk
from bitknight._solvers import task
from bitknight._text import queries, task_file
from bitknight._text.text import Line
from fuzzing.oracle import Oracle

ROWS = [".N......", "........", "..x.....", "........", "..xxx...", *["........"] * 3]
BLOCKED = [(f, 7 - r) for r, row in enumerate(ROWS) for f, cell in enumerate(row) if cell == "x"]
ORACLE = Oracle(8, 8, BLOCKED)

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
    return Queries(tuple(one() for _ in range(random.randrange(9))))


def outcome(ask):
    try:
        return ask()
    except bk.ParseError as error:
        return error.line, error.cause.removeprefix("in the queries, ")
    except bk.LimitError:
        return "past a limit"


def carefully(texts, first_line):
    read = [queries.parse(Line(n, text), 8, 8) for n, text in enumerate(texts, first_line)]
    return "".join("NY"[square in ORACLE.frontier([(1, 7)], k)] for square, k in read)


def check(case):
    found = outcome(lambda: bk.answer_queries(ROWS, case.texts))
    yield "answer_queries", found, outcome(lambda: carefully(case.texts, 1))

    # In a file, a line may also be blank, a comment or a row. Those that open as a query are not.
    lines = ["a1 1", *(t for t in case.texts if t.isprintable() and queries.is_query(t))]
    with mock.patch.object(queries, "_FEW_LINES", 0):
        found = outcome(lambda: task.solve(task_file.parse("\n".join([*ROWS, *lines]))))
    yield "solve", found, outcome(lambda: carefully(lines, 9))
