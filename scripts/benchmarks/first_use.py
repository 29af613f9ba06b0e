"""The wait for compiling, in a fresh process with an empty cache."""

import tempfile

from benchmarks.harness import SCRATCH, SCRIPTS, child, duration, race, ratio

TRIVIAL = "import numba; print(numba.njit(lambda x: x + 1)(1))"
PROGRAMS = {
    "The README's board: `can_reach`, `path` and `explain`": (
        "import bitknight as bk; board = bk.Board(8, blocked=['c2', 'd4']); "
        "print(board.can_reach('a1', 'h8', 10**18), board.path('a1', 'h8'), "
        "board.explain('a1', 'h8', 7))"
    ),
    "`find_tour`, 8x8": "import bitknight as bk; print(bk.find_tour(bk.Board(8), 'a1'))",
    "`Position.solve` from a FEN, with its route": (
        "import bitknight as bk; position = bk.Position.from_fen('4k3/8/8/8/8/2p5/8/1N2K3'); "
        "print(position.solve('b1', 'capture_all').route)"
    ),
}


def first_use():
    # numba loads these if they are installed, which would add to every row and shrink the ratios.
    hidden = SCRATCH / "optional"
    hidden.mkdir(exist_ok=True)
    for name in "scipy", "cffi":
        (hidden / f"{name}.py").write_text("raise ImportError")

    def cold(program):
        path = f"{hidden}:{SCRIPTS.parent}"
        return lambda: child(
            "-c", program, PYTHONPATH=path, BITKNIGHT_CACHE_DIR=tempfile.mkdtemp(dir=SCRATCH)
        )

    trivial, *times = race(*map(cold, [TRIVIAL, *PROGRAMS.values()]), seconds=0, same=None)
    yield "Whole process, empty cache", "Time", "Against the first (range)"
    yield "A script that compiles `x + 1` with numba", duration(trivial), "1x"
    for name, time in zip(PROGRAMS, times, strict=True):
        yield name, duration(time), ratio(time, trivial)
