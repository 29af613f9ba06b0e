"""The kind of each line of a diagram or a task, from the line and the legend alone."""

import enum
import re
from typing import NamedTuple

from bitknight._core.queries import is_query
from bitknight._diagrams import lists
from bitknight._diagrams.legend import PADDING, Legend, split_cells
from bitknight._diagrams.rows import RANKED, without_ranks
from bitknight._text import comments
from bitknight._text.source import Source
from bitknight._text.tables import MARKDOWN_RULE
from bitknight._values.square import file_name

_FRAME_OR_FENCE = re.compile(r"\+[-+=]+\+|[\u2500-\u257f]+|```\w*")
_NUMBERS = re.compile(r"(?:(?!0[0-9])[0-9]{1,18}+(?:[\s,;x]++(?=[0-9])|$))++")  # no leading zeros


class Kind(enum.StrEnum):
    """A line is of the first kind that fits it. The grammar is written in these letters."""

    LIST = "B"  # it opens a board in brackets
    SKIPPED = "S"  # blank, a // comment, a frame, a code fence or a Markdown rule
    QUERY = "Q"  # a square and K
    LETTERS = "L"  # file letters, or column numbers from 0
    ROW = "R"  # squares of the legend, and perhaps a rank number at either end
    NUMBERS = "N"  # whole numbers, such as a size or a count
    TEXT = "T"  # anything else


OPEN_A_BOARD = Kind.LIST, Kind.LETTERS, Kind.ROW


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind
    follows_blank: bool = False


def next_line(source: Source, legend: Legend) -> Line | None:
    """Move to the next line that is not skipped, and return it without passing it."""
    follows_blank = False
    while not lists.opens(source):
        text = source.line()
        if text is None:
            return None
        if (kind := _kind(text, legend)) is not Kind.SKIPPED:
            return Line(source.number, text, kind, follows_blank)
        follows_blank |= not text.strip()
        source.skip_line()
    return Line(source.number, "", Kind.LIST)


def _kind(text: str, legend: Legend) -> Kind:
    if legend.covers(text):  # a run of squares, even if +, - or / is one
        return Kind.ROW
    is_all_squares = legend.covers(legend.squares(text))
    if not is_all_squares and _is_skipped(text.strip()):
        return Kind.SKIPPED
    if is_query(text):
        return Kind.QUERY
    if (not is_all_squares or text[0] in ",;") and files_named(text):
        return Kind.LETTERS
    middles = (without_ranks(text, sides, legend)[0] for sides in RANKED)
    if is_all_squares or any(legend.covers(legend.squares(middle)) for middle in middles):
        return Kind.ROW
    return Kind.NUMBERS if numbers_in(text) else Kind.TEXT


def _is_skipped(text: str) -> bool:
    is_drawing = _FRAME_OR_FENCE.fullmatch(text) or MARKDOWN_RULE.fullmatch(text)
    return not text or comments.is_comment(text) or bool(is_drawing)


def files_named(text: str) -> int:
    """How many files a line names, as `a b c`, `abc`, or three or more numbers from 0."""
    cells = split_cells(text)
    names = cells[0] if len(cells) == 1 else cells
    are_letters = all(name.lower() == file_name(file) for file, name in enumerate(names))
    are_numbers = len(cells) > 2 and all(cell == str(file) for file, cell in enumerate(cells))
    return len(names) if are_letters or are_numbers else 0


def numbers_in(text: str) -> list[int]:
    """The numbers of a line such as "8", "6 4" or "6x4". There are none in any other line."""
    is_numbers = _NUMBERS.fullmatch(text.lstrip(' \t"').rstrip(PADDING))
    return list(map(int, re.findall("[0-9]+", text))) if is_numbers else []
