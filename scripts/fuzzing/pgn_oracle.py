"""What python-chess and plain loops say about games, outposts, forks and maneuvers."""

import chess

from fuzzing.chess_oracle import is_avoided


def is_closed(board, start, square, avoid):
    """For the knight on `start`."""
    after = board.copy(stack=False)
    knight = after.remove_piece_at(start)
    victim = after.piece_at(square)
    after.set_piece_at(square, knight)
    return is_avoided(after, square, avoid, victim)


def distances(board, start, avoid, *, capture=False):
    """The fewest moves of the knight on `start` to each square. A capture ends a route."""
    colour = board.color_at(start)
    found = {start: 0}
    queue = [start]
    for here in queue:
        for there in chess.SquareSet(chess.BB_KNIGHT_ATTACKS[here]):
            piece = board.piece_at(there)
            if there in found or is_closed(board, start, there, avoid):
                continue
            if piece is None:
                queue.append(there)
            elif not capture or piece.color == colour or piece.piece_type == chess.KING:
                continue
            found[there] = found[here] + 1
    return found


def outposts(board, colour):
    def rank(square):
        return chess.square_rank(square) if colour else 7 - chess.square_rank(square)

    def is_outpost(square):
        is_defended = board.attackers(colour, square) & board.pieces(chess.PAWN, colour)
        is_contested = any(
            abs(pawn % 8 - square % 8) == 1 and rank(pawn) > rank(square)
            for pawn in board.pieces(chess.PAWN, not colour)
        )
        return 3 <= rank(square) <= 5 and is_defended and not is_contested

    return [square for square in range(64) if is_outpost(square)]


def forks(board, start):
    """The squares on which the knight on `start` forks, and loses no material."""
    enemies = board.occupied_co[not board.color_at(start)]
    victims = enemies & (board.kings | board.queens | board.rooks)
    squares = [s for s in range(64) if (chess.BB_KNIGHT_ATTACKS[s] & victims).bit_count() > 1]
    return [square for square in squares if not is_closed(board, start, square, "exchange")]


def squares_of(board, move):
    """Where a move starts and ends. Castling is the king's move, and a null move has neither."""
    if not move:
        return -1, -1
    if board.is_castling(move):
        file = 6 if board.is_kingside_castling(move) else 2
        return move.from_square, move.from_square // 8 * 8 + file
    return move.from_square, move.to_square


def maneuvers(boards, moves, avoid, gap):
    """(ply, colour, route, moves, fewest) for a game, whose `boards` come before its `moves`."""

    def is_quiet_knight_move(ply):
        move = moves[ply]
        is_knight = move and boards[ply].piece_type_at(move.from_square) == chess.KNIGHT
        return is_knight and boards[ply].piece_at(move.to_square) is None

    def next_move_of_that_knight(ply):
        square = moves[ply].to_square
        for later in range(ply + 1, min(ply + gap + 1, len(moves))):
            if square in squares_of(boards[later], moves[later]):
                is_its_own = moves[later].from_square == square
                return later if is_its_own and is_quiet_knight_move(later) else None
        return None

    quiet = list(filter(is_quiet_knight_move, range(len(moves))))
    following = {ply: next_move_of_that_knight(ply) for ply in quiet}
    for first in quiet:
        if first in following.values() or following[first] is None:
            continue
        route = [moves[first].from_square]
        ply = first
        while ply is not None:
            route.append(moves[ply].to_square)
            ply = following[ply]
        fewest = distances(boards[first], route[0], avoid).get(route[-1], -1)
        colour = chess.COLOR_NAMES[boards[first].turn]
        yield first, colour, " ".join(map(chess.square_name, route)), len(route) - 1, fewest
