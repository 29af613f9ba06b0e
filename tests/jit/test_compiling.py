"""Compiling and its disk cache, each in a fresh process."""

import os
import re
import shutil

import pytest

ONE_WORD = """
from bitknight import bitboard
print(bitboard.distance(-1, 1, 2**63))
"""
COUNT_COMPILATIONS = """
from numba.core import event
with event.install_recorder("numba:compile") as recorder:
    {}
print("compiled" if recorder.buffer else "loaded")
"""
COMPILE_COMMAND = "import sys, bitknight._cli as cli; sys.exit(cli.main(['compile']))"

TOY_KERNEL = """
from bitknight.{0}.deep.down_kernel import number
from bitknight._jit.jit import kernel

@kernel
def answer() -> int:
    return number()
"""
TOY_HELPER = """
from bitknight._jit.jit import inline

@inline
def number():
    return {0}
"""
ASK_TOYS = COUNT_COMPILATIONS.format(
    "import bitknight.one.toy_kernel as one, bitknight.two.toy_kernel as two; "
    "print(one.answer(), two.answer(), end=' ')"
)


@pytest.fixture
def toys(children):
    """A package whose only kernels are `answer` in `one.toy_kernel` and in `two.toy_kernel`."""
    package = children.copy_package()
    for path in list(package.rglob("*_kernel.py")):
        path.unlink()
    for number, name in enumerate(["one", "two"], 1):
        (package / name / "deep").mkdir(parents=True)
        (package / name / "__init__.py").touch()
        (package / name / "deep/__init__.py").touch()
        (package / name / "deep/down_kernel.py").write_text(TOY_HELPER.format(number))
        (package / name / "toy_kernel.py").write_text(TOY_KERNEL.format(name))
    return package


def outcome(process):
    out, err = process.communicate(timeout=280)
    return process.returncode, out.strip(), err


def test_compile_finds_new_kernels_and_no_old_code_runs_after_an_edit(children, toys):
    def run(code):
        return children.run(code, BITKNIGHT_CACHE_DIR=children.cache)

    assert run(COMPILE_COMMAND) == f"2 kernels are ready in {children.cache}"
    assert run(ASK_TOYS) == "1 2 loaded"  # modules with one last name keep their own code
    (toys / "two/deep/down_kernel.py").write_text(TOY_HELPER.format(22))
    assert run(ASK_TOYS) == "1 22 compiled"


def test_an_edit_to_any_jitted_helper_invalidates_the_cache(children):
    """Reloading `cache` stands in for a new process, of which one a file would take a minute."""
    package = children.copy_package()
    jitted = re.compile(r"^@(kernel|inline|subroutine|primitive|intrinsic)\b", re.MULTILINE)
    paths = [str(path) for path in package.rglob("*.py") if jitted.search(path.read_text())]
    paths.remove(str(package / "bitboard.py"))  # its helpers go into users' functions, not kernels
    assert len(paths) > 50
    code = f"""
        import importlib, pathlib
        from numba.core import event
        from bitknight._jit import cache, jit

        def answer() -> int:
            return 1

        def is_compiled_again():
            importlib.reload(cache)
            with event.install_recorder("numba:compile") as recorder:
                jit.kernel(answer)()
            return bool(recorder.buffer)

        assert is_compiled_again() and not is_compiled_again()
        for path in map(pathlib.Path, {[*paths, str(package / "_boards/board.py")]}):
            path.write_text(path.read_text() + "# edited")
            print(is_compiled_again())
    """
    answers = children.run(code, BITKNIGHT_CACHE_DIR=children.cache).split()
    assert answers == ["True"] * len(paths) + ["False"]


@pytest.mark.slow
def test_after_compile_the_fuzzer_compiles_nothing(children):
    assert "kernels are ready" in children.run(COMPILE_COMMAND, BITKNIGHT_CACHE_DIR=children.cache)
    filled = set(children.cache.iterdir())
    fuzz = "import stress; stress.main('--all --seed 1 --cases 1000'.split())"
    assert "no mismatch" in children.run(fuzz, BITKNIGHT_CACHE_DIR=children.cache)
    assert set(children.cache.iterdir()) == filled


@pytest.mark.parametrize(("folder", "cause"), [("off", "is 'off'"), (os.devnull, "be written")])
def test_compile_fails_if_it_cannot_fill_the_cache(children, toys, folder, cause):
    status, out, err = outcome(children.start(COMPILE_COMMAND, BITKNIGHT_CACHE_DIR=folder))
    assert (status, out) == (2, "") and cause in err and len(err.splitlines()) == 1


def test_a_damaged_cache_file_is_compiled_again(children, toys):
    def run():
        return children.run(ASK_TOYS, BITKNIGHT_CACHE_DIR=children.cache)

    assert run() == "1 2 compiled"
    first, second = children.cache.iterdir()
    data = first.read_bytes()
    half = len(data) // 2
    for damaged in data[:half], data[:half] + bytes(256) + data[half + 256 :], second.read_bytes():
        first.write_bytes(damaged)
        assert run() == "1 2 compiled"
    assert run() == "1 2 loaded"


def warning_of(process, answers):
    status, out, err = outcome(process)
    assert (status, out) == (0, answers)
    assert err.count("cannot keep its compiled code") == 1 and "BITKNIGHT_CACHE_DIR=off" in err
    return err


def test_a_folder_that_others_can_write_is_not_used(children, toys):
    children.run(ASK_TOYS, BITKNIGHT_CACHE_DIR=children.cache)
    children.cache.chmod(0o775)
    process = children.start(ASK_TOYS, BITKNIGHT_CACHE_DIR=children.cache)
    assert "chmod go-w" in warning_of(process, "1 2 compiled")


@pytest.mark.parametrize("obstacle", ["no folder can be made", "no file can be written"])
def test_nothing_is_writable(children, toys, obstacle):
    """Both obstacles hold for root too, which file modes would not."""
    before = set(toys.parent.rglob("*.*"))
    home = os.devnull if obstacle == "no folder can be made" else children.folder
    code = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))" + ASK_TOYS
    unset = dict.fromkeys(["BITKNIGHT_CACHE_DIR", "NUMBA_CACHE_DIR", "XDG_CACHE_HOME"], "")
    process = children.start(code, HOME=home, PYTHONDONTWRITEBYTECODE=1, **unset)
    assert "cannot be written" in warning_of(process, "1 2 compiled")
    assert set(toys.parent.rglob("*.*")) == before
    assert not list(children.folder.glob(".cache/bitknight/*"))


def test_a_zip_import_runs_without_the_cache(children, toys):
    children.paths[0] = shutil.make_archive(children.folder / "zipped", "zip", children.paths[0])
    process = children.start(ASK_TOYS, BITKNIGHT_CACHE_DIR=children.cache)
    assert "unzipped" in warning_of(process, "1 2 compiled")


def test_a_terminal_is_told_once_and_only_when_compiling(children, toys):
    """Every other test checks that a pipe is told nothing."""
    code = (
        "import os, pty\nscreen, terminal = pty.openpty()\nos.dup2(terminal, 2)"
        f"{ASK_TOYS}os.write(terminal, b'.')\n"
        "shown = b''\nwhile not shown.endswith(b'.'): shown += os.read(screen, 999)\n"
        "print(shown.decode().splitlines())"
    )
    notice = "bitknight: compiling; this happens on first use only"
    for expected in f"1 2 compiled\n{[notice, '.']}", "1 2 loaded\n['.']":
        assert children.run(code, BITKNIGHT_CACHE_DIR=children.cache) == expected


def test_compiling_and_loading_change_no_global_setting(children):
    """`libc.signal` installs a handler behind Python's back, as polars does."""
    code = """
        import ctypes, gc, locale, logging, os, random, signal, sys, threading, warnings
        import numba, numpy as np

        libc = ctypes.CDLL(None)
        libc.signal(signal.SIGINT, libc.getpid)

        def c_handler(number):
            action = ctypes.create_string_buffer(256)
            libc.sigaction(number, None, action)
            return action.raw[:8]

        def settings():
            return {
                "signals": [(signal.getsignal(n), c_handler(n)) for n in signal.valid_signals()],
                "mask": signal.pthread_sigmask(signal.SIG_BLOCK, []),
                "collector": (gc.isenabled(), gc.get_threshold()),
                "limits": (sys.getrecursionlimit(), sys.get_int_max_str_digits()),
                "hooks": (sys.excepthook, sys.unraisablehook, sys.stdout, sys.stderr),
                "threads": (threading.enumerate(), threading.stack_size(), sys.getswitchinterval()),
                "process": (dict(os.environ), os.getcwd(), locale.setlocale(locale.LC_ALL)),
                "reports": (warnings.filters[:], logging.root.handlers[:], logging.root.level),
                "random": (random.getstate(), np.random.get_state()[1].tolist()),
                "numpy": (np.geterr(), np.get_printoptions()),
                "numba": {n: v for n, v in vars(numba.config).items() if n.isupper()},
            }

        numba.njit(lambda: 0)()
        before = settings()
        import bitknight as bk
        for name in bk.__all__:
            getattr(bk, name)
        print(bk.bitboard.distance(-1, 1, 2**63))
        changed = [name for name, value in settings().items() if value != before[name]]
        print(changed, c_handler(signal.SIGINT) == bytes(libc.getpid))
    """
    for _ in "compiled", "loaded":
        assert children.run(code, BITKNIGHT_CACHE_DIR=children.cache) == "6\n[] True"


def test_helpers_take_keywords_defaults_and_constants(children):
    code = """
        from bitknight._jit.jit import inline, kernel, subroutine
        from bitknight._jit.simd import lane, splat

        @inline
        def last_lane(word, count):
            return lane(splat(word, count), count - 1)

        @subroutine
        def digits(ones, tens=0, hundreds=7):
            if ones > 9:
                raise ValueError("not a digit")
            return ones + 10 * tens + 100 * hundreds

        @kernel
        def answers(digit: int) -> tuple[int, int, int]:
            return digits(digit), digits(hundreds=digit, ones=2), last_lane(digit, 4)

        print(answers(3), digits(1, 2))
        try:
            answers(10)
        except ValueError as error:
            print(error)
    """
    for _ in "compiled", "loaded":
        output = children.run(code, BITKNIGHT_CACHE_DIR=children.cache)
        assert output == "(703, 302, 3) 721\nnot a digit"


def test_disabling_the_jit_is_a_clear_error(children):
    process = children.start(ONE_WORD, NUMBA_DISABLE_JIT=1)
    assert "unset NUMBA_DISABLE_JIT" in process.communicate()[1]
