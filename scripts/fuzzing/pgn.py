"""Random legal games, written in many spellings and sometimes damaged, against python-chess."""

import io
from dataclasses import dataclass, field, replace
from random import Random

import chess

import bitknight as bk
from bitknight._games import listings, reader
from bitknight._positions import knights, positions
from bitknight._positions.files import annotations
from bitknight._positions.files.tally import Tally
from bitknight._text import text as texts
from fuzzing import pgn_oracle
from fuzzing.chess_oracle import pin_and_threat
from fuzzing.seams import shrunk

SEAMS = {
    texts: {"BLOCK": [1, 7, 100], "HEAD_LINES": [1, 3]},
    reader: {"BATCH": [1, 30, 500]},
    annotations: {"CHUNK": [1, 5]},
    positions: {"CHUNK": [1, 3]},
    knights: {"CHUNK": [1, 3]},
}
# Starts that soon lead to pins, castling, en passant, promotion and pieces that share a target.
FENS = [
    "r3k2r/1p1p1p1p/8/P1P1P1P1/p1p1p1p1/8/1P1P1P1P/R3K2R w KQkq - 0 1",
    "r3k2r/1P4P1/1n3b2/8/8/2B3N1/1p4p1/R3K2R b KQkq - 7 30",
    "8/2p1p3/8/K2P3r/R2p3k/8/2P1P3/8 w - - 0 1",
    "1q2k1q1/2n1n3/1q4q1/8/8/1Q4Q1/2N1N3/1Q2K1Q1 w - - 0 1",
    "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3",
    "1n4n1/8/8/8/8/8/8/1N4N1 w - - 0 1",
]
REMARKS = [
    *("$1", "$139", "!?", "+-", "±", "→", "↑", "⇆", "⟳", "⨀", "○", "∆", "~", "N $1", "$1 …"),
    *("{}", "{[%clk 0:01:00]}", "{1-0 (\n[%eval 1] é {}", "; Nf3 {\n", "\n% e4 (\n"),
    *("(1. e4 (1. d4 {)}) *)", "()", '{see [Event "x"]\n1. e4 *}', "\n // 1. e4 {\n"),
]
TITLES = ["", "", "", "Group 2 (cont.\n=======\n", "1. Tal - Keres, 1-0\n\n", "# 1. e4 e5\n"]
MARKS = [""] * 12 + ["!", "?!", "+", "±", "→", "~", "∆"]
SPACES = [" "] * 8 + ["\n", "  ", "\t", "\n\n", "\xa0"]
VALUES = ["?", "-", "", "Köhler, Jürg", 'The "Open"] B', "C:\\", "a [b] {c} ;d", "😀"]
JUNK = [
    "Sf3",
    "foo",
    "e9",
    "Nf3Nf6",
    "{}}",
    ")",
    "$",
    "♘",
    "O-O-O-O",
    "Pe4",
    "e8=K",
    "1. 99999.",
    "N a3",
]


@dataclass
class Game:
    """The text of a game, and what is in it up to any fault."""

    text: str = ""
    tags: dict = field(default_factory=dict)
    boards: list = field(default_factory=list)
    moves: list = field(default_factory=list)
    fault_line: int | None = None  # counted from 0, at the game's first line


@dataclass
class Case:
    games: list
    salt: int

    def __str__(self):
        return "".join(game.text for game in self.games)

    def smaller(self):
        for index in range(len(self.games)):
            yield replace(self, games=self.games[:index] + self.games[index + 1 :])


def draw(random):
    return Case([draw_game(random) for _ in range(random.randint(1, 3))], random.getrandbits(32))


def draw_game(random):
    board, setup = draw_start(random)
    game = Game(tags={"Event": random.choice(VALUES), "White": random.choice(VALUES), **setup})
    for name, value in game.tags.items():
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        game.text += f'[{name}{random.choice([" ", " ", "", chr(10)])}"{escaped}"]\n'
    game.boards.append(board.copy(stack=False))
    numbers = random.choice(["{}. ", "{}.", "{} .", "{} ", ""])
    for _ in range(random.randrange(60)):
        if not any(board.legal_moves):
            break
        if board.turn or random.random() < 0.1:
            dots = "" if board.turn or not numbers else random.choice(["", "...", " ...", "…"])
            game.text += numbers.format(board.fullmove_number) + dots
        move = draw_move(random, board)
        game.text += spell(random, board, move) + random.choice(SPACES)
        if random.random() < 0.1:
            game.text += random.choice(REMARKS) + random.choice(SPACES)
        board.push(move)
        game.moves.append(move)
        game.boards.append(board.copy(stack=False))
    if random.random() < 0.4:
        game.fault_line = game.text.count("\n")
        game.text += f"{draw_fault(random, board)} e4\n"
    game.text += random.choice(["*", "1-0", "½-½", "1/2-1/2"]) + "\n"
    if game.fault_line is None:
        game.text += random.choice(TITLES)
    return game


def draw_start(random):
    kind = random.choice(["usual", "set", "set", "960", "960 with an empty back rank"])
    if kind == "usual":
        return chess.Board(), {}
    if kind == "set":
        fen = random.choice(FENS)
        return chess.Board(fen), {"FEN": fen}
    board = chess.Board.from_chess960_pos(random.randrange(960))
    if kind != "960":
        for square in chess.SquareSet(board.occupied & ~board.kings & ~board.rooks):
            if random.random() < 0.8:
                board.remove_piece_at(square)
    return board, {"Variant": "Chess960", "FEN": board.fen(shredder=random.random() < 0.5)}


def draw_move(random, board):
    if random.random() < 0.02 and not board.is_check():
        return chess.Move.null()
    moves = list(board.legal_moves)
    rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
    knight_moves = list(board.generate_legal_moves(board.knights))
    return random.choice(random.choice([moves, moves, rare or moves, knight_moves or moves]))


def spell(random, board, move):
    if not move:
        return random.choice(["--", "Z0"])
    word = random.choice([board.san, board.san, board.san, board.lan, board.uci])(move).rstrip("+#")
    if move.promotion and "=" in word:
        word = word[:-2] + random.choice(["={}", "{}", "/{}", "({})"]).format(word[-1])
    for old, others in ("x", ["", ":", "\xd7"]), ("O", "0o"), ("N", "♘♞"), ("-", "\u2013\u2011"):
        if random.random() < 0.2:
            word = word.replace(old, random.choice(others))
    if board.is_en_passant(move):
        word += random.choice(["", "ep", "e.p.", " e.p."])
    return word if word.endswith(" e.p.") else word + random.choice(MARKS)


def draw_fault(random, board):
    """Junk, something left open, or a move that python-chess refuses but that nearly could be."""
    near = ["O-O", "O-O-O"]
    for move in board.pseudo_legal_moves:
        letter = board.piece_at(move.from_square).symbol().upper().strip("P")
        origin, target = move.uci()[:2], move.uci()[2:4]
        elsewhere = chess.square_name(random.randrange(64))
        near += [letter + target, f"{letter}{origin[0]}x{target}", origin + target]
        near.append(random.choice([letter + elsewhere, origin + elsewhere, f"{origin}{target}q"]))
    random.shuffle(near)
    refused = next((word for word in near if is_refused(board, word)), "Sf3")
    return random.choice([refused] * 4 + [random.choice(JUNK), random.choice(["{", "(", "(()"])])


def is_refused(board, word):
    if board.chess960 and word in ("e1g1", "e1c1", "e8g8", "e8c8"):
        return False  # python-chess reads this as castling in standard chess alone
    try:
        board.parse_san(word)
    except ValueError:
        return True
    return False


def check(case):
    random = Random(case.salt)
    text = str(case).replace("\n", random.choice(["\n", "\r\n"]))
    with shrunk(random, SEAMS):
        yield from check_first_fault(case, text)
        yield from check_annotate(case, text)
        yield from check_games(case, text, random)


def check_first_fault(case, text):
    expected = None
    line = 1
    for game in case.games:
        if expected is None and game.fault_line is not None:
            expected = line + game.fault_line
        line += game.text.count("\n")
    try:
        found = list(bk.read_pgn(io.StringIO(text, newline=""))) and None
    except bk.ParseError as error:
        found = error.line
    yield "the line of the first fault", found or None, expected


def check_annotate(case, text):
    expected = []
    number = 0
    for game in case.games:
        expected += enumerate((board.fen() for board in game.boards), number + 1)
        number += len(game.boards) + (game.fault_line is not None)
    blocks = texts.blocks(io.StringIO(text, newline=""), "utf-8")
    chunks = listings.chunks_of(blocks, Tally([], skip_bad=True), with_moves=False)
    found = [
        (number, fen.decode())
        for chunk in chunks
        for number, fen in zip(chunk.numbers, chunk.fens.splitlines(), strict=True)
    ]
    yield "the numbered FENs of annotate", found, expected


def check_games(case, text, random):
    encoding = random.choice(["utf-8", "utf-16"])
    stream = io.BytesIO(text.encode(encoding))
    batches = list(bk.read_pgn(stream, errors="skip", encoding=encoding))
    good = {number: game for number, game in enumerate(case.games) if game.fault_line is None}

    found = [
        row
        for games in batches
        for row in zip(
            games.game, games.ply, games.positions, games.move_from, games.move_to, strict=True
        )
    ]
    expected = [
        (number, ply, bk.Position.from_chess(board), *pgn_oracle.squares_of(board, move))
        for number, game in good.items()
        for ply, (board, move) in enumerate(zip(game.boards, [*game.moves, None], strict=True))
    ]
    yield "read_pgn", found, expected

    turns = [turn for games in batches for turn in games.turn.tolist()]
    yield "Games.turn", turns, [board.turn for game in good.values() for board in game.boards]

    fens = [games.fen(row) for games in batches for row in range(len(games.positions))]
    yield "Games.fen", fens, [board.fen() for game in good.values() for board in game.boards]

    tags = [item for games in batches for item in games.tags.items()]
    yield "Games.tags", tags, [(number, game.tags) for number, game in good.items()]

    avoid = random.choice(["none", "pawns", "attacks", "hanging", "exchange"])
    gap = random.choice([1, 2, 3, 6, 100])
    tables = (games.maneuvers(avoid=avoid, gap=gap) for games in batches)
    found = [row for table in tables for row in zip(*table.values(), strict=True)]
    expected = [
        (number, *row)
        for number, game in good.items()
        for row in pgn_oracle.maneuvers(game.boards, game.moves, avoid, gap)
    ]
    yield f"Games.maneuvers(avoid={avoid!r}, gap={gap})", found, expected

    yield from check_goals([game.boards[-1] for game in case.games], avoid)


def check_goals(boards, avoid):
    expected = []
    for board in boards:
        for square in chess.SquareSet(board.knights):
            colour = board.color_at(square)
            quiet = pgn_oracle.distances(board, square, avoid)
            taking = pgn_oracle.distances(board, square, avoid, capture=True)
            if pin_and_threat(board, square)[0]:
                quiet = taking = {square: 0}
            outposts = [quiet[s] for s in pgn_oracle.outposts(board, colour) if s in quiet]
            forks = [taking[s] for s in pgn_oracle.forks(board, square) if s in taking]
            expected.append((len(quiet) - 1, min(outposts, default=-1), min(forks, default=-1)))
    table = bk.Positions.from_chess(boards).knight_table(avoid=avoid, goals=["outpost", "fork"])
    columns = (table[name] for name in ("reachable", "moves_to_outpost", "moves_to_fork"))
    yield f"knight_table(avoid={avoid!r}, goals=...)", list(zip(*columns, strict=True)), expected
