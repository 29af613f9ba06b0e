"""What tests/pickles holds. Each release adds a file, with `python tests/stored.py FILE`."""

import inspect
import io
import pickle
import sys
from pathlib import Path

import numpy as np

import bitknight as bk

FEN = "4k3/8/8/8/8/2p5/8/1N2K3"
DEFENDED_BISHOP = "8/8/2p5/3b4/8/4N3/8/8"


def values():
    position = bk.Position.from_fen(FEN)
    positions = bk.Positions.from_fens([FEN, "8/" * 7 + "n7"])
    forking = bk.Positions.from_fens(["r3k3/8/8/3N4/8/8/8/4K3"]).each_knight()
    shut = bk.Board(3, 1, blocked="b1")
    timeline = bk.Timeline([shut, shut, bk.Board(3, 1)], piece=bk.WAZIR, wait=True, loop_from=1)
    chess_board = position.board("b1", avoid="pawns")
    dense = bk.Board(11, 3, blocked="c2 j1", piece=bk.KING | bk.KNIGHT)
    exchange = bk.Puzzle(DEFENDED_BISHOP, "e3", "d5 c7", avoid="exchange")
    return {
        "square": bk.Square(1, 2),
        "knight": bk.KNIGHT,
        "one-way piece": bk.Piece([(0, 1), (2, -1)]),
        "open board": bk.Board(5, 7),
        "dense walls": dense,
        "sparse walls": bk.Board(10**18, 10**9, blocked=["c2", (10**17, 5)]),
        "reach": dense.flood("b1"),
        "cycle": dense.flood("b1").cycle(),
        "route": bk.Board(8, blocked="c2").path("a1", "c1"),
        "bouncing route": bk.Board(2, 3).path("a1", "b3", 10**18 + 1),
        "shifting route": bk.Board(10**6).path("a1", (400, 200)),
        "diagram": bk.parse_diagram("T.x\nN.T"),
        "position": position,
        "chess board": chess_board,
        "capturing reach": position.flood("b1", capture=True),
        "positions": positions,
        "knights": positions.each_knight(avoid="pawns"),
        "solutions": position.solve("b1", "capture_all"),
        "horse": bk.Board(9, 10, blocked="a2", piece=bk.HORSE),
        "several starts": dense.flood("k1", "a1"),
        "moves": bk.Board(10).moves("a1"),
        "reach with nothing to take": position.moved("e8", "b4").flood(
            "b1", avoid="attacks", capture=True
        ),
        "coerced positions": bk.Positions.from_fens([FEN, "8/8"], errors="coerce"),
        "task": bk.KnightAttack(),
        "bound method": dense.distance,
        "parse error": bk.ParseError("why", 1, 2),
        "limit error": bk.LimitError("too much"),
        "piece with via": bk.Piece([(0, 1), (0, 2)], via={(0, 2): [(0, 1)]}),
        "open 8x8 board": bk.Board(8),
        "open huge board": bk.Board(10**18),
        "walls in one word": bk.Board(8, blocked="b3 h8"),
        "few walls": bk.Board(100, 70, blocked=["b3", (99, 69)]),
        "many walls": bk.Board.from_array(np.indices((67, 75)).sum(axis=0) % 3 == 0),
        "changed board": bk.Board(20, blocked="b3 c2").changed(block="t20", free="c2"),
        "reach in one word": bk.Board(8, blocked="b3").flood("a1"),
        "chess route": chess_board.path("b1", "c4"),
        "tour": bk.find_tour(bk.Board(6), "a1", closed=True),
        "squares within": bk.Board(3, 4).within("a1", 1),
        "squares of a mask": bk.bitboard.squares(2**63 + 2),
        "hints": position.solve("b1", "capture_all").hints,
        "solutions for stars": position.solve("b1", ["d2", "a3"]),
        "knights that fork": forking,
        "maze": bk.make_mazes(1, moves=4, size=5, seed=1)[0],
        "puzzle": bk.Puzzle(FEN, "b1", "d2 e4 d2", ordered=True),
        "puzzle to give check": bk.Puzzle(FEN, "b1", "check", avoid="pawns", capture=True),
        "turn": bk.Puzzle(FEN, "b1", "c4").play("Nd2"),
        "timeline": timeline,
        "route that waits": timeline.path("a1", "c1"),
        "games": next(bk.read_pgn(io.StringIO('[White "Réti"]\n\n1. Nf3 d5 *\n\n1. e4 *\n'))),
        "games that Black starts": next(bk.read_pgn(io.StringIO(f'[fen "{FEN} b"] c2 Kd2 * e4 *'))),
        "games with castling rights": next(bk.read_pgn(io.StringIO("1. Nf3 Nf6 2. Rg1 *"))),
        "exchange puzzle": exchange,
        "exchange solutions": exchange.solve(),
        "solutions with a fair capture": bk.Position.from_fen(DEFENDED_BISHOP).solve(
            "e3", "c7", avoid="hanging", capture=True
        ),
    }


def callables():
    """Every public class, function and method, under its name."""
    found = {}
    for prefix, module in ("", bk), ("batch.", bk.batch), ("bitboard.", bk.bitboard):
        for name in filter(lambda name: callable(getattr(module, name)), module.__all__):
            found[prefix + name] = owner = getattr(module, name)
            for method, value in inspect.getmembers(owner):
                if method[0] != "_" and (inspect.isfunction(value) or inspect.ismethod(value)):
                    found[f"{name}.{method}"] = value
    return found


def dumps():
    """Each thing is pickled apart, under an old protocol and a new one."""
    return pickle.dumps(
        [
            {name: [pickle.dumps(thing, n) for n in (2, 5)] for name, thing in things.items()}
            for things in (values(), callables())
        ]
    )


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(dumps())
