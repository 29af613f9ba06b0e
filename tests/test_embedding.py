"""The product inside someone else's process. Every child checks its own answers."""

import sys

import pytest

import bitknight as bk


def test_four_processes_save_one_kernel_at_once(children):
    code = "from bitknight import bitboard; print(bitboard.distance(-1, 1, 2**63))"
    started = [children.start(code, BITKNIGHT_CACHE_DIR=children.cache) for _ in range(4)]
    assert list(map(children.finish, started)) == ["6"] * 4
    assert children.run(code, BITKNIGHT_CACHE_DIR=children.cache) == "6"
    assert len(list(children.cache.iterdir())) == 1


@pytest.mark.slow
def test_four_pieces_share_a_cold_cache(children):
    code = "import bitknight as bk; print(bk.Board(9, blocked=['e1'], piece=bk.{}).distance(0, 80))"
    pieces = {"KNIGHT": "6", "KING": "8", "WAZIR": "16", "CAMEL": "4"}
    for _ in "cold", "warm":
        started = [
            children.start(code.format(p), BITKNIGHT_CACHE_DIR=children.cache) for p in pieces
        ]
        assert list(map(children.finish, started)) == list(pieces.values())


def test_eight_threads_make_their_first_call_at_once(children):
    code = """
        import threading
        from concurrent.futures import ThreadPoolExecutor
        import bitknight as bk

        barrier = threading.Barrier(8)
        calls = [
            lambda: bk.bitboard.distance(-1, 1, 2**63),
            lambda: int(bk.batch.distance(-1, 1, 2**63)),
            lambda: bk.Board(8).flood("a1").distance("h8"),
            lambda: bk.Board(8, blocked=["a2"]).distance("a1", "h8"),
        ]
        with ThreadPoolExecutor(8) as pool:
            print(*pool.map(lambda call: (barrier.wait(), call())[1], calls * 2))
    """
    assert children.run(code, BITKNIGHT_CACHE_DIR=children.cache) == "6 6 6 6 6 6 6 6"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_after_threads_were_used(children, method):
    code = f"""
        import multiprocessing
        import numpy as np
        import bitknight as bk

        def threaded(_=None):
            starts = np.ones(1 << 19, np.uint64)
            return set(bk.batch.distance(-1, starts, 2**63, workers=2).tolist())

        if __name__ == "__main__":
            assert threaded() == {{6}}
            board = bk.Board(9, blocked=["c2"], piece=bk.KING)
            position = bk.Position.from_fen("4k3/8/8/8/8/2p5/8/1N2K3")
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                assert pool.map(threaded, range(2)) == [{{6}}, {{6}}]
                assert pool.apply(bk.bitboard.distance, (-1, 1, 2**63)) == 6
                assert pool.apply(board.path, ("a1", "i9", 10**18)) == board.path(0, 80, 10**18)
                assert pool.apply(position.flood, ["b1"], {{"capture": True}}).distance("c3") == 1
            print("done")
    """
    assert children.run(code) == "done"


def test_a_fork_while_another_thread_is_searching(children):
    code = """
        import os, threading, warnings
        import bitknight as bk

        def ask(size):
            return bk.Board(size, piece=bk.KING).flood(0).can_reach(0, 3)

        warnings.simplefilter("ignore", DeprecationWarning)  # Python 3.12 warns of such a fork
        ask(9)
        thread = threading.Thread(target=ask, args=[5000])
        thread.start()
        statuses = set()
        while thread.is_alive():
            if not (child := os.fork()):
                os._exit(0 if ask(9) else 1)
            statuses.add(os.waitpid(child, 0)[1])
        print(statuses)
    """
    assert children.run(code) == "{0}"


def test_a_fork_while_another_thread_is_compiling(children):
    code = """
        import os, signal, threading, time, warnings
        from numba.core import event
        from bitknight import bitboard

        class Pause(event.Listener):
            def on_start(self, _):
                if not compiling.is_set():
                    compiling.set()
                    time.sleep(1)

            def on_end(self, _):
                pass

        warnings.simplefilter("ignore", DeprecationWarning)
        compiling = threading.Event()
        event.register("numba:compile", Pause())
        threading.Thread(target=bitboard.attacks, args=[1]).start()
        compiling.wait()
        if not (child := os.fork()):
            signal.alarm(60)
            os._exit(bitboard.attacks(1).bit_count())
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    """
    assert children.run(code, BITKNIGHT_CACHE_DIR="off") == "2"


LONG_WORK = {
    "batch": "bk.batch.can_reach(-1, np.broadcast_to(np.uint64(1), n**2), 2**63, 99, workers=2)",
    "flood": "bk.Board(n, piece=bk.KING).flood(0)",
    "strip": "bk.Board(2, 4000 * n, blocked=[4000 * n]).distance(0, 8000 * n - 8)",
    "corridor": "[bk.Board(2, 500 * n).flood(0).start for _ in range(n // 80)]",
    "count": "bk.count_walks(bk.Board(8), 0, None, n)",
    "wide count": "bk.walk_counts(bk.Board(n // 8), 0, n // 30, mod=7)",
    "table of counts": "bk.shortest_path_counts(bk.Board(min(n, 4096)), 0, mod=7)",
    "frontier": "flooded(n).frontier(n)",
    "period": "bk.Board(n // 20, piece=bk.Piece([(1, 0), (0, 1), (-1, -1)])).frontier(0, 10**18)",
    "costs": "bk.cheapest_costs(bk.Board(n // 10), 0, np.ones((n // 10, n // 10), np.int32))",
    "matrix": "bk.count_walks(bk.Board(min(n // 10, 24)), 0, None, 10**100, mod=10**9)",
    "puzzle": "bk.Position.from_fen('8/' * 7 + 'K7').solve(0, range(n // 500 + 2))",
    "timeline": "bk.Timeline(np.zeros((2, n // 5, n // 5), bool)).distance(0, (n // 5) ** 2 - 1)",
    "tour search": "bk.find_tour(bk.Board(10 + n // 15_000, piece=bk.ZEBRA), 0, budget=10**12)",
    "tour": "[bk.find_tour(bk.Board(n // 4), 0) for _ in range(9)]",
}


@pytest.mark.parametrize("work", LONG_WORK)
def test_ctrl_c(children, work):
    """The bound is on the child's processor time, so a busy machine does not change it."""
    code = f"""
        import functools, signal, threading, time
        import numpy as np
        import bitknight as bk

        flooded = functools.cache(lambda n: bk.Board(min(n, 20_000)).flood(0))
        if "{work}" == "frontier":
            flooded(30_000)

        def work(n):
            return {LONG_WORK[work]}

        def interrupt():
            sent.append(time.clock_gettime(clock))
            signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        clock = time.pthread_getcpuclockid(threading.get_ident())
        sent = []
        work(80)
        try:
            threading.Timer(0.2, interrupt).start()
            work(30_000)
        except KeyboardInterrupt:
            print(time.clock_gettime(clock) - sent[0] < 0.5, bk.Board(8).flood("a1").distance("h8"))
    """
    assert children.run(code) == "True 6"


def test_input_past_each_limit_is_refused_under_a_memory_cap(children):
    long_line = children.folder / "long.fen"
    long_line.write_text("8" * 2**21)
    code = f"""
        import contextlib, io, resource
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))  # nearly all of it is for compiling
        import bitknight as bk
        from bitknight._cli import main

        huge, chessboard = bk.Board(10**9), bk.Board(8)
        for call in (
            lambda: bk.Board(10**19),
            lambda: bk.Piece((i, 1) for i in range(10**12)),
            lambda: huge.flood(0),
            lambda: huge.to_array(),
            lambda: huge.within(0, 10**9),
            lambda: bk.parse_diagram("." * (2**26 + 1)),
            lambda: bk.parse_diagram(".\\n" * 2**22),
            lambda: bk.answer_queries(["N......."] + ["........"] * 7, ["a1 " + "9" * 10**7]),
            lambda: chessboard.path(0, 0, 10**18)[:],
            lambda: chessboard.path(0, 0, 10**18).to_chess_moves(),
            lambda: bk.count_walks(chessboard, 0, 0, 10**9),
            lambda: bk.count_walks(huge, 0, None, 10**4, mod=7),
            lambda: bk.count_shortest_paths(huge, 0, (10**4, 10**4)),
            lambda: bk.shortest_paths(huge, 0, (10**9 - 1, 0)),
            lambda: bk.count_walks(bk.Board(4096), 0, None, 10**9),
            lambda: bk.count_walks(bk.Board(32768, blocked=["z9"]), 0, None, 16000),
            lambda: bk.parse_diagram("T" * 2**21),
            lambda: bk.walk_counts(huge, 0, 1),
            lambda: bk.visit(huge, 0, range(10**12)),
            lambda: bk.find_tour(huge, 0),
            lambda: bk.find_tour(bk.Board(8000, piece=bk.KING), 0),
        ):
            try:
                print("not refused:", type(call()))
            except bk.LimitError:
                pass
        for command in ["solve", "/dev/zero"], ["plan", "/dev/zero"], ["annotate", "{long_line}"]:
            with contextlib.redirect_stderr(io.StringIO()) as message:
                assert main(command) == 2
            assert "limit" in message.getvalue()
        with contextlib.redirect_stderr(io.StringIO()):
            assert main(["annotate", "/dev/zero"]) == 2
        assert bk.Board(16000, blocked=["z9"]).path("a1", "b3").move_count == 1  # makes no map
        for command, limit in (
            ("map a1 --size 20000", "16,777,216 squares for text"),
            ("count a1 --table --size 2600", "1,073,741,824 bytes"),
        ):
            with contextlib.redirect_stderr(io.StringIO()) as message:
                assert main(command.split()) == 2
            assert limit in message.getvalue()
        assert bk.shortest_path_counts(bk.Board(2600), 0, mod=10**9)[3, 3] == 2
        assert bk.Board(20000, blocked=["c3"]).flood("a1").distance((19998, 9999)) == 9999
        print("all refused")
    """
    assert children.run(code) == "all refused"


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "chess", None)
    with pytest.raises(ModuleNotFoundError, match="pip install chess"):
        bk.Board(8).path("g1", "f3").to_chess_moves()
