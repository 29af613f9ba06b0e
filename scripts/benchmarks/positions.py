"""Chess positions."""

import functools
import os
import time
from random import Random

import chess
import numpy as np

import bitknight as bk
from benchmarks.harness import RATIO_HEADINGS, SCRATCH, command, race, versus
from bitknight import batch

POSITIONS = 100_000
PEER_SHARE = 10  # python-chess is timed on every tenth position
WORTH = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 1000), strict=True))


@functools.cache
def played_out_fens():
    """Every position of random legal games, cut off at 100 half-moves."""
    random = Random(1)
    board = chess.Board()
    fens = []
    while len(fens) < POSITIONS:
        moves = list(board.legal_moves)
        if not moves or board.ply() == 100:
            board.reset()
            continue
        board.push(random.choice(moves))
        fens.append(board.fen())
    return fens


def knights_of(fen):
    """For each knight: the board, its square and colour, and its safe empty and enemy squares."""
    board = chess.BaseBoard(fen.partition(" ")[0])
    for square in chess.scan_forward(board.knights):
        bit = chess.BB_SQUARES[square]
        colour = bool(board.occupied_co[chess.WHITE] & bit)
        enemies = board.occupied_co[not colour]
        board.occupied ^= bit
        danger = 0
        for enemy in chess.scan_forward(enemies):
            danger |= board.attacks_mask(enemy)
        free = ~board.occupied & ~danger & chess.BB_ALL
        board.occupied ^= bit
        yield board, square, colour, free, enemies & ~board.kings & ~danger


def layers(square, free):
    layer = chess.BB_SQUARES[square]
    while layer:
        yield layer
        free &= ~layer
        ahead = 0
        for here in chess.scan_forward(layer):
            ahead |= chess.BB_KNIGHT_ATTACKS[here]
        layer = ahead & free


def maps_by_python_chess(fens):
    maps = []
    for fen in fens:
        for _, square, _, free, _ in knights_of(fen):
            maps.append([-1] * 64)
            for moves, layer in enumerate(layers(square, free)):
                for here in chess.scan_forward(layer):
                    maps[-1][here] = moves
    return maps


def maps_by_bitknight(fens):
    knights = bk.Positions.from_fens(fens).each_knight(avoid="attacks")
    return batch.distance_maps(knights.free, knights.starts).reshape(-1, 64)


def gain(board, square, occupied, side, at_stake):
    """What `side` wins by taking a piece worth `at_stake` on the square."""
    attackers = board.attackers_mask(side, square, occupied) & occupied
    if not attackers:
        return 0
    if at_stake == WORTH[chess.KING]:
        return at_stake
    cheapest = min(chess.scan_forward(attackers), key=board.piece_type_at)
    worth = WORTH[board.piece_type_at(cheapest)]
    return max(0, at_stake - gain(board, square, occupied ^ 1 << cheapest, not side, worth))


def exchanges_by_python_chess(boards):
    """Each knight's free and capturable squares. Swaps are played only where an enemy attacks."""
    masks = []
    for board in boards:
        for square in chess.scan_forward(board.knights):
            colour = board.color_at(square)
            enemies = board.occupied_co[not colour]
            board.occupied ^= 1 << square
            occupied = board.occupied
            attacked = by_pawns = 0
            for enemy in chess.scan_forward(enemies):
                hit = board.attacks_mask(enemy)
                attacked |= hit
                by_pawns |= hit if board.pawns >> enemy & 1 else 0
            board.occupied ^= 1 << square
            doubtful = attacked & ~by_pawns & (~occupied | enemies & board.pawns)
            safe = ~attacked | enemies & ~board.pawns
            for there in chess.scan_forward(doubtful):
                if gain(board, there, occupied, not colour, 3) <= enemies >> there & 1:
                    safe |= 1 << there
            masks.append((safe & ~occupied & chess.BB_ALL, safe & enemies & ~board.kings))
    return masks


def exchange_rows(fens, some):
    positions = bk.Positions.from_fens(fens)
    boards = list(map(chess.Board, some))
    knights = bk.Positions.from_fens(some).each_knight(avoid="exchange")
    found = zip(knights.free.tolist(), knights.capturable.tolist(), strict=True)
    assert list(found) == exchanges_by_python_chess(boards)
    exchange, hanging = (
        functools.partial(positions.each_knight, avoid=rule) for rule in ("exchange", "hanging")
    )
    work = '`each_knight(avoid="exchange")`'
    ours, theirs = race(exchange, lambda: exchanges_by_python_chess(boards), same=None)
    yield versus(work, ours / len(fens), "the same rule on python-chess", theirs / len(some))
    ours, theirs = race(exchange, hanging, same=None)
    yield versus(work, ours / len(fens), 'our own `"hanging"`', theirs / len(fens))


def annotate_by_python_chess(fens):
    rows = []
    for number, fen in enumerate(fens, 1):
        for board, square, colour, free, capturable in knights_of(fen):
            if board.is_pinned(colour, square):
                free = capturable = 0
            by_depth = list(layers(square, free))
            hops = chess.BB_KNIGHT_ATTACKS[square]
            goals = chess.BB_KNIGHT_ATTACKS[board.king(not colour)], chess.BB_CENTER
            check, centre = (next((i for i, f in enumerate(by_depth) if f & g), "") for g in goals)
            rows.append(
                f"{number},{fen},{chess.COLOR_NAMES[colour]},{chess.SQUARE_NAMES[square]},"
                f"{(hops & free).bit_count()},{(hops & capturable).bit_count()},"
                f"{sum(by_depth[1:]).bit_count()},{check},{centre}"
            )
    return rows


def annotate(copies, output):
    """Wall time and peak memory of the whole command, on `copies` times the positions."""
    source = SCRATCH / "positions.fen"
    with source.open("w") as file:
        file.writelines(["\n".join(played_out_fens()) + "\n"] * copies)
    options = "--avoid", "attacks", "--targets", "d4 e4 d5 e5", "-o", output
    began = time.perf_counter()
    _, peak = command("annotate", source, *options)
    return time.perf_counter() - began, peak


def chess_positions():
    fens = played_out_fens()
    some = fens[::PEER_SHARE]
    assert list(bk.Positions.from_fens(some)) == list(
        bk.Positions.from_chess(map(chess.Board, some))
    )
    assert np.array_equal(maps_by_bitknight(some), maps_by_python_chess(some))
    annotate(1, SCRATCH / "rows.csv")
    expected = annotate_by_python_chess(fens[: len(some)])
    assert (SCRATCH / "rows.csv").read_text().splitlines()[1 : len(expected) + 1] == expected

    yield RATIO_HEADINGS
    for work, ours, peer, theirs in (
        (
            "`Positions.from_fens`",
            bk.Positions.from_fens,
            "`chess.Board(fen)`",
            lambda s: all(map(chess.Board, s)),
        ),
        (
            "FENs to a safe-square map for every knight",
            maps_by_bitknight,
            "python-chess bitboards",
            maps_by_python_chess,
        ),
    ):
        times = race(functools.partial(ours, fens), functools.partial(theirs, some), same=None)
        yield versus(work, times[0] / len(fens), peer, times[1] / len(some))
    yield from exchange_rows(fens, some)
    ours = min(annotate(10, SCRATCH / "rows.csv")[0] for _ in range(3)) / (10 * len(fens))
    (theirs,) = race(lambda: annotate_by_python_chess(some))
    yield versus(
        "`annotate`, 10^6 lines, whole process", ours, "python-chess bitboards", theirs / len(some)
    )


def memory():
    for copies, label in (10, "10^6"), (100, "10^7"):
        yield (
            f"`annotate`, {label} lines, whole process",
            f"{annotate(copies, os.devnull)[1] / 1e6:.0f} MB",
        )
