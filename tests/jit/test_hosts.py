"""A first call from awkward places in a user's program, and interrupts during it."""

import pytest

# A hang ends the child with its stacks on standard error.
WATCHDOG = "import faulthandler; faulthandler.dump_traceback_later(200, exit=True)\nif True:"

HOSTS = {
    "while logging": """
        import io, logging
        from bitknight import bitboard

        class Lazy:
            def __str__(self):
                return f"knights: {bitboard.attacks(1).bit_count()}"

        logging.basicConfig(level=logging.DEBUG, stream=(log := io.StringIO()))
        logging.info("%s", Lazy())
        print(log.getvalue().split("knights: ")[1])
    """,
    "with garbage whose finalizers need this thread": """
        import gc, sqlite3, threading, tkinter
        from bitknight import bitboard

        database = sqlite3.connect(":memory:")
        database.execute("create table log (line)")
        lock = threading.RLock()
        tcl = tkinter.Tcl()

        class Garbage:
            def __init__(self):
                self.cycle = self, tkinter.StringVar(tcl)

            def __del__(self):
                with lock:
                    database.execute("insert into log values (1)")
                    database.commit()

        def callback():
            gc.collect()
            Garbage()
            with lock:
                print(bitboard.attacks(1).bit_count())
            gc.collect()
            assert database.execute("select * from log").fetchall() == [(1,)]

        tcl.call(tcl.register(callback))
    """,
    "at exit": """
        import atexit
        from bitknight import bitboard

        atexit.register(lambda: print(bitboard.attacks(1).bit_count()))
    """,
    "in an overload, while another thread makes a first call": """
        import threading, time
        import numba, numba.extending
        from bitknight import bitboard

        def corner():
            pass

        @numba.extending.overload(corner)
        def _():
            if not other.ident:
                other.start()
                time.sleep(0.5)  # so that it waits for numba's lock
            count = bitboard.attacks(1).bit_count()
            return lambda: count

        other = threading.Thread(target=bitboard.within, args=[-1, 1, 1])
        print(numba.njit(lambda: corner())())
        other.join()
    """,
}


@pytest.mark.parametrize("host", HOSTS)
def test_a_first_call_returns(children, host):
    if "tkinter" in HOSTS[host]:
        pytest.importorskip("tkinter")
    for _ in "compiled", "loaded":
        assert children.run(WATCHDOG + HOSTS[host], BITKNIGHT_CACHE_DIR=children.cache) == "2"


def test_a_first_call_in_a_finalizer_at_shutdown_ends(children):
    """Python imports nothing by then, so numba may raise, as for any function of its own."""
    code = """
        from bitknight import bitboard

        class Last:
            def __del__(self):
                try:
                    print(bitboard.attacks(1).bit_count())
                except ImportError:
                    print("too late to import")

        last = Last()
    """
    answer = children.run(WATCHDOG + code, BITKNIGHT_CACHE_DIR=children.cache)
    assert answer in ("2", "too late to import")


def test_a_first_call_starts_no_thread(children):
    code = """
        import threading
        from bitknight import bitboard

        threading.Thread.start = None
        print(bitboard.attacks(1).bit_count())
    """
    assert children.run(code, BITKNIGHT_CACHE_DIR="off") == "2"


def test_no_import_waits_for_numbas_lock(children):
    """If one did, it could deadlock with a thread that imports it while it holds that lock."""
    code = """
        import importlib, pkgutil, threading
        from numba.core.compiler_lock import global_compiler_lock
        import bitknight

        def import_all():
            for module in pkgutil.walk_packages(bitknight.__path__, "bitknight."):
                importlib.import_module(module.name)
            print("imported")

        with global_compiler_lock:
            (thread := threading.Thread(target=import_all)).start()
            thread.join()
    """
    assert children.run(WATCHDOG + code) == "imported"


# The moments are a callback from LLVM, a finalizer, numba's type inference, and the saving.
MOMENTS = ["_raw_object_cache_notify", "__del__", "propagate", "_checksum"]
INTERRUPT = """
import signal, sys
from bitknight import bitboard

def interrupt(frame, event, _):
    if event == "call" and frame.f_code.co_name == "{}":
        sys.setprofile(None)
        print("interrupted", flush=True)
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
bitboard.attacks(1)  # so that numba's imports are not profiled
sys.setprofile(interrupt)
"""


@pytest.mark.parametrize("moment", MOMENTS)
def test_an_interrupt_leaves_no_wrong_kernel(children, moment):
    ask = "print(bitboard.distance(-1, 1, 2**63))"
    code = f"try:\n    {ask}\nexcept (KeyboardInterrupt, RuntimeError):\n    pass\n"
    code += f"import shutil; shutil.copytree('{children.cache}', '{children.folder}/kept')\n{ask}"
    process = children.start(INTERRUPT.format(moment) + code, BITKNIGHT_CACHE_DIR=children.cache)
    assert process.communicate()[0].split() in (["interrupted", "6"], ["interrupted", "6", "6"])
    for cache in children.cache, children.folder / "kept":
        again = f"from bitknight import bitboard; {ask}"
        assert children.run(again, BITKNIGHT_CACHE_DIR=cache) == "6"


@pytest.mark.parametrize("moment", MOMENTS[:2])
def test_ctrl_c_ends_the_command_while_it_compiles(children, moment):
    code = "import bitknight.__main__ as command\n"
    code += "sys.argv[1:] = 'distance a1 h8 --svg'.split() + [__file__ + '.svg']\ncommand.run()"
    process = children.start(INTERRUPT.format(moment) + code, BITKNIGHT_CACHE_DIR="off")
    assert children.finish(process, status=130) == "interrupted"
    assert [path.name for path in children.folder.iterdir()] == ["child_0.py"]


@pytest.mark.slow
def test_logging_a_flood_with_an_empty_cache(children):
    code = """
        import io, logging
        import bitknight as bk

        logging.basicConfig(level=logging.DEBUG, stream=(log := io.StringIO()))
        logging.info("%s", bk.Board(8).flood("a1"))
        print("1 0 3 2 3 2 3 4 5" in log.getvalue())
    """
    assert children.run(WATCHDOG + code, BITKNIGHT_CACHE_DIR="off") == "True"
