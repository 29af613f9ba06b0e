"""Installing into a fresh environment, which needs a package index."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
PUZZLE = ROOT / "docs/examples/walled-garden.txt"


def run(*command, **options):
    return subprocess.check_output(command, text=True, **options).strip()


def environment(folder, *requirements):
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env/bin/pip", "install", "--quiet", *requirements)
    return folder / "env/bin"


@pytest.fixture
def source(tmp_path):
    """The working tree as a repository of its own, so that no build touches the checkout."""
    junk = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build")
    copy = shutil.copytree(ROOT, tmp_path / "source", ignore=junk)
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    run("git", "init", "--quiet", cwd=copy)
    run("git", "add", "--all", cwd=copy)
    run("git", *identity, "commit", "--quiet", "-m", "Copy", cwd=copy)
    return copy


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_main_job_runs_with_only_numba_and_numpy(tmp_path, source, way):
    requirement = f"git+{source.as_uri()}"
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, source)
        (requirement,) = tmp_path.glob("*.whl")
    programs = environment(tmp_path, requirement)
    names = run("git", "ls-files", "bitknight", cwd=source).splitlines()
    shutil.rmtree(source)
    installed = re.findall(r"^[\w-]+", run(programs / "pip", "freeze"), re.MULTILINE)
    assert installed == ["bitknight", "llvmlite", "numba", "numpy"]
    (packages,) = programs.parent.glob("lib/*/site-packages")
    assert [name for name in names if not (packages / name).exists()] == []
    assert run(programs / "bitknight", "solve", PUZZLE, cwd=tmp_path) == "YNYN"


def test_the_sdist_holds_all_that_its_tests_need(tmp_path, source):
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path / "dist", source)
    shutil.unpack_archive(*(tmp_path / "dist").iterdir(), tmp_path / "unpacked")
    (unpacked,) = (tmp_path / "unpacked").iterdir()
    for name in run("git", "ls-files", cwd=source).splitlines():
        assert (unpacked / name).exists(), name
    pytest_there = sys.executable, "-m", "pytest", "-q", "-k", "links_lead or first_release"
    assert " passed" in run(*pytest_there, cwd=unpacked)


def test_the_readme_command_sets_up_a_fresh_clone(source):
    assert run("scripts/run", "solve", PUZZLE.relative_to(ROOT), cwd=source) == "YNYN"


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="the oldest numba has no build for it")
def test_the_oldest_dependencies(tmp_path, source):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lowest = [*project["dependencies"], *project["optional-dependencies"]["chess"]]
    pins = [requirement.replace(">=", "==") for requirement in lowest]
    programs = environment(tmp_path, source, *pins, "pytest", "hypothesis")
    chosen = "not (dask or python_examples or planted)"
    assert " passed" in run(programs / "python", "-m", "pytest", "-q", "-k", chosen, cwd=source)
