"""Random cases, hard ones as well as uniform ones, and how a case is made smaller."""

import itertools
from dataclasses import dataclass, replace

import chess

from fuzzing.oracle import KNIGHT, Oracle, leaps


@dataclass(frozen=True)
class Case:
    width: int
    height: int
    steps: tuple
    blocked: frozenset
    starts: tuple
    targets: tuple
    k: int
    salt: int  # seeds the lesser choices that a check makes for itself
    pieces: tuple = ()  # (square, FEN letter) pairs
    via: tuple = ()  # (step, offsets that must be free) pairs

    def oracle(self):
        return Oracle(self.width, self.height, self.blocked, self.steps, self.via)

    def chess_board(self):
        board = chess.Board(None)
        for (file, rank), letter in self.pieces:
            board.set_piece_at(8 * rank + file, chess.Piece.from_symbol(letter))
        return board

    def __str__(self):
        marks = dict.fromkeys(self.blocked, "x") | dict.fromkeys(self.targets, "T")
        marks |= dict.fromkeys(self.starts, "N") | dict(self.pieces)
        rows = Oracle(self.width, self.height).table(marks, ".")
        ends = [*self.starts, *self.targets]
        return "\n".join(
            [
                *map("".join, reversed(rows)),
                f"starts {self.starts}, targets {self.targets}, k = {self.k}",
                f"blocked among them: {[end for end in ends if end in self.blocked]}",
                f"steps {self.steps}" + (f", via {dict(self.via)}" if self.via else ""),
            ]
        )

    def smaller(self):
        """Simpler cases, the boldest first."""
        for bit in reversed(range(self.k.bit_length())):
            yield replace(self, k=self.k - 2**bit)
        for name in ("starts", "targets", "pieces"):
            items = getattr(self, name)
            for i in range(len(items) if len(items) > 1 else 0):
                yield replace(self, **{name: items[:i] + items[i + 1 :]})
        walls = sorted(self.blocked)
        for size in sorted({len(walls), len(walls) // 2, len(walls) // 8, 1} - {0}, reverse=True):
            for first in range(0, len(walls), size):
                yield replace(self, blocked=self.blocked - set(walls[first : first + size]))


def corridor(random, width, height, steps):
    """The squares, in order, of a long path on which no square is a move from a distant one."""
    moves = Oracle(width, height, steps=steps).moves
    path = [random.choice(list(moves))]
    near = {path[0]}
    longest = []
    choices = []
    while True:
        choices.append([square for square in moves[path[-1]] if square not in near])
        near.update(choices[-1])
        while choices and not choices[-1]:
            longest = max(longest, list(path), key=len) if len(path) > len(longest) else longest
            choices.pop()
            path.pop()
        if not choices:
            return longest
        path.append(choices[-1].pop(random.randrange(len(choices[-1]))))


def draw(random, width, height, steps=KNIGHT, *, ends=(1, 1, 1, 2, 5)):
    squares = list(itertools.product(range(width), range(height)))
    corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)]

    def pick():
        count = random.choice(ends)
        return [random.choice(corners if random.random() < 0.2 else squares) for _ in range(count)]

    starts = pick()
    targets = pick()
    shape = random.random()
    if shape < 0.2:
        path = corridor(random, width, height, steps)
        blocked = set(squares) - set(path)
        starts = [path[0]]
        targets[0] = path[-1]
    else:
        density = random.choice([0, 0.1, 0.3, 0.5, 0.7, 1, random.random()])
        blocked = {square for square in squares if random.random() < density}
    if 0.2 <= shape < 0.35:  # boxed in, or left with one move
        file, rank = random.choice([starts[0], targets[0]])
        walls = [(file + x, rank + y) for x, y in steps]
        blocked |= set(random.sample(walls, len(walls) - random.randrange(2))) & set(squares)
    if random.random() < 0.1:
        targets[0] = starts[0]
    blocked -= set(targets) if random.random() < 0.8 else set()
    blocked = blocked - set(starts) if random.random() < 0.8 else blocked | {starts[0]}

    case = Case(width, height, steps, frozenset(blocked), tuple(starts), tuple(targets), 0, 0)
    distances = case.oracle().distances(starts)
    near = [0, 3, max(distances.values()), distances.get(targets[0], 1)]
    if len(squares) <= 400:
        near += [random.choice([128, 2**31, 2**32, 2**63, 2**64, 10**30]), random.randrange(10**9)]
    k = max(0, random.choice(near) + random.randint(-3, 3))
    return replace(case, k=k, salt=random.getrandbits(32))


def any_steps(random):
    def leap():
        a, b = random.choice(
            [(1, 3), (2, 3), (1, 4), (0, 1), (1, 1), (0, 2), (2, 2), (1, 8), (4, 9)]
        )
        return leaps(
            *random.choice([(a, b), (a, b), (random.randint(0, 18), random.randint(1, 18))])
        )

    kind = random.random()
    if kind < 0.35:
        return KNIGHT
    if kind < 0.6:
        return leap()
    if kind < 0.62:  # more steps than a word has bits
        block = sorted(set(itertools.product(range(-4, 5), repeat=2)) - {(0, 0)})
        return tuple(sorted(random.sample(block, random.choice([64, 65, 80]))))
    if kind < 0.8:
        return random.choice([leaps(0, 1) + leaps(1, 1), tuple({*leap(), *leap()})])
    offsets = set(itertools.product(range(-3, 4), repeat=2)) - {(0, 0)}
    steps = random.sample(sorted(offsets), random.randint(1, 5))
    return tuple(sorted({*steps, *((-x, -y) for x, y in steps if kind < 0.88)}))


def with_any_via(random, case):
    """One time in four, steps can be blocked: as the horse's, halfway, or anywhere at all."""
    near = sorted(set(itertools.product(range(-2, 3), repeat=2)) - {(0, 0)})
    kind = random.random()
    if kind < 0.75:
        return case
    ways = {
        (x, y): [(int(x / 2), int(y / 2))]
        if kind < 0.92
        else random.sample(near, random.randrange(3))
        for x, y in case.steps
    }
    return replace(case, via=tuple((step, tuple(w)) for step, w in ways.items() if (0, 0) not in w))


def on_8x8(random):
    return draw(random, 8, 8)


def narrow_or_wide(random):
    return draw(random, *random.choices([3, 8, 40], k=2))


def countable(random):
    return small_board(random, 42)


def any_board(random):
    sides = [1, 2, 3, 4, 5, 7, 8, 8, 9, 15, 16, 17, random.randint(1, 20)]
    width, height = random.choice(sides), random.choice(sides)
    if random.random() < 0.06:  # room for long corridors, and for tiles entered twice
        width, height = random.sample([random.randint(30, 70), random.choice([2, 5, 33, 64])], 2)
    return with_any_via(random, draw(random, width, height, any_steps(random)))


def small_board(random, area):
    width = random.randint(1, 6)
    height = random.randint(1, min(7, area // width))
    return with_any_via(random, draw(random, width, height, any_steps(random), ends=(1, 2, 4)))


def position(random):
    squares = random.sample(list(itertools.product(range(8), repeat=2)), random.randint(2, 34))
    letters = [random.choice("Nn"), *random.choices("PPPNBRQKpppnbrqk", k=len(squares) - 1)]
    k = random.choice([random.randrange(9), 10**18 + random.randrange(2)])
    pieces = tuple(zip(squares, letters, strict=True))
    ends = (squares[0],), (random.choice(squares), (random.randrange(8), random.randrange(8)))
    return Case(8, 8, KNIGHT, frozenset(), *ends, k, random.getrandbits(32), pieces)
