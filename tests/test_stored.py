"""Pickles from each release load, and hold what they held."""

import ast
import inspect
import io
import itertools
import operator
import pickle
import textwrap
import traceback
from pathlib import Path

import numpy as np
import pytest
import stored
from samples import names

import bitknight as bk
from bitknight import _stored

FOLDER = Path(__file__).parent / "pickles"
SOURCES = [*sorted(set(FOLDER.glob("*.pickle")) - {FOLDER / "0.1.0.pickle"}), None]


def walls(board):
    return names(
        bk.Square(file, rank) for rank, file in zip(*board.to_array().nonzero(), strict=True)
    )


def columns(table, *fields):
    return [getattr(table, field).tolist() for field in fields]


# For each value, a look at it and what that must show.
CONTENTS = {
    "cycle": (lambda cycle: (cycle.settled, cycle.period), (5, 1)),
    "square": (lambda s: (str(s), s, hash(s)), ("b3", bk.Square(1, 2), hash(bk.Square(1, 2)))),
    "knight": (repr, "KNIGHT"),
    "one-way piece": (lambda p: (p.steps, p.is_reversible), (((2, -1), (0, 1)), False)),
    "open board": (lambda b: (b, b.distance("a1", "b2")), (bk.Board(5, 7), 4)),
    "dense walls": (
        lambda b: (b.width, b.height, walls(b), b.piece),
        (11, 3, "j1 c2", bk.KING | bk.KNIGHT),
    ),
    "sparse walls": (
        lambda b: (b.width, b.height, *map(b.is_free, ["c2", "b3", (10**17, 5), (10**17, 4)])),
        (10**18, 10**9, False, True, False, True),
    ),
    "reach": (
        lambda r: (str(r.start), r.distances[0].tolist(), r.can_reach("b1", 3)),
        ("b1", [1, 0, 1, 2, 2, 2, 3, 4, 4, -1, 5], True),
    ),
    "route": (lambda r: (names(r), str(r).splitlines()[7]), ("a1 b3 c1", "2 . . x . . . . .")),
    "bouncing route": (lambda r: (r.move_count, names(r[-3:])), (10**18 + 1, "b3 a1 b3")),
    "shifting route": (lambda r: list(map(tuple, r)), [(2 * i, i) for i in range(201)]),
    "diagram": (lambda d: (walls(d.board), str(d.start), names(d.targets)), ("c2", "a1", "c1 a2")),
    "position": (repr, f"Position.from_fen({stored.FEN!r})"),
    "chess board": (
        lambda b: (walls(b), str(b.flood("b1")).splitlines()[5:7], b.explain("b1", "d2")),
        (
            "e1 b2 d2 c3 e8",
            ["3 1 4 p 4 3 4 5 6", "2 4 ! 2 ! 4 5 4 5"],
            "blocked: d2 is not a free square, because it is attacked",
        ),
    ),
    "capturing reach": (
        lambda r: (names(r.path("c3")), r.can_reach("c3", 3), r.distance("e8"), walls(r.board)),
        ("b1 c3", True, None, "e1 c3 e8"),
    ),
    "positions": (
        lambda p: columns(p, "white", "black", "knights"),
        [[2 + 16, 0], [2**18 + 2**60, 1], [2, 1]],
    ),
    "knights": (
        lambda k: columns(k, "row", "color", "starts", "capturable"),
        [[0, 1], [True, False], [2, 1], [2**18, 0]],
    ),
    "solutions": (
        lambda s: (s.par, s.count, names(s.hints), names(s.route)),
        (1, 1, "c3", "b1 c3"),
    ),
    "horse": (lambda b: (b.piece, b.distance("a1", "b3")), (bk.HORSE, 3)),
    "several starts": (lambda r: (names(r.starts), r.distance("b3")), ("k1 a1", 1)),
    "moves": (lambda moves: (names(moves), 21 in moves), ("c2 b3", True)),
    "reach with nothing to take": (lambda r: r.explain("c3").split()[-1], "defended"),
    "coerced positions": (lambda p: columns(p, "is_valid", "knights"), [[True, False], [2, 0]]),
    "task": (lambda task: task.isReachable(["N......."] + ["." * 8] * 7, ["b6 1"]), "Y"),
    "bound method": (lambda distance: distance("a1", "k1"), 6),
    "parse error": (
        lambda e: (type(e), str(e), e.line),
        (bk.ParseError, "line 1, column 2: why", 1),
    ),
    "limit error": (lambda e: (type(e), str(e)), (bk.LimitError, "too much")),
    "piece with via": (lambda p: (p.steps, p.via), (((0, 1), (0, 2)), {(0, 2): ((0, 1),)})),
    "open 8x8 board": (lambda b: (b.to_mask(), b.distance("a1", "h8")), (2**64 - 1, 6)),
    "open huge board": (lambda b: b.distance("a1", (2 * 10**17, 10**17)), 10**17),
    "walls in one word": (lambda b: (walls(b), names(b.moves("a1"))), ("b3 h8", "c2")),
    "few walls": (lambda b: (b, walls(b)), (bk.Board(100, 70, blocked="b3 cv70"), "b3 cv70")),
    "many walls": (
        lambda b: b.to_array().tolist(),
        [[(file + rank) % 3 == 0 for file in range(75)] for rank in range(67)],
    ),
    "changed board": (lambda b: (walls(b), b.distance("a1", "c2")), ("b3 t20", 1)),
    "reach in one word": (lambda r: (r.distance("c2"), r.distance("b3")), (1, None)),
    "chess route": (
        lambda r: (names(r), str(r).splitlines()[6].split()[3]),
        ("b1 a3 c4", "p"),
    ),
    "tour": (lambda r: (r.move_count, len(set(r)), r.start == r.target), (36, 36, True)),
    "squares within": (lambda squares: (names(squares), 7 in squares), ("a1 c2 b3", True)),
    "squares of a mask": (lambda squares: (names(squares), 63 in squares), ("b1 h8", True)),
    "hints": (lambda squares: (names(squares), "c3" in squares), ("c3", True)),
    "solutions for stars": (lambda s: (s.par, s.count, names(s.hints)), (3, 4, "d2 a3")),
    "knights that fork": (
        lambda k: [names(bk.bitboard.squares(masks[0])) for masks in (k.forks, k.checks)],
        ["c7", "d6 f6 c7 g7"],
    ),
    "maze": (lambda d: (d.board.width, d.board.distance(d.start, *d.targets)), (5, 4)),
    "puzzle": (
        lambda p: (p.position.fen(), names(p.goal), p.ordered, names(p.solve().route)),
        (stored.FEN, "d2 e4 d2", True, "b1 d2 e4 d2"),
    ),
    "puzzle to give check": (
        lambda p: (str(p.square), p.goal, p.avoid, p.capture, names(p.moves())),
        ("b1", "check", "pawns", True, "a3 c3"),
    ),
    "turn": (lambda t: (t.verdict, str(t.puzzle.square), t.puzzle.solve().par), ("best", "d2", 1)),
    "timeline": (lambda t: [t.distance("a1", "c1", at=at) for at in range(4)], [3, 2, 3, 2]),
    "route that waits": (names, "a1 a1 b1 c1"),
    "games": (
        lambda g: (columns(g, "game", "ply", "move_to"), g.tags[0], len(g.positions)),
        ([[0, 0, 0, 1, 1], [0, 1, 2, 0, 1], [21, 35, -1, 28, -1]], {"White": "Réti"}, 5),
    ),
    "games that Black starts": (lambda g: g.turn.tolist(), [False, True, False, True, False]),
    "games with castling rights": (
        lambda g: g.fen(3),
        "rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKBR1 b Qkq - 3 2",
    ),
    "exchange puzzle": (
        lambda p: (p.avoid, names(p.goal), p.play("Nxd5").verdict),
        ("exchange", "d5 c7", "forbidden"),
    ),
    "exchange solutions": (lambda s: (s.par, names(s.route[-2:])), (5, "c7 d5")),
    "solutions with a fair capture": (
        lambda s: (s.par, s.count, names(s.route)),
        (2, 1, "e3 d5 c7"),
    ),
}


@pytest.fixture(scope="module", params=SOURCES, ids=lambda path: path.stem if path else "new")
def pickles(request):
    return pickle.loads(request.param.read_bytes() if request.param else stored.dumps())


def test_values_hold_what_they_held(pickles):
    """NumPy 1 cannot read the arrays that NumPy 2 stores under protocol 5, only under 2."""
    for name, versions in pickles[0].items():
        look, expected = CONTENTS[name]
        for data in versions[:1] if np.__version__ < "2" else versions:
            assert look(pickle.loads(data)) == expected, name


@pytest.mark.parametrize("name", ["format-3", "format-4"])
def test_games_from_before_format_5_say_what_their_fens_lack(name):
    values, _ = pickle.loads((FOLDER / f"{name}.pickle").read_bytes())
    games = pickle.loads(values["games"][0])
    for each in games, pickle.loads(pickle.dumps(games)):
        assert each.turn.tolist() == [True, False, True, True, False]
        with pytest.raises(ValueError, match="without castling rights, en passant squares"):
            each.fen(0)


def test_classes_and_functions_are_todays(pickles):
    for name, versions in pickles[1].items():
        # Board and Reach have a to_svg of their own, and once stored the one that they inherit.
        today = operator.attrgetter(name)(bk)
        inherited = name in ("Board.to_svg", "Reach.to_svg") and bk.Route.to_svg
        for data in versions:
            assert pickle.loads(data) in (today, inherited), name
    reach = bk.Board(8).flood("a1")
    assert bk.Route.to_svg(reach) == reach.to_svg()


class Recorder(pickle.Unpickler):
    """Notes the modules that a pickle names."""

    def __init__(self, data, modules):
        super().__init__(io.BytesIO(data))
        self.modules = modules

    def find_class(self, module, name):
        self.modules.add(module)
        return super().find_class(module, name)


def test_every_public_class_has_a_stored_value():
    classes = set(filter(inspect.isclass, stored.callables().values()))
    assert classes <= set(map(type, stored.values().values()))


def test_new_pickles_name_no_private_module():
    modules = set()
    for things in pickle.loads(stored.dumps()):
        for data in itertools.chain(*things.values()):
            Recorder(data, modules).load()
    ours = {module for module in modules if module.startswith("bitknight")}
    assert ours == {"bitknight", "bitknight._stored", "bitknight.batch", "bitknight.bitboard"}


def test_a_pickle_in_a_later_format_says_so(monkeypatch):
    values = stored.values()
    del values["task"]  # it has no fields
    with monkeypatch.context() as later:
        later.setattr(_stored, "FORMAT", 99)
        pickles = list(map(pickle.dumps, values.values()))
    for data in pickles:
        with pytest.raises(ValueError, match="format 99, from a later bitknight"):
            pickle.loads(data)


def test_public_things_show_under_public_names():
    for name, thing in stored.callables().items():
        assert thing.__module__ in {"bitknight", "bitknight.batch", "bitknight.bitboard"}, name
    assert repr(bk.Board) == "<class 'bitknight.Board'>"
    assert traceback.format_exception_only(bk.LimitError("why")) == ["bitknight.LimitError: why\n"]


def test_public_functions_show_their_source():
    for name, thing in stored.callables().items():
        if not inspect.isclass(thing):
            definition = ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]
            assert definition.name == name.rpartition(".")[2]


def test_a_list_of_values_from_the_first_release():
    loaded = pickle.loads((FOLDER / "0.1.0.pickle").read_bytes())
    _, _, board, sparse, reach, route, _, position, _, capturing, positions, _ = loaded
    assert board == reach.board == bk.Board(9, 7, blocked=["c2"], piece=bk.KING | bk.KNIGHT)
    assert sparse == bk.Board(10**18, blocked=["c2"]) and route.move_count == 10**18 + 1
    assert list(positions) == [position] and capturing.distance("c3") == 1
