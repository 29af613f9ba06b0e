"""Run the benchmarks, print their tables, and refresh the rows that docs/performance.md shows.

Needs Linux on x86-64, a C compiler and `pip install -e ".[bench]"`. Keep the machine idle.
"""

import argparse
import importlib.metadata
import os
import platform
import re
import subprocess
from pathlib import Path

from benchmarks import (
    batch_routes,
    boards,
    cliffs,
    first_use,
    game_boards,
    lookups,
    mazes,
    objects,
    pgn,
    positions,
    puzzles,
    routes,
    task,
    timelines,
    words,
)
from benchmarks.harness import RATIO_HEADINGS

PAGE = Path(__file__).parent.parent / "docs/performance.md"


def machine():
    info = Path("/proc/cpuinfo").read_text()
    model, family = (re.search(rf"{key}\s*: (.*)", info)[1] for key in ("model name", "cpu family"))
    vectors = "AVX-512" if "avx512f" in info else "AVX2" if "avx2" in info else "no AVX2"
    packages = (
        "numba",
        "numpy",
        "chess",
        "scipy",
        "networkx",
        "tcod",
        "rust-pgn-reader-python-binding",
    )
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in packages)
    compiler = subprocess.check_output(["cc", "--version"], text=True).splitlines()[0]
    yield "Machine", ""
    yield "Processor", f"{model} (family {family}), {vectors}, {os.cpu_count()} cores"
    yield "Software", f"Python {platform.python_version()}, {versions}"
    yield "C", f"{compiler}, `-O3`, for the same instructions as numba"


def memory():
    yield "Work", "Peak memory"
    for module in task, words, boards, game_boards, timelines, positions, pgn, routes:
        yield from module.memory()


TABLES = {
    table.__name__: table
    for table in (
        machine,
        task.task,
        task.many_tasks,
        task.solve,
        objects.objects,
        words.batches,
        lookups.batch_lookups,
        lookups.flood_lookups,
        words.variations,
        words.workers,
        batch_routes.batch_routes,
        words.single_calls,
        words.start_up,
        first_use.first_use,
        boards.large_boards,
        boards.scaling,
        cliffs.near_questions,
        cliffs.cliffs,
        game_boards.game_boards,
        timelines.timelines,
        positions.chess_positions,
        pgn.pgn,
        puzzles.puzzles,
        puzzles.large_puzzles,
        puzzles.made_puzzles,
        routes.routes,
        routes.costs,
        routes.refusals,
        mazes.mazes,
        memory,
    )
}


def name_of(row):
    """A row is known by its work, and by its peer if it has one."""
    return (row[0], row[2]) if len(row) == len(RATIO_HEADINGS) else (row[0], len(row))


def line_of(row):
    return f"| {' | '.join(row)} |"


def refreshed(page, rows):
    """The page chooses which rows it shows. Each of those gets its new figures."""
    new_lines = {name_of(row): line_of(row) for row in rows}

    def new_line(match):
        return new_lines.get(name_of(match[1].split(" | ")), match[0])

    return re.sub(r"(?m)^\| (.*) \|$", new_line, page)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES), metavar="TABLE")
    parser.add_argument("--dry-run", action="store_true", help="print, and write nothing")
    arguments = parser.parse_args()
    for name in arguments.only:
        headings, *rows = TABLES[name]()
        table = headings, ["---"] * len(headings), *rows
        print(name, "", *map(line_of, table), "", sep="\n", flush=True)
        if not arguments.dry_run:
            PAGE.write_text(refreshed(PAGE.read_text(), rows))


if __name__ == "__main__":
    main()
