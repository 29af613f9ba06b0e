"""A page to play in a browser, as one HTML file. Its script looks each move up, and knows no rules.

A level is one puzzle or maze, as the graph of the positions on its shortest solutions. Each
position has a reply for every square. Any move that leaves the graph is taken back.

The browser stores each pupil's progress under an id of the set, since all local files may share
one `localStorage`.

A square is its index: `rank * width + file`.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from html import escape
from importlib import resources
from string import Template
from typing import Any, NamedTuple

from bitknight._pictures import chessmen, overlays

_CELL = 48
_CENTRE = complex(_CELL, _CELL) / 2
_SCRIPTS = "progress.js", "board.js", "game.js", "gestures.js", "controls.js"  # joined into one


class Thing(NamedTuple):
    """What shows on a square."""

    letter: str | None = None  # the FEN letter of the chessman there
    mover: str | None = None  # the name of the piece that moves, if it stands there
    is_goal: bool = False


class Reply(NamedTuple):
    verdict: str
    reason: str
    onward: int | None = None  # after a best move: the index of the next state


class State(NamedTuple):
    """A position on a shortest solution."""

    mover: int
    things: Mapping[int, Thing]
    replies: Mapping[int, Reply]  # by the square moved to; empty once the level is solved
    otherwise: str  # the reason for refusing any square that is not in `replies`


class Level(NamedTuple):
    task: str
    rules: str
    files: list[str]  # the files' names
    height: int
    walls: list[int]
    states: list[State]  # the first is the start
    is_flipped: bool = False  # whether it is drawn from Black's side


class _Numbering(dict[Any, int]):
    """Interns values: each distinct one gets the next index, so the page stores it once."""

    def __missing__(self, value: Any) -> int:
        self[value] = len(self)
        return self[value]


def page(levels: Sequence[Level], title: str) -> str:
    """`play_page.html`, with the style, the scripts and the data inlined."""
    data = _data(levels)
    # Release 0.4.0 saved progress under a hash of all the data, its words and pictures included.
    # That progress is found only while `_data` gives what it gave then, which a test checks.
    ids = {"unnamedId": _digest([title, data]), "setId": _digest([title, *map(_graph, levels)])}
    text = json.dumps(data | ids, separators=(",", ":"))
    return Template(_source("play_page.html")).substitute(
        TITLE=escape(title),
        STYLE=_source("play_page.css"),
        DATA=text.replace("<", "\\u003c"),  # so that the JSON cannot close its script element
        SCRIPT="\n".join(map(_source, _SCRIPTS)),
    )


def _source(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _graph(level: Level) -> object:
    """A level without its words and pictures, so that new wording does not change a set's id."""
    states = [
        [
            state.mover,
            sorted((at, thing.letter, thing.is_goal) for at, thing in state.things.items()),
            sorted((at, reply.verdict, reply.onward) for at, reply in state.replies.items()),
        ]
        for state in level.states
    ]
    return [len(level.files), level.height, level.walls, states]


def _data(levels: Sequence[Level]) -> dict[str, Any]:
    things = _Numbering()
    replies = _Numbering()
    listed = [
        level._asdict() | {"states": [_packed(state, things, replies) for state in level.states]}
        for level in levels
    ]
    return {
        "levels": listed,
        "replies": [
            {"verdict": verdict, "reason": _sentence(reason)} for verdict, reason in replies
        ],
        "things": [{"name": _name(thing), "svg": _picture(thing)} for thing in things],
    }


def _packed(state: State, things: _Numbering, replies: _Numbering) -> dict[str, Any]:
    numbers = {at: replies[reply.verdict, reply.reason] for at, reply in state.replies.items()}
    usual = replies["forbidden", state.otherwise]
    return {
        "mover": state.mover,
        "things": {square: things[thing] for square, thing in state.things.items()},
        "replies": {square: number for square, number in numbers.items() if number != usual},
        "otherwise": usual,
        "onward": {at: reply.onward for at, reply in state.replies.items() if reply.onward},
    }


def _sentence(reason: str) -> str:
    """Capitalise a reason and add a full stop. A leading square, such as b3, stays lower case."""
    begins_with_word = reason.split()[0].isalpha()
    return f"{reason[0].upper() if begins_with_word else reason[0]}{reason[1:]}."


def _name(thing: Thing) -> str:
    """The label that a screen reader speaks for a thing."""
    if thing.mover is not None:
        return f"your {thing.mover.lower()}"
    if thing.letter:
        return chessmen.name_of(thing.letter) + ", goal" * thing.is_goal
    return "star"


def _picture(thing: Thing) -> str:
    if thing.mover is not None:
        drawn = overlays.mover(_CENTRE, _CELL, thing.letter, thing.mover)
    elif thing.letter:
        halo = overlays.halo(_CENTRE, _CELL) if thing.is_goal else ""
        drawn = halo + overlays.standing(_CENTRE, _CELL, thing.letter)
    else:
        drawn = overlays.star(_CENTRE, _CELL)
    return f'<svg viewBox="0 0 {_CELL} {_CELL}" aria-hidden="true">{drawn}</svg>'
