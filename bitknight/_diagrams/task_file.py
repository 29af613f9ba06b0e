"""Reading a stream of tasks, each a diagram with queries below it.

    task = diagram numbers? text* query+

Kernels take what is plain: a run of whole tasks, or else a run of one task's queries.
"""

import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._core import bulk_kernel, queries, queries_kernel
from bitknight._diagrams import faults, grammar
from bitknight._diagrams.grammar import Drawing
from bitknight._diagrams.kinds import OPEN_A_BOARD, Kind, Line, next_line, numbers_in
from bitknight._diagrams.legend import BLOCKED, Legend
from bitknight._text.source import Source
from bitknight._values.checks import bounded
from bitknight._values.errors import LimitError, ParseError
from bitknight._values.limits import INFINITY
from bitknight._values.square import Square

_SCANNED = 1 << 12  # queries in one call of the scanner


class Task(NamedTuple):
    blocked: NDArray[np.bool_]  # [rank, file]
    start: Square
    queries: NDArray[np.int64]  # a (file, rank, K) row for each
    huge_k: dict[int, int]  # the true K of each row whose K was too large for the table


def read(
    source: Source, legend: Legend, origin: str | None, *, in_bulk: bool
) -> Iterator[Task | str]:
    """Each task. With `in_bulk`, a run of plain tasks comes as its lines of answers instead.

    `origin` is that of the queries whose squares are numbers, if it was given.
    """
    tasks = 0
    counts: list[Line] = []  # the lines that give their number
    open_lists = 0
    above: list[Line] = []
    while True:
        while in_bulk and not above and (letters := _answer_run(source)):
            tasks += letters.count("\n") + 1
            yield letters
        if tasks and not above and not next_line(source, legend):
            break
        drawing = grammar.read(source, legend, above, may_count=not tasks)
        if not tasks:
            counts = _counts_of_tasks(drawing)
        open_lists += drawing.lists_opened
        task, above = _task(source, drawing, origin or drawing.origin)
        source.restart_limits()
        tasks += 1
        yield task
    if open_lists > 0:
        raise ParseError("not valid JSON: the list of tasks never closes", source.number - 1)
    for count in counts:
        grammar.check_count(count, tasks, "tasks, or the board's size,")


def _answer_run(source: Source) -> str:
    """The lines of answers to the plain tasks that the buffer holds from here on."""
    data = source.data()
    out = bytearray(len(data) // 4)
    at, lines, written = bulk_kernel.answer_run(data, source.at, source.is_all_read, out)
    source.move_to(at, lines)
    source.restart_limits()
    return out[: max(written - 1, 0)].decode()


def _counts_of_tasks(first: Drawing) -> list[Line]:
    """Lone numbers on the first line or right above the first board, unless they are its size."""
    lines = ((line, numbers_in(line.text)) for line in (*first.above[:1], *first.above[-1:]))
    return [line for line, numbers in lines if len(numbers) == 1 and {*numbers} != {*first.size}]


def _task(source: Source, drawing: Drawing, origin: str | None) -> tuple[Task, list[Line]]:
    """The task, and the lines after its last query that stand above another board."""
    roles, start = drawing.roles()
    found = _Queries(drawing, origin)
    found.read_listed(drawing.queries, drawing.rows[0].number)
    others = list(drawing.below)  # the lines since the last query
    count = grammar.pop_count(others)
    while (line := next_line(source, drawing.legend)) and line.kind not in OPEN_A_BOARD:
        if line.kind is not Kind.QUERY:
            others.append(line)
            source.skip_line()
            continue
        _refuse_faults(others, drawing)
        others = []
        if not found.scan(source):
            found.parse(line)
            source.skip_line()

    if line and found.table:
        # The next diagram checks these lines for damaged rows, and the last for its size.
        is_sized = bool(others) and len(numbers_in(others[-1].text)) in (1, 2)
        for other in others[:-1] if is_sized else others:
            faults.refuse_damaged_query(other, drawing.legend)
    else:
        _refuse_faults(others, drawing)
        others = []
    if start is None:
        cause = "the board that starts here has no knight; mark its square with N"
        raise ParseError(cause, drawing.rows[0].number)
    if not found.table:
        cause = "no queries follow the board; add lines such as 'd3 5'"
        raise ParseError(cause, drawing.rows[-1].number)
    table = np.frombuffer(found.table, np.int64).reshape(-1, 3)
    grammar.check_count(count, len(table), "queries")
    return Task(roles == BLOCKED, start, table, found.huge_k), others


def _refuse_faults(lines: list[Line], drawing: Drawing) -> None:
    for line in lines:
        faults.refuse_damaged_query(line, drawing.legend)
        drawing.refuse_damaged_row(line)


class _Queries:
    """The queries of one task, as they are read."""

    def __init__(self, drawing: Drawing, origin: str | None) -> None:
        self.table = array.array("q")
        self.huge_k: dict[int, int] = {}
        self._size = drawing.size
        self._origin = origin
        self._scanned = np.empty((_SCANNED, 3), np.int64)

    def scan(self, source: Source) -> bool:
        """Read the run of plain queries that starts here. False if there is none."""
        data = source.data()
        at, lines, count = queries_kernel.scan(data, source.at, *self._size, self._scanned)
        source.move_to(at, lines)
        self.table.frombytes(self._scanned[:count].tobytes())
        return count > 0

    def read_listed(self, texts: Sequence[str], number: int) -> None:
        """The queries of a list that opens on line `number`."""
        # Each query is padded, so that an empty one is an error and not a blank line.
        source = Source([" \n".join(text.replace("\n", " ") for text in texts) + " "])
        while source.number <= len(texts):
            if not self.scan(source):
                self.parse(Line(number, texts[source.number - 1], Kind.QUERY))
                source.skip_line()

    def parse(self, line: Line) -> None:
        try:
            square, k = queries.parse(line.text)
            point = queries.point_of(square, *self._size, self._origin)
        except LimitError as error:
            raise LimitError(f"line {line.number}: {error}") from None
        except ValueError as error:
            raise faults.fault(line, str(error)) from None
        if k >= INFINITY:
            self.huge_k[len(self.table) // 3] = k
        self.table.extend((*point, bounded(k)))
