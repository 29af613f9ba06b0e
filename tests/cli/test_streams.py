"""Standard streams that are closed, full or redirected."""

import errno
import os
import resource
import signal
import subprocess
import sys
import time

import pytest

FEN = "4k3/8/8/4B2n/8/8/8/4K3 b - - 0 1"


def shell(command, folder):
    arguments = ["sh", "-c", f'unset PYTHONUNBUFFERED; "$0" -m bitknight {command}', sys.executable]
    return subprocess.run(arguments, input=FEN, capture_output=True, text=True, cwd=folder)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("solve - <&-", "standard input is closed"),
        ("plan - 0>/dev/null", f"standard input: {os.strerror(errno.EBADF)}"),
        ("moves a1 >&-", f"standard output: {os.strerror(errno.EBADF)}"),
        ("--help >/dev/full", f"standard output: {os.strerror(errno.ENOSPC)}"),
        ("solve missing 2>/dev/full", None),
        ("solve missing 2>&-", None),
        ("no-such-command 2>/dev/full", None),
    ],
)
def test_a_stream_that_fails_is_status_2(tmp_path, command, message):
    result = shell(command, tmp_path)
    expected = f"bitknight: {message}\n" if message else ""
    assert (result.returncode, result.stdout, result.stderr) == (2, "", expected)


def test_standard_output_is_utf_8_in_any_locale():
    command = [sys.executable, "-m", "bitknight", "annotate", "-", "--keep", "name"]
    table = f"fen,name\n{FEN},Świercz\n".encode()
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C"}
    assert subprocess.check_output(command, input=table, env=environment).endswith(
        "Świercz\n".encode()
    )


def test_a_switched_off_compiler_is_status_2(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    result = shell("distance a1 h8", tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "unset NUMBA_DISABLE_JIT" in result.stderr


def test_dev_stdout_adds_to_a_log(tmp_path):
    (tmp_path / "log").write_text("before\n")
    assert shell("annotate - -o /dev/stdout >> log", tmp_path).returncode == 0
    assert (tmp_path / "log").read_text().startswith("before\nposition,")


@pytest.mark.parametrize(
    "command", ["annotate - -o a.csv < a.csv", "annotate /dev/stdin -o a.csv < a.csv"]
)
def test_redirected_input_is_not_replaced(tmp_path, command):
    (tmp_path / "a.csv").write_text(FEN)
    result = shell(command, tmp_path)
    assert (result.returncode, (tmp_path / "a.csv").read_text()) == (2, FEN)
    assert "is the input" in result.stderr


@pytest.mark.parametrize(
    ("ending", "handler", "status", "left"),
    [
        (signal.SIGHUP, signal.SIG_DFL, 130, []),
        (signal.SIGTERM, signal.SIG_DFL, 130, []),
        (signal.SIGHUP, signal.SIG_IGN, 0, ["out.csv"]),  # as under nohup
    ],
)
def test_a_signal_leaves_no_draft(tmp_path, ending, handler, status, left):
    command = [sys.executable, "-m", "bitknight", "annotate", "-", "-o", "out.csv"]
    how = {"cwd": tmp_path, "preexec_fn": lambda: signal.signal(ending, handler)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True, **how) as process:
        print(FEN, file=process.stdin, flush=True)
        while not list(tmp_path.glob(".bitknight-*")) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(ending)
    assert (process.returncode, os.listdir(tmp_path)) == (status, left)


def test_another_descriptor_adds_to_a_log(cli, tmp_path):
    with open(tmp_path / "log", "a") as log:
        print("before", file=log, flush=True)
        assert cli("annotate", "-", "-o", f"/dev/fd/{log.fileno()}", stdin=FEN).status == 0
    assert (tmp_path / "log").read_text().startswith("before\nposition,")


def test_a_write_error_names_the_file(cli, tmp_path):
    full = cli("annotate", "-", "-o", "/dev/full", stdin=FEN)
    assert (full.status, full.err) == (2, f"bitknight: /dev/full: {os.strerror(errno.ENOSPC)}\n")

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        large = cli("annotate", "-", "-o", tmp_path / "out.csv", stdin=FEN)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert large.err == f"bitknight: {tmp_path / 'out.csv'}: {os.strerror(errno.EFBIG)}\n"
    assert (large.status, os.listdir(tmp_path)) == (2, [])
