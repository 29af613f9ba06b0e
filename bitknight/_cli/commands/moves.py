"""List the legal moves from a square."""

from argparse import ArgumentParser, Namespace

from bitknight._cli.arguments import options
from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("start", metavar="SQUARE", nargs="?", help=options.SQUARE)
    parser.add_argument("--count", action="store_true", help="print only how many there are")
    options.add_board(parser, capture=True)


def run(arguments: Namespace) -> Result:
    from bitknight._cli.arguments.setting import Setting
    from bitknight._cli.output.views import MovesView

    setting = Setting(arguments)
    moves = MovesView(setting.board, setting.start, setting.moves())
    fields = {"start": setting.start, "moves": moves.squares, "count": len(moves.squares)}
    text = len(moves.squares) if arguments.count else " ".join(map(str, moves.squares))
    return Result(text=lambda: [text], fields=lambda: fields, picture=lambda: moves)
