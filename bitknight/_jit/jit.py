"""How everything is compiled.

`@kernel` marks a function that Python calls. Its annotations are its one signature, so no argument
value can trigger a second compilation. An argument may be a NamedTuple, whose arrays must be
read-only or writable exactly as declared.

`@inline` and `@subroutine` mark helpers, which jitted code calls.
"""

import functools
import os
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args

import numba
from numba import types
from numba.core.compiler_lock import global_compiler_lock

from bitknight._jit import cache, pipeline

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _array(dtype: Any, ndim: int = 1, *, out: bool = False) -> Any:
    """A C-contiguous array type. Inputs are read-only, so mmap and Arrow arrays are accepted."""
    return types.Array(dtype, ndim, "C", readonly=not out)


Word: TypeAlias = Annotated[Any, types.uint64]
# `bytes` and `bytearray` cross into a kernel faster than an array does.
Text: TypeAlias = Annotated[Any, types.Bytes(types.uint8, 1, "C", readonly=True)]
Buffer: TypeAlias = Annotated[Any, types.ByteArray(types.uint8, 1, "C")]
Bytes: TypeAlias = Annotated[Any, _array(types.uint8)]
Int32s: TypeAlias = Annotated[Any, _array(types.int32)]
Ints: TypeAlias = Annotated[Any, _array(types.int64)]
Words: TypeAlias = Annotated[Any, _array(types.uint64)]
Int32Table: TypeAlias = Annotated[Any, _array(types.int32, 2)]
IntTable: TypeAlias = Annotated[Any, _array(types.int64, 2)]
WordTable: TypeAlias = Annotated[Any, _array(types.uint64, 2)]
OutBytes: TypeAlias = Annotated[Any, _array(types.uint8, out=True)]
OutInt32s: TypeAlias = Annotated[Any, _array(types.int32, out=True)]
OutInts: TypeAlias = Annotated[Any, _array(types.int64, out=True)]
OutWords: TypeAlias = Annotated[Any, _array(types.uint64, out=True)]
OutInt32Table: TypeAlias = Annotated[Any, _array(types.int32, 2, out=True)]
OutIntTable: TypeAlias = Annotated[Any, _array(types.int64, 2, out=True)]
OutWordTable: TypeAlias = Annotated[Any, _array(types.uint64, 2, out=True)]

_PLAIN = {int: types.int64, bool: types.boolean, None: types.void}

# No kernel allocates, so reference counts (_nrt) would only slow the loops down.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# For each kernel that has been imported, a function that compiles it or loads it from the cache.
LOADERS: list[Callable[[], Any]] = []

# A fork waits for any compilation, or the child would inherit a lock that is never released.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=global_compiler_lock.acquire,
        after_in_parent=global_compiler_lock.release,
        after_in_child=global_compiler_lock.release,
    )


def inline(function: _Function) -> _Function:
    """Let jitted code call `function`, by copying it into each caller. Python can still call it."""
    pipeline.register_helper(function, _OPTIONS | {"forceinline": True})
    return function


def subroutine(function: _Function) -> _Function:
    """As `inline`, but LLVM may keep one copy. For a large helper, that compiles sooner."""
    pipeline.register_helper(function, _OPTIONS | {"forceinline": False})
    return function


def kernel(function: _Function) -> _Function:
    """Compile `function` on its first call, or load it from the disk cache."""
    compiled: Any = None

    def load() -> Any:
        nonlocal compiled
        with global_compiler_lock:
            compiled = compiled or _compile(function)
        _rebind(function.__globals__, call, compiled)
        return compiled

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return (compiled or load())(*arguments)

    LOADERS.append(load)
    return cast(_Function, call)


def _rebind(names: dict[str, Any], stand_in: Any, compiled: Any) -> None:
    """Make calls through the kernel's module go straight to its machine code."""
    names.update({name: compiled for name, value in list(names.items()) if value is stand_in})


def _type_of(hint: Any) -> Any:
    if hasattr(hint, "__metadata__"):
        return hint.__metadata__[0]
    if hasattr(hint, "_fields"):
        return types.BaseTuple.from_types(list(map(_type_of, hint.__annotations__.values())), hint)
    return types.Tuple(list(map(_type_of, get_args(hint)))) if get_args(hint) else _PLAIN[hint]


def _compile(function: Callable[..., Any]) -> Any:
    if numba.config.DISABLE_JIT:
        raise RuntimeError("bitknight's kernels cannot be interpreted; unset NUMBA_DISABLE_JIT")
    *arguments, result = map(_type_of, function.__annotations__.values())
    takes_arrays = any(isinstance(kind, types.Array | types.BaseNamedTuple) for kind in arguments)
    options = _OPTIONS | {"nogil": takes_arrays, "pipeline_class": pipeline.KernelCompiler}
    dispatcher = numba.njit(**options)(function)
    cache.attach(dispatcher)
    entry_point = dispatcher.compile(result(*arguments))
    dispatcher.disable_compile()
    if takes_arrays:
        return dispatcher  # it checks dtype and layout, which the bare entry point does not
    _owners.append(dispatcher)
    return entry_point


_owners: list[Any] = []  # keeps dispatchers alive, as collecting one frees its machine code
