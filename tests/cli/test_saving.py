"""Several outputs: each is checked before the work, and they are saved together or not at all."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import bitknight as bk

MAZE = "maze", "--moves", "3"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with an old sheet and key."""
    monkeypatch.chdir(tmp_path)
    for name in "sheet", "key":
        Path(name).write_text("old")
    return tmp_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


OLD = {"sheet": "old", "key": "old"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("s" * 300, os.strerror(errno.ENAMETOOLONG)),
        ("sheet/a", os.strerror(errno.ENOTDIR)),
        ("/dev/fd/987", os.strerror(errno.ENOENT)),
        ("sheet", "the file is read-only"),
    ],
    ids=["long", "under a file", "closed", "read-only"],
)
def test_an_output_is_refused_before_the_work(cli, folder, monkeypatch, name, cause):
    monkeypatch.setattr(bk, "make_mazes", lambda *_, **__: pytest.fail("the work was begun"))
    os.chmod("sheet", 0o444)
    result = cli(*MAZE, "--html", name, "--key", "key")
    assert (result.status, contents(folder)) == (2, OLD)
    assert result.err.startswith(f"bitknight: {name}: {cause}")


def test_another_users_file_in_a_sticky_folder_is_refused(cli, folder, monkeypatch):
    folder.chmod(0o1777)
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    result = cli(*MAZE, "--html", "sheet", "--key", "new")
    assert (result.status, contents(folder)) == (2, OLD)
    assert "sheet: another user owns" in result.err


@pytest.mark.parametrize("failing", range(5))
def test_a_rename_that_fails_leaves_every_file_as_it_was(cli, folder, monkeypatch, failing):
    calls = iter(range(99))

    def flaky(move):
        def moved(path, target):
            if next(calls) == failing:
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            return move(path, target)

        return moved

    cli(*MAZE, "--html", os.devnull, "--play", "-")  # first, since saving a kernel renames too
    monkeypatch.setattr(Path, "rename", flaky(Path.rename))
    monkeypatch.setattr(Path, "replace", flaky(Path.replace))
    result = cli(*MAZE, "--html", "sheet", "--key", "new", "--play", "key")
    assert (result.status, contents(folder)) == (2, OLD)


def test_all_files_are_replaced_and_keep_their_modes(cli, folder):
    os.chmod("key", 0o600)
    assert cli(*MAZE, "--html", "sheet", "--key", "key").status == 0
    assert [text[:9].lower() for text in contents(folder).values()] == ["<!doctype"] * 2
    assert os.stat("key").st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--html sheet --json >> sheet", "both write to sheet"),
        ("--html sheet >> sheet", "both write to sheet"),
        ("--html sheet --key /dev/fd/3 3>> sheet", "both write to sheet"),
        ("--html /dev/stdout --json", "both write to standard output"),
        ("--html sheet --key key >&-", "standard output"),
        ("--html sheet --key - > /dev/full", "standard output"),
    ],
)
def test_standard_output_is_one_of_the_outputs(folder, options, message):
    command = ["sh", "-c", f'"$0" -m bitknight maze --moves 3 {options}', sys.executable]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, contents(folder)) == (2, OLD)
    assert message in result.stderr
