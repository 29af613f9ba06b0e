"""`Position.solve` and `bitknight puzzle`. The fuzzer covers the rules at large."""

import itertools
import json
import math
import pickle
from random import Random

import chess
import pytest
from samples import names

import bitknight as bk
from bitknight._puzzles import search
from bitknight._values import limits
from fuzzing import puzzles
from fuzzing.chess_oracle import Search

CHAIN = "8/8/2p5/3p4/8/8/8/3R4"
LONE_KNIGHT = "8/8/8/8/8/8/8/N7"
TRADE = "8/8/8/4p3/3q4/1N6/8/8"
STARS = Random(1).sample(range(1, 64), 30)


def solve(fen, *question, **rules):
    return bk.Position.from_fen(fen).solve(*question, **rules)


@pytest.mark.parametrize(
    ("fen", "square", "goal", "rules", "route"),
    [
        # The guard must go first, and its attacks go with it.
        (CHAIN, "d1", "capture_all", {"avoid": "attacks"}, "d1 c1 c6 c5 d5"),
        (CHAIN, "d1", "capture_all", {}, "d1 d5 c5 c6"),
        # A line piece stops on each goal, and may pass over it afterwards.
        ("8/8/8/8/8/8/8/R7", "a1", "a3 a8", {}, "a1 a3 a8"),
        # An empty goal shields nothing, and nor does the mover.
        ("r7/8/8/8/8/8/8/1R6", "b1", "a1 a2", {"avoid": "attacks"}, None),
        ("r7/8/8/8/K7/8/8/8", "a4", "a3", {"avoid": "attacks"}, None),
        # The king is taken only on a goal, and a friend never.
        ("8/8/8/8/8/8/1k6/B7", "a1", "h8", {"capture": True}, None),
        ("8/8/8/8/8/8/1k6/B7", "a1", "h8 b2", {}, "a1 b2 h8"),
        ("8/8/8/8/8/8/1P6/B7", "a1", "b2", {"capture": True}, None),
        ("7k/8/8/8/8/8/1p6/B7", "a1", "check", {}, None),
        ("7k/8/8/8/8/8/1p6/B7", "a1", "check", {"capture": True}, "a1 b2"),
        ("7K/8/8/8/8/8/8/b7", "a1", "check", {}, "a1"),
        # In an order, a later goal is an ordinary square: passed over if empty, and else a wall.
        ("8/8/8/8/8/8/8/R7", "a1", "a8 a3", {"ordered": True}, "a1 a8 a3"),
        ("8/8/8/8/8/8/1p6/B7", "a1", "h8 b2", {"ordered": True}, None),
        ("8/8/8/8/8/8/1p6/B7", "a1", "h8 b2", {"ordered": True, "capture": True}, "a1 b2 h8 b2"),
        (LONE_KNIGHT, "a1", "a1 b3 b3 a1", {"ordered": True}, "a1 b3 a1"),
        # A defended knight may stand where a rook attacks it. A capture can open that defence.
        ("1r6/8/8/8/8/8/P7/N7", "a1", "b3", {"avoid": "hanging"}, "a1 b3"),
        ("1r6/8/8/8/8/8/8/N7", "a1", "b3", {"avoid": "hanging"}, None),
        ("1r6/8/8/8/3N4/8/2p5/3B4", "d4", "b3 c2", {"avoid": "hanging"}, "d4 c2 a1 b3"),
        # Under "exchange", only the move that meets the goal may be a trade.
        (TRADE, "b3", "d4", {"avoid": "exchange"}, "b3 d4"),
        (TRADE, "b3", "d4 f5", {"avoid": "exchange", "ordered": True}, None),
        (TRADE, "b3", "d4 f5", {"avoid": "exchange"}, "b3 c1 e2 g3 f5 d4"),
        (TRADE, "b3", "capture_all", {"avoid": "exchange"}, None),
        ("8/8/8/4pk2/3q4/1N6/8/8", "b3", "check", {"avoid": "exchange", "capture": True}, "b3 d4"),
        (LONE_KNIGHT, "a1", "check", {}, None),
        (LONE_KNIGHT, "a1", "capture_all", {}, "a1"),
        (LONE_KNIGHT, "a1", ["a1"], {}, "a1"),
    ],
)
def test_the_rules(fen, square, goal, rules, route):
    found = solve(fen, square, goal, **rules)
    assert (found and names(found.route)) == route


def test_any_spelling_of_the_goal():
    spellings = "c2, d4", ["d4", "C2", "d4"], chess.SquareSet([10, 27]), iter([(2, 1), 27])
    assert {names(solve(LONE_KNIGHT, 0, goal).route) for goal in spellings} == {"a1 c2 d4"}


@pytest.mark.parametrize(
    ("question", "rules", "message"),
    [
        (("e4", "check"), {}, "e4 is empty"),
        (("e2", "check"), {}, "e2 holds a pawn"),
        (("g1", "mate"), {}, "squares, 'capture_all' or 'check'"),
        (("g1", "e4 j9"), {}, "off the 8x8 board"),
        (("g1", None), {}, "collection of squares"),
        (("g1", "e4"), {"avoid": "all"}, "avoid must be"),
        (("g1", "e4"), {"capture": "no"}, "True or False"),
        (("g1", "e4"), {"ordered": 0}, "True or False"),
        (("g1", "check"), {"ordered": True}, "needs a list of squares"),
        (("g1", {"e4", "f3"}), {"ordered": True}, "a set has no order"),
    ],
)
def test_bad_questions(question, rules, message):
    with pytest.raises((TypeError, ValueError), match=message):
        solve(chess.STARTING_FEN, *question, **rules)


def test_each_hint_lowers_par_by_one():
    position, here = bk.Position.from_fen(chess.STARTING_FEN), "b1"
    for left in range(23, 0, -1):
        found = position.solve(here, "capture_all")
        assert found.par == left
        position, here = position.moved(here, found.hints[-1]), found.hints[-1]
    assert position.solve(here, "capture_all").hints == []
    assert set(position.fen().split("/")[0] + position.fen().split("/")[1]) <= set("12345678kN")


def test_moved():
    position = bk.Position.from_fen(CHAIN)
    assert position.moved("c6", "d1").fen() == "8/8/8/3p4/8/8/8/3p4"
    assert position.moved("d1", "d1") == position
    with pytest.raises(ValueError, match="a1 is empty"):
        position.moved("a1", "d1")


def test_a_long_forced_order_has_room_for_many_more_pieces():
    fen = "Pp1pPr2/2pPr1pp/bPb1pp2/5p2/4p3/br1ppPbq/3prPrp/Nb2p1p1"  # 26 enemies
    found = solve(fen, "a1", "capture_all", avoid="attacks")
    naive = Search(chess.BaseBoard(fen), chess.A1, "capture_all", "attacks", False)
    assert (found.par, found.count) == (naive.par, naive.count) and found.count > 10**13
    first, expected = (list(itertools.islice(routes, 50)) for routes in (found, naive.routes()))
    assert list(map(puzzles.numbers, first)) == expected


@pytest.mark.parametrize("trips", [1, 9, 10, 19, 40])
def test_counts_past_64_bits_are_exact(trips):
    """A knight has 108 shortest ways from corner to corner, so each trip multiplies the count."""
    found = solve(LONE_KNIGHT, "a1", (["h8", "a1"] * trips)[:trips], ordered=True)
    assert (found.par, found.count) == (6 * trips, 108**trips)


def test_the_drill_that_visits_every_safe_square_in_turn():
    position = bk.Position.from_fen("7N/8/8/3q4/8/8/8/8")
    board = position.board("h8", avoid="attacks")
    safe = sorted(chess.SquareSet(board.to_mask()), reverse=True)
    found = position.solve("h8", safe, avoid="attacks", ordered=True)
    legs = [bk.count_shortest_paths(board, *ends) for ends in itertools.pairwise(safe)]
    assert (found.par, found.count) == (158, math.prod(legs))


def test_an_order_too_long_for_the_first_arena():
    found = solve("8/8/8/8/8/8/8/R7", "a1", ["a2", "a1"] * 2000, ordered=True)
    assert (found.par, found.count, len(found.route)) == (4000, 1, 4001)


def test_hints_hold_any_spelling_of_a_move():
    hints = solve(chess.STARTING_FEN, "b1", "d5").hints
    assert all(move in hints for move in ("c3", chess.C3, "Nc3", "b1c3", chess.Move(1, 18)))
    assert not any(move in hints for move in ("Na3", "Bc3", "c2c3", chess.Move(10, 18), "?", None))
    assert pickle.loads(pickle.dumps(hints)) == hints == [bk.Square(2, 2)]


def test_a_search_may_run_out_of_room_at_any_point(monkeypatch):
    question = "8/8/8/8/8/8/8/Q7", "a1", "b1 c1 a2 b2 c2 a3 b3"
    whole, outcomes = solve(*question), set()
    for words in range(3000, 50, -7):
        monkeypatch.setattr(limits, "PUZZLE_BYTES", 8 * words << 12)  # for the first try
        found = solve(*question)
        outcomes.add((found.count, found.route))
    assert outcomes == {(whole.count, whole.route)}
    with pytest.raises(bk.LimitError, match="each goal"):
        solve(LONE_KNIGHT, "a1", STARS)
    assert solve("8/8/8/8/8/8/8/B7", "a1", STARS) is None  # seen without a search


def test_solutions_pickle_without_their_search():
    found = solve(LONE_KNIGHT, "a1", STARS[:9])
    data = pickle.dumps(found)
    again = pickle.loads(data)
    assert len(data) < 300 and repr(again) == repr(found) and list(again) == list(found)
    assert pickle.loads(pickle.dumps(found.route)).to_svg() == found.route.to_svg()


@pytest.mark.parametrize("layers", [1, 2, 7])
def test_a_search_may_pause_at_any_point(monkeypatch, layers):
    monkeypatch.setattr(search, "TIME_SLICE", layers)
    fen = "8/8/8/8/8/8/8/Q7"
    goals = [chess.B1, chess.C1, chess.A2, chess.B2, chess.C2, chess.A3]
    naive = Search(chess.BaseBoard(fen), chess.A1, goals, "none", False)
    found = solve(fen, "a1", goals)
    assert found.count == naive.count
    assert list(map(puzzles.numbers, found)) == list(naive.routes())


@pytest.mark.slow
def test_the_limit_comes_within_a_gibibyte(children):
    code = f"""
        import resource
        import bitknight as bk

        position = bk.Position.from_fen({LONE_KNIGHT!r})
        found = position.solve("a1", {STARS[:22]})
        assert set({STARS[:22]}) <= {{8 * rank + file for file, rank in found.route}}
        try:
            position.solve("a1", range(64))
        except bk.LimitError:
            print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 2**20)
    """
    assert children.run(code) == "True"


def test_the_command(cli, tmp_path):
    question = "puzzle", "D1", "capture-all", "--fen", CHAIN, "--avoid", "attacks"
    assert cli(*question).out.splitlines()[:2] == [
        "par 4, not unique: 2 solutions",
        "d1 c1 c6 c5 d5",
    ]
    assert json.loads(cli(*question, "--json", "--svg", tmp_path / "a.svg").out) == {
        "start": "d1",
        "goal": "capture_all",
        "par": 4,
        "count": 2,
        "hints": ["c1"],
        "route": ["d1", "c1", "c6", "c5", "d5"],
        "reason": None,
    }
    route = solve(CHAIN, "d1", "capture_all", avoid="attacks").route
    assert (tmp_path / "a.svg").read_text() == route.to_svg()
    ran = cli("puzzle", "d1", "d8", "--capture", "3,4", "--fen", CHAIN)
    assert ran.out.splitlines()[:2] == ["par 2, unique", "d1 d5 d8"]
    ran = cli("puzzle", "d1", "h1", "e1", "--ordered", "--fen", CHAIN)
    assert ran.out.splitlines()[:2] == ["par 2, unique", "d1 h1 e1"]


def test_the_command_without_a_solution(cli):
    ran = cli("puzzle", "d1", "check", "--fen", CHAIN)
    assert (ran.status, ran.out) == (1, "") and "cannot give check" in ran.err
    assert ran.err.endswith("because there is no black king\n")
    fields = json.loads(cli("puzzle", "d1", "check", "--fen", CHAIN, "--json").out)
    assert (fields["par"], fields["count"], fields["route"]) == (None, 0, None)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("d1 check e4", "a goal by itself"),
        ("d1 mate", "squares, capture_all or check"),
        ("d1 e9", "off the 8x8 board"),
        ("d5 e4", "holds a pawn"),
        ("d1 check --ordered", "--ordered needs squares"),
        ("d1 e4 --json --svg -", "both write"),
    ],
)
def test_the_command_with_bad_input(cli, words, message):
    ran = cli("puzzle", *words.split(), "--fen", CHAIN)
    assert (ran.status, ran.out) == (2, "") and message in ran.err


@pytest.mark.parametrize("mover", "NBRQK")
@pytest.mark.parametrize("victim", "pnbrq")
@pytest.mark.parametrize("avoid", ["hanging", "exchange"])
def test_a_guarded_piece_may_be_taken_if_it_is_worth_the_mover(mover, victim, avoid):
    start = "b3" if mover == "N" else "c3" if mover in "BK" else "d3"
    board = chess.BaseBoard("8/8/8/4p3/8/8/8/8")
    board.set_piece_at(chess.D4, chess.Piece.from_symbol(victim))
    board.set_piece_at(chess.parse_square(start), chess.Piece.from_symbol(mover))
    fair = {"N": "nbrq", "B": "nbrq", "R": "rq", "Q": "q", "K": ""}[mover]
    found = bk.Position.from_chess(board).solve(start, ["d4"], avoid=avoid)
    assert (found and found.par) == (1 if victim in fair else None)


def test_the_square_of_a_fair_capture_is_closed_afterwards():
    position = bk.Position.from_fen(TRADE)
    assert position.solve("b3", "d4 f5", avoid="hanging", ordered=True).par == 2
    assert position.solve("b3", "d4 f5 d4", avoid="hanging", ordered=True) is None
    routes = [names(route) for route in position.solve("b3", "d4 e2 f5", avoid="hanging")]
    assert routes == ["b3 c1 e2 d4 f5", "b3 d4 e2 g3 f5", "b3 d4 f5 g3 e2"]  # none is on d4 twice


@pytest.mark.parametrize("count", [300, pytest.param(20_000, marks=pytest.mark.slow)])
def test_the_exchange_on_crowded_boards(count):
    """Many sliders make long exchanges, with x-rays through pieces of both colours."""
    for seed in range(count):
        random = Random(seed)
        letters = [random.choice("NBRQnbrq"), *random.choices("PNBBRRQQKpnbbrrqqk", k=seed % 32)]
        squares = random.sample(range(64), len(letters))
        board = chess.BaseBoard.empty()
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, letters), strict=True)))
        for goal in [[square] for square in board.attacks(squares[0]) if board.piece_at(square)]:
            puzzle = bk.Puzzle(board, squares[0], goal, avoid="exchange", capture=True)
            naive = Search(board, squares[0], [], "exchange", capture=True)
            allowed = [there for _, there, _ in naive.plays(board, squares[0], tuple(goal))]
            assert puzzles.numbers(puzzle.moves()) == allowed, puzzle
