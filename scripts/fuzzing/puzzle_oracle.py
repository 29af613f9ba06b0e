"""Naive answers to chess puzzles: every state is a python-chess board with the moves played out."""

import chess


def is_avoided(board, square, color, avoid):
    attackers = [board.piece_type_at(at) for at in board.attackers(not color, square)]
    return {"none": False, "pawns": chess.PAWN in attackers, "attacks": bool(attackers)}[avoid]


def plays(board, here, left, avoid, capture):
    """Each allowed move, as the board after it, the square landed on and the goals then left."""
    color = board.color_at(here)
    for there in board.attacks(here):
        victim = board.piece_at(there)
        may_take = victim and (there in left or (capture and victim.piece_type != chess.KING))
        if victim and (victim.color == color or not may_take):
            continue
        if any(passed in left for passed in chess.SquareSet(chess.between(here, there))):
            continue
        after = board.copy()
        after.set_piece_at(there, after.remove_piece_at(here))
        if not is_avoided(after, there, color, avoid):
            yield after, there, left - {there}


class Search:
    """Breadth-first over (pieces, mover's square, goals left). Squares are numbers."""

    def __init__(self, board, start, goal, avoid, capture):
        enemy = not board.color_at(start)
        kings = set(board.pieces(chess.KING, enemy))
        if goal == "capture_all":
            goal = {square for square in range(64) if board.color_at(square) == enemy} - kings
        left = frozenset(() if goal == "check" else goal) - {start}

        def is_solved(board, here, left):
            return (
                any(king in board.attacks(here) for king in kings) if goal == "check" else not left
            )

        self.first = board.occupied, start, left  # no piece but the mover changes its square
        level, seen, self.onward = {self.first: board}, set(), {}
        self.par = 0
        while level and not any(is_solved(b, *state[1:]) for state, b in level.items()):
            seen |= level.keys()
            before, level = level, {}
            for state, old in before.items():
                self.onward[state] = []
                for new, *rest in plays(old, *state[1:], avoid, capture):
                    if (reached := (new.occupied, *rest)) not in seen:
                        level[reached] = new
                        self.onward[state].append(reached)
            self.par += 1
        self.ways = {state: int(is_solved(b, *state[1:])) for state, b in level.items()}
        for state in reversed(self.onward):
            self.ways[state] = sum(self.ways[reached] for reached in self.onward[state])
        self.count = self.ways[self.first]
        self.hints = [state[1] for state in self.onward.get(self.first, []) if self.ways[state]]

    def routes(self, state=None):
        """Every solution, in order."""
        state = state or self.first
        if state not in self.onward:
            yield [state[1]]
        for reached in self.onward.get(state, []):
            if self.ways[reached]:
                yield from ([state[1], *rest] for rest in self.routes(reached))
