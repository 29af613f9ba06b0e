"""`Puzzle` as a value and a referee, and `make_puzzles`. The fuzzer covers both at large."""

import io
import itertools
import json
import pickle
import re
from pathlib import Path

import chess
import chess.pgn
import pytest
from samples import names

import bitknight as bk
from bitknight._values import limits
from fuzzing import puzzle_making

CHAIN = "8/8/2p5/3p4/8/8/8/3R4"
FILES = {"--html": "sheet.html", "--key": "key.html", "--play": "play.html"}
FILES |= {"--pgn": "puzzles.pgn", "--key-pgn": "key.pgn"}
WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 100}


def chain():
    return bk.Puzzle(CHAIN, "d1", "capture_all", avoid="attacks")


@pytest.mark.parametrize(
    ("fen", "goal", "avoid", "move", "reason"),
    [
        (CHAIN, "capture_all", "attacks", "Rxd5", "d5 is attacked by the pawn on c6"),
        (CHAIN, "d4 d5", "none", "d5", "a rook cannot jump over the star on d4"),
        (CHAIN, "h8", "none", "d8", "a rook cannot jump over the pawn on d5"),
        (CHAIN, "h8", "none", "e2", "a rook moves only along a rank or a file"),
        (CHAIN, "h8", "none", "d1", "the rook is already on d1"),
        (CHAIN, "h8", "none", "d5", "you may not take the pawn on d5"),
        (CHAIN, "h8", "none", "Nc1", "only the rook on d1 may move"),
        (CHAIN, "h8", "none", "a1c1", "only the rook on d1 may move"),
        (CHAIN, "h8", "none", chess.Move.null(), "only the rook on d1 may move"),
        (CHAIN, "d1", "none", "c1", "the puzzle is already solved"),
        ("8/8/8/8/8/8/3P4/3R4", "h8", "none", "d2", "the pawn on d2 is your own piece"),
        # The rook does not shield the square behind it.
        ("8/8/8/8/8/8/8/q2R4", "h7", "attacks", "e1", "e1 is attacked by the queen on a1"),
        (
            "3r4/8/8/8/8/8/8/3R4",
            "h1",
            "hanging",
            "d4",
            "d4 is attacked by the rook on d8, and none of your pieces defends it",
        ),
        (
            "3r4/8/8/1n6/8/4P3/8/3R4",
            "h1",
            "hanging",
            "d4",
            "d4 is attacked by the knight on b5, which is worth less than your rook",
        ),
        (
            "3r4/3r4/8/8/8/8/4N3/3R4",
            "h1",
            "exchange",
            "d4",
            "d4 is attacked by the rook on d7, "
            "and you lose more than you win if both sides go on taking there",
        ),
        (
            "8/8/8/4p3/3q4/8/8/3R4",
            "d4 h1",
            "exchange",
            "d4",
            "d4 is attacked by the pawn on e5, and only your last move may trade your rook",
        ),
    ],
)
def test_a_forbidden_move_gets_its_reason(fen, goal, avoid, move, reason):
    puzzle = bk.Puzzle(fen, "d1", goal, avoid=avoid)
    assert puzzle.play(move) == bk.Turn("forbidden", reason, puzzle)


@pytest.mark.parametrize("mover", list(WORTH)[1:])
@pytest.mark.parametrize("attacker", WORTH)
@pytest.mark.parametrize("is_defended", [False, True])
@pytest.mark.parametrize("is_white", [False, True])
@pytest.mark.parametrize("avoid", ["hanging", "exchange"])
def test_every_mover_against_every_attacker(mover, attacker, is_defended, is_white, avoid):
    """The empty square is d4, or d5 for Black. Its defender is a knight."""
    start = {"knight": "b3", "bishop": "g1", "rook": "d1", "queen": "g1", "king": "d3"}[mover]
    post = {"knight": "e6", "rook": "d8", "queen": "d8"}.get(attacker, "e5")
    pieces = [(start, mover, True), (post, attacker, False)] + [
        ("c2", "knight", True)
    ] * is_defended

    def placed(name):
        return name if is_white else f"{name[0]}{9 - int(name[1])}"

    board = chess.BaseBoard.empty()
    for name, kind, is_ours in pieces:
        piece = chess.Piece(chess.PIECE_NAMES.index(kind), is_ours == is_white)
        board.set_piece_at(chess.parse_square(placed(name)), piece)
    turn = bk.Puzzle(board, placed(start), placed("d4"), avoid=avoid).play(placed("d4"))
    attacked = f"{placed('d4')} is attacked by the {attacker} on {placed(post)}"
    if mover == "king":
        assert turn.reason == attacked
    elif WORTH[attacker] < WORTH[mover]:
        assert turn.reason == f"{attacked}, which is worth less than your {mover}"
    elif not is_defended:
        assert turn.reason == f"{attacked}, and none of your pieces defends it"
    else:
        assert turn.verdict == "best"


@pytest.mark.parametrize("step", [-9, -8, -7, -1, 1, 7, 8, 9])
@pytest.mark.parametrize("kinds", [*itertools.product(["P", "n", "star"], repeat=2)], ids=" ".join)
def test_the_first_obstacle_is_named_in_every_direction(step, kinds):
    """From d4, the next two squares hold obstacles, and the move is to the third."""
    first, second, landing = (chess.D4 + step * count for count in (1, 2, 3))
    for mover in "queen", "bishop" if abs(step) in (7, 9) else "rook":
        board = chess.BaseBoard.empty()
        board.set_piece_at(chess.D4, chess.Piece(chess.PIECE_NAMES.index(mover), chess.WHITE))
        stars = [chess.B8]
        for square, kind in zip((first, second), kinds, strict=True):
            if kind == "star":
                stars.append(square)
            else:
                board.set_piece_at(square, chess.Piece.from_symbol(kind))
        thing = {"P": "pawn", "n": "knight", "star": "star"}[kinds[0]]
        reason = bk.Puzzle(board, "d4", stars).play(landing).reason
        assert reason == f"a {mover} cannot jump over the {thing} on {chess.square_name(first)}"


def test_the_other_verdicts():
    puzzle = chain()
    slower = puzzle.play("Ra1")
    assert (slower.verdict, slower.puzzle.position.fen()) == ("slower", "8/8/2p5/3p4/8/8/8/R7")
    assert (
        puzzle.play("Rh1").reason == "Rh1 is allowed, but that way takes 5 moves from here, not 4"
    )
    reasons = []
    for move in "Rc1", "Rxc6", "Rd6", "Rxd5":
        assert not puzzle.is_solved
        turn = puzzle.play(move)
        puzzle = turn.puzzle
        reasons.append((turn.verdict, turn.reason))
    assert reasons[1] == ("best", "Rxc6 is right, with 2 moves to go")
    assert reasons[3] == ("best", "Rxd5 solves the puzzle")
    assert puzzle.is_solved and puzzle.moves() == [] and puzzle.solve().par == 0


def test_a_move_that_leaves_no_solution_is_lost():
    """The knight may leave its attacked corner, but cannot go back there for the other way out."""
    fen = "r7/8/8/2P5/3P4/8/3P4/N1P5"
    puzzle = bk.Puzzle(fen, "a1", "e3", avoid="attacks")
    turn = puzzle.play("Nb3")
    assert (turn.verdict, turn.reason) == ("lost", "after Nb3 there is no way left to finish")
    assert puzzle.play("Nc2").verdict == "best" and turn.puzzle.solve() is None


@pytest.mark.parametrize(
    "move",
    [
        "c3",
        "C3",
        " Nc3 ",
        "nc3",
        "Nxc3+",
        "Nbc3!?",
        "N1c3",
        "Nb1-c3",
        "b1c3",
        "B1C3",
        "b1 c3",
        "♘c3",
        chess.C3,
        (2, 2),
        bk.Square(2, 2),
        chess.Move(chess.B1, chess.C3),
    ],
)
def test_any_spelling_of_a_move(move):
    puzzle = bk.Puzzle(chess.Board(), "b1", "d5")
    assert puzzle.play(move).reason == "Nc3 is right, with 1 move to go" and move in puzzle.moves()


def test_b_is_a_bishop_or_a_file():
    puzzle = bk.Puzzle("8/8/8/8/8/8/8/1N2B3", "e1", "c3")
    verdicts = [puzzle.play(move).verdict for move in ("Bc3", "bc3", "B1c3", "b1c3")]
    assert verdicts == ["best", "best", "best", "forbidden"]


@pytest.mark.parametrize("move", ["", "O-O", "j9", "Rc1 Rc6", 64, None, 1.5, True])
def test_what_is_no_move_raises(move):
    with pytest.raises((TypeError, ValueError), match="move"):
        chain().play(move)


def test_an_ordered_puzzle_drops_only_the_next_goal():
    puzzle = bk.Puzzle("8/8/8/8/8/8/8/R7", "a1", "a1 a8 a3 a8", ordered=True)
    assert names(puzzle.goal) == names(puzzle.play("a3").puzzle.goal) == "a8 a3 a8"
    assert names(puzzle.play("a8").puzzle.goal) == "a3 a8"
    early = bk.Puzzle(CHAIN, "d1", "a1 d5", ordered=True).play("Rxd5")
    assert early.reason == "you may not take the pawn on d5 before its turn"


def test_a_puzzle_is_a_value():
    puzzle = bk.Puzzle(CHAIN, "d1", "h8 a1", avoid="hanging", capture=True)
    same = bk.Puzzle(chess.BaseBoard(CHAIN), chess.D1, [0, 3, 63], avoid="hanging", capture=True)
    copies = same, pickle.loads(pickle.dumps(puzzle)), eval(repr(puzzle), {"Puzzle": bk.Puzzle})
    assert {puzzle, *copies} == {puzzle}
    assert len({chain(), bk.Puzzle(CHAIN, "d1", "c6 d5", avoid="attacks"), puzzle}) == 3
    assert (puzzle.position.fen(), str(puzzle.square), names(puzzle.goal)) == (CHAIN, "d1", "a1 h8")
    assert (puzzle.avoid, puzzle.capture, puzzle.ordered) == ("hanging", True, False)
    puzzle.goal.clear()
    assert "h8" in puzzle.goal
    with pytest.raises(AttributeError):
        puzzle.avoid = "none"
    turn = puzzle.play("a1")
    assert pickle.loads(pickle.dumps(turn)) == turn
    with pytest.raises(TypeError, match="a Position, a FEN or a chess"):
        bk.Puzzle(None, "a1", "h8")


@pytest.mark.parametrize(
    ("fen", "goal", "ending"),
    [
        ("8/8/8/8/8/8/8/N7", "h8", "solvable: it takes 6 moves, in 108 ways"),
        ("8/8/8/8/8/8/8/N7", "a1", "solved: no move is needed"),
        ("8/8/8/8/8/8/8/n7", "check", "because there is no white king"),
        ("7k/8/8/8/8/8/8/K7", "check", "because a king may not stand next to the other king"),
        ("8/8/8/8/8/8/P7/R7", "h8 a2", "because the pawn on a2 is your own piece"),
        ("k7/8/8/8/8/8/8/B7", "check", "because it stays on dark squares, and a8 is light"),
        ("8/8/8/8/8/8/1P6/B7", "h8", "no move at all; for one, the pawn on b2 is your own piece"),
        ("8/8/8/3q4/8/8/8/N7", "f6 d4", "because d4 is attacked by the queen on d5"),
        ("8/8/8/8/8/P1P5/8/B1P5", "b2 h8", "because no allowed moves lead to h8"),
        ("1r5r/8/8/8/8/8/8/N7", "capture_all", "because b8 is attacked by the rook on h8"),
        ("6Pk/6PP/8/8/8/8/8/R7", "check", "no square from which it attacks the king on h8"),
        ("r7/8/8/2P5/1P1P4/4P3/3P4/N1P1P3", "b3 c2", "because no single route reaches them all"),
    ],
)
def test_explain(fen, goal, ending):
    assert bk.Puzzle(fen, "a1", goal, avoid="attacks").explain().endswith(ending)


@pytest.mark.parametrize(
    ("puzzle", "task", "arrows"),
    [
        ((CHAIN, "d1", "capture_all"), "Take every black piece", "c6c6 d5d5 d1d5 d5c5 c5c6"),
        (("8/8/8/8/8/8/8/n7", "a1", "b3 d4"), "Land on both stars", "b3b3 d4d4 a1b3 b3d4"),
        (("k7/8/8/8/8/8/8/B7", "a1", "check"), "Give check with the white bishop.", "a8a8"),
    ],
)
def test_python_chess_reads_the_pgn(puzzle, task, arrows):
    puzzle = bk.Puzzle(*puzzle)
    question = chess.pgn.read_game(io.StringIO(puzzle.to_pgn()))
    game = chess.pgn.read_game(io.StringIO(puzzle.to_pgn(answer=True)))
    goals = [arrow.pgn() for arrow in game.arrows() if arrow.head == arrow.tail]
    assert [arrow.pgn() for arrow in question.arrows()] == goals and task in str(question)
    board = game.board()
    assert not game.errors and not list(game.mainline_moves()) and task in str(game)
    assert board.board_fen() == puzzle.position.fen()
    assert board.turn == board.color_at(chess.square(*puzzle.square))
    drawn = {chess.square_name(a.tail) + chess.square_name(a.head) for a in game.arrows()}
    assert drawn == set(arrows.split())


def test_the_task_names_ordered_goals_since_marks_show_no_order():
    puzzle = bk.Puzzle("8/8/8/8/8/8/8/R7", "a1", "a8 a3 a8", ordered=True)
    assert "Land on a8, a3 and a8, in that order, with the white rook in 3" in puzzle.to_pgn()


def test_long_games_keep_to_the_export_format_and_can_be_joined():
    position = bk.Position.from_fen("7N/8/8/3q4/8/8/8/8")
    safe = sorted(chess.SquareSet(position.board("h8", avoid="attacks").to_mask()), reverse=True)
    drill = bk.Puzzle(position, "h8", safe, avoid="attacks", ordered=True)
    text = drill.to_pgn(answer=True) + chain().to_pgn()
    assert all(len(line) < 80 and line == line.strip() for line in text.split("\n"))
    assert text.endswith("*\n\n") and "\n\n\n" not in text and "\n%" not in text
    stream = io.StringIO(text)
    first, second, end = (chess.pgn.read_game(stream) for _ in range(3))
    assert (second.board().board_fen(), first.errors, second.errors, end) == (CHAIN, [], [], None)
    route = [chess.square(*square) for square in drill.solve().route]
    marks = [(square, square) for square in safe[1:]]
    assert [(a.tail, a.head) for a in first.arrows()] == [*marks, *itertools.pairwise(route)]
    (games,) = bk.read_pgn(io.StringIO(text))
    assert list(games.positions) == [position, chain().position]


@pytest.mark.parametrize(
    ("title", "event"),
    [("a\tb\x1b\x00 c\r\n", "a b c"), ("x" * 300, "x" * 244), ("x" + '"' * 300, "x" + '"' * 121)],
)
def test_any_title_makes_a_valid_tag(cli, tmp_path, title, event):
    cli("make-puzzles", "--par", 2, "--title", title, "--pgn", tmp_path / "a.pgn")
    assert len((tmp_path / "a.pgn").read_text().partition("\n")[0]) < 255
    (games,) = bk.read_pgn(tmp_path / "a.pgn")
    assert games.tags[0]["Event"] == event


def test_a_puzzle_and_a_turn_as_plain_data():
    data = {"fen": CHAIN, "square": "d1", "goal": ["h8", "a1"]}
    rules = {"avoid": "pawns", "capture": True, "ordered": True}
    puzzle = bk.Puzzle.from_dict(data | rules | {"id": 7})
    assert puzzle == bk.Puzzle(CHAIN, "d1", "h8 a1", **rules) and puzzle.to_dict() == data | rules
    assert bk.Puzzle.from_dict(data) == bk.Puzzle(CHAIN, "d1", "h8 a1")
    assert chain().play("Rc1").to_dict() == {
        "verdict": "best",
        "reason": "Rc1 is right, with 3 moves to go",
        "puzzle": chain().to_dict() | {"fen": "8/8/2p5/3p4/8/8/8/2R5", "square": "c1"},
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"fen": None}, "fen must be text"),
        ({"fen": "8/8"}, "rank"),
        ({"square": {"file": 3, "rank": 0}}, "square must be text"),
        ({"square": "e4"}, "e4 is empty"),
        ({"square": "z9"}, "off the 8x8 board"),
        ({"goal": [3, 4]}, "goal must be a list of names"),
        ({"goal": {"a1": 1}}, "goal must be a list of names"),
        ({"goal": "mate"}, "goal must be squares"),
        ({"goal": ["a9"]}, "goal: square 'a9' is off"),
        ({"avoid": None}, "avoid must be"),
        ({"capture": "false"}, "capture must be True or False"),
        ({"ordered": 0}, "ordered must be True or False"),
        ({"ordered": True}, "needs a list of squares"),
    ],
)
def test_a_bad_value_in_the_data_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        bk.Puzzle.from_dict(chain().to_dict() | change)


@pytest.mark.parametrize(
    ("data", "message"),
    [([], "must be a dict"), ("{}", "json.loads"), ({"fen": CHAIN}, "lacks 'square' and 'goal'")],
)
def test_data_that_is_no_puzzle(data, message):
    with pytest.raises(ValueError, match=message):
        bk.Puzzle.from_dict(data)


@pytest.mark.slow
def test_the_manuals_referee_serves_a_game():
    from fastapi.testclient import TestClient

    manual = (Path(__file__).parents[2] / "docs/puzzles.md").read_text()
    site = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], site)
    client = TestClient(site["app"])
    puzzle = site["PUZZLES"][1]
    assert bk.Puzzle.from_dict(client.get("/puzzles/1").json()) == puzzle
    route = [str(square) for square in puzzle.solve().route[1:]]
    for played in range(1, len(route) + 1):
        turn = client.post("/puzzles/1", json=route[:played]).json()
        assert turn["verdict"] == "best"
    assert turn["reason"].endswith("solves the puzzle")
    cheat = client.post("/puzzles/1", json=[route[-1], *route]).json()
    assert (cheat["verdict"], cheat["puzzle"]) == ("forbidden", puzzle.to_dict())
    for number in -1, 0, len(site["PUZZLES"]) + 1:
        assert client.get(f"/puzzles/{number}").status_code == 404
        assert client.post(f"/puzzles/{number}", json=route).status_code == 404
    for moves in ["O-O"], [], route * 100, [5], puzzle.to_dict():
        assert client.post("/puzzles/1", json=moves).status_code == 422


@pytest.mark.parametrize("piece", ["knight", "bishop", "rook", "queen", "king"])
@pytest.mark.parametrize("goal", ["stars", "capture_all", "check"])
def test_made_puzzles_are_unique_and_have_no_idle_piece(piece, goal):
    avoid = "pawns" if (piece, goal) == ("king", "check") else "attacks"
    order = puzzle_making.Order(2, 6, goal, 2, piece, avoid, seed=1)
    assert [fault for fault in puzzle_making.check(order) if fault[1] != fault[2]] == []


@pytest.mark.parametrize("avoid", ["hanging", "exchange"])
@pytest.mark.parametrize("piece", ["knight", "bishop", "rook", "queen"])
@pytest.mark.parametrize("goal", ["capture_all", "check"])
def test_no_made_puzzle_plays_on_after_a_trade(avoid, piece, goal):
    order = puzzle_making.Order(3, 4, goal, 1, piece, avoid, seed=1)
    assert [fault for fault in puzzle_making.check(order) if fault[1] != fault[2]] == []


def test_the_printed_rule_of_the_exchange():
    def rules(fen, goal):
        return " ".join(bk.Puzzle(fen, "d1", goal, avoid="exchange").to_pgn().split())

    assert "Never land where Black would win points if both sides took" in rules(CHAIN, "h8")
    assert "only on your last move" in rules(CHAIN, "capture_all")
    assert "last move" not in rules(CHAIN, "h8") and "A king is" not in rules(CHAIN, "h8")
    assert "A king is worth more" in rules("k7/8/8/8/8/8/8/3R4", "h1")


def test_a_seed_repeats_the_puzzles_and_a_larger_count_adds_to_them():
    many = bk.make_puzzles(300, par=1, seed=5)
    assert len(set(many)) == 300 and bk.make_puzzles(7, par=1, seed=5) == many[:7]
    assert bk.make_puzzles(7, par=1, seed=6) != many[:7] != bk.make_puzzles(7, par=1)
    assert bk.make_puzzles(0, par=1) == []


def test_the_pars_of_one_seed_do_not_share_their_stars():
    """One week in the twenty may have a repeat by chance."""
    repeats = 0
    for seed in range(20):
        week = [bk.make_puzzles(1, par=par, stars=3, seed=seed)[0] for par in range(4, 10)]
        repeats += len({names(puzzle.goal) for puzzle in week}) < len(week)
    assert repeats <= 1


@pytest.mark.parametrize(
    ("order", "advice"),
    [
        ({"par": 3, "stars": 4}, "fewer stars or a higher par"),
        ({"par": 30, "stars": 20}, "ask for fewer stars"),
        ({"par": 3, "piece": "king", "goal": "check"}, "set avoid to"),
        ({"par": 3, "piece": "king", "goal": "check", "avoid": "exchange"}, "set avoid to"),
        ({"par": 10**30}, "ask for less"),
        ({"par": 60}, "ask for a lower par"),
        ({"par": 1, "count": 337}, "only .* different puzzles"),
        ({"par": 1, "count": 10**9}, "count may be at most"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_to_relax(monkeypatch, order, advice):
    monkeypatch.setattr(limits, "PUZZLE_WORK", 2**20)
    with pytest.raises(bk.LimitError, match=advice):
        bk.make_puzzles(**{"count": 1, "seed": 1} | order)


@pytest.mark.parametrize(
    "wrong",
    [
        {"par": 0},
        {"par": 2.0},
        {"count": -1},
        {"goal": "mate"},
        {"goal": ["a1"]},
        {"stars": 0},
        {"piece": "pawn"},
        {"avoid": "all"},
        {"seed": -1},
    ],
)
def test_a_bad_request_names_the_argument(wrong):
    with pytest.raises((TypeError, ValueError), match=f"{next(iter(wrong))} must"):
        bk.make_puzzles(**{"count": 0, "par": 3} | wrong)


@pytest.mark.parametrize(
    ("par", "count", "pars"),
    [
        ("5", 2, "55"),
        ("4-6", 6, "445566"),
        ("4-6", 7, "4445566"),
        ("3-9", 3, "369"),
        ("4-9", 1, "4"),
    ],
)
def test_the_command_grades_the_puzzles(cli, par, count, pars):
    ran = cli("make-puzzles", "--par", par, "--count", count, "--stars", 2, "--json")
    made = json.loads(ran.out)
    assert "".join(str(puzzle["par"]) for puzzle in made["puzzles"]) == pars
    (first,) = bk.make_puzzles(1, par=int(pars[0]), stars=2, seed=made["seed"])
    assert made["puzzles"][0] == {
        "fen": first.position.fen(),
        "square": str(first.square),
        "goal": names(first.goal).split(),
        "avoid": "attacks",
        "capture": False,
        "ordered": False,
        "par": int(pars[0]),
        "route": names(first.solve().route).split(),
    }
    assert bk.Puzzle.from_dict(made["puzzles"][0]) == first


def test_the_command_saves_every_file(cli, tmp_path):
    title = 'Week <b>1</b> & "more" \\ $DATA\n</script>'
    files = {flag: tmp_path / name for flag, name in FILES.items()}
    request = "make-puzzles", "--par", 4, "--count", 3, "--goal", "check", "--avoid", "hanging"
    ran = cli(*request, "--seed", 1, "--title", title, *(f"{f}={at}" for f, at in files.items()))
    assert (ran.status, ran.err, ran.out.count("Answer: ")) == (0, "", 3)
    made = bk.make_puzzles(3, par=4, goal="check", avoid="hanging", seed=1)
    assert files["--play"].read_text() == bk.play_page(made, title=title)
    for flag, answers in ("--html", False), ("--key", True):
        sheet = bk.worksheet(made, title=title, answers=answers)
        assert files[flag].read_text().replace("seed 1", "") == sheet != files[flag].read_text()
    for flag, arrows in ("--pgn", 1), ("--key-pgn", 1 + 4):  # the king's mark, and the moves
        stream = io.StringIO(files[flag].read_text())
        games = [chess.pgn.read_game(stream) for _ in made]
        assert [game.board().board_fen() for game in games] == [p.position.fen() for p in made]
        assert all(len(game.arrows()) == arrows and not game.errors for game in games)
        assert all(game.headers["Event"].endswith("</script>") for game in games)


@pytest.mark.parametrize("flags", [*itertools.combinations(FILES, 2)], ids=" ".join)
def test_two_outputs_may_not_share_a_file(cli, tmp_path, flags):
    (tmp_path / "link").symlink_to("out")
    for other in "out", "./out", "link", "OUT":
        outputs = f"{flags[0]}={tmp_path}/out", f"{flags[1]}={tmp_path}/{other}"
        ran = cli("make-puzzles", "--par", 2, *outputs)
        assert ran.status == 2 and f"{flags[1]} and {flags[0]} both write to" in ran.err
        assert not (tmp_path / "out").exists()


def test_no_file_changes_unless_all_can_be_written(cli, tmp_path, monkeypatch):
    """The play page fails after the sheet and the key are written."""
    monkeypatch.setattr(limits, "PLAY_POSITIONS", 1)
    (tmp_path / "sheet.html").write_text("last week")
    ran = cli("make-puzzles", "--par", 2, *(f"{f}={tmp_path / name}" for f, name in FILES.items()))
    assert (ran.status, ran.out) == (2, "") and "for a play page" in ran.err
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "sheet.html": "last week"
    }


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--par 9-4", "write 4-9"),
        ("--par four", "a range such as 4-9"),
        ("--par 0", "at least 1"),
        ("--par 4 --count 0", "at least 1"),
        ("--par 2-5 --stars 3 --count 4", "fewer stars or a higher par"),
        ("--par 4 --goal check --stars 2", "--stars goes with"),
    ],
)
def test_the_command_with_bad_input(cli, tmp_path, words, message):
    ran = cli("make-puzzles", *words.split(), "--html", tmp_path / "sheet.html")
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (2, "", []) and message in ran.err


def test_a_range_of_pars_gives_one_puzzle_of_each(cli):
    ran = cli("make-puzzles", "--par", "3-5", "--seed", 1, "--json")
    assert [puzzle["par"] for puzzle in json.loads(ran.out)["puzzles"]] == [3, 4, 5]
