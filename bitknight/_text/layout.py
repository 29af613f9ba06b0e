"""Finding the rows of a diagram among titles, size lines, file letters and queries.

A damaged row must never pass for a title. So a line that touches the board is a row if it is as
wide as one or is mostly board symbols, unless it holds file letters or a query.
"""

import itertools
import re
from collections.abc import Iterable
from typing import NamedTuple

from bitknight._text import queries, rows
from bitknight._text.rows import AMBIGUOUS, Legend, cells_of, shape_of, symbols_of
from bitknight._text.text import Line
from bitknight._values.errors import ParseError
from bitknight._values.square import file_name

_FRAME = re.compile(r"```\w*|\+[-+=]+\+|[\u2500-\u257f]+")
_MARKDOWN_RULE = re.compile(r"(?=.*\|)\|?(\s*+:?-++:?\s*+(\||$))++")
_SIZE = re.compile(r"([1-9][0-9]{0,8})(?:(?: ?[x,] ?|[ \t]{1,9})([1-9][0-9]{0,8}))?")


class Layout(NamedTuple):
    above: list[Line]
    rows: list[rows.Row]  # top first
    below: list[Line]


class _Seen(NamedTuple):
    line: Line
    symbols: str  # what it holds if it is a row, labels included
    files: int  # how many it names, if it is a line of file letters or column numbers
    gap: int  # 1 if it touches the line before


def split(lines: list[Line], legend: Legend) -> Layout:
    seen = _survey([line for line in lines if not _FRAME.fullmatch(line.text.strip())], legend)
    sure = _sure_rows(seen, legend)
    first, end, width = _main_block(seen, sure, legend)
    lines = [row.line for row in seen]
    is_framed = first and (seen[first - 1].files or _sizes(lines[first - 1].text))
    if not is_framed and _opens_with_size(seen[first:end], width):
        (number, _), symbols, _, _ = seen[first]
        first += 1
        if len(symbols) == _count(symbols, legend) == len(seen[first].symbols):
            cause = "this may be a row, or a header that gives the size of the rest"
            raise ParseError(f"{cause}; remove a header, or put a size line above a row", number)
    has_size = first > 0 and _opens_with_size(seen[first - 1 : end], width)
    for index in itertools.chain(range(first - has_size), range(end, len(seen))):
        number, text = lines[index]
        if (index in sure and text.lstrip()[0] != "#") or _is_clean_row(seen[index], width, legend):
            cause = "this looks like a row, but stands apart from the rows at line "
            raise ParseError(f"{cause}{lines[first].number}; join them, or remove it", number)
    top, bottom = (0 <= at < len(seen) and seen[at].files for at in (first - 1, end))
    is_wider = 0 < (top or bottom) < len(seen[(first + end) // 2].symbols)
    has_index = is_wider and seen[first - 1].symbols[:1] == "0" == seen[first].symbols[:1]
    ranks = range(end - first) if has_index else range(end - first, 0, -1)
    found = rows.read_labelled(lines[first:end], legend, ranks, is_sure=is_wider)
    above = lines[: first - bool(top)]
    if len(widths := {len(row.squares) for row in found}) == 1:  # or else a row is at fault
        for files, at in (top, first - 1), (bottom, end):
            if files and {files} != widths:
                cause = f"{files} files are named, but the rows have {max(widths)}"
                raise ParseError(cause, lines[at].number)
        if above and _sizes(above[-1].text) not in (set(), {*widths, len(found)}):
            cause = f"the size is given as {above[-1].text.strip()}, but the board is "
            raise ParseError(f"{cause}{max(widths)}x{len(found)}", above[-1].number)
    return Layout(above, found, lines[end + bool(bottom) :])


def _survey(lines: list[Line], legend: Legend) -> list[_Seen]:
    """Without a Markdown table's rule. Dashes of the legend are a row if set like the one above."""
    seen, bars, known = list[_Seen](), 0, "".join(legend)
    for before, line in itertools.pairwise([Line(0, ""), *lines]):
        bars = bars + 1 if "|" in line.text else 0
        cells = cells_of(line.text)
        symbols = "".join(map(symbols_of, cells))
        if bars == 2 and _MARKDOWN_RULE.fullmatch(line.text.strip()):
            is_alike = shape_of(line.text) == shape_of(before.text) and not seen[-1].files
            if not is_alike or symbols.strip(known):
                continue
        may_name = symbols[:1] in "aA0" and (line.text[0] in ",;" or symbols.strip(known))
        files = _files_named(cells) if may_name else 0
        seen.append(_Seen(line, symbols, files, (line.number or 0) - (before.number or 0)))
    return seen


def _files_named(cells: list[str]) -> int:
    names = cells[0] if len(cells) == 1 else cells
    are_letters = all(name.lower() == file_name(i) for i, name in enumerate(names))
    are_numbers = len(cells) > 2 and all(symbols_of(c) == str(i) for i, c in enumerate(cells))
    return len(names) if are_letters or are_numbers else 0


def _count(text: str, symbols: Iterable[str]) -> int:
    return sum(map(text.count, filter(text.__contains__, symbols)))


def _is_clean_row(seen: _Seen, width: int, legend: Legend) -> bool:
    is_clean = len(seen.symbols) == width == _count(seen.symbols, legend)
    return is_clean and not (_sizes(seen.line.text) or queries.is_query(seen.line.text))


def _sure_rows(seen: list[_Seen], legend: Legend) -> dict[int, int]:
    """The lines before the queries that are mostly ground, each with its number of free squares.

    Ground includes the symbols that need a legend, so that the error can ask for one.
    """
    ground = {s for s, role in legend.items() if role in ("free", "blocked")} | {*"*_·□"}
    free = [symbol for symbol, role in legend.items() if role != "blocked"]
    labels = "" if any(map(str.isdigit, legend)) else "0123456789"
    is_labelled = any(row.files for row in seen)
    found: dict[int, int] = {}
    digit_rows: dict[int, int] = {}
    for index, row in enumerate(seen):
        inner = row.symbols.strip(labels)
        bare = row._replace(symbols=inner) if is_labelled else row
        if queries.is_query(row.line.text):
            if found or len(digit_rows) > 1:
                break
        elif row.files or (index == 0 and labels and _sizes(row.line.text)):  # as in "4x3"
            continue
        elif 2 * _count(inner, ground) > len(inner) or _is_clean_row(bare, len(inner) or 1, legend):
            found[index] = _count(inner, free)
        elif 2 * _count(row.symbols, AMBIGUOUS) > len(row.symbols):
            digit_rows[index] = 0
    if len(digit_rows) > len(found) + 1 or not found:
        found = dict(sorted((found | digit_rows).items()))
    if not found:
        cause = "there is no board: expected rows of . (free), x (blocked) and N (start), or a "
        raise ParseError(cause + "legend for other symbols", seen[0].line.number if seen else None)
    return found


def _main_block(seen: list[_Seen], sure: dict[int, int], legend: Legend) -> tuple[int, int, int]:
    """The first row, the end and the width of the paragraph with the most open squares."""
    # Rows may be double-spaced, but in a spreadsheet an empty row may be a rank.
    gaps = [seen[i].gap for i in sure if i - 1 in sure and not _count(seen[i].line.text, ",;")]
    gap = min(gaps, default=1)
    paragraph = list(itertools.accumulate(row.gap > gap for row in seen))
    groups = [list(group) for _, group in itertools.groupby(sure, paragraph.__getitem__)]
    main = max(groups, key=lambda group: (sum(sure[index] for index in group), len(group)))
    first, end = main[0], main[-1] + 1
    labels = "".join(set("0123456789") - set(legend))
    width = len(seen[(first + end) // 2].symbols.strip(labels))

    def is_row(index: int) -> bool:
        (_, text), symbols, files, _ = seen[index]
        is_query = queries.is_heading(text) or queries.starts_like_query(text)
        word = "".join(cells_of(text.split()[0]))
        has_note = 1 < width == len(word) == _count(word, legend)
        bare = "".join(cells_of(text))  # in which "1." is two squares, and not a number
        is_wide = any(width in (len(row), len(row.strip(labels))) for row in (symbols, bare))
        is_like = is_wide or has_note or 2 * _count(symbols, legend) > len(symbols)
        return is_like and not (files or is_query or _sizes(text))

    while first > 0 and seen[first].gap <= gap and is_row(first - 1):
        first -= 1
    while end < len(seen) and seen[end].gap <= gap and is_row(end):
        end += 1
    return first, end, width


def _sizes(text: str) -> set[int]:
    match = _SIZE.fullmatch(text.strip().strip(',;"'))
    return {int(number) for number in match.groups() if number} if match else set()


def _opens_with_size(block: list[_Seen], width: int) -> bool:
    """Whether the first numbers of the top line are the size of the rest."""
    numbers = _sizes(" ".join(cells_of(block[0].line.text)[:2]))
    height = len(block) - 1
    return height > 0 and numbers in ({width, height}, {len(block[1].symbols), height})
