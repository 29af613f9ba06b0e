"""Boards in brackets: JSON, Python, C, or TopCoder's `{"row", ...}{"query", ...}`."""

import ast
import contextlib
import json
import re
from dataclasses import dataclass
from typing import Any

from bitknight._core.queries import is_query
from bitknight._diagrams import rows
from bitknight._diagrams.legend import Legend
from bitknight._text.json_cursor import syntax_fault
from bitknight._text.source import Source
from bitknight._text.text import NOT_TEXT, UNDECODED
from bitknight._values import limits
from bitknight._values.errors import LimitError, ParseError, show

# The options that change a question. As keys they are refused, since they would not apply.
OPTIONS = {"avoid", "blocked", "capture", "color", "encoding", "explain", "fen", "legend"}
OPTIONS |= {"origin", "piece", "size"}

_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_SPACE = r"(?:\s|//.*+|\#.*+)*+"  # with comments
_KEY = rf"\{{{_SPACE}(?:{_STRING})\s*+:"
_TASK_LIST = re.compile(rf"[ \t]*+\[{_SPACE}(?={_KEY})")
_OPENING = re.compile(
    rf"""(?: [^=\n"'/\#]*+ = )? [\ \t]*+ (?: [\w.]*array\( )?  # `const cells =`, `np.array(`
    (?= [\[{{] {_SPACE}                                      # a bracket, and then
        (?: ["'] | -?[0-9.]++ ,                              # a string, a number,
          | [\[{{(] {_SPACE} (?: ["'] | -?[0-9] | \w++ , )))  # or an inner list""",
    re.VERBOSE,
)
_ENDING = re.compile(r"(?:[\s,;)]|//.*+|dtype=\w++)*+")
_TASK_LIST_END = re.compile(r"\][\s;]*+")
_TO_BRACKET = re.compile(rf"""(?:[^][(){{}}"'/#]++|{_STRING}|//.*+|#.*+|/)*+([][(){{}}])""")
_STRING_OR_C = re.compile(rf"""({_STRING})(?=({_SPACE}["'])?)|//.*+|#.*+|[{{}}]""")


@dataclass
class _Object:
    """The keys and values of a JSON object or a dict, with any key that is given twice."""

    pairs: list[tuple[Any, Any]]


def opens(source: Source) -> bool:
    return bool(source.match(_OPENING))


def read(source: Source, legend: Legend) -> tuple[list[rows.Row], list[str], int]:
    """The rows and the queries in the brackets that open here, and `Drawing.lists_opened`.

    A list of tasks is read one task at a time, so its own brackets are only counted.
    """
    lists_opened = source.skip(_TASK_LIST)
    number = source.number
    first = _value(source)
    if isinstance(first, _Object):
        board, queries = _members(first, number)
    else:  # a list of rows, or a list for each row; and perhaps a list of queries
        values = [first]
        queries = []
        while not queries and opens(source):
            values.append(_value(source))
            if _is_list(values[-1]) and any(is_query(str(item)) for item in values[-1]):
                queries = values.pop()
        board = first if len(values) == 1 else values
    if not board or not _is_list(board):
        raise ParseError('expected a list of rows, bare or under "chessboard"', number)
    if not _is_list(queries) or not all(isinstance(query, str) for query in queries):
        raise ParseError('expected the queries as a list of strings, such as ["d3 5"]', number)
    found = [_row(item, place, number, legend) for place, item in enumerate(board, 1)]
    return found, queries, lists_opened - source.skip(_TASK_LIST_END)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def _members(task: _Object, number: int) -> tuple[Any, Any]:
    """The board and the queries."""
    members = {}
    for key, value in task.pairs:
        name = "chessboard" if str(key).lower() == "board" else str(key).lower()
        if name in OPTIONS:
            cause = f'the key "{name}" would have no effect, since it is an option of the command'
            raise ParseError(f"{cause}; remove it, and give --{name} where there is one", number)
        if name in members and name in ("chessboard", "queries"):
            raise ParseError(f'"{name}" is given twice', number)
        members[name] = value
    return members.get("chessboard"), members.get("queries", [])


def _row(item: Any, place: int, number: int, legend: Legend) -> rows.Row:
    """A row is a string, or a list of cells."""
    cells = list(map(str, item)) if _is_list(item) else [str(item)]
    text = ("" if legend.has_space else " ").join(cells)
    squares = legend.squares(item) if isinstance(item, str) else legend.squares_of(cells)
    if not legend.covers(squares) or not (_is_list(item) or isinstance(item, str)):
        cause = rows.unknown_symbol(text, legend)[0] if squares else "there are no squares"
        cause = NOT_TEXT if UNDECODED.search(text) else cause
        raise ParseError(f"in row {place} of this list, {show(item)}, {cause}", number)
    return rows.Row(number, text, squares)


def _value(source: Source) -> Any:
    """Cut from the opening bracket to its mate, and parse that as JSON, or else as Python."""
    source.skip(_OPENING)
    number = source.number
    written = _to_mate(source)
    source.move_to(source.at + len(written))
    source.skip(_ENDING)
    try:
        return _parsed(written, number)
    except (ParseError, LimitError):
        raise
    except (ValueError, RecursionError):
        raise ParseError("this JSON is too deep, or a number too long", number) from None


def _parsed(written: str, number: int) -> Any:
    with contextlib.suppress(json.JSONDecodeError):
        return json.loads(written, object_pairs_hook=_Object)
    written = _respelled(written)
    try:
        return json.loads(written, object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        fault = syntax_fault(error, number + error.lineno - 1, "; nor is it Python")
    if written.count(",") > limits.PYTHON_ITEMS:
        raise LimitError(
            f"line {number}: a list of over {limits.PYTHON_ITEMS:,} items must be valid JSON"
        )
    try:
        tree = ast.parse(written, mode="eval").body
        if not isinstance(tree, ast.Dict):
            return ast.literal_eval(tree)
        pairs: Any = zip(tree.keys, tree.values, strict=True)
        return _Object([(ast.literal_eval(key), ast.literal_eval(value)) for key, value in pairs])
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise fault from None


def _to_mate(source: Source) -> str:
    depth = length = 0
    while not length or depth:
        if match := _TO_BRACKET.match(source.text, source.at + length):
            depth += 1 if match[1] in "[({" else -1
            length = match.end() - source.at
        elif not source.read_more():
            raise ParseError(
                "not valid JSON: the bracket that opens here never closes", source.number
            )
    return source.text[source.at : source.at + length]


def _respelled(written: str) -> str:
    """Drop comments, and turn C's braces into brackets. Put commas between adjacent strings."""
    braces = {"{": "{", "}": "}"} if re.match(_KEY, written) else {"{": "[", "}": "]"}

    def respelled(match: re.Match[str]) -> str:
        string, next_string = match.groups()
        return string + "," * bool(next_string) if string else braces.get(match[0], "")

    return _STRING_OR_C.sub(respelled, written)
