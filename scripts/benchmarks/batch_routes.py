"""Batches of shortest routes, and of their counts."""

import functools

import chess
import numpy as np

from benchmarks.harness import RATIO_HEADINGS, for_each_width, race, versus
from benchmarks.words import ROWS, against_c, hop, random_rows
from bitknight import batch

PYTHON_ROWS = 5000


def layers_of(free, starts, targets):
    layers = [starts]
    while layers[-1] and not layers[-1] & targets:
        free &= ~layers[-1]
        layers.append(hop(layers[-1]) & free)
    return layers if layers[-1] else []


def int_path(free, starts, targets):
    route = []
    choices = targets
    for layer in reversed(layers_of(free, starts, targets)):
        route.append(chess.lsb(choices & layer))
        choices = chess.BB_KNIGHT_ATTACKS[route[-1]]
    return route[::-1] + [-1] * (34 - len(route))


def int_count(free, starts, targets):
    layers = layers_of(free, starts, targets)
    counts = dict.fromkeys(chess.scan_reversed(layers.pop() & targets), 1) if layers else {}
    for layer in reversed(layers):
        later_counts = counts
        counts = {}
        for square, count in later_counts.items():
            for before in chess.scan_reversed(chess.BB_KNIGHT_ATTACKS[square] & layer):
                counts[before] = counts.get(before, 0) + count
    return sum(counts.values())


def rows_for(name, out, in_python):
    free, starts, targets, _ = random_rows(0.3)
    three_targets = targets | np.roll(targets, 1) | np.roll(targets, 2)
    inputs = {
        "30% blocked": (free, starts, targets),
        "50% blocked": random_rows(0.5)[:3],
        "30% blocked, 3 targets": (free, starts, three_targets),
    }
    for label, columns in inputs.items():
        ours, theirs = against_c(name, columns, out, [name])
        yield versus(f"`batch.{name}`, {label}", ours, "C, one at a time", theirs)

    some = [column[:PYTHON_ROWS].tolist() for column in (free, starts, targets)]
    ours, theirs = race(
        functools.partial(getattr(batch, name), free, starts, targets, out=out),
        lambda: list(map(in_python, *some)),
        seconds=1,
        same=lambda ours, theirs: np.array_equal(ours[:PYTHON_ROWS], theirs[:PYTHON_ROWS]),
    )
    work = f"`batch.{name}`, 30% blocked"
    yield versus(work, ours / ROWS, "a bitboard in Python ints", theirs / PYTHON_ROWS)


@for_each_width
def batch_routes():
    yield RATIO_HEADINGS
    yield from rows_for("paths", np.empty((ROWS, 34), np.int8), int_path)
    yield from rows_for("count_shortest_paths", np.empty(ROWS, np.int64), int_count)
