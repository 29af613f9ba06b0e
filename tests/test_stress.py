"""The fuzzer passes on the product, and fails on a product with a planted fault."""

from random import Random

import pytest

import stress
from bitknight._engines.searches import far
from fuzzing.families import FAMILIES
from fuzzing.seams import shrunk

RUN = "import stress, sys; sys.exit(stress.main({!r}.split()))"
CASES_IF_COSTLY = {"bulk": 8, "tasks": 100, "task-files": 100, "detours": 40, "far-ends": 100}


@pytest.mark.parametrize("family", FAMILIES)
def test_no_mismatch(family, capsys):
    cases = str(CASES_IF_COSTLY.get(family, 200))
    assert stress.main(["--seed", "1", "--cases", cases, "--only", family]) == 0
    assert capsys.readouterr().out.startswith(f"{cases} cases")


def test_a_seam_that_no_longer_exists_is_an_error():
    with pytest.raises(AttributeError, match="_GONE"), shrunk(Random(0), {far: {"_GONE": [1]}}):
        pytest.fail("the case ran without its seam")


@pytest.mark.slow
def test_no_mismatch_in_a_longer_run():
    assert stress.main(["--all", "--seed", "2", "--cases", "50000"]) == 0


def test_vector_code_on_a_processor_without_avx(children):
    code = """
        from bitknight import batch
        print(batch.distance(-1, 1, batch.masks(range(64))).tolist()[::9])
    """
    diagonal = children.run(code, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
    assert diagonal == "[0, 4, 4, 2, 4, 4, 4, 6]"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("processor", "options"),
    [
        ("generic", "--cases 3 --only bulk"),
        ("generic", "--cases 2000 --all"),
        ("x86-64-v3", "--cases 2000 --all"),
    ],
)
def test_other_processors(children, processor, options):
    run = RUN.format(f"--seed 3 {options}")
    assert "no mismatch" in children.run(run, NUMBA_CPU_NAME=processor, NUMBA_CPU_FEATURES="")


@pytest.mark.slow
@pytest.mark.parametrize("is_wide", [False, True])
def test_the_lane_counts_of_every_width_on_this_processor(children, is_wide):
    source = children.copy_package() / "_jit/simd.py"
    assert source.read_text().count("= _has_wide_registers()") == 1
    source.write_text(source.read_text().replace("= _has_wide_registers()", f"= {is_wide}"))
    for options in "--cases 20 --only bulk", "--cases 3000 --all":
        run = RUN.format(f"--seed 4 {options}")
        assert "no mismatch" in children.run(run, BITKNIGHT_CACHE_DIR=children.cache)


# Each fault: the family that must catch it, its file, and the edit.
FAULTS = {
    "a wrong file mask": (
        "words",
        "_core/knight",
        "(knights >> 2) & NOT_GH",
        "(knights >> 2) & NOT_H",
    ),
    "cycle detection one step early": (
        "words",
        "_core/knight",
        "pairs = where(ahead == squares, EMPTY, pairs - ONE)",
        "pairs = where(ahead & ~squares == EMPTY, EMPTY, pairs - ONE)\n"
        "        ahead = where(ahead & ~squares == EMPTY, squares, ahead)",
    ),
    "lost parity": (
        "words",
        "_core/knight",
        "    pairs = k >> 1\n    while",
        "    pairs = k >> 1\n    squares = where(k > np.uint64(200), starts, squares)\n    while",
    ),
    "a first pass that is too sure": ("bulk", "_batches/prefilter", "moves > 6", "moves > 7"),
}
QUICK_FAULT = "a wrong file mask"  # the others are found later, after more kernels have compiled


@pytest.mark.parametrize(
    "fault",
    [QUICK_FAULT, *(pytest.param(f, marks=pytest.mark.slow) for f in FAULTS if f != QUICK_FAULT)],
)
def test_a_planted_fault_is_caught_shrunk_and_replayed(children, fault):
    family, file, sound, broken = FAULTS[fault]
    source = children.copy_package() / f"{file}_kernel.py"
    assert source.read_text().count(sound) == 1
    source.write_text(source.read_text().replace(sound, broken))

    def fail(options):
        run = children.start(RUN.format(options), BITKNIGHT_CACHE_DIR=children.cache)
        return children.finish(run, status=1)

    report = fail(f"--seed 1 --cases 2000 --only {family}")
    lines = report.splitlines()
    assert lines[0].startswith(
        "Mismatch in batch." if family == "bulk" else "Mismatch in bitboard."
    )
    assert "N" in "".join(lines[1:9]) and "".join(lines[1:9]).count("x") <= (
        20 if family == "bulk" else 8
    )
    assert lines[-3].removeprefix("bitknight:").strip() != lines[-2].removeprefix("oracle:").strip()
    assert fail(lines[-1].partition("stress.py")[2]) == report
