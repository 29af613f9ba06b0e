"""What would break on another system, or for a user who sets things up in another way."""

import ast
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

import bitknight

PACKAGE = Path(bitknight.__file__).parent
ROOT = Path(__file__).parent.parent

# The functions that make an array of integers from Python's own, and the position of their dtype.
MAKERS = {"np.array": 1, "np.arange": 3, "np.full": 2, "np.indices": 1}
# These pass an array's dtype on, and choose one only for a list.
CONVERTERS = {"np.asarray": 1, "np.ascontiguousarray": 1, "np.asanyarray": 1}
BUILT_IN_INTEGERS = {"int", "np.int_", "np.uint", "np.long", "np.ulong"}


def dtype_of(call, position):
    named = [keyword.value for keyword in call.keywords if keyword.arg == "dtype"]
    return next(iter(named + call.args[position:]), None)


def is_written_in_place(node):
    return isinstance(node, ast.List | ast.Tuple | ast.ListComp)


def leaves_the_dtype_to_numpy(call):
    if any(ast.unparse(node) in BUILT_IN_INTEGERS for node in possible_dtypes(call)):
        return True
    name = ast.unparse(call.func)
    if name in MAKERS:
        return dtype_of(call, MAKERS[name]) is None
    if name in CONVERTERS:
        return is_written_in_place(call.args[0]) and dtype_of(call, CONVERTERS[name]) is None
    return False


def possible_dtypes(call):
    name = ast.unparse(call.func)
    if name.startswith("np.") or name.endswith((".astype", ".view")):
        return [*call.args, *(keyword.value for keyword in call.keywords)]
    return []


def arrays_of_default_integers(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if leaves_the_dtype_to_numpy(call)]


def test_every_new_array_states_its_dtype():
    """NumPy 1 on Windows makes 32-bit integers by default, which a kernel for int64 refuses."""
    found = [
        f"{path.relative_to(PACKAGE)}:{call.lineno}: {ast.unparse(call)}"
        for path in PACKAGE.rglob("*.py")
        for call in arrays_of_default_integers(path.read_text())
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("careless", "careful"),
    [
        ("np.array(steps)", "np.array(steps, np.int64)"),
        ("np.arange(1, 9, 2)", "np.arange(1, 9, 2, dtype=np.int64)"),
        ("np.full(9, -1)", "np.full(9, -1, np.int32)"),
        ("np.asarray([1, 2])", "np.asarray(costs)"),
        ("np.zeros(9, dtype=int)", "np.zeros(9, bool)"),
        ("flags.astype(int)", "flags.astype(np.int64)"),
    ],
)
def test_the_scan_tells_a_stated_dtype_from_a_default(careless, careful):
    assert arrays_of_default_integers(careless) and not arrays_of_default_integers(careful)


def test_the_run_script_finds_its_checkout_through_symlinks(tmp_path):
    """The environment is a stand-in that is up to date, so nothing is installed."""
    checkout = tmp_path / "a checkout"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")
    programs = checkout / ".venv/bin"
    programs.mkdir(parents=True)
    for path in checkout / "pyproject.toml", checkout / ".venv/installed-core":
        path.touch()
    for program in "pip", "bitknight":
        (programs / program).write_text('#!/bin/sh\necho "$0" "$@"')
        (programs / program).chmod(0o755)
    (tmp_path / "relative").symlink_to("a checkout/scripts/run")
    (tmp_path / "link").symlink_to(tmp_path / "relative")
    output = subprocess.check_output([tmp_path / "link", "moves", "a1"], text=True)
    assert output == f"{programs.resolve()}/bitknight moves a1\n"


def test_the_program_that_mypy_checks_also_runs():
    runpy.run_path(ROOT / "tests/typed_program.py", run_name="__main__")
