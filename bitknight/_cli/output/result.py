"""What a command returns: its answer, in each form that it can take."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from bitknight._values.square import Square

if TYPE_CHECKING:
    from bitknight._boards.route import Route


class Picture(Protocol):
    def to_svg(self) -> str: ...


def _not_offered() -> NoReturn:
    raise AssertionError("the command offers an output format that its result lacks")


@dataclass(frozen=True, kw_only=True)
class Result:
    """Each form is a function, so that only the forms that the user asks for are worked out.

    A form that is an iterable may be a generator, which is written out as it runs.
    """

    reason: str | None = None  # why there is no route; it makes the exit status 1
    text: Callable[[], Iterable[object]] = tuple  # lines, without their line breaks
    fields: Callable[[], dict[str, Any]] = _not_offered  # the JSON object
    picture: Callable[[], Picture] = _not_offered
    # The rest give a file's contents in chunks, line breaks included.
    csv: Callable[[], Iterable[str]] = _not_offered
    worksheet: Callable[[], Iterable[str]] = _not_offered
    key: Callable[[], Iterable[str]] = _not_offered
    play_page: Callable[[], Iterable[str]] = _not_offered
    pgn: Callable[[], Iterable[str]] = _not_offered
    key_pgn: Callable[[], Iterable[str]] = _not_offered


def route_fields(route: "Route | None") -> dict[str, Any]:
    """A route is a list of squares under "route", or, if it repeats itself at length, "legs"."""
    from bitknight._values.legs import LISTED_REPEATS, Leg

    def is_listed(leg: Leg) -> bool:
        is_short = leg.repeats <= LISTED_REPEATS and leg.length <= 2 * LISTED_REPEATS
        return is_short or leg.repeats == 1

    if route is None:
        return {"move_count": None, "route": None}
    if all(map(is_listed, route._legs)):
        return {"move_count": route.move_count, "route": route}
    legs = [
        {"squares": [Square(*p) for p in Leg(points).walk()], "repeats": repeats, "shift": shift}
        for points, repeats, shift in route._legs
    ]
    return {"move_count": route.move_count, "legs": legs}
