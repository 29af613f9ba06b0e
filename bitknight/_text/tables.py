"""Cutting the lines of a table into cells: CSV, TSV and Markdown."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from bitknight._text.comments import is_comment
from bitknight._values.errors import ParseError

DELIMITERS = ",;\t|"
MARKDOWN = "markdown"  # in place of a delimiter
MARKDOWN_RULE = re.compile(r"(?=.*\|)\s*+\|?+(\s*+:?+-++:?+\s*+(\||$))++\s*+")
_BAR = re.compile(r"(?<!\\)\|")

# The numbers of its first and last lines, and its cells or what is wrong with them.
Row: TypeAlias = tuple[int, int, list[str] | ParseError]


def cut(line: str, delimiter: str) -> list[str]:
    """The cells of a row that is one line. Quotes that are not valid CSV stay as they are."""
    if delimiter == MARKDOWN:
        inside = line.strip().removeprefix("|").removesuffix("|")
        return [cell.strip().strip("`").replace("\\|", "|") for cell in _BAR.split(inside)]
    cells = line.split(delimiter)
    return list(map(_unquoted, cells)) if '"' in line else cells


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def rows(lines: Iterable[str], delimiter: str, done: int = 0) -> Iterator[Row]:
    """`lines` follow `done` others. A row is read as CSV if it can be, and is otherwise one line.

    That line is a fault, except in TSV, where most programs write a quote as it stands.
    A comment gives a row with no cells, unless it is a line of a quoted cell.
    """
    if delimiter == MARKDOWN:
        for number, line in enumerate(lines, done + 1):
            yield number, number, [] if is_comment(line) else cut(line, delimiter)
        return
    source = iter(lines)
    again: list[str] = []  # lines that a quote swallowed in vain, the next one last
    taken: list[str] = []  # the lines of this row

    def feed() -> Iterator[str]:
        for line in itertools.chain((again.pop() for _ in range(len(again))), source):
            taken.append(line)
            yield "" if len(taken) == 1 and is_comment(line) else f"{line}\n"

    while True:
        reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield done + 1, done + len(taken), cells
                done += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            done += 1
            fault = ParseError(f"a quote opens here and does not end its cell: {error}", done)
            yield done, done, cut(taken[0], delimiter) if delimiter == "\t" else fault
            again += reversed(taken[1:])
            taken.clear()
