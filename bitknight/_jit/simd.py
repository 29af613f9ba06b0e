"""Explicit SIMD for jitted code, behind ordinary operators.

*Lanes* are a vector of unsigned integers. They take `& | ^ ~ << >> + -`, and comparing them gives
*flags*. A plain integer operand is broadcast to all lanes. `where` and `any_of` accept plain values
too, so a function written with them serves one word or a vector of words unchanged. LLVM lowers the
vectors to whatever the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import config, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from bitknight._jit.jit import inline

I32 = ir.IntType(32)
I64 = ir.IntType(64)


def _has_wide_registers() -> bool:
    """Whether numba is compiling for AVX-512: by its settings, or else by this processor."""
    features = config.CPU_FEATURES
    if features is None:
        features = binding.get_host_cpu_features().flatten() if config.ENABLE_AVX else ""
    return "+avx512bw" in features or config.CPU_NAME == "x86-64-v4"


_IS_WIDE = _has_wide_registers()

REGISTER = 8 if _IS_WIDE else 4  # words
# The boards that a batch steps together. Fewer registers would leave the loop bound by latency, and
# more would spill onto the stack.
LANES = 4 * REGISTER


class Vector(types.Type):  # type: ignore[misc]
    """`count` lanes of `bits` bits. Flags have one bit."""

    def __init__(self, count: int, bits: int) -> None:
        self.count = count
        self.bits = bits
        super().__init__(f"Vector{count}x{bits}")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.IntType(vector.bits), vector.count))


register_model(Vector)(_VectorModel)


def primitive(define: Callable[..., Any]) -> Any:
    """An intrinsic whose constant arguments, such as a lane count, are known when it compiles."""
    return intrinsic(prefer_literal=True)(define)


def emit_splat(context: Any, builder: Any, value: Any, kind: Any, result: Any) -> Any:
    """`value` as the type `result`: an integer is repeated in every lane of a vector."""
    if isinstance(kind, Vector):
        return value
    word = context.cast(builder, value, kind, types.uint64)
    if not isinstance(result, Vector):
        return word
    blank = context.get_value_type(result)(None)
    first = builder.insert_element(blank, builder.trunc(word, blank.type.element), I32(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(I32, result.count)(None))


def _vector_among(*kinds: Any) -> Vector | None:
    vectors = {kind for kind in kinds if isinstance(kind, Vector)}
    return vectors.pop() if len(vectors) == 1 else None


def _define_operator(function: Any, emit: Callable[..., Any], bits: int | None = None) -> None:
    def typer(left: Any, right: Any) -> Any:
        vector = _vector_among(left, right)
        return Vector(vector.count, bits or vector.bits) if vector else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = _vector_among(*signature.args)
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(emit_splat(context, builder, *pair, vector) for pair in pairs))

    type_callable(function)(lambda context: typer)
    for kinds in (Vector, Vector), (Vector, types.Integer), (types.Integer, Vector):
        lower_builtin(function, *kinds)(lower)


def _comparison(symbol: str) -> Callable[..., Any]:
    """A signed comparison, as AVX2 has no other. `<` and `>` need lanes whose top bit is 0."""
    return lambda builder, left, right: builder.icmp_signed(symbol, left, right)


for _plain, _in_place, _emit in (
    (operator.and_, operator.iand, ir.IRBuilder.and_),
    (operator.or_, operator.ior, ir.IRBuilder.or_),
    (operator.xor, operator.ixor, ir.IRBuilder.xor),
    (operator.add, operator.iadd, ir.IRBuilder.add),
    (operator.sub, operator.isub, ir.IRBuilder.sub),
    (operator.lshift, operator.ilshift, ir.IRBuilder.shl),
    (operator.rshift, operator.irshift, ir.IRBuilder.lshr),
):
    _define_operator(_plain, _emit)
    _define_operator(_in_place, _emit)
for _symbol, _compare in (
    ("==", operator.eq),
    ("!=", operator.ne),
    (">", operator.gt),
    ("<", operator.lt),
):
    _define_operator(_compare, _comparison(_symbol), bits=1)

type_callable(operator.invert)(lambda _: lambda kind: kind if isinstance(kind, Vector) else None)
lower_builtin(operator.invert, Vector)(lambda _, builder, __, values: builder.not_(values[0]))


@primitive
def where(_: Any, flags: Any, yes: Any, no: Any) -> Any:
    """`yes` where `flags` is set and `no` elsewhere, with no branch. Integers become uint64."""
    result = types.uint64
    if isinstance(flags, Vector):
        result = _vector_among(yes, no) or Vector(flags.count, 64)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.select(
            values[0],
            emit_splat(context, builder, values[1], yes, result),
            emit_splat(context, builder, values[2], no, result),
        )

    return result(flags, yes, no), emit


@primitive
def splat(_: Any, word: Any, count: Any) -> Any:
    """`word` in each of `count` lanes."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    result = Vector(count.literal_value, 64)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return emit_splat(context, builder, values[0], word, result)

    return result(word, count), emit


@primitive
def bits_of(_: Any, flags: Any) -> Any:
    """Flags, or one bool, as the low bits of an integer."""
    packed = ir.IntType(flags.count if isinstance(flags, Vector) else 1)

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], packed), I64)

    return types.int64(flags), emit


@inline
def any_of(flags: Any) -> bool:
    return bool(bits_of(flags))


@primitive
def flags_of(_: Any, word: Any) -> Any:
    """The 64 bits of a word as 64 flags."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        if _IS_WIDE:
            return builder.bitcast(values[0], ir.VectorType(ir.IntType(1), 64))
        # Without mask registers, LLVM scalarises that cast. So give each lane a copy of its byte,
        # and test its bit.
        words = emit_splat(context, builder, values[0], types.uint64, Vector(8, 64))
        copies = builder.bitcast(words, ir.VectorType(ir.IntType(8), 64))
        order = ir.VectorType(I32, 64)([i // 16 * 16 + i // 8 for i in range(64)])
        bits = copies.type([1 << i % 8 for i in range(64)])
        tested = builder.and_(builder.shuffle_vector(copies, copies, order), bits)
        return builder.icmp_unsigned("==", tested, bits)

    return Vector(64, 1)(types.uint64), emit


@primitive
def lane(_: Any, lanes: Any, index: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return types.uint64(lanes, types.int64), emit


@primitive
def widen(_: Any, lanes: Any) -> Any:
    """Zero-extend narrow lanes to 32 bits."""
    result = Vector(lanes.count, 32)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.zext(values[0], context.get_value_type(result))

    return result(lanes), emit
