"""The fuzzer passes on the product, and fails on a product with a planted fault."""

import pytest

import stress
from fuzzing.families import FAMILIES

RUN = "import stress, sys; sys.exit(stress.main({!r}.split()))"


@pytest.mark.parametrize("family", FAMILIES)
def test_no_mismatch(family, capsys):
    cases = "8" if family == "bulk" else "400"
    assert stress.main(["--seed", "1", "--cases", cases, "--only", family]) == 0
    assert capsys.readouterr().out.startswith(f"{cases} cases")


@pytest.mark.slow
def test_no_mismatch_in_a_longer_run():
    assert stress.main(["--seed", "2", "--cases", "50000"]) == 0


@pytest.mark.parametrize(
    "processor", ["generic", pytest.param("x86-64-v3", marks=pytest.mark.slow)]
)
def test_other_processors(children, processor):
    run = RUN.format("--seed 3 --cases 600")
    assert "no mismatch" in children.run(run, NUMBA_CPU_NAME=processor, NUMBA_CPU_FEATURES="")


FAULTS = {
    "a wrong file mask": ("(knights >> 2) & NOT_GH", "(knights >> 2) & NOT_H"),
    "cycle detection one step early": (
        "pairs = where(ahead == front, EMPTY, pairs - ONE)",
        "pairs = where(ahead & ~front == EMPTY, EMPTY, pairs - ONE)\n"
        "        ahead = where(ahead & ~front == EMPTY, front, ahead)",
    ),
    "lost parity": ("SETTLED + (k & 1)", "SETTLED"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught_shrunk_and_replayed(children, fault):
    source = children.copy_package() / "_kernels/frontier.py"
    sound, broken = FAULTS[fault]
    assert source.read_text().count(sound) == 1
    source.write_text(source.read_text().replace(sound, broken))

    def fail(options):
        run = children.start(RUN.format(options), BITKNIGHT_CACHE_DIR=children.cache)
        return children.finish(run, status=1)

    report = fail("--seed 1 --cases 2000 --only words")
    lines = report.splitlines()
    assert lines[0].startswith("Mismatch in bitboard.")
    assert "N" in "".join(lines[1:9]) and "".join(lines[1:9]).count("x") <= 8
    assert lines[-3].removeprefix("bitknight:").strip() != lines[-2].removeprefix("oracle:").strip()
    assert fail(lines[-1].partition("stress.py")[2]) == report
