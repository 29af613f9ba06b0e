"""Explicit SIMD for jitted code, behind ordinary operators.

`load` gives *lanes*: a vector of unsigned integers. Lanes take `& | ^ ~ << >> + -`, and comparing
them gives *flags*. A plain integer beside lanes stands in every lane. `where` and `any_of` accept
plain values too, so a function written with them serves one word or a vector of words unchanged.
LLVM lowers the vectors to whatever the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from bitknight._kernels.jit import inline

_I32, _I64 = ir.IntType(32), ir.IntType(64)


def _has_wide_registers() -> bool:
    """Whether numba is compiling for AVX-512: by this processor's features, unless told others."""
    features = config.CPU_FEATURES
    if features is None:
        features = binding.get_host_cpu_features().flatten() if config.ENABLE_AVX else ""
    return "+avx512bw" in features or config.CPU_NAME == "x86-64-v4"


_IS_WIDE = _has_wide_registers()

REGISTER = 8 if _IS_WIDE else 4  # words
# Boards in a loop that runs until all are done. With fewer registers it waits on a hop's latency,
# and with more they spill.
LANES = 4 * REGISTER


class _Vector(types.Type):  # type: ignore[misc]
    """`count` lanes of `bits` bits. Flags have one bit."""

    def __init__(self, count: int, bits: int) -> None:
        self.count = count
        self.bits = bits
        super().__init__(f"Vector{count}x{bits}")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.IntType(vector.bits), vector.count))


register_model(_Vector)(_VectorModel)


def _primitive(define: Callable[..., Any]) -> Any:
    """An intrinsic whose constant arguments, such as a lane count, are known when it compiles."""
    return intrinsic(prefer_literal=True)(define)


def _spread(context: Any, builder: Any, value: Any, kind: Any, result: Any) -> Any:
    """`value` as the type `result`: an integer is repeated in every lane of a vector."""
    if isinstance(kind, _Vector):
        return value
    word = context.cast(builder, value, kind, types.uint64)
    if not isinstance(result, _Vector):
        return word
    blank = context.get_value_type(result)(None)
    first = builder.insert_element(blank, builder.trunc(word, blank.type.element), _I32(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(_I32, result.count)(None))


def _vector_among(*kinds: Any) -> _Vector | None:
    vectors = {kind for kind in kinds if isinstance(kind, _Vector)}
    return vectors.pop() if len(vectors) == 1 else None


def _define_operator(function: Any, emit: Callable[..., Any], bits: int | None = None) -> None:
    def typer(left: Any, right: Any) -> Any:
        vector = _vector_among(left, right)
        return _Vector(vector.count, bits or vector.bits) if vector else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = _vector_among(*signature.args)
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_spread(context, builder, *pair, vector) for pair in pairs))

    type_callable(function)(lambda context: typer)
    for kinds in (_Vector, _Vector), (_Vector, types.Integer), (types.Integer, _Vector):
        lower_builtin(function, *kinds)(lower)


def _comparison(symbol: str) -> Callable[..., Any]:
    """Signed, since AVX2 has no other kind: `>` is for numbers below 2**63."""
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
for _compare, _symbol in (operator.eq, "=="), (operator.ne, "!="), (operator.gt, ">"):
    _define_operator(_compare, _comparison(_symbol), bits=1)

type_callable(operator.invert)(lambda _: lambda kind: kind if isinstance(kind, _Vector) else None)
lower_builtin(operator.invert, _Vector)(lambda _, builder, __, values: builder.not_(values[0]))


@_primitive
def where(_: Any, flags: Any, yes: Any, no: Any) -> Any:
    """`yes` where `flags` is set and `no` elsewhere, with no branch. Integers become uint64."""
    result = types.uint64
    if isinstance(flags, _Vector):
        result = _vector_among(yes, no) or _Vector(flags.count, 64)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.select(
            values[0],
            _spread(context, builder, values[1], yes, result),
            _spread(context, builder, values[2], no, result),
        )

    return result(flags, yes, no), emit


@_primitive
def splat(_: Any, word: Any, count: Any) -> Any:
    """`word` in each of `count` lanes."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    result = _Vector(count.literal_value, 64)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _spread(context, builder, values[0], word, result)

    return result(word, count), emit


@_primitive
def bits_of(_: Any, flags: Any) -> Any:
    """Flags, or one bool, as the low bits of an integer."""
    packed = ir.IntType(flags.count if isinstance(flags, _Vector) else 1)

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], packed), _I64)

    return types.int64(flags), emit


@inline
def any_of(flags: Any) -> bool:
    return bool(bits_of(flags))


@_primitive
def flags_of(_: Any, word: Any) -> Any:
    """The 64 bits of a word as 64 flags."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        if _IS_WIDE:
            return builder.bitcast(values[0], ir.VectorType(ir.IntType(1), 64))
        # Without mask registers LLVM takes that cast apart bit by bit. So give each lane a copy
        # of its byte, and test its bit.
        words = _spread(context, builder, values[0], types.uint64, _Vector(8, 64))
        copies = builder.bitcast(words, ir.VectorType(ir.IntType(8), 64))
        order = ir.VectorType(_I32, 64)([i // 16 * 16 + i // 8 for i in range(64)])
        bits = copies.type([1 << i % 8 for i in range(64)])
        tested = builder.and_(builder.shuffle_vector(copies, copies, order), bits)
        return builder.icmp_unsigned("==", tested, bits)

    return _Vector(64, 1)(types.uint64), emit


@_primitive
def double_bytes(_: Any, words: Any) -> Any:
    """Each byte shifted up one bit, with no carry into the next. For lanes that is one addition."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        if not isinstance(words, _Vector):
            return builder.and_(builder.shl(values[0], _I64(1)), _I64(int("fe" * 8, 16)))
        parts = builder.bitcast(values[0], ir.VectorType(ir.IntType(8), 8 * words.count))
        return builder.bitcast(builder.add(parts, parts), values[0].type)

    return words(words), emit


@_primitive
def lane(_: Any, lanes: Any, index: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return types.uint64(lanes, types.int64), emit


@_primitive
def widen(_: Any, lanes: Any) -> Any:
    """Narrow lanes as lanes of 32 bits."""
    result = _Vector(lanes.count, 32)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.zext(values[0], context.get_value_type(result))

    return result(lanes), emit


@_primitive
def lowest_bit(_: Any, word: Any) -> Any:
    """The number of the lowest set bit. `word` must not be zero."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.uint64(types.uint64), emit


@_primitive
def highest_bit(_: Any, word: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.xor(builder.ctlz(values[0], cgutils.true_bit), _I64(63))

    return types.uint64(types.uint64), emit


@_primitive
def count_bits(_: Any, word: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.uint64), emit


@_primitive
def scratch(_: Any, count: Any) -> Any:
    """An array of `count` words, all zero, that lives on the stack until the kernel returns."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    kind, size = types.Array(types.uint64, 1, "C"), count.literal_value

    def emit(context: Any, builder: Any, _: Any, __: Any) -> Any:
        array = context.make_array(kind)(context, builder)
        data = cgutils.alloca_once(builder, _I64, size)
        cgutils.memset(builder, data, _I64(8 * size), 0)
        context.populate_array(
            array, data=data, shape=[_I64(size)], strides=[_I64(8)], itemsize=8, meminfo=None
        )
        return array._getvalue()

    return kind(count), emit


class _Span:
    """`count` items of a contiguous array from an index on."""

    def __init__(self, context: Any, builder: Any, kind: Any, values: Any, count: int) -> None:
        array, index = context.make_array(kind)(context, builder, values[0]), values[1]
        self.context, self.builder = context, builder
        self.type = ir.VectorType(ir.IntType(kind.dtype.bitwidth), count)
        self.pointer = builder.bitcast(builder.gep(array.data, [index]), self.type.as_pointer())
        self.index, self.size = index, array.nitems
        self.check(0)

    def check(self, item: int) -> None:
        if self.context.enable_boundscheck:
            index = self.builder.add(self.index, _I64(item))
            cgutils.do_boundscheck(self.context, self.builder, index, self.size)

    def branches(self) -> Any:
        """For all of the items inside the array, and for only some of them."""
        self.left = self.builder.sub(self.size, self.index)
        is_whole = self.builder.icmp_signed(">=", self.left, _I64(self.type.count))
        return self.builder.if_else(is_whole, likely=True)

    def masked(self, action: str, result: Any, before: Any, after: Any) -> Any:
        """LLVM's load or store of the items that come before the end of the array."""
        count = self.type.count
        positions = ir.Constant(ir.VectorType(_I64, count), list(range(count)))
        left = _spread(self.context, self.builder, self.left, types.int64, _Vector(count, 64))
        inside = self.builder.icmp_signed("<", positions, left)
        arguments = [*before, self.pointer, _I32(1), inside, *after]
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        name = f"llvm.masked.{action}.v{count}i{self.type.element.width}.p0"
        function = cgutils.get_or_insert_function(self.builder.module, signature, name)
        return self.builder.call(function, arguments)


def _loader(*, is_ragged: bool) -> Any:
    def load(_: Any, array: Any, index: Any, count: Any) -> Any:
        if not isinstance(count, types.IntegerLiteral):
            return None
        vector = _Vector(count.literal_value, array.dtype.bitwidth)

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            span = _Span(context, builder, array, values, vector.count)
            if not is_ragged:
                span.check(vector.count - 1)
                return builder.load(span.pointer, align=1)
            slot = cgutils.alloca_once(builder, span.type)
            with span.branches() as (whole, ragged):
                with whole:
                    builder.store(builder.load(span.pointer, align=1), slot)
                with ragged:
                    builder.store(span.masked("load", span.type, [], [span.type(None)]), slot)
            return builder.load(slot)

        return vector(array, types.int64, count), emit

    return _primitive(load)


def _storer(*, is_ragged: bool) -> Any:
    def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            span = _Span(context, builder, array, values, lanes.count)
            items = builder.trunc(values[2], span.type)
            if not is_ragged:
                span.check(lanes.count - 1)
                builder.store(items, span.pointer, align=1)
                return context.get_dummy_value()
            with span.branches() as (whole, ragged):
                with whole:
                    builder.store(items, span.pointer, align=1)
                with ragged:
                    span.masked("store", ir.VoidType(), [items], [])
            return context.get_dummy_value()

        return types.void(array, types.int64, lanes), emit

    return _primitive(store)


# `load(array, index, count)` gives lanes, and `store(array, index, lanes)` cuts them to the array's
# item size. Lanes past the end of the array read as zero, and are not written. Where there can be
# none, the `whole` forms save a branch, and the spills that come with it.
load, load_whole = _loader(is_ragged=True), _loader(is_ragged=False)
store, store_whole = _storer(is_ragged=True), _storer(is_ragged=False)


@_primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start bringing an item into the cache. An index out of bounds does no harm."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        pointer = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        signature = ir.FunctionType(ir.VoidType(), [pointer.type, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        builder.call(function, [pointer, _I32(1), _I32(3), _I32(1)])
        return context.get_dummy_value()

    return types.void(array, types.int64), emit
