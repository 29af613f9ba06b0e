"""An 8x8 board with a byte for each square, held in eight lanes: one word for each rank.

Shifting the lanes by 8 bits moves every byte one file, and drops those that leave the board.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from bitknight._jit.simd import I32, I64, Vector, primitive

_BOARD = Vector(8, 64)
_RANKS = ir.VectorType(I64, 8)
_BYTES = ir.VectorType(ir.IntType(8), 64)


@primitive
def from_flags(_: Any, flags: Any) -> Any:
    """255 on each square whose flag is set, and 0 elsewhere."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.bitcast(builder.sext(values[0], _BYTES), _RANKS)

    return _BOARD(flags), emit


@primitive
def add(_: Any, one: Any, other: Any) -> Any:
    """The sum on each square, or 255 if it is more than that."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        signature = ir.FunctionType(_BYTES, [_BYTES, _BYTES])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.uadd.sat.v64i8")
        sums = builder.call(function, [builder.bitcast(value, _BYTES) for value in values])
        return builder.bitcast(sums, _RANKS)

    return _BOARD(one, other), emit


@primitive
def shift_ranks(_: Any, board: Any, ranks: Any) -> Any:
    """The board moved up by a constant number of ranks, or down if that is negative."""
    if not isinstance(ranks, types.IntegerLiteral):
        return None
    sources = [rank - ranks.literal_value for rank in range(8)]
    order = ir.VectorType(I32, 8)([source if 0 <= source < 8 else 8 for source in sources])

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.shuffle_vector(values[0], _RANKS(None), order)  # lane 8 is a zero

    return _BOARD(board, ranks), emit


@primitive
def total(_: Any, board: Any) -> Any:
    """The sum of all 64 bytes."""
    wide = ir.VectorType(I32, 64)

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        signature = ir.FunctionType(I32, [wide])
        name = "llvm.vector.reduce.add.v64i32"
        function = cgutils.get_or_insert_function(builder.module, signature, name)
        numbers = builder.zext(builder.bitcast(values[0], _BYTES), wide)
        return builder.zext(builder.call(function, [numbers]), I64)

    return types.int64(board), emit
