"""Naive answers for walls that move. Nothing here imports bitknight or assumes a period."""

import numpy as np

from fuzzing.oracle import Oracle


class TimelineOracle:
    """An `Oracle` for each frame, whose moves are those that end in that frame."""

    def __init__(self, width, height, frames, steps, via=(), wait=False, loop_from=0):
        steps = (*steps, (0, 0)) if wait else steps
        self.boards = [Oracle(width, height, blocked, steps, via) for blocked in frames]
        self.loop = list(range(len(frames)))[loop_from:]

    def frame(self, time):
        if time < len(self.boards):
            return time
        return self.loop[(time - len(self.boards)) % len(self.loop)]

    def moves(self, square, arrival):
        return self.boards[self.frame(arrival)].moves[square]

    def _step(self, squares, arrival):
        return {to for square in squares for to in self.moves(square, arrival)}

    def frontier(self, starts, k, at):
        """A large k takes a power of the Boolean matrix for one pass through the loop."""
        squares = set(starts)
        end = at + k
        time = at
        while time < end and (k < 500 or time < len(self.boards) or (end - time) % len(self.loop)):
            time += 1
            squares = self._step(squares, time)
        if time == end:
            return squares

        order = self.boards[0].squares
        matrix = np.eye(len(order), dtype=np.float32)
        for arrival in range(time + 1, time + 1 + len(self.loop)):
            matrix = np.minimum(matrix @ self.boards[self.frame(arrival)]._matrix(np.float32), 1)
        vector = np.array([square in squares for square in order], np.float32)
        for bit in reversed(f"{(end - time) // len(self.loop):b}"):
            if bit == "1":
                vector = np.minimum(vector @ matrix, 1)
            matrix = np.minimum(matrix @ matrix, 1)
        return {square for square, is_in in zip(order, vector, strict=True) if is_in}

    def distance(self, start, target, at):
        layer = {start}
        seen = set()
        time = at
        while layer and target not in layer:
            seen |= {(self.frame(time), square) for square in layer}
            time += 1
            layer = {to for to in self._step(layer, time) if (self.frame(time), to) not in seen}
        return time - at if layer else None

    def straightest_route(self, start, target, k, at):
        """Back from the target, by the square nearest the line, then the start, then a1."""

        def preference(square):
            x, y = square[0] - start[0], square[1] - start[1]
            off_line = abs(x * (target[1] - start[1]) - y * (target[0] - start[0]))
            return off_line, x * x + y * y, square[::-1]

        frontiers = [{start}]
        for time in range(at + 1, at + k):
            frontiers.append(self._step(frontiers[-1], time))
        route = [target]
        for moves in reversed(range(k)):
            before = (s for s in frontiers[moves] if route[-1] in self.moves(s, at + moves + 1))
            route.append(min(before, key=preference))
        return route[::-1]
