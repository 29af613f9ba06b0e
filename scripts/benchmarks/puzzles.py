"""Chess puzzles: solving them, playing them and making them."""

import functools
from random import Random

import chess

import bitknight as bk
from benchmarks import annealing
from benchmarks.harness import RATIO_HEADINGS, child, duration, race, versus

LEVELS = 100  # of each kind
PUZZLES = 1000
PEER_PUZZLES = 60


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


class PythonSearch:
    """Par, count and hints for a white mover that may capture, on python-chess's bitboards.

    A state is a square and a mask of what is collected. The unvisited safe squares are worked out
    once for each mask, and each state carries its count and its first moves, so one pass is enough.
    """

    def __init__(self, board, start, goal, avoid):
        black = board.occupied_co[chess.BLACK]
        takeable = black & ~board.kings
        self.start = start
        self.kind = board.piece_type_at(start)
        self.occupied = board.occupied ^ 1 << start
        if isinstance(goal, str):
            self.goals = takeable if goal == "capture_all" else 0
        else:
            self.goals = sum(1 << square for square in goal)
        self.prizes = self.goals | takeable
        self.king = black & board.kings if goal == "check" else 0
        guards = chess.scan_forward(black) if avoid == "attacks" else ()
        self.guards = [(square, board.piece_type_at(square)) for square in guards]
        self.unvisited = {0: self.landings(0)}

    def landings(self, collected):
        occupied = self.occupied
        closed = occupied & ~self.prizes
        for square, kind in self.guards:
            if not collected >> square & 1:
                closed |= attacks(kind, chess.BLACK, square, occupied & ~collected)
        return chess.BB_ALL & ~closed

    def solve(self):
        layer = {(self.start, 0): (1, 0)}
        par = 0
        while layer:
            layer, count, hints = self.expand(layer)
            if count:
                return par, count, hints
            par += 1
        return None

    def expand(self, layer):
        """The next layer, and the count and the hints of the solutions that end in this one."""
        kind, goals, prizes, king = self.kind, self.goals, self.prizes, self.king
        unvisited = self.unvisited
        blockers = self.occupied | goals
        for square, collected in layer:
            unvisited[collected] &= ~(1 << square)
        ahead = {}
        solutions = hints = 0
        for (square, collected), (count, firsts) in layer.items():
            reach = attacks(kind, chess.WHITE, square, blockers & ~collected)
            if reach & king if king else not goals & ~collected:
                solutions += count
                hints |= firsts
            if solutions:
                continue
            for to in chess.scan_reversed(reach & unvisited[collected]):
                after = collected | 1 << to & prizes
                if after not in unvisited:
                    unvisited[after] = self.landings(after)
                if unvisited[after] >> to & 1:
                    old_count, old_firsts = ahead.get((to, after), (0, 0))
                    ahead[to, after] = old_count + count, old_firsts | (firsts or 1 << to)
        return ahead, solutions, hints


def by_python_chess(*level):
    return PythonSearch(*level).solve()


@functools.cache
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


def after_solve_rows(work, goal):
    """What a trainer does next, against the solve. Each `Puzzle` is new, so it must solve too."""
    random = Random(2)
    levels = [(bk.Position.from_chess(b), *rest) for b, *rest in random_levels(goal, "attacks")]
    levels = [
        level
        for level, found in zip(levels, solve_each(levels), strict=True)
        if found and found.par
    ]
    solved = solve_each(levels)

    def puzzles():
        return [bk.Puzzle(*level[:3], avoid="attacks", capture=True) for level in levels]

    def play(moves):
        return lambda: [puzzle.play(move) for puzzle, move in zip(puzzles(), moves, strict=True)]

    allowed = [str(random.choice(puzzle.moves())) for puzzle in puzzles()]
    anywhere = random.choices(chess.SQUARE_NAMES, k=len(levels))
    contestants = {
        "`Solutions.route`": lambda: [found.route for found in solved],
        "`Puzzle(...).play`, an allowed move": play(allowed),
        "`Puzzle(...).play`, any square": play(anywhere),
    }
    solve, *times = race(lambda: solve_each(levels), *contestants.values(), seconds=2, same=None)
    for name, ours in zip(contestants, times, strict=True):
        yield versus(f"{name}, {work}", ours / len(levels), "one `solve`", solve / len(levels))


def making_row(work, **order):
    """The two sides draw other random numbers, so each one's puzzles are checked, not compared."""
    peer = functools.partial(annealing.make_puzzles, PEER_PUZZLES, seed=1, **order)
    product = functools.partial(bk.make_puzzles, PUZZLES, seed=1, **order)
    for puzzle in product() + peer():
        assert (puzzle.solve().par, puzzle.solve().count) == (order["par"], 1)
    ours, theirs = race(product, peer, seconds=0, same=None)
    name = "the same annealing in Python, over `solve`"
    return versus(f"`make_puzzles`, {work}, each", ours / PUZZLES, name, theirs / PEER_PUZZLES)


def made_puzzles():
    yield RATIO_HEADINGS
    yield making_row("a knight gives check, par 14", par=14, goal="check")
    yield making_row("a knight lands on 5 stars, par 8", par=8, stars=5)


def puzzles():
    yield RATIO_HEADINGS
    yield solve_row("take them all", "capture_all", "none")
    yield solve_row("take them all, safely", "capture_all", "attacks")
    yield solve_row("land on three squares, safely", "squares", "attacks")
    yield solve_row("give check, safely", "check", "attacks")
    yield from after_solve_rows("take them all", "capture_all")
    yield from after_solve_rows("give check", "check")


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
