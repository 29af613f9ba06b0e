"""`reach.cycle`, against a list of all the frontiers, each compared with all before it."""

from fuzzing import cases
from fuzzing.checks import board_of


def draw(random):
    return cases.small_board(random, 100) if random.random() < 0.7 else cases.on_8x8(random)


def naive_cycle(step, starts):
    """The frontiers until one repeats, where they settle, and their period."""
    frontiers = [frozenset(starts)]
    while (ahead := frozenset(step(frontiers[-1]))) not in frontiers:
        frontiers.append(ahead)
    settled = frontiers.index(ahead)
    return frontiers, settled, len(frontiers) - settled


def check(case):
    moves = case.oracle().moves
    _, *expected = naive_cycle(
        lambda squares: (to for s in squares for to in moves[s]), case.starts
    )
    yield "reach.cycle", list(board_of(case).flood(starts=case.starts).cycle()), expected
