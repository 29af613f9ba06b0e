"""Print a shortest route from START to TARGET, or one of exactly K moves."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from bitknight._cli.arguments import options
from bitknight._cli.output.result import Result, route_fields
from bitknight._values.errors import LimitError
from bitknight._values.square import Square

if TYPE_CHECKING:
    from bitknight._cli.arguments.setting import Setting


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser)
    parser.add_argument("--k", help="take exactly K moves")
    options.add_board(parser, capture=True)


def run(arguments: Namespace) -> Result:
    from bitknight._cli.arguments.setting import Setting

    k = options.number(arguments.k, "--k")
    setting = Setting(arguments, needs_target=True)
    target = setting.nearest(k)
    route = setting.ask("path", target, k)
    reason = None if route else setting.ask("explain", target, k)

    def fields() -> dict[str, object]:
        distance = route.move_count if route and k is None else _distance(setting, target)
        question = {"start": setting.start, "target": target, "k": k}
        return {**question, "distance": distance, **route_fields(route), "reason": reason}

    return Result(
        reason=reason,
        text=lambda: [route],
        fields=fields,
        picture=lambda: route or setting.question(),
    )


def _distance(setting: "Setting", target: Square) -> int | None:
    """On a huge board, a question about K moves may have an answer when the distance has none."""
    try:
        moves: int | None = setting.ask("distance", target)
    except LimitError:
        return None
    return moves
