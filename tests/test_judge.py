"""The fuzzer as a judge of other programs, and the tasks that it sets."""

import shlex
import sys
import textwrap
from random import Random

import pytest

import bitknight as bk
import stress
from fuzzing import tasks

SOLUTION = """
import sys
*rows, count, queries = sys.stdin.read().split("\\n", 9)
queries = [query.split() for query in queries.splitlines()]
assert len(queries) == int(count)
free = {(f, 7 - r): c for r, row in enumerate(rows) for f, c in enumerate(row) if c != "x"}
frontiers = [{square for square in free if free[square] == "N"}]
steps = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2]
for _ in range(STOP):
    frontiers.append({(f + a, r + b) for f, r in frontiers[-1] for a, b in steps} & free.keys())
for name, k in queries:
    k = min(int(k), STOP - (STOP - int(k)) % 2)
    print("NY"[(ord(name[0]) - 97, int(name[1]) - 1) in frontiers[k]])
"""


@pytest.fixture
def judge(tmp_path, capsys):
    def run(code, *options):
        (program := tmp_path / "my solution.py").write_text(textwrap.dedent(code))
        command = shlex.join([sys.executable, "-S", str(program)])
        status = stress.main(["--against", command, "--seed", "1", *options])
        return status, capsys.readouterr().out.splitlines()

    return run


def test_a_right_solution_passes(judge):
    status, lines = judge(SOLUTION.replace("STOP", "34"), "--cases", "40")
    assert (status, lines) == (0, ["40 cases of 40 boards, no mismatch (seed 1)"])


def test_a_solution_that_stops_early_gets_one_query_and_its_reason(judge, capsys):
    status, lines = judge(SOLUTION.replace("STOP", "28"), "--cases", "150")
    rows, (count, query, given, right, reason, replay) = lines[1:9], lines[9:]
    assert (status, count, bk.answer_queries(rows, [query])) == (1, "1", "Y")
    assert (given.split()[-1], right.split()[-1]) == ("N", "Y")
    assert reason.startswith(f"{query} Y reachable")
    assert stress.main(shlex.split(replay)[3:]) == 1
    assert capsys.readouterr().out.splitlines() == lines


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("1 / 0", "a crash (exit status 1): ZeroDivisionError"),
        ("import os; os.kill(os.getpid(), 9)", "a crash (Killed"),
        ("import os; os.system('sleep 100')", "no answer in 0.3 s"),
        ("while True: print('Y' * 999)", "bytes of output"),
        ("pass", "nothing"),
    ],
)
def test_other_failures(judge, code, verdict):
    status, lines = judge(code, "--timeout", "0.3" if "sleep" in code else "60")
    assert (status, lines[9]) == (1, "1") and verdict in lines[11]


@pytest.mark.parametrize("command", ["", "no-such-program --fast"])
def test_a_command_that_cannot_be_run(command, capsys):
    with pytest.raises(SystemExit, match="2"):
        stress.main(["--against", command])
    assert "no program that can be run" in capsys.readouterr().err


def test_tasks_keep_to_the_constraints_and_have_every_depth():
    depths = []
    for seed in range(2000):
        task = tasks.draw(Random(seed))
        assert 1 <= len(task.asked) <= 50
        assert all(square in task.free and 1 <= k <= 10**9 for square, k in task.asked)
        found = task.oracle().distances([task.start])
        depths.append((max(found.values()), max(found.get(s, 0) for s, k in task.asked)))
    assert {depth for depth, _ in depths} == set(range(34))
    deep = [number for number, (_, asked) in enumerate(depths) if asked >= 30]
    assert max(b - a for a, b in zip([0, *deep], deep, strict=False)) < 150


def test_the_default_run_needs_only_the_base_install(children):
    code = """
        import sys
        sys.modules.update(dict.fromkeys(["chess", "tqdm", "hypothesis", "pytest", "pandas"]))
        import stress
        stress.main(["--cases", "3"])
        sys.stderr = sys.stdout
        stress.main(["--all"])
    """
    output = children.finish(children.start(code), status=2)
    assert "no mismatch" in output and 'pip install ".[test]"' in output
