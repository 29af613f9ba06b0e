"""Chess puzzles, and batches of routes."""

import functools
from random import Random

import chess
import numpy as np

import bitknight as bk
from benchmarks.harness import RATIO_HEADINGS, child, duration, race, versus
from benchmarks.words import ROWS, against_c, hop, random_rows
from bitknight import batch

LEVELS = 100  # of each kind


def attacks(kind, color, square, occupied):
    if kind == chess.PAWN:
        return chess.BB_PAWN_ATTACKS[color][square]
    if kind == chess.KNIGHT:
        return chess.BB_KNIGHT_ATTACKS[square]
    if kind == chess.KING:
        return chess.BB_KING_ATTACKS[square]
    found = 0
    if kind != chess.ROOK:
        found = chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & occupied]
    if kind != chess.BISHOP:
        found |= chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & occupied]
        found |= chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & occupied]
    return found


def by_python_chess(board, start, goal, avoid):
    """Par, count and hints for a white mover that may capture.

    A state is a square and a mask of what is done. The unseen safe squares are worked out once for
    each mask, and each state carries its count and its first moves, so there is only one pass.
    """
    kind, black = board.piece_type_at(start), board.occupied_co[chess.BLACK]
    occupied, takeable = board.occupied ^ 1 << start, black & ~board.kings
    goals = (
        {"capture_all": takeable, "check": 0}[goal]
        if isinstance(goal, str)
        else sum(1 << square for square in goal)
    )
    prizes, king = goals | takeable, black & board.kings if goal == "check" else 0
    threats = [(s, board.piece_type_at(s)) for s in chess.scan_forward(black) if avoid == "attacks"]

    def landings(done):
        barred = occupied & ~prizes
        for square, threat in threats:
            if not done >> square & 1:
                barred |= attacks(threat, chess.BLACK, square, occupied & ~done)
        return chess.BB_ALL & ~barred

    level, unseen, par = {(start, 0): (1, 0)}, {0: landings(0)}, 0
    while level:
        count = hints = 0
        for square, done in level:
            unseen[done] &= ~(1 << square)
        ahead = {}
        for (square, done), (ways, firsts) in level.items():
            reach = attacks(kind, chess.WHITE, square, (occupied | goals) & ~done)
            if reach & king if king else not goals & ~done:
                count, hints = count + ways, hints | firsts
            if count:
                continue
            for to in chess.scan_reversed(reach & unseen[done]):
                after = done | 1 << to & prizes
                if after not in unseen:
                    unseen[after] = landings(after)
                if unseen[after] >> to & 1:
                    old_ways, old_firsts = ahead.get((to, after), (0, 0))
                    ahead[to, after] = old_ways + ways, old_firsts | (firsts or 1 << to)
        if count:
            return par, count, hints
        level, par = ahead, par + 1
    return None


def random_levels(goal, avoid):
    """Levels that have a solution, with each mover and each of 4 to 8 enemies equally often."""
    random, levels = Random(1), []
    while len(levels) < LEVELS:
        enemies, mover = 4 + len(levels) % 5, "NKRBQ"[len(levels) // 5 % 5]
        letters = [
            mover,
            "k" if goal == "check" else "p",
            *random.choices("pppnbrq", k=enemies - 1),
        ]
        start, *_ = squares = random.sample(range(8, 56), len(letters) + 3)
        board = chess.BaseBoard.empty()
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, letters), strict=False)))
        level = board, start, squares[-3:] if goal == "squares" else goal, avoid
        if (by_python_chess(*level) or [0])[0] > 1 or (mover, goal) == ("K", "check"):
            levels.append(level)
    return levels


def solve_each(levels):
    return [
        position.solve(s, goal, avoid=avoid, capture=True) for position, s, goal, avoid in levels
    ]


def solve_row(work, goal, avoid):
    levels = random_levels(goal, avoid)
    positions = [(bk.Position.from_chess(board), *rest) for board, *rest in levels]
    for level, found in zip(levels, solve_each(positions), strict=True):
        answer = found and (found.par, found.count, bk.bitboard.mask(*found.hints))
        assert answer == by_python_chess(*level)
    ours, theirs = race(
        lambda: solve_each(positions), lambda: [by_python_chess(*v) for v in levels], same=None
    )
    return versus(
        f"`solve`, {work}", ours / LEVELS, "a BFS on python-chess's bitboards", theirs / LEVELS
    )


def rings_of(free, starts, targets):
    rings = [starts]
    while rings[-1] and not rings[-1] & targets:
        free &= ~rings[-1]
        rings.append(hop(rings[-1]) & free)
    return rings if rings[-1] else []


def int_path(free, starts, targets):
    route, choices = [], targets
    for ring in reversed(rings_of(free, starts, targets)):
        route.append(chess.lsb(choices & ring))
        choices = chess.BB_KNIGHT_ATTACKS[route[-1]]
    return route[::-1] + [-1] * (34 - len(route))


def int_count(free, starts, targets):
    rings = rings_of(free, starts, targets)
    ways = dict.fromkeys(chess.scan_reversed(rings.pop() & targets), 1) if rings else {}
    for ring in reversed(rings):
        after, ways = ways, {}
        for square, count in after.items():
            for before in chess.scan_reversed(chess.BB_KNIGHT_ATTACKS[square] & ring):
                ways[before] = ways.get(before, 0) + count
    return sum(ways.values())


def batch_rows(name, out, in_python):
    columns = random_rows(0.3)[:3]
    work, some = f"`batch.{name}`, 30% blocked", [column[:5000].tolist() for column in columns]
    ours, theirs = against_c(name, columns, out, [name])
    yield versus(work, ours, "C, one at a time", theirs)
    assert list(map(in_python, *some)) == out[:5000].tolist()
    ours, theirs = race(
        functools.partial(getattr(batch, name), *columns, out=out),
        lambda: list(map(in_python, *some)),
        same=None,
    )
    yield versus(work, ours / ROWS, "a bitboard in Python ints", theirs / 5000)


def puzzles():
    yield RATIO_HEADINGS
    yield solve_row("take them all", "capture_all", "none")
    yield solve_row("take them all, safely", "capture_all", "attacks")
    yield solve_row("land on three squares, safely", "squares", "attacks")
    yield solve_row("give check, safely", "check", "attacks")
    yield from batch_rows("paths", np.empty((ROWS, 34), np.int8), int_path)
    yield from batch_rows("count_shortest_paths", np.empty(ROWS, np.int64), int_count)


def large_puzzles():
    yield "`solve`", "Time", "Peak memory, whole process"
    stars, lone_knight = Random(1).sample(range(1, 64), 30), "8/8/8/8/8/8/8/N7"
    for work, *question in (
        (
            "A knight takes all 15 from the initial position",
            chess.STARTING_FEN,
            "b1",
            "capture_all",
        ),
        *((f"A knight lands on {n} squares", lone_knight, "a1", stars[:n]) for n in (16, 20, 22)),
        ("The same with 30, up to `LimitError`", lone_knight, "a1", stars),
    ):
        code = (
            "import contextlib, time, bitknight as bk, benchmarks.harness as harness\n"
            f"fen, square, goal = {question!r}\n"
            "position = bk.Position.from_fen(fen); position.solve(square, []).route\n"
            "began = time.perf_counter()\n"
            "with contextlib.suppress(bk.LimitError): position.solve(square, goal).route\n"
            "print(time.perf_counter() - began, harness.peak_bytes())"
        )
        if question[2] == "capture_all":
            child("-c", code)  # which fills the compile cache
        seconds, peak = map(float, child("-c", code).split())
        yield work, duration(seconds), f"{peak / 1e6:.0f} MB"
