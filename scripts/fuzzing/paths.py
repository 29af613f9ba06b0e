"""Shortest routes and their number, in batches."""

from collections import Counter
from random import Random

from bitknight import batch, bitboard


def paths(case):
    oracle = case.oracle()
    distances = oracle.distances(case.starts)
    moves = min((distances[t] for t in case.targets if t in distances), default=-1)
    walks = sum((oracle.walk_counts(s, max(moves, 0)) for s in set(case.starts)), Counter())

    random = Random(case.salt)
    rows = [[random.getrandbits(64), 1, 2**63] for _ in range(random.choice([1, 3, 17]))]
    row = random.randrange(len(rows))
    rows[row] = [bitboard.mask(*squares) for squares in (oracle.free, case.starts, case.targets)]
    columns = list(zip(*rows, strict=True))

    count = batch.count_shortest_paths(*columns)[row]
    yield "batch.count_shortest_paths", count, sum(walks[target] for target in set(case.targets))
    numbers = batch.paths(*columns)[row].tolist()
    yield "batch.paths, after the route", numbers[moves + 1 :], [-1] * (33 - moves)
    if route := [(number % 8, number // 8) for number in numbers[: moves + 1]]:
        facts = route[0] in case.starts, route[-1] in case.targets, oracle.is_walk(route)
        yield f"batch.paths: {route} starts, ends and moves well", facts, (True, True, True)
