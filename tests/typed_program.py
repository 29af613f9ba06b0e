"""A user's program, in the manual's idioms. It must run, and pass `mypy --strict`."""

from typing import assert_type

import numpy as np

import bitknight as bk
from bitknight import batch, bitboard

FEN = "4k3/8/8/8/8/2p5/8/1N2K3"


def boards() -> None:
    board = bk.Board(np.int64(9), np.int32(8), blocked=["c2", (3, 3), 40, bk.Square(7, 0)])
    assert_type(board.can_reach("a1", (7, 7), np.int64(6)), bool)
    assert_type(board.distance("a1", "h8"), int | None)
    assert board.changed(block=np.array(["b3"]), free="c2").is_free("c2")
    assert board.flood("a1", "b1").distances[bk.Square(0, 0).cell] == 0
    assert bk.Board.from_array(np.zeros((3, 3), bool), piece=bk.KING | bk.KNIGHT).width == 3


def squares() -> None:
    board = bk.Board(8)
    near = board.within("a1", 1)
    assert "b3" in board.moves("a1") and (1, 2) in near and 17 in board.frontier("a1", 1)
    assert "a1" in near[:1] and "a1" in near.copy() and (near + near).count("a1") == 2
    assert "a1" in bitboard.squares(bitboard.mask("a1"))
    assert_type(near[near.index("b3")], bk.Square)
    listed: list[bk.Square] = board.moves("a1")
    assert [(file, rank) for file, rank in listed] == [(2, 1), (1, 2)]
    assert bk.Square(np.int64(1), np.int64(2)) in listed


def routes() -> None:
    board = bk.Board(6, piece=bk.Piece.leaper(np.int64(1), np.int64(2)))
    route = board.path("a1", "f6")
    assert route and "f6" in route
    assert_type(route[0], bk.Square)
    assert [str(square) for square in route][-1] == str(route.target)
    assert bk.count_walks(board, "a1", None, np.int64(1), mod=np.int64(7)) == 2
    assert bk.cheapest_path(board, "a1", "f6", np.ones((6, 6), np.int32))
    assert bk.visit(board, "a1", "b3 c5") and bk.find_tour(board, "a1", budget=np.int64(10**6))
    assert bk.knight_distance(np.int64(1), 2) == 1
    assert len(bk.make_mazes(np.int64(1), moves=np.int64(3), size=np.int64(6), seed=1)) == 1


def chess() -> None:
    positions = bk.Positions.from_fens([FEN, FEN])
    for position in positions:
        assert_type(position, bk.Position)
        solutions = position.solve("b1", "capture_all")
        assert solutions and "c3" in solutions.hints
    knights = positions[:1].each_knight(avoid="exchange")
    assert batch.distance(knights.free, knights.starts, bitboard.mask("a3")).tolist() == [1]


if __name__ == "__main__":
    boards()
    squares()
    routes()
    chess()
