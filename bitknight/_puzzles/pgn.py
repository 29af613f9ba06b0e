"""A puzzle as PGN: a game with no moves, since one side may not move twice in a row."""

import itertools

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
    """`fen` is the placement and the side to move. Goals are yellow squares, moves green arrows."""
    tags = _UNKNOWN_TAGS | tags | {"FEN": f"{fen} - - 0 1", "SetUp": "1"}
    comment = [task]
    if goals:
        comment.append(f"[%csl {','.join(f'Y{square}' for square in goals)}]")
    if route[1:]:
        arrows = (f"G{tail}{head}" for tail, head in itertools.pairwise(route))
        comment.append(f"[%cal {','.join(arrows)}]")
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    return f"{header}\n{{ {' '.join(comment)} }} *\n"


def _escaped(value: str) -> str:
    """A tag's value is one line, with a backslash before each quote and backslash."""
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
