"""Files of many tasks, and what `solve` prints for them."""

import bz2
import gzip
import json

import pytest
from samples import GARDEN, GARDEN_ANSWERS, GARDEN_QUERIES

from bitknight._diagrams import grammar
from bitknight._values import limits
from fuzzing.task_files import lines_of

PLAIN = "\n".join([*GARDEN, *GARDEN_QUERIES, ""])
COUNTED = "\n".join([*GARDEN, "7", *GARDEN_QUERIES, ""])
SMALL = "N..\n...\nc1 1\nc1 2\n"
OBJECT = {"chessboard": GARDEN, "queries": GARDEN_QUERIES}
LITERAL = "".join(f"{{{json.dumps(part)[1:-1]}}}" for part in OBJECT.values())
ANSWERS = GARDEN_ANSWERS + "\n"

THREE_TASKS = {
    "plain": PLAIN * 3,
    "with counts": f"3\n{COUNTED}\n{COUNTED}\n{COUNTED}",
    "with sizes": f"8\n{PLAIN}" * 3,
    "with a count and sizes": "3\n" + f"8 8\n{COUNTED}" * 3,
    "with titles": "3\n" + "".join(f"Test {number}\n{PLAIN}\n" for number in (1, 2, 3)),
    "with a title above the count": f"Sheet\n3\n{PLAIN * 3}",
    "crlf": (PLAIN * 3).replace("\n", "\r\n").rstrip(),
    "utf-16": (PLAIN * 3).encode("utf-16"),
    "json lines": f"{json.dumps(OBJECT)}\n" * 3,
    "json objects": json.dumps(OBJECT, indent=1) * 3,
    "a json list": json.dumps([OBJECT] * 3),
    "an indented json list": json.dumps([OBJECT] * 3, indent=2),
    "literals": f"{LITERAL}\n" * 3,
    "mixed": f"{PLAIN}{json.dumps(OBJECT)}\n{PLAIN.replace('x', '#')}",
}


@pytest.mark.parametrize("name", THREE_TASKS)
def test_a_line_for_each_task(cli, name):
    result = cli("solve", "-", stdin=THREE_TASKS[name])
    assert (result.status, result.out, result.err) == (0, ANSWERS * 3, "")


def test_several_files_which_may_be_compressed(cli, tmp_path):
    files = {"a": PLAIN.encode(), "b.gz": gzip.compress(SMALL.encode() * 2)}
    files["c.bz2"] = bz2.compress(PLAIN.encode())
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert cli("solve", *map(tmp_path.joinpath, files)).out == f"{ANSWERS}YN\nYN\n{ANSWERS}"


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        (PLAIN.replace(".N", "oN"), "line 31, column 1: 'o'"),
        (PLAIN.replace(".N", ".."), "line 31: the board that starts here has no knight"),
        (PLAIN.replace("d3 2", "d9 2"), "line 40: square 'd9' is off"),
        (COUNTED.replace("7", "6"), "line 39: the number of queries is given as 6, but 7"),
        ("\n".join(GARDEN), "line 38: no queries follow"),
        ("9\n" + PLAIN, "line 31: the size is given as 9"),
        ('{"chessboard": ["N"]', "line 31: not valid JSON"),
    ],
)
def test_an_error_comes_after_the_answers_before_it(cli, tmp_path, ending, message):
    (file := tmp_path / "tasks.txt").write_text(PLAIN * 2 + ending)
    result = cli("solve", file)
    assert (result.status, result.out) == (2, ANSWERS * 2)
    assert result.err.startswith(f"bitknight: {file}: {message}")


@pytest.mark.parametrize(("number", "status"), [(2, 0), (8, 0), (1, 2), (3, 2), (0, 2)])
def test_a_lone_first_number_is_the_count_or_the_size(cli, number, status):
    result = cli("solve", "-", stdin=f"{number}\n{PLAIN * 2}")
    assert (result.status, result.out) == (status, ANSWERS * 2)
    assert ("line 1: the number of tasks" in result.err) == bool(status)


@pytest.mark.parametrize("ending", ["", ",", ",\n"])
def test_a_list_of_tasks_that_is_cut_between_two(cli, ending):
    result = cli("solve", "-", stdin=f"[{json.dumps(OBJECT)}{ending}")
    assert (result.status, result.out) == (2, ANSWERS) and "never closes" in result.err


def test_the_limits_hold_for_each_task(cli, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_LINES", 20)
    assert cli("solve", "-", stdin=(PLAIN + SMALL) * 30).out == f"{ANSWERS}YN\n" * 30
    result = cli("solve", "-", stdin=PLAIN + SMALL + "c1 1e3\n" * 20)
    assert result.out == ANSWERS and "line 16: the diagram or task" in result.err


def test_plain_tasks_never_reach_the_reader(monkeypatch):
    monkeypatch.setattr(grammar, "read", None)
    assert list(lines_of(f"{PLAIN}\n{COUNTED}" * 2000)) == [GARDEN_ANSWERS] * 4000


def test_explain(cli):
    assert cli("solve", "-", "--explain", stdin=f"{SMALL}N\n0,0 1e30").out.splitlines() == [
        "c1 1 Y reachable: a route of 1 move leads from a2 to c1",
        "c1 2 N wrong parity: no route from a2 to c1 has an even number of moves",
        f"a1 {10**30} N cannot move: there is no move from a1",
    ]
