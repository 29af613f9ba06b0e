"""Constants, bit scans and random numbers for 64-bit words.

The constants are uint64, so results stay unsigned.
"""

from typing import Any

import numpy as np
from numba import int64, types
from numba.core import cgutils

from bitknight._jit.jit import OutWords, inline
from bitknight._jit.simd import I64, primitive

EMPTY = np.uint64(0)
ONE = np.uint64(1)
FULL = ~EMPTY

_MULTIPLIER = np.uint64(6364136223846793005)  # of Knuth's 64-bit congruential generator


@primitive
def lowest_bit(_: Any, word: Any) -> Any:
    """The number of the lowest set bit. `word` must not be zero."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.uint64(types.uint64), emit


@primitive
def highest_bit(_: Any, word: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.xor(builder.ctlz(values[0], cgutils.true_bit), I64(63))

    return types.uint64(types.uint64), emit


@primitive
def count_bits(_: Any, word: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.uint64), emit


@inline
def random_below(state: OutWords, bound: int) -> int:
    """A random number, for a `bound` of up to 2**31. `state[0]` is the generator's one word."""
    state[0] = state[0] * _MULTIPLIER + ONE
    return int64(state[0] >> 32) * bound >> 32  # type: ignore[no-any-return]
