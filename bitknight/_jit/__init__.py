"""What every kernel stands on. No subject's logic is here.

`jit` has the decorators and the types of arguments. `pipeline`, `cache` and `waiting` change how
numba compiles, keeps and waits for a kernel. `bits`, `simd` and `memory` are the operations that
are written in LLVM, so that no kernel has to be read that way.
"""
