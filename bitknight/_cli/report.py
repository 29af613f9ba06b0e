"""Printing an answer: as text or JSON, with its picture, and with the exit status."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from bitknight._cli import files
from bitknight._values.square import Square

if TYPE_CHECKING:
    from bitknight._boards.pictured import Pictured
    from bitknight._boards.route import Route


def answer(
    arguments: Namespace,
    fields: dict[str, Any],
    text: Iterable[object],
    picture: "Pictured",
) -> int:
    """`fields` become the JSON object. One named "reason", unless None, means "no route"."""
    if arguments.svg is not None:
        with files.written(arguments.svg) as stream:
            stream.write(picture.to_svg())
    reason = fields.get("reason")
    if arguments.json:
        print(json.dumps(fields, default=_plain))
    elif reason:
        print(f"bitknight: {reason}", file=sys.stderr)
    elif arguments.svg != "-":
        for line in text:
            print(line)
    return 1 if reason else 0


def grid(arguments: Namespace, picture: "Pictured") -> Iterable[str]:
    """The lines of a text grid. One that is too large is no error if the answer goes elsewhere."""
    if arguments.json or (arguments.svg and not picture._is_listable()):
        return []
    return picture._lines()


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, Square) else list(value)


def route_fields(route: "Route | None") -> dict[str, Any]:
    """A route is a list of squares under "route", or, if it repeats itself at length, "legs"."""
    from bitknight._values.legs import LISTED_REPEATS, Leg

    if route is None:
        return {"move_count": None, "route": None}
    if all(leg.repeats <= LISTED_REPEATS for leg in route._legs):
        return {"move_count": route.move_count, "route": route}
    legs = [
        {"squares": [Square(*p) for p in Leg(points).walk()], "repeats": repeats, "shift": shift}
        for points, repeats, shift in route._legs
    ]
    return {"move_count": route.move_count, "legs": legs}
