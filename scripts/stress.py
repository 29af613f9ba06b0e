"""Compare every entry point with a naive oracle on random cases. Exits 1 on a mismatch."""

import argparse
import itertools
import os
import sys
import time
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the oracle's matrices are tiny

from tqdm import tqdm

from fuzzing.families import FAMILIES


def mismatch(check, case):
    """The first (entry point, answer, right answer) that differs, or None."""
    try:
        return next((found for found in check(case) if found[1] != found[2]), None)
    except Exception as error:
        return check.__name__, repr(error), "no exception"


def shrink(check, case):
    while smaller := next((other for other in case.smaller() if mismatch(check, other)), None):
        case = smaller
    return case


def parse_arguments(argv):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=Random().randrange(10**9))
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--seconds", type=float, default=30)
    length.add_argument("--cases", type=int)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--only", choices=FAMILIES, help="draw from this family alone")
    return parser.parse_args(argv)


def main(argv=None):
    arguments = parse_arguments(argv)
    deadline = time.monotonic() + arguments.seconds
    numbers = itertools.count(arguments.first)
    if arguments.cases is None:
        numbers = itertools.takewhile(lambda _: time.monotonic() < deadline, numbers)
    shares = [share for share, _, _ in FAMILIES.values()]
    done = boards = 0
    with tqdm(total=arguments.cases, unit=" cases", disable=None, leave=False) as bar:
        for number in itertools.islice(numbers, arguments.cases):
            random = Random(f"{arguments.seed}/{number}")
            (drawn,) = random.choices(list(FAMILIES), shares)
            family = arguments.only or drawn
            _, draw, check = FAMILIES[family]
            case = draw(random)
            if mismatch(check, case):
                bar.close()
                case = shrink(check, case)
                print(
                    "Mismatch in {}\n{case}\nbitknight: {}\noracle:    {}".format(
                        *mismatch(check, case), case=case
                    )
                )
                replay = f"--seed {arguments.seed} --first {number} --cases 1 --only {family}"
                print(f"Replay: python scripts/stress.py {replay}")
                return 1
            done, boards = done + 1, boards + getattr(case, "size", 1)
            bar.update()
    print(f"{done} cases of {boards:,} boards, no mismatch (seed {arguments.seed})")
    return 0


if __name__ == "__main__":
    sys.exit(main())
