"""A file that reads, with one line of its data labelled or damaged.

The reader must give all of the data, or an error. It may never give less.
"""

import io
import json
from dataclasses import dataclass
from random import Random

import chess

import bitknight as bk
from bitknight._diagrams import task_file
from bitknight._diagrams.legend import Legend
from bitknight._games import listings
from bitknight._positions.files import annotations, formats
from bitknight._positions.files.tally import Tally
from bitknight._text.source import Source
from fuzzing import cases

TITLES = ["", "", "Week 3\n\n", "Walled garden, no. 2\n", "# My notes on these\n"]
LABELS = ["Level 3: ", "Board 1: ", "a) ", "Ex. 2 ", "top=", "Row7: ", "> ", "- ", 'map = """']
REMARKS = [" see page 4", "  # the last one", " (hard)", '"""']
TYPOS = "oyz&é"
LEGENDS = [(".", "x"), (".", "#"), ("0", "1"), ("-1", "27")]


@dataclass(frozen=True)
class Case:
    kind: str  # a key of READERS
    legend: dict
    whole: str
    damaged: str

    def smaller(self):
        return ()


def board_lines(random, start):
    free, blocked = random.choice(LEGENDS)
    width, height = random.randint(4, 9), random.randint(3, 5)
    rows = [random.choices([free, blocked], k=width) for _ in range(height)]
    rows[1][0] = start or free
    legend = {free: "free", blocked: "blocked"}
    delimiter = random.choice([" ", ",", ";", "\t", " | "] + [""] * 4 * (len(free) == 1))
    lines = [delimiter.join(row) for row in rows]
    form = random.choice(["plain", "plain", "ranks", "lists", "strings"])
    if form == "ranks" and free == ".":
        lines = [f"{height - index} {line}" for index, line in enumerate(lines)]
    if form == "lists" and not start:
        lines = list(map(json.dumps, rows))
    if form == "strings" and not start:
        lines = json.dumps(lines, indent=1).split("\n")
    return legend, lines


def diagram(random):
    return board_lines(random, None)


def task(random):
    legend, lines = board_lines(random, "N")
    queries = [f"{random.choice('abc')}1 {random.randrange(200)}" for _ in range(3)]
    return legend, [*lines, *random.choice([[], [""], ["3"]]), *queries]


def positions(random):
    fens = [cases.position(random).chess_board().fen() for _ in range(3)]
    fens = fens if random.random() < 0.7 else [fen.split()[0] for fen in fens]
    records = [{"id": number, "fen": fen} for number, fen in enumerate(fens)]
    forms = [
        fens,
        [f"{number},{fen}" for number, fen in enumerate(fens)],
        ["FEN\tid", *(f"{fen}\t7" for fen in fens)],
        ["| id | fen |", "|--|--|", *(f"| 7 | {fen} |" for fen in fens)],
        list(map(json.dumps, records)),
        json.dumps(random.choice([fens, records, {"all": fens}]), indent=1).split("\n"),
    ]
    return {}, random.choice(forms)


def games(random):
    lines = []
    for _ in range(2):
        board = chess.Board()
        if random.random() < 0.5:
            lines.append('[Event "a"]')
        if random.random() < 0.5:
            board.remove_piece_at(chess.B1)
            lines.append(f'[FEN "{board.fen()}"]')
        start = board.copy()
        for _ in range(random.randint(3, 6)):
            board.push(random.choice(list(board.legal_moves)))
        lines.append(f"{start.variation_san(board.move_stack)} *")
        lines += random.choice([[], [], ["", "Group 2", ""]])
    return {}, lines


def damaged(random, line):
    """Some of the line stays, or nothing could tell it from a title."""
    is_tag = line.startswith(("[Event", "[FEN"))  # with a typo in its name it is another tag
    at = random.randrange(7 * is_tag, len(line))
    typo = random.choice(TYPOS)
    return random.choice(
        [
            random.choice(LABELS) + line,
            random.choice(LABELS) + line,
            line + random.choice(REMARKS),
            line[:at] + typo + line[at + 1 :],
            line[:at] + typo + line[at:],
            line[:at] + typo * 2 + line[at + 3 :],
        ]
    )


def draw(random: Random):
    write = random.choice([diagram, diagram, task, positions, games])
    legend, lines = write(random)
    title = random.choice(TITLES)
    whole = title + "\n".join(lines)
    data = [index for index, line in enumerate(lines) if len(line) > 3]
    index = random.choice([data[0], data[-1], random.choice(data)])
    lines[index] = damaged(random, lines[index])
    return Case(write.__name__, legend, whole, title + "\n".join(lines))


def size_of_diagram(text, legend):
    return bk.parse_diagram(text, legend=legend).board.height


def size_of_task(text, legend):
    found = task_file.read(Source([text]), Legend(legend), None, in_bulk=False)
    return [(len(task.blocked), len(task.queries)) for task in found]


def number_of_positions(text, _):
    tally = Tally([], skip_bad=False)
    source = formats.identify(iter([text]), "", "", None)
    if source.form == "pgn":
        list(listings.chunks_of(source.text, tally, with_moves=False))
    else:
        list(annotations.chunks_of(formats.records(source, []), tally))
    return tally.records


def starts_and_lengths(text, _):
    found = []
    for batch in bk.read_pgn(io.StringIO(text)):
        for number, tags in batch.tags.items():
            rows = (batch.game == number).nonzero()[0]
            found.append((batch.positions[rows[0]].fen().count("N"), len(rows), len(tags)))
    return found


READERS = {
    "diagram": size_of_diagram,
    "task": size_of_task,
    "positions": number_of_positions,
    "games": starts_and_lengths,
}


def check(case):
    read = READERS[case.kind]
    expected = read(case.whole, case.legend)
    try:
        found = read(case.damaged, case.legend)
    except ValueError as error:
        yield f"a line in the message {error}", str(error).startswith("line "), True
    else:
        yield read.__name__, found, expected
