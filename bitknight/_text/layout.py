"""Finding the rows of a diagram among titles, size lines, file letters and queries.

A damaged row must never pass for a title. So a line that touches the board is a row if it is as
wide as one or is mostly board symbols, unless it holds file letters or a query.
"""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bitknight._text import queries, rows
from bitknight._text.rows import AMBIGUOUS, cells_of, shape_of, symbols_of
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
    gap: int  # 1 if it touches the line before


def split(lines: list[Line], legend: Mapping[str, str]) -> Layout:
    seen = _survey(lines, legend)
    lines = [line for line, _, _ in seen]
    sure = _sure_rows(seen, legend)
    first, end, width = _main_block(seen, sure, legend)
    is_framed = first > 0 and (_sizes(lines[first - 1].text) or _files_named(lines[first - 1].text))
    if not is_framed and _opens_with_heading(seen[first:end], width, legend):
        first += 1
    top = lines[first - 1].text if first else ""
    for index in itertools.chain(
        range(first - _gives_size(top, width, end - first)), range(end, len(seen))
    ):
        is_damaged_row = index in sure and not lines[index].text.lstrip().startswith("#")
        if is_damaged_row or _is_clean_row(seen[index], width, legend):
            cause = f"this looks like a row, but stands apart from the rows at line {lines[first].number}"
            raise ParseError(f"{cause}; join them, or remove it", lines[index].number)
    above, below = lines[:first], lines[end:]
    sides = (above, -1), (below, 0)
    letters = [side.pop(at) for side, at in sides if side and _files_named(side[at].text)]
    has_index = seen[first].symbols[:1] == "0" and 0 < _columns(top) == len(seen[first].symbols) - 1
    found = rows.read_labelled(
        lines[first:end], legend, has_letters=bool(letters), has_index=has_index
    )
    if len({len(row.squares) for row in found}) == 1:
        _check_frame(len(found[0].squares), len(found), letters, above)
    return Layout(above, found, below)


def _survey(lines: list[Line], legend: Mapping[str, str]) -> list[_Seen]:
    """Without frames or a Markdown rule. Dashes may be a row, if they are set like the one above."""
    lines = [line for line in lines if not _FRAME.fullmatch(line.text.strip())]
    seen, bars = [], 0
    for before, line in itertools.pairwise([Line(0, ""), *lines]):
        bars = bars + 1 if "|" in line.text else 0
        if bars == 2 and _MARKDOWN_RULE.fullmatch(line.text.strip()):
            is_alike = shape_of(line.text) == shape_of(before.text) and ":" not in line.text
            if (
                not is_alike
                or "-" not in legend
                or _files_named(before.text)
                or _columns(before.text)
            ):
                continue
        symbols = "".join(map(symbols_of, cells_of(line.text)))
        seen.append(_Seen(line, symbols, (line.number or 0) - (before.number or 0)))
    return seen


def _count(text: str, symbols: Iterable[str]) -> int:
    return sum(text.count(symbol) for symbol in symbols if symbol in text)


def _is_clean_row(seen: _Seen, width: int, legend: Mapping[str, str]) -> bool:
    is_clean = len(seen.symbols) == width == _count(seen.symbols, legend)
    return is_clean and not (_sizes(seen.line.text) or queries.starts_like_query(seen.line.text))


def _sure_rows(seen: list[_Seen], legend: Mapping[str, str]) -> dict[int, int]:
    """The lines before the queries that are mostly ground, each with its number of free squares.

    Ground includes the symbols that need a legend, so that the error can ask for one.
    """
    ground = {s for s, role in legend.items() if role in ("free", "blocked")} | {*"*_·□"}
    free = [symbol for symbol, role in legend.items() if role != "blocked"]
    labels = "" if any(map(str.isdigit, legend)) else "0123456789"
    found: dict[int, int] = {}
    digit_rows: dict[int, int] = {}
    for index, row in enumerate(seen):
        inner = row.symbols.strip(labels)
        if queries.is_query(row.line.text):
            if found or len(digit_rows) > 1:
                break
        elif 2 * _count(inner, ground) > len(inner) or _is_clean_row(row, len(inner) or 1, legend):
            found[index] = _count(inner, free)
        elif 2 * _count(row.symbols, AMBIGUOUS) > len(row.symbols):
            digit_rows[index] = 0
    if len(digit_rows) > len(found) + 1 or not found:
        found = dict(sorted((found | digit_rows).items()))
    if not found:
        cause = (
            "expected rows of . (free), x (blocked) and N (start), or a legend for other symbols"
        )
        raise ParseError(f"there is no board: {cause}", seen[0].line.number if seen else None)
    return found


def _main_block(
    seen: list[_Seen], sure: Mapping[int, int], legend: Mapping[str, str]
) -> tuple[int, int, int]:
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
        (_, text), symbols, _ = seen[index]
        others = _files_named, _sizes, queries.is_heading, queries.starts_like_query
        if paragraph[index] != paragraph[first] or any(test(text) for test in others):
            return False
        word = "".join(cells_of(text.split()[0]))
        has_note = 1 < width == len(word) == _count(word, legend)
        is_wide = width in (len(symbols), len(symbols.strip(labels)))
        return is_wide or has_note or 2 * _count(symbols, legend) > len(symbols)

    while first > 0 and is_row(first - 1):
        first -= 1
    while end < len(seen) and is_row(end):
        end += 1
    return first, end, width


def _files_named(text: str) -> int:
    """How many files the line names, if it is a line of file letters; else 0."""
    words = cells_of(text.lower())
    names = words[0] if len(words) == 1 else words
    return len(names) if all(name == file_name(i) for i, name in enumerate(names)) else 0


def _columns(text: str) -> int:
    """How many columns the line numbers, if it counts from 0 as pandas does; else 0."""
    cells = cells_of(text)
    return len(cells) if all(cell == str(i) for i, cell in enumerate(cells)) else 0


def _sizes(text: str) -> set[int]:
    match = _SIZE.fullmatch(text.strip().strip(',;"'))
    return {int(number) for number in match.groups() if number} if match else set()


def _gives_size(text: str, width: int, height: int) -> bool:
    return _sizes(" ".join(cells_of(text)[:2])) == {width, height}


def _opens_with_heading(block: list[_Seen], width: int, legend: Mapping[str, str]) -> bool:
    """Under a legend of digits, a size line or column numbers look like a row."""
    (number, text), symbols, _ = block[0]
    second = len(block[min(1, len(block) - 1)].symbols)
    is_size = any(_gives_size(text, size, len(block) - 1) for size in (width, second))
    may_be_row = len(symbols) == second == _count(symbols, legend)
    if is_size and may_be_row:
        cause = "this may be a row, or a header that gives the size of the rest"
        raise ParseError(f"{cause}; remove a header, or put a size line above a row", number)
    is_numbered = (
        len(block) > 1 < _columns(text) == second - (text[0] not in '0"' or text[1] == '"')
    )
    return (is_size or is_numbered) and not may_be_row


def _check_frame(width: int, height: int, letters: list[Line], above: list[Line]) -> None:
    for number, text in letters:
        if (files := _files_named(text)) != width:
            raise ParseError(f"{files} files are named, but the rows have {width}", number)
    for number, text in above[-1:]:
        if _sizes(text) not in (set(), {width, height}):
            cause = f"the size is given as {text.strip()}, but the board is {width}x{height}"
            raise ParseError(cause, number)
