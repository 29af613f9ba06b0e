"""Files of several tasks, in which the bulk kernel and the reader take turns.

Both must give the oracle's letters. With a damaged line, the two must give the same answers and the
same error. The reader has only the plain scanner, so this also holds the vector scanner to that.
"""

import io
import json
from dataclasses import dataclass, replace
from random import Random

import bitknight as bk
from bitknight._diagrams import answers, task_file
from bitknight._diagrams.legend import Legend
from bitknight._text import text as texts
from bitknight._text.source import Source
from fuzzing import tasks
from fuzzing.seams import shrunk

# With blocks of many sizes, a block ends at every place in a line.
SEAMS = {texts: {"BLOCK": range(100, 700, 7)}, task_file: {"_SCANNED": [1, 2, 7]}}
_NOISE = [*"\n\n\t ,;:/#0019ahiAN.x`@é", "", "", "9" * 17]


def lines_of(source, legend=None, *, in_bulk=True):
    """The lines that `solve` prints for a text or its bytes."""
    data = source.encode() if isinstance(source, str) else source
    source = Source(texts.blocks(io.BytesIO(data), texts.encoding_of(data, None)))
    for task in task_file.read(source, Legend(legend or {}), None, in_bulk=in_bulk):
        yield from (task if isinstance(task, str) else answers.letters(task, bk.KNIGHT)).split()


@dataclass(frozen=True)
class File:
    tasks: tuple
    seed: int  # of the spelling, the damage and the seams

    def smaller(self):
        for i, task in enumerate(self.tasks):
            before, after = self.tasks[:i], self.tasks[i + 1 :]
            if before or after:
                yield replace(self, tasks=before + after)
            yield from (replace(self, tasks=(*before, less, *after)) for less in task.smaller())

    def __str__(self):
        return repr(written(self, Random(self.seed)))


def draw(random):
    def task():
        """K has any number of digits, and its last three may be small when it is not."""
        drawn = tasks.draw(random)
        powers = [0] * 20 + [10**digits for digits in range(1, 22)]
        asked = [(square, k % 40 + random.choice(powers)) for square, k in drawn.asked]
        return replace(drawn, asked=tuple(asked[: random.randint(1, 8)]))

    return File(tuple(task() for _ in range(random.randint(1, 5))), random.getrandbits(32))


def _spelled(task, random):
    def query(text):
        square, k = text.split()
        k = "0" * random.choice([0] * 9 + [1, 3, 14]) + k
        return random.choice(["{} {}"] * 30 + ["{},{}", " {}\t{} ", "{} {}\n"]).format(square, k)

    rows, queries = task.rows(), list(map(query, task.queries()))
    count = random.choice([[], [""], [str(len(queries))], ["", str(len(queries)), ""]])
    plain = [*rows, *count, *queries]
    others = [
        ["Another task", *plain],
        ["8", *plain],
        [*plain, "// a note"],
        [*map(" ".join, rows), *queries],
        [json.dumps({"chessboard": rows, "queries": queries}, indent=random.choice([None, 1]))],
    ]
    return "\n".join(random.choice([plain] * 10 + others)) + random.choice(["\n", "\n\n"])


def written(case, random):
    text = random.choice(["", f"{len(case.tasks)}\n"])
    text += "".join(_spelled(task, random) for task in case.tasks)
    text = random.choice([text, text.rstrip()])
    return text.replace("\n", random.choice(["\n", "\n", "\r\n"]))


def outcome(text, *, in_bulk):
    found = []
    try:
        found.extend(lines_of(text, in_bulk=in_bulk))
    except (bk.ParseError, bk.LimitError) as error:
        found.append(str(error))
    return found


def check(case):
    random = Random(case.seed)
    text = written(case, random)
    expected = [task.letters() for task in case.tasks]
    with shrunk(random, SEAMS):
        yield "solve", outcome(text, in_bulk=True), expected
        yield "the reader alone", outcome(text, in_bulk=False), expected
        for at in random.choices(range(len(text)), k=5):
            damaged = text[:at] + random.choice(_NOISE) + text[at + random.randrange(3) :]
            both = (outcome(damaged, in_bulk=in_bulk) for in_bulk in (True, False))
            yield f"solve on {damaged!r}", *both
