"""One small question at a time, against the few lines of Python that would answer it."""

import itertools
from collections import Counter
from random import Random

import chess

import bitknight as bk
from benchmarks.harness import RATIO_HEADINGS, per_call
from benchmarks.task import BITS
from benchmarks.words import hop
from fuzzing.oracle import KNIGHT, leaps

NAMES = chess.SQUARE_NAMES
NUMBERS = {name: number for number, name in enumerate(NAMES)}
ATTACKS = chess.BB_KNIGHT_ATTACKS


def layers(free, start, target):
    """The squares at each distance, up to the target's; none if there is no route."""
    layer = BITS[start]
    goal = BITS[target]
    found = []
    while layer:
        found.append(layer)
        if layer & goal:
            return found
        free &= ~layer
        layer = hop(layer) & free
    return []


def distance(free, start, target):
    found = layers(free, start, target)
    return len(found) - 1 if found else None


def path(free, start, target):
    choices = BITS[target]
    names = []
    for layer in reversed(layers(free, start, target)):
        square = (layer & choices).bit_length() - 1
        names.append(NAMES[square])
        choices = ATTACKS[square]
    return names[::-1]


def count(free, start, target):
    counts = Counter([NUMBERS[target]])
    for layer in layers(free, start, target)[-2::-1]:
        later = counts
        counts = Counter()
        for square, routes in later.items():
            for earlier in chess.scan_reversed(ATTACKS[square] & layer):
                counts[earlier] += routes
    return counts[NUMBERS[start]]


def free_of(blocked):
    return chess.BB_ALL ^ sum(map(BITS.get, blocked))


def safe_distance(board, start, target):
    lifted = board.copy()
    colour = lifted.remove_piece_at(NUMBERS[start]).color
    free = chess.BB_ALL ^ lifted.occupied
    for enemy in chess.scan_reversed(lifted.occupied_co[not colour]):
        free &= ~lifted.attacks_mask(enemy)
    return distance(free, start, target)


def bfs_layers(size, blocked, steps, start):
    """A search on sets."""
    front = {start}
    seen = {start}
    while front:
        yield front
        hops = {(file + x, rank + y) for file, rank in front for x, y in steps} - seen - blocked
        front = {(file, rank) for file, rank in hops if 0 <= file < size and 0 <= rank < size}
        seen |= front


def across(size, blocked, steps):
    fronts = enumerate(bfs_layers(size, blocked, steps, (0, 0)))
    return next((moves for moves, front in fronts if (size - 1, size - 1) in front), None)


def formula(dx, dy):
    x, y = sorted((abs(dx), abs(dy)))
    moves = max((y + 1) // 2, (x + y + 2) // 3)
    return moves + (moves + x + y) % 2 + 2 * ((x, y) in ((0, 1), (2, 2)))


def names(squares):
    return [str(square) for square in squares or []]


def objects():
    random = Random(1)
    walled = [(rest, s, t) for s, t, *rest in (random.sample(NAMES, 18) for _ in range(1000))]
    ready = [(bk.Board(8, blocked=walls), free_of(walls), s, t) for walls, s, t in walled]
    positions = []
    for walls, start, target in walled:
        board = chess.BaseBoard.empty()
        for name, letter in zip([start, *walls], "NKQRBPPPkqrbnpppp", strict=True):
            board.set_piece_at(NUMBERS[name], chess.Piece.from_symbol(letter))
        positions.append((board, start, target))
    inner = list(itertools.product(range(1, 19), range(20)))

    def row(work, inputs, ours, peer, theirs, **options):
        return per_call(work, ours, peer, theirs, inputs, **options)

    yield RATIO_HEADINGS
    words = "a bitboard in Python ints"
    table = "python-chess bitboards"
    sets = "a search on sets"
    yield row(
        "`distance` on 8x8",
        ready,
        lambda b, _, s, t: b.distance(s, t),
        words,
        lambda _, *rest: distance(*rest),
    )
    yield row(
        "A new 8x8 board, and `distance`",
        walled,
        lambda w, s, t: bk.Board(8, blocked=w).distance(s, t),
        words,
        lambda w, s, t: distance(free_of(w), s, t),
    )
    yield row(
        "`path`, as names",
        ready,
        lambda b, _, s, t: names(b.path(s, t)),
        words,
        lambda _, *rest: path(*rest),
        same=lambda a, b: (len(a), a[:1], a[-1:]) == (len(b), b[:1], b[-1:]),
    )
    yield row(
        "`moves`, as names",
        ready,
        lambda b, _, s, t: names(b.moves(s)),
        table,
        lambda _, free, s, t: [NAMES[to] for to in chess.scan_forward(ATTACKS[NUMBERS[s]] & free)],
    )
    yield row(
        "`count_shortest_paths`",
        ready,
        lambda b, _, s, t: bk.count_shortest_paths(b, s, t),
        table,
        lambda _, *rest: count(*rest),
    )
    yield row(
        "`from_chess`, a safe flood, `distance`",
        positions,
        lambda b, s, t: bk.Position.from_chess(b).flood(s, avoid="attacks").distance(t),
        table,
        safe_distance,
    )
    yield row(
        "`Position.from_fen`",
        [(board.board_fen(),) for board, _, _ in positions],
        bk.Position.from_fen,
        "`chess.BaseBoard(fen)`",
        chess.BaseBoard,
        same=lambda a, b: a.fen() == b.board_fen(),
    )
    yield row(
        "A new 20x20 board, and `distance`",
        [(set(random.sample(inner, 80)),) for _ in range(100)],
        lambda w: bk.Board(20, blocked=w).distance((0, 0), (19, 19)),
        sets,
        lambda w: across(20, w, KNIGHT),
    )
    yield row(
        "A new leaper on 25x25, and `distance`",
        list(itertools.combinations(range(25), 2)),
        lambda a, b: bk.Board(25, piece=bk.Piece.leaper(a, b)).distance((0, 0), (24, 24)),
        sets,
        lambda a, b: across(25, set(), leaps(a, b)),
    )
    yield row(
        "`knight_distance` of two ints",
        [random.choices(range(-(10**9), 10**9), k=2) for _ in range(1000)],
        bk.knight_distance,
        "the formula in Python",
        formula,
    )
