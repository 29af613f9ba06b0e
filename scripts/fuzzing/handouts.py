"""What a pupil is handed: a puzzle's plain data and printed rules, and the key of a maze.

The pupil here knows chess and the printed sentences, and nothing else of the puzzle's rules.
"""

import json
import re
from random import Random

import chess

import bitknight as bk
from fuzzing.chess_oracle import gain
from fuzzing.mazes import shortest
from fuzzing.oracle import Oracle
from fuzzing.puzzles import numbers

MOVES = 4  # played in one case
WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
JUNK = None, True, 7, 1.5, "", "e9", [], [3, 4], [None], [["a1"]], {"a1": 1}


def check(case):
    """The rules are read once, as from a sheet, and must hold as the game goes on."""
    random = Random(case.seed)
    yield from maze_key(random)
    puzzle = bk.Puzzle(case.board(), *case.question(), **case.rules())
    printed = " ".join(puzzle._rules())
    for _ in range(MOVES):
        data = json.loads(json.dumps(puzzle.to_dict()))
        yield f"from_dict({data})", bk.Puzzle.from_dict(data), puzzle
        yield from spoiled(data | {random.choice(list(data)): random.choice(JUNK)})
        allowed = numbers(puzzle.moves())
        if not puzzle.is_solved:
            yield f"the moves of {puzzle!r} by: {printed}", allowed, moves_by(printed, data)
        if not allowed:
            return
        turn = puzzle.play(random.choice(allowed))
        puzzle = turn.puzzle
        fields = {"verdict": turn.verdict, "reason": turn.reason, "puzzle": puzzle.to_dict()}
        yield "Turn.to_dict", json.loads(json.dumps(turn.to_dict())), fields


def maze_key(random):
    """The key gives the number of shortest routes, if there are several."""
    side = random.choice([5, 8, 9])
    squares = [(file, rank) for file in range(side) for rank in range(side)]
    start, target, *walls = random.sample(squares, 2 + random.randrange(2 * side))
    par, count = shortest(Oracle(side, side, walls), start, target)
    if par:
        maze = bk.Diagram(bk.Board(side, blocked=walls), bk.Square(*start), [bk.Square(*target)])
        ways = re.findall(r"one of (\d+) ways", bk.worksheet([maze], answers=True))
        yield f"the ways in the key of\n{maze}", ways, [str(count)] * (count > 1)


def spoiled(data):
    """It is refused with a ValueError, or else it is read as it stands."""
    try:
        read = bk.Puzzle.from_dict(data).to_dict()
    except ValueError:
        return
    expected = data | {"goal": data["goal"] or []}
    if isinstance(expected["goal"], list) and not data["ordered"]:
        expected["goal"] = sorted(set(data["goal"]) - {data["square"]}, key=chess.parse_square)
    yield f"from_dict({data}).to_dict()", read, expected


def moves_by(printed, data):
    board = chess.BaseBoard(data["fen"])
    here = chess.parse_square(data["square"])
    is_named = isinstance(data["goal"], str)
    marked = [] if is_named else list(map(chess.parse_square, data["goal"]))
    if re.search("jump over the .* whose turn it is", printed):
        obstacles = marked[:1]
    else:
        obstacles = marked if re.search("jump over a .* until you have landed", printed) else []
    return [
        there
        for there in board.attacks(here)
        if board.color_at(there) != board.color_at(here)
        and not chess.SquareSet(chess.between(here, there)) & chess.SquareSet(obstacles)
        and (not board.piece_at(there) or may_take(printed, board, there, marked))
        and may_land(printed, board, here, there, data["goal"])
    ]


def may_take(printed, board, square, marked):
    if "You may not take any piece." in printed:
        return False
    is_marked = square in (marked[:1] if "on a marked square, in its turn" in printed else marked)
    if "take only a piece that stands on a marked square" in printed:
        return is_marked
    if board.piece_type_at(square) == chess.KING:
        return is_marked and "a king only on a marked square" in printed
    return True


def meets(goal, after, square):
    """Whether the move to the square was the last."""
    enemy = not after.color_at(square)
    if goal == "check":
        return bool(after.attacks(square) & after.pieces(chess.KING, enemy))
    if goal == "capture_all":
        return not after.occupied_co[enemy] & ~after.kings
    return goal == [chess.square_name(square)]


def may_land(printed, board, here, there, goal):
    mover = board.piece_at(here)
    after = board.copy()
    after.set_piece_at(there, after.remove_piece_at(here))
    attackers = [after.piece_type_at(at) for at in after.attackers(not mover.color, there)]
    enemy = chess.COLOR_NAMES[not mover.color]
    if f"Never land on a square that a {enemy} pawn attacks." in printed:
        return chess.PAWN not in attackers
    if f"Never land on a square that a {enemy} piece attacks." in printed:
        return not attackers
    if f"Never land where {enemy.title()} would win points" in printed:
        victim = board.piece_type_at(there)
        counts = victim and "only on your last move" in printed and meets(goal, after, there)
        return gain(after, there) <= (WORTH.get(victim, 10**6) if counts else 0)
    if f"Never land where a cheaper {enemy} piece attacks you" not in printed:
        return True
    worth = WORTH[mover.piece_type]
    victim = board.piece_type_at(there)
    if "unless you take a piece there" in printed and victim and WORTH.get(victim, 99) >= worth:
        return True
    is_defended = bool(after.attackers(mover.color, there))
    return all(is_defended and WORTH.get(kind, 99) >= worth for kind in attackers)
