"""What every kernel stands on. No subject's logic is here.

`jit` has the decorators and the types of arguments. `pipeline` changes how numba compiles a kernel,
and `cache` how it keeps one. `bits`, `simd` and `memory` are the shared operations that are written
in LLVM.
"""
