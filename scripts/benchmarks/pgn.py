"""Reading PGN, and the commands on it."""

import filecmp
import functools
import io
import os
import time
from random import Random
from typing import NamedTuple

import chess
import chess.pgn
import numpy as np

import bitknight as bk
from benchmarks.harness import RATIO_HEADINGS, SCRATCH, Timing, command, race, versus

GAMES = 250
PLIES = 79  # so that 50 copies of the games have 10^6 positions
PEER_SHARE = 5  # python-chess is timed on every fifth game
RUST = "shakmaty (Rust), games already split"


class Game(NamedTuple):
    sans: list[str]
    fens: list[str]


@functools.cache
def played_out_games():
    """Random legal games. Half of the moves that can be captures or knight moves are."""
    random = Random(1)
    games = []
    while len(games) < GAMES:
        board = chess.Board()
        game = Game([], [board.fen()])
        while len(game.sans) < PLIES and (moves := list(board.legal_moves)):
            knight_moves = board.generate_legal_moves(board.knights)
            lively = [*board.generate_legal_captures(), *knight_moves]
            move = random.choice(random.choice([moves, lively or moves]))
            game.sans.append(board.san_and_push(move))
            game.fens.append(board.fen())
        if len(game.sans) == PLIES:
            games.append(game)
    return games


def written(number, game, *, first=0, last=PLIES, clocks=True):
    """With as many tags as a chess site's export has, and a clock after each move."""
    tags = {"Event": "Rated blitz game", "Site": f"game/{number:08}", "Date": "2024.01.01"}
    tags |= {"Round": "-", "White": f"player{number}", "Black": "Köhler", "Result": "1-0"}
    tags |= dict.fromkeys(("WhiteElo", "BlackElo", "TimeControl", "UTCTime"), "1500")
    tags |= {"ECO": "A00", "Opening": "Irregular Opening", "Termination": "Normal"}
    if first:
        tags["FEN"] = game.fens[first]
    words = []
    for ply in range(first, last):
        if clocks or ply % 2 == 0:
            words.append(f"{ply // 2 + 1}{'...' if ply % 2 else '.'}")
        words.append(game.sans[ply])
        if clocks:
            words.append(f"{{ [%clk 0:0{ply % 5}:{ply % 60:02}] }}")
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{header}\n{' '.join(words)} 1-0\n\n"


def texts(**options):
    return [written(number, game, **options) for number, game in enumerate(played_out_games())]


def by_bitknight(data, *, tags=False):
    """The squares moved to, and the tags if they are wanted."""
    batches = list(bk.read_pgn(io.BytesIO(data)))
    targets = np.concatenate([games.move_to[games.move_to >= 0] for games in batches])
    return targets, [each for games in batches for each in games.tags.values()] if tags else []


def by_rust(games, *, tags=False):
    import rust_pgn_reader_python_binding as rust

    parsed = rust.parse_games_from_strings(games, num_threads=1)
    targets = np.concatenate([chunk.to_squares for chunk in parsed.chunks])
    return targets, [game.headers for game in parsed] if tags else []


def agree(ours, rusts):
    """The Rust reader gives castling as the king's move to its rook's corner."""
    differ = ours[0] != rusts[0]
    is_castling = np.isin(ours[0][differ], [chess.C1, chess.G1, chess.C8, chess.G8])
    return is_castling.all() and ours[1] == rusts[1]


class Targets(chess.pgn.BaseVisitor):
    """The least that makes python-chess play the moves."""

    def begin_game(self):
        self.targets = []

    def visit_move(self, board, move):
        self.targets.append(move.to_square)

    def result(self):
        return self.targets


def by_python_chess(text):
    stream = io.StringIO(text)
    games = iter(lambda: chess.pgn.read_game(stream, Visitor=Targets), None)
    return [target for game in games for target in game]


def reading_rows():
    games = texts()
    data = "".join(games * 4).encode()
    positions = 4 * GAMES * (PLIES + 1)
    some = "".join(games[::PEER_SHARE])
    assert by_bitknight(some.encode())[0].tolist() == by_python_chess(some)
    ours, theirs = race(lambda: by_bitknight(data), lambda: by_python_chess(some), same=None)
    peer = "python-chess, bare visitor"
    yield versus("`read_pgn`", ours / positions, peer, theirs / (positions / 4 / PEER_SHARE))

    short = [text for ply in range(2, 70, 4) for text in texts(first=ply, last=ply + 3)]
    for work, split, tags in (
        ("`read_pgn`", games * 4, False),
        ("`read_pgn`, no comments", texts(clocks=False) * 4, False),
        ("`read_pgn` and `tags`", games * 4, True),
        ("`read_pgn`, three moves from a FEN tag", short, False),
        ("`read_pgn`, a file of one game", games[:1], False),
    ):
        whole = "".join(split).encode()
        count = len(by_bitknight(whole)[0]) + len(split)
        ours, theirs = race(
            functools.partial(by_bitknight, whole, tags=tags),
            functools.partial(by_rust, split, tags=tags),
            seconds=1,
            same=agree,
        )
        yield versus(work, ours / count, RUST, theirs / count)

    batches = list(bk.read_pgn(io.BytesIO(data)))
    ours, theirs = race(
        lambda: [games.maneuvers() for games in batches],
        lambda: list(bk.read_pgn(io.BytesIO(data))),
        seconds=1,
        same=None,
    )
    yield versus("`maneuvers`", ours / positions, "our own `read_pgn`", theirs / positions)


def saved(name, text, copies):
    with (SCRATCH / name).open("w", encoding="utf-8") as file:
        file.writelines([text] * copies)
    return SCRATCH / name


def annotate_row():
    fens = "".join(f"{fen}\n" for game in played_out_games() for fen in game.fens)
    sources = saved("games.pgn", "".join(texts()), 50), saved("games.fen", fens, 50)
    runs = [[], []]
    for _ in range(3):
        for source, times in zip(sources, runs, strict=True):
            began = time.perf_counter()
            command("annotate", source, "--avoid", "attacks", "-o", f"{source}.csv")
            times.append((time.perf_counter() - began) / 10**6)
    assert filecmp.cmp(*(f"{source}.csv" for source in sources), shallow=False)
    work = "`annotate`, 10^6 positions, whole process"
    return versus(work, Timing(runs[0]), "our own, on the same as FENs", Timing(runs[1]))


def pgn():
    """Each time is for one position."""
    yield RATIO_HEADINGS
    yield from reading_rows()
    yield annotate_row()


def memory():
    for name in "annotate", "maneuvers":
        for copies, label in (50, "10^6"), (500, "10^7"):
            source = saved("games.pgn", "".join(texts()), copies)
            _, peak = command(name, source, "-o", os.devnull)
            yield f"`{name}`, {label} positions of PGN, whole process", f"{peak / 1e6:.0f} MB"
