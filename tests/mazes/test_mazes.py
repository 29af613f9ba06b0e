import json

import pytest

import bitknight as bk
from fuzzing.mazes import Order, faults, mazes, plain


@pytest.mark.parametrize("moves", range(1, 34))
def test_every_par_on_a_chessboard(moves):
    for name, found, right in mazes(Order(2, moves, 8, seed=moves)):
        assert found == right, name


def test_the_check_notices_a_spare_wall_and_a_second_route():
    def failed(walls):
        checks = faults(8, 2, (0, 0), (3, 3), walls)
        return [name.split()[1] for name, found, right in checks if found != right]

    assert (failed([(1, 2)]), failed([(1, 2), (7, 7)]), failed([])) == ([], ["walls"], ["par"])


def test_a_large_maze():
    (maze,) = bk.make_mazes(1, moves=500, size=48, seed=0)
    ends = maze.start, *maze.targets
    assert (maze.board.distance(*ends), bk.count_shortest_paths(maze.board, *ends)) == (500, 1)


def test_a_seed_repeats_the_mazes():
    first = bk.make_mazes(20, moves=9, seed=7)
    assert first[:5] == bk.make_mazes(5, moves=9, seed=7) != bk.make_mazes(5, moves=9, seed=8)
    assert bk.make_mazes(5, moves=9) != bk.make_mazes(5, moves=9)
    assert bk.make_mazes(0, moves=9) == []


def test_every_maze_is_found_once_and_no_more(monkeypatch):
    """A maze of one move is a move, and an open 8x8 board has 336."""
    assert len(set(map(plain, bk.make_mazes(336, moves=1, seed=0)))) == 336
    monkeypatch.setattr("bitknight._values.limits.MAZE_STEPS", 2**22)
    with pytest.raises(bk.LimitError, match="only 336 of 337 different mazes of 1 move on 8x8"):
        bk.make_mazes(337, moves=1, seed=0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--moves 34", "no shortest route on 8x8 has more than 33 moves"),
        ("--moves 1e100", "more than 33 moves"),
        ("--moves 7 --size 3", "found no maze of 7 moves on 3x3"),
        ("--moves 0", "moves must be at least 1"),
        ("--moves x", "--moves"),
        ("--moves 2 --size 2", "size must be at least 3"),
        ("--moves 2 --size 49", "at most 48"),
        ("--moves 2 --size 8x6", "a maze is square"),
        ("--moves 2 --count 0", "--count must be at least 1"),
        ("--moves 2 --count 1e9", "at most 100,000"),
        ("--moves 2 --json --html -", "both write to standard output"),
    ],
)
def test_a_maze_that_cannot_be_made(cli, tmp_path, options, cause):
    result = cli("maze", "--html", tmp_path / "sheet.html", *options.split())
    assert (result.status, result.out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in result.err


def test_the_command_prints_what_board_reads_back(cli):
    options = "maze", "--moves", 11, "--count", 3
    printed = json.loads(cli(*options, "--json").out)
    text = cli(*options, "--seed", printed["seed"]).out
    assert text == "\n\n".join(maze["diagram"] for maze in printed["mazes"]) + "\n"
    for maze in printed["mazes"]:
        found = json.loads(cli("path", "--board", "-", "--json", stdin=maze["diagram"]).out)
        assert all(found[key] == maze[key] for key in ("start", "target", "route"))
        assert found["distance"] == 11
        assert bk.parse_diagram(maze["diagram"]).board == bk.Board(8, blocked=maze["blocked"])
