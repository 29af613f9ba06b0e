"""Moving lanes to and from arrays, and memory on the stack."""

from typing import Any

from llvmlite import ir
from numba import int64, types, uint64
from numba.core import cgutils

from bitknight._jit.jit import Word, Words, inline
from bitknight._jit.simd import I32, I64, Vector, emit_splat, primitive


@primitive
def scratch(_: Any, count: Any) -> Any:
    """An array of `count` words, all zero, that lives on the stack until the kernel returns."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    kind = types.Array(types.uint64, 1, "C")
    size = count.literal_value

    def emit(context: Any, builder: Any, _: Any, __: Any) -> Any:
        array = context.make_array(kind)(context, builder)
        data = cgutils.alloca_once(builder, I64, size)
        cgutils.memset(builder, data, I64(8 * size), 0)
        context.populate_array(
            array, data=data, shape=[I64(size)], strides=[I64(8)], itemsize=8, meminfo=None
        )
        return array._getvalue()

    return kind(count), emit


class _Span:
    """`count` items of a contiguous array from an index on."""

    def __init__(self, context: Any, builder: Any, kind: Any, values: Any, count: int) -> None:
        array = context.make_array(kind)(context, builder, values[0])
        index = values[1]
        self.context = context
        self.builder = builder
        self.type = ir.VectorType(ir.IntType(kind.dtype.bitwidth), count)
        self.pointer = builder.bitcast(builder.gep(array.data, [index]), self.type.as_pointer())
        self.index = index
        self.size = array.nitems
        self.check(0)

    def check(self, item: int) -> None:
        if self.context.enable_boundscheck:
            index = self.builder.add(self.index, I64(item))
            cgutils.do_boundscheck(self.context, self.builder, index, self.size)

    def branches(self) -> Any:
        """An if/else: the span lies wholly inside the array, or runs past its end."""
        self.left = self.builder.sub(self.size, self.index)
        is_whole = self.builder.icmp_signed(">=", self.left, I64(self.type.count))
        return self.builder.if_else(is_whole, likely=True)

    def masked(self, action: str, result: Any, before: Any, after: Any) -> Any:
        """LLVM's load or store of the items that come before the end of the array."""
        count = self.type.count
        positions = ir.Constant(ir.VectorType(I64, count), list(range(count)))
        left = emit_splat(self.context, self.builder, self.left, types.int64, Vector(count, 64))
        inside = self.builder.icmp_signed("<", positions, left)
        arguments = [*before, self.pointer, I32(1), inside, *after]
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        name = f"llvm.masked.{action}.v{count}i{self.type.element.width}.p0"
        function = cgutils.get_or_insert_function(self.builder.module, signature, name)
        return self.builder.call(function, arguments)


def _loader(*, is_ragged: bool) -> Any:
    def load(_: Any, array: Any, index: Any, count: Any) -> Any:
        if not isinstance(count, types.IntegerLiteral):
            return None
        vector = Vector(count.literal_value, array.dtype.bitwidth)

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

    return primitive(load)


def _storer(*, is_ragged: bool) -> Any:
    def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            vector = lanes if isinstance(lanes, Vector) else Vector(1, 64)  # a word is one lane
            span = _Span(context, builder, array, values, vector.count)
            items = builder.trunc(emit_splat(context, builder, values[2], lanes, vector), span.type)
            if not is_ragged:
                span.check(vector.count - 1)
                builder.store(items, span.pointer, align=1)
                return context.get_dummy_value()
            with span.branches() as (whole, ragged):
                with whole:
                    builder.store(items, span.pointer, align=1)
                with ragged:
                    span.masked("store", ir.VoidType(), [items], [])
            return context.get_dummy_value()

        return types.void(array, types.int64, lanes), emit

    return primitive(store)


# `load(array, index, count)` gives lanes, and `store(array, index, lanes)` cuts them to the array's
# item size. Lanes past the end of the array read as zero, and are not written. The two `*_whole`
# forms require every lane to be inside, which saves a branch and its register spills.
load = _loader(is_ragged=True)
store = _storer(is_ragged=True)
load_whole = _loader(is_ragged=False)
store_whole = _storer(is_ragged=False)


@inline
def item(column: Words, row: int) -> Word:
    """The value in one row of a column, which may have just one for all rows."""
    return column[uint64(row * int64(column.size > 1))]


@primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start bringing an item into the cache. An index out of bounds does no harm."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        pointer = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        signature = ir.FunctionType(ir.VoidType(), [pointer.type, I32, I32, I32])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        builder.call(function, [pointer, I32(1), I32(3), I32(1)])
        return context.get_dummy_value()

    return types.void(array, types.int64), emit
