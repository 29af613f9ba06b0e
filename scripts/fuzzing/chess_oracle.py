"""Naive answers to chess positions and puzzles, with every move played out on python-chess."""

import chess

WORTH = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 10**6), strict=True))


def gain(board, square):
    """What the other side wins by taking the piece on the square, with every capture played out."""
    piece = board.piece_at(square)
    attackers = board.attackers(not piece.color, square)
    if not attackers:
        return 0
    if piece.piece_type == chess.KING:
        return WORTH[chess.KING]
    after = board.copy()
    after.set_piece_at(square, after.remove_piece_at(min(attackers, key=board.piece_type_at)))
    return max(0, WORTH[piece.piece_type] - gain(after, square))


def is_avoided(board, square, avoid, victim=None, *, is_last=True):
    """Whether the rule closes the square on which the mover now stands, having taken `victim`."""
    mover = board.piece_at(square)
    won = WORTH[victim.piece_type] if victim else 0
    attackers = [board.piece_type_at(at) for at in board.attackers(not mover.color, square)]
    if avoid == "exchange" and mover.piece_type != chess.KING:
        return gain(board, square) > (won if is_last else 0)
    if avoid == "hanging" and mover.piece_type != chess.KING:
        if won >= WORTH[mover.piece_type]:
            return False
        if any(WORTH[kind] < WORTH[mover.piece_type] for kind in attackers):
            return True
        return bool(attackers) and not board.attackers(mover.color, square)
    return chess.PAWN in attackers if avoid == "pawns" else avoid != "none" and bool(attackers)


class Search:
    """Breadth-first over (pieces, mover's square, goals left). Squares are numbers."""

    def __init__(self, board, start, goal, avoid, capture, ordered=False):
        self.avoid = avoid
        self.capture = capture
        self.ordered = ordered
        self.must_check = goal == "check"
        enemy = not board.color_at(start)
        self.kings = set(board.pieces(chess.KING, enemy))
        if goal == "capture_all":
            goal = {at for at in range(64) if board.color_at(at) == enemy} - self.kings
        goals = () if self.must_check else tuple(goal if ordered else sorted(set(goal)))
        # No piece but the mover changes its square, so the occupied squares fix the position.
        self.first = board.occupied, start, self.visited(goals, start)
        self.onward = {}
        self.par = 0
        last_layer = self.search(board)
        self.counts = {
            state: int(self.is_solved(board, *state[1:])) for state, board in last_layer.items()
        }
        for state in reversed(self.onward):
            self.counts[state] = sum(self.counts[reached] for reached in self.onward[state])
        self.count = self.counts[self.first]
        self.hints = [state[1] for state in self.onward.get(self.first, []) if self.counts[state]]

    def search(self, board):
        layer = {self.first: board}
        visited = set()
        while layer and not any(self.is_solved(b, *state[1:]) for state, b in layer.items()):
            visited |= layer.keys()
            before, layer = layer, {}
            for state, old in before.items():
                self.onward[state] = []
                for new, *rest in self.plays(old, *state[1:]):
                    if (reached := (new.occupied, *rest)) not in visited:
                        layer[reached] = new
                        self.onward[state].append(reached)
            self.par += 1
        return layer

    def visited(self, goals, square):
        """The goals that are left once the mover stands on the square."""
        if not self.ordered:
            return tuple(goal for goal in goals if goal != square)
        return self.visited(goals[1:], square) if goals[:1] == (square,) else goals

    def is_solved(self, board, here, goals):
        if self.must_check:
            return any(king in board.attacks(here) for king in self.kings)
        return not goals

    def plays(self, board, here, goals):
        """Each allowed move, as the board after it, the square landed on and the goals left."""
        now = goals[:1] if self.ordered else goals
        for there in board.attacks(here):
            if victim := board.piece_at(there):
                may_take = there in now or (self.capture and victim.piece_type != chess.KING)
                if victim.color == board.color_at(here) or not may_take:
                    continue
            if any(passed in now for passed in chess.SquareSet(chess.between(here, there))):
                continue
            after = board.copy()
            after.set_piece_at(there, after.remove_piece_at(here))
            left = self.visited(goals, there)
            is_last = self.is_solved(after, there, left)
            if not is_avoided(after, there, self.avoid, victim, is_last=is_last):
                yield after, there, left

    def routes(self, state=None):
        """Every solution, in order."""
        state = state or self.first
        if state not in self.onward:
            yield [state[1]]
        for reached in self.onward.get(state, []):
            if self.counts[reached]:
                yield from ([state[1], *rest] for rest in self.routes(reached))


def chess_view(board, square, avoid):
    """The free and the capturable squares for the knight on `square` of a python-chess board."""
    free = set()
    capturable = set()
    for there in range(64):
        after = board.copy()
        knight = after.remove_piece_at(square)
        victim = after.piece_at(there)
        after.set_piece_at(there, knight)
        if is_avoided(after, there, avoid, victim):
            continue
        if victim is None:
            free.add((there % 8, there // 8))
        elif victim.color != knight.color and victim.piece_type != chess.KING:
            capturable.add((there % 8, there // 8))
    return free, capturable


def pin_and_threat(board, square):
    """Whether lifting the knight off gives its king a new attacker, and whether it can be won."""
    lifted = board.copy()
    colour = lifted.remove_piece_at(square).color
    is_pinned = any(
        lifted.attackers(not colour, king) - board.attackers(not colour, king)
        for king in board.pieces(chess.KING, colour)
    )
    return is_pinned, is_avoided(board, square, "exchange")
