"""What every kernel stands on. No subject's logic is here.

`jit` has the decorators and the types of arguments. `pipeline`, `cache` and `waiting` change how
numba compiles, keeps and waits for a kernel. `bits`, `simd` and `memory` are the shared operations
that are written in LLVM.
"""
