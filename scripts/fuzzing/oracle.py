"""Naive answers. Nothing here imports bitknight, uses a bitboard or assumes a period."""

import itertools
from collections import Counter, deque

import numpy as np


def leaps(a, b):
    signs = itertools.product((1, -1), repeat=2)
    return tuple(sorted({s for x, y in signs for s in ((x * a, y * b), (x * b, y * a))}))


KNIGHT = leaps(1, 2)


class Oracle:
    """A board as a dictionary of moves. Squares are (file, rank)."""

    def __init__(self, width, height, blocked=(), steps=KNIGHT, via=()):
        self.width, self.height = width, height
        self.squares = [(file, rank) for rank in range(height) for file in range(width)]
        self.free = set(self.squares) - set(blocked)
        self.steps = steps
        needs = {step: [step, *dict(via).get(step, ())] for step in steps}
        self.moves = {
            (file, rank): [
                (file + x, rank + y)
                for x, y in steps
                if all((file + a, rank + b) in self.free for a, b in needs[x, y])
            ]
            for file, rank in self.squares
        }

    def table(self, values, missing):
        """A dictionary as nested `[rank][file]` lists."""
        files = range(self.width)
        return [
            [values.get((file, rank), missing) for file in files] for rank in range(self.height)
        ]

    def distances(self, starts):
        found = dict.fromkeys(starts, 0)
        queue = deque(found)
        while queue:
            here = queue.popleft()
            for there in self.moves[here]:
                if there not in found:
                    found[there] = found[here] + 1
                    queue.append(there)
        return found

    def straightest_route(self, start, target, distances):
        """Back from the target, by the square nearest the line, then the start, then a1."""

        def preference(square):
            x, y = square[0] - start[0], square[1] - start[1]
            off_line = abs(x * (target[1] - start[1]) - y * (target[0] - start[0]))
            return off_line, x * x + y * y, square[::-1]

        route = [target]
        while distances[route[0]]:
            around = [(route[0][0] - x, route[0][1] - y) for x, y in self.steps]
            before = [s for s in around if distances.get(s) == distances[route[0]] - 1]
            route.insert(0, min((s for s in before if route[0] in self.moves[s]), key=preference))
        return route

    def frontier(self, starts, k):
        if k <= 8 or len(self.squares) > 400:
            squares = set(starts)
            for _ in range(k):
                squares = {there for here in squares for there in self.moves[here]}
            return squares
        power = self._matrix(np.float32)
        vector = np.array([square in starts for square in self.squares], np.float32)
        while k:
            if k & 1:
                vector = np.minimum(vector @ power, 1)
            squared = np.minimum(power @ power, 1)
            # If squaring changes nothing, all the remaining factors are this one matrix.
            k = min(k >> 1, 1) if np.array_equal(squared, power) else k >> 1
            power = squared
        return set(itertools.compress(self.squares, vector.tolist()))

    def _matrix(self, dtype):
        matrix = np.zeros((len(self.squares),) * 2, dtype)
        for row, here in enumerate(self.squares):
            for file, rank in self.moves[here]:
                matrix[row, rank * self.width + file] = 1
        return matrix

    def cheapest(self, start, costs):
        """The least (total cost, moves) to each square, by improving until nothing changes."""
        best = {start: (0, 0)}
        changed = {start}
        while changed:
            total, moves = best[here := changed.pop()]
            for file, rank in self.moves[here]:
                offer = total + costs[rank][file], moves + 1
                if (file, rank) not in best or offer < best[file, rank]:
                    best[file, rank] = offer
                    changed.add((file, rank))
        return best

    def is_walk(self, squares):
        return all(there in self.moves[here] for here, there in itertools.pairwise(squares))

    def walk_counts(self, start, k):
        counts = Counter([start])
        for _ in range(k):
            before = counts
            counts = Counter()
            for here, count in before.items():
                for there in self.moves[here]:
                    counts[there] += count
        return counts

    def walk_counts_modulo(self, start, k, mod):
        power = self._matrix(object)
        vector = np.array([int(square == start) % mod for square in self.squares], object)
        while k:
            if k & 1:
                vector = vector @ power % mod
            power, k = power @ power % mod, k >> 1
        return dict(zip(self.squares, vector, strict=True))

    def walks(self, start, k):
        walks = [[start]]
        for _ in range(k):
            walks = [[*walk, there] for walk in walks for there in self.moves[walk[-1]]]
        return walks

    def visit(self, start, targets, *, ordered):
        """A search over (square, targets left)."""

        def land(square, left):
            if ordered:
                return square, tuple(itertools.dropwhile(lambda target: target == square, left))
            return square, tuple(target for target in left if target != square)

        states = {land(start, targets)}
        seen = set()
        for moves in itertools.count():
            if not states:
                return None
            if any(not left for _, left in states):
                return moves
            seen |= states
            states = {land(to, left) for here, left in states for to in self.moves[here]} - seen

    def has_tour(self, start, *, closed):
        def extend(here, left):
            if not left:
                return not closed or start in self.moves[here]
            return any(extend(there, left - {there}) for there in self.moves[here] if there in left)

        return extend(start, self.free - {start})

    def is_tour(self, squares, start, *, closed):
        once = squares[:-1] if closed else squares
        ends_well = squares[0] == start and (not closed or squares[-1] == start)
        return ends_well and self.is_walk(squares) and sorted(once) == sorted(self.free | {start})
