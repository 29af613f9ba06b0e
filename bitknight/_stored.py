"""Pickles: how values are stored, and how those of earlier releases still load.

A value is stored as a call to `load`, with a format number.

- Format 1 had no number, and named private modules. Those names are kept here as aliases, so they
  can never be used again. It also calls `_of` on Reach, Route, Position and Positions.
- Format 2 stored a board's walls as bytes, and as a set of points only past 2**30 squares.
- Format 3 may store them as a set at any size, which the readers of format 2 would misread.
- Format 4 adds `Games.turn`, and its `Solutions` follow today's rule for `avoid="hanging"`.
- Format 5 adds what `Games.fen` needs, and puzzles with `avoid="exchange"`.

A class whose fields changed after format N brings them up to format N + 1 in `_from_format_N`.

A class's private constructor is `_of`. It also has a `_load` if what it stores differs from what
`_of` takes. Old pickles fix the arguments of every `_of` and `_load` that they call.
"""

import sys
from types import ModuleType
from typing import Any

FORMAT = 5


def reduced(kind: type, *fields: object) -> tuple[Any, ...]:
    """What `__reduce__` returns. `load` passes the fields to `_load`, `_of` or the class."""
    return load, (FORMAT, kind, *fields)


def load(version: int, kind: Any, *fields: object) -> Any:
    if version > FORMAT:
        raise ValueError(
            f"this pickle is in format {version}, from a later bitknight; "
            f"this release reads formats up to {FORMAT}"
        )
    for older in range(version, FORMAT):
        if migrate := getattr(kind, f"_from_format_{older}", None):
            fields = migrate(*fields)
    return getattr(kind, "_load", getattr(kind, "_of", kind))(*fields)


class _Vacated(ModuleType):
    """A module of format 1. It finds its names among the public ones, when they are asked for."""

    def __getattr__(self, name: str) -> Any:
        package = sys.modules["bitknight"]
        if name == "_restore":
            return package.Board._load
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(package, {"Questions": "Reach", "Pictured": "Route"}.get(name, name))


for _name in (
    *("_board", "_errors", "_knight_attack", "_picture", "_piece", "_questions", "_reach"),
    *("_route", "_square", "_formats", "_formats.diagram", "_formats.plan", "_routes"),
    *("_routes.shortest", "_routes.tour", "_routes.visit", "_routes.walks"),
    *("_search", "_search.open_board", "_chess", "_chess.position", "_chess.positions"),
):
    sys.modules[f"bitknight.{_name}"] = _Vacated(f"bitknight.{_name}")
