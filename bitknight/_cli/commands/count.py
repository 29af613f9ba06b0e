"""Count the shortest routes from START to TARGET, or the walks of K moves."""

import sys
from argparse import ArgumentParser, Namespace

import bitknight as bk
from bitknight._cli.arguments import options
from bitknight._cli.output.result import Picture, Result


def configure(parser: ArgumentParser) -> None:
    options.add_ends(parser)
    parser.add_argument("--k", help="count walks of K moves; with no TARGET they may end anywhere")
    parser.add_argument("--at-most", action="store_true", help="count walks of 0 to K moves")
    parser.add_argument("--mod", metavar="M", help="give the count modulo M")
    parser.add_argument("--table", action="store_true", help="give the count for every square")
    options.add_board(parser)


def run(arguments: Namespace) -> Result:
    from bitknight._cli.arguments.setting import Setting
    from bitknight._cli.output.views import CountTable

    k = options.number(arguments.k, "--k")
    mod = options.number(arguments.mod, "--mod")
    at_most = arguments.at_most
    if at_most and k is None:
        raise ValueError("--at-most needs --k")
    if arguments.table and arguments.target:
        raise ValueError("--table counts for every square, so it takes no TARGET")
    setting = Setting(arguments, needs_target=k is None and not arguments.table)
    board = setting.board
    start = setting.start
    sys.set_int_max_str_digits(0)  # so that a count of any length prints; `main` puts it back
    question = {"start": start, "k": k, "at_most": at_most, "mod": mod}
    if arguments.table:
        if k is None:
            table = CountTable(board, bk.shortest_path_counts(board, start, mod=mod))
        else:
            table = CountTable(board, bk.walk_counts(board, start, k, mod=mod, at_most=at_most))
        return Result(
            text=table._lines,
            fields=lambda: question | {"counts": (row.tolist() for row in table.counts)},
            picture=lambda: table,
        )

    target = setting.nearest() if setting.targets else None
    if k is not None:
        count = bk.count_walks(board, start, target, k, mod=mod, at_most=at_most)
    else:
        assert target
        count = bk.count_shortest_paths(board, start, target, mod=mod)

    def picture() -> Picture:
        route = setting.ask("path", target, None if at_most else k) if target else None
        return route if route and (k is None or route.move_count <= k) else setting.question()

    return Result(
        text=lambda: [count],
        fields=lambda: question | {"target": target, "count": count},
        picture=picture,
    )
