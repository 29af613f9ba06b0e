"""A file cut into the board's rows and the lines above and below, with its labels checked."""

from typing import NamedTuple

from bitknight._text import rows
from bitknight._text.block import Block, find, is_clean_row
from bitknight._text.legend import Legend
from bitknight._text.survey import Surveyed, leading_sizes, sizes, survey
from bitknight._text.text import Line
from bitknight._values.errors import ParseError


class Layout(NamedTuple):
    above: list[Line]
    rows: list[rows.Row]  # top first
    below: list[Line]


def split(lines: list[Line], legend: Legend) -> Layout:
    page = survey(lines, legend)
    block = _without_size_line(page, find(page, legend), legend)
    _refuse_stray_rows(page, block, legend)

    above, below = page[: block.first], page[block.end :]
    file_labels = []
    if above and above[-1].files:
        file_labels.append(above.pop())
    if below and below[0].files:
        file_labels.append(below.pop(0))
    found = _read_rows(page[block.first : block.end], file_labels, legend)

    width = len(found[0].squares)
    if all(len(row.squares) == width for row in found):  # a ragged row gets its own error later
        for labels in file_labels:
            _check_file_labels(labels, width)
        if above and sizes(above[-1].line.text):
            _check_size_line(above[-1].line, width, len(found))
        elif legend.has_space:
            _refuse_margins(found, legend)
    return Layout(_lines(above), found, _lines(below))


def _lines(part: list[Surveyed]) -> list[Line]:
    return [surveyed.line for surveyed in part]


def _without_size_line(page: list[Surveyed], block: Block, legend: Legend) -> Block:
    """Drop a top line such as "10 10", which was taken for a row because of its digits."""
    if block.first > 0:
        before = page[block.first - 1]
        if before.files or (sizes(before.line.text) and not before.is_count):
            return block
    if not _gives_size_of_rest(page, block.first, block):
        return block
    top, second = page[block.first : block.first + 2]
    if len(top.symbols) == len(second.symbols) and legend.covers(top.symbols):
        raise ParseError(
            "this may be a row, or a header that gives the size of the rest; "
            "remove a header, or put a size line above a row",
            top.line.number,
        )
    return block._replace(first=block.first + 1)


def _gives_size_of_rest(page: list[Surveyed], index: int, block: Block) -> bool:
    """Whether the first numbers of a line are the size of the block's rows below it."""
    height = block.end - index - 1
    if height < 1:
        return False
    widths = block.width, len(page[index + 1].symbols)
    return any(leading_sizes(page[index].line.text) == {width, height} for width in widths)


def _refuse_stray_rows(page: list[Surveyed], block: Block, legend: Legend) -> None:
    top = block.first
    if top > 0 and page[top - 1].files:
        top -= 1
    if top > 0 and _is_size_line(page, top - 1, block):
        top -= 1
        if top > 0 and page[top - 1].is_count:
            top -= 1
    sure_rows = set(block.sure_rows)
    for index in [*range(top), *range(block.end, len(page))]:
        line, symbols, _, _, is_count = page[index]
        is_sure = index in sure_rows and not line.text.lstrip().startswith("#")  # a comment
        is_clean = len(symbols) == block.width and is_clean_row(symbols, line.text, legend)
        heads_nothing = is_count and index < top and legend.covers(symbols)
        if is_sure or is_clean or heads_nothing:
            raise ParseError(
                "this looks like a row, but stands apart from the rows at line "
                f"{page[block.first].line.number}; join them, or remove it",
                line.number,
            )


def _is_size_line(page: list[Surveyed], index: int, block: Block) -> bool:
    """The same question, for a line above the block, which may have file labels under it."""
    if files := page[index + 1].files:
        return leading_sizes(page[index].line.text) == {files, block.end - block.first}
    return _gives_size_of_rest(page, index, block)


def _read_rows(
    block: list[Surveyed], file_labels: list[Surveyed], legend: Legend
) -> list[rows.Row]:
    """Rows that are wider than their file labels have rank labels, or pandas's index from 0."""
    middle = block[len(block) // 2]
    has_labels = bool(file_labels) and file_labels[0].files < len(middle.symbols)
    has_index = has_labels and all(s.symbols.startswith("0") for s in (file_labels[0], block[0]))
    ranks = range(len(block)) if has_index else range(len(block), 0, -1)
    return rows.read_labelled(_lines(block), legend, ranks, has_labels=has_labels)


def _check_file_labels(labels: Surveyed, width: int) -> None:
    if labels.files != width:
        cause = f"{labels.files} files are named, but the rows have {width}"
        raise ParseError(cause, labels.line.number)


def _check_size_line(line: Line, width: int, height: int) -> None:
    if sizes(line.text) != {width, height}:
        cause = f"the size is given as {line.text.strip()}, but the board is {width}x{height}"
        raise ParseError(cause, line.number)


def _refuse_margins(found: list[rows.Row], legend: Legend) -> None:
    """Spaces beyond a maze's solid side wall may be floor, or only indentation and padding."""
    left = min(len(row.squares) - len(row.squares.lstrip(" ")) for row in found)
    end = max(len(row.squares.rstrip(" ")) for row in found)
    if len(found) < 3 or left >= end:  # no maze
        return
    for margin, column in (left, left), (len(found[0].squares) - end, end - 1):
        if margin and all(legend.roles.get(row.squares[column]) == "blocked" for row in found):
            raise ParseError(
                "the spaces outside the maze's side wall may be floor, or a margin; "
                "remove them, or put a size line above the maze",
                found[0].line.number,
            )
