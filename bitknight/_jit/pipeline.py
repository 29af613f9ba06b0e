"""A compiler pipeline for numba that shortens the wait on first use.

Left to itself, numba optimises every helper and turns it into machine code, then does both again
in each caller. It also compiles a helper afresh for callers whose options differ. Here a helper is
translated once for each list of argument types, and only a whole kernel is optimised.

`_HelperLibrary` overrides private methods of numba's, which is why numba has an upper bound.
"""

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is only ever linked into its callers."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True  # with no machine code


class KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    """Announces a compilation. numba creates a compiler only on a cache miss."""

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        _announce()
        return super().compile_extra(function)


@functools.cache  # so that it prints once, and not for each kernel
def _announce() -> None:
    """Say that bitknight is compiling, if stderr is a terminal."""
    with contextlib.suppress(AttributeError, OSError, ValueError):  # no stream, or a closed one
        if sys.stderr.isatty():
            print("bitknight: compiling; this happens on first use only", file=sys.stderr)


def register_helper(function: Callable[..., Any], options: dict[str, Any]) -> None:
    """Teach numba to type a call to `function`, and to emit it."""
    parameters = inspect.signature(function)

    @functools.cache
    def translated(kinds: tuple[Any, ...]) -> Any:
        return _translate(function, kinds, options)

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, positional: Any, named: Any) -> Any:
            kinds = _types_in_order(parameters, positional, named)
            return translated(kinds).signature.replace(pysig=parameters)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = translated(signature.args)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    infer_global(function, types.Function(Call))
    lower_builtin(function, types.VarArg(types.Any))(emit)


def _types_in_order(parameters: inspect.Signature, positional: Any, named: Any) -> tuple[Any, ...]:
    """The type of each parameter in one call."""
    given = parameters.bind(*positional, **named).arguments
    return tuple(
        given[name] if name in given else types.Omitted(parameter.default)
        for name, parameter in parameters.parameters.items()
    )


def _translate(function: Callable[..., Any], kinds: Any, options: dict[str, Any]) -> Any:
    flags = cpu_target.options.parse_as_flags(compiler.Flags(), options)
    flags.enable_pyobject = False
    flags.no_compile = True
    flags.no_cpython_wrapper = True
    context = cpu_target.target_context
    return compiler.compile_extra(
        cpu_target.typing_context,
        context,
        function,
        args=kinds,
        return_type=None,
        flags=flags,
        locals={},
        library=_HelperLibrary(context.codegen(), function.__qualname__),
    )
