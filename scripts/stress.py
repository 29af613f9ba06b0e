"""Put random cases to bitknight and to a naive oracle; or put random tasks to your own program.

With no options it runs the family `tasks`. It exits 1 on a mismatch, after shrinking the case.
"""

import argparse
import itertools
import os
import shlex
import shutil
import sys
import time
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the oracle's matrices are tiny

from fuzzing.families import FAMILIES

AGAINST = """judge this program, with bitknight as the oracle. The command is split into words, with
no shell. On standard input it gets 8 rows, the number of queries, and the queries. It prints the
letters"""


def mismatch(check, case):
    """The first (entry point, answer, right answer) that differs, or None."""
    try:
        return next((found for found in check(case) if found[1] != found[2]), None)
    except Exception as error:
        return check.__name__, repr(error), "no exception"


def shrink(check, case, found):
    """The smallest case that still fails, and its mismatch."""
    while True:
        failures = ((other, mismatch(check, other)) for other in case.smaller())
        if not (smaller := next((pair for pair in failures if pair[1]), None)):
            return case, found
        case, found = smaller


def parse_arguments(argv):
    families = (f"  {name:14}{family.summary}" for name, family in FAMILIES.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(["families:", *families]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--all", action="store_true", help="draw from every family")
    what.add_argument("--only", choices=FAMILIES, metavar="FAMILY", help="draw from this family")
    what.add_argument("--against", metavar="COMMAND", type=shlex.split, help=AGAINST)
    parser.add_argument("--timeout", type=float, default=5, help="seconds for COMMAND on one task")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--seconds", type=float, default=30, help="how long to run; 30 by default")
    length.add_argument("--cases", type=int, help="how many cases to run")
    parser.add_argument("--seed", type=int, default=Random().randrange(10**9), help="repeat a run")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    arguments = parser.parse_args(argv)

    if arguments.against is not None and not shutil.which([*arguments.against, ""][0]):
        parser.error(f"--against: {shlex.join(arguments.against)!r} is no program that can be run")
    if (
        min(arguments.timeout, arguments.seconds, 1 if arguments.cases is None else arguments.cases)
        <= 0
    ):
        parser.error("--timeout, --seconds and --cases must be more than 0")
    names = list(FAMILIES) if arguments.all else [arguments.only or "tasks"]
    try:
        return arguments, {name: FAMILIES[name].load() for name in names}
    except ModuleNotFoundError as error:
        parser.error(f'{error}; run pip install ".[test]", or pip install . for the family tasks')


def report(arguments, family, number, case, found):
    entry, answer, right = found
    if arguments.against:
        from fuzzing.judge import reasons

        print(f"Your program fails on this task:\n{case}")
        print(f"Its answer:       {answer}\nThe right answer: {right}", *reasons(case), sep="\n")
        command = shlex.quote(shlex.join(arguments.against))
        choice = f"--against {command} --timeout {arguments.timeout:g}"
    else:
        print(f"Mismatch in {entry}\n{case}\nbitknight: {answer}\noracle:    {right}")
        choice = f"--only {family}"
    case_options = f"--seed {arguments.seed} --first {number} --cases 1"
    print(f"Replay: python scripts/stress.py {case_options} {choice}")


def show_progress(text):
    if sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)


def main(argv=None):
    arguments, families = parse_arguments(argv)
    if arguments.against:
        from fuzzing.judge import Judge

        families["tasks"] = families["tasks"][0], Judge(arguments.against, arguments.timeout)
    deadline = time.monotonic() + arguments.seconds
    shares = [FAMILIES[name].share for name in families]
    done = boards = 0
    for number in itertools.islice(itertools.count(arguments.first), arguments.cases):
        random = Random(f"{arguments.seed}/{number}")
        (family,) = random.choices(list(families), shares)
        draw, check = families[family]
        case = draw(random)
        if found := mismatch(check, case):
            show_progress("")
            report(arguments, family, number, *shrink(check, case, found))
            return 1
        done, boards = done + 1, boards + getattr(case, "size", 1)
        show_progress(f"{done:,} cases")
        if arguments.cases is None and time.monotonic() > deadline:
            break
    show_progress("")
    print(f"{done} cases of {boards:,} boards, no mismatch (seed {arguments.seed})")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
