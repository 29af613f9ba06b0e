"""What all readers share: decoding, and the rule for skipped lines."""

import bz2
import gzip
import lzma
from random import Random

import pytest

from fuzzing import damage

FEN = b"4k3/8/8/4B2n/8/8/8/4K3 b - - 0 1"


@pytest.mark.filterwarnings("ignore:invalid escape sequence")  # of Python's parser, at a typo
def test_a_labelled_or_damaged_line_never_gives_less_data():
    for seed in range(2000):
        case = damage.draw(Random(seed))
        for name, found, expected in damage.check(case):
            assert found == expected, f"{name}, on\n{case.damaged}"


@pytest.mark.parametrize(
    "data",
    [
        *(packer.compress(FEN) for packer in (gzip, bz2, lzma)),
        b"(\xb5/\xfd\x04X\x01\x01\x00" + FEN,
        b"P*M\x18\x04\0\0\0;\0\0\0(\xb5/\xfd",
        b"PAR1\x15\x04\x15\x90\x15LL\x15\x02\x15\0\x12\0\0 \0\0\0" + FEN,
    ],
    ids=["gzip", "bzip2", "xz", "zstd", "pzstd", "parquet"],
)
def test_bytes_that_are_not_text(cli, data):
    for command in "annotate", "solve", "plan":
        result = cli(command, "-", stdin=data)
        assert result.status == 2 and "compressed" in result.err and "--encoding" in result.err
