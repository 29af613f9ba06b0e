"""Writing a puzzle as a game, in the export format of the PGN standard."""

import itertools
import re
import textwrap

_MOVETEXT_WIDTH = 79
_LONGEST_LINE = 254  # of any kind: the standard's 255 counts the newline
_GLUE = "\0"  # stands for a space at which no line may break

_UNKNOWN_TAGS = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}


def game(tags: dict[str, str], fen: str, task: str, goals: list[str], route: list[str]) -> str:
    """A game with no moves, since one side may not move twice in a row.

    `fen` is the placement and the side to move. Goals are yellow squares, and moves green arrows.
    """
    tags = _UNKNOWN_TAGS | tags | {"FEN": f"{fen} - - 0 1", "SetUp": "1"}
    squares = _commands("csl", [f"Y{square}" for square in goals])
    arrows = _commands("cal", [f"G{tail}{head}" for tail, head in itertools.pairwise(route)])
    words = " ".join(["{", task, *squares, *arrows, "}", "*"])
    movetext = textwrap.fill(words, _MOVETEXT_WIDTH).replace(_GLUE, " ")
    return "\n".join([*itertools.starmap(_tag, tags.items()), "", movetext, "", ""])


def _commands(name: str, marks: list[str]) -> list[str]:
    """The marks as commands that each fit on a line, since readers allow no break inside one."""
    lists = textwrap.wrap(" ".join(marks), _MOVETEXT_WIDTH - len(f"[%{name} ]"))
    return [f"[%{name}{_GLUE}{listed.replace(' ', ',')}]" for listed in lists]


def _tag(name: str, value: str) -> str:
    """A tag pair on one line. Control characters become spaces, and a value too long is cut."""
    value = re.sub(r"[\s\0-\x1f\x7f-\x9f]+", " ", value).strip()[:_LONGEST_LINE]
    while True:
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        line = f'[{name} "{escaped}"]'
        if len(line) <= _LONGEST_LINE:
            return line
        value = value[:-1]
