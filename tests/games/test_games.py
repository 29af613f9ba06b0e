"""`read_pgn`, `Games` and maneuvers. The fuzzer's `pgn` family covers random games."""

import bz2
import gzip
import io
import pickle
import tracemalloc
from random import Random

import chess
import pytest

import bitknight as bk
from bitknight import bitboard
from bitknight._games import reader
from bitknight._text import text as texts
from bitknight._values import limits
from fuzzing import pgn

GAME = '[Event "a"]\n\n1. Nf3 d5 2. Nd4 e5 3. Nb3 *\n\n'


def read(text, **options):
    (games,) = bk.read_pgn(io.StringIO(text), **options)
    return games


def played(text):
    games = read(text)
    moves = zip(games.move_from.tolist(), games.move_to.tolist(), strict=True)
    return " ".join(chess.Move(*move).uci() for move in moves if move[0] >= 0)


def fault(text):
    with pytest.raises(bk.ParseError) as caught:
        list(bk.read_pgn(io.StringIO(text)))
    return str(caught.value)


def assert_random_games_match_python_chess(count):
    for seed in range(count):
        case = pgn.draw(Random(seed))
        for name, found, expected in pgn.check(case):
            assert found == expected, f"{name}, on\n{case}"


def test_random_games():
    assert_random_games_match_python_chess(25)


@pytest.mark.slow
def test_many_random_games():
    assert_random_games_match_python_chess(1500)


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3*",
        "1 .e4 1. ...e5 2 . Nf3",
        "1. e4 N 1... e5 D 2. D Nf3 N",
        "[My games]\n[White to move]\n1. e4 e5 2. Nf3",
        '[pgn][Event "a"]\n1. e4 e5 2. Nf3[/PGN]',
        '1. e4 {\x01 as in [Event "b"]\n[%clk 0:01]\n1. d4 *\n// } e5 2. Nf3+1-0',
        '// 1. d4\n[A "a"]\n// [FEN "8/8"]\n1. e4 (1. d4\n// )\n)\n  // c5 {\ne5 2. Nf3\n// end',
        "1. e4 (1. d4) 7... e5 2. Nf3",
        '# 1. d4 next week\nRound 1, 2.3.2024\n[Variant "Odds Chess"]\n1. e2\u2011e4 e5 2. Nf3',
        '[Variant "Chess-960"][Result "*"]\n1. e4 1… e5 2. Nf3',
        "1. e4→ ↑ e5⇆ ⟳ ⨀ 2. Nf3○∆ ~ 1-0",
        '[Event\n"a"\n]\n1. e4 e5 2. Nf3',
        "\ufeffClub night\n\n1. e2-e4 e7e5 2. ♘f3 1\u20130 (on time)",
        f"1. e4 {'(1. d4 ' * 10_000}{')' * 10_000} e5 2. Nf3",
    ],
    ids=range(14),
)
def test_the_standards_tokens(text):
    assert played(text) == "e2e4 e7e5 g1f3"


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        (r'[A "The \"Open\"] B"]', {"A": 'The "Open"] B'}),
        (r'[A "C:\"] [B "C:\\"] [C "D:\"]', {"A": "C:\\", "B": "C:\\", "C": "D:\\"}),
        ('[A "The "Open" B"]', {"A": 'The "Open" B'}),
        ('[A "two\nlines"]\n[ B\n “b” ]', {"A": "two lines", "B": "b"}),
        ('[A "first"]\n[A "last"]', {"A": "last"}),
    ],
)
def test_tags(text, tags):
    assert read(f"{text}\n1. e4 *").tags == {0: tags}


@pytest.mark.parametrize(
    ("fen", "move", "expected"),
    [
        ("4r1k1/8/8/8/8/8/4N3/1N2K3 w", "Nc3", "b1c3"),  # the other knight is pinned
        ("6k1/8/8/8/8/8/4N3/1N2K3 w", "Nc3", None),
        ("6k1/8/8/K2Pp3/8/8/8/8 w - e6", "dxe6", "d5e6"),
        ("6k1/8/8/K2Pp2r/8/8/8/8 w - e6", "dxe6", None),  # both pawns would leave the rank
        ("6k1/8/8/K2Pn3/8/8/8/8 w - e6", "dxe6", None),
        ("1r4k1/8/8/8/8/8/8/R3K3 w Q", "O-O-O", "e1c1"),  # only the rook passes an attack
        ("3r2k1/8/8/8/8/8/8/R3K3 w Q", "O-O-O", None),
        ("6k1/8/8/8/8/8/8/R3K3 w K", "O-O-O", None),
        ("6k1/8/8/8/8/8/8/1RK5 w B", "O-O-O", "c1c1"),  # in Chess960 the king may stay put
        ("6k1/8/8/8/8/8/8/qRK5 w B", "O-O-O", None),  # the rook shielded the king
        ("6k1/8/8/8/8/8/8/5KR1 w G", "f1g1", "f1g1"),
        ("6k1/P7/8/8/8/8/8/K7 w", "a8", None),
        ("6k1/P7/8/8/8/8/8/K7 w", "a8=K", None),
        ("6k1/8/P7/8/8/8/8/K7 w", "a7=Q", None),
        ("6k1/8/8/8/8/n7/P7/K7 w", "a4", None),
        ("6k1/8/8/3p4/4P3/8/8/K7 w", "d5", None),
    ],
)
def test_only_legal_moves_are_played(fen, move, expected):
    text = f'[FEN "{fen}"]\n{move} *'
    if expected is None:
        cause = "is ambiguous" if move == "Nc3" else "is not a legal move"
        assert fault(text).startswith(f"line 2: '{move}' {cause}")
    else:
        assert played(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"1. Sf3 d5 *\n{GAME}", "line 1: 'Sf3' is not a move in English"),
        ("1. e4 e5\n2. Sf3 *", "line 2: 'Sf3' is not a move in English"),
        ("1. e4 e5\n2. ♘ f3 *", "line 2: '♘' is not a move in English"),
        (f"1. N f3 d5 *\n{GAME}", "line 1: 'N' is not a move"),
        ("1. e4 1. ... N f6 *", "line 1: 'N' is not a move"),
        ("1. e4 e5 2. D h3 *", "line 1: 'D' is not a move"),
        ("1. e4 e5 2. xf3 *", "line 1: 'xf3' is not a move"),
        ("1.e4 e5 2.Nf3 d6 3.d3 a6 4.Nd2", "line 1: 'Nd2' is ambiguous"),
        ("1. e4 ) e5 *", "line 1: a ')' closes no variation"),
        ("Exercise 4\n4k3/8/8/8/4P3/8/8/4K3 w\n1. e4 *", "line 2: a FEN must stand in a tag"),
        ('Drill 2 [FEN "8/8/8/8/8/8/4P3/8"]\n1. e4 *', "line 1: 'Drill' stands outside any game"),
        (f"Board 1: 1. c4 e5\n\n{GAME}", "line 1: 'Board' stands outside any game"),
        (f"startpos\n{GAME}", "line 1: 'startpos' stands outside any game"),
        (f"[Round 2]\n\n{GAME}", "line 1: this tag is not in the form"),
        (f'[White "a"]\n[Site "b{GAME}', "line 2: this tag is not in the form"),
        ("1. e4 e5 2. Nf3 N c6", "line 1: 'N' is not a move"),
        ("1. Nf3 Nc6\n2... Nd4", "line 2: 2... is the number of a move by Black, but White"),
        ("1. Nf3 Nc6 2. … Nd4", "line 1: 2... is the number of a move by Black, but White"),
        ("1. e4 2... Nc6 3. Bb5", "line 1: move 3 stands where move 2 belongs"),
        ('1. e4 {see\n [Event "b"]\n1. d4 *} e5', "line 1: a comment opens here and"),
        ("1. e4 {a {b} c} e5", "line 1: 'c' stands after a comment, which ends at its first"),
        ('[Result "1/2-1/2"]\n1. e4\ne5 {clock}', "line 3: the file is cut short"),
        ("[FEN 4k3/8/8/8/8/8/4P3/N3K3 w - - 0 1]\n\n1.e4 *", "line 1: this tag is not in the form"),
        (f"[FEN 4k3/8/8/8/8/8/4P3/N3K3 w]\n\n{GAME}", "line 1: this tag is not in the form"),
        ("Club night\n[Opening 'a']\n\n1.e4 *", "line 2: this tag is not in the form"),
        (f"[Event a]\n{GAME}", "line 1: this tag is not in the form"),
        (f'Site "a"]\n{GAME}', "line 1: 'Site' stands outside any game"),
        ("1. e4 e5\n3. Nf3 *", "line 2: move 3 stands where move 2 belongs"),
        (f"1. e4\n{{open e5 *\n\n{GAME}{{shut}}", "line 2: a comment opens here and does not"),
        ('1. e4\n{open *\n[Event\n"{a}"]\n1. d4 *', "line 2: a comment opens here and does not"),
        (f"1. e4\n(1. d4 *\n\n{GAME}", "line 2: a variation does not close"),
        ('[A "a\n[B "b"]\n1. e4 *', "line 1: this tag is not in the form"),
        ('[A "a"]\n[FEN "8/8 w"] *', "line 2: bad piece placement in '8/8'"),
        ('[FEN "8/8/8/8/8/8/8/8 white"] *', "line 1: 'white' cannot be the side to move"),
        (
            '[FEN "8/8/8/8/8/8/8/8 w - - 0 1 2"] *',
            "line 1: this FEN has more than six fields",
        ),
    ],
)
def test_faults(text, message):
    assert fault(text).startswith(message)


def test_a_download_that_is_cut_among_the_moves_is_a_fault():
    tags = f'{GAME}[Result "1-0"]\n\n'
    moves = "1. d4 {a} d5 2. Nc3 Nc6 3. Bf4 Bf5 4. Qd2 Qd7 5. O-O-O (5. e3) 1-0"
    for length in range(1, len(moves)):
        assert fault(tags + moves[:length]).startswith("line 7: ")
    assert len(read(tags + moves).tags) == 2


@pytest.mark.parametrize("ending", ["3. Qh5\n", "3. Qh5 {a}\r\n ", "3. Qh5#", "3. Qh5# {mate}"])
def test_a_last_game_needs_no_result_after_a_line_break_or_mate(ending):
    assert played(f'[Result "1-0"]\n\n1. e4 f6 2. d4 g5 {ending}').endswith("g7g5 d1h5")


def test_a_lost_brace_swallows_no_game():
    text = f'[Event "b"]\n1. e4 {{sharp c5 *\n\n{GAME * 19}[Event "c"]\n1. d4 ; solid :-}}\n*'
    assert fault(text) == "line 2: a comment opens here and does not close, or it quotes a game"
    assert list(read(text, errors="skip").tags) == [*range(1, 21)]


@pytest.mark.parametrize("batch", [1, 2**19])
@pytest.mark.parametrize("game", [GAME, "1. Nf3 d5 2. Nd4 e5 3. Nb3 *\n"])
@pytest.mark.parametrize(
    "title",
    [
        "Group 2\n=======",
        "1. Tal - Keres (cont. {",
        "* The weak d5 square, 1-0",
        "[My games]",
        "# 1. d4 d5",
        "  // 1. d4 d5",
        "{A comment\n1. d4 d5}\nRound 2",
    ],
)
def test_a_title_is_skipped_above_between_and_below_games(title, game, batch, monkeypatch):
    monkeypatch.setattr(reader, "BATCH", batch)
    monkeypatch.setattr(texts, "BLOCK", batch)
    monkeypatch.setattr(texts, "HEAD_LINES", 5)
    batches = bk.read_pgn(io.StringIO(game.join([f"{title}\n"] * 3)))
    assert [number for games in batches for number in games.game] == [0] * 6 + [1] * 6


@pytest.mark.parametrize("above", ["", GAME])
@pytest.mark.parametrize("title", ["The Najdorf with 6. Bg5", "1. e4 openings", "6. Bg5 e6"])
def test_a_title_that_holds_a_move_is_refused_for_that(title, above):
    message = fault(f"{above}{title}\n\n{GAME}")
    assert message.startswith(f"line {above.count(chr(10)) + 1}: ")
    assert "holds a move" in message and "// at its start" in message


def test_only_an_error_about_a_line_of_text_names_the_comment():
    assert "// at its start" in fault('[Event "a"]\n1. e4\nAdjourned\ne5 *')
    assert "is this file PGN?" in fault("Dear all,\nno games today.")
    for moves in "1. e4 Sf6 *", "1. e5 *", "1. e4 1-0 White wins":
        assert "//" not in fault(f'[Event "a"]\n{moves}')


def test_moves_under_a_bare_fen_are_skipped_with_it():
    games = read(f"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n1. e4 *\n{GAME}", errors="skip")
    assert list(games.tags.values()) == [{"Event": "a"}]


def test_a_comment_that_never_closes_spoils_one_game_of_a_long_file(monkeypatch):
    monkeypatch.setattr(limits, "RECORD_LENGTH", 2**18)
    monkeypatch.setattr(reader, "BATCH", 2**12)
    text = f'[Event "b"]\n1. e4 {{open *\n{GAME * 10_000}'
    assert sum(len(games.tags) for games in bk.read_pgn(io.StringIO(text), errors="skip")) == 10_000


def test_good_games_come_before_a_fault_and_a_skipped_one_keeps_its_number():
    text = GAME + GAME.replace("Nd4", "Sd4") + GAME
    batches = bk.read_pgn(io.StringIO(text))
    assert list(next(batches).tags) == [0]
    with pytest.raises(bk.ParseError, match="line 7"):
        next(batches)
    games = read(text, errors="skip")
    assert games.game.tolist() == [0] * 6 + [2] * 6
    assert games.ply.tolist() == [*range(6)] * 2
    assert (list(games.tags), games.maneuvers()["game"].tolist()) == ([0, 2], [0, 2])


@pytest.mark.parametrize("game", [GAME, "1. Nf3 d5 2. Nd4 *\n"])
@pytest.mark.parametrize(
    ("between", "numbers"),
    [
        ("Round 2", [0, 1]),
        ("{a} 1-0 White wins", [0, 1]),
        ("startpos", [0, 1]),
        ("1. Sf3 Sf6 *", [0, 2]),
        ("Sf3 d5 *", [0, 2]),
    ],
)
def test_text_between_games_takes_no_number(game, between, numbers):
    assert list(read(f"{game}{between}\n{game}", errors="skip").tags) == numbers


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (GAME.encode("utf-8-sig"), "cp1252", "line 1: 'ï»¿' stands outside any game"),
        (b'[White "a"]\n\n1.e4 e5 \xbd-\xbd\n', "utf-8", "line 3: .* name its encoding"),
    ],
)
def test_the_wrong_encoding_is_named(data, encoding, message):
    with pytest.raises(bk.ParseError, match=message):
        list(bk.read_pgn(io.BytesIO(data), encoding=encoding))


@pytest.mark.parametrize("text", ["", " \n\n", "\ufeff", "{nothing}\n% here\n"])
def test_an_empty_file_has_no_games(text):
    assert list(bk.read_pgn(io.StringIO(text))) == []


def test_paths_and_open_files(tmp_path):
    plain = tmp_path / "a.pgn"
    plain.write_bytes(GAME.replace("\n", "\r").encode())
    packed = tmp_path / "a.pgn.gz"
    packed.write_bytes(gzip.compress(GAME.encode()))
    (tmp_path / "a.bz2").write_bytes(bz2.compress(GAME.encode()))
    with gzip.open(packed) as binary, gzip.open(packed, "rt") as text:
        for source in plain, str(plain), packed, str(tmp_path / "a.bz2"), binary, text:
            assert [games.tags for games in bk.read_pgn(source)] == [{0: {"Event": "a"}}]
        assert not binary.closed
    for source in io.BytesIO(packed.read_bytes()), io.BytesIO(GAME.encode("utf-16")):
        with pytest.raises(bk.ParseError, match=r"not text.*gzip\.open.*encoding"):
            list(bk.read_pgn(source, errors="skip"))


@pytest.mark.parametrize(("suffix", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress)])
def test_a_damaged_compressed_file(tmp_path, suffix, pack):
    whole = pack(GAME.encode() * 99)
    path = tmp_path / f"a.pgn.{suffix}"
    with pytest.raises(FileNotFoundError):
        list(bk.read_pgn(path))
    for data in whole[:-9], whole[:10] + b"\xff" * 9 + whole[19:], GAME.encode():
        path.write_bytes(data)
        with pytest.raises(bk.ParseError, match=f"a.pgn.{suffix} cannot be unpacked: "):
            list(bk.read_pgn(path, errors="skip"))


def test_a_tag_that_does_not_decode_is_a_fault_only_when_asked_for():
    data = '[A "a"]\n[White "Köhler"]\n1. e4 {süß} *'.encode("cp1252")
    (games,) = bk.read_pgn(io.BytesIO(data))
    for each in games, pickle.loads(pickle.dumps(games)):
        assert len(each.positions) == 2
        with pytest.raises(bk.ParseError, match=r"line 2: .* encoding"):
            print(each.tags)
    assert next(bk.read_pgn(io.BytesIO(data), encoding="cp1252")).tags[0]["White"] == "Köhler"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bk.read_pgn(GAME), "io.StringIO"),
        (lambda: bk.read_pgn("1. e4 e5 *"), "io.StringIO"),
        (lambda: bk.read_pgn(b"1. e4"), "a path or an open file"),
        (lambda: bk.read_pgn("a.pgn", errors="ignore"), "'raise' or 'skip'"),
        (lambda: bk.read_pgn("a.pgn", encoding="klingon"), "not the name of a text encoding"),
        (lambda: read(GAME).maneuvers(gap=0), "gap must be at least 1"),
        (lambda: read("1. e4 *").maneuvers(avoid="all"), "avoid must be"),
        (lambda: read(GAME).fen(1.0), "row must be an integer"),
        (bk.Games, "come from read_pgn"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


class Endless:
    """A file that opens with some text, and then repeats other text for ever."""

    def __init__(self, opening, repeated):
        self.opening = opening
        self.repeated = repeated

    def read(self, size):
        if not size:
            return ""
        text = self.opening + self.repeated * (size // len(self.repeated))
        self.opening = ""
        return text


@pytest.mark.parametrize("repeated", ["x", "( ", "{\n", "[", '[a "\\"] ', "e4\n"])
def test_an_endless_game_is_refused(repeated, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_LENGTH", 2**19)
    batches = bk.read_pgn(Endless(f'{GAME}[Event "b"]\n', repeated), errors="skip")
    assert list(next(batches).tags) == [0]
    with pytest.raises(bk.LimitError, match="line 5: this game is past the limit of 524,288"):
        next(batches)


@pytest.mark.parametrize("piece", ['[a ""]', '[a "\\"] ', "1. e4 ", "{[", "(()"])
def test_the_longest_lines_take_linear_time(piece):
    """One pass over the line for each piece would take a minute."""
    text = piece * (limits.RECORD_LENGTH // 8 // len(piece))
    found = bk.read_pgn(io.StringIO(f"{text}\n{GAME}"), errors="skip")
    assert list(found)[-1].move_to[-2] == chess.B3


def test_an_endless_file_streams_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(reader, "BATCH", 1 << 14)
    batches = bk.read_pgn(Endless("", GAME))
    next(batches)
    tracemalloc.start()
    try:
        held = [tracemalloc.get_traced_memory()[0] for _ in zip(range(40), batches, strict=False)]
    finally:
        tracemalloc.stop()
    assert held[-1] < 1.1 * held[5]


def test_the_side_to_move_follows_the_fen_and_every_move():
    games = read('[FEN "4k3/8/8/8/8/8/8/4K3 b - - 0 9"] Kd7 -- Kc7 * 1. e4 *')
    assert games.turn.tolist() == [False, True, False, True, True, False]


def test_each_row_has_its_full_fen():
    moves = "e4 Nf6 e5 d5 Ke2 Rg8"  # the pawn on d5 can be taken en passant
    games = read(f"1. e5 * {moves} *", errors="skip")
    board = chess.Board()
    expected = [board.fen()]
    for move in moves.split():
        board.push_san(move)
        expected.append(board.fen())
    for each in games, pickle.loads(pickle.dumps(games)):
        assert list(map(each.fen, each.ply)) == expected
    assert games.fen(-7) == chess.STARTING_FEN
    for row in 7, -8, 10**30:
        with pytest.raises(IndexError, match="among 7 positions"):
            games.fen(row)


def test_games_pickle_and_cannot_be_changed():
    games = read(GAME * 2)
    again = pickle.loads(pickle.dumps(games))
    assert (again.tags, list(again.positions)) == (games.tags, list(games.positions))
    for name in "game", "ply", "move_from", "move_to", "turn":
        assert getattr(again, name).tolist() == getattr(games, name).tolist()
        assert not getattr(again, name).flags.writeable


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        ("Nf3 Nf6 Ng1 Ng4", {}, [(0, "white", "g1 f3 g1", 2, 0), (1, "black", "g8 f6 g4", 2, 2)]),
        ("Nf3 e5 Nxe5 a6 Nc4 a5 Ne3", {}, [(4, "white", "e5 c4 e3", 2, 2)]),
        ("Nf3 a6 a3 a5 a4 b6 Nd4", {}, [(0, "white", "g1 f3 d4", 2, 2)]),
        ("Nf3 a6 a3 a5 a4 b6 Nd4", {"gap": 5}, []),
        ("Nf3 d6 Ne5", {}, [(0, "white", "g1 f3 e5", 2, 2)]),
        ("e4 d6 Nf3 a6 Ne5", {}, [(2, "white", "g1 f3 e5", 2, -1)]),
        ("e4 d6 Nf3 a6 Ne5", {"avoid": "none", "gap": 10**30}, [(2, "white", "g1 f3 e5", 2, 2)]),
    ],
)
def test_maneuvers(moves, options, expected):
    table = read(f"1. {moves} *").maneuvers(**options)
    assert list(table) == ["game", "ply", "color", "route", "moves", "fewest"]
    assert [row[1:] for row in zip(*table.values(), strict=True)] == expected


def test_the_maneuvers_command(cli):
    text = GAME + GAME.replace("Nb3", "Nb3 Sf6") + '[Event "=b"] 1. e4 d6 2. Nf3 a6 3. Ne5 *'
    header = "game,ply,color,route,moves,fewest,event\n"
    first = "0,0,white,g1 f3 d4 b3,3,3,a\n"
    stopped = cli("maneuvers", "-", "--keep", "event", stdin=text)
    assert (stopped.status, stopped.out) == (2, header + first) and "line 7: " in stopped.err
    skipped = cli("maneuvers", "-", "--keep", "event", "--skip-bad", stdin=text)
    assert skipped.out == f"{header}{first}2,2,white,g1 f3 e5,2,,'=b\n"
    assert "skipped 1 of 3 records" in skipped.err
    assert cli("maneuvers", "-", "--skip-bad", "--avoid", "none", stdin=text).out.endswith(",2,2\n")
    assert cli("maneuvers", "-", "--gap", "1", stdin=GAME).out.count("\n") == 1
    assert cli("maneuvers", "-").out == "game,ply,color,route,moves,fewest\n"


def test_maneuvers_follow_the_exchange_by_default(cli):
    """d4 is attacked twice, and defended once."""
    text = '[FEN "3r3k/8/8/4b3/8/1NP5/8/7K w"] 1. Nd4 Kg8 2. Nf5 *'
    games = read(text)
    assert [games.maneuvers(**rule)["fewest"].item() for rule in ({}, {"avoid": "hanging"})] == [
        4,
        2,
    ]
    assert cli("maneuvers", "-", stdin=text).out.endswith("b3 d4 f5,2,4\n")


def test_a_fork_may_capture_and_an_outpost_cannot_be_contested():
    fens = ["r3k3/2p5/8/1N6/8/8/8/4K3", "r2bk3/2p5/8/1N6/8/8/8/4K3"]
    table = bk.Positions.from_fens(fens).knight_table(avoid="hanging", goals="fork")
    assert table["moves_to_fork"].tolist() == [1, -1]
    knights = bk.Positions.from_fens(["n7/1p6/8/4p1p1/3P2P1/8/7P/N7"]).each_knight()
    assert knights.outposts.tolist() == [
        bitboard.mask("e5", "f5", "h5"),
        bitboard.mask(
            "d4",
            "f4",
            "h4",
        ),
    ]


@pytest.mark.slow
def test_no_text_takes_the_kernels_out_of_bounds(children):
    code = """
        from random import Random
        from bitknight._positions.files import annotations
        from bitknight._positions.files.tally import Tally
        from bitknight._games import listings
        from fuzzing import pgn

        random = Random(0)
        texts = [str(pgn.draw(random)) for _ in range(50)]
        rows = 0
        for _ in range(5000):
            letters = list(random.choice(texts)[: random.randrange(600)])
            for _ in range(random.randrange(9)):
                letters.insert(random.randint(0, len(letters)), random.choice('[]"{}()\\\\\\n*.e1'))
            text = "1. e4 *\\n" + "".join(letters)  # a file in which no game opens is refused
            tally = Tally(["white"], skip_bad=True)
            for chunk in listings.chunks_of(iter([text]), tally, with_moves=True):
                rows += annotations.rows(chunk, "hanging", 1, ["outpost", "fork"]).count("\\n")
            list(listings.maneuver_rows(iter([text]), tally, "hanging", 6))
        print(rows > 50_000)
    """
    assert children.run(code, NUMBA_BOUNDSCHECK=1) == "True"


@pytest.mark.parametrize(
    "first", ["1. E4 E5 2. NF3 1-0", "1. P-K4 P-K4 2. N-KB3 1-0", "1. e4 e5 2. N"]
)
def test_a_first_game_that_cannot_be_read_is_no_title(first):
    with pytest.raises(bk.ParseError, match="line 1"):
        read(f'{first}\n\n[Event "a"]\n\n1. d4 *\n')


def test_a_game_with_no_tags_may_open_in_long_notation():
    assert read("e2e4 e7e5 *\n1. Ng1-f3 d7d5\n1. d2d4\n").move_to.tolist() == [
        28,
        36,
        -1,
        21,
        35,
        -1,
        27,
        -1,
    ]
