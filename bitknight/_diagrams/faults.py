"""A line of text is skipped, unless it may be a damaged row or query. These rules say when."""

import re

from bitknight._core import queries
from bitknight._diagrams import rows
from bitknight._diagrams.kinds import Line
from bitknight._diagrams.legend import NO_SQUARE, Legend, split_cells
from bitknight._text import comments
from bitknight._text.text import NOT_TEXT, UNDECODED
from bitknight._values.errors import ParseError, show

_LETTERS = re.compile(r"[^\W\d_]{3,}")
_LABEL_PUNCTUATION = str.maketrans(dict.fromkeys(":=()[]{}", " "))
# As in "# max K", "#see below" or "#d3 5", but not in the row "# . o".
_HASH_COMMENT = re.compile(r"\s*+#++(\s++[^.#]|[^\W\d_]{3,}\s|[a-z][0-9]++\s)")
_OPENS_WITH_NAME = re.compile(r"\W*+[^\W\d_]{1,3}[0-9]")
# A square's name or a pair, and later a number; or a table's row that ends in a number.
_HOLDS_QUERY = re.compile(r"(?i)(\b[a-z]{1,3}|[0-9], ?)[0-9]++\b.{1,99}\b[0-9]|\S[,;\t][0-9]++$")


def fault(line: Line, cause: str, column: int | None = None) -> ParseError:
    if UNDECODED.search(line.text):
        return ParseError(NOT_TEXT, line.number)
    return ParseError(cause + comments.ADVICE, line.number, column)


def not_a_row(line: Line, legend: Legend, sides: rows.Sides) -> ParseError:
    middle = rows.without_ranks(line.text, sides, legend)[0] or line.text
    return fault(line, *rows.unknown_symbol(line.text, legend, line.text.rindex(middle)))


def refuse_damaged_row(
    line: Line, legend: Legend, width: int, sides: rows.Sides, touches: bool
) -> None:
    """Raise if a line of text may be a row of a board with this width and these rank numbers."""
    marks = ("+" if symbol in legend.roles else " " for symbol in _symbols(line.text, legend))
    if "+" * width in "".join(marks):
        cause = f"{show(line.text)} holds {width} squares in a row, so it may be a row with a label"
        raise fault(line, cause)
    middle = rows.without_ranks(line.text, sides, legend)[0] or line.text
    if (touches and _is_as_wide(middle, legend, width)) or _looks_like_squares(line.text, legend):
        raise not_a_row(line, legend, sides)


def refuse_damaged_query(line: Line, legend: Legend) -> None:
    """Raise if a line of text below a task's board may be a damaged query."""
    text = line.text
    is_prose = has_word(text, legend) and len(text) > 3
    is_wordless = any(map(str.isalnum, text)) and not (
        is_prose or _looks_like_squares(text, legend)
    )
    is_suspect = is_wordless or _OPENS_WITH_NAME.match(text) or _HOLDS_QUERY.search(text)
    if is_suspect and not _HASH_COMMENT.match(text):
        try:
            queries.parse(text)
        except ValueError as error:
            raise fault(line, str(error)) from None


def has_word(text: str, legend: Legend) -> bool:
    return any(_is_word(letters, legend) for letters in _LETTERS.findall(text))


def _is_word(letters: str, legend: Legend) -> bool:
    """Three of the letters are not free or blocked squares, and one is no square at all."""
    others = [letter for letter in letters if letter not in legend.free_or_blocked]
    return len(others) >= 3 and not legend.covers(letters)


def _symbols(text: str, legend: Legend) -> str:
    """A line without its separators, with one symbol for each word and for each tile."""
    text = _LETTERS.sub(lambda run: NO_SQUARE if _is_word(run[0], legend) else run[0], text)
    if legend.has_space:
        return text
    cells = split_cells(text.translate(_LABEL_PUNCTUATION))
    return "".join(map(legend.squares, cells))


def _is_as_wide(text: str, legend: Legend, width: int) -> bool:
    """Whether a line could be a row in symbols that the legend lacks. A heading ends in a colon."""
    cells = split_cells(text)
    if legend.has_space and not has_word(text, legend):
        return len(text) == width
    if len(cells) == 1 and not legend.has_tiles:
        return len(cells[0]) == width and not text.rstrip().endswith(":")
    squares = legend.squares_of(cells)
    is_table_row = " " not in text.strip() and not legend.free_or_blocked.isdisjoint(squares)
    return len(squares) == width and (NO_SQUARE not in squares or is_table_row)


def _looks_like_squares(text: str, legend: Legend) -> bool:
    """Whether a line is mostly free and blocked squares, or has one and is not prose.

    Spaces do not count, nor a remark after //.
    """
    text = text.partition(" //")[0]
    is_prose = has_word(text, legend) or _HASH_COMMENT.match(text)
    symbols = (legend.squares(text) if is_prose else _symbols(text, legend)).replace(" ", "")
    count = sum(map(symbols.count, legend.free_or_blocked))
    return count > (len(symbols) / 2 if is_prose else 0)
